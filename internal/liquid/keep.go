package liquid

import (
	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
)

// Keep stores or loads which chunks are awake, and what the view knows of them, after the grid. It leaves out the Floaters.
func (s *System) Keep(a *archive.Archive) {
	a.Keep("limited", &s.Limited)
	a.Keep("stiffening", &s.stiffening)
	fitted := s.shapes == s.g.Shapes
	switch kept := a.Flag("fitted", fitted); {
	case kept && !fitted:
		s.forget()
		s.listFluids()
	case fitted && !kept:
		s.shapes = 0
	}
	if s.shapes == s.g.Shapes {
		s.keepView(a)
	}
	s.g.KeepInbox(a, &s.inbox)
}

func (s *System) keepView(a *archive.Archive) {
	a.Keep("chunks", &s.chunks)
	s.g.KeepChunks(a, "stirred", &s.stirred)
	s.g.KeepChunks(a, "awake", &s.awake)
	switch moving := a.Flag("moving", s.view != nil); {
	case moving && s.view == nil:
		s.start()
	case !moving && s.view != nil:
		s.view, s.side = nil, nil
	}
	if s.view != nil {
		s.view.keep(a)
	}
}

func (t *top) keep(a *archive.Archive) {
	p := &t.planes
	for _, plane := range [...][]float64{p.Depth, p.Viscosity, p.Base, p.TrialEast, p.TrialSouth} {
		grid.KeepPlane(t.g, a, "figures", plane)
	}
	grid.KeepPlane(t.g, a, "open", p.OpenEast)
	grid.KeepPlane(t.g, a, "open", p.OpenSouth)
	a.Keep("fastest", &t.fastest)
	a.Keep("deepest", &t.deepest)
}

func (v *side) keep(a *archive.Archive) {
	for _, plane := range [...][]float64{v.fill, v.hollow, v.weight, v.density} {
		grid.KeepPlane(v.g, a, "figures", plane)
	}
	grid.KeepPlane(v.g, a, "tube", v.tubeOf)
	a.Keep("tubes", &v.tubes)
	a.Keep("oneair", &v.oneAir)
	a.Keep("unit", &v.unit)
}
