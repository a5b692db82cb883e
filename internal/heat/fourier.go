package heat

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/matter"
)

// Fourier is the physical law: materials in series, and a film between a fluid and a solid.
type Fourier struct {
	Film float64 // W/(m²·K), for air at one atmosphere
}

const (
	// stepKelvin is the most that a slow chunk's temperatures could move in one of its
	// steps, if every path of a lump were as strong as its strongest.
	stepKelvin = 0.02
	// mostSubSteps bounds the cost of cells that are too small for the user's tick. Past
	// it they conduct too slowly, but never overshoot.
	mostSubSteps = 4096
)

type fourier struct {
	Fourier
	*System
	resist resistances
	chunks []fourierChunk

	swept          grid.Set // the due chunks in or beside which something conducts
	sweep          grid.Sweep
	bands          []fourierBand
	subSteps       float64
	jobs           struct{ copySeams, conduct func(int) }
	deposits       deposits
	radiated, lost []transfer // between solids, and to the sky
}

// within is the place in fourierChunk.pace after the two axes.
const within = 2

type fourierChunk struct {
	outsides         grid.Mask // the cells of a planet's air that touch a solid
	wet, exposed     grid.Mask // cells with liquid; solids that could radiate
	longest          float64   // s: the longest step that its solids take without being limited
	conducts, floors bool      // it has a solid or a barrier that does; a path to or through a floor

	// These hold for one turn.
	pace         [3]float64 // 1/s of one sub-step: east, south and within
	grouped      bool       // some cell's gas is held by a group
	groupLongest float64    // s: longest, for the gas of its groups
	flow, change float64    // see kernel.Fourier

	wetOwed, wetWait int64 // ticks since its liquid's paths last ran; the most that they may wait

	hasVacuum bool    // when it last ran
	unchecked float64 // quanta that a cell may have gained since spill last looked
}

func (law Fourier) start(s *System) conductor {
	f := &fourier{Fourier: law, System: s, chunks: make([]fourierChunk, s.g.Chunks())}
	f.resist.allocate(s.g)
	f.swept.Reserve(s.g.Chunks())
	f.jobs.copySeams, f.jobs.conduct = f.copySeams, f.conductBand
	return f
}

func (f *fourier) conduct() {
	g, due := f.g, &f.schedule.due
	f.planTurn()
	f.sweep.Plan(g, &f.swept, f.workers.Threads)
	f.prepareBands()
	for step := range int(f.subSteps) {
		g.MayPause()
		for b := range f.bands {
			f.bands[b].Dither = dither(g.Ticks + int64(step))
		}
		f.traceFaces()
		if len(f.sweep.Bands) > 1 {
			f.workers.Run(len(f.sweep.Bands), f.jobs.copySeams)
		}
		f.workers.Run(len(f.sweep.Bands), f.jobs.conduct)
		for c := range due.All {
			f.chunks[c].outsides.Each(g, c, g.Restore)
		}
	}
	for c := range due.All {
		if info := &f.chunks[c]; info.flow > 0 {
			g.MayPause()
			f.deposits.collect(g, c, info.grouped)
			f.spill(c)
			info.change *= f.subSteps
		}
	}
	f.deposits.settle(g, f.measureGroup)

	for c := range due.All {
		f.planSidePaths(c)
	}
	f.applyRadiation()
	f.applyTransfers()
	for c := range due.All {
		f.schedule.finish(c, f.wait(c))
	}
}

// planTurn works out how long each due chunk runs for, and in how many sub-steps.
func (f *fourier) planTurn() {
	g, due := f.g, &f.schedule.due
	f.subSteps = 1
	for c := range due.All {
		f.subSteps = max(f.subSteps, f.seconds(f.schedule.owed(c))/f.chunks[c].longest)
	}
	most := math.Ceil(mostSubSteps / g.Slices)
	f.Limited = f.Limited || f.subSteps > most
	f.subSteps = min(math.Ceil(f.subSteps), most)
	f.swept.Clear()
	for c := range due.All {
		info := &f.chunks[c]
		near := info.conducts
		for side := 0; side < 6 && !near; side++ {
			beside := g.ChunkAcross(c, side)
			near = beside >= 0 && f.chunks[beside].conducts
		}
		if near {
			f.swept.Add(c)
		}
		for n, ticks := range [3]int64{f.schedule.owedAcross(c, grid.East), f.schedule.owedAcross(c, grid.South), f.schedule.owed(c)} {
			info.pace[n] = f.subSteps / f.seconds(ticks)
		}
		info.flow, info.change, info.grouped, info.groupLongest = 0, 0, g.Groups[c] > 0, math.Inf(1)
	}
}

// wait returns the most ticks until a chunk must run again, or 0 if it is at rest.
func (f *fourier) wait(c int) float64 {
	info := &f.chunks[c]
	wait := 0.0
	if info.flow*f.seconds(1) >= leastFlow {
		wait = min(stepKelvin/info.change*float64(f.schedule.owed(c)), min(info.longest, info.groupLongest)/f.seconds(1))
	}
	if most := float64(info.wetWait); info.wetOwed > 0 && (wait == 0 || most < wait) {
		return most
	}
	return wait
}

// measure counts, for the schedule, a path outside the kernel that passed some
// quanta in some ticks. capacity is that of its smaller end.
func (f *fourier) measure(c int, size float64, ticks int64, capacity float64) {
	info := &f.chunks[c]
	info.flow = max(info.flow, size/f.seconds(ticks))
	info.change = max(info.change, size*sidePaths/capacity)
}

// measureGroup counts, for the schedule, a group that conduction moved by some kelvin.
func (f *fourier) measureGroup(room *grid.Room, kelvin float64) {
	a := &f.bands[0]
	longest := a.Film * min(a.FloorFilm, 1) / math.Sqrt(kernel.GasPaths/room.Mean.Capacity)
	for _, c := range room.Chunks {
		info := &f.chunks[c]
		info.change, info.groupLongest = max(info.change, math.Abs(kelvin)*kernel.GasPaths), min(info.groupLongest, longest)
	}
}

// spill books whatever would take a cell past exact counting.
func (f *fourier) spill(c int) {
	g, info := f.g, &f.chunks[c]
	info.unchecked += float64(info.flow * f.seconds(f.schedule.owed(c)))
	if info.unchecked < grid.MostSolid/64 {
		return
	}
	info.unchecked = 0
	for i := range g.ChunkCells(c) {
		for _, plane := range [2][]float64{g.SolidEnergy, g.Energy} {
			if excess := plane[i] - grid.MostSolid; excess > 0 {
				plane[i] -= excess
				g.Ledger.On(matter.LineRange).Energy.Gain(-excess)
			}
		}
	}
}
