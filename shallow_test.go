package plenum_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	. "github.com/plenum/plenum"
)

const (
	gravity      = 9.81
	waterDensity = 997.0034
	waterMolar   = 0.01801527
)

func water(depth float64) Liquid {
	if depth <= 0 {
		return Liquid{}
	}
	return Liquid{Mix: Amounts{"water": 1}, Depth: depth}
}

func pool(depth float64) Tile { return Tile{Kind: Floor, Gas: Air(), Liquid: water(depth)} }

// basin makes a world of pools in which nothing evaporates.
func basin(def WorldDef, width, height int, depth func(Pos) float64) *World {
	def.Bounds, def.Rules = Box{Width: width, Height: height}, stateless("physical")
	return paint(def, func(p Pos) Tile { return pool(depth(p)) })
}

func even(depth float64) func(Pos) float64 { return func(Pos) float64 { return depth } }

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func sleeps(t *testing.T, w *World, seconds float64) {
	t.Helper()
	w.Step()
	took := runUntil(t, w, seconds, func() bool { return w.Ticks()%10 == 0 && w.Stats().AwakeCells == 0 })
	t.Logf("asleep after %.0f s", took)
	balanced(t, w)
}

type damBreak struct {
	name                string
	left, right, length float64
}

var damBreaks = []damBreak{{"ritter-swashes", 0.005, 0, 10}, {"stoker-swashes", 0.005, 0.001, 10}, {"ritter-1m", 1, 0, 100}, {"stoker-1m", 1, 0.2, 100}}

// depth is the solution of Ritter or Stoker, after 6 s.
func (d damBreak) depth(x float64) float64 {
	s, c := (x-d.length/2)/6, math.Sqrt(gravity*d.left)
	middle, speed, bore := 0.0, 2*c, 2*c
	if d.right > 0 {
		low, high := d.right, d.left
		for range 60 {
			middle = (low + high) / 2
			if speed = 2 * (c - math.Sqrt(gravity*middle)); speed > (middle-d.right)*math.Sqrt(gravity*(middle+d.right)/(2*middle*d.right)) {
				low = middle
			} else {
				high = middle
			}
		}
		bore = middle * speed / (middle - d.right)
	}
	switch {
	case s <= -c:
		return d.left
	case s <= speed-math.Sqrt(gravity*middle):
		return (2*c - s) * (2*c - s) / (9 * gravity)
	case s <= bore:
		return middle
	}
	return d.right
}

func (d damBreak) run(t *testing.T, cells int) []float64 {
	w := paint(WorldDef{
		Bounds: Box{Width: cells, Height: 1}, CellWidth: d.length / float64(cells), CellHeight: 10, Settings: Settings{NoLiquidFriction: true, NoSpray: true},
	}, func(p Pos) Tile {
		if p.X < cells/2 {
			return pool(d.left)
		}
		return pool(d.right)
	})
	run(w, 6)
	balanced(t, w)
	return field(w, Depth)
}

func TestDamBreaksConvergeOnTheExactSolutions(t *testing.T) {
	for _, d := range damBreaks {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			last := math.Inf(1)
			for _, cells := range []int{100, 200, 400, 800} {
				var wrong, all float64
				for x, depth := range d.run(t, cells) {
					exact := d.depth((float64(x) + 0.5) * d.length / float64(cells))
					wrong, all = wrong+math.Abs(depth-exact), all+exact
				}
				t.Logf("%d cells: %.2f %%", cells, 100*wrong/all)
				if wrong/all >= last || cells == 400 && wrong/all > 0.015 {
					t.Errorf("%d cells are %.2f %% off, after %.2f %%", cells, 100*wrong/all, 100*last)
				}
				last = wrong / all
			}
		})
	}
}

func TestDamBreaksMatchTheReferenceTable(t *testing.T) {
	file, err := os.Open("../shared/reference/dambreak.csv")
	if err != nil {
		t.Skip("the reference tables are not beside the project")
	}
	defer func() { ok(t, file.Close()) }()
	reader := csv.NewReader(file)
	reader.Comment = '#'
	rows := must(reader.ReadAll())
	for _, d := range damBreaks {
		depths, wrong, all := d.run(t, 400), 0.0, 0.0
		for _, row := range rows {
			if row[0] == d.name {
				x, want := must(strconv.ParseFloat(row[2], 64)), must(strconv.ParseFloat(row[3], 64))
				face := int(math.Round(x / d.length * 400))
				wrong, all = wrong+math.Abs((depths[face-1]+depths[face])/2-want), all+want
			}
		}
		t.Logf("%s: %.2f %%", d.name, 100*wrong/all)
		near(t, d.name, wrong/all, 0, 0.015)
	}
}

func TestALakeOnARoughBedStaysAtRest(t *testing.T) {
	for _, settings := range []Settings{{}, {NoSleep: true, NoLiquidFriction: true}} {
		r := rand.New(rand.NewPCG(1, 1))
		w := paint(WorldDef{Bounds: Box{Width: 24, Height: 20}, Rules: stateless("physical"), Settings: settings}, func(Pos) Tile {
			bed := 1.3 * r.Float64() // some of it is dry land
			return Tile{Kind: Floor, Gas: Air(), Elevation: bed, Liquid: water(1 - bed)}
		})
		before := field(w, Depth)
		run(w, 30)
		if !slices.Equal(field(w, Depth), before) || slices.Max(field(w, CurrentSpeed)) != 0 {
			t.Errorf("%+v: it moved at up to %g m/s", settings, slices.Max(field(w, CurrentSpeed)))
		}
		if !settings.NoSleep && w.Stats().AwakeCells != 0 {
			t.Error("it is awake")
		}
	}
}

