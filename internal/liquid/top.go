package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
)

// These are the cells that things travel in a sub-step.
const (
	mostReach  = 0.24 // liquid, ever: four faces must not empty a cell
	usualReach = 0.2  // the fastest liquid, which leaves it room to speed up
	waveReach  = 0.4  // a wave in the deepest; the scheme is stable up to 0.58 less the current
)

// top is shallow water under a flat ceiling.
type top struct {
	*System
	planes kernel.Shallow // without row buffers
	bands  []kernel.Shallow
	sweep  grid.Sweep
	jobs   struct{ gauge, accelerate, copySeams, move func(int) }

	fastest, deepest float64
	spray            spray
}

func newTop(s *System) *top {
	g, t := s.g, &top{System: s}
	a := &t.planes
	s.ensure(&g.Moved[grid.East], &g.Moved[grid.South], &a.Depth, &a.Viscosity, &a.Base, &a.TrialEast, &a.TrialSouth)
	a.OpenEast, a.OpenSouth = grid.NewPlane[float32](g), grid.NewPlane[float32](g)
	a.CurrentEast, a.CurrentSouth, a.MovedEast, a.MovedSouth = g.Current[grid.East], g.Current[grid.South], g.Moved[grid.East], g.Moved[grid.South]
	t.jobs.gauge, t.jobs.accelerate, t.jobs.copySeams, t.jobs.move = t.gaugeBand, t.accelerateBand, t.copySeams, t.moveBand
	for axis := range grid.Up { // the grid may have grown in mid-flow
		for _, speed := range g.Current[axis][:g.Cells] {
			t.fastest = max(t.fastest, math.Abs(speed))
		}
	}
	return t
}

func (t *top) refresh(c int) {
	g, info, n := t.g, &t.chunks[c], -1
	info.sinks, info.holes = grid.Mask{}, grid.Mask{}
	const last = grid.ChunkSize - 1
	east, south := t.awake.Has(g.ChunkAcross(c, int(grid.East))), t.awake.Has(g.ChunkAcross(c, int(grid.South)))
	below := t.awake.Has(g.ChunkBeside(c, 0, 0, -1))
	for i := range g.ChunkCells(c) {
		n++
		t.displaced(i)
		reaches := [2]bool{n%grid.ChunkSize < last || east, n/grid.ChunkSize < last || south}
		for axis, open := range [2][]float32{t.planes.OpenEast, t.planes.OpenSouth} {
			if open[i] = 0; reaches[axis] && g.LiquidOpening(i, grid.Axis(axis)) == 1 {
				open[i] = 1
			}
			if g.Flags[i].Kind() == grid.Outside && g.LiquidOpening(i, grid.Axis(axis))+g.LiquidOpening(i-g.Step[axis], grid.Axis(axis)) > 0 {
				info.sinks.Add(n)
			}
		}
		if below && g.LiquidOpening(i-g.Step[grid.Up], grid.Up) > 0 {
			info.holes.Add(n)
		}
	}
}

func (t *top) displaced(i int) { t.planes.Base[i] = t.solidIn(i) * t.g.CellHeight }

func (t *top) head(i int) float64 { return float64((t.fillOf(i) + t.solidIn(i)) * t.g.CellHeight) }

func (t *top) room(i int) float64 { return 1 - t.fillOf(i) - t.solidIn(i) }

func (t *top) round(left float64) float64 {
	g := t.g
	t.prepare()
	t.run(t.jobs.gauge)
	t.measure()
	var seconds, total float64
	// Liquid moves at most a cell in a sub-step, so a margin of one chunk lasts a round.
	for steps := 0; steps < grid.ChunkSize && left > 0; steps++ {
		wave := math.Sqrt(t.settings.Gravity * t.deepest * t.stiffening)
		longest := g.CellWidth / max(t.fastest/usualReach, wave/waveReach, t.floaterPace(), 1e-9)
		seconds, left = t.subStep(left, longest)
		total += seconds
		t.moveFloaters(seconds)
		t.flow(seconds)
		t.fall(seconds)
		t.fly(seconds)
	}
	t.throw(seconds, total)
	t.leak(total)
	return left
}

func (t *top) prepare() {
	g := t.g
	t.sweep.Plan(g, &t.awake, t.workers.Threads)
	if want := g.BandsFor(t.workers.Threads); len(t.bands) != want || len(t.bands[0].Liquids) != len(t.liquids) {
		t.bands = make([]kernel.Shallow, want)
		for n := range t.bands {
			t.allocate(&t.bands[n])
		}
	}
	for c := t.awake.Next(0); c >= 0 && len(t.ices) > 0; c = t.awake.Next(c + 1) {
		for i := range g.ChunkCells(c) {
			t.displaced(i)
		}
	}
}

func (t *top) allocate(a *kernel.Shallow) {
	g := t.g
	rows := grid.NewRows(g, len(t.liquids)+10)
	*a = t.planes
	for _, row := range [...]*[]float64{&a.Inverse, &a.InverseNext, &a.ToEast, &a.FromEast, &a.ToSouth, &a.FromSouth, &a.Fastest, &a.Deepest, &a.Liveliest} {
		*row = rows.Next()
	}
	for _, l := range t.liquids {
		depth := float64(l.Fill * g.CellHeight)
		a.Stocks = append(a.Stocks, kernel.Stock{Plane: l.Cells, Carry: rows.Next(), Depth: depth, Viscosity: depth * l.viscosity})
	}
	a.Stocks = append(a.Stocks, kernel.Stock{Plane: g.LiquidEnergy, Carry: rows.Next()})
	a.Liquids = a.Stocks[:len(t.liquids)]
}

