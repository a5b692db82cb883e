package grid

import (
	"math"
	"unsafe"

	"github.com/plenum/plenum/internal/kernel"
)

// These are quick looks at whole chunks, by which a system skips those that have nothing for it.

// IsBlank reports whether a chunk's entries in a plane, which may be nil, are all zero.
func IsBlank[T float64 | Flame](g *Grid, plane []T, chunk int) bool {
	for y, start := 0, g.ChunkStart(chunk); y < ChunkSize && plane != nil; y++ {
		if !IsBlankRow(plane, start+y*g.Stride) {
			return false
		}
	}
	return true
}

// IsBlankRow is IsBlank for one of a chunk's rows.
func IsBlankRow[T float64 | Flame](plane []T, start int) bool {
	row := (*[ChunkSize]uint64)(unsafe.Pointer((*[ChunkSize]T)(plane[start:])))
	return row[0]|row[1]|row[2]|row[3]|row[4]|row[5]|row[6]|row[7]|row[8]|row[9]|row[10]|row[11]|row[12]|row[13]|row[14]|row[15] == 0
}

// EachGroupIn visits each grouped room that has cells in a chunk, at least once.
func (g *Grid) EachGroupIn(chunk int, visit func(*Room)) {
	last := int32(0)
	for y, start := 0, g.ChunkStart(chunk); y < ChunkSize && g.Groups[chunk] > 0; y++ {
		for _, id := range g.RoomOf[start+y*g.Stride:][:ChunkSize] {
			if id != last && g.Rooms[id].Grouped {
				last = id
				visit(&g.Rooms[id])
			}
		}
	}
}

// screen is the memory for GasExtremes.
type screen struct {
	kernel.Extremes
	sweep Sweep
}

// GasExtremes visits some chunks, with the least and most kelvin of their single cells
// that have at least some quanta of gas. Without any, those are +Inf and 0.
func (g *Grid) GasExtremes(chunks *Set, least float64, visit func(chunk int, coldest, hottest float64)) {
	a := &g.screen.Extremes
	if len(a.Coldest) != g.Stride {
		rows := NewRows(g, 2)
		a.Coldest, a.Hottest = rows.Next(), rows.Next()
	}
	a.Gases, a.Energy, a.Least = a.Gases[:0], g.Energy, least
	for k := range g.Gas {
		a.Gases = append(a.Gases, kernel.Stock{Plane: g.Gas[k].Cells, Capacity: g.Gas[k].Capacity})
	}
	g.screen.sweep.Plan(g, chunks, 1)
	for _, strip := range g.screen.sweep.strips {
		g.MayPause()
		for _, run := range strip.Runs {
			for x := run.Col; x < run.Col+run.Len; x++ {
				a.Coldest[x], a.Hottest[x] = math.Inf(1), 0
			}
			for y := 0; y < ChunkSize && len(a.Gases) > 0; y++ {
				g.Kernels.GasExtremes(a, kernel.Span{Below: strip.Start + y*g.Stride + run.Col, Col: run.Col, Len: run.Len})
			}
			for col := run.Col; col < run.Col+run.Len; col += ChunkSize {
				coldest, hottest := math.Inf(1), 0.0
				for x := col; x < col+ChunkSize; x++ {
					coldest, hottest = min(coldest, a.Coldest[x]), max(hottest, a.Hottest[x])
				}
				visit(strip.First+col/ChunkSize, coldest, hottest)
			}
		}
	}
}
