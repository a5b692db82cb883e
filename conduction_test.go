package plenum_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	. "github.com/plenum/plenum"
)

// withMaterials returns the physical rules with more materials, all of 1,000 kg/m³ and 1,000 J/(kg·K).
func withMaterials(conductivities map[string]float64) *Rules {
	rules := ruleSet("physical")
	for name, k := range conductivities {
		rules.Materials = append(rules.Materials, MaterialDef{Name: name, Density: 1000, SpecificHeat: 1000, Conductivity: k})
	}
	return rules
}

func solidAt(w *World, x int) float64 { return value(w, SolidTemperature, at(x, 0)) }

func TestTwoLumpsApproachExponentially(t *testing.T) {
	for _, noSleep := range []bool{false, true} {
		// 4 W/(m·K) over 2.5 m² and 1 m is 10 W/K; 10 kg is 10 kJ/K. They stand across the edge of a block.
		w := must(NewWorld(WorldDef{Bounds: Box{Width: 20, Height: 1}, Rules: withMaterials(map[string]float64{"m": 4}), Settings: Settings{NoSleep: noSleep}}))
		ok(t, w.SetTile(at(15, 0), Tile{Kind: Wall, Material: "m", Mass: 10, Temperature: 300}))
		ok(t, w.SetTile(at(16, 0), Tile{Kind: Wall, Material: "m", Mass: 10, Temperature: 290}))
		run(w, 500)
		near(t, "K apart", solidAt(w, 15)-solidAt(w, 16), 10/math.E, 0.01)
		balanced(t, w)
	}
}

func TestSmallFlowsAreNotRoundedAway(t *testing.T) {
	w := draw(WorldDef{Tick: 0.2, Rules: withMaterials(map[string]float64{"m": 1})}, "m", legend{'m': {Kind: Wall, Material: "m", Mass: 1e5}})
	must(w.AddHeater(HeaterDef{Cells: []Pos{{}}, Power: 100}))
	run(w, 10000)
	near(t, "K gained", solidAt(w, 0)-room, 0.01, 1e-9)
}

func TestASlowLeakRunsRarelyButIsNotLost(t *testing.T) {
	for _, pokes := range []int64{1 << 40, 700} {
		w := draw(WorldDef{Rules: withMaterials(map[string]float64{"m": 1e-4})}, "ab#c", legend{
			'a': {Kind: Wall, Material: "m", Temperature: 301}, 'b': {Kind: Wall, Material: "m", Temperature: 300}, 'c': {Kind: Wall, Material: "m"},
		})
		for w.Ticks() < 400*1024 {
			if w.Step(); w.Ticks()%pokes == 0 {
				must(w.AddHeat(at(3, 0), 2.5e6))
			}
		}
		want := 1e-4 * 2.5 * w.Time() / 2.5e6
		near(t, "K gained", solidAt(w, 1)-300, want, 0.02*want)
		if why := w.WhyAwake(Pos{}); pokes > w.Ticks() && why != SlowHeat {
			t.Errorf("it is %v", why)
		}
	}
}

func TestAHalfSpaceWarmsAsTheErrorFunction(t *testing.T) {
	const diffusivity, seconds, length = 1e-5, 1000, 0.8
	var errors []float64
	for _, cells := range []int{20, 40, 80} {
		width := length / float64(cells)
		def := WorldDef{Bounds: Box{X: -cells, Width: 2 * cells, Height: 1}, CellWidth: width, Tick: 1, Rules: withMaterials(map[string]float64{"m": 10})}
		// Two half-spaces in contact hold their common face at the mean.
		w := paint(def, func(p Pos) Tile {
			return Tile{Kind: Wall, Material: "m", Temperature: map[bool]float64{true: 500, false: 300}[p.X < 0]}
		})
		run(w, seconds)
		worst := 0.0
		for x := range cells {
			want := 300 + 100*math.Erfc((float64(x)+0.5)*width/(2*math.Sqrt(diffusivity*seconds)))
			worst = max(worst, math.Abs(solidAt(w, x)-want)/100)
		}
		errors = append(errors, worst)
	}
	if t.Logf("errors: %.5f", errors); errors[0] > 0.01 || errors[1] > errors[0]/2 || errors[2] > errors[1]/2 {
		t.Fail()
	}
}

