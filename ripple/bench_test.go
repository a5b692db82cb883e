package ripple_test

import (
	"fmt"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

// rainedOn returns a square pond that is all in motion, and stays so.
func rainedOn(side int, kernel string) *Pond {
	p := must(New(Def{Width: side, Height: side, Settings: Settings{Speed: 64, Rain: 64, RainRadius: 8, RainDepth: 0.2}}))
	p.Step()
	check(p.SetSettings(Settings{Dissipation: none, Kernel: kernel}))
	return p
}

func perCell(b *testing.B, side int, work func()) {
	for b.Loop() {
		work()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*side*side), "ns/cell")
}

func BenchmarkStep(b *testing.B) {
	for _, side := range []int{256, 1024} {
		for _, kernel := range Kernels() {
			b.Run(fmt.Sprint(side, "/", kernel), func(b *testing.B) { perCell(b, side, rainedOn(side, kernel).Step) })
		}
	}
}

func BenchmarkMesh(b *testing.B) {
	for _, side := range []int{256, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			p, positions, normals := rainedOn(side, ""), make([]float32, 3*side*side), make([]float32, 3*side*side)
			perCell(b, side, func() { check(p.Mesh(positions, normals, nil)) })
		})
	}
}
