package air

import "github.com/plenum/plenum/internal/grid"

// chunk is what refresh found in an awake chunk.
type chunk struct {
	borders  grid.Mask // outside cells that the flow changes
	contacts grid.Mask // single cells with an open face to a group
	shafts   grid.Mask // cells whose upper face is stepped
	cells    int16     // single cells
	witness  uint8     // the cell last found stirring
	dirty    bool      // some entry of System.open may be above 0
}

func (s *System) setAwake(c int, awake bool) {
	if awake == s.awake.Has(c) {
		return
	}
	if awake {
		s.awake.Add(c)
	} else {
		s.awake.Remove(c)
		s.stirred.Remove(c)
	}
	s.stale.Add(c)
	// These three own faces into c.
	for side := 3; side < 6; side++ {
		s.stale.Add(s.g.ChunkAcross(c, side))
	}
}

// refreshStale refreshes the chunks whose faces may have changed.
func (s *System) refreshStale() {
	g := s.g
	for c := range g.Refaced.All {
		s.stale.Add(c)
		for side := range 6 {
			s.stale.Add(g.ChunkAcross(c, side))
		}
	}
	g.Refaced.Clear()
	for c := range s.stale.All {
		g.MayPause()
		if s.awake.Has(c) || s.chunks[c].dirty {
			s.refresh(c)
		}
	}
	s.stale.Clear()
}

// refresh opens, for the kernels, the faces between single cells of awake chunks.
func (s *System) refresh(c int) {
	g := s.g
	awake, start := s.awake.Has(c), g.ChunkStart(c)
	info := &s.chunks[c]
	*info = chunk{witness: info.witness, dirty: awake}
	var beyond [3]bool
	for axis := range beyond {
		beyond[axis] = s.awake.Has(g.ChunkAcross(c, axis))
	}
	const last = grid.ChunkSize - 1
	reach := [2]bool{beyond[grid.East], beyond[grid.East] && beyond[grid.South]} // of any other row; of the last
	for n := 0; n < grid.ChunkSize*grid.ChunkSize; n++ {
		i := g.CellOf(start, n)
		single := awake && g.Flags[i]&grid.HoldsGas != 0 && (g.Groups[c] == 0 || g.GroupOf(i) == nil)
		if single && n%grid.ChunkSize == 0 && reach[n/grid.ChunkSize/last] && s.openRow(i) {
			info.cells, n = info.cells+grid.ChunkSize, n+last
			continue
		}
		reaches := [3]bool{n%grid.ChunkSize < last || beyond[0], n/grid.ChunkSize < last || beyond[1], beyond[2]}
		for axis := range g.Axes {
			passage := 0.0
			if single && reaches[axis] && g.Faces[i]&(grid.FaceOpen<<axis) != 0 && g.GroupOf(i+g.Step[axis]) == nil {
				passage = g.Passage(i, axis)
			}
			if passage == 0 {
				g.Wind[axis][i] = 0
			}
			if axis != grid.Up {
				s.open[axis][i] = float32(passage)
			} else if passage > 0 {
				info.shafts.Add(n)
			}
		}
		if single {
			s.classify(info, i, n)
		}
	}
	if swept := info.cells > 0 || info.borders.Any(); swept != s.swept.Has(c) {
		s.planned = 0
		if s.swept.Remove(c); swept {
			s.swept.Add(c)
		}
	}
}

// openRow is the quick way for a chunk's row that lies in the middle of one room. It reports whether this does.
func (s *System) openRow(start int) bool {
	type row = *[grid.ChunkSize]grid.Faces
	const joined = grid.FaceJoined<<grid.East | grid.FaceJoined<<grid.South
	g := s.g
	own, north := row(g.Faces[start:]), row(g.Faces[start-g.Stride:])
	all := g.Faces[start-1] | grid.FaceJoined<<grid.South
	for x := range own {
		all &= own[x] & (north[x] | grid.FaceJoined<<grid.East)
	}
	if all&joined != joined || g.Axes > 2 {
		return false
	}
	east, south := s.open[grid.East][start:][:grid.ChunkSize], s.open[grid.South][start:][:grid.ChunkSize]
	for x := range east {
		if east[x], south[x] = 1, 1; g.Squeeze != nil {
			i := start + x
			east[x], south[x] = float32(1/max(g.Squeeze[i], g.Squeeze[i+1])), float32(1/max(g.Squeeze[i], g.Squeeze[i+g.Stride]))
		}
	}
	return true
}

func (s *System) classify(info *chunk, i, n int) {
	g := s.g
	outside := g.Flags[i].Kind() == grid.Outside
	if !outside {
		info.cells++
	}
	var buffer [6]grid.Link
	for _, link := range g.Links(i, grid.FaceOpen, &buffer) {
		switch grouped := g.GroupOf(int(link.Other)) != nil; {
		case outside && !grouped:
			info.borders.Add(n)
		case !outside && grouped:
			info.contacts.Add(n)
		}
	}
}

// hasSingleGas reports whether some cell of a chunk holds gas of its own.
func (s *System) hasSingleGas(c int) bool {
	g := s.g
	for i := range g.ChunkCells(c) {
		if g.Energy[i] > 0 && g.RoomOf[i] != 0 {
			return true
		}
	}
	return false
}

// Swept returns the chunks that are being stepped. The caller must not change it.
func (s *System) Swept() *grid.Set { return &s.swept }

// IsStirred reports whether a chunk was last found uneven, and is not just a margin.
func (s *System) IsStirred(c int) bool { return s.stirred.Has(c) }
