package builder

import (
	"cmp"
	"errors"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/scenario/refusal"
	"github.com/plenum/plenum/internal/scenario/rulefile"
	"github.com/plenum/plenum/internal/scenario/spec"
)

// PipeAt returns the thing that laid a cell of pipe with some tag, or nil.
func (plan *Plan) PipeAt(tag uint64, at plenum.Pos) *Thing {
	if tag < uint64(len(plan.Things)) && plan.Things[tag].Pipe != nil && slices.Contains(plan.Things[tag].Pipe.Path, at) {
		return &plan.Things[tag]
	}
	return nil
}

// A Pipe is a path of one model of pipe.
type Pipe struct {
	def      plenum.PipeDef // with no contents
	Path     []plenum.Pos   // every cell, in order; a loop ends where it starts
	isLine   bool
	isFilled bool // it starts with something in it
	joints   []joint
	distinct []plenum.Port // see ports
}

// Layer returns the layer that it is laid on.
func (p *Pipe) Layer() int { return p.def.Layer }

// isSized reports whether it has a diameter, and so a mixture in each cell.
func (p *Pipe) isSized() bool { return p.def.Diameter > 0 }

// ports lists its cells, each once. All who name the pipe share the list.
func (p *Pipe) ports() []plenum.Port {
	if p.distinct != nil {
		return p.distinct
	}
	seen := map[plenum.Pos]bool{}
	for _, at := range p.Path {
		if !seen[at] {
			seen[at] = true
			p.distinct = append(p.distinct, plenum.PipeAt(at, p.def.Layer))
		}
	}
	return p.distinct
}

func cornersOf(path form.List[form.List[form.Int]], cells form.List[form.Int]) ([]form.List[form.Int], error) {
	if err := form.AtMostOne(path.Spot, cells.Spot); err != nil {
		return nil, err
	}
	switch n := len(cells.Items); {
	case n == 4 || n == 6:
		return []form.List[form.Int]{{Spot: cells.Spot, Items: cells.Items[:n/2]}, {Spot: cells.Spot, Items: cells.Items[n/2:]}}, nil
	case cells.Given():
		return []form.List[form.Int]{cells}, nil
	case len(path.Items) == 0:
		return nil, errors.New("needs a `path` of corners, such as [[1, 1], [5, 1], [5, 3]]")
	}
	return path.Items, nil
}

func (c *compiler) resolvePipe(s *spec.Pipe, model *plenum.PipeModel) (*Pipe, error) {
	p := &Pipe{def: plenum.PipeDef{Model: model.Name, Layer: s.Layer.Value, PipeFigures: model.PipeFigures, Temperature: s.Temperature.Value}}
	if err := rulefile.ApplyPipeFigures(&s.PipeFigures, &c.rules, &p.def.PipeFigures); err != nil {
		return nil, err
	}
	if s.Insulated.IsFalse() && model.Insulated {
		return nil, s.Insulated.Errorf("the %s is always lagged; use another type", model.Name)
	}
	if p.isSized() { // the engine scales what is left out
		p.def.Volume, p.def.Mass, p.def.Surface = 0, s.Mass.Value, s.Surface.Value
	}
	p.isLine = p.def.Packet > 0
	var err error
	p.Path, err = c.pathOf(s.Path, s.Cells)
	return p, err
}

// pathOf lists every cell of a pipe or a wire, from its `path` or its `cells`.
func (c *compiler) pathOf(given form.List[form.List[form.Int]], cells form.List[form.Int]) (path []plenum.Pos, err error) {
	const maxCells = 1 << 20
	corners, err := cornersOf(given, cells)
	for _, corner := range corners {
		to, err := c.Layout.Cell(corner)
		if err != nil {
			return nil, err
		}
		if path == nil {
			path = append(path, to)
		}
		at := path[len(path)-1]
		step := plenum.Pos{X: cmp.Compare(to.X, at.X), Y: cmp.Compare(to.Y, at.Y), Z: cmp.Compare(to.Z, at.Z)}
		if step.X*step.X+step.Y*step.Y+step.Z*step.Z > 1 {
			return nil, corner.Errorf("the run from %s to %s is not straight; add a corner", c.Layout.Describe(at), c.Layout.Describe(to))
		}
		for at != to {
			at = plenum.Pos{X: at.X + step.X, Y: at.Y + step.Y, Z: at.Z + step.Z}
			path = append(path, at)
		}
		if len(path) > maxCells {
			return nil, corner.Errorf("passes the limit of %d cells", maxCells)
		}
	}
	return path, err
}

