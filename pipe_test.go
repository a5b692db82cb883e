package plenum_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/plenum/plenum"
)

// bench is a room of air in which to lay things out.
func bench(def WorldDef, width, height int) *World {
	def.Bounds = Box{Width: width, Height: height}
	return paint(def, func(Pos) Tile { return floorWith(Air()) })
}

func pipe(x, y int) Port { return PipeAt(at(x, y), 0) }

var bare = PipeFigures{Material: "inert"}

func tenSegments(t *testing.T) *World {
	w := paint(WorldDef{Bounds: Box{Width: 12, Height: 3}}, func(Pos) Tile { return Tile{Kind: Floor} })
	ok(t, w.LayPipe(PipeDef{Gas: Gas{Moles: Amounts{"nitrogen": 10}}}, at(0, 0), at(4, 0), at(4, 1), at(0, 1)))
	w.Step()
	return w
}

func TestAttachingPipeKeepsWhatANetworkHolds(t *testing.T) {
	w := tenSegments(t)
	ok(t, w.LayPipe(PipeDef{}, at(4, 0), at(5, 0)))
	near(t, "moles with an eleventh", w.Mixture(pipe(5, 0)).Moles(), 100, 0)
	ok(t, w.LayPipe(PipeDef{}, at(5, 0), at(5, 1), at(4, 1)))
	ok(t, w.LayPipe(PipeDef{}, at(0, 0), at(0, 1)))
	near(t, "moles with a loop", w.Mixture(pipe(0, 0)).Moles(), 100, 0)
	near(t, "volume", w.Mixture(pipe(0, 0)).Volume(), 12*0.008, 1e-12)
	balanced(t, w)
}

func TestSplittingANetworkSharesItByVolume(t *testing.T) {
	w := tenSegments(t)
	ok(t, w.RemovePipe(pipe(3, 0)))
	near(t, "one part", w.Mixture(pipe(0, 0)).Moles(), 30, 0)
	near(t, "the other", w.Mixture(pipe(4, 0)).Moles(), 60, 0)
	near(t, "the room", sum(field(w, Moles)), 10, 0)
	ok(t, w.CutPipes(pipe(4, 0), pipe(4, 1)))
	near(t, "a cut end", w.Mixture(pipe(4, 0)).Moles(), 10, 0)
	balanced(t, w)
	if !errors.Is(w.RemovePipe(pipe(3, 0)), ErrNotFound) {
		t.Error("it was removed twice")
	}
}

func TestPipesCrossOnLayersAndDoNotJoinSideBySide(t *testing.T) {
	w := bench(WorldDef{}, 5, 5)
	ok(t, w.LayPipe(PipeDef{Gas: pure("argon", atm, room)}, at(0, 2), at(4, 2)))
	ok(t, w.LayPipe(PipeDef{Layer: 1}, at(2, 0), at(2, 4)))
	ok(t, w.LayPipe(PipeDef{}, at(0, 3), at(4, 3)))
	near(t, "moles that crossed", w.Mixture(PipeAt(at(2, 2), 1)).Moles()+w.Mixture(pipe(0, 3)).Moles(), 0, 0)
	ok(t, w.BridgePipes(pipe(2, 2), PipeAt(at(2, 2), 1)))
	near(t, "pressure through a bridge", w.Mixture(PipeAt(at(2, 0), 1)).Pressure(), atm/2, 1)
	near(t, "joins", float64(len(w.AppendJoins(nil))), 13, 0)
}

func TestANetworkBurstsAtItsWeakestCellAndLeaksUntilItIsMended(t *testing.T) {
	w := bench(WorldDef{}, 6, 3)
	ok(t, w.LayPipe(PipeDef{PipeFigures: PipeFigures{Limit: 1e6}, Tag: 7}, at(3, 1)))
	ok(t, w.LayPipe(PipeDef{}, at(0, 1), at(5, 1)))
	ok(t, w.Mixture(pipe(0, 1)).AddGas(airAt(0.99e6, room)))
	if w.Step(); len(w.Events()) > 0 {
		t.Fatal(w.Events())
	}
	ok(t, w.Mixture(pipe(0, 1)).AddGas(airAt(0.1e6, room)))
	if w.Step(); len(w.Events()) != 1 || w.Events()[0].Kind != Burst || w.Events()[0].At != at(3, 1) || w.Events()[0].Tag != 7 {
		t.Fatal(w.Events())
	}
	run(w, 200)
	near(t, "pressure left", w.Mixture(pipe(0, 1)).Pressure(), w.Gas(at(3, 1)).Pressure(), 0.02*atm)
	ok(t, w.LayPipe(PipeDef{}, at(3, 1)))
	ok(t, w.Mixture(pipe(0, 1)).AddGas(airAt(0.5e6, room)))
	before := w.Mixture(pipe(0, 1)).Moles()
	run(w, 5)
	near(t, "moles once mended", w.Mixture(pipe(0, 1)).Moles(), before, 0)
	balanced(t, w)
}

