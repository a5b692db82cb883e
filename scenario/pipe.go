package scenario

import (
	"cmp"
	"errors"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// pipeFiguresSpec has a field for each of plenum.PipeFigures, under the same name.
type pipeFiguresSpec struct {
	Volume     form.Quantity `key:"volume" unit:"m³" above:"0" doc:"Of each cell."`
	Limit      form.Quantity `key:"limit" unit:"Pa" above:"0" word:"none=Inf" doc:"The pressure past which it bursts."`
	Packet     form.Quantity `key:"packet" unit:"kg" above:"0" doc:"The most in each cell. With this it is a line, and carries its contents along in order."`
	Phase      form.Text     `key:"phase" options:"gas,liquid" doc:"What a line carries."`
	Material   form.Text     `key:"material" suggest:"steel,copper,inert" doc:"Of its wall. inert passes no heat."`
	Mass       form.Quantity `key:"mass" unit:"kg" above:"0" doc:"Of its wall, in each cell."`
	Surface    form.Quantity `key:"surface" unit:"m²" above:"0" doc:"Of its wall, in each cell."`
	Emissivity form.Quantity `key:"emissivity" min:"0" max:"1" doc:"Default: the material's."`
	Conduction form.Quantity `key:"conduction" above:"0" doc:"Multiplies its material's conductivity."`
	Insulated  form.Bool     `key:"insulated" doc:"It is lagged."`
}

func (s *pipeFiguresSpec) apply(rules *plenum.Rules, f *plenum.PipeFigures) error {
	if s.Packet.Given() && f.Packet > 0 { // a larger packet needs a larger bore
		f.Volume *= s.Packet.Value / f.Packet
	}
	overrideFigures(s, f)
	overridePhase(s.Phase, &f.Phase)
	if s.Phase.Given() && f.Packet == 0 {
		return s.Phase.Errorf("is for a line, which has a `packet`; a network holds gas and liquid alike")
	}
	if err := overrideElement(rules, s.Material, asSolid, &f.Material); err != nil {
		return err
	}
	if s.Material.Given() && f.Material != "inert" && f.Mass == 0 {
		return s.Material.Errorf("needs `mass` too, for the wall of each cell")
	}
	if wall := cmp.Or(s.Mass.Spot, s.Surface.Spot, s.Emissivity.Spot, s.Conduction.Spot); wall.Given() && f.Material == "" {
		return wall.Errorf("needs `material` too, as this pipe has no wall that holds heat")
	}
	return nil
}

type pipeSpec struct {
	form.Spot
	Type        form.Text                      `key:"type" need:"true" suggest:"pipe,insulated_pipe,radiant_pipe,line,insulated_line,radiant_line,gas_line" doc:"A model of pipe in the rule set."`
	Path        form.List[form.List[form.Int]] `key:"path" doc:"Its corners, in order: [[x, y], [x, y]]. A line flows that way."`
	Cells       form.List[form.Int]            `key:"cells" doc:"In place of path: one cell, or the two ends of a straight run."`
	Layer       form.Int                       `key:"layer" min:"0" max:"255" doc:"Pipes on different layers cross without meeting. Default 0."`
	Gas         gasSpec                        `key:"gas" doc:"In each cell. In a line, a mix with no pressure is a whole packet."`
	Liquid      pipedSpec                      `key:"liquid" doc:"In each cell. In a line, a mix with no size is a whole packet."`
	Temperature form.Quantity                  `key:"temperature" unit:"K" above:"0" doc:"Of its wall. Default: that of its contents."`
	pipeFiguresSpec
}

// pipedSpec is a liquid that may be given by its name alone.
type pipedSpec struct {
	liquidSpec
	Name form.Text `short:"true" suggest:"water"`
}

// A pipe is a path of one model of pipe.
type pipe struct {
	def    plenum.PipeDef // with no contents
	path   []plenum.Pos   // every cell, in order; a loop ends where it starts
	isLine bool
}

// ports lists its cells, each once.
func (p *pipe) ports() (ports []plenum.Port) {
	seen := map[plenum.Pos]bool{}
	for _, at := range p.path {
		if !seen[at] {
			seen[at], ports = true, append(ports, plenum.PipeAt(at, p.def.Layer))
		}
	}
	return ports
}

func (s *pipeSpec) corners() ([]form.List[form.Int], error) {
	if err := form.AtMostOne(s.Path.Spot, s.Cells.Spot); err != nil {
		return nil, err
	}
	switch n := len(s.Cells.Items); {
	case n == 4 || n == 6:
		return []form.List[form.Int]{{Spot: s.Cells.Spot, Items: s.Cells.Items[:n/2]}, {Spot: s.Cells.Spot, Items: s.Cells.Items[n/2:]}}, nil
	case s.Cells.Given():
		return []form.List[form.Int]{s.Cells}, nil
	case len(s.Path.Items) == 0:
		return nil, errors.New("needs a `path` of corners, such as [[1, 1], [5, 1], [5, 3]]")
	}
	return s.Path.Items, nil
}

func (s *pipeSpec) resolve(c *compiler, model *plenum.PipeModel) (*pipe, error) {
	const mostCells = 1 << 20
	p := &pipe{def: plenum.PipeDef{Model: model.Name, Layer: s.Layer.Value, PipeFigures: model.PipeFigures, Temperature: s.Temperature.Value}}
	if err := s.apply(&c.rules, &p.def.PipeFigures); err != nil {
		return nil, err
	}
	if s.Insulated.IsFalse() && model.Insulated {
		return nil, s.Insulated.Errorf("the %s is always lagged; use another type", model.Name)
	}
	p.isLine = p.def.Packet > 0
	corners, err := s.corners()
	for _, corner := range corners {
		to, err := c.layout.cell(corner)
		if err != nil {
			return nil, err
		}
		if p.path == nil {
			p.path = append(p.path, to)
		}
		at := p.path[len(p.path)-1]
		step := plenum.Pos{X: cmp.Compare(to.X, at.X), Y: cmp.Compare(to.Y, at.Y), Z: cmp.Compare(to.Z, at.Z)}
		if step.X*step.X+step.Y*step.Y+step.Z*step.Z > 1 {
			return nil, corner.Errorf("the run from %s to %s is not straight; add a corner", c.layout.describe(at), c.layout.describe(to))
		}
		for at != to {
			at = plenum.Pos{X: at.X + step.X, Y: at.Y + step.Y, Z: at.Z + step.Z}
			p.path = append(p.path, at)
		}
		if len(p.path) > mostCells {
			return nil, corner.Errorf("passes the limit of %d cells", mostCells)
		}
	}
	return p, err
}

// fill puts the contents in a def. The engine makes whole packets of a mix that has no size.
func (s *pipeSpec) fill(c *compiler, def *plenum.PipeDef) (err error) {
	liquid := s.Liquid.liquidSpec
	if s.Liquid.Name.Given() {
		liquid.Mix = mixOf(s.Liquid.Name)
	}
	byPackets := def.Packet > 0 && liquid.Mix.Given() && !cmp.Or(liquid.Fill.Spot, liquid.Volume.Spot, liquid.Depth.Spot).Given()
	if byPackets {
		liquid.Fill = form.Quantity{Spot: liquid.Spot, Value: 1}
	}
	if def.Liquid, err = c.liquid(&liquid); err != nil {
		return err
	}
	if def.Gas, err = c.gas(&s.Gas); err != nil {
		return err
	}
	if byPackets {
		def.Liquid.Fill = 0
	}
	if def.Packet > 0 && !s.Gas.Pressure.Given() {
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
	return nil
}

func (s *pipeSpec) compile(c *compiler, p *pipe) (thing, error) {
	p.def.Tag = uint64(len(c.things))
	def := p.def
	for _, earlier := range c.things {
		if other := earlier.pipe; other != nil && other.isLine != p.isLine && other.def.Layer == def.Layer {
			if i := slices.IndexFunc(p.path, func(at plenum.Pos) bool { return slices.Contains(other.path, at) }); i >= 0 {
				return thing{}, s.Errorf("meets %q at %s, but a line and a network cannot join; give one another `layer`", earlier.name, c.layout.describe(p.path[i]))
			}
		}
	}
	err := s.fill(c, &def)
	return thing{pipe: p, build: func(r *Run, _ *handle) error { return placeRefusal(s, r.world.LayPipe(def, p.path...)) }}, err
}

func (r *Run) hasPipe(at plenum.Port) bool { return r.world.Mixture(at).Volume() > 0 }

type bridgeSpec struct {
	form.Spot
	From portSpec `key:"from" need:"true" doc:"A pipe, by name, or {pipe: [x, y]}. A line's name stands for its end."`
	To   portSpec `key:"to" need:"true" doc:"Another. A line's name stands for its start."`
}

func (s *bridgeSpec) compile(c *compiler, _ string) (t thing, err error) {
	ends := make([]port, 2)
	for n, spec := range []portSpec{s.From, s.To} {
		if spec.cell.Given() { // here a cell can only mean its pipe
			spec.part.Pipe = spec.cell
		}
		if ends[n], err = c.port(&spec, role{takes: n == 0, matter: true}); err != nil {
			return t, err
		}
		if ends[n].Kind != plenum.PipePort {
			return t, spec.Errorf("a bridge joins pipes")
		}
	}
	if ends[0] == ends[1] || ends[0].isLine != ends[1].isLine {
		return t, errors.New("a bridge joins two cells of line, or two of network")
	}
	return thing{ports: ends, connect: func(r *Run, _ *handle) error { return r.world.BridgePipes(ends[0].Port, ends[1].Port) }}, nil
}
