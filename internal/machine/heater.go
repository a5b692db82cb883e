package machine

import (
	"math"

	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

func init() { Register(Kind{Saved: SavedAs[Heater]("heater")}) }

// Heater gives a steady power to its end To, or in equal shares to those of some cells that can hold heat.
type Heater struct {
	Cells    []store.Pos `save:"cells"`
	Immersed bool        `save:"immersed"`
	Power    float64     `save:"power"`  // W; negative cools
	Target   float64     `save:"target"` // K that it takes nothing past; 0 for none

	remainder float64 `save:"owed"` // quanta left over from dividing the last tick's
}

// findLumps lists what it heats, in s.heated.
func (h *Heater) findLumps(s *System, d *Device) {
	g := s.g
	s.heated = s.heated[:0]
	for _, p := range h.Cells {
		i := g.Index(p)
		l, t := g.LumpAt(i)
		if h.Immersed {
			l = state.CellLump(i, state.CellLiquid)
			t = g.Thermal(l)
		}
		if t.Capacity > 0 {
			s.heated = append(s.heated, l)
		}
	}
	if to := &d.Ends[To]; to.Kind != NoPort && g.Thermal(to.Lump()).Capacity > 0 {
		s.heated = append(s.heated, to.Lump())
	}
}

// intake returns the quanta that the lumps in s.heated would take, of a share for each, and how many would take any.
func (h *Heater) intake(s *System, share float64) (quanta, takers float64) {
	for _, l := range s.heated {
		if taken := math.Abs(s.g.Deliverable(s.g.Thermal(l), share, h.Target)); taken > 0 {
			quanta, takers = quanta+taken, takers+1
		}
	}
	return quanta, takers
}

// Demand implements Consumer. Near its target, it is only what would reach that.
func (h *Heater) Demand(s *System, d *Device, seconds float64) float64 {
	h.findLumps(s, d)
	share := h.Power * seconds / s.g.Joule / float64(max(len(s.heated), 1))
	quanta, _ := h.intake(s, math.Copysign(math.Ceil(math.Abs(share)), share))
	return min(quanta*s.g.Joule, math.Abs(h.Power*seconds)) / s.g.Tick
}

// readsCells reports whether a device's demand depends on cells that are not its ends.
func readsCells(d *Device) bool {
	h, isHeater := d.Action.(*Heater)
	return isHeater && len(h.Cells) > 0
}

// Run implements Action.
func (h *Heater) Run(s *System, d *Device, seconds float64) {
	g := s.g
	h.findLumps(s, d)
	due, shares := h.Power*seconds/g.Joule+h.remainder, float64(max(len(s.heated), 1))
	share, given, reached := math.Trunc(due/shares), 0.0, 0
	if allowed := s.allowedQuanta(d); math.Abs(share)*shares > allowed {
		_, takers := h.intake(s, share)
		if takers > allowed {
			d.stall(Unpowered)
			return
		}
		if takers > 0 {
			share = math.Copysign(min(math.Abs(share), math.Floor(allowed/takers)), share)
		}
	}
	h.remainder = math.Mod(due, shares)
	for _, l := range s.heated {
		quanta := g.Supply(l, share, h.Target)
		if quanta == 0 && share != 0 {
			reached++
		}
		g.Ledger.On(d.Line).Energy.Gain(quanta)
		given += quanta
	}
	d.Heat = given * g.Joule / g.Tick
	d.Power = math.Abs(d.Heat)
	switch {
	case len(s.heated) == 0:
		d.stall(Starved)
	case reached < len(s.heated):
	case h.Target > 0:
		d.stall(AtTarget)
	case g.BoundedHeat && share > 0:
		d.stall(TooHot)
	case g.BoundedHeat:
		d.stall(TooCold)
	}
	if d.Stall != Running && len(h.Cells) == 0 { // only a change at its port can start it again
		d.stall(d.Stall, To)
	}
}

// IsSound implements Checker.
func (h *Heater) IsSound(g *state.State) bool { return g.Bounds.ContainsAll(h.Cells) }

func (h *Heater) inherit(old Action) { h.remainder = old.(*Heater).remainder }
