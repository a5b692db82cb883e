package ripple_test

import (
	"math"
	"math/rand/v2"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

const (
	quantum = 1.0 / (1 << 18)
	none    = 1e-9 // of dissipation
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func pond(width, height int, s Settings) *Pond {
	return must(New(Def{Width: width, Height: height, Settings: s}))
}

func run(p *Pond, calls int) {
	for range calls {
		p.Step()
	}
}

func eachCell(p *Pond, visit func(x, y int)) {
	width, height := p.Size()
	for i := range width * height {
		visit(i%width, i/width)
	}
}

func heightAt(p *Pond, x, y int) float64 { return must(p.At(x, y)).Height }

func heights(p *Pond) []float32 {
	width, height := p.Size()
	all := make([]float32, width*height)
	check(p.Heights(all))
	return all
}

func cells(p *Pond) (all []Cell) {
	eachCell(p, func(x, y int) { all = append(all, must(p.At(x, y))) })
	return all
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1)) }

// disturb makes a random edit that adds no water. Some are refused, which is allowed.
func disturb(p *Pond, r *rand.Rand, x, y int) {
	switch r.IntN(4) {
	case 0:
		_ = p.Drop(x, y, 2+6*r.Float64(), r.NormFloat64())
	case 1:
		_ = p.SetVelocity(x, y, r.NormFloat64())
	case 2:
		check(p.SetObstacle(x, y, r.IntN(3) > 0))
	default:
		s := p.Settings()
		s.Speed, s.Dissipation = 0.01+3*r.Float64(), 0.05*r.Float64()
		check(p.SetSettings(s))
	}
}
