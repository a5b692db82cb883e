package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/sched"
	"github.com/plenum/plenum/internal/store"
)

// Courant numbers: the cells that things travel in a sub-step.
const (
	maxCourant     = 0.24 // liquid, ever: four faces must not empty a cell
	currentCourant = 0.2  // the fastest liquid, which leaves it room to speed up
	waveCourant    = 0.4  // a wave in the deepest; the scheme is stable up to 0.58 less the current
)

// top is shallow water under a flat ceiling.
type top struct {
	*System
	planes     kernel.Shallow // without row buffers
	bands      []kernel.Shallow
	sweep      *sched.Sweep
	bandsEpoch uint64 // the epoch of the list of liquids for which the bands were made

	jobs struct{ depths, accelerate, move func(int) }

	maxSpeed, maxDepth float64
	spray              spray
}

func newTop(s *System) *top {
	t := &top{System: s, sweep: s.g.NewSweep()}
	t.jobs.depths, t.jobs.accelerate, t.jobs.move = t.depthsBand, t.accelerateBand, t.moveBand
	s.declareSpeed(&s.flux[store.East], "movedeast")
	s.declareSpeed(&s.flux[store.South], "movedsouth")
	store.Declare(&s.g.Store, &s.foam, store.Spec{Name: "foam", Need: store.WithLiquid, Max: 1})
	a := &t.planes
	declareWorking(s, &a.Depth, "depth")
	declareWorking(s, &a.Viscosity, "viscosity")
	declareWorking(s, &a.Bed, "base")
	declareWorking(s, &a.TrialEast, "trialeast")
	declareWorking(s, &a.TrialSouth, "trialsouth")
	declareWorking(s, &a.OpenEast, "openeast")
	declareWorking(s, &a.OpenSouth, "opensouth")
	return t
}

func (t *top) start() {
	g, a := t.g, &t.planes
	store.Allocate(&g.Store, &t.flux[store.East], &t.flux[store.South], &a.Depth, &a.Viscosity, &a.Bed, &a.TrialEast, &a.TrialSouth)
	store.Allocate(&g.Store, &a.OpenEast, &a.OpenSouth)
	t.maxSpeed, t.maxDepth = 0, 0
	for axis := range store.Up { // the world may have grown in mid-flow
		for _, speed := range t.current[axis][:g.Cells] {
			t.maxSpeed = max(t.maxSpeed, math.Abs(speed))
		}
	}
}

func (t *top) refresh(c int) {
	const last = store.ChunkSize - 1
	g, awake := t.g, &t.blocks.Awake
	east, south := awake.Has(g.ChunkAcross(c, int(store.East))), awake.Has(g.ChunkAcross(c, int(store.South)))
	for n, i := range g.NumberedCellsIn(c) {
		t.displaced(i)
		reaches := [2]bool{n%store.ChunkSize < last || east, n/store.ChunkSize < last || south}
		for axis, open := range [2][]float32{t.planes.OpenEast, t.planes.OpenSouth} {
			open[i] = 0
			if reaches[axis] && g.Map.LiquidOpening(i, store.Axis(axis)) == 1 {
				open[i] = 1
			}
		}
	}
	t.findOutlets(c)
}

// findOutlets finds a chunk's sinks and holes.
func (t *top) findOutlets(c int) {
	g, info := t.g, &t.chunks[c]
	info.sinks, info.holes = store.Mask{}, store.Mask{}
	below := t.blocks.Awake.Has(g.ChunkBeside(c, 0, 0, -1))
	for n, i := range g.NumberedCellsIn(c) {
		for axis := store.East; axis < store.Up && g.Map.IsOutside(i); axis++ {
			if g.Map.LiquidOpening(i, axis)+g.Map.LiquidOpening(i-g.Step[axis], axis) > 0 {
				info.sinks.Add(n)
			}
		}
		if below && g.Map.LiquidOpening(i-g.Step[store.Up], store.Up) > 0 {
			info.holes.Add(n)
		}
	}
}

