package plenum_test

import (
	"math"
	"slices"
	"testing"

	. "github.com/plenum/plenum"
)

const (
	gravity      = 9.81
	waterDensity = 997.0034
	waterMolar   = 0.01801527
)

func sleeps(t *testing.T, w *World, seconds float64) {
	t.Helper()
	w.Step()
	took := runUntil(t, w, seconds, func() bool { return w.Ticks()%10 == 0 && w.Stats().AwakeCells == 0 })
	t.Logf("asleep after %.0f s", took)
	balanced(t, w)
}

func TestAFloodPassesAnOpenDoorLevelsAndSleeps(t *testing.T) {
	w := draw(WorldDef{Rules: stateless("physical")}, `
		wwww#....#..
		wwww+....+..
		wwww#....#..`, legend{'w': pool(1)})
	run(w, 5)
	near(t, "depth behind a shut door", value(w, Depth, at(5, 1)), 0, 0)
	ok(t, w.SetDoor(at(4, 1), true))
	sleeps(t, w, 300)
	for _, x := range []int{0, 4, 8} {
		near(t, "depth", value(w, Depth, at(x, 1)), 12.0/25, 1e-3)
	}
	near(t, "depth behind the other", value(w, Depth, at(10, 1)), 0, 0)
	near(t, "volume", sum(field(w, Depth)), 12, 1e-9)
}

func TestWaterFallsThroughAHoleAndIsLostToSpace(t *testing.T) {
	w := paint(WorldDef{Bounds: Box{Width: 5, Height: 5, Levels: 2}, Rules: stateless("physical")}, func(p Pos) Tile {
		tile := pool(0.5 * float64(p.Z))
		tile.Hole = p == Pos{X: 2, Y: 2, Z: 1}
		return tile
	})
	sleeps(t, w, 900)
	near(t, "depth below", value(w, Depth, at(0, 0)), 0.5, 0.003)
	near(t, "depth above", value(w, Depth, Pos{Z: 1}), 0, 0.003)
	near(t, "pressure", w.Gas(at(0, 0)).Pressure(), atm, 0.002*atm)
	ok(t, w.SetTile(at(4, 4), Tile{Kind: Outside}))
	run(w, 200)
	balanced(t, w)
	near(t, "m³ lost", -ledgerLine(w, "space").Moles["water"]*waterMolar/waterDensity, 12.5, 0.2)
}

func TestWaterCarriesItsHeatAndItsMixture(t *testing.T) {
	hot := Tile{Kind: Floor, Liquid: Liquid{Mix: Amounts{"water": 3, "ethanol": 1}, Depth: 1, Temperature: 340}}
	w := draw(WorldDef{Rules: stateless("physical")}, "hh______", legend{'h': hot})
	run(w, 20)
	balanced(t, w)
	far := w.Liquid(at(7, 0))
	near(t, "kelvin", far.Temperature(), 340, 1e-3)
	near(t, "share of ethanol", far.MolesOf(must(w.Substance("ethanol")))/far.Moles(), 0.25, 1e-6)
}

func TestIceStaysWhereItIs(t *testing.T) {
	ice := Tile{Kind: Floor, Liquid: Liquid{Mix: Amounts{"water": 1}, Depth: 0.3, Frozen: true, Temperature: 250}}
	w := draw(WorldDef{Rules: stateless("physical")}, "wwi_", legend{'w': pool(1), 'i': ice})
	frozen := value(w, IceMoles, at(2, 0))
	run(w, 200)
	balanced(t, w)
	near(t, "ice", value(w, IceMoles, at(2, 0)), frozen, 0)
	near(t, "depth beyond it", value(w, Depth, at(3, 0)), 2.3/4, 0.002)
}

func TestASpringStopsAtTheCeilingAndADrainAtItsDepth(t *testing.T) {
	airless := func(Pos) Tile { return Tile{Kind: Floor} } // or the gas would stop it first
	w := paint(WorldDef{Bounds: Box{Width: 4, Height: 4}, Rules: stateless("physical")}, airless)
	spring := must(w.AddSpring(SpringDef{Cells: []Pos{at(0, 0)}, Rate: 5, Pressure: 1e12}))
	for range 600 {
		w.Step()
		if slices.Max(field(w, LiquidMoles)) > cellV*waterDensity/waterMolar*(1+1e-6) {
			t.Fatal("a cell is overfull")
		}
	}
	near(t, "rate when full", report(w, spring).VolumeFlow, 0, 1e-3)
	ok(t, w.RemoveDevice(spring))
	must(w.AddSpring(SpringDef{Cells: []Pos{at(3, 3)}, Rate: -0.2, Depth: 0.5}))
	run(w, 300)
	balanced(t, w)
	near(t, "depth", value(w, Depth, at(0, 0)), 0.5, 0.02)
}