func coolant(kelvin float64) Liquid { return Liquid{Mix: Amounts{"water": 1}, Temperature: kelvin} }

// marked lays a line whose first cell alone has a packet, of some kg.
func marked(t *testing.T, w *World, kilograms float64, corners ...Pos) {
	ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare}, corners...))
	ok(t, w.Mixture(PipeAt(corners[0], 0)).AddLiquid(Liquid{Mass: Amounts{"water": kilograms}}))
}

func TestALineCarriesPacketsInOrderACellASecond(t *testing.T) {
	for _, tick := range []float64{0.2, 0.3, 3} {
		w := bench(WorldDef{Rules: ruleSet("oni"), Tick: tick}, 10, 1)
		marked(t, w, 7, at(0, 0), at(9, 0))
		ok(t, w.Mixture(pipe(1, 0)).AddLiquid(Liquid{Mass: Amounts{"crude_oil": 3}}))
		run(w, 6)
		near(t, "water", w.Mixture(pipe(6, 0)).Mass(), 7, 1e-6)
		near(t, "oil", w.Mixture(pipe(7, 0)).Mass(), 3, 1e-6)
		run(w, 6)
		near(t, "water held up behind it", w.Mixture(pipe(8, 0)).Mass(), 7, 1e-6)
		balanced(t, w)
	}
}

func TestAPacketThatIsHeldUpFillsOutTheOneAhead(t *testing.T) {
	w := bench(WorldDef{Rules: ruleSet("oni")}, 3, 1)
	marked(t, w, 7, at(0, 0), at(2, 0))
	ok(t, w.Mixture(pipe(1, 0)).AddLiquid(Liquid{Mass: Amounts{"water": 7}}))
	run(w, 4)
	near(t, "the first", w.Mixture(pipe(2, 0)).Mass(), 10, 1e-6)
	near(t, "the second", w.Mixture(pipe(1, 0)).Mass(), 4, 1e-6)
}

func TestBranchesTakeTurnsAndBridgesGoFirst(t *testing.T) {
	for _, bridged := range []bool{false, true} {
		w := bench(WorldDef{Rules: ruleSet("oni")}, 12, 4)
		ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare, Liquid: coolant(room)}, at(0, 0), at(5, 0)))
		ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare}, at(5, 0), at(11, 0)))
		want := [2]float64{30, 30}
		if bridged { // it takes four, and the rest overflow
			ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare}, at(5, 2), at(8, 2)))
			ok(t, w.BridgePipes(pipe(5, 0), pipe(5, 2)))
			want = [2]float64{20, 40}
		} else {
			ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare}, at(5, 0), at(5, 2), at(8, 2)))
		}
		run(w, 20)
		var got [2]float64
		for _, p := range w.AppendPipes(nil) {
			got[min(p.At.Y, 1)] += w.Mixture(p.Port).Mass()
		}
		near(t, "straight on", got[0], want[0], 1e-4)
		near(t, "by the branch", got[1], want[1], 1e-4)
	}
}

func TestABridgeGivesWayWhereLinesMeet(t *testing.T) {
	w := bench(WorldDef{Rules: ruleSet("oni")}, 8, 3)
	ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare, Liquid: Liquid{Mix: Amounts{"crude_oil": 1}}}, at(2, 2)))
	ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare}, at(3, 0), at(7, 0)))
	ok(t, w.BridgePipes(pipe(2, 2), pipe(3, 0)))
	ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare, Liquid: coolant(room)}, at(0, 0), at(3, 0)))
	run(w, 12)
	near(t, "the last to arrive", w.Mixture(pipe(4, 0)).MolesOf(must(w.Substance("crude_oil"))), 10/0.5, 1e-4)
}

func TestAFullLoopGoesRoundHoweverItIsFed(t *testing.T) {
	for order := range 8 {
		w := bench(WorldDef{Rules: ruleSet("oni")}, 5, 3)
		lay := func(liquid string, corners ...Pos) {
			ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare, Liquid: Liquid{Mix: Amounts{liquid: 1}}}, corners...))
		}
		steps := []func(){
			func() { lay("water", at(1, 0), at(1, 2), at(3, 2), at(3, 0)) },
			func() { lay("water", at(0, 0), at(1, 0)) },
			func() { lay("water", at(3, 0)) },
		}
		lay("crude_oil", at(1, 1+order/4))
		for n := range steps {
			steps[(n+order)%3]()
		}
		if order%2 == 0 {
			ok(t, w.BridgePipes(pipe(3, 0), pipe(1, 0)))
		} else {
			lay("water", at(3, 0), at(1, 0))
		}
		run(w, 2)
		near(t, "oil two cells on", w.Mixture(pipe(2+order/4, 2)).MolesOf(must(w.Substance("crude_oil"))), 20, 1e-4)
	}
}

