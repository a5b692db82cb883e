package ripple_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

// plain is the rule as it is usually written, with a velocity to each cell.
type plain struct {
	width, height int
	h, v          []float64
	solid         []bool
}

func newPlain(width, height int) *plain {
	n := width * height
	return &plain{width, height, make([]float64, n), make([]float64, n), make([]bool, n)}
}

func (p *plain) step(damping float64) {
	for i, own := range p.h {
		if p.solid[i] {
			continue
		}
		neighbour := func(x, y int) float64 {
			if x < 0 || y < 0 || x >= p.width || y >= p.height || p.solid[y*p.width+x] {
				return own
			}
			return p.h[y*p.width+x]
		}
		x, y := i%p.width, i/p.width
		mean := (neighbour(x-1, y) + neighbour(x+1, y) + neighbour(x, y-1) + neighbour(x, y+1)) / 4
		p.v[i] = (p.v[i] + mean - own) * damping
	}
	for i, v := range p.v {
		p.h[i] += v
	}
}

// slack allows for cutting each of four flows to whole quanta in each step.
func slack(steps int) float64 { return float64(4*steps+1) * quantum }

func TestAgreesWithThePlainRule(t *testing.T) {
	for seed, size := range [][2]int{{1, 1}, {1, 9}, {9, 1}, {15, 4}, {16, 16}, {17, 33}, {41, 70}} {
		r, width := seeded(seed), size[0]
		p, want := pond(width, size[1], Settings{}), newPlain(width, size[1])
		eachCell(p, func(x, y int) {
			i := y*width + x
			want.h[i], want.solid[i] = r.NormFloat64(), r.IntN(10) == 0
			check(p.SetHeight(x, y, want.h[i]))
			check(p.SetObstacle(x, y, want.solid[i]))
		})
		for step := 1; step <= 100; step++ {
			p.Step()
			want.step(0.99)
			for i, cell := range cells(p) {
				near(t, "height", cell.Height, want.h[i], slack(step))
				near(t, "velocity", cell.Velocity, want.v[i], slack(step))
			}
		}
	}
}

func TestAKickLeavesTheLevelWhereItWas(t *testing.T) {
	for _, kick := range []float64{2, -2} {
		p, drifting, balanced := pond(16, 16, Settings{}), newPlain(16, 16), newPlain(16, 16)
		check(p.SetVelocity(8, 8, kick))
		const centre = 8*16 + 8
		drifting.v[centre], balanced.v[centre] = kick, kick
		for _, side := range []int{-1, 1, -16, 16} {
			balanced.v[centre+side] = -kick / 4
		}
		for step := 1; step <= 2000; step++ {
			p.Step()
			drifting.step(0.99)
			balanced.step(0.99)
			near(t, "level", p.Level(), 0, 0)
			near(t, "height", heightAt(p, 8, 8), balanced.h[centre], slack(step))
		}
		var sum float64
		for _, h := range drifting.h {
			sum += h
		}
		near(t, "the plain rule's level", sum/256, math.Copysign(0.773, kick), 5e-4)
	}
}

// A cosine across a channel is a mode of the rule, with sin(ω/2) = sin(k/2)/2. The
// channel ends in an edge on one side and in an obstacle on the other.
func TestAStandingWaveKeepsItsPeriod(t *testing.T) {
	const length, k = 40, 3 * math.Pi / 40
	omega := 2 * math.Asin(math.Sin(k/2)/2)
	p := pond(length+5, 1, Settings{Dissipation: none})
	check(p.SetObstacle(length, 0, true))
	shape := func(x int) float64 { return 8 * math.Cos(k*(float64(x)+0.5)) }
	for x := range length {
		check(p.SetHeight(x, 0, shape(x)))
	}
	for step := 1.0; step <= 500; step++ {
		p.Step()
		for x := range length {
			near(t, "height", heightAt(p, x, 0), shape(x)*math.Cos(omega*(step+0.5))/math.Cos(omega/2), slack(int(step)))
		}
		near(t, "height behind the obstacle", heightAt(p, length+1, 0), 0, 0)
	}
}

func TestEverySpeedPlaysTheSameRipples(t *testing.T) {
	const steps = 1280
	play := func(speed float64) []Cell {
		p := pond(30, 21, Settings{Speed: speed, Rain: 0.05})
		check(p.SetVelocity(4, 4, 2))
		run(p, int(math.Round(steps/speed)))
		return cells(p)
	}
	want := play(1)
	for _, speed := range []float64{0.01, 0.1, 1.0 / 3, 2.5, 4, 256} {
		if !slices.Equal(play(speed), want) {
			t.Errorf("speed %v differs", speed)
		}
	}
}

// A lone column of 1 falls to 0 in one step.
func TestSlowMotionMovesOnEveryCall(t *testing.T) {
	p := pond(5, 5, Settings{Speed: 0.125, Dissipation: none})
	check(p.SetHeight(2, 2, 1))
	for call := 1.0; call <= 8; call++ {
		p.Step()
		near(t, "the column", heightAt(p, 2, 2), 1-call/8, 0)
		near(t, "its neighbour", heightAt(p, 3, 2), call/32, 0)
	}
}

// With no dissipation each mode swings within 1/cos(ω/2) ≤ √2 of where it starts.
func TestTheTopSpeedIsStable(t *testing.T) {
	p, r := pond(24, 24, Settings{Speed: 256, Dissipation: none}), seeded(1)
	eachCell(p, func(x, y int) { check(p.SetHeight(x, y, float64((x+y)%2*2-1)*(1+r.Float64()))) })
	size := func() (length float64) {
		for _, h := range heights(p) {
			length = math.Hypot(length, float64(h))
		}
		return length
	}
	start := size()
	for range 100 {
		p.Step()
		near(t, "size", size(), 0, math.Sqrt2*start)
	}
}

func TestRipplesDieWithoutGoingSubnormal(t *testing.T) {
	for _, dissipation := range []float64{0.01, 0.1, 0.5} {
		p := pond(20, 20, Settings{Speed: 250, Dissipation: dissipation})
		check(p.Drop(7, 9, 5, 2))
		run(p, 40)
		for _, cell := range cells(p) {
			near(t, fmt.Sprint("velocity at dissipation ", dissipation), cell.Velocity, 0, 0)
			near(t, "height", cell.Height, 0, 1e-3)
			near(t, "part of a quantum", math.Mod(cell.Height, quantum), 0, 0)
		}
	}
}
