package ripple_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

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
