package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/state"
)

const (
	// discharge is the share of a sharp orifice that its jet fills.
	discharge = 0.61
	// stillHead is the metres of water under which a leak is at rest.
	stillHead = 0.1 * state.WetDepth
	// maxLeakShare is the most of a cell that passes one leak in a step. A cell has four sides.
	maxLeakShare = 0.2
)

// torricelli returns the share of a cell's volume that passes some m² in some seconds, under some metres of head: Cd·A·√(2·g·h).
func (s *System) torricelli(area, head, seconds float64) float64 {
	return discharge * area * math.Sqrt(2*s.settings.Gravity*head) * seconds / s.g.CellVolume()
}

// orifice is the law of one way through a leak, for one step. Volumes are in cells, and heads in the view's unit.
type orifice struct {
	head      float64 // that drives it when the same pressure bears on both ends
	rate      float64 // the volume that a unit of head would pass
	stiffness float64 // the head that a unit of volume takes away, so that no step turns a difference round
	limit     float64
}

// flux returns the volume that passes when the pressure on its source is higher by drop, and the slope of that.
func (o *orifice) flux(drop float64) (volume, slope float64) {
	head := o.head + drop
	if head <= 0 || o.limit <= 0 {
		return 0, 0
	}
	jet, even := float64(o.rate*math.Sqrt(head)), head/o.stiffness
	switch {
	case o.limit < min(jet, even):
		return o.limit, 0
	case even < jet:
		return even, 1 / o.stiffness
	}
	return jet, jet / (2 * head)
}

// linearised is flux, for an iteration that has come from another drop. Far from the answer it takes
// the slope of the secant, since the tangent of a square root would overshoot into the opposite flow.
func (o *orifice) linearised(drop, last float64) (volume, slope float64) {
	volume, slope = o.flux(drop)
	if head := o.head + drop; volume > 0 && math.Abs(drop-last) > head/2 {
		slope = volume / head
	}
	return volume, slope
}
