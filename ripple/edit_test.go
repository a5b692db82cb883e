package ripple_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

func TestEditsBetweenStepsDoNotJoltTheSurface(t *testing.T) {
	p := pond(9, 9, Settings{Speed: 1.3})
	check(p.Drop(4, 4, 4, 2))
	p.Step()
	before := heights(p)
	check(p.SetVelocity(4, 4, -3))
	near(t, "velocity", must(p.At(4, 4)).Velocity, -3, 2*quantum)
	check(p.SetObstacle(4, 5, true))
	near(t, "an obstacle's velocity", must(p.At(4, 5)).Velocity, 0, 0)
	check(p.SetHeight(3, 4, 0.75))
	before[4*9+3] = 0.75
	for i, height := range heights(p) {
		near(t, "height", float64(height), float64(before[i]), 4*quantum)
	}
}

func TestAnObstacleGivesBackItsWater(t *testing.T) {
	p := pond(3, 1, Settings{})
	check(p.SetHeight(1, 0, 3))
	check(p.SetObstacle(1, 0, true))
	check(p.SetObstacle(1, 0, true))
	run(p, 5)
	if got := heights(p); !slices.Equal(got, []float32{0, 3, 0}) {
		t.Fatalf("heights are %v", got)
	}
	check(p.SetObstacle(1, 0, false))
	run(p, 3000)
	near(t, "height", heightAt(p, 0, 0), 1, 10*quantum)
}

func TestADropDentsByItsDepthWithinItsRadius(t *testing.T) {
	for _, radius := range []float64{2, 4.5, 32} {
		for _, depth := range []float64{1, -16} {
			p := pond(71, 71, Settings{})
			check(p.Drop(35, 35, radius, depth))
			near(t, "centre", heightAt(p, 35, 35), -depth, 2*radius*radius*quantum)
			near(t, "level", p.Level(), 0, 0)
			eachCell(p, func(x, y int) {
				if math.Hypot(float64(x-35), float64(y-35)) >= radius {
					near(t, "height outside", heightAt(p, x, y), 0, 0)
				}
			})
		}
	}
}

func TestNothingPassesAWall(t *testing.T) {
	p := pond(20, 20, Settings{})
	for i := range 20 {
		check(p.SetObstacle(i, i, true))
	}
	check(p.Drop(10, 9, 8, 1))
	check(p.Drop(10, 10, 8, 1))
	check(p.SetVelocity(5, 4, 2))
	run(p, 50)
	eachCell(p, func(x, y int) {
		if x <= y {
			near(t, "height beyond", heightAt(p, x, y), 0, 0)
		}
	})
}

// Just after it falls, each drop of radius 2 is one deep cell.
func TestRainFallsAtItsRate(t *testing.T) {
	for _, rate := range []float64{0.25, 2.5} {
		drops := 0.0
		const trials = 400
		for seed := range uint64(trials) {
			p := must(New(Def{Width: 60, Height: 60, Seed: seed, Settings: Settings{Speed: 1e-6, Rain: rate, RainRadius: 2}}))
			p.Step()
			for _, height := range heights(p) {
				if height < -0.25 {
					drops++
				}
			}
		}
		near(t, "drops a step", drops/trials, rate, 4*0.5/math.Sqrt(trials))
	}
}

func TestBadInputIsRefusedAndChangesNothing(t *testing.T) {
	build := func() *Pond {
		p := pond(8, 6, Settings{Speed: 1.5, Rain: 0.5})
		p.Step()
		check(p.SetObstacle(7, 5, true))
		check(p.SetHeight(0, 0, -15.5))
		return p
	}
	p, untouched := build(), build()
	refused := func(name string, err error) {
		t.Helper()
		if err == nil || !strings.HasPrefix(err.Error(), "ripple: "+name+" ") {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
	errorOf := func(_ any, err error) error { return err }
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 257, -17} {
		refused("height", p.SetHeight(1, 1, bad))
		refused("velocity", p.SetVelocity(1, 1, bad))
		refused("radius", p.Drop(1, 1, bad, 1))
		refused("depth", p.Drop(1, 1, 3, bad))
		for name, s := range map[string]Settings{
			"Speed": {Speed: bad}, "Dissipation": {Dissipation: bad},
			"Rain": {Rain: bad}, "RainRadius": {RainRadius: bad}, "RainDepth": {RainDepth: bad},
		} {
			refused(name, p.SetSettings(s))
			refused(name, errorOf(New(Def{Settings: s})))
		}
	}
	for name, places := range map[string][][2]int{"x": {{-1, 0}, {8, 0}}, "y": {{0, -1}, {0, 6}, {0, math.MaxInt}}} {
		for _, at := range places {
			refused(name, p.SetHeight(at[0], at[1], 1))
			refused(name, p.SetVelocity(at[0], at[1], 1))
			refused(name, p.SetObstacle(at[0], at[1], true))
			refused(name, p.Drop(at[0], at[1], 3, 1))
			refused(name, errorOf(p.At(at[0], at[1])))
		}
	}
	for _, bad := range []int{-1, 4097, math.MaxInt} {
		refused("Width", errorOf(New(Def{Width: bad})))
		refused("Height", errorOf(New(Def{Height: bad})))
	}
	refused("Kernel", p.SetSettings(Settings{Speed: 9, Kernel: "abacus"}))
	refused("velocity", p.SetVelocity(7, 5, 1))
	channel := pond(3, 1, Settings{})
	check(channel.SetVelocity(0, 0, 16))
	check(channel.SetVelocity(2, 0, -16))
	refused("velocity", channel.SetVelocity(1, 0, -1)) // its west side is at the limit
	refused("depth", p.Drop(0, 0, 3, 1))
	refused("heights", p.Heights(nil))
	positions := make([]float32, 3*8*6)
	refused("positions", p.Mesh(positions[1:], nil, nil))
	refused("normals", p.Mesh(positions, []float32{}, nil))
	refused("indices", p.Mesh(positions, nil, make([]uint32, 6*7*5-1)))
	near(t, "what a refused mesh wrote", float64(slices.Max(positions)), 0, 0)

	run(p, 10)
	run(untouched, 10)
	if !slices.Equal(cells(p), cells(untouched)) || p.Settings() != untouched.Settings() {
		t.Error("a refused call changed the pond")
	}
}
