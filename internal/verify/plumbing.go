package verify

import (
	"fmt"
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/verify/rig"
)

var plumbing = Topic{Name: "plumbing", Title: "Plumbing", Checks: []Check{
	{
		Name:  "single-pipe",
		About: "Water runs through 100 m of pipe between two reservoirs, against Darcy and Colebrook, or Hagen and Poiseuille where it is laminar.",
		run:   aPipeFollowsDarcyAndColebrook,
	},
	{
		Name:  "parallel-pipes",
		About: "A pump drives 10 L/s through two pipes of different bores and lengths, which must lose the same head.",
		run:   parallelPipesShareTheirFlow,
	},
	{
		Name:  "three-reservoirs",
		About: "Three reservoirs at different levels meet at a junction, whose head is found by bisection.",
		run:   threeReservoirsMeet,
	},
	{
		Name:  "looped-network",
		About: "Two loops with one feed and three draws, against Hardy Cross's method.",
		run:   aLoopedNetworkBalances,
	},
	{
		Name:  "siphon",
		About: "Seen from the side, a pipe carries water over a crest 4 m above its source. Over one of 12 m, the column parts.",
		run:   aSiphonRunsUntilItsColumnParts,
	},
	{
		Name:  "pump-curve",
		About: "A pump lifts water 10 m through 200 m of pipe, at the point where its curve meets the pipe's. At a lower speed it follows the affinity laws.",
		run:   aPumpSitsOnItsCurve,
	},
	{
		Name:  "gas-line",
		About: "Methane runs through 20 km of pipe from 5 MPa, against the isothermal equation p₁² − p₂² = f·(L/D)·G²·R·T/M.",
		run:   aGasLineFollowsTheIsothermalEquation,
	},
	{
		Name:  "draining-tank",
		About: "An open tank 2 m deep drains through a valve, against Torricelli's law.",
		run:   aTankDrainsByTorricelli,
	},
}}

// duct is a length of pipe, in metres.
type duct struct{ length, diameter float64 }

const (
	steelRoughness = 45e-6  // m
	waterViscosity = 8.9e-4 // Pa·s
	waterWeight    = waterDensity * gravity
)

func (d duct) area() float64 { return math.Pi / 4 * d.diameter * d.diameter }

// friction returns Darcy's factor, by iterating Colebrook's equation.
func (d duct) friction(reynolds float64) float64 {
	if reynolds < 2000 {
		return 64 / reynolds
	}
	root := 7.0 // 1/√f
	for range 50 {
		root = -2 * math.Log10(steelRoughness/(3.7*d.diameter)+2.51*root/reynolds)
	}
	return 1 / (root * root)
}

// loss returns the Pa that some m³/s of water lose, with their sign.
func (d duct) loss(flow float64) float64 {
	speed := math.Abs(flow)/d.area() + 1e-30
	return math.Copysign(d.friction(speed*d.diameter*waterDensity/waterViscosity)*d.length/d.diameter*waterDensity*speed*speed/2, flow)
}

// flow is the inverse of loss.
func (d duct) flow(pascals float64) float64 {
	return root(-10, 10, func(flow float64) float64 { return d.loss(flow) - pascals })
}