func TestSmallWavesTravelAtTheRootOfGravityTimesDepth(t *testing.T) {
	for _, depth := range []float64{0.1, 0.5, 2} {
		for _, settings := range []Settings{{NoSleep: true}, {NoLiquidFriction: true}} {
			if depth < 0.5 && !settings.NoLiquidFriction { // friction ends a wave this slow before it has gone far
				continue
			}
			w := basin(WorldDef{CellWidth: 0.25, Settings: settings}, 400, 1, func(p Pos) float64 {
				return depth * (1 + 0.002*math.Exp(-math.Pow(float64(p.X)+0.5, 2)/128))
			})
			crest := func() float64 {
				depths := field(w, Depth)
				clear(depths[:int(w.Time()*math.Sqrt(gravity*depth)/0.25/2)]) // friction leaves a wake
				x := slices.Index(depths, slices.Max(depths))
				return (float64(x) + (depths[x-1]-depths[x+1])/(2*(depths[x-1]-2*depths[x]+depths[x+1]))) * 0.25
			}
			want := math.Sqrt(gravity * depth)
			run(w, 8/want)
			from, start := crest(), w.Time()
			run(w, 15/want)
			got := (crest() - from) / (w.Time() - start)
			t.Logf("%g m deep, %+v: %+.2f %%", depth, settings.NoLiquidFriction, 100*(got/want-1))
			near(t, "speed", got, want, 0.02*want)
		}
	}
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

func TestAViscousLiquidSpreadsAsHuppertFound(t *testing.T) {
	rules := stateless("physical")
	rules.Substances = append(rules.Substances, SubstanceDef{Name: "tar", MolarMass: 0.3, LiquidHeatCapacity: 500, LiquidDensity: 1000, Viscosity: 1000})
	w := paint(WorldDef{Bounds: Box{Width: 60, Height: 1}, Rules: rules, CellWidth: 0.25}, func(p Pos) Tile {
		if p.X < 4 {
			return Tile{Kind: Floor, Liquid: Liquid{Mix: Amounts{"tar": 1}, Depth: 1}}
		}
		return Tile{Kind: Floor}
	})
	run(w, 200)
	// Huppert (1982): a plane current of area q reaches 1.411·(g·q³·t/3ν)^(1/5), and is 1.189·q over that deep at its source.
	reach := 1.411 * math.Pow(gravity*200/3, 0.2)
	near(t, "depth at the wall", value(w, Depth, at(0, 0)), 1.189/reach, 0.03*1.189/reach)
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

func TestACrackLeaksByTorricellisLaw(t *testing.T) {
	for _, through := range []string{"wall", "pane"} {
		const area = 0.002
		w := draw(WorldDef{Rules: stateless("physical")}, "www%"+fmt.Sprintf("%040d", 0), legend{'w': pool(1), '0': pool(0), '%': {Kind: Wall, Crack: area}})
		if through == "pane" {
			ok(t, w.SetTile(at(3, 0), pool(0)))
			must(w.AddBarrier(BarrierDef{At: at(2, 0), Side: East, Gap: area}))
		}
		run(w, 100)
		balanced(t, w)
		root := 1 - 0.61*area*math.Sqrt(gravity/2)*100/3
		near(t, "depth behind a "+through, value(w, Depth, at(0, 0)), root*root, 0.005)
	}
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

func TestRisingWaterCompressesASealedRoomAdiabatically(t *testing.T) {
	for _, settings := range []Settings{{}, {NoSleep: true}} {
		rules := stateless("physical")
		rules.FilmCoefficient = 0
		w := paint(WorldDef{Bounds: Box{Width: 6, Height: 6}, Rules: rules, Settings: settings}, func(Pos) Tile { return pool(0) })
		must(w.AddSpring(SpringDef{Cells: []Pos{at(1, 1)}, Rate: 1}))
		run(w, 45)
		balanced(t, w)
		gamma := 1 + gasR/(0.21*21.07067+0.79*20.81164)
		want := atm * math.Pow(2, gamma)
		near(t, "pressure", w.Gas(at(4, 4)).Pressure(), want, 0.002*want)
		work := (want*45 - atm*90) / (gamma - 1)
		near(t, "work", ledgerLine(w, "work of liquids").Energy, work, 0.005*work)
		near(t, "m³ from the spring", ledgerLine(w, "spring").Moles["water"]*waterMolar/waterDensity, 45, 1e-4)
	}
}

func TestASpringStopsAtTheCeilingAndADrainAtItsDepth(t *testing.T) {
	w := basin(WorldDef{}, 4, 4, even(0))
	spring := must(w.AddSpring(SpringDef{Cells: []Pos{at(0, 0)}, Rate: 5, Pressure: 1e12}))
	for range 600 {
		if w.Step(); slices.Max(field(w, LiquidMoles)) > cellV*waterDensity/waterMolar*(1+1e-6) {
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
		w := basin(WorldDef{CellWidth: 0.5, CellHeight: 5, Settings: settings}, 60, 3, func(p Pos) float64 { return []float64{1.5, 0.3, 0.3}[p.X/20] })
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
		if w.Step(); len(w.AppendSpray(nil)) > 0 {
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
