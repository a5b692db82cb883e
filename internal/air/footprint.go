package air

import (
	"github.com/plenum/plenum/internal/sched"
	"github.com/plenum/plenum/internal/store"
)

// footprint is the parts of a cluster's chunks that have single cells. In a station those are corridors, and a small
// share of each chunk. The first step of a round covers the whole chunks, and so leaves no wind or travel in the rest.
// Later steps would change nothing there, and skip it.
type footprint struct {
	narrow       bool
	sound, carry [][]sched.Run // by row of the world
	runs         []sched.Run   // the memory of those
}

// narrowSweep limits the sweep for the selected cluster to its footprint, if that is worth while.
func (s *System) narrowSweep(c *cluster) {
	const dense = 0.75 // the share of single cells at which whole chunks are as quick
	cells := 0
	for _, chunk := range c.chunks(s) {
		cells += int(s.chunks[chunk].cells)
	}
	if float64(cells) > dense*store.ChunkCells*float64(len(c.chunks(s))) {
		return
	}
	f := &s.footprint
	f.narrow, f.runs = true, f.runs[:0]
	for _, band := range s.sweep.Bands {
		for n := range band.Strips {
			strip := &band.Strips[n]
			for y := range store.ChunkSize {
				row := s.firstRow(strip) + y
				f.sound[row] = s.coverRows(strip, y, y, store.ChunkSize)
				f.carry[row] = s.coverRows(strip, y, min(y+1, store.ChunkSize-1), store.ChunkSize/2) // its kernel prepares the next row
			}
		}
	}
}

// coverRows returns runs, in whole blocks of some width, that cover the single cells in two rows of a strip.
func (s *System) coverRows(strip *sched.Strip, upper, lower, width int) []sched.Run {
	f := &s.footprint
	first := len(f.runs)
	eachChunk(strip, func(chunk, start int) {
		singles := &s.chunks[chunk].singles
		columns := uint(singles.Row(upper) | singles.Row(lower))
		for col := start; columns != 0; col, columns = col+width, columns>>width {
			switch last := len(f.runs) - 1; {
			case columns&(1<<width-1) == 0:
			case last >= first && f.runs[last].Col+f.runs[last].Len == col:
				f.runs[last].Len += width
			default:
				f.runs = append(f.runs, sched.Run{Col: col, Len: width})
			}
		}
	})
	return f.runs[first:]
}

func (s *System) firstRow(strip *sched.Strip) int {
	return strip.First / s.g.ChunksX * store.ChunkSize
}

// eachRow visits the rows of a strip, with the index of the first cell of each.
func (s *System) eachRow(strip *sched.Strip, visit func(start int, run sched.Run)) {
	first := s.firstRow(strip)
	for y := range store.ChunkSize {
		runs := strip.Runs
		if s.footprint.narrow {
			runs = s.footprint.sound[first+y]
		}
		for _, run := range runs {
			visit(strip.Start+y*s.g.Stride, run)
		}
	}
}

// carriedRuns returns the parts of a row in which gas can move.
func (s *System) carriedRuns(row *sched.Row) []sched.Run {
	if !s.footprint.narrow || row.Y < 0 {
		return row.Runs
	}
	return s.footprint.carry[s.firstRow(row.Strip)+row.Y]
}

// eachChunk visits the chunks of a strip, with the column at which each begins.
func eachChunk(strip *sched.Strip, visit func(chunk, col int)) {
	for _, run := range strip.Runs {
		for col := run.Col; col < run.Col+run.Len; col += store.ChunkSize {
			visit(strip.First+col/store.ChunkSize, col)
		}
	}
}
