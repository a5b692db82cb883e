package machine

import (
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/hydraulics"
)

const maxCurvePoints = 64

// curve checks a pump's Curve, and returns its points from no flow on.
func (b *Builder) curve() (points []hydraulics.Point) {
	guard.Require(&b.Checker, len(b.Curve) <= maxCurvePoints, "Curve", len(b.Curve), "a Curve has at most 64 points")
	for _, given := range b.Curve[:min(len(b.Curve), maxCurvePoints)] {
		b.Optional("Curve.Rate", given.Rate, 1e-12, 1e9)
		b.Optional("Curve.Head", given.Head, 1e-6, 1e9)
		points = append(points, hydraulics.Point(given))
	}
	switch {
	case len(points) == 0 || b.Err != nil:
		return nil
	case len(points) == 1: // the usual parabola through a point of best efficiency
		points = []hydraulics.Point{{Head: points[0].Head * 4 / 3}, {Rate: 2 * points[0].Rate}}
	case points[0].Rate > 0 && points[1].Rate > points[0].Rate:
		first, second := points[0], points[1]
		squared := float64(first.Rate * first.Rate)
		points[0] = hydraulics.Point{Head: first.Head + (first.Head-second.Head)*squared/(float64(second.Rate*second.Rate)-squared)}
	}
	const rule = "from each point of a Curve to the next, Rate must rise and Head must fall; a single point needs both"
	guard.Require(&b.Checker, isCurveSound(points), "Curve", b.Curve, rule)
	return points
}

func isCurveSound(points []hydraulics.Point) bool {
	for n := 1; n < len(points); n++ {
		if !(points[n].Rate > points[n-1].Rate && points[n].Head < points[n-1].Head) {
			return false
		}
	}
	return len(points) == 0 || len(points) > 1 && points[0].Rate == 0
}