func TestNoPacketOutgrowsItsLine(t *testing.T) {
	seeds(t, 200, func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 11))
		w := must(NewWorld(WorldDef{Bounds: Box{Width: 4, Height: 3}, Rules: ruleSet("oni"), Tick: 1}))
		cell := func() Pos { return at(r.IntN(4), r.IntN(3)) }
		for range 8 {
			a, b, def := cell(), cell(), PipeDef{Model: "line", PipeFigures: bare}
			if r.IntN(5) > 0 {
				def.Liquid = coolant(room)
			}
			ok(t, w.LayPipe(def, a, at(a.X, b.Y), b))
			if r.IntN(3) == 0 {
				_ = w.BridgePipes(PipeAt(b, 0), PipeAt(cell(), 0)) // there may be no pipe there
			}
		}
		for range 12 {
			w.Step()
			for _, p := range w.AppendPipes(nil) {
				if kilograms := w.Mixture(p.Port).Mass(); kilograms > 10 {
					t.Fatalf("%g kg in %v", kilograms, p.Port)
				}
			}
		}
	})
}

// warmingLoop is a full ring of line that runs past a hot wall and a cold one.
func warmingLoop(t *testing.T) *World {
	w := bench(WorldDef{}, 12, 8)
	ok(t, w.SetTiles(Box{X: 0, Width: 1, Height: 4}, []Tile{{Kind: Wall, Material: "copper", Temperature: 350}}, nil))
	ok(t, w.SetTiles(Box{X: 6, Width: 1, Height: 4}, []Tile{{Kind: Wall, Material: "copper", Temperature: 280}}, nil))
	ok(t, w.LayPipe(PipeDef{Model: "radiant_line", Liquid: coolant(room)}, at(0, 0), at(6, 0), at(6, 3), at(0, 3), at(0, 0)))
	return w
}

func TestAFullLoopGoesRoundWithAWarmEndAndAColdEnd(t *testing.T) {
	w := warmingLoop(t)
	run(w, 100)
	balanced(t, w)
	if warm, cold := w.Mixture(pipe(1, 0)).Temperature(), w.Mixture(pipe(5, 3)).Temperature(); warm < cold+10 || cold < 280 || warm > 350 {
		t.Errorf("%g K and %g K", warm, cold)
	}
}

func TestBuildingElsewhereLeavesALoopsHistoryAlone(t *testing.T) {
	plain, edited := warmingLoop(t), warmingLoop(t)
	for tick := range 300 {
		if tick%2 == 0 {
			ok(t, edited.LayPipe(PipeDef{Model: []string{"line", "pipe"}[tick/2%2], PipeFigures: bare}, at(10, 7)))
		} else {
			ok(t, edited.RemovePipe(pipe(10, 7)))
		}
		plain.Step()
		edited.Step()
		for _, p := range plain.AppendPipes(nil) {
			near(t, "kelvin", edited.Mixture(p.Port).Temperature(), plain.Mixture(p.Port).Temperature(), 0)
		}
	}
}

func TestAPacketWarmsByTheGamesFormula(t *testing.T) {
	// dt·ΔT·0.05·k kJ, with k the mean of pipe and water, or the lesser if insulated.
	for model, k := range map[string]float64{"line": (3.39 + 0.609) / 2, "radiant_line": (2*60 + 0.609) / 2, "insulated_line": 2.0 / 32} {
		w := must(NewWorld(WorldDef{Bounds: Box{Width: 1, Height: 1}, Rules: ruleSet("oni")}))
		ok(t, w.LayPipe(PipeDef{Model: model, Liquid: coolant(290), Temperature: 300}, at(0, 0)))
		w.Step()
		near(t, model, (w.Mixture(pipe(0, 0)).Temperature()-290)*41.79, 0.2*10*0.05*k, 1e-4)
	}
}

func TestALineBreaksIfItsPacketsFreezeOrBoil(t *testing.T) {
	for kelvin, want := range map[float64]bool{260: true, 271: false, 374: false, 390: true} {
		w := bench(WorldDef{Rules: ruleSet("oni")}, 1, 1)
		ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare, Liquid: coolant(kelvin)}, at(0, 0)))
		run(w, 1)
		if balanced(t, w); w.AppendPipes(nil)[0].Broken != want || (w.Mixture(pipe(0, 0)).Moles() == 0) != want {
			t.Errorf("at %g K: %+v", kelvin, w.AppendPipes(nil))
		}
	}
}

