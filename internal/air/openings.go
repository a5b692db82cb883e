package air

import (
	"math"

	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// Under Momentum, the kernels take only the faces in the open part of a room. Any other is an opening: one to
// another room, an outside or a level, or one where a narrow way ends. A jet loses its speed where it leaves an
// opening, so that is where the orifice law acts, and the way into a doorway is free.

// opening is a way between two cells.
type opening struct {
	ends      [2]topology.Link // from each cell toward the other; the first has the lower index
	area      float64          // m²
	squeeze   float64          // by which liquid narrows it: 1 or more
	discharge [2]float64       // for gas that leaves each end; 0 where nothing is lost
	doorway   bool             // it is a door, a barrier or a crack
}

func (o *opening) cell(end int) int { return int(o.ends[end].Cell) }

// across returns the cell at the other end from one.
func (o *opening) across(i int) int { return o.cell(0) + o.cell(1) - i }

// isCrack reports whether a cell is a wall or shut door that leaks. Gas passes through without filling it.
func (s *System) isCrack(i int) bool { return s.g.Map.IsCrack(i) }

// isSingle reports whether a cell holds gas of its own that takes part in the flow.
func (s *System) isSingle(i int) bool {
	return s.g.Map.RoomOf[i] != 0 && !s.g.Map.IsWall(i) && s.g.Gas.GroupOf(i) == nil
}

func reversed(l topology.Link) topology.Link { return l.Reversed() }

// openingAt returns the opening that begins with a face, if gas can pass.
func (s *System) openingAt(first topology.Link) (o opening, ok bool) {
	g := s.g
	last, area := g.Map.Trace(first, topology.Gas)
	if area == 0 || s.isCrack(int(first.Cell)) {
		return o, false
	}
	o.area = area
	o.ends = [2]topology.Link{first, reversed(last)}
	if first.Cell > last.Other {
		o.ends[0], o.ends[1] = o.ends[1], o.ends[0]
	}
	o.squeeze = max(g.Gas.CompressionAt(o.cell(0)), g.Gas.CompressionAt(o.cell(1)))
	if last != first {
		o.doorway, o.discharge = true, [2]float64{crackDischarge, crackDischarge}
		return o, first.Cell != last.Other && g.Map.RoomOf[first.Cell]|g.Map.RoomOf[last.Other] != 0
	}
	s.classifyFace(&o)
	return o, true
}

// classifyFace sets the losses of an opening that is one face.
func (s *System) classifyFace(o *opening) {
	m, i, axis := &s.g.Map, o.cell(0), o.ends[0].Axis
	faces := m.Faces[i] >> axis
	switch {
	case faces&topology.FaceDoorway != 0:
		o.doorway = true
		discharge := doorDischarge
		if m.Openness(i, axis) < 1 {
			discharge = crackDischarge
		}
		for end := range 2 {
			entersDoorway := m.Flags[o.cell(1-end)]&topology.Doorway != 0 && faces&topology.FaceBarred == 0 && !m.IsShuttered(o.cell(end))
			if !entersDoorway {
				o.discharge[end] = discharge
			}
		}
	case faces&topology.FaceJoined == 0 || axis == store.Up && s.isRimOfHole(i):
		o.discharge = [2]float64{holeDischarge, holeDischarge}
	case axis != store.Up:
		if narrow := s.narrowEnd(i, axis); narrow >= 0 {
			o.discharge[narrow] = holeDischarge
		}
	}
}

// isRimOfHole reports whether a cell that is open to the level above lies beside one of its room that is not.
func (s *System) isRimOfHole(i int) bool {
	m := &s.g.Map
	for _, j := range m.Beside(i) {
		if m.RoomOf[j] == m.RoomOf[i] && m.Faces[j]&(topology.FaceOpen<<store.Up) == 0 {
			return true
		}
	}
	return false
}

// flowOf returns the m³/s that last went from an opening's first end to its second. The two faces of a new crack may disagree.
func (s *System) flowOf(o *opening) float64 {
	return float64((s.outflowBy(o.ends[0]) - s.outflowBy(o.ends[1])) * 0.5)
}

// outflowBy returns the m³/s that leave a cell by a face.
func (s *System) outflowBy(l topology.Link) float64 {
	return float64(s.wind[l.Axis][l.Owner()] * math.Copysign(s.g.FaceArea(l.Axis), float64(l.Other-l.Cell)))
}

func (s *System) setFlow(o *opening, flow float64) {
	for _, l := range o.ends {
		s.wind[l.Axis][l.Owner()] = flow / math.Copysign(s.g.FaceArea(l.Axis), float64(l.Other-l.Cell))
		flow = -flow
	}
}
