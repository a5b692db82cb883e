package air

import (
	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
)

// Keep stores or loads which chunks are awake, after the grid.
func (s *System) Keep(a *archive.Archive) {
	if a.Loading {
		s.Refit()
		s.planned = 0
	}
	grid.KeepPlane(s.g, a, "open", s.open[grid.East])
	grid.KeepPlane(s.g, a, "open", s.open[grid.South])
	a.Keep("chunks", &s.chunks)
	s.g.KeepChunks(a, "stirred", &s.stirred)
	s.g.KeepChunks(a, "awake", &s.awake)
	s.g.KeepChunks(a, "swept", &s.swept)
	a.Keep("unreviewed", &s.unreviewed)
}
