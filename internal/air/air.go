// Package air moves gas between cells, and decides which cells need moving.
//
// A tick is one or more rounds of sub-steps. Before each round, chunks wake and
// sleep, and groups trade with what borders them or are suspended. Nothing
// travels more than a cell in a sub-step, so a margin of one chunk around
// whatever is stirring lasts a round.
package air

import (
	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
)

// roundSteps is the most sub-steps between two looks at what is awake.
const roundSteps = grid.ChunkSize

// Law is how gas crosses a face.
type Law interface {
	// Speed returns the default air speed in m/s.
	Speed(g *grid.Grid) float64
	// Layering returns the default speed of layering, over the air speed.
	Layering() float64
	// Pace turns settings into the figures for one sub-step.
	Pace(g *grid.Grid, s Settings) Pace
	// head returns what the flow evens out between cells.
	head(g *grid.Grid, i int) float64
	// kernels returns those that prime a row and step it.
	kernels(set *kernel.Set) (gauge, step func(*kernel.Air, kernel.Span))
	// push returns the pascals, east and south, on a loose object in a cell.
	push(s *System, i int) (x, y float64)
}

// Pace is a Law's figures. Speeds are in cells per sub-step, by axis.
type Pace struct {
	SubSteps         int     // in a tick
	Inertial         bool    // faces keep their wind, and gas does work as it expands
	ByMass           bool    // gas is weighed, and Gain is the share of a difference that crosses
	Level            float64 // the relative difference across a face under which it is at rest
	Keep             float64
	Gain, Limit, Mix [3]float64
}

// Settings can change in play.
type Settings struct {
	Speed, Mixing float64 // m/s
	Layering      float64 // m/s; 0 for none
	Sleep, Flow   bool
}

// System is the air of one world.
type System struct {
	g        *grid.Grid
	workers  *grid.Workers
	law      Law
	grouping Grouping // nil for none
	layering Layering // nil for none
	settings Settings
	pace     Pace
	floor    float64 // see kernel.Air.Floor

	shapes uint64       // the grid's, when the members below were made
	open   [2][]float32 // see kernel.Air.OpenEast
	chunks []chunk
	// Stirred chunks have gas that is uneven. Awake ones are those and their
	// margins. Swept ones are awake and have something to step.
	stirred, awake, swept grid.Set
	changing, stale       grid.Set // scratch
	calm                  grid.Set // scratch: found not to be stormy
	unreviewed            int      // sub-steps since every awake chunk was looked at
	planned               int      // the threads for which sweep is planned; 0 if it is stale

	sweep    grid.Sweep
	bands    []band
	pipeline pipeline
	jobs     struct{ copySeams, flow, settle func(int) } // bound once, so as not to allocate
	trade    trade
	slides   []slide
	slid     []float64 // what each slide moves, plane by plane
	traders  grid.Set  // the groups that are trading this round
}

// New adds air to a grid.
func New(g *grid.Grid, workers *grid.Workers, law Law, grouping Grouping, layering Layering) *System {
	const floorPascals = 10
	s := &System{g: g, workers: workers, law: law, grouping: grouping, layering: layering, floor: floorPascals / g.Pascal()}
	s.jobs.copySeams, s.jobs.flow, s.jobs.settle = s.copySeams, s.flowBand, s.settleBand
	g.Grouping, s.pipeline.job = s, s.runCrew
	return s
}

// Configure applies settings.
func (s *System) Configure(settings Settings) {
	rouse := settings.Sleep != s.settings.Sleep || settings.Flow != s.settings.Flow || (settings.Layering == 0) != (s.settings.Layering == 0)
	s.settings, s.pace = settings, s.law.Pace(s.g, settings)
	s.Refit()
	if !rouse {
		return
	}
	s.g.SuspendAll()
	for c := range s.chunks {
		s.g.Touched.Add(c)
		if !settings.Flow {
			s.setAwake(c, false)
		}
	}
	s.refreshStale()
}

// Refit must follow any change to the grid's layout.
func (s *System) Refit() {
	g := s.g
	if s.shapes == g.Shapes {
		return
	}
	s.shapes, s.pace, s.planned = g.Shapes, s.law.Pace(g, s.settings), 0
	s.open = [2][]float32{grid.NewPlane[float32](g), grid.NewPlane[float32](g)}
	s.chunks, s.bands, s.pipeline.stages = make([]chunk, g.Chunks()), nil, nil
	for _, set := range []*grid.Set{&s.stirred, &s.awake, &s.swept, &s.changing, &s.stale, &s.calm} {
		set.Clear()
		set.Reserve(g.Chunks())
	}
}

// SubSteps returns how many a tick has.
func (s *System) SubSteps() int { return s.pace.SubSteps }

// Step runs one tick.
func (s *System) Step() {
	g := s.g
	if !s.settings.Flow || len(g.Gas) == 0 {
		return
	}
	s.regroup(&g.Newborn)
	g.Newborn.Clear()
	for c := range g.Drifted.All {
		if !s.awake.Has(c) && s.hasSingleGas(c) {
			g.Touched.Add(c)
		}
	}
	g.Drifted.Clear()
	s.runRounds()
	// By now, what a vent or a breath added before this tick has spread.
	if g.Ticks%regroupEvery == regroupOn {
		s.regroup(&g.Ungrouped)
	}
}

func (s *System) runRounds() {
	g := s.g
	rounds := (s.pace.SubSteps + roundSteps - 1) / roundSteps
	for left := s.pace.SubSteps; rounds > 0; rounds-- {
		if s.awake.Len()+g.Touched.Len()+g.Restless.Len() == 0 {
			return
		}
		steps := left / rounds
		left -= steps
		s.wake(steps)
		for s.suspendOverflowing(steps) {
			s.wake(0)
		}
		s.exchange(steps)
		s.flow(steps)
		s.layer(s.pace.SubSteps-left-steps, steps)
	}
}

// Flows implements grid.GroupLaw.
func (s *System) Flows() bool { return s.settings.Flow }

// Upsets implements grid.GroupLaw.
func (s *System) Upsets(room *grid.Room, cell, change *grid.Sample) bool {
	return s.g.Ticks > 0 && s.settings.Sleep && s.grouping != nil && s.grouping.upsets(s, room, cell, change)
}

// Absorbs implements grid.GroupLaw.
func (s *System) Absorbs(room *grid.Room, cell, parcel *grid.Sample) bool {
	return s.grouping.absorbs(s, room, cell, parcel)
}

// UpsetByHeat implements grid.GroupLaw.
func (s *System) UpsetByHeat(room *grid.Room, mean, uneven float64) bool {
	return s.grouping.upsetByHeat(s, room, mean, uneven)
}

// FastestFor returns the air speed at which gas crosses 200,000 cells in the user's tick.
// Any faster, and one call could take minutes.
func FastestFor(g *grid.Grid) float64 { return 200000 * leastPitch(g) / (g.Tick * g.Slices) }