func TestAWallOfThreeLayersPassesItsSteadyFlow(t *testing.T) {
	rules := withMaterials(map[string]float64{"a": 1, "b": 0.05, "c": 20})
	light := func(material string) Tile { return Tile{Kind: Wall, Material: material, Mass: 0.2} }
	w := draw(WorldDef{Rules: rules, Tick: 1, CellWidth: 0.1, CellHeight: 1}, "haabbccl", legend{
		'a': light("a"), 'b': light("b"), 'c': {Kind: Wall, Material: "c", Mass: 2},
		'h': {Kind: Outside, Gas: airAt(atm*400/room, 400)}, 'l': {Kind: Outside, Gas: Air()},
	})
	run(w, 60000)
	const film = 1.0 / 8
	flux := (400 - room) / (film + 0.2/1 + 0.2/0.05 + 0.2/20 + film)
	near(t, "K in the first layer", solidAt(w, 1), 400-flux*(film+0.05), 0.05)
	near(t, "K in the second", solidAt(w, 3), 400-flux*(film+0.2+1), 0.05)
	near(t, "K in the third", solidAt(w, 6), room+flux*(film+0.05/20), 0.05)
	balanced(t, w)
}

// A room's air cools through one path to something that stays at 250 K.
func TestGasCoolsByNewtonsLaw(t *testing.T) {
	rules := withMaterials(map[string]float64{"metal": 1e3, "pane": 1})
	cold := Tile{Kind: Wall, Material: "metal", Mass: 1e5, Temperature: 250}
	coldFloor := Tile{Kind: Floor, Material: "metal", Mass: 1e5, Temperature: 250}
	thinner := 8 * math.Sqrt(room/250) // the film of air at one atmosphere and 250 K
	for name, c := range map[string]struct {
		build      func(w *World) error
		resistance float64 // K/W
	}{
		"wall":    {func(w *World) error { return w.SetTile(at(3, 1), cold) }, (1.0/8 + 0.5/1e3) / 2.5},
		"floor":   {func(w *World) error { return w.SetTile(at(1, 1), coldFloor) }, 1.0/8 + 1.25/1e3},
		"ceiling": {func(w *World) error { return w.SetTile(Pos{X: 1, Y: 1, Z: 1}, cold) }, 1.0/8 + 1.25/1e3},
		"pane": {func(w *World) error {
			must(w.AddBarrier(BarrierDef{At: at(2, 1), Side: East, Material: "pane", Thickness: 0.1}))
			return w.SetTile(at(3, 1), Tile{Kind: Outside, Gas: airAt(atm, 250)})
		}, (1.0/8 + 0.1 + 1/thinner) / 2.5},
		"ice": {func(w *World) error {
			return w.Liquid(at(1, 1)).AddLiquid(Liquid{Mix: Amounts{"water": 1}, Depth: 1, Temperature: 250, Frozen: true})
		}, 1.0/8 + 1.0/500},
	} {
		for _, noSleep := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", no sleep ", noSleep), func(t *testing.T) {
				def := WorldDef{Bounds: Box{Width: 4, Height: 3, Levels: 2}, Rules: rules, Tick: 1, Settings: Settings{NoSleep: noSleep, AirSpeed: 3, Mixing: 0.7}}
				w := paint(def, func(p Pos) Tile {
					if p.X == 3 || p.Z == 1 {
						return Tile{Kind: Wall}
					}
					return floorWith(Air())
				})
				ok(t, c.build(w))
				w.Step() // the gas makes way for the ice
				start, _ := w.RoomAt(Pos{})
				denser := math.Sqrt(cellV * 9 / start.Volume)
				tau := c.resistance * start.Moles * 20.866 / denser
				run(w, math.Round(tau))
				now, _ := w.RoomAt(Pos{})
				want := (start.Temperature - 250) * math.Exp(-(w.Time()-1)/tau)
				near(t, "K above the sink", now.Temperature-250, want, 0.02*want)
				if balanced(t, w); now.Grouped == noSleep {
					t.Errorf("grouped: %v", now.Grouped)
				}
			})
		}
	}
}

