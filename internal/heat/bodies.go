package heat

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// runBodies runs one body after another, and reports whether any had something to do.
func (s *System) runBodies() (busy bool) {
	g := s.g
	loaded := 0
	for id, b := range g.Bodies.All {
		if id.Place() >= loaded && b.Rested == 0 {
			loaded = g.PreloadBodies(id.Place())
		}
		if inside := g.Containers.Get(b.Contents); b.Rested > 0 && (inside == nil || inside.Changed <= b.Rested) && g.ChangedAround(b.Box) <= b.Rested {
			continue
		}
		b.Gained, s.stirring = [grid.BodyPaths]float64{}, b.Power != 0 || b.Exhaust != 0
		if b.Stored == 0 {
			s.law.surround(s, b)
		}
		if b.Stored > 0 || b.Contents != 0 {
			s.warmInward(b)
		}
		if b.Power != 0 {
			s.gainFrom(b.Line, b, grid.ByPower, s.perTick(b.Power))
		}
		hot := b.Overheat > 0 && b.Energy > b.Overheat*b.Capacity
		if hot && !b.Overheated {
			g.Happenings = append(g.Happenings, grid.Happening{What: grid.Overheated, At: b.Box.Min, Body: id, Tag: b.Tag, Value: b.Energy / b.Capacity})
		}
		b.Overheated, b.Rested = hot, g.Version
		if s.stirring {
			busy, b.Rested = true, 0
			g.Version++
		}
	}
	return busy
}

// perTick turns watts into whole quanta, with no bias over many ticks.
func (s *System) perTick(watts float64) float64 {
	return math.Copysign(math.Trunc(math.Abs(watts)*s.g.Tick/s.g.Joule+dither(s.g.Ticks)), watts)
}

// gainFrom gives a body what it accepts of some quanta, and books them.
func (s *System) gainFrom(line matter.Line, b *grid.Body, path int, quanta float64) {
	quanta = b.Thermal().Accepts(quanta)
	b.Energy += quanta
	b.Gained[path] += quanta
	s.g.Ledger.On(line).Energy.Gain(quanta)
}

// give passes what both accept of some quanta from a body to a lump that was just read as t.
func (s *System) give(b *grid.Body, path int, to grid.Lump, t grid.Thermal, quanta float64) float64 {
	if quanta == 0 {
		return 0
	}
	quanta = t.Accepts(-b.Thermal().Accepts(-quanta))
	b.Energy -= quanta
	b.Gained[path] -= quanta
	s.g.Nudge(to, t, quanta)
	s.Trace.note(to, Bodies, quanta, 1)
	return quanta
}

// exhaust gives a cell's lump what it accepts of some of a body's exhaust heat, and returns that.
func (s *System) exhaust(b *grid.Body, to grid.Lump, quanta float64) float64 {
	t := s.g.Thermal(to)
	quanta = t.Accepts(quanta)
	s.g.Nudge(to, t, quanta)
	s.g.Ledger.On(b.Line).Energy.Gain(quanta)
	s.Trace.note(to, Bodies, quanta, 1)
	return quanta
}

// warmInward trades heat between a pipe and its contents, or an item and its storage.
func (s *System) warmInward(b *grid.Body) {
	toContents, toStorage := s.law.inward(s, b)
	inside := grid.Lump{Kind: grid.InContainer, ID: b.Contents}
	if t := s.g.Thermal(inside); t.Capacity > 0 {
		s.give(b, grid.ByContents, inside, t, s.worthwhile(s.law.flow(s, b.Thermal(), t, toContents)))
	}
	if b.Stored > 0 {
		s.gainFrom(matter.LineStorage, b, grid.ByStorage, s.worthwhile(s.law.flow(s, reservoir(b.Stored), b.Thermal(), toStorage)))
	}
}

// runBonds reports whether any bond had something to do.
func (s *System) runBonds() bool {
	g := s.g
	s.stirring = false
	for id, bond := range g.Bonds.All {
		if !g.Exists(bond.Ends[0]) || !g.Exists(bond.Ends[1]) {
			g.Bonds.Remove(id)
			continue
		}
		a, b := g.Thermal(bond.Ends[0]), g.Thermal(bond.Ends[1])
		if a.Capacity == 0 || b.Capacity == 0 {
			continue
		}
		gain := s.move(bond.Ends[0], bond.Ends[1], s.worthwhile(s.approach(a, b, s.passage(bond.Conductance), 1, 1)))
		for _, end := range bond.Ends {
			if gain = -gain; end.Kind == grid.InBody {
				g.Bodies.Get(end.ID).Gained[grid.ByBonds] += gain
			}
		}
	}
	return s.stirring
}
