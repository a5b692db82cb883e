package air

import (
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// A gap is where a narrow way within a room ends. Under Momentum, it is an opening.

// widestGap is the cells across a gap that still counts as an opening.
const widestGap = 7

// narrowEnd returns the side of a face within a room, 0 or 1, on which the way is at most half as wide as on the other, or −1.
func (s *System) narrowEnd(i int, axis store.Axis) int {
	here, there := s.width(i, 1-axis), s.width(i+s.g.Step[axis], 1-axis)
	switch {
	case 2*here <= there:
		return 0
	case 2*there <= here:
		return 1
	}
	return -1
}

// width counts the cells of a room in a line through one, up to twice widestGap.
func (s *System) width(i int, along store.Axis) int {
	faces, step, joined, cells := s.g.Map.Faces, s.g.Step[along], topology.FaceJoined<<along, 1
	for j := i; cells < 2*widestGap && faces[j]&joined != 0; j += step {
		cells++
	}
	for j := i - step; cells < 2*widestGap && faces[j]&joined != 0; j -= step {
		cells++
	}
	return cells
}

// gaps has a bit for each face of a chunk's row at which a narrow way ends.
type gaps struct {
	row          int    // of the chunk
	east         uint32 // the lowest bit is for the face west of the row
	south, north uint32
}

func (g *gaps) none() bool { return g.east|g.south|g.north == 0 }

func (g *gaps) has(axis store.Axis, x int) bool {
	return [2]uint32{g.east >> 1, g.south}[axis]>>x&1 != 0
}

// touches reports whether any face of a cell is one.
func (g *gaps) touches(x int) bool { return (g.east|g.east>>1|g.south|g.north)>>x&1 != 0 }

// findGaps moves on to a later row, which starts at some cell. A face is like the one beside it if both their cells are joined to each other's.
func (s *System) findGaps(found *gaps, start, row int) {
	g, first := s.g, row != found.row+1
	found.row = row
	const joinedEast, joinedSouth = topology.FaceJoined << store.East, topology.FaceJoined << store.South
	faces := g.Map.Faces
	southOf := func(start int) (bits uint32) {
		for x := range store.ChunkSize {
			switch i := start + x; {
			case faces[i]&joinedSouth == 0:
			case x > 0 && faces[i-1]&joinedSouth != 0 && faces[i-1]&faces[i-1+g.Stride]&joinedEast != 0:
				bits |= bits << 1 & (1 << x)
			case s.narrowEnd(i, store.South) >= 0:
				bits |= 1 << x
			}
		}
		return bits
	}
	if first {
		found.south = southOf(start - g.Stride)
	}
	above := found.east
	found.north, found.south, found.east = found.south, southOf(start), 0
	for x := range store.ChunkSize + 1 {
		switch i := start + x - 1; {
		case faces[i]&joinedEast == 0:
		case !first && faces[i-g.Stride]&joinedEast != 0 && faces[i-g.Stride]&faces[i+1-g.Stride]&joinedSouth != 0:
			found.east |= above & (1 << x)
		case s.narrowEnd(i, store.East) >= 0:
			found.east |= 1 << x
		}
	}
}
