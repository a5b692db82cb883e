package plenum_test

import (
	"fmt"
	"math"
	"testing"

	. "github.com/plenum/plenum"
)

// sea is water a metre deep, with waves in every cell, under air.
func sea(side int, kernel, floor string) *World {
	w := must(NewWorld(WorldDef{Bounds: Box{Width: side, Height: side}, Settings: Settings{Kernel: kernel, Threads: 1, NoLiquidFriction: true}}))
	var palette []Tile
	for n := range 101 {
		palette = append(palette, pool(0.9+0.002*float64(n)))
		palette[n].Material = floor
	}
	var choices []uint16
	for p := range w.Bounds().Cells() {
		choices = append(choices, uint16(50+50*math.Sin(float64(p.X)/5)*math.Cos(float64(p.Y)/7)))
	}
	must(0, w.SetTiles(w.Bounds(), palette, choices))
	run(w, 1)
	return w
}

// Whole ticks, with the air, heat and evaporation that go with the water.
func BenchmarkSea(b *testing.B) {
	for _, side := range []int{256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			var worlds []*World
			for _, kernel := range Kernels() {
				worlds = append(worlds, sea(side, kernel, ""))
			}
			for range b.N {
				for n, ms := range timeInTurn(40*256/side, worlds...) {
					b.ReportMetric(ms, "ms/"+Kernels()[n])
				}
				b.ReportMetric(0, "ns/op")
			}
		})
	}
}
