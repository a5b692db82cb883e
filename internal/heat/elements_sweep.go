package heat

import (
	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
)

func (e *elements) prepareBands() {
	g := e.g
	if want := g.BandsFor(e.workers.Threads); len(e.bands) != want {
		e.bands = make([]kernel.Element, want)
		for n := range e.bands {
			rows, b := grid.NewRows(g, 13), &e.bands[n]
			state := func() kernel.ElementRow {
				return kernel.ElementRow{Energy: rows.Next(), Capacity: rows.Next(), Kelvin: rows.Next(), Conductivity: rows.Next()}
			}
			*b = e.limits
			b.Here, b.Next, b.RunEast, b.RunSouth = state(), state(), rows.Next(), rows.Next()
			b.Carry, b.Flow, b.Excess = rows.Next(), rows.Next(), rows.Next()
		}
	}
	for n := range e.bands {
		b := &e.bands[n]
		b.Dither, b.Gases = e.limits.Dither, appendGases(b.Gases[:0], g)
		b.GasEnergy, b.SolidEnergy, b.LiquidEnergy = g.Energy, g.SolidEnergy, g.LiquidEnergy
		if b.LiquidEnergy == nil { // no cell is liquid, so any plane will do
			b.LiquidEnergy = g.SolidEnergy
		}
	}
}

func (e *elements) copySeams(n int) {
	g, band, a := e.g, &e.sweep.Bands[n], &e.bands[n]
	for _, gas := range a.Gases {
		grid.CopySeams(g, band, gas.Plane)
	}
	for _, plane := range [...][]float64{a.GasEnergy, a.SolidEnergy, a.LiquidEnergy, a.Capacity} {
		grid.CopySeams(g, band, plane)
	}
	for _, plane := range [...][]float32{a.Phase, a.Conductivity, a.South} {
		grid.CopySeams(g, band, plane)
	}
}

func (e *elements) conductBand(n int) {
	g, kernels, a, run := e.g, &e.g.Kernels, &e.bands[n], e.run()
	const size, last = grid.ChunkSize, grid.ChunkSize - 1
	clear(a.Carry)
	e.sweep.Bands[n].Rows(g, func(row grid.Row) {
		for _, span := range row.Runs {
			cols := func(buffer []float64) []float64 { return buffer[span.Col:][:span.Len] }
			if row.Y < 0 {
				fill(cols(a.RunEast), run)
				fill(cols(a.RunSouth), run)
				clear(cols(a.Flow))
				clear(cols(a.Excess))
				a.RunEast[span.Col+span.Len-1] = 0
				kernels.ElementGauge(a, row.Span(span))
				continue
			}
			for col := span.Col; row.Y == last && col < span.Col+span.Len; col += size {
				if !e.schedule.due.Has(g.ChunkAcross(row.First+col/size, int(grid.South))) {
					clear(a.RunSouth[col:][:size])
				}
			}
			kernels.ElementConduct(a, row.Span(span))
			for col := span.Col; row.Y == last && !row.IsCopy && col < span.Col+span.Len; col += size {
				info := &e.chunks[row.First+col/size]
				info.flow, info.excess = greatest(a.Flow, col), greatest(a.Excess, col)
			}
		}
		a.Here, a.Next = a.Next, a.Here
	})
}
