package air

import "math"

// Under Momentum, these decide which groups must return to single cells, and which single cells must wake for a group.

// wakeContacts wakes the single cells beside changed groups, if gas would pass between them.
func (s *System) wakeContacts() {
	g := s.g
	for id := s.changedGroups.Next(0); id >= 0 && g.Gas.Ungrouped.Len() > 0; id = s.changedGroups.Next(id + 1) {
		for _, face := range g.Gas.Groups[id].Openings {
			if !s.isSingle(int(face.Other)) && !s.isCrack(int(face.Other)) {
				continue
			}
			o, ok := s.openingAt(face)
			if other := o.across(int(face.Cell)); ok && s.isSingle(other) && !s.blocks.Active.Has(g.ChunkOf(other)) && s.isOpeningActive(&o) {
				s.edited.Add(g.ChunkOf(other))
			}
		}
	}
}

// ungroupContacts ungroups the rooms that a wave could enter within a round, and those that are too small to
// stand as one pressure beside single cells. It reports whether there were any.
func (s *System) ungroupContacts() (some bool) {
	g, c := s.g, &s.cells
	for n := range c.nodes {
		c.nodes[n].outflow = 0
	}
	for n := range c.links {
		l := &c.links[n]
		for end, at := range l.nodes {
			group, share := &c.nodes[at], l.area/g.FaceArea(l.ends[0].Axis)
			if group.kind != groupNode || !g.Gas.Groups[group.room].Grouped {
				continue
			}
			s.changedGroups.Add(int(group.room))
			group.outflow += math.Sqrt(share) / l.squeeze
			small := g.Gas.Groups[group.room].Volume < patternCells*group.outflow
			if small && s.isOpeningActive(&l.opening) || s.letsWaveIn(&l.opening, end) {
				s.ungroupAhead(group.room)
				some = true
			}
		}
	}
	return some
}

// letsWaveIn reports whether a wave could enter the group at one end of an opening, from a single cell at the other.
func (s *System) letsWaveIn(o *opening, end int) bool {
	g, beyond := s.g, o.cell(1-end)
	if o.area <= wideOpening*g.FaceArea(o.ends[0].Axis) || !s.isWaveNear(g.ChunkOf(beyond)) {
		return false
	}
	isFaint := s.staysVented(s.room(g.Map.RoomOf[o.cell(end)])) && s.isThin(g.Gas.At(beyond), 4*ventedPascals)
	return !isFaint
}

// ungroupAhead ungroups a room, and those beyond it that a wave could then enter.
func (s *System) ungroupAhead(id int32) {
	g := s.g
	g.Gas.Ungroup(id)
	for _, face := range g.Gas.Groups[id].Openings {
		o, ok := s.openingAt(face)
		if !ok {
			continue
		}
		end := 0
		if o.cell(0) == int(face.Cell) {
			end = 1
		}
		if g.Gas.GroupOf(o.cell(end)) != nil && s.letsWaveIn(&o, end) {
			s.ungroupAhead(g.Map.RoomOf[o.cell(end)])
		}
	}
}

// wavePascals is the imbalance across a face in the front of a wave of 1 kPa that has come a long way.
const wavePascals = 30

// isWaveNear reports whether one could reach a chunk within a round. A room that has just been ungrouped lacks the
// slope that drives its wind against friction, and that is no wave.
func (s *System) isWaveNear(chunk int) (found bool) {
	s.around(chunk, func(near int) {
		if own := &s.gauges[near]; s.loud.Has(near) && s.swept.Has(near) {
			found = found || own.imbalance > wavePascals+s.frictionSlack(own.momentum)
		}
	})
	return found
}

// ungroupStrained ungroups the rooms for which the planned step is too much, and reports whether there were any.
func (s *System) ungroupStrained() (some bool) {
	g := s.g
	s.fitDraughts()
	s.eachGroupEnd(func(l *link, end int, own *node, _ float64) {
		r := s.room(own.room)
		wave := l.departure[end] / g.FaceArea(l.ends[end].Axis) * own.density * s.soundIn(&own.gasState) // Pa
		isWave := wave > surgePascals && (r.Cells > maxPatternCells || s.isSurging(l))
		if r.Grouped && (isWave || s.isFlooding(r, l, end, 1) && !s.staysVented(r)) {
			g.Gas.Ungroup(own.room)
			some = true
		}
	})
	return s.ungroupDrained() || some
}

// isSurging reports whether the pressures across a link differ by far more than its last flow needed.
func (s *System) isSurging(l *link) bool {
	a, b := &s.zones.nodes[l.nodes[0]], &s.zones.nodes[l.nodes[1]]
	fall, flow := a.pascals-b.pascals, s.flowOf(&l.opening)
	if fall < 0 {
		a, fall, flow = b, -fall, -flow
	}
	return fall > surgePascals && flow < 0.5*s.throughflow(&a.gasState, fall, crackDischarge*l.area/l.squeeze)
}

// ungroupDrained ungroups the small rooms that single cells border, if the network would change their pressure without those.
func (s *System) ungroupDrained() (some bool) {
	g, z := s.g, &s.zones
	for n := 0; n < len(z.links) && s.flowing; n++ {
		l := &z.links[n]
		for _, at := range l.nodes {
			own := &z.nodes[at]
			isSmall := l.contact && own.kind == groupNode && g.Gas.Groups[own.room].Grouped && g.Map.Rooms[own.room].Cells < patternCells
			if isSmall && l.area > wideOpening*g.FaceArea(l.ends[0].Axis) && math.Abs(own.pressure-own.pascals) > 10*restFall*own.pascals {
				g.Gas.Ungroup(own.room)
				some = true
			}
		}
	}
	return some
}

// isFlooding reports whether what enters a room by one end of a link would leave it too uneven to be a group.
func (s *System) isFlooding(r room, l *link, end int, margin float64) bool {
	g, t := s.g, &s.transfer
	t.inflow = l.swap + float64(max(l.flow*float64(2*end-1), 0)*s.pace)
	if t.inflow == 0 {
		return false
	}
	g.Gas.Sample(l.cell(end), &t.here)
	g.Gas.Sample(l.cell(1-end), &t.there)
	face := g.FaceArea(l.ends[end].Axis)
	t.inflow, t.wind = t.inflow/(s.settings.Mixing*face), math.Abs(l.flow)/face
	t.open, t.other = l.area/l.squeeze/face, room{}
	if id := g.Map.RoomOf[l.cell(1-end)]; id != 0 {
		t.other = s.room(id)
	}
	return s.grouping.overflows(s, r, t, margin)
}

// canStayGrouped reports whether a room that has been surveyed would not be ungrouped again at once.
func (s *System) canStayGrouped(r room) bool {
	z := &s.zones
	for _, face := range r.Openings {
		o, open := s.openingAt(face)
		if !open {
			continue
		}
		end := 0
		if o.ends[1] == face {
			end = 1
		}
		z.reset()
		l := s.addLink(z, &o, 0)
		s.read(&z.nodes[l.nodes[0]])
		s.read(&z.nodes[l.nodes[1]])
		s.planSwap(z, l, l.flow)
		other := o.cell(1 - end)
		besideCells := r.Cells < patternCells && s.isSingle(other) && s.g.Map.Rooms[s.g.Map.RoomOf[other]].Cells >= patternCells
		if besideCells && s.isOpeningActive(&o) || r.Cells > 1 && s.isFlooding(r, l, end, 0.5) {
			return false
		}
	}
	return true
}