// fillPipe puts the contents in a def. A mix that has no size fills each cell; in a line, the engine makes whole packets of it.
func (c *compiler) fillPipe(s *spec.Pipe, def *plenum.PipeDef) (err error) {
	liquid := s.Liquid.Liquid
	if s.Liquid.Name.Given() {
		liquid.Mix.Table = mixOf(s.Liquid.Name)
	}
	isFull := liquid.Mix.Given() && !cmp.Or(liquid.Fill.Spot, liquid.Volume.Spot, liquid.Depth.Spot).Given()
	if isFull {
		liquid.Fill = form.Quantity{Spot: liquid.Spot, Value: 1}
	}
	def.Liquid, err = c.liquid(&liquid)
	if err != nil {
		return err
	}
	def.Gas, err = c.gas(&s.Gas)
	if err != nil {
		return err
	}
	switch {
	case isFull && def.Packet > 0:
		def.Liquid.Fill = 0
	case isFull && !s.Gas.Given() && len(c.rules.Air) > 0: // a trace of air sets it at one atmosphere
		def.Gas, err = c.gas(&spec.Gas{Spot: liquid.Spot, Name: form.Text{Spot: liquid.Spot, Value: "air"}})
		def.Gas.Temperature = def.Liquid.Temperature
	}
	if def.Packet > 0 && !s.Gas.Pressure.Given() {
		if def.Gas.Humidity > 0 && len(def.Gas.Mix) > 0 {
			return s.Gas.Humidity.Errorf("needs a `pressure` here, as a line is otherwise filled by the mass of its packets")
		}
		def.Gas.Pressure = 0
	}
	switch {
	case liquid.Depth.Given():
		return liquid.Depth.Errorf("is for cells; give a pipe `fill` or `volume`")
	case def.Phase == plenum.LiquidPhase && hasGas(def.Gas):
		return s.Gas.Errorf("the %s carries liquid; use a gas_line or a pipe", def.Model)
	case def.Phase == plenum.GasPhase && hasLiquid(def.Liquid):
		return liquid.Errorf("the %s carries gas; use a line or a pipe", def.Model)
	}
	return err
}

func (c *compiler) compilePipe(s *spec.Pipe, name string, p *Pipe) (Thing, error) {
	p.def.Tag = uint64(len(c.Things))
	def := p.def
	for _, at := range p.Path {
		for _, other := range c.pipesAt(at) {
			isEarlier := other.thing != noThing && other.thing < len(c.Things)
			if isEarlier && other.isLine != p.isLine && other.Layer == def.Layer {
				return Thing{}, s.Errorf("meets %q at %s, but a line and a network cannot join; give one another `layer`",
					c.Things[other.thing].Name, c.Layout.Describe(at))
			}
		}
	}
	if err := c.fillPipe(s, &def); err != nil {
		return Thing{}, err
	}
	p.isFilled = hasGas(def.Gas) || hasLiquid(def.Liquid)
	keys := refusal.KeysOf(s)
	lay := func(in *Instance, _ *Handle) error { return keys.Place(in.World.LayPipe(def, p.Path...)) }
	return Thing{Pipe: p, build: lay, connect: p.connect}, c.compileJoints(s, name, p)
}

func (in *Instance) hasPipe(at plenum.Port) bool { return in.World.Mixture(at).Volume() > 0 }

func (c *compiler) compileBridge(s *spec.Bridge) (t Thing, err error) {
	ends := make([]Port, 2)
	for n, entry := range []spec.Port{s.From, s.To} {
		if entry.Cell.Given() { // here a cell can only mean its pipe
			entry.Part = &spec.Part{Pipe: entry.Cell}
		}
		ends[n], err = c.port(&entry, role{takes: n == 0, matter: true})
		if err != nil {
			return t, err
		}
		if ends[n].Kind != plenum.PipePort {
			return t, entry.Errorf("a bridge joins pipes")
		}
	}
	if ends[0] == ends[1] || ends[0].isLine != ends[1].isLine {
		return t, errors.New("a bridge joins two cells of line, or two of network")
	}
	c.noteJoin(ends[0], ends[1])
	return Thing{Ports: ends, connect: func(in *Instance, _ *Handle) error { return in.World.BridgePipes(ends[0].Port, ends[1].Port) }}, nil
}
