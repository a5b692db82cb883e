package machine

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Heater gives a steady power to a container, or in equal shares to those of some cells that can hold heat.
type Heater struct {
	Cells     []grid.Pos
	Container grid.ID
	Immersed  bool
	Power     float64 // W; negative cools
	Line      matter.Line
	Tag       uint64

	Delivered float64 // W over the last tick
	owed      float64 // quanta left over from dividing the last tick's
}

func (h *Heater) hash(into *matter.Hash) {
	into.Float(h.Power)
	into.Float(h.owed)
}

func (h *Heater) run(s *System, g *grid.Grid) {
	s.takers = s.takers[:0]
	for _, p := range h.Cells {
		i := g.Index(p)
		l, t := g.LumpAt(i)
		if h.Immersed {
			l = grid.CellLump(i, grid.CellLiquid)
			t = g.Thermal(l)
		}
		if t.Capacity > 0 {
			s.takers = append(s.takers, l)
		}
	}
	if h.Container != 0 {
		s.takers = append(s.takers, grid.Lump{Kind: grid.InContainer, ID: h.Container})
	}
	due, shares := h.Power*g.Tick/g.Joule+h.owed, float64(max(len(s.takers), 1))
	share, given := math.Trunc(due/shares), 0.0
	h.owed = math.Mod(due, shares)
	for _, l := range s.takers {
		quanta := g.Warm(l, share)
		g.Ledger.On(h.Line).Energy.Gain(quanta)
		given += quanta
	}
	h.Delivered = given * g.Joule / g.Tick
}
