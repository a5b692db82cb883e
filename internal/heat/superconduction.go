package heat

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Superconduction is Space Station 13's law: only very hot tiles, and those that
// they draw in, pass heat through floors, walls and windows. Bodies follow Fourier.
type Superconduction struct{ Fourier }

const (
	startKelvin, stopKelvin = 493.15, 303.15
	ignoredGap              = 0.5  // K
	leastAirCapacity        = 0.52 // J/K
	windowCoupling          = 0.1

	spaceKelvin, spaceCapacity = 2.7, 700000 // J/K
	spaceCoupling              = 0.4         // across a side
	radiatingKelvin            = 273.15
	radiatingCoupling          = 0.08

	// mostCoupling keeps a tile with every path in use from overshooting at a raised speed.
	mostCoupling = 1.0 / 7
)

type superconduction struct {
	*System
	active []grid.Mask // by chunk
	drawn  []int       // the cells that join at the end of this tick
}

func (Superconduction) start(s *System) conductor {
	s.g.HeatIgnores = startKelvin - 1 // no tile starts so cool, and one that is active needs no telling
	return &superconduction{System: s, active: make([]grid.Mask, s.g.Chunks())}
}

func (*superconduction) rebuild(int) {}

// part is a lump with its coefficient.
type part struct {
	grid.Lump
	grid.Thermal
	coupling float64
}

func solidPart(g *grid.Grid, i int) part {
	l := grid.CellLump(i, grid.CellSolid)
	if !g.HasSolid(i) {
		return part{Lump: l}
	}
	coupling := g.Materials[g.Material[i]].Coupling
	if g.Flags[i]&grid.Insulated != 0 {
		coupling *= g.Insulation
	}
	return part{l, g.Thermal(l), coupling}
}

// tileAt returns what stands for a tile: its air if it has enough, else its solid.
func tileAt(g *grid.Grid, i int) part {
	if l := grid.CellLump(i, grid.CellGas); !isWall(g, i) {
		if t := g.Thermal(l); t.Capacity*g.Joule >= leastAirCapacity {
			return part{l, t, solidPart(g, i).coupling}
		}
	}
	return solidPart(g, i)
}

func (s *superconduction) isActive(i int) bool {
	return s.active[s.g.ChunkOf(i)].Has(s.g.PlaceInChunk(i))
}

func (s *superconduction) conduct() {
	g, due := s.g, &s.schedule.due
	for c := range due.All {
		s.review(c)
	}
	for c := range due.All {
		s.active[c].Each(g, c, s.planTile)
	}
	s.applyTransfers()
	for c := range due.All {
		s.active[c].Each(g, c, s.loseToSpace)
	}
	for _, i := range s.drawn {
		if t := tileAt(g, i); t.Capacity > 0 && t.Temperature() > stopKelvin && g.Flags[i].Kind() != grid.Outside {
			s.active[g.ChunkOf(i)].Add(g.PlaceInChunk(i))
		}
	}
	s.drawn = s.drawn[:0]
	for c := range due.All {
		wait := 0.0
		if s.active[c].Any() {
			wait = 1
		}
		s.schedule.finish(c, wait)
	}
}

// review starts the tiles of a chunk that are hot enough, and stops those that have cooled.
func (s *superconduction) review(c int) {
	g, was, n := s.g, s.active[c], -1
	if s.Period(c) == 0 { // only a margin, so nothing has changed
		return
	}
	s.active[c] = grid.Mask{}
	for i := range g.ChunkCells(c) {
		n++
		if g.Flags[i].Kind() == grid.Outside {
			continue
		}
		if t := tileAt(g, i); t.Energy > startKelvin*t.Capacity || was.Has(n) && t.Capacity > 0 && t.Temperature() >= stopKelvin {
			s.active[c].Add(n)
		}
	}
}

// share returns the quanta that pass from a to b: the coupling's share of the way to equilibrium.
func (s *superconduction) share(a, b grid.Thermal, coupling float64) float64 {
	if a.Capacity == 0 || b.Capacity == 0 || math.Abs(a.Temperature()-b.Temperature()) <= ignoredGap {
		return 0
	}
	return math.Trunc(coupling * (a.Temperature() - b.Temperature()) / (1/a.Capacity + 1/b.Capacity))
}

// blockedSides visits the neighbours of a tile that its air cannot reach.
func (s *superconduction) blockedSides(i int, visit func(j, side int)) {
	g := s.g
	for side := range 6 {
		axis, j := grid.Axis(side%3), i+stepToward(g, side)
		if axis >= g.Axes || j < 0 || j >= g.Cells || g.Flags[j] == 0 || g.Openness(min(i, j), axis) == 1 {
			continue
		}
		if resistance, _ := barred(g, min(i, j), axis); !math.IsInf(resistance, 1) {
			visit(j, side)
		}
	}
}

func (s *superconduction) planTile(i int) {
	g, own := s.g, tileAt(s.g, i)
	scaled := func(coupling float64) float64 { return min(coupling*s.settings.Speed, mostCoupling) }
	if floor := solidPart(g, i); own.Kind == grid.CellGas {
		s.plan(own.Lump, floor.Lump, s.share(own.Thermal, floor.Thermal, scaled(floor.coupling)))
	}
	s.blockedSides(i, func(j, side int) {
		other, both := tileAt(g, j), s.isActive(j)
		coupling := other.coupling
		switch {
		case both && j < i:
			return
		case own.Kind == grid.CellGas && other.Kind == grid.CellGas:
			coupling = windowCoupling
		case both: // the game takes whichever tile it reaches second
			coupling = (own.coupling + other.coupling) / 2
		}
		quanta := s.share(own.Thermal, other.Thermal, scaled(coupling))
		s.plan(own.Lump, other.Lump, quanta)
		s.Trace.noteFace(own.Lump, other.Lump, side, quanta, 1)
		s.drawn = append(s.drawn, j)
	})
}

// loseToSpace cools a tile across its sides, and its solid wherever it is.
func (s *superconduction) loseToSpace(i int) {
	g := s.g
	space := grid.Thermal{Energy: spaceKelvin * spaceCapacity / g.Joule, Capacity: spaceCapacity / g.Joule}
	lose := func(p part, coupling float64) {
		quanta := g.Warm(p.Lump, -s.share(p.Thermal, space, min(coupling*s.settings.Speed, 1)))
		g.Ledger.On(matter.LineRadiation).Energy.Gain(quanta)
		s.Trace.note(p.Lump, Radiation, quanta, 1)
	}
	s.blockedSides(i, func(j, _ int) {
		if g.IsSpace(j) {
			lose(tileAt(g, i), spaceCoupling)
		}
	})
	if p := solidPart(g, i); p.Energy > radiatingKelvin*p.Capacity {
		lose(p, radiatingCoupling)
	}
}