func TestNothingOvershootsAtAnyTick(t *testing.T) {
	for _, tick := range []float64{0.1, 1e3, 1e7} {
		def := WorldDef{Bounds: Box{Width: 6, Height: 6, Levels: 2}, Tick: tick, CellWidth: 0.01, Settings: Settings{NoFlow: true}}
		w := paint(def, func(p Pos) Tile {
			kelvin := 200 + 200*float64((p.X+p.Y+p.Z)%2)
			if (p.X*3+p.Y)%5 < 2 {
				return Tile{Kind: Wall, Material: "copper", Mass: 1e-4, Temperature: kelvin}
			}
			return Tile{Kind: Floor, Material: "copper", Temperature: kelvin, Gas: airAt(float64(1+p.X*p.X*3000), 600-kelvin)}
		})
		for range 5 {
			w.Step()
			all := slices.DeleteFunc(append(field(w, Temperature), field(w, SolidTemperature)...), func(k float64) bool { return k == 0 })
			if slices.Min(all) < 200-1e-3 || slices.Max(all) > 400+1e-3 {
				t.Fatalf("tick of %g s: from %g to %g K", tick, slices.Min(all), slices.Max(all))
			}
		}
	}
}

func TestALongTickDoesNotChangeThePhysics(t *testing.T) {
	for _, tick := range []float64{1, 600, 3600} {
		w := draw(WorldDef{Tick: tick}, "s", legend{'s': {Kind: Floor, Material: "steel", Gas: Air()}})
		must(w.AddHeater(HeaterDef{Cells: []Pos{{}}, Power: 100}))
		run(w, 4*3600)
		const gas, floor = 2169, 780 * 450 // J/K
		lead := 100.0 * floor / (gas + floor) * (1.0/8 + 0.05/50)
		near(t, "K", w.Gas(Pos{}).Temperature(), room+(100*4*3600+lead*floor)/(gas+floor), 0.25)
	}
}

func TestSmallCellsKeepTheirFilm(t *testing.T) {
	for _, tick := range []float64{0.1, 10} {
		w := draw(WorldDef{CellWidth: 0.02, Tick: tick}, "oco", legend{'o': {Kind: Outside, Gas: Air()}, 'c': {Kind: Wall, Material: "copper", Temperature: room + 100}})
		run(w, 4000)
		want := 100 * math.Exp(-4000*2*8/(8900*380*0.02))
		if near(t, "K above the air", solidAt(w, 1)-room, want, 0.01*want); w.Stats().TickTooLong {
			t.Error("the tick is said to be too long")
		}
	}
	w := draw(WorldDef{CellWidth: 0.001, Tick: 600}, "cc", legend{'c': {Kind: Wall, Material: "copper"}})
	if w.Step(); !w.Stats().TickTooLong {
		t.Error("ten minutes are not said to be too long for a millimetre of copper")
	}
}

func TestHeatSpeedScalesTime(t *testing.T) {
	w := draw(WorldDef{Rules: withMaterials(map[string]float64{"m": 4})}, "ab", legend{
		'a': {Kind: Wall, Material: "m", Mass: 10, Temperature: 300}, 'b': {Kind: Wall, Material: "m", Mass: 10, Temperature: 290},
	})
	run(w, 100)
	ok(t, w.SetSettings(Settings{HeatSpeed: 10}))
	run(w, 40)
	near(t, "K apart", solidAt(w, 0)-solidAt(w, 1), 10/math.E, 0.02)
}

func TestSettledSolidsSleep(t *testing.T) {
	w := station(WorldDef{}, 33, "steel")
	run(w, 1)
	if s := w.Stats(); s.AwakeCells != 0 || w.WhyAwake(Pos{}) != Asleep {
		t.Errorf("%+v; a wall is %v", s, w.WhyAwake(Pos{}))
	}
	must(w.AddHeat(at(8, 8), 1e9))
	if w.Step(); w.WhyAwake(at(8, 8)) != Conducting || w.WhyAwake(at(32, 32)) != Asleep {
		t.Errorf("%v beside the heat, and %v far away", w.WhyAwake(at(8, 8)), w.WhyAwake(at(32, 32)))
	}
}

func TestATankTradesHeatOnlyWithItsCells(t *testing.T) {
	w := draw(WorldDef{}, "o", legend{'o': {Kind: Outside, Gas: Air()}})
	hot := ContainerDef{Volume: 1, Gas: Gas{Moles: Amounts{"argon": 100}, Temperature: 400}, Conductance: 10}
	alone := w.Contents(must(w.AddContainer(hot)))
	hot.Cells = []Pos{{}}
	exposed := w.Contents(must(w.AddContainer(hot)))
	run(w, 100)
	near(t, "K alone", alone.Temperature(), 400, 1e-6)
	near(t, "K exposed", exposed.Temperature(), room+(400-room)*math.Exp(-100*10/(100*1.5*gasR)), 0.05)
	balanced(t, w)
}
