package plenum_test

import (
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

var ticks = []float64{0.1, 0.01, 1, 10}

// sluice is a tank of water 4 m deep and some cells wide, seen from the side, with a way out at its foot into a second basin.
// Their air meets under a roof, or else is open to the sky.
func sluice(tick float64, width int, way string, sky bool) *World {
	tank, air, top := strings.Repeat("w", width), strings.Repeat(".", width), "."
	if sky {
		top = "O"
	}
	picture := strings.Repeat(top, 2*width+1) + "\n" + strings.Repeat(air+"#"+air+"\n", 2) + strings.Repeat(tank+"#"+air+"\n", 3) + tank + "X" + air
	tile := map[string]Tile{
		"crack": {Kind: Wall, Crack: 0.1}, "wide crack": {Kind: Wall, Crack: 1}, "shut door": {Kind: Door, Crack: 0.1},
		"open door": {Kind: Door, Open: true, Gas: Air()}, "opening": {Gas: Air()}, "gap": {Gas: Air()},
	}[way]
	w := upright(WorldDef{Tick: tick}, picture, legend{'X': tile, 'O': {Kind: Outside, Gas: Air()}})
	if way == "gap" {
		must(w.AddBarrier(BarrierDef{At: at(width, 6), Side: West, Gap: 0.1}))
	}
	return w
}

func TestASluiceFromTheSidePassesTheSameAtAnyTick(t *testing.T) {
	for way, width := range map[string]int{"crack": 3, "shut door": 3, "gap": 3, "wide crack": 15, "open door": 40, "opening": 40} {
		for roof, sky := range map[string]bool{"roofed": false, "under the sky": true} {
			t.Run(way+" "+roof, func(t *testing.T) {
				t.Parallel()
				var passed []float64
				for _, tick := range ticks {
					w := sluice(tick, width, way, sky)
					run(w, 10)
					cells := 0.0
					for x := range width {
						cells += 4 - column(w, x)
					}
					passed = append(passed, cells)
					near(t, "cells passed, against the first tick's", cells, passed[0], 0.02*passed[0])
				}
				t.Log(passed)
				if passed[0] < 0.05*float64(width) || passed[0] > 1.8*float64(width) {
					t.Errorf("%g cells are too few, or too near to level, to tell", passed[0])
				}
			})
		}
	}
}

func TestACrackFromTheTopPassesTheSameAtAnyTick(t *testing.T) {
	for name, picture := range map[string]string{"sealed": "www%%000", "to the open air": "www%%O", "between banks": "wccw0\nb##b#\nbbbb#"} {
		var depths []float64
		for _, tick := range ticks {
			w := draw(WorldDef{Rules: stateless("physical"), Tick: tick}, picture, legend{
				'w': pool(1), '0': pool(0), '%': {Kind: Wall, Crack: 0.02}, 'c': {Kind: Wall, Crack: 0.01},
				'O': {Kind: Outside, Gas: Air()}, 'b': {Kind: Floor, Gas: Air(), Elevation: 1.5},
			})
			run(w, 20)
			depths = append(depths, 1-value(w, Depth, at(0, 0)))
			near(t, name+": metres lost, against the first tick's", depths[len(depths)-1], depths[0], 0.02*depths[0])
		}
		if depths[0] < 0.1 || depths[0] > 0.45 {
			t.Errorf("%s: %g m are too few, or too near to level, to tell", name, depths[0])
		}
	}
}
