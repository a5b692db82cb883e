package store

import (
	"iter"
	"math/bits"
)

// Mask has a bit for each cell of a chunk, row by row.
type Mask [ChunkCells / 64]uint64

// Add sets the bit of a chunk's nth cell.
func (m *Mask) Add(n int) { m[n/64] |= 1 << (n % 64) }

// Has reports whether the bit of a chunk's nth cell is set.
func (m *Mask) Has(n int) bool { return m[n/64]>>(n%64)&1 != 0 }

// Row returns the bits of one row, the westernmost lowest.
func (m *Mask) Row(y int) uint16 { return uint16(m[y/4] >> (y % 4 * ChunkSize)) }

// AddRow sets the bits of one row.
func (m *Mask) AddRow(y int) { m[y/4] |= (1<<ChunkSize - 1) << (y % 4 * ChunkSize) }

// Any reports whether some bit is set.
func (m *Mask) Any() bool { return m[0]|m[1]|m[2]|m[3] != 0 }

// Each visits the masked cells of a chunk by their indices in the planes.
func (m *Mask) Each(l *Layout, chunk int, visit func(i int)) {
	if !m.Any() {
		return
	}
	start := l.ChunkStart(chunk)
	for w, word := range m {
		for ; word != 0; word &= word - 1 {
			visit(l.CellOf(start, w*64+bits.TrailingZeros64(word)))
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

// CellsIn yields the indices of a chunk's cells, row by row.
func (l *Layout) CellsIn(chunk int) iter.Seq[int] {
	return func(yield func(int) bool) {
		start := l.ChunkStart(chunk)
		for n := range ChunkCells {
			if !yield(l.CellOf(start, n)) {
				return
			}
		}
	}
}

// NumberedCellsIn is CellsIn with each cell's place in the chunk, which is its bit in a Mask, before its index.
func (l *Layout) NumberedCellsIn(chunk int) iter.Seq2[int, int] {
	return func(yield func(n, i int) bool) {
		start := l.ChunkStart(chunk)
		for n := range ChunkCells {
			if !yield(n, l.CellOf(start, n)) {
				return
			}
		}
	}
}
