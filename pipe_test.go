package plenum_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/plenum/plenum"
)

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
	w.Step()
	if len(w.Events()) > 0 {
		t.Fatal(w.Events())
	}
	ok(t, w.Mixture(pipe(0, 1)).AddGas(airAt(0.1e6, room)))
	w.Step()
	if len(w.Events()) != 1 || w.Events()[0].Kind != Burst || w.Events()[0].At != at(3, 1) || w.Events()[0].Tag != 7 {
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
	seeds(t, 100, func(t *testing.T, seed uint64) {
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

func TestALineBreaksIfItsPacketsFreezeOrBoil(t *testing.T) {
	for kelvin, want := range map[float64]bool{260: true, 271: false, 374: false, 390: true} {
		w := bench(WorldDef{Rules: ruleSet("oni")}, 1, 1)
		ok(t, w.LayPipe(PipeDef{Model: "line", PipeFigures: bare, Liquid: coolant(kelvin)}, at(0, 0)))
		run(w, 1)
		balanced(t, w)
		if w.AppendPipes(nil)[0].Broken != want || (w.Mixture(pipe(0, 0)).Moles() == 0) != want {
			t.Errorf("at %g K: %+v", kelvin, w.AppendPipes(nil))
		}
	}
}

func TestADiameterScalesOnlyTheFiguresThatAreLeftOut(t *testing.T) {
	w := bench(WorldDef{}, 2, 1)
	models := ruleSet("physical").Pipes
	model := models[slices.IndexFunc(models, func(m PipeModel) bool { return m.Name == "pipe" })]
	diameter := 2 * math.Sqrt(4*model.Volume/math.Pi) // twice the model's, in a cell of 1 m
	ok(t, w.LayPipe(PipeDef{PipeFigures: PipeFigures{Diameter: diameter}}, at(0, 0)))
	ok(t, w.LayPipe(PipeDef{PipeFigures: PipeFigures{Diameter: diameter, Mass: model.Mass, Surface: model.Surface}}, at(1, 0)))
	for x, scale := range []float64{2, 1} {
		wall, _ := w.Body(w.AppendPipes(nil)[x].Wall)
		near(t, "the mass", wall.Mass, scale*model.Mass, 1e-6)
		near(t, "the surface", wall.Area, scale*model.Surface, 1e-6)
	}
	if w.LayPipe(PipeDef{PipeFigures: PipeFigures{Diameter: diameter, Volume: model.Volume}}, at(0, 0)) == nil {
		t.Error("a Volume that the Diameter overrides was accepted")
	}
}
