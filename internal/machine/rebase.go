package machine

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Rebase follows the loading of machines that were saved under an old table and list of items, which the present ones extend.
func (s *System) Rebase(old *matter.Table) {
	for _, f := range s.Furnaces.All {
		f.Reagents = append(f.Reagents, make([]int, len(s.Items)-len(f.Reagents))...)
	}
	for _, d := range s.Devices.All {
		switch action := (*d).Action.(type) {
		case *Spring:
			s.g.Table.Rebase(&action.Liquid, old, nil, math.MaxFloat64)
		case *Mover:
			if c := action.Chill; c != nil && c.Floors != nil {
				c.Floors = append(c.Floors, make([]float64, len(s.g.Substances)-len(c.Floors))...)
			}
		}
	}
	s.bound = binding{}
}
