package grid

import (
	"iter"
	"math/bits"
)

// Mask has a bit for each cell of a chunk, row by row.
type Mask [ChunkSize * ChunkSize / 64]uint64

// Add sets the bit of a chunk's nth cell.
func (m *Mask) Add(n int) { m[n/64] |= 1 << (n % 64) }

// Has reports whether the bit of a chunk's nth cell is set.
func (m *Mask) Has(n int) bool { return m[n/64]>>(n%64)&1 != 0 }

// Row returns the bits of one row, the westernmost lowest.
func (m *Mask) Row(y int) uint16 { return uint16(m[y/4] >> (y % 4 * ChunkSize)) }

// Any reports whether some bit is set.
func (m *Mask) Any() bool { return m[0]|m[1]|m[2]|m[3] != 0 }

// Each visits the masked cells of a chunk by their indices in the planes.
func (m *Mask) Each(g *Grid, chunk int, visit func(i int)) {
	if !m.Any() {
		return
	}
	start := g.ChunkStart(chunk)
	for w, word := range m {
		for ; word != 0; word &= word - 1 {
			visit(g.CellOf(start, w*64+bits.TrailingZeros64(word)))
		}
	}
}

// CellOf returns the index of the nth cell of the chunk that begins at start.
func (l *Layout) CellOf(start, n int) int { return start + n/ChunkSize*l.Stride + n%ChunkSize }

// PlaceInChunk is the inverse of CellOf.
func (l *Layout) PlaceInChunk(i int) int {
	x, y, _ := l.offset(i)
	return y%ChunkSize*ChunkSize + x%ChunkSize
}

// ChunkCells yields the indices of a chunk's cells, row by row.
func (l *Layout) ChunkCells(chunk int) iter.Seq[int] {
	return func(yield func(int) bool) {
		start := l.ChunkStart(chunk)
		for n := range ChunkSize * ChunkSize {
			if !yield(l.CellOf(start, n)) {
				return
			}
		}
	}
}

// EachRow visits the rows of some chunks, each by the index of its first cell. It goes
// along whole rows of the planes, which the processor fetches far better than a chunk at a time.
func (g *Grid) EachRow(chunks *Set, visit func(chunk, start int)) {
	for first := chunks.Next(0); first >= 0; {
		rowStart := first - first%g.ChunksX
		origin := g.ChunkStart(rowStart)
		for y := range ChunkSize {
			g.MayPause()
			for c := first; c >= 0 && c < rowStart+g.ChunksX; c = chunks.Next(c + 1) {
				visit(c, origin+y*g.Stride+(c-rowStart)*ChunkSize)
			}
		}
		first = chunks.Next(rowStart + g.ChunksX)
	}
}
