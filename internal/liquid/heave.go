package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// Nothing holds back water that swells as it freezes. It pushes through full cells, even those of ice, to
// the nearest that have room. Each passes on as much as it gets: liquid if it has any, or else ice.
// Volumes are in cells.

// heave is the full cells around those that have swollen, and the cells with room that border them.
type heave struct {
	placeOf []int32 // for each cell: 1 more than its place in cells
	cells   []heaved
	order   []int32 // places, by rising distance

	held, parcel, ice matter.Stock // scratch
}

type heaved struct {
	cell     int
	distance int     // in cells, to room; −1 if there is none
	swelling float64 // its own
	load     float64 // that, and what is pushed into it
	admits   float64 // the share of its load for which there is room
}

// minRoom is the least room that is worth pushing into.
const minRoom = 1e-4

// heaveIce pushes aside the swelling in the disturbed chunks.
func (s *System) heaveIce() {
	h := &s.heave
	if !s.g.Liquid.HasSwollen() {
		return
	}
	for c := range s.g.Each(&s.disturbed) {
		for i := range s.g.CellsIn(c) {
			if s.g.Liquid.SwellingAt(i) >= state.MinSwelling && !s.g.Map.IsWall(i) {
				s.includeInHeave(i)
			}
		}
	}
	s.findRoom()
	s.shareRoom()
	for n := len(h.order) - 1; n >= 0; n-- {
		s.pushOn(&h.cells[h.order[n]])
	}
	for _, own := range h.cells {
		h.placeOf[own.cell] = 0
	}
	h.cells, h.order = h.cells[:0], h.order[:0]
}

func (s *System) includeInHeave(i int) {
	h := &s.heave
	store.Allocate(&s.g.Store, &h.placeOf)
	if h.placeOf[i] == 0 {
		h.cells = append(h.cells, heaved{cell: i, distance: -1})
		h.placeOf[i] = int32(len(h.cells))
	}
}

// openAround returns the cells to which one has a wide way for liquid.
func (s *System) openAround(i int, buffer *[4]int) []int {
	open := buffer[:0]
	for _, face := range s.facesOf(i) {
		if s.g.Map.LiquidOpening(face.Owner(), face.Axis) == 1 {
			open = append(open, int(face.Other))
		}
	}
	return open
}

// roomToHeave returns the volume that a cell can be given.
func (s *System) roomToHeave(i int) float64 {
	room := 1 - s.fillOf(i) - s.solidIn(i)
	if room < minRoom {
		return 0
	}
	return min(room, s.g.Liquid.PourRoom(i)/s.g.CellVolume())
}

// findRoom spreads the heave over the full cells, and then finds the distance of each from room.
func (s *System) findRoom() {
	h := &s.heave
	var buffer [4]int
	for n := 0; n < len(h.cells); n++ {
		s.g.MayPause()
		i := h.cells[n].cell
		if s.roomToHeave(i) >= minRoom {
			h.cells[n].distance, h.order = 0, append(h.order, int32(n))
			continue
		}
		h.cells[n].swelling = network.Rounded(s.g.Liquid.SwellingAt(i))
		for _, j := range s.openAround(i, &buffer) {
			s.includeInHeave(j)
		}
	}
	for n := 0; n < len(h.order); n++ {
		own := &h.cells[h.order[n]]
		for _, j := range s.openAround(own.cell, &buffer) {
			if place := h.placeOf[j] - 1; place >= 0 && h.cells[place].distance < 0 {
				h.cells[place].distance, h.order = own.distance+1, append(h.order, place)
			}
		}
	}
}

// nearerRoom returns the neighbours of a full cell that are nearer to room.
func (s *System) nearerRoom(own *heaved, buffer *[4]*heaved) []*heaved {
	h, nearer := &s.heave, buffer[:0]
	var cells [4]int
	for _, j := range s.openAround(own.cell, &cells) {
		if own.distance > 0 && h.cells[h.placeOf[j]-1].distance < own.distance {
			nearer = append(nearer, &h.cells[h.placeOf[j]-1])
		}
	}
	return nearer
}

// shareRoom adds up the loads toward the room, and then works back to how much of each fits.
func (s *System) shareRoom() {
	h := &s.heave
	var buffer [4]*heaved
	for n := len(h.order) - 1; n >= 0; n-- {
		own := &h.cells[h.order[n]]
		own.load += own.swelling
		nearer := s.nearerRoom(own, &buffer)
		for _, next := range nearer {
			next.load += network.Rounded(own.load / float64(len(nearer)))
		}
	}
	for _, place := range h.order {
		own := &h.cells[place]
		if own.distance == 0 && own.load > 0 {
			own.admits = min(s.roomToHeave(own.cell)/own.load, 1)
		}
		nearer := s.nearerRoom(own, &buffer)
		for _, next := range nearer {
			own.admits += network.Rounded(next.admits / float64(len(nearer)))
		}
	}
}

// pushOn passes a cell's load to its neighbours that are nearer to room.
func (s *System) pushOn(own *heaved) {
	g, h := s.g, &s.heave
	if own.load == 0 || own.distance == 0 {
		return
	}
	vessel := state.CellVessel(own.cell, state.CellLiquid)
	g.View(vessel, &h.held)
	liquid, ice := s.fillOf(own.cell), s.iceIn(own.cell)
	var buffer [4]*heaved
	nearer := s.nearerRoom(own, &buffer)
	all := float64(own.load * own.admits)
	const most = 1 - 1e-9 // so that rounding never takes more than there is
	melted, frozen := min(liquid/all, 1), min(max(all-liquid, 0), ice)/all
	for _, next := range nearer {
		volume := own.load / float64(len(nearer)) * next.admits * most
		g.Select(&h.parcel, &h.held, volume*melted/max(liquid, math.SmallestNonzeroFloat64), isLiquid)
		g.Select(&h.ice, &h.held, volume*frozen/max(ice, math.SmallestNonzeroFloat64), isIce)
		h.parcel.Add(&h.ice)
		g.Change(state.CellVessel(next.cell, state.CellLiquid), &h.parcel)
		g.Withdraw(vessel, &h.parcel)
	}
	g.Liquid.SetSwelling(own.cell, float64(own.swelling*max(1-own.admits, 0)))
}

func isLiquid(s matter.Species) bool { return s.Phase() == matter.Liquid }

func isIce(s matter.Species) bool { return s.Phase() == matter.Ice }
