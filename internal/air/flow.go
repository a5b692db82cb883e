package air

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/matter"
)

// Stir turns to heat at these rates for each cell that gas at the air speed would
// travel, and not at all where the wind is above restlessWind of that speed. So
// a front that runs into vacuum is not heated on its way.
const (
	settleRate    = 0.15 // of the stir
	settleCeiling = 0.02 // of the thermal energy; more where stir abounds, or a ringing room would chill without end
	restlessWind  = 0.5
)

// band is one thread's kernel arguments and row buffers.
type band struct {
	kernel.Air
	passing passing
	ones    []float64
}

// passing is the row buffers that hold nothing from one row to the next, and so can be shared.
type passing [5][]float64

// flow runs a round of sub-steps on the swept chunks.
func (s *System) flow(steps int) {
	g := s.g
	if s.swept.Len() == 0 {
		return
	}
	crews, threads := s.crewsFor(steps), s.workers.Threads
	if crews > 0 {
		threads = 1
	}
	if s.planned != threads {
		s.planned = threads
		s.sweep.Plan(g, &s.swept, threads)
	}
	if crews > 0 {
		s.runPipeline(steps, crews)
	} else {
		s.runBands(steps)
	}
	for c := range s.swept.All {
		g.MarkChanged(c)
		g.Shocked.Add(c)
		if g.Ticks%1024 == 0 {
			s.dropFaintWind(c)
		}
	}
}

func (s *System) runBands(steps int) {
	g, bands := s.g, len(s.sweep.Bands)
	s.prepareBands(&s.bands, g.BandsFor(s.workers.Threads), steps)
	for range steps {
		g.MayPause()
		s.accelerateShafts()
		if bands > 1 {
			s.workers.Run(bands, s.jobs.copySeams)
		}
		s.workers.Run(bands, s.jobs.flow)
		for c := range s.swept.All {
			s.chunks[c].borders.Each(g, c, g.Restore)
		}
		s.moveThroughShafts()
	}
	if g.MayPause(); s.pace.Inertial {
		s.workers.Run(bands, s.jobs.settle)
	}
}

// dropFaintWind ends a dying wind before it is subnormal, which is slow on many processors.
func (s *System) dropFaintWind(c int) {
	g := s.g
	start := g.ChunkStart(c)
	for _, wind := range g.Wind[:g.Axes] {
		for n := range grid.ChunkSize * grid.ChunkSize {
			if i := g.CellOf(start, n); math.Abs(wind[i]) < 1e-30 {
				wind[i] = 0
			}
		}
	}
}

// prepareBands readies at least some number of them for a round.
func (s *System) prepareBands(bands *[]band, count, steps int) {
	g := s.g
	if len(*bands) < count || len((*bands)[0].Gases) != len(g.Gas) {
		*bands = make([]band, count)
		for b := range *bands {
			(*bands)[b].allocate(s)
		}
	}
	pace := &s.pace
	share := pace.Limit[grid.East] + pace.Mix[grid.East]
	travel := share * float64(steps)
	for b := range *bands {
		a := &(*bands)[b].Air
		a.Keep, a.Gain, a.Limit = pace.Keep, pace.Gain[grid.East], pace.Limit[grid.East]
		a.MixEast, a.MixSouth = s.steadyMix(grid.East), s.steadyMix(grid.South)
		a.Rate, a.Ceiling = matter.Decayed(settleRate*travel), matter.Decayed(settleCeiling*travel)
		a.Unrest = 1 / (2 * restlessWind * share)
	}
}

func (b *band) allocate(s *System) {
	g := s.g
	rows := grid.NewRows(g, len(g.Gas)+13)
	b.Air = kernel.Air{
		Energy: g.Energy, Stir: g.Stir, WindEast: g.Wind[grid.East], WindSouth: g.Wind[grid.South],
		OpenEast: s.open[grid.East], OpenSouth: s.open[grid.South],
		Product: rows.Next(), ProductNext: rows.Next(), Give: rows.Next(), GiveNext: rows.Next(),
		VolumeCarry: rows.Next(), StirCarry: rows.Next(),
		R: g.R, Trace: g.Trace, Floor: s.floor,
	}
	for _, plane := range g.Gas {
		stock := kernel.Stock{Plane: plane.Cells, Carry: rows.Next(), Capacity: plane.Capacity}
		if s.pace.ByMass {
			stock.Capacity, b.Floor = plane.Mass, math.SmallestNonzeroFloat32
		}
		b.Stocks = append(b.Stocks, stock)
	}
	b.Stocks = append(b.Stocks, kernel.Stock{Plane: g.Energy, Carry: rows.Next()})
	b.Gases = b.Stocks[:len(g.Gas)]
	b.passing, b.ones = passing{rows.Next(), rows.Next(), rows.Next(), rows.Next(), rows.Next()}, rows.Next()
	for x := range b.ones {
		b.ones[x] = 1
	}
	b.Squeeze = b.ones
}

func (s *System) copySeams(n int) {
	g, band, a := s.g, &s.sweep.Bands[n], &s.bands[n]
	for _, stock := range a.Stocks {
		grid.CopySeams(g, band, stock.Plane)
	}
	grid.CopySeams(g, band, a.Stir)
	grid.CopySeams(g, band, a.WindSouth)
	grid.CopySeams(g, band, a.OpenSouth)
}

// begin starts a sub-step.
func (b *band) begin(rows *passing) {
	b.ToEast, b.FromEast, b.ToSouth, b.FromSouth, b.Work = rows[0], rows[1], rows[2], rows[3], rows[4]
	clear(b.VolumeCarry)
	clear(b.StirCarry)
	for _, stock := range b.Stocks {
		clear(stock.Carry)
	}
}

func (s *System) flowBand(n int) {
	b := &s.bands[n]
	b.begin(&b.passing)
	s.sweep.Bands[n].Rows(s.g, func(row grid.Row) { s.flowRow(&b.Air, &row) })
}

func (s *System) flowRow(a *kernel.Air, row *grid.Row) {
	gauge, step := s.law.kernels(&s.g.Kernels)
	if row.Y < 0 {
		step = gauge
	}
	if s.g.Squeeze != nil {
		a.Squeeze = s.g.Squeeze[row.TrueBelow:]
	}
	for _, run := range row.Runs {
		step(a, row.Span(run))
	}
	a.Product, a.ProductNext, a.Give, a.GiveNext = a.ProductNext, a.Product, a.GiveNext, a.Give
}

func (s *System) settleBand(n int) {
	s.sweep.Bands[n].Rows(s.g, func(row grid.Row) { s.settleRow(&s.bands[n].Air, row) })
}

func (s *System) settleRow(a *kernel.Air, row grid.Row) {
	if row.Y < 0 || row.IsCopy {
		return
	}
	row.Below = row.At - s.g.Stride
	for _, run := range row.Runs {
		s.g.Kernels.AirSettle(a, row.Span(run))
	}
}
