package heat

import (
	"math"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/thermo"
)

// Fourier is the physical law: materials in series, and a film between a fluid and a solid.
type Fourier struct {
	Film float64 // W/(m²·K), for air at one atmosphere
}

const (
	// stepKelvin is the maximum by which a slow chunk's temperatures could move in one of its
	// steps, if every path of a lump were as strong as its strongest.
	stepKelvin = 0.02
	// maxSubSteps bounds the cost of cells that are too small for the user's tick. Past
	// it they conduct too slowly, but never overshoot.
	maxSubSteps = 4096
)

type fourier struct {
	Fourier
	*System
	resist resistances
	chunks []fourierChunk

	swept store.Set // the due chunks in or beside which something conducts

	bands    []fourierBand
	subSteps float64
	job      func(band int) // bound once, so as not to allocate

	radiated, lost []transfer // between solids, and to the sky
}

// within is the place in fourierChunk.rate after the two axes.
const within = 2

type fourierChunk struct {
	outsides         store.Mask    `save:"cache"` // the cells of a planet's air that touch a solid
	wet              store.Mask    `save:"cache"` // cells with liquid
	exposed          [6]store.Mask `save:"cache"` // by side: solids that could radiate
	maxStep          float64       `save:"cache"` // s: the longest step that its solids take without being limited
	conducts, floors bool          `save:"cache"` // it has a solid or a barrier that does; a path to or through a floor

	// These hold for one step.
	rate         [3]float64 `save:"cache"` // 1/s of one sub-step: east, south and within
	grouped      bool       `save:"cache"` // some cell's gas is held by a group
	groupMaxStep float64    `save:"cache"` // s: longest, for the gas of its groups
	flow, change float64    `save:"cache"` // see kernel.Fourier

	wetOwed int64 `save:"wetowed,0.."` // ticks since its liquid's paths last ran; the maximum that they may wait
	wetWait int64 `save:"wetwait"`

	hasVacuum bool    `save:"hasvacuum"`     // when it last ran
	unchecked float64 `save:"unchecked,any"` // quanta that a cell may have gained since shed last looked
}

func (law Fourier) conductor(s *System) conductor {
	f := &fourier{Fourier: law, System: s}
	f.job = f.conductBand
	declareCache(s, &f.resist.bulk[store.East], "bodyeast", noPath)
	declareCache(s, &f.resist.bulk[store.South], "bodysouth", noPath)
	declareCache(s, &f.resist.solid[store.East], "solideast", noPath)
	declareCache(s, &f.resist.solid[store.South], "solidsouth", noPath)
	declareCache(s, &f.resist.floor, "floor", noPath)
	return f
}

func (f *fourier) start() {
	g, r := f.g, &f.resist
	f.chunks = make([]fourierChunk, g.Chunks())
	f.swept.Reserve(g.Chunks())
	store.Allocate(&g.Store, &r.bulk[store.East], &r.bulk[store.South], &r.solid[store.East], &r.solid[store.South], &r.floor)
}

func (f *fourier) conduct() {
	g, due := f.g, &f.schedule.Due
	f.planStep()
	f.sweep.Plan(&f.swept, g.Workers.Threads)
	f.prepareBands()
	for step := range int(f.subSteps) {
		g.MayPause()
		for b := range f.bands {
			f.bands[b].Dither = dither(g.Ticks + int64(step))
		}
		f.traceFaces()
		f.sweep.RunInPlace(f.job)
		for c := range due.All {
			f.chunks[c].outsides.Each(&g.Layout, c, g.Gas.Restore)
		}
	}
	for c := range due.All {
		if info := &f.chunks[c]; info.flow > 0 {
			g.MayPause()
			f.claim.Commit(c)
			f.shedExcess(c)
			info.change *= f.subSteps
		}
	}
	f.claim.Settle(f.measureGroup)

	for c := range due.All {
		f.planSidePaths(c)
	}
	f.applyRadiation()
	f.applyTransfers()
	for c := range due.All {
		f.schedule.Finish(c, f.wait(c))
	}
}

// planStep works out how long each due chunk runs for, and in how many sub-steps.
func (f *fourier) planStep() {
	g, due := f.g, &f.schedule.Due
	f.subSteps = 1
	for c := range due.All {
		f.subSteps = max(f.subSteps, f.seconds(f.schedule.Owed(c))/f.chunks[c].maxStep)
	}
	limit := math.Ceil(maxSubSteps / g.Slices)
	f.Limited = f.Limited || f.subSteps > limit
	f.subSteps = min(math.Ceil(f.subSteps), limit)
	f.swept.Clear()
	for c := range due.All {
		info := &f.chunks[c]
		if f.anyNear(c, func(near *fourierChunk) bool { return near.conducts }) {
			f.swept.Add(c)
		}
		owed := [3]int64{f.schedule.OwedAcross(c, store.East), f.schedule.OwedAcross(c, store.South), f.schedule.Owed(c)}
		for n, ticks := range owed {
			info.rate[n] = f.subSteps / f.seconds(ticks)
		}
		info.flow, info.change = 0, 0
		info.grouped, info.groupMaxStep = g.Gas.HasGroupsIn(c), math.Inf(1)
	}
}

// wait returns the maximum ticks until a chunk must run again, or 0 if it is at rest.
func (f *fourier) wait(c int) float64 {
	info := &f.chunks[c]
	wait, longest := 0.0, min(info.maxStep, info.groupMaxStep)
	// A gap too small to pass a whole quantum in the longest step may never close.
	if info.flow*f.seconds(1) >= minFlow && info.flow*max(longest, f.seconds(1)/f.subSteps) >= 2 {
		wait = min(stepKelvin/info.change*float64(f.schedule.Owed(c)), longest/f.seconds(1))
	}
	if limit := float64(info.wetWait); info.wetOwed > 0 && (wait == 0 || limit < wait) {
		return limit
	}
	return wait
}

// measure counts, for the schedule, a path outside the kernel that passed some
// quanta in some ticks. capacity is that of its smaller end.
func (f *fourier) measure(c int, size float64, ticks int64, capacity float64) {
	info := &f.chunks[c]
	info.flow = max(info.flow, size/f.seconds(ticks))
	info.change = max(info.change, thermo.Temperature(size*sidePaths, capacity))
}

// measureGroup counts, for the schedule, a group that conduction moved by some kelvin.
func (f *fourier) measureGroup(group *state.Group, kelvin float64) {
	a := &f.bands[0]
	maxStep := a.Film * min(a.FloorFilm, 1) / math.Sqrt(kernel.GasPaths/group.Mean.Capacity)
	for _, c := range group.Chunks {
		info := &f.chunks[c]
		info.change = max(info.change, math.Abs(kelvin)*kernel.GasPaths)
		info.groupMaxStep = min(info.groupMaxStep, maxStep)
	}
}

// shedExcess looks, now and then, for energy that would take a cell past exact counting.
func (f *fourier) shedExcess(c int) {
	info := &f.chunks[c]
	info.unchecked += float64(info.flow * f.seconds(f.schedule.Owed(c)))
	if info.unchecked >= state.MaxSolid/64 {
		info.unchecked = 0
		f.claim.Shed(c)
	}
}

// anyNear reports whether a chunk, or one that shares a face with it, passes a test.
func (f *fourier) anyNear(c int, test func(*fourierChunk) bool) bool {
	found := test(&f.chunks[c])
	for side := 0; side < 6 && !found; side++ {
		beside := f.g.ChunkAcross(c, side)
		found = beside >= 0 && test(&f.chunks[beside])
	}
	return found
}