// root returns where a rising function is 0, by bisection.
func root(low, high float64, f func(float64) float64) float64 {
	for range 100 {
		if middle := (low + high) / 2; f(middle) < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// works is a world to lay pipe in, whose cells are some metres wide.
type works struct{ *plenum.World }

func newWorks(def plenum.WorldDef) works {
	def.Bounds, def.Rules = plenum.Box{Width: 42, Height: 24}, rig.Stateless("physical") // vapour would add to the air over a reservoir
	return works{must(plenum.NewWorld(def))}
}

// lay lays a pipe that is full of water.
func (w works) lay(diameter float64, corners ...plenum.Pos) {
	def := plenum.PipeDef{PipeFigures: plenum.PipeFigures{Diameter: diameter, Material: "inert"}}
	def.Liquid, def.Gas = plenum.Liquid{Mix: plenum.Amounts{"water": 1}, Fill: 1}, plenum.Air()
	must(0, w.LayPipe(def, corners...))
}

// reservoir returns a tank so wide that its level stays some metres over its bottom.
func (w works) reservoir(depth float64) plenum.Port {
	const height = 100
	water := plenum.Liquid{Mix: plenum.Amounts{"water": 1}, Fill: depth / height}
	return must(w.AddContainer(plenum.ContainerDef{Volume: 1e9, Height: height, Gas: plenum.Air(), Liquid: water})).Port()
}

// join joins two things with no loss.
func (w works) join(from, to plenum.Port) plenum.DeviceID {
	return rig.Link(w.World, "valve", from, to, plenum.DeviceFigures{Area: math.Inf(1)})
}

func (w works) pump(from, to plenum.Port, rate float64) {
	rig.Link(w.World, "pump", from, to, plenum.DeviceFigures{Rate: rate, Phase: plenum.LiquidPhase})
}

func (w works) litres(id plenum.DeviceID) float64 {
	return rig.Report(w.World, id).MassFlow / waterDensity * 1000
}

func (w works) litresAt(x, y int) float64 {
	pipe, _ := w.Pipe(rig.Pipe(x, y))
	return pipe.VolumeFlow * 1000
}

func (w works) pascalsAt(x, y int) float64 { return w.Mixture(rig.Pipe(x, y)).Pressure() }

// within compares a figure to a part in five hundred.
func (t *trial) within(figure, unit string, computed, expected float64) {
	t.near(figure, unit, computed, expected, 0.002*math.Abs(expected))
}

func aPipeFollowsDarcyAndColebrook(t *trial) {
	for _, c := range []struct{ diameter, head, tick float64 }{{0.004, 2, 0.1}, {0.025, 10, 0.01}, {0.025, 10, 10}, {0.3, 5, 1}} {
		w, pipe := newWorks(plenum.WorldDef{CellWidth: 2.5, Tick: c.tick}), duct{100, c.diameter}
		w.lay(c.diameter, rig.At(0, 0), rig.At(40, 0))
		w.join(w.reservoir(1+c.head), rig.Pipe(0, 0))
		outlet := w.join(rig.Pipe(40, 0), w.reservoir(1))
		rig.Run(w.World, max(1, c.tick))
		name := fmt.Sprintf("%g mm under %g m, at a tick of %g s", 1000*c.diameter, c.head, c.tick)
		t.within("flow, "+name, "L/s", w.litres(outlet), 1000*pipe.flow(c.head*waterWeight))
		t.within("pressure halfway, "+name, "Pa", w.pascalsAt(20, 0)-atm, (1+c.head/2)*waterWeight)
		t.balanced(w.World)
	}
}

func parallelPipesShareTheirFlow(t *trial) {
	const total = 0.01 // m³/s
	w, short, long := newWorks(plenum.WorldDef{}), duct{40, 0.05}, duct{60, 0.05}
	w.lay(0.05, rig.At(0, 0), rig.At(40, 0))
	w.lay(0.05, rig.At(0, 0), rig.At(0, 1))
	w.lay(0.08, rig.At(0, 1), rig.At(0, 10), rig.At(40, 10), rig.At(40, 2))
	w.lay(0.05, rig.At(40, 2), rig.At(40, 0))
	long.length = 3 // a metre of the narrow pipe at each end, and half of each that meets the wide one
	wide := duct{57, 0.08}
	w.pump(w.reservoir(1), rig.Pipe(0, 0), total)
	w.join(rig.Pipe(40, 0), w.reservoir(1))
	rig.Run(w.World, 1)
	narrow := root(0, total, func(flow float64) float64 { return short.loss(flow) - long.loss(total-flow) - wide.loss(total-flow) })
	t.within("flow in the narrow pipe", "L/s", w.litresAt(20, 0), 1000*narrow)
	t.within("flow in the wide pipe", "L/s", w.litresAt(20, 10), 1000*(total-narrow))
	t.within("loss", "Pa", w.pascalsAt(0, 0)-w.pascalsAt(40, 0), short.loss(narrow))
	t.balanced(w.World)
}

func threeReservoirsMeet(t *trial) {
	const bore = 0.2
	w := newWorks(plenum.WorldDef{CellWidth: 50, Tick: 1})
	junction, ends := rig.At(20, 0), [3]plenum.Pos{rig.At(0, 0), rig.At(32, 0), rig.At(20, 16)}
	pipes, levels := [3]duct{{1000, bore}, {600, bore}, {800, bore}}, [3]float64{60, 40, 10}
	var valves [3]plenum.DeviceID
	for n, end := range ends {
		w.lay(bore, junction, end)
		valves[n] = w.join(w.reservoir(levels[n]), plenum.PipeAt(end, 0))
	}
	rig.Run(w.World, 3)
	head := root(0, 100, func(head float64) (outflow float64) {
		for n, pipe := range pipes {
			outflow += pipe.flow((head - levels[n]) * waterWeight)
		}
		return outflow
	})
	t.within("head at the junction", "m", (w.pascalsAt(20, 0)-atm)/waterWeight, head)
	for n, pipe := range pipes {
		t.within(fmt.Sprintf("flow from the level of %g m", levels[n]), "L/s", w.litres(valves[n]), 1000*pipe.flow((levels[n]-head)*waterWeight))
	}
	t.balanced(w.World)
}

func aLoopedNetworkBalances(t *trial) {
	// A — B — C   The feed is at A. The draws are at C, E and F.
	// D — E — F
	const bore, width = 0.1, 10
	a, b, c, d, e, f := rig.At(0, 0), rig.At(16, 0), rig.At(40, 0), rig.At(0, 12), rig.At(16, 12), rig.At(40, 12)
	pipes := []struct {
		name     string
		from, to plenum.Pos
		flow     float64    // m³/s: a first guess that conserves water
		loops    [2]float64 // its sense in each, clockwise
	}{
		{"AB", a, b, 0.02, [2]float64{1, 0}}, {"BE", b, e, 0.005, [2]float64{1, -1}}, {"AD", a, d, 0.01, [2]float64{-1, 0}},
		{"DE", d, e, 0.01, [2]float64{-1, 0}}, {"BC", b, c, 0.015, [2]float64{0, 1}}, {"CF", c, f, 0.009, [2]float64{0, 1}},
		{"EF", e, f, 0.007, [2]float64{0, -1}},
	}
	w := newWorks(plenum.WorldDef{CellWidth: width})
	ducts := make([]duct, len(pipes))
	for n, p := range pipes {
		w.lay(bore, p.from, p.to)
		ducts[n] = duct{float64(p.to.X-p.from.X+p.to.Y-p.from.Y) * width, bore}
	}
	w.join(w.reservoir(40), plenum.PipeAt(a, 0))
	for at, draw := range map[plenum.Pos]float64{c: 0.006, e: 0.008, f: 0.016} {
		w.pump(plenum.PipeAt(at, 0), w.reservoir(1), draw)
	}
	rig.Run(w.World, 1)
	for round := range 200 {
		loop, loss, slope := round%2, 0.0, 0.0
		for n, p := range pipes {
			loss, slope = loss+p.loops[loop]*ducts[n].loss(p.flow), slope+math.Abs(p.loops[loop])*2*ducts[n].loss(p.flow)/p.flow
		}
		for n := range pipes {
			pipes[n].flow -= pipes[n].loops[loop] * loss / slope
		}
	}
	for _, p := range pipes {
		t.within("flow in "+p.name, "L/s", w.litresAt((p.from.X+p.to.X)/2, (p.from.Y+p.to.Y)/2), 1000*math.Abs(p.flow))
	}
	loss := ducts[2].loss(pipes[2].flow) + ducts[3].loss(pipes[3].flow) + ducts[6].loss(pipes[6].flow)
	t.within("loss from A to F", "Pa", w.pascalsAt(0, 0)-w.pascalsAt(40, 12), loss)
	t.balanced(w.World)
}

func aSiphonRunsUntilItsColumnParts(t *trial) {
	const bore, source, sink, depth = 0.05, 14, 20, 1 // m; the rows of the tanks' bottoms; m
	for _, crest := range []int{4, 12} {
		w, top := newWorks(plenum.WorldDef{SideView: true, Tick: 2}), source-depth-crest
		w.lay(bore, rig.At(0, source), rig.At(0, top), rig.At(10, top), rig.At(10, sink))
		inlet := w.join(w.reservoir(depth), rig.Pipe(0, source))
		w.join(rig.Pipe(10, sink), w.reservoir(depth))
		rig.Run(w.World, 300)
		rising, whole := duct{float64(source - top), bore}, duct{float64(source + sink - 2*top + 10), bore}
		flow := whole.flow((sink - source) * waterWeight)
		if crest == 12 {
			t.near("flow over 12 m", "L/s", w.litres(inlet), 0, 0.001)
			continue
		}
		t.within("flow over 4 m", "L/s", w.litres(inlet), 1000*flow)
		t.within("pressure at the crest", "Pa", w.pascalsAt(0, top), atm-float64(crest)*waterWeight-rising.loss(flow))
		t.balanced(w.World)
	}
}

func aPumpSitsOnItsCurve(t *trial) {
	const shutOff, free, lift, efficiency = 300e3, 0.008, 10, 0.8 // Pa; m³/s; m
	pipe := duct{200, 0.05}
	for _, speed := range []float64{1, 0.7} {
		w := newWorks(plenum.WorldDef{CellWidth: 5})
		w.lay(pipe.diameter, rig.At(0, 0), rig.At(40, 0))
		curve := []plenum.CurvePoint{{Head: shutOff}, {Rate: free / 2, Head: shutOff * 3 / 4}, {Rate: free}}
		pump := rig.Link(w.World, "pump", w.reservoir(1), rig.Pipe(0, 0), plenum.DeviceFigures{Curve: curve})
		must(0, w.SetThrottle(pump, speed))
		w.join(rig.Pipe(40, 0), w.reservoir(1+lift))
		rig.Run(w.World, 1)
		head := func(flow float64) float64 { return shutOff * (speed*speed - flow*flow/(free*free)) }
		flow := root(0, free, func(flow float64) float64 { return lift*waterWeight + pipe.loss(flow) - head(flow) })
		t.within(fmt.Sprintf("flow at %g of its speed", speed), "L/s", w.litres(pump), 1000*flow)
		t.within(fmt.Sprintf("power at %g of its speed", speed), "W", rig.Report(w.World, pump).Power, flow*head(flow)/efficiency)
		t.balanced(w.World)
	}
}

func aGasLineFollowsTheIsothermalEquation(t *trial) {
	const inlet, molarMass, viscosity = 5e6, 0.0160428, 11.2e-6 // Pa; kg/mol; Pa·s
	pipe := duct{20e3, 0.3}
	for _, outlet := range []float64{4e6, 1e6} {
		w := newWorks(plenum.WorldDef{CellWidth: 500, Tick: 4})
		figures := plenum.PipeFigures{Diameter: pipe.diameter, Material: "inert", Limit: 1e7}
		def := plenum.PipeDef{PipeFigures: figures, Gas: rig.Pure("methane", outlet, room)}
		must(0, w.LayPipe(def, rig.At(0, 0), rig.At(40, 0)))
		w.join(rig.Vessel(w.World, 1e11, rig.Pure("methane", inlet, room)), rig.Pipe(0, 0))
		valve := w.join(rig.Pipe(40, 0), rig.Vessel(w.World, 1e11, rig.Pure("methane", outlet, room)))
		rig.Run(w.World, 6000)
		flux := root(1, 1e4, func(flux float64) float64 { // kg/(m²·s)
			loss := pipe.friction(flux*pipe.diameter/viscosity) * pipe.length / pipe.diameter * flux * flux * gasR * room / molarMass
			return loss - (inlet*inlet - outlet*outlet)
		})
		t.within(fmt.Sprintf("flow to %g MPa", outlet/1e6), "kg/s", rig.Report(w.World, valve).MassFlow, flux*pipe.area())
		t.within(fmt.Sprintf("pressure halfway to %g MPa", outlet/1e6), "Pa", w.pascalsAt(20, 0), math.Sqrt((inlet*inlet+outlet*outlet)/2))
		t.balanced(w.World)
	}
}

func aTankDrainsByTorricelli(t *trial) {
	const depth, floor, hole = 2, 1, 0.002 // m; m²; m²
	for _, tick := range []float64{0.01, 0.1, 10} {
		w := rig.Draw(plenum.WorldDef{Tick: tick, Rules: rig.Stateless("physical")}, "o", rig.Legend{'o': {Kind: plenum.Outside, Gas: plenum.Air()}})
		water := plenum.Liquid{Mix: plenum.Amounts{"water": 1}, Volume: depth * floor}
		tank := must(w.AddContainer(plenum.ContainerDef{Volume: 3 * floor, Height: 3, Gas: plenum.Air(), Liquid: water}))
		rig.Link(w, "valve", plenum.GasAt(plenum.Pos{}), tank.Port(), plenum.DeviceFigures{Area: 0.1, Phase: plenum.GasPhase})
		rig.Link(w, "valve", tank.Port(), plenum.LiquidAt(plenum.Pos{}), plenum.DeviceFigures{Area: hole})
		rig.Run(w, 300)
		left := math.Sqrt(depth) - 0.61*hole/floor*math.Sqrt(gravity/2)*300
		t.within(fmt.Sprintf("depth after 5 min, at a tick of %g s", tick), "m", rig.Reading(w.Contents(tank), plenum.Depth), left*left)
		t.balanced(w)
	}
}
