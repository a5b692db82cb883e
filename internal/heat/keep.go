package heat

import (
	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
)

// Keep stores or loads the schedule, and what the law has worked out about each cell, after the grid.
func (s *System) Keep(a *archive.Archive) {
	a.Keep("rested", &s.rested)
	a.Keep("limited", &s.Limited)
	a.Keep("traced", &s.Trace.box)
	a.Keep("traces", &s.Trace.records)
	started := s.shapes == s.g.Shapes
	if !a.Flag("started", started) {
		if a.Loading {
			s.shapes = 0
		}
		return
	}
	if !started {
		s.start()
	}
	a.Keep("timings", &s.schedule.chunks)
	a.Keep("wanting", &s.schedule.wanting)
	a.Keep("due", &s.schedule.due)
	s.conductor.keep(a)
}

func (f *fourier) keep(a *archive.Archive) {
	a.Keep("fourier", &f.chunks)
	for _, plane := range f.resist.planes() {
		grid.KeepPlane(f.g, a, "resistance", *plane)
	}
}

func (e *elements) keep(a *archive.Archive) {
	a.Keep("elements", &e.chunks)
	grid.KeepPlane(e.g, a, "capacity", e.limits.Capacity)
	for _, plane := range [...][]float32{e.factor[grid.East], e.factor[grid.South], e.limits.Phase, e.limits.Conductivity} {
		grid.KeepPlane(e.g, a, "figures", plane)
	}
}

func (s *superconduction) keep(a *archive.Archive) { a.Keep("superconducting", &s.active) }
