// Package heat moves energy between solids, fluids and the things that stand among them.
package heat

import (
	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
)

// Law is how heat passes between cells, and between cells and bodies.
type Law interface {
	// Complete fills in a new body's defaults. Its Capacity is 0 unless that was given.
	Complete(g *grid.Grid, b *grid.Body)
	// start returns the law's own state for one world, for the grid's present layout.
	start(s *System) conductor
	// surround trades heat between a body and its cells, and gives them its exhaust.
	surround(s *System, b *grid.Body)
	// inward returns the W/K from a pipe to its contents, and from an item to its storage.
	inward(s *System, b *grid.Body) (contents, storage float64)
	// flow is System.approach or System.pass, for one path.
	flow(s *System, a, b grid.Thermal, conductance float64) (size, whole float64)
}

// conductor is a Law at work in one world.
type conductor interface {
	// rebuild follows a change to a chunk's solids, liquids or faces.
	rebuild(chunk int)
	// conduct runs the chunks that are due, and tells the schedule what it found.
	conduct()
	keep(a *archive.Archive)
}

// Settings can change in play.
type Settings struct {
	Speed float64 // multiplies every conductance
	Sleep bool
}

// System is the heat of one world.
type System struct {
	g        *grid.Grid
	workers  *grid.Workers
	law      Law
	settings Settings

	shapes    uint64    // the grid's, when the members below were made
	conductor conductor // nil until something in a cell can conduct
	schedule  schedule
	stale     grid.Set // scratch

	transfers []transfer
	stirring  bool   // something passed, or nearly did, since this was last cleared
	rested    uint64 // the grid's Version when no body or container had anything to do
	Trace     Trace
	Limited   bool // conduction has at some time been too slow, for want of sub-steps
}

// New adds heat to a grid.
func New(g *grid.Grid, workers *grid.Workers, law Law) *System {
	if _, elements := law.(Elements); elements {
		g.ExactLiquid = true
		g.AllocateSolid() // gases conduct even where there is no solid
	}
	return &System{g: g, workers: workers, law: law, Trace: Trace{g: g}}
}

// Configure applies settings.
func (s *System) Configure(settings Settings) {
	if settings.Speed != s.settings.Speed && s.shapes == s.g.Shapes {
		for c := range s.g.Chunks() {
			s.g.Shocked.Add(c)
		}
	}
	s.settings, s.rested = settings, 0
}

// Step runs one tick.
func (s *System) Step() {
	s.conductCells()
	if s.rested == s.g.Version {
		return
	}
	before := s.g.Version
	if busy := [...]bool{s.runBodies(), s.runBonds(), s.runContainers()}; busy == [3]bool{} {
		s.rested = before
	}
}

// seconds returns the time that heat has to flow in some ticks.
func (s *System) seconds(ticks int64) float64 {
	return float64(float64(ticks) * s.g.Tick * s.settings.Speed)
}

func (s *System) conductCells() {
	g := s.g
	if g.SolidEnergy == nil {
		return
	}
	if s.shapes != g.Shapes {
		s.start()
		for c := range g.Chunks() {
			g.Rebuilt.Add(c)
		}
	}
	s.readNotes()
	if s.schedule.gather(!s.settings.Sleep) == 0 {
		return
	}
	s.conductor.conduct()
	// What heat did to the chunks that it has just measured is no news to it.
	for c := range s.schedule.due.All {
		g.Warmed.Remove(c)
		g.Shocked.Remove(c)
	}
}

// start makes what depends on the grid's layout.
func (s *System) start() {
	s.shapes = s.g.Shapes
	s.schedule.reset(s.g)
	s.stale.Reserve(s.g.Chunks())
	s.conductor = s.law.start(s)
}

func (s *System) readNotes() {
	g := s.g
	for c := range g.Rebuilt.All {
		g.Shocked.Add(c)
		s.stale.Add(c)
		for side := range 6 {
			s.stale.Add(g.ChunkAcross(c, side))
		}
	}
	for c := range s.stale.All {
		g.MayPause()
		s.conductor.rebuild(c)
	}
	for c := range g.Warmed.All {
		s.schedule.hurry(c)
	}
	for c := range g.Shocked.All {
		s.schedule.restart(c)
	}
	for _, set := range [...]*grid.Set{&s.stale, &g.Rebuilt, &g.Warmed, &g.Shocked} {
		set.Clear()
	}
}

// Period returns the ticks from one run of a chunk to the next, or 0 if it is asleep.
func (s *System) Period(chunk int) int {
	if s.shapes != s.g.Shapes || s.schedule.chunks[chunk].level == asleep {
		return 0
	}
	return 1 << s.schedule.chunks[chunk].level
}