func (t *top) displaced(i int) { t.planes.Bed[i] = t.solidIn(i) * t.g.CellHeight }

func (t *top) feelsGas() bool { return len(t.leaks) > 0 }

// head returns the metres of a cell's surface.
func (t *top) head(i int) float64 { return float64((t.fillOf(i) + t.solidIn(i)) * t.g.CellHeight) }

func (t *top) room(i int) float64 { return 1 - t.fillOf(i) - t.solidIn(i) }

func (t *top) round(left float64) float64 {
	g := t.g
	t.prepare()
	t.run(t.jobs.depths)
	t.measure()
	var seconds, total float64
	// Liquid moves at most a cell in a sub-step, so a margin of one chunk lasts a round.
	for steps := 0; steps < store.ChunkSize && left > 0; steps++ {
		wave := math.Sqrt(t.settings.Gravity * t.maxDepth * t.stiffening)
		longest := g.CellWidth / max(t.maxSpeed/currentCourant, wave/waveCourant, t.floaterSpeed(), 1e-9)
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
	t.sweep.Plan(&t.blocks.Awake, g.Workers.Threads)
	if want := g.BandsForThreads(); len(t.bands) != want || t.bandsEpoch != t.epoch {
		t.bands, t.bandsEpoch = make([]kernel.Shallow, want), t.epoch
		for n := range t.bands {
			t.allocate(&t.bands[n])
		}
	}
	for c := t.blocks.Awake.Next(0); c >= 0 && len(t.g.Liquid.Ices) > 0; c = t.blocks.Awake.Next(c + 1) {
		for i := range g.CellsIn(c) {
			t.displaced(i)
		}
	}
}

func (t *top) allocate(a *kernel.Shallow) {
	g := t.g
	rows := g.NewBuffers(len(t.liquids) + 10)
	*a = t.planes
	a.CurrentEast, a.CurrentSouth = t.current[store.East], t.current[store.South]
	a.FluxEast, a.FluxSouth = t.flux[store.East], t.flux[store.South]
	a.Inverse, a.InverseNext = rows.Next(), rows.Next()
	a.ToEast, a.FromEast, a.ToSouth, a.FromSouth = rows.Next(), rows.Next(), rows.Next(), rows.Next()
	a.MaxSpeed, a.MaxDepth, a.MaxActivity = rows.Next(), rows.Next(), rows.Next()
	for _, l := range t.liquids {
		depth := float64(l.Fill * g.CellHeight)
		a.Stocks = append(a.Stocks, kernel.Stock{Plane: l.Cells, Carry: rows.Next(), Depth: depth, Viscosity: depth * l.viscosity})
	}
	a.Stocks = append(a.Stocks, kernel.Stock{Plane: g.Liquid.Energy, Carry: rows.Next()})
	a.Liquids = a.Stocks[:len(t.liquids)]
	t.sweep.SetSeams(a.Stocks, [][]float64{a.Depth, a.Bed, a.TrialEast, a.TrialSouth}, nil)
}

func (t *top) run(job func(band int)) {
	if len(t.liquids) > 0 {
		t.sweep.Run(job)
	}
}

// measure takes the maximum depth from the bands, and raises the maximum speed to theirs.
func (t *top) measure() {
	t.maxDepth = 0
	for n := range t.sweep.Bands {
		a := &t.bands[n]
		for x, depth := range a.MaxDepth {
			if depth > t.maxDepth {
				t.maxDepth = depth
			}
			if a.MaxSpeed[x] > t.maxSpeed {
				t.maxSpeed = a.MaxSpeed[x]
			}
		}
		clear(a.MaxDepth)
		clear(a.MaxSpeed)
	}
}

// flow runs the kernels for one sub-step.
func (t *top) flow(seconds float64) {
	g, friction := t.g, float64(t.settings.Friction*seconds)
	for n := range t.sweep.Bands {
		a := &t.bands[n]
		a.StepOverWidth = seconds / g.CellWidth
		a.GravityTerm, a.SpeedLimit, a.FilmScale = t.settings.Gravity*a.StepOverWidth, maxCourant/a.StepOverWidth, 1/(seconds*thinFilm)
		a.Deceleration, a.RampSpeed = extraDeceleration*friction, rampSpeed
		a.Drag, a.Viscous = 2*bedDrag*friction, 12*friction
		// Any less than this is so few quanta that its temperature would be noise.
		a.FilmDepth, a.Ceiling, a.MinFlux = t.filmDepth(), g.CellHeight, g.CellHeight/(1<<36)
	}
	t.run(t.jobs.accelerate)
	g.MayPause()
	if len(t.liquids) > 0 {
		t.sweep.RunInPlace(t.jobs.move)
	}
	t.maxSpeed = 0
	t.measure()
	for c := range t.blocks.Awake.All {
		t.chunks[c].sinks.Each(&g.Layout, c, func(i int) {
			t.lose(i)
			t.planes.Depth[i] = 0
		})
	}
}

// updateDepth follows a change to one cell's liquid, in the middle of a round.
func (t *top) updateDepth(i int) {
	t.planes.Depth[i] = t.fillOf(i) * t.g.CellHeight
	t.maxDepth = max(t.maxDepth, t.planes.Depth[i])
}

// fall drops liquid through holes, by one level.
func (t *top) fall(seconds float64) {
	g := t.g
	for c := range t.blocks.Awake.All {
		t.chunks[c].holes.Each(&g.Layout, c, func(i int) {
			below, fill := i-g.Step[store.Up], t.fillOf(i)
			moved := min(fill, t.room(below))
			if open := g.Map.LiquidOpening(below, store.Up); open < 1 {
				moved = min(moved, t.torricelli(open*g.FaceArea(store.Up), fill*g.CellHeight, seconds))
			}
			if moved*g.CellHeight <= minLeak {
				return
			}
			t.plan(i, below, moved/fill)
			t.commit()
			t.updateDepth(i)
			t.updateDepth(below)
			if moved*g.CellHeight > stillSpeed*thinFilm*seconds {
				t.keepActive(i)
				t.keepActive(below)
			}
		})
	}
}

// eachSpan visits a band's own rows.
func (t *top) eachSpan(band int, visit func(kernel.Span)) {
	t.sweep.Rows(band, func(row sched.Row) {
		if row.Y < 0 || row.IsCopy {
			return
		}
		row.Below = row.TrueBelow
		for _, run := range row.Runs {
			visit(row.Span(run))
		}
	})
}

func (t *top) depthsBand(n int) {
	t.eachSpan(n, func(span kernel.Span) { t.g.Kernels.ShallowDepths(&t.bands[n], span) })
}

func (t *top) accelerateBand(n int) {
	t.eachSpan(n, func(span kernel.Span) {
		span.Col = span.At - t.g.Stride
		t.g.Kernels.ShallowAccelerate(&t.bands[n], span)
	})
}

func (t *top) moveBand(n int) {
	kernels, a := &t.g.Kernels, &t.bands[n]
	for _, stock := range a.Stocks {
		clear(stock.Carry)
	}
	t.sweep.Rows(n, func(row sched.Row) {
		for _, run := range row.Runs {
			if row.Y < 0 {
				kernels.ShallowInverses(a, row.Span(run))
				clear(a.MaxActivity[run.Col:][:run.Len])
				continue
			}
			kernels.ShallowMove(a, row.Span(run))
			for x := run.Col; row.Y == store.ChunkSize-1 && !row.IsCopy && x < run.Col+run.Len; x++ {
				if a.MaxActivity[x] > stillSpeed {
					t.chunks[row.First+x/store.ChunkSize].moving = true
				}
			}
		}
		a.Inverse, a.InverseNext = a.InverseNext, a.Inverse
		if row.IsCopy { // the band above measures the real row
			clear(a.MaxSpeed)
			clear(a.MaxDepth)
		}
	})
}
