package liquid

import (
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// A crack or a gap is too small for the flow's own faces. It is a leak: one orifice between two open
// cells, whatever lies between them. Its mouths are at their floors, unless it leaves by a ceiling.

// leak is a crack or a gap.
type leak struct {
	mouths [2]topology.Link // from each cell toward the other
	area   float64          // m²
}

func (l *leak) cell(end int) int { return int(l.mouths[end].Cell) }

// findMouths finds the cells of a chunk that have a crack or a gap beside them.
func (s *System) findMouths(c int) {
	g, mouths := s.g, &s.chunks[c].mouths
	*mouths = store.Mask{}
	for n, i := range g.NumberedCellsIn(c) {
		if g.Map.Flags[i] == 0 || g.Map.IsWall(i) {
			continue
		}
		const east, south = topology.FaceBarred << store.East, topology.FaceBarred << store.South
		flags, faces := g.Map.Flags, g.Map.Faces
		near := flags[i] | flags[i-1] | flags[i+1] | flags[i-g.Stride] | flags[i+g.Stride]
		if near&topology.Doorway == 0 && (faces[i]|faces[i-1])&east|(faces[i]|faces[i-g.Stride])&south == 0 {
			continue
		}
		for _, face := range s.facesOf(i) {
			if s.isNarrow(face) {
				mouths.Add(n)
			}
		}
	}
}

func (s *System) facesOf(i int) (faces [4]topology.Link) {
	for n, j := range s.g.Beside(i) {
		faces[n] = topology.Link{Cell: int32(i), Other: int32(j), Axis: store.Axis(n / 2)}
	}
	return faces
}

// isNarrow reports whether liquid can cross a face, but not freely.
func (s *System) isNarrow(face topology.Link) bool {
	return s.g.Map.LiquidOpening(face.Owner(), face.Axis) < 1 && s.g.Map.Area(face, topology.Liquid) > 0
}

// eachLeak visits the leaks that have a mouth in a chunk, with that mouth first.
func (s *System) eachLeak(c int, visit func(l leak)) {
	g := s.g
	s.chunks[c].mouths.Each(&g.Layout, c, func(i int) {
		for _, face := range s.facesOf(i) {
			if !s.isNarrow(face) {
				continue
			}
			if last, area := g.Map.Trace(face, topology.Liquid); area > 0 && last.Other != face.Cell {
				visit(leak{[2]topology.Link{face, last.Reversed()}, area})
			}
		}
	})
}

// listLeaks lists those that have both ends awake.
func (s *System) listLeaks() {
	s.leaks = s.leaks[:0]
	for c := range s.blocks.Awake.All {
		s.eachLeak(c, func(l leak) {
			if l.cell(0) < l.cell(1) && s.isAwakeAt(l.cell(1)) {
				s.leaks = append(s.leaks, l)
			}
		})
	}
}

// isWetLeak reports whether there is more than a film at either end of a leak.
func (s *System) isWetLeak(l *leak) bool {
	return max(s.fillOf(l.cell(0)), s.fillOf(l.cell(1)))*s.g.Rise() > s.filmDepth()
}

// hasCrackNearLiquid reports whether a crack in a chunk could lead to liquid in one beside it.
func (s *System) hasCrackNearLiquid(c int) bool {
	g, cracked := s.g, false
	if !g.Map.HasCracks() {
		return false
	}
	for i := range g.CellsIn(c) {
		cracked = cracked || g.Map.IsCrack(i)
	}
	for near := range g.ChunksAround(c) {
		if cracked && s.isWet(near) {
			return true
		}
	}
	return false
}