func (t *top) run(job func(band int)) {
	if t.g.MayPause(); len(t.liquids) > 0 {
		t.workers.Run(len(t.sweep.Bands), job)
	}
}

// measure takes the greatest depth from the bands, and raises the greatest speed to theirs.
func (t *top) measure() {
	t.deepest = 0
	for n := range t.sweep.Bands {
		a := &t.bands[n]
		for x, depth := range a.Deepest {
			if depth > t.deepest {
				t.deepest = depth
			}
			if a.Fastest[x] > t.fastest {
				t.fastest = a.Fastest[x]
			}
		}
		clear(a.Deepest)
		clear(a.Fastest)
	}
}

// flow runs the kernels for one sub-step.
func (t *top) flow(seconds float64) {
	g, friction := t.g, float64(t.settings.Friction*seconds)
	for n := range t.sweep.Bands {
		a := &t.bands[n]
		a.Reach = seconds / g.CellWidth
		a.Pull, a.Limit, a.Thin = t.settings.Gravity*a.Reach, mostReach/a.Reach, 1/(seconds*thinFilm)
		a.Calm, a.CalmSpeed, a.Drag, a.Viscous = calming*friction, calmSpeed, 2*bedDrag*friction, 12*friction
		// Any less than this is so few quanta that its temperature would be noise.
		a.Cling, a.Ceiling, a.Least = t.cling(), g.CellHeight, g.CellHeight/(1<<36)
	}
	t.run(t.jobs.accelerate)
	if len(t.sweep.Bands) > 1 {
		t.run(t.jobs.copySeams)
	}
	t.run(t.jobs.move)
	t.fastest = 0
	t.measure()
	for c := range t.awake.All {
		t.chunks[c].sinks.Each(g, c, func(i int) {
			t.lose(i)
			t.planes.Depth[i] = 0
		})
	}
}

// regauge follows a change to one cell's liquid, in the middle of a round.
func (t *top) regauge(i int) {
	t.planes.Depth[i] = t.fillOf(i) * t.g.CellHeight
	t.deepest = max(t.deepest, t.planes.Depth[i])
}

// fall drops liquid through holes, by one level.
func (t *top) fall(seconds float64) {
	g := t.g
	for c := range t.awake.All {
		t.chunks[c].holes.Each(g, c, func(i int) {
			below, fill := i-g.Step[grid.Up], t.fillOf(i)
			moved := min(fill, t.room(below))
			if open := g.LiquidOpening(below, grid.Up); open < 1 {
				moved = min(moved, t.orifice(open*g.FaceArea(grid.Up), fill*g.CellHeight, seconds))
			}
			if moved*g.CellHeight <= leastLeak {
				return
			}
			t.plan(i, below, moved/fill)
			t.commit()
			t.regauge(i)
			t.regauge(below)
			if moved*g.CellHeight > stillSpeed*thinFilm*seconds {
				t.enliven(i)
				t.enliven(below)
			}
		})
	}
}

// eachSpan visits a band's own rows.
func (t *top) eachSpan(band int, visit func(kernel.Span)) {
	t.sweep.Bands[band].Rows(t.g, func(row grid.Row) {
		if row.Y < 0 || row.IsCopy {
			return
		}
		row.Below = row.TrueBelow
		for _, run := range row.Runs {
			visit(row.Span(run))
		}
	})
}

func (t *top) gaugeBand(n int) {
	t.eachSpan(n, func(span kernel.Span) { t.g.Kernels.ShallowGauge(&t.bands[n], span) })
}

func (t *top) accelerateBand(n int) {
	t.eachSpan(n, func(span kernel.Span) {
		span.Col = span.At - t.g.Stride
		t.g.Kernels.ShallowAccelerate(&t.bands[n], span)
	})
}

func (t *top) copySeams(n int) {
	g, band, a := t.g, &t.sweep.Bands[n], &t.bands[n]
	for _, stock := range a.Stocks {
		grid.CopySeams(g, band, stock.Plane)
	}
	for _, plane := range [...][]float64{a.Depth, a.Base, a.TrialEast, a.TrialSouth} {
		grid.CopySeams(g, band, plane)
	}
}

func (t *top) moveBand(n int) {
	kernels, a := &t.g.Kernels, &t.bands[n]
	for _, stock := range a.Stocks {
		clear(stock.Carry)
	}
	t.sweep.Bands[n].Rows(t.g, func(row grid.Row) {
		for _, run := range row.Runs {
			if row.Y < 0 {
				kernels.ShallowPrime(a, row.Span(run))
				clear(a.Liveliest[run.Col:][:run.Len])
				continue
			}
			kernels.ShallowMove(a, row.Span(run))
			for x := run.Col; row.Y == grid.ChunkSize-1 && !row.IsCopy && x < run.Col+run.Len; x++ {
				if a.Liveliest[x] > stillSpeed {
					t.chunks[row.First+x/grid.ChunkSize].lively = true
				}
			}
		}
		if a.Inverse, a.InverseNext = a.InverseNext, a.Inverse; row.IsCopy { // the band above measures the real row
			clear(a.Fastest)
			clear(a.Deepest)
		}
	})
}
