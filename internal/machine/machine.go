// Package machine runs devices: things that move heat or matter and book what they add.
package machine

import (
	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Device is anything that runs on every tick.
type Device interface {
	run(s *System, g *grid.Grid)
	hash(h *matter.Hash)
}

// System is the devices of one world.
type System struct {
	Devices      grid.Slots[Device]
	Furnaces     grid.Slots[Furnace]
	Items        []Item
	parcel, held matter.Stock // scratch
	takers       []grid.Lump  // scratch
}

// Step runs every device for one tick, in the order of their places.
func (s *System) Step(g *grid.Grid) {
	for _, d := range s.Devices.All {
		(*d).run(s, g)
	}
	for _, f := range s.Furnaces.All {
		s.runFurnace(g, f)
	}
}

// Hash mixes in the devices' state.
func (s *System) Hash(h *matter.Hash) {
	for id, d := range s.Devices.All {
		h.Word(uint64(id))
		(*d).hash(h)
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
