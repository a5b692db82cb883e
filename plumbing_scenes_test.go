package plenum_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	. "github.com/plenum/plenum"
)

// pipework is some random plumbing, in a world that has two basins under the open air. It can be built any number of times.
type pipework struct {
	def     WorldDef
	depths  [2]float64 // m in the basins
	tanks   []ContainerDef
	pipes   []laidPipe
	devices []fitting
}

type laidPipe struct {
	PipeDef
	corners []Pos
}

// fitting is a device between two places in a list of ports: the tanks, the ends of the pipes, the basins and the air.
type fitting struct {
	model    string
	from, to int
	DeviceFigures
}

const worksWidth, worksHeight = 9, 8

// separated keeps each pipe with a diameter to the phase that it starts with, and sends only gas to the open air.
// Slugs of gas and liquid in one narrow pipe, and a stream that is caught as it falls, are chaotic.
func (s *pipework) separated() *pipework {
	phases := map[int]Phase{len(s.tanks) + 2*len(s.pipes) + len(basinCells): GasPhase}
	for n, p := range s.pipes {
		phase := GasPhase
		if p.Liquid.Fill > 0 {
			phase = LiquidPhase
		}
		if p.Diameter > 0 {
			phases[len(s.tanks)+2*n], phases[len(s.tanks)+2*n+1] = phase, phase
		}
	}
	var kept []fitting
	for _, f := range s.devices {
		from, to := phases[f.from], phases[f.to]
		if f.Phase = cmp.Or(from, to, f.Phase); f.Phase == cmp.Or(to, f.Phase) {
			kept = append(kept, f)
		}
	}
	s.devices = kept
	return s
}

// basinCells are at the bottom of the basins, seen either way.
var basinCells = [2]Pos{{X: 1, Y: worksHeight - 2}, {X: 6, Y: worksHeight - 2}}

// newPipework draws one that is driven by gravity alone, or also by gas under pressure, or also by pumps.
func newPipework(seed uint64, pressed, powered bool) *pipework {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 17)), side: seed%2 == 1}
	s := &pipework{def: WorldDef{Bounds: Box{Width: worksWidth, Height: worksHeight}, SideView: d.side, Rules: stateless("physical")}}
	s.depths = [2]float64{d.between(0.3, 2), pick(d, 0.3, d.between(0.3, 2))}
	air := func() Gas {
		if pressed {
			return airAt(atm*pick(d, 1, d.between(0.3, 5)), room)
		}
		return Air()
	}
	for range 1 + d.IntN(3) {
		tank := ContainerDef{Volume: d.between(0.3, 3), Gas: air(), Height: pick(d, 0, d.between(0.5, 4)), Elevation: d.between(-7, 1)}
		if !d.side {
			tank.Elevation = d.between(0, 3)
		}
		if d.IntN(3) > 0 {
			tank.Liquid = Liquid{Mix: Amounts{"water": 1}, Fill: d.between(0.1, 0.9)}
		}
		s.tanks = append(s.tanks, tank)
	}
	for layer := range d.IntN(4) {
		def := PipeDef{Layer: layer, Gas: Air(), PipeFigures: PipeFigures{Material: "inert", Diameter: pick(d, 0, 0.02, 0.03, 0.05)}}
		if d.IntN(3) > 0 {
			def.Liquid = Liquid{Mix: Amounts{"water": 1}, Fill: 1}
		}
		a, b := at(d.IntN(3), 2+d.IntN(5)), at(4+d.IntN(5), 2+d.IntN(5))
		s.pipes = append(s.pipes, laidPipe{def, []Pos{a, at(b.X, a.Y), b}})
	}
	ports := len(s.tanks) + 2*len(s.pipes) + len(basinCells) + 1
	for range 2 + d.IntN(2*ports) {
		s.devices = append(s.devices, d.fitting(ports, powered))
	}
	return s
}

func (d *dice) fitting(ports int, powered bool) fitting {
	f := fitting{model: pick(d, "valve", "valve", "one_way_valve"), from: d.IntN(ports), to: d.IntN(ports)}
	f.Phase, f.Area = pick(d, AnyPhase, LiquidPhase, LiquidPhase, GasPhase), pick(d, 1e-4, 3e-4, 1e-3)
	if !powered || d.IntN(3) > 0 {
		return f
	}
	f.model, f.Area, f.Phase = "pump", 0, pick(d, LiquidPhase, LiquidPhase, GasPhase)
	switch d.IntN(3) {
	case 0:
		f.Curve = []CurvePoint{{Rate: d.between(0.001, 0.005), Head: d.between(2e4, 2e5)}}
	case 1:
		f.Rate, f.Target = d.between(0.001, 0.01), d.between(2e5, 5e5)
	default:
		f.Rate, f.Head = d.between(0.001, 0.01), d.between(1e4, 1e5)
	}
	return f
}

// build makes the world. If backward is set, it makes the devices in the opposite order.
func (s *pipework) build(tick float64, backward bool) *World {
	def := s.def
	def.Tick = tick
	w := paint(def, s.tile)
	var ports []Port
	for _, tank := range s.tanks {
		ports = append(ports, must(w.AddContainer(tank)).Port())
	}
	for _, p := range s.pipes {
		must(0, w.LayPipe(p.PipeDef, p.corners...))
		ports = append(ports, PipeAt(p.corners[0], p.Layer), PipeAt(p.corners[2], p.Layer))
	}
	ports = append(ports, LiquidAt(basinCells[0]), LiquidAt(basinCells[1]), GasAt(at(4, 1)))
	devices := slices.Clone(s.devices)
	if backward {
		slices.Reverse(devices)
	}
	for _, f := range devices {
		link(w, f.model, ports[f.from], ports[f.to], f.DeviceFigures)
	}
	return w
}

// tile draws the sky along the top, and the basins two cells wide. From the top, a bank holds them.
func (s *pipework) tile(p Pos) Tile {
	basin := slices.IndexFunc(basinCells[:], func(c Pos) bool { return p.X == c.X || p.X == c.X+1 })
	depth := 0.0
	if basin >= 0 {
		depth = s.depths[basin]
	}
	switch above := float64(worksHeight - 2 - p.Y); {
	case p.Y == 0:
		return Tile{Kind: Outside, Gas: Air()}
	case s.def.SideView && p.Y > 2 && (basin < 0 || above < 0), !s.def.SideView && p.Y == worksHeight-1:
		return Tile{Kind: Wall}
	case s.def.SideView && depth > above && p.Y > 2:
		return Tile{Gas: Air(), Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: math.Min(depth-above, 1)}}
	case s.def.SideView:
		return Tile{Gas: Air()}
	case basin >= 0 && above == 0:
		return Tile{Kind: Floor, Gas: Air(), Liquid: Liquid{Mix: Amounts{"water": 1}, Depth: depth}}
	}
	return Tile{Kind: Floor, Gas: Air(), Elevation: 2.3}
}
