package readings

import (
	"math"
	"slices"

	"github.com/plenum/plenum"
)

// CurveOf returns a pump's curve at its present throttle, from no flow to no head, or nil if it has none.
// Between the points, head is a line in the square of the flow.
func CurveOf(d *plenum.Device) []plenum.CurvePoint {
	points := slices.Clone(d.Curve)
	switch len(points) {
	case 0:
		return nil
	case 1: // see [plenum.DeviceFigures]
		points = []plenum.CurvePoint{{Head: points[0].Head * 4 / 3}, {Rate: 2 * points[0].Rate}}
	}
	if first := points[0]; first.Rate > 0 {
		points[0] = plenum.CurvePoint{Head: first.Head + float64(fall(first, points[1])*first.Rate*first.Rate)}
	}
	if last := points[len(points)-1]; last.Head > 0 {
		runOut := math.Sqrt(float64(last.Rate*last.Rate) + last.Head/fall(points[len(points)-2], last))
		points = append(points, plenum.CurvePoint{Rate: runOut})
	}
	for i := range points { // the affinity laws
		points[i].Rate *= d.Throttle
		points[i].Head *= d.Throttle * d.Throttle
	}
	return points
}

// fall returns the Pa lost for each (m³/s)² between two points.
func fall(a, b plenum.CurvePoint) float64 {
	return (a.Head - b.Head) / (float64(b.Rate*b.Rate) - float64(a.Rate*a.Rate))
}
