package plenum_test

import (
	"math"
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

const crackArea = 0.01 // m²

// leaky is a legend with a cracked wall, a cracked door, the open air, and half a cell of water.
var leaky = legend{
	'c': {Kind: Wall, Crack: crackArea}, 'D': {Kind: Door, Crack: crackArea},
	'O': {Kind: Outside, Gas: Air()}, 'h': filled("water", 0.5),
}

// jet returns the m³/s through the crack under some metres of water.
func jet(head float64) float64 { return 0.61 * crackArea * math.Sqrt(2*gravity*head) }

// drained returns the head that is left after some seconds, when each m³ that passes takes some metres from it.
func drained(head, metresEach, seconds float64) float64 {
	return math.Pow(math.Sqrt(head)-jet(1)*metresEach*seconds/2, 2)
}

func stillWater(t *testing.T, w *World, seconds float64) {
	t.Helper()
	w.Step()
	runUntil(t, w, seconds, func() bool {
		for p := range w.Bounds().Cells() {
			if w.WhyAwake(p) == Sloshing {
				return false
			}
		}
		return true
	})
	balanced(t, w)
}

// In each, the first column is a tank under the open air, and the rest of the way holds a fixed amount of water or none.
func TestACrackFromTheSideIsOneOrificeWhereverItLies(t *testing.T) {
	const seconds = 60
	for name, c := range map[string]struct {
		picture string
		head    float64 // m at the start
		arms    float64 // free surfaces that move
	}{
		"wall":                {"O## .## w## w## wcO", 3, 1},
		"thick wall":          {"O#### .#### w#### w#### wcDcO", 3, 1},
		"bent":                {"O## .## w## w## wc# #c# #cO", 5, 1},
		"floor":               {"O . w w w c c O", 5, 1},
		"drowned":             {"O##O .##. w##. w##. w##. w##h wccw", 3.5, 2},
		"out of a tunnel":     {"O#### .#### w#### w#### wwwcO", 3, 1},
		"between tunnels":     {"O###O .###. w###. w###. w###. w###h wwcww", 3.5, 2},
		"up through a lid":    {"O#O .#. w#. w#. w#. w#h w#c www", 3.5, 2},
		"down under a lid":    {"O#O .#. w#. w#. w#. w#. c#h www", 4.5, 2},
		"up into a dry shaft": {"O#O .#. w#. w#. w#. w#c w#c www", 3, 2},
	} {
		w := upright(WorldDef{}, c.picture, leaky)
		before := column(w, 0)
		run(w, seconds)
		balanced(t, w)
		want := (c.head - drained(c.head, c.arms/cellV, seconds)) / c.arms
		near(t, name+": metres lost", before-column(w, 0), want, 0.01*want)
	}
}

func TestACrackThatForksLetsNothingThrough(t *testing.T) {
	w := draw(WorldDef{Rules: stateless("physical")}, "#0# wc# #0#", legend{'w': pool(1), '0': pool(0), 'c': leaky['c']})
	run(w, 10)
	near(t, "depth", value(w, Depth, at(0, 1)), 1, 1e-6)
}

func TestWaterAtOneLevelOnBothSidesOfACrackedFloorStaysStill(t *testing.T) {
	w := upright(WorldDef{}, "... .#. h#h w#c www", leaky)
	stillWater(t, w, 60)
	near(t, "what stands on the crack", value(w, Fill, at(2, 2)), 0.5, 0.003) // the water under the lids gives by 0.06 %
}

func TestACrackLevelsTwoBasinsAndSleeps(t *testing.T) {
	w := upright(WorldDef{}, "..... w###. w###. wcDc.", leaky)
	stillWater(t, w, 600)
	near(t, "level from the side", column(w, 4), 1.5, 0.002)

	w = draw(WorldDef{Rules: stateless("physical")}, "wcc0 b##b bbbb", legend{
		'w': pool(1), '0': pool(0), 'c': leaky['c'], 'b': {Kind: Floor, Gas: Air(), Elevation: 1.5},
	})
	run(w, 10)
	near(t, "difference from the top", 2*value(w, Depth, at(0, 0))-1, drained(1, 2, 10), 0.005)
	stillWater(t, w, 100)
	near(t, "level from the top", value(w, Depth, at(3, 0)), 0.5, 0.001)
}

func TestACrackFromTheTopPassesOnlyWhatStandsOverItsSill(t *testing.T) {
	high := Tile{Kind: Floor, Gas: Air(), Elevation: 1, Liquid: water(0.5)}
	w := draw(WorldDef{Rules: stateless("physical")}, "hc0O", legend{
		'h': high, '0': pool(0), 'c': leaky['c'], 'O': leaky['O'],
	})
	run(w, 10)
	near(t, "depth", value(w, Depth, at(0, 0)), drained(0.5, 1, 10), 0.005)
}

func TestGasPressureDrivesLiquidThroughACrack(t *testing.T) {
	const extra = 2 * waterDensity * gravity // Pa
	pressed := Tile{Kind: Outside, Gas: airAt(atm+extra, room)}
	tiles := legend{'P': pressed, 'O': leaky['O'], 'c': leaky['c'], 'p': {Gas: pressed.Gas}}
	w := upright(WorldDef{}, "P## p## w## w## wcO", tiles)
	run(w, 60)
	near(t, "metres left, from the side", column(w, 0), drained(5, 1/cellV, 60)-2, 0.01)

	tiles['b'] = Tile{Kind: Floor, Gas: pressed.Gas, Elevation: 1.5}
	tiles['w'] = Tile{Kind: Floor, Gas: pressed.Gas, Liquid: water(1)}
	w = draw(WorldDef{Rules: stateless("physical")}, "PbwcO", tiles)
	run(w, 10)
	near(t, "metres left, from the top", value(w, Depth, at(2, 0)), drained(3, 1, 10)-2, 0.01)
}

func TestAChangeInGasPressureWakesACrack(t *testing.T) {
	for _, side := range []bool{false, true} {
		w := draw(WorldDef{Rules: stateless("physical")}, "wcw", legend{'w': pool(1), 'c': {Kind: Wall, Crack: 1e-3}})
		if side {
			w = upright(WorldDef{}, ".#. w#w wcw", leaky)
		}
		stillWater(t, w, 10)
		run(w, 5)
		before := column(w, 2)
		ok(t, w.Gas(at(0, 0)).AddGas(Gas{Moles: Amounts{"nitrogen": 5}}))
		run(w, 2)
		if column(w, 2) < before+5e-4 {
			t.Errorf("side view %v: it went from %g to %g", side, before, column(w, 2))
		}
	}
}

// The wall that is cracked last lies in another chunk than the liquid.
func TestACrackThatIsFinishedFarFromLiquidWakesIt(t *testing.T) {
	picture := strings.Repeat("#", 11) + "w" + strings.Repeat("c", 8) + "#cO"
	for _, side := range []bool{false, true} {
		w := draw(WorldDef{Rules: stateless("physical"), SideView: side}, picture, legend{'w': leaky['h'], 'c': leaky['c'], 'O': leaky['O']})
		stillWater(t, w, 10)
		ok(t, w.SetTile(at(20, 0), leaky['c']))
		run(w, 10)
		if value(w, Fill, at(11, 0)) > 0.45 {
			t.Errorf("side view %v: it is still %g full", side, value(w, Fill, at(11, 0)))
		}
	}
}

func TestASealedTankHoldsItsWaterUntilItsLidIsCracked(t *testing.T) {
	airless := Tile{Liquid: filled("water", 1).Liquid}
	w := upright(WorldDef{}, "O # w w w w c O", legend{'w': airless, 'c': leaky['c'], 'O': leaky['O']})
	stillWater(t, w, 60)
	near(t, "cells held", column(w, 0), 4, 0.005)
	ok(t, w.SetTile(at(0, 1), leaky['c']))
	run(w, 100)
	balanced(t, w)
	near(t, "cells left", column(w, 0), drained(5, 1/cellV, 100)-1, 0.02)
}

func TestLeaksHaveNoFavouriteDirection(t *testing.T) {
	for seed := range uint64(8) {
		s := newWaterworks(seed/2, seed%2 == 0, true)
		s.def.Settings.NoSleep = true
		plain, flipped := s.build(0.5), s.mirrored().build(0.5)
		run(plain, 20)
		run(flipped, 20)
		for p := range s.def.Bounds.Cells() {
			for _, f := range []Field{LiquidMoles, Pressure} {
				if a, b := value(plain, f, p), value(flipped, f, s.mirror(p)); a != b {
					t.Fatalf("seed %d: field %d at %v is %v, but %v in the mirror", seed, f, p, a, b)
				}
			}
		}
	}
}

func TestLeaksAllocateNothing(t *testing.T) {
	for _, side := range []bool{false, true} {
		w := draw(WorldDef{Rules: stateless("physical"), SideView: side}, "hcchc0O", legend{
			'h': leaky['h'], '0': {Gas: Air()}, 'c': {Kind: Wall, Crack: 1e-3}, 'O': leaky['O'],
		})
		run(w, 5)
		if count := testing.AllocsPerRun(10, w.Step); count > 0 || w.WhyAwake(at(3, 0)) != Sloshing {
			t.Errorf("side view %v: %g allocations, and %v", side, count, w.WhyAwake(at(3, 0)))
		}
	}
}

func TestAirLeavesADivingBellByACrackInItsLid(t *testing.T) {
	w := upright(WorldDef{}, "OOOOO ..... wwwww wwwww wwwww w#c#w w#.#w w#.#w wwwww", leaky)
	stillWater(t, w, 300)
	near(t, "cells of water in the bell", value(w, Fill, at(2, 6))+value(w, Fill, at(2, 7)), 2, 0.1)
}
