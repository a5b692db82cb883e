// Package machine runs pipes, and devices: things that move heat or matter and book what they add.
package machine

import (
	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// System is the pipes and devices of one world.
type System struct {
	g *grid.Grid
	// Work makes gas cool as it leaves a vessel, and cost work to compress. A game's pumps do neither.
	Work      bool
	LineSpeed float64 // cells a second
	// Freezes reports whether a packet is so cold that it breaks its line. It may be nil.
	Freezes func(grid.Vessel) bool

	Devices  grid.Slots[*Device]
	Furnaces grid.Slots[Furnace]
	Items    []Item
	plumbing

	rested       uint64 // the grid's Version when no device had anything to do
	bound        binding
	parcel, held matter.Stock // scratch
	takers       []grid.Lump  // scratch
	unowned      Device       // takes the report of a leak
}

// binding is what the ends of devices were looked up in.
type binding struct {
	shapes uint64
	pipes  grid.Edition
}

func (s *System) binding() binding { return binding{s.g.Shapes, s.edition} }

// New adds machines to a grid.
func New(g *grid.Grid) *System {
	return &System{g: g, plumbing: plumbing{segments: map[Port]*Segment{}}}
}

// Step runs one tick: lines advance, and then devices run in the order of their places.
func (s *System) Step() {
	g := s.g
	if now := s.binding(); now != s.bound {
		s.bound, s.rested = now, 0
		for _, d := range s.Devices.All {
			s.bind(*d)
		}
	}
	s.advanceLines()
	if before := g.Version; s.rested != before {
		busy := false
		for _, d := range s.Devices.All {
			busy = s.run(*d) || busy
		}
		if !busy {
			s.rested = before
		}
	}
	s.burst()
	for _, f := range s.Furnaces.All {
		s.runFurnace(g, f)
	}
}

// Hash mixes in the state of pipes and devices.
func (s *System) Hash(h *matter.Hash) {
	for id, entry := range s.Devices.All {
		d := *entry
		h.Word(uint64(id))
		for _, figure := range [...]float64{d.Throttle, d.Energy, d.owed} {
			h.Float(figure)
		}
		d.Action.Hash(h)
	}
	for _, pipe := range s.Laid {
		if pipe != nil {
			h.Word(uint64(s.g.Number(s.g.Index(pipe.At)))<<32 | uint64(pipe.Layer)<<24 | uint64(len(pipe.outs))<<8 | uint64(pipe.turn))
			h.Word(uint64(pipe.Container()))
		}
	}
	for id, f := range s.Furnaces.All {
		h.Word(uint64(id))
		for _, stack := range f.Waiting {
			h.Word(uint64(stack.Item)<<32 | uint64(stack.Units))
		}
		for _, grams := range f.Reagents {
			h.Word(uint64(grams))
		}
	}
}
