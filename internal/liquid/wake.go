package liquid

import "github.com/plenum/plenum/internal/grid"

const (
	// stillSpeed is the m/s under which liquid is at rest.
	stillSpeed = 2e-4
	// A chunk must be at rest for some seconds before it sleeps, since every wave stops as it turns.
	stillSeconds = 1.5
	// thinFilm is the depth, over a cell's width, under which a film's speed counts for less, in proportion.
	thinFilm = 0.1
)

type chunk struct {
	still  float64 // seconds since it last moved
	lively bool    // it moved in this round

	leaks grid.Mask // cracked walls, and cells with a gap to the east or south
	sinks grid.Mask // from the top: outside cells that liquid can reach
	holes grid.Mask // from the top: cells that are open to an awake one below
	// From the side, while asleep: the gas that touches liquid. Grid.Submerged has its push.
	shore grid.Mask
	felt  float64 // the change in that, in cells of water, that wakes it
}

// IsAwake reports whether a chunk's liquid is being stepped.
func (s *System) IsAwake(c int) bool {
	return s.settings.Flow && s.shapes == s.g.Shapes && s.awake.Has(c)
}

// enliven keeps a cell's chunk stirred.
func (s *System) enliven(i int) { s.chunks[s.g.ChunkOf(i)].lively = true }

func (s *System) stir(c int) {
	s.stirred.Add(c)
	s.chunks[c].still = 0
}

// wake settles which chunks run in the next round, and reports whether any does.
func (s *System) wake() bool {
	g := s.g
	if s.side != nil {
		s.side.feelGas()
	}
	if g.Spilt.Len()+s.awake.Len()+s.stirred.Len() == 0 {
		return false
	}
	for c := range g.Spilt.All {
		g.MayPause()
		if s.stale.Add(c); !s.settings.Sleep || s.stirred.Has(c) || s.isWet(c) {
			s.stir(c)
		}
	}
	g.Spilt.Clear()
	s.wanted.Clear()
	for c := range s.stirred.All {
		s.wantAround(c)
	}
	if s.view == nil && s.wanted.Len() > 0 {
		s.start()
	}
	if s.side != nil {
		s.side.wantWholeBodies()
	}
	for c := range s.awake.All {
		if !s.wanted.Has(c) {
			s.setAwake(c, false)
		}
	}
	for c := range s.wanted.All {
		s.setAwake(c, true)
	}
	for c := range s.stale.All {
		g.MayPause()
		if s.awake.Has(c) {
			s.findLeaks(c)
			s.view.refresh(c)
		}
	}
	s.stale.Clear()
	return s.awake.Len() > 0
}

// isWet reports whether a chunk has liquid, or had some when its gas last made way.
func (s *System) isWet(c int) bool {
	g := s.g
	for i := range g.ChunkCells(c) {
		if g.FillAt(i) > 0 || g.Squeeze[i] != grid.Squeezed(g.BedAt(i)) || g.Flags[i]&grid.Flooded != 0 {
			return true
		}
	}
	return false
}

// wantAround asks for the chunks that liquid in c could reach within a round, or that could pour into it.
func (s *System) wantAround(c int) {
	g := s.g
	for n := range 9 {
		s.wanted.Add(g.ChunkBeside(c, n%3-1, n/3-1, 0))
	}
	if g.SideView || g.Axes < 3 {
		return
	}
	s.wanted.Add(g.ChunkBeside(c, 0, 0, 1))
	s.wanted.Add(g.ChunkBeside(c, 0, 0, -1))
}

func (s *System) setAwake(c int, awake bool) {
	g := s.g
	if awake == s.awake.Has(c) {
		return
	}
	for side := range 6 {
		s.stale.Add(g.ChunkAcross(c, side))
	}
	if awake {
		s.awake.Add(c)
		s.stale.Add(c)
		return
	}
	s.awake.Remove(c)
	g.MarkChanged(c)
	for _, plane := range [...][]float64{g.Current[grid.East], g.Current[grid.South], g.Moved[grid.East], g.Moved[grid.South], g.Foam} {
		for y := 0; y < grid.ChunkSize && plane != nil; y++ {
			clear(plane[g.ChunkStart(c)+y*g.Stride:][:grid.ChunkSize])
		}
	}
	if s.side != nil {
		s.side.markShore(c)
	}
}

// review follows a round.
func (s *System) review(seconds float64) {
	for c := range s.awake.All {
		switch info := &s.chunks[c]; {
		case info.lively || !s.settings.Sleep:
			info.lively = false
			s.stir(c)
		case info.still >= stillSeconds:
			s.stirred.Remove(c)
		default:
			info.still += seconds
		}
	}
}

// isAwakeAt reports whether an index is of a cell in an awake chunk.
func (s *System) isAwakeAt(i int) bool { return s.g.Flags[i] != 0 && s.awake.Has(s.g.ChunkOf(i)) }
