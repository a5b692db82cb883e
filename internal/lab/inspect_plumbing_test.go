package lab

import (
	"math"
	"testing"

	"github.com/plenum/plenum"
)

func TestAPumpsChartFollowsItsParabolaAtAnySpeed(t *testing.T) {
	// Both are 200 kPa × (1 − (Q / 2 L/s)²). At half speed, that is 50 kPa × (1 − (Q / 1 L/s)²).
	for _, curve := range [][]plenum.CurvePoint{
		{{Rate: 1e-3, Head: 150e3}},
		{{Rate: 0.5e-3, Head: 187.5e3}, {Rate: 1e-3, Head: 150e3}},
	} {
		pump := plenum.Device{Throttle: 0.5}
		pump.Curve = curve
		points := chartOf(&pump, 0).Points
		for _, p := range points {
			if want := 50e3 * (1 - p[0]*p[0]/1e-6); math.Abs(p[1]-want) > 1e-6 {
				t.Errorf("%v: %v Pa at %v m³/s, want %v", curve, p[1], p[0], want)
			}
		}
		if first, last := points[0], points[len(points)-1]; first[0] != 0 || math.Abs(last[1]) > 1e-6 {
			t.Errorf("%v: it runs from %v to %v", curve, first, last)
		}
	}
}
