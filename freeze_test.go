package plenum_test

import (
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

// iceSwelling is the volume of ice over that of its water.
const iceSwelling = waterDensity / 917

func coldWater(fill float64) Liquid {
	return Liquid{Mix: Amounts{"water": 1}, Fill: fill, Temperature: 274.15}
}

// wintry is a legend with water at 1 °C, air, and a bank that is 1 cm short of the ceiling.
var wintry = legend{
	'w': {Liquid: coldWater(1)}, 'h': {Gas: Air(), Liquid: coldWater(0.5)}, '.': {Gas: Air()},
	'b': {Kind: Floor, Gas: Air(), Elevation: 2.475},
}

// holdAt cools or warms the liquid of some cells toward some kelvin, for some seconds.
func holdAt(w *World, cells Box, kelvin, seconds float64) {
	for end := w.Time() + seconds; w.Time() < end; w.Step() {
		for p := range cells.Cells() {
			if m := w.Liquid(p); m.Moles() > 1 {
				const most = 5e7 // W
				must(m.AddHeat(min(max(m.HeatCapacity()*(kelvin-m.Temperature()), -most*w.Def().Tick), most*w.Def().Tick)))
			}
		}
	}
}

// fills returns the most that any cell is filled, and the cells' worth in all. The reading Fill stops at 1.
func fills(w *World) (fullest, all float64) {
	for p := range w.Bounds().Cells() {
		fill := w.Liquid(p).Volume() / cellV
		fullest, all = max(fullest, fill), all+fill
	}
	return fullest, all
}

// frozenShare returns the share of a world's liquid and ice, by moles, that is ice.
func frozenShare(w *World) float64 { return sum(field(w, IceMoles)) / sum(field(w, LiquidMoles)) }

func TestFreezingPushesLiquidAsideAndMeltingBringsItBack(t *testing.T) {
	for name, c := range map[string]struct {
		side    bool
		picture string
		cold    Box
	}{
		"the bottom of a column": {true, ". . w w w", Box{Y: 4, Width: 1, Height: 1}},
		"a whole column":         {true, ". . w w w", Box{Width: 1, Height: 5}},
		"under a lid":            {true, "###. ###. wwww", Box{Y: 2, Width: 2, Height: 1}},
		"behind a plug of ice":   {true, "###. ###. wwww", Box{Y: 2, Width: 4, Height: 1}},
		"under a ceiling":        {false, "wwwwb..", Box{Width: 2, Height: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			w := draw(WorldDef{SideView: c.side}, c.picture, wintry)
			moles, cells := sum(field(w, LiquidMoles)), sum(field(w, Fill))
			holdAt(w, c.cold, 265, 40)
			run(w, 1)
			fullest, all := fills(w)
			near(t, "the fullest cell", fullest, 1, 0.001)
			near(t, "moles", sum(field(w, LiquidMoles)), moles, 1e-4*moles) // some evaporate
			near(t, "cells of water and ice", all, cells*(1+frozenShare(w)*(iceSwelling-1)), 1e-4*cells)
			for p := range c.cold.Cells() {
				if wintry[rune(strings.Fields(c.picture)[p.Y][p.X])].Liquid.Fill == 1 {
					near(t, "cells of ice in a cold one", value(w, IceMoles, p)/(moles/cells)*iceSwelling, 1, 0.001)
				}
			}
			holdAt(w, w.Bounds(), 280, 60)
			balanced(t, w)
			near(t, "share still frozen", frozenShare(w), 0, 0)
			near(t, "cells of water after the thaw", sum(field(w, Fill)), cells, 0.001*cells)
			for x := 0; c.side && x < w.Bounds().Width; x++ {
				near(t, "the bottom row after the thaw", value(w, Fill, at(x, w.Bounds().Height-1)), 1, 0.003)
			}
		})
	}
}

func TestAColumnThatFreezesAtAStrokeRisesByItsSwelling(t *testing.T) {
	for _, tick := range []float64{0.1, 10} {
		w := draw(WorldDef{SideView: true, Tick: tick}, ". . w w", wintry)
		for y := 2; y < 4; y++ {
			must(w.Liquid(at(0, y)).AddHeat(-4.5e5 * w.Liquid(at(0, y)).Mass()))
		}
		run(w, 100)
		balanced(t, w)
		near(t, "share frozen", frozenShare(w), 1, 1e-4)
		near(t, "height", column(w, 0), 2*iceSwelling, 0.001)
	}
}

func TestWaterWithNoRoomToSwellStaysLiquid(t *testing.T) {
	for _, side := range []bool{false, true} {
		w := draw(WorldDef{SideView: side}, "www www", wintry)
		moles := sum(field(w, LiquidMoles))
		holdAt(w, w.Bounds(), 265, 20)
		balanced(t, w)
		fullest, _ := fills(w)
		near(t, "the fullest cell", fullest, 1, 0.0051)
		near(t, "moles", sum(field(w, LiquidMoles)), moles, 1e-6*moles)
		near(t, "kelvin", w.Liquid(at(0, 0)).Temperature(), 265, 0.1)
		sleeps(t, w, 60)
		holdAt(w, w.Bounds(), 280, 20)
		_, all := fills(w)
		near(t, "cells after the thaw", all, 6, 1e-5)
	}
}

func TestFreezingHasNoFavouriteDirection(t *testing.T) {
	for _, side := range []bool{false, true} {
		w := draw(WorldDef{SideView: side, Settings: Settings{NoSleep: true}}, ".#####. hwwwwwh wwwwwww", wintry)
		holdAt(w, w.Bounds(), 265, 25)
		for p := range w.Bounds().Cells() {
			near(t, "ice, against its mirror image", value(w, IceMoles, p), value(w, IceMoles, at(6-p.X, p.Y)), 0)
		}
	}
}

func TestAFloaterFreezesInAndFloatsFreeAfterAThaw(t *testing.T) {
	for _, side := range []bool{false, true} {
		def := FloaterDef{At: Vector{X: 1.5, Y: 1.5, Z: 1.25}, Size: Vector{X: 0.5, Y: 0.5, Z: 0.5}, Mass: waterDensity / 16}
		height, surface := func(f Floater) float64 { return f.At.Z }, 1.25+0.0625/15
		w := draw(WorldDef{}, "hhhhh hhhhh hhhhh", wintry)
		if side {
			w = draw(WorldDef{SideView: true}, "..... hhhhh wwwww", wintry)
			height, surface = func(f Floater) float64 { return 3 - f.At.Y }, 1.5+0.0625/12.5
		}
		id := must(w.AddFloater(def))
		run(w, 20)
		holdAt(w, w.Bounds(), 265, 60)
		held := floater(w, id)
		// Half as dense as water, it has its middle at the surface, which can rise by no more than the ice swells.
		if got := height(held); got < surface-0.01 || got > surface*iceSwelling || frozenShare(w) < 0.999 {
			t.Errorf("side view %v: its middle is at %g m, with %g of the water frozen", side, got, frozenShare(w))
		}
		def.At, def.Thrust = held.At, Vector{X: 20}
		ok(t, w.SetFloater(id, def))
		run(w, 5)
		if floater(w, id).At != held.At {
			t.Errorf("side view %v: it was pushed through the ice, to %v", side, floater(w, id).At)
		}
		holdAt(w, w.Bounds(), 280, 60)
		run(w, 30)
		balanced(t, w)
		near(t, "its middle after the thaw", height(floater(w, id)), surface, 0.01)
		near(t, "how far it has been pushed", floater(w, id).At.X, 4.75, 0.01)
	}
}
