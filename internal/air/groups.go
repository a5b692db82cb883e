package air

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
)

// Grouping is when a room may be computed as one mixture.
type Grouping interface {
	// alike reports whether two cells of a room are near enough for it to be grouped.
	alike(s *System, a, b *grid.Sample) bool
	// overflows reports whether a trade is too much for a group. Rooms are
	// grouped with a margin below 1, so that they are not suspended again at once.
	overflows(s *System, room *grid.Room, t *trade, margin float64) bool
	// rested reports whether a room has got over what it was given unevenly.
	rested(s *System, room *grid.Room) bool
	upsets(s *System, room *grid.Room, cell, change *grid.Sample) bool
	absorbs(s *System, room *grid.Room, cell, parcel *grid.Sample) bool
	upsetByHeat(s *System, room *grid.Room, mean, uneven float64) bool
}

// Every ungrouped room is tried on the ticks that leave this remainder.
const regroupEvery, regroupOn = 10, 5

// calmWind is the most wind, as a part of the air speed, in a room that is to be
// grouped. A sound wave with this much wind has about 0.2 % of the pressure.
const calmWind = 0.003

func (s *System) regroup(rooms *grid.Set) {
	if s.settings.Sleep && s.grouping != nil {
		for id := range rooms.All {
			s.g.MayPause()
			s.tryGrouping(int32(id))
		}
	}
}

func (s *System) tryGrouping(id int32) {
	g := s.g
	room, t := &g.Rooms[id], &s.trade
	if first, odd := room.Witness[0], room.Witness[1]; g.RoomOf[first] == id && g.RoomOf[odd] == id {
		if g.Sample(int(first), &t.here); !s.isCalm(int(odd), &t.here) {
			return
		}
	}
	if !s.grouping.rested(s, room) {
		return
	}
	cells := g.CellsOf(id)
	g.Sample(cells.First(), &t.here)
	for i := range cells.All {
		if !s.isLikeWest(i) && !s.isCalm(i, &t.here) {
			room.Witness = [2]int32{int32(cells.First()), int32(i)}
			return
		}
	}
	g.Survey(id, cells)
	if !s.isOverflowing(room, min(s.pace.SubSteps, roundSteps), 0.5) {
		g.Group(id, cells)
	}
}

// isLikeWest is a quick test that a cell is still and the same as the one before it in its room.
func (s *System) isLikeWest(i int) bool {
	g := s.g
	same := g.RoomOf[i] == g.RoomOf[i-1] && g.Energy[i] == g.Energy[i-1] && g.Stir[i] == 0 && g.SqueezeAt(i) == g.SqueezeAt(i-1)
	for axis := range g.Axes {
		same = same && g.Wind[axis][i] == 0
	}
	for k := range g.Gas {
		same = same && g.Gas[k].Cells[i] == g.Gas[k].Cells[i-1]
	}
	return same
}

// isCalm reports whether a cell is still, and like another of its room.
func (s *System) isCalm(i int, other *grid.Sample) bool {
	g := s.g
	cell := &s.trade.there
	g.Sample(i, cell)
	// Gas this thin flickers around the trace amount and would never look level.
	if max(cell.Moles, other.Moles) < 4*g.Trace {
		return true
	}
	for axis := range g.Axes {
		if g.Faces[i]&(grid.FaceJoined<<axis) != 0 && math.Abs(g.Wind[axis][i]) > calmWind*s.pace.Limit[axis] {
			return false
		}
	}
	const calmStir = 5e-4 // of the thermal energy: 0.15 K
	return math.Abs(g.Stir[i]) <= float64(calmStir*cell.Energy)+leastStir && s.grouping.alike(s, cell, other)
}

func (s *System) isOverflowing(room *grid.Room, steps int, margin float64) bool {
	for _, link := range room.Openings {
		if s.weigh(room, link, steps) && s.grouping.overflows(s, room, &s.trade, margin) {
			return true
		}
	}
	return false
}

// suspendOverflowing suspends the groups that cannot stay so for the coming
// round, and reports whether there were any.
func (s *System) suspendOverflowing(steps int) (some bool) {
	g := s.g
	// Wider than this, an opening lets a wave in. Narrower ones are left to the threshold.
	const wide = 0.05
	s.calm.Clear()
	for c := range s.swept.All {
		g.MayPause()
		if !s.chunks[c].contacts.Any() {
			continue
		}
		storm := s.pace.Inertial && s.stormNear(c)
		s.chunks[c].contacts.Each(g, c, func(i int) {
			var buffer [6]grid.Link
			for _, link := range g.Links(i, grid.FaceOpen, &buffer) {
				switch id := g.RoomOf[link.Other]; {
				case !g.Rooms[id].Grouped:
				case storm && g.Openness(link.Owner(), link.Axis) > wide:
					g.Suspend(id)
					s.calm.Clear()
					some = true
				default:
					g.Restless.Add(int(id))
				}
			}
		})
	}
	for id := range g.Restless.All {
		if s.isOverflowing(&g.Rooms[id], steps, 1) {
			g.Suspend(int32(id))
			some = true
		}
	}
	return some
}
