package builder

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/scenario/spec"
)

// A joint joins one end of a pipe to something else, with no loss.
type joint struct {
	from, to Port
	valve    *plenum.DeviceDef // nil between two pipes, which a bridge joins
}

// end returns the first cell of a pipe for machine.From, and the last for machine.To.
func (p *Pipe) end(which int) plenum.Port {
	if which == machine.From {
		return plenum.PipeAt(p.Path[0], p.def.Layer)
	}
	return plenum.PipeAt(p.Path[len(p.Path)-1], p.def.Layer)
}

// compileJoints reads a pipe's `from` and `to`.
func (c *compiler) compileJoints(s *spec.Pipe, name string, p *Pipe) error {
	for which, entry := range []*spec.Port{machine.From: s.From, machine.To: s.To} {
		if entry == nil {
			continue
		}
		own := Port{Port: p.end(which), isLine: p.isLine}
		other, err := c.port(entry, role{takes: which == machine.From, matter: true})
		if err != nil {
			return err
		}
		if entry.Cell.Given() && hasLiquid(c.Layout.TileAt(other.At).Liquid) { // the end lies in the pool
			other.Kind = plenum.LiquidPort
		}
		j := joint{from: other, to: own}
		if which == machine.To {
			j.from, j.to = own, other
		}
		switch {
		case other == own: // the paths meet, and so are joined already
			continue
		case p.isLine && !other.isLine:
			return entry.Errorf("a line joins only another line; put a pump or a vent between the two")
		case !p.isLine && other.isLine:
			return entry.Errorf("a line and a network cannot join; put a pump between the two")
		case other.Kind != plenum.PipePort:
			j.valve, err = c.openValve(name+[...]string{machine.From: " inlet", machine.To: " outlet"}[which], own.At, p)
			if err != nil {
				return entry.Wrap(err)
			}
		}
		p.joints = append(p.joints, j)
		c.noteJoin(j.from, j.to)
		if entry.Cell.Given() {
			c.bareCells = append(c.bareCells, bareCell{entry.Spot, len(c.Things), which, other})
		}
	}
	return nil
}

// openValve returns a valve that has none of its model's limits, for the end of a pipe.
func (c *compiler) openValve(name string, at plenum.Pos, p *Pipe) (*plenum.DeviceDef, error) {
	n := slices.IndexFunc(c.rules.Devices, func(m plenum.DeviceModel) bool {
		return m.Action == "valve" && m.Only == nil && m.Phase == plenum.AnyPhase && m.Floor == 0 && m.Mass == 0
	})
	if n < 0 {
		return nil, errors.New("a joint is an open valve, and the rules have no model of valve that passes everything")
	}
	def := &plenum.DeviceDef{Model: c.rules.Devices[n].Name, Name: name, At: at, Tag: uint64(len(c.Things))}
	def.DeviceFigures = c.rules.Devices[n].DeviceFigures
	for _, limit := range []*float64{&def.Rate, &def.MassRate, &def.Throughput, &def.Target, &def.Level, &def.TargetMass} {
		if *limit != 0 {
			*limit = math.Inf(1)
		}
	}
	// An opening of this many bores costs under 1 % of a velocity head, and gives the solver a law to follow.
	const bores = 20
	def.Area = bores * cmp.Or(math.Pi/4*p.def.Diameter*p.def.Diameter, p.def.Volume/c.Def.CellWidth)
	return def, nil
}

// JointsOf returns two cells for each of a pipe's joints to a tank or a cell that is on the map.
func (plan *Plan) JointsOf(p *Pipe) (cells []plenum.Pos) {
	for _, j := range p.joints {
		if places := plan.PlacesOf([]Port{j.from, j.to}); j.valve != nil && len(places) == 2 {
			cells = append(cells, places...)
		}
	}
	return cells
}

// connect makes a pipe's joints.
func (p *Pipe) connect(in *Instance, _ *Handle) (err error) {
	for _, j := range p.joints {
		err = cmp.Or(err, j.connect(in))
	}
	return err
}

func (j *joint) connect(in *Instance) error {
	if j.valve == nil {
		return in.World.BridgePipes(j.from.Port, j.to.Port)
	}
	def := *j.valve
	def.From, def.To = in.port(j.from), in.port(j.to)
	_, err := in.World.AddDevice(def)
	return err
}
