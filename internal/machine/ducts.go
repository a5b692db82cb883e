package machine

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/hydraulics"

	"github.com/plenum/plenum/internal/store"
)

// A cell of pipe with a Diameter is a network to itself. Each of its joins is a duct, with friction.

// mixesWith reports whether two pipes that are joined hold one mixture.
func (p *Segment) mixesWith(other *Segment) bool {
	return p.Packet == 0 && p.Diameter == 0 && other.Diameter == 0
}

// layout is where a network lies.
type layout struct {
	revision store.Revision // of the wiring that it was found for
	isKnown  bool
	lowest   float64    // m
	borders  []*Segment // those that have ducts
}

func (s *System) networkAt(place int) *network {
	if place < len(s.networks) {
		return s.networks[place]
	}
	return nil
}

func (s *System) layoutOf(n *network) *layout {
	l := &n.layout
	if l.isKnown && l.revision == s.wiringRevision {
		return l
	}
	*l = layout{revision: s.wiringRevision, isKnown: true, lowest: math.Inf(1), borders: l.borders[:0]}
	for _, p := range n.members {
		l.lowest = min(l.lowest, s.solver.LevelAt(p.At))
		if slices.ContainsFunc(p.outs, func(out link) bool { return !p.mixesWith(out.other) }) {
			l.borders = append(l.borders, p)
		}
	}
	slices.SortFunc(l.borders, func(a, b *Segment) int { return a.place - b.place })
	return l
}

func (s *System) hasDucts(n *network) bool {
	p := n.weakest()
	return p.Diameter > 0 || p.Packet == 0 && len(s.layoutOf(n).borders) > 0
}

// networkPort describes a network to the solver. The liquid of one that is a single mixture lies at its lowest cell.
func (s *System) networkPort(n *network) hydraulics.Port {
	g, p := s.g, n.weakest()
	port := hydraulics.Port{Vessel: n.vessel(), Packet: p.Packet, IsPlaced: true, IsSized: p.Diameter > 0}
	switch {
	case port.IsSized:
		port.Elevation = s.solver.ElevationAt(g.Index(p.At))
	case n.segments == 1 || !g.SideView && g.Axes < 3:
		port.Elevation = s.solver.LevelAt(p.At)
	default:
		port.Elevation = s.layoutOf(n).lowest
	}
	return port
}

// addPipes adds to the part the ducts and the leaks of a container.
func (s *System) addPipes(id store.ID) {
	n := s.networkAt(id.Place())
	if n == nil {
		s.addTankLeak(id)
		return
	}
	for _, p := range n.broken {
		s.addPipeLeak(p)
	}
	switch p := n.weakest(); {
	case s.sized == 0 || p.Packet > 0:
	case n.segments == 1:
		s.addDucts(p)
	default:
		for _, p := range s.layoutOf(n).borders {
			s.addDucts(p)
		}
	}
}

// addDucts adds those of a pipe that lead to networks whose own have not been added.
func (s *System) addDucts(p *Segment) {
	for _, out := range p.outs {
		if other := out.other; !s.expanded.Has(other.Container().Place()) {
			s.solver.Link(s.networkPort(p.network), s.networkPort(other.network), s.ductBetween(p, other))
		}
	}
}

// meterDucts follows the run of a part.
func (s *System) meterDucts() {
	for n := 0; n < s.solver.Nodes() && s.sized > 0; n++ {
		kind, vessel, _ := s.solver.Node(n)
		if own := s.networkAt(vessel.ID.Place()); kind == hydraulics.Container && own != nil && own.weakest().Diameter > 0 {
			mass, volume := s.solver.Passed(n)
			own.weakest().MassFlow, own.weakest().VolumeFlow = mass/s.g.Tick, volume/s.g.Tick
		}
	}
}

// ductBetween returns the pipe from the middle of one cell to that of another. Half of it is of each, and a plain pipe has
// no friction. It is given as the narrower, in the length that has the same loss.
func (s *System) ductBetween(a, b *Segment) hydraulics.Duct {
	if a.Diameter == 0 || b.Diameter > 0 && (b.Diameter < a.Diameter || b.Diameter == a.Diameter && b.Roughness > a.Roughness) {
		a, b = b, a
	}
	across := math.Abs(float64(a.At.X-b.At.X)) + math.Abs(float64(a.At.Y-b.At.Y))
	length := max(float64(across*s.g.CellWidth)+float64(math.Abs(float64(a.At.Z-b.At.Z))*s.g.CellHeight), s.g.CellWidth/16)
	ratio := 0.0
	if b.Diameter > 0 {
		ratio = a.Diameter / b.Diameter
	}
	return hydraulics.Duct{Diameter: a.Diameter, Roughness: a.Roughness, Length: length / 2 * (1 + float64(ratio*ratio*ratio*ratio*ratio))}
}