func TestASpringStopsAgainstItsPressure(t *testing.T) {
	w := basin(WorldDef{}, 4, 4, even(0))
	spring := must(w.AddSpring(SpringDef{Cells: []Pos{at(0, 0)}, Rate: 0.5}))
	run(w, 100)
	near(t, "pressure", w.Gas(at(2, 2)).Pressure(), 1e6, 2e4)
	if report(w, spring).Stall != Blocked {
		t.Error(report(w, spring))
	}
}

func TestRainFallsAtItsRateAndPutsOutAFire(t *testing.T) {
	w := paint(WorldDef{Bounds: Box{Width: 8, Height: 8}}, func(p Pos) Tile {
		if p.X == 0 {
			return Tile{Kind: Outside, Gas: Air()}
		}
		return Tile{Kind: Floor, Material: "wood", Gas: Air()}
	})
	must(w.Ignite(at(4, 4), 1000))
	run(w, 10)
	if slices.Max(field(w, Flame)) == 0 {
		t.Fatal("nothing is alight")
	}
	must(w.AddSpring(SpringDef{Cells: slices.Collect(Box{X: 1, Width: 7, Height: 8}.Cells()), Rate: 0.02, Drop: 5e-4}))
	run(w, 20)
	balanced(t, w)
	near(t, "m³ of rain", ledgerLine(w, "rain").Moles["water"]*waterMolar/waterDensity, 0.4, 6e-4)
	near(t, "flame", slices.Max(field(w, Flame)), 0, 0)
}

func TestASteepFrontThrowsSprayThatFallsBack(t *testing.T) {
	for _, settings := range []Settings{{}, {NoSpray: true}} {
		def := WorldDef{CellWidth: 0.5, CellHeight: 5, Settings: settings}
		w := basin(def, 60, 3, func(p Pos) float64 { return []float64{1.5, 0.3, 0.3}[p.X/20] })
		start, most, foam := sum(field(w, Depth))/4, 0.0, 0.0
		for range 50 {
			w.Step()
			flying := 0.0
			for _, d := range w.AppendSpray(nil) {
				flying += d.Volume
				near(t, "a droplet's kelvin", d.Temperature, room, 0.01)
			}
			near(t, "volume", sum(field(w, Depth))/4+flying, start, 1e-9)
			balanced(t, w)
			most, foam = max(most, flying), max(foam, slices.Max(field(w, Foam)))
		}
		if (most > 0) == settings.NoSpray || (foam > 0) == settings.NoSpray {
			t.Errorf("%+v: %g m³ of spray and %g of foam", settings, most, foam)
		}
		sleeps(t, w, 900)
		near(t, "what is left of both", float64(len(w.AppendSpray(nil)))+slices.Max(field(w, Foam)), 0, 0)
	}
}

func TestAGentleWaveThrowsNoSpray(t *testing.T) {
	w := basin(WorldDef{}, 40, 1, func(p Pos) float64 { return 1 + 0.05*math.Cos(math.Pi*float64(p.X)/40) })
	for range 200 {
		w.Step()
		if len(w.AppendSpray(nil)) > 0 {
			t.Fatal("spray")
		}
	}
}

func TestASplashKeepsAllEightSymmetries(t *testing.T) {
	w := paint(WorldDef{Bounds: Box{X: -10, Y: -10, Width: 21, Height: 21}, Settings: Settings{NoSleep: true}}, func(p Pos) Tile {
		if max(p.X, -p.X, p.Y, -p.Y) < 3 {
			return pool(2)
		}
		return pool(0.1)
	})
	run(w, 10)
	for n := 1; n < 8; n++ {
		for p := range w.Bounds().Cells() {
			for _, f := range []Field{Depth, Pressure, LiquidTemperature, Foam} {
				if q := (view{n&1 != 0, n&2 != 0, n&4 != 0}).pos(p); value(w, f, p) != value(w, f, q) {
					t.Fatalf("%v is %v at %v and %v at %v", f, value(w, f, p), p, value(w, f, q), q)
				}
			}
		}
	}
}

func TestAFloodedCellDoesNotPumpAirAsItFlows(t *testing.T) {
	w := basin(WorldDef{Settings: Settings{NoSpray: true}}, 9, 9, func(p Pos) float64 { return when(p == at(4, 4), 0.98*2.5) })
	for range 100 {
		w.Step()
		near(t, "greatest pressure", slices.Max(field(w, Pressure)), atm, 1e-3*atm)
		near(t, "least pressure", slices.Min(field(w, Pressure)), atm, 1e-3*atm)
	}
}

func when(condition bool, x float64) float64 {
	if condition {
		return x
	}
	return 0
}