// steamRoom is an aquatuner under a turbine, with the usual bypass, cooling a room that is heated by some watts.
func steamRoom(t *testing.T, watts float64) (w *World, tuner, turbine DeviceID) {
	insulation := Tile{Kind: Wall}
	w = draw(WorldDef{Rules: ruleSet("oni"), SideView: true}, `
		hhhhhhh
		hhhhhhh
		hhhhhhh
		#######
		#sssss#
		#sssss#
		#######`, legend{
		'#': insulation, 'h': {Gas: Gas{Mass: Amounts{"hydrogen": 10}}}, 's': {Gas: Gas{Mass: Amounts{"steam": 60}, Temperature: 400}},
	})
	lay := func(model string, figures PipeFigures, layer int, liquid Liquid, corners ...Pos) {
		ok(t, w.LayPipe(PipeDef{Model: model, PipeFigures: figures, Layer: layer, Liquid: liquid}, corners...))
	}
	lay("line", bare, 0, coolant(300), at(3, 5), at(3, 6), at(6, 6), at(6, 2))
	lay("radiant_line", PipeFigures{}, 0, coolant(300), at(6, 2), at(6, 1), at(0, 1), at(0, 2))
	lay("line", bare, 0, coolant(300), at(0, 2), at(0, 5), at(2, 5))
	lay("line", bare, 0, Liquid{}, at(2, 5), at(2, 6))
	ok(t, w.BridgePipes(pipe(2, 6), pipe(3, 5)))
	tuner = must(w.AddDevice(DeviceDef{Model: "aquatuner", At: at(2, 4), From: pipe(2, 5), To: pipe(3, 5), DeviceFigures: DeviceFigures{Material: "steel", Overheat: 598}}))
	ok(t, w.SetControl(tuner, Control{When: &Condition{Port: pipe(2, 5), Field: Temperature, Threshold: 295}}))
	lay("line", bare, 1, Liquid{}, at(5, 2), at(5, 4))
	turbine = must(w.AddDevice(DeviceDef{Model: "steam_turbine", At: at(1, 0), To: PipeAt(at(5, 2), 1)}))
	must(w.AddDevice(DeviceDef{Model: "liquid_vent", From: PipeAt(at(5, 4), 1), To: GasAt(at(5, 4))}))
	must(w.AddHeater(HeaterDef{Cells: slices.Collect(Box{Y: 1, Width: 7, Height: 1}.Cells()), Power: watts}))
	return w, tuner, turbine
}

func TestAnAquatunerAndATurbineSettleAtTheGamesFigures(t *testing.T) {
	// The aquatuner moves the load and the turbine's waste, 0.1·Q + 4 kW. The turbine removes Q,
	// which is that less the 1.5 K that the game takes from water as it boils.
	const recoil = 2 * 4179 * 1.5
	for celsius, want := range map[float64][2]float64{150: {445.24, 459.69e3}, 160: {526.19, 543.27e3}} {
		w, tuner, turbine := steamRoom(t, 0.9*want[1]-4000+recoil)
		run(w, 3000)
		var power, removed, moved, drawn, kelvin float64
		const ticks = 25000
		for range ticks {
			w.Step()
			if r := report(w, tuner); r.Stall == Running {
				near(t, "an aquatuner's watts of heat", r.Heat, 585.06e3, 10)
			}
			power, removed = power-report(w, turbine).Power/ticks, removed+report(w, turbine).Heat/ticks
			moved, drawn = moved+report(w, tuner).Heat/ticks, drawn+report(w, tuner).Power/ticks
			for x := 1; x <= 5; x++ {
				kelvin += w.Gas(at(x, 4)).Temperature() / 5 / ticks
			}
		}
		balanced(t, w)
		t.Logf("steam at %.1f °C, %.2f W, %.2f kW removed, %.2f kW moved for %.0f W", kelvin-273.15, power, removed/1e3, moved/1e3, drawn)
		near(t, "steam", kelvin-273.15, celsius, 1)
		near(t, "power", power, want[0], 0.005*want[0])
		near(t, "heat removed", removed, want[1], 0.005*want[1])
		near(t, "heat moved", moved, want[1]+recoil, 0.005*want[1])
		near(t, "power drawn", drawn, 1200*(want[1]+recoil)/585.06e3, 6)
		if slices.ContainsFunc(w.AppendPipes(nil), func(p Pipe) bool { return p.Broken }) || math.IsNaN(drawn) {
			t.Error("a pipe broke")
		}
	}
}
