package liquid

import (
	"fmt"
	"math"

	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// Validate checks that the leaks of an awake chunk are up to date, and that the liquid of a sleeping one would not move.
func (s *System) Validate(c int) error {
	g := s.g
	switch {
	case !s.settings.Flow || !s.sized || g.Liquid.Energy == nil || s.disturbed.Has(c) || s.blocks.Active.Has(c) && !s.blocks.Awake.Has(c):
	case s.blocks.Awake.Has(c):
		mouths := s.chunks[c].mouths
		s.findMouths(c)
		if mouths != s.chunks[c].mouths {
			return fmt.Errorf("the leaks in %v are stale", g.ChunkBox(c))
		}
	case !g.IsNear(c, &s.disturbed, &s.blocks.Awake, &s.blocks.Active):
		s.update()
		for i := range g.CellsIn(c) {
			if g.Map.IsOpen(i) && !s.isAtRest(i) {
				return fmt.Errorf("the liquid at %v is asleep, but would flow", g.Pos(i))
			}
		}
	}
	return nil
}

// isAtRest reports whether a cell's gas has the room that its liquid leaves, and that liquid is held up.
func (s *System) isAtRest(i int) bool {
	const slack = 0.02 // of a cell: slopes and films that friction holds, and what has seeped
	g, fill := s.g, s.fillOf(i)
	if math.Abs(1/g.Gas.Compression[i]-1/state.Compressed(g.Liquid.FillAt(i)+g.Liquid.BedAt(i))) > slack {
		return false
	}
	if fill < slack {
		return true
	}
	top := func(j int) float64 { return s.fillOf(j) + s.solidIn(j) }
	if below := i + g.Stride; g.SideView {
		return g.Map.LiquidOpening(i, store.South) < 1 || top(below) > 1-slack
	}
	for n, j := range g.Beside(i) {
		if g.Map.LiquidOpening(min(i, j), store.Axis(n/2)) == 1 && min(top(i), 1) > top(j)+slack {
			return false
		}
	}
	return true
}
