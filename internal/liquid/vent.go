package liquid

import "github.com/plenum/plenum/internal/topology"

// An edit can fill a room at a stroke. If that is open to an outside, its gas goes there, and is not squeezed.

// ventRatio is the compression, in one round, past which a pocket is vented. The air sees to any less.
const ventRatio = 2

func (p *pocket) hasCollapsed() bool { return p.now*ventRatio < p.was }

// ventPockets gives an outside the gas that liquid has displaced from each collapsed pocket that is open to one.
func (s *System) ventPockets() {
	p, collapsed := &s.pockets, false
	for n := range p.list {
		collapsed = collapsed || p.list[n].hasCollapsed()
	}
	if !collapsed {
		return
	}
	s.findVents()
	for n := range s.g.Count(len(p.spaces)) {
		own := &p.spaces[n]
		pocket := &p.list[own.pocket]
		if pocket.vent == 0 || own.now >= own.was {
			continue
		}
		amounts := s.shareOfGas(int(own.cell), float64(own.was-own.now)/float64(own.was))
		s.shift(int(own.cell), amounts, -1)
		s.g.Gas.Shift(pocket.vent, amounts[:len(amounts)-1], amounts[len(amounts)-1], 1)
		pocket.was -= own.was - own.now
		own.was = own.now
	}
}

// findVents gives each collapsed pocket an outside that it is wide open to: a planet's air, if it has the choice.
func (s *System) findVents() {
	g := s.g
	var buffer [6]topology.Link
	for c := range g.Each(&s.blocks.Awake) {
		for i := range g.CellsIn(c) {
			if g.Map.RoomOf[i] == 0 || g.Map.IsWall(i) {
				continue
			}
			at := s.pockets.of(g.Map.RoomOf[i])
			p := &s.pockets.list[at]
			for _, face := range g.Map.Links(i, topology.FaceOpen, &buffer) {
				j := int(face.Other)
				if p.hasCollapsed() && g.Map.IsOutside(j) && g.Map.Openness(face.Owner(), face.Axis) == 1 && (p.vent == 0 || g.Map.IsSpace(p.vent)) {
					p.vent = j
				}
			}
		}
	}
}
