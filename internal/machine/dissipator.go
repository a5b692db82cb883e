package machine

import (
	"math"

	"github.com/plenum/plenum/internal/state"
)

// dissipator is the part of an action that turns electricity into heat.
type dissipator struct {
	remainder float64 `save:"owed,0..1"` // the part of a quantum that has not been given yet
}

// warm gives some J to the first that a device has of its end To, its body, and the cell of its wire.
// With none of those, the heat never enters the world.
func (h *dissipator) warm(s *System, d *Device, joules float64) {
	g, to, wire := s.g, &d.Ends[To], d.Plug().Wire
	var lump state.Lump
	switch {
	case joules == 0:
		return
	case to.inCell() && g.Thermal(to.Lump()).Capacity == 0: // such as the gas of a vacuum
		lump, _ = g.LumpAt(to.cell)
	case s.exists(to):
		lump = to.Lump()
	case d.Body != 0:
		lump = state.Lump{Kind: state.InBody, ID: d.Body}
	case wire.Kind != NoPort && !wire.IsBus():
		lump, _ = g.LumpAt(g.Index(wire.At))
	default:
		return
	}
	given := s.dissipate(lump, joules, &h.remainder)
	g.Ledger.On(d.Line).Energy.Gain(given)
	d.Heat = given * g.Joule / g.Tick
}

// dissipate gives a lump the whole quanta in some J and a remainder, and returns those that it took, for the ledger.
func (s *System) dissipate(l state.Lump, joules float64, remainder *float64) (given float64) {
	due := joules/s.g.Joule + *remainder
	whole := math.Floor(due)
	*remainder = due - whole
	if whole == 0 || s.g.Thermal(l).Capacity == 0 {
		return 0
	}
	return s.g.Supply(l, whole, 0)
}
