package air

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// A room may be grouped in a steady wind. Its faces then hold a pattern of wind, and the room holds one figure, its
// draught, by which that has since risen or fallen. When the flows at its openings stop fitting the pattern, it is worked
// out again. The pattern is only for readers, and for the day that the room is ungrouped.

const (
	// restWind is the m/s under which a face is at rest. A wave with that much wind has about 1 Pa.
	restWind = 0.003
	// A pattern is stale when the wind at an opening departs from it by staleWind m/s, and by staleShare of the strongest.
	staleWind, staleShare = 0.1, 0.25
	// surgePascals is a difference across an opening that its flow does not account for, and that would start a wave.
	surgePascals = 500
	// A room of over maxPatternCells finds its pattern as single cells.
	maxPatternCells = 2048
	// patternCells is the fewest in which a wind has a pattern.
	patternCells = 4
	// wideOpening is the share of a face that lets a wave through.
	wideOpening = 0.05
)

// patternAt returns the m³/s that a group's pattern brings to an opening from within.
func (s *System) patternAt(face topology.Link) float64 {
	g, i := s.g, int(face.Cell)
	inflow, ways := 0.0, 0.0
	var buffer [6]topology.Link
	for _, l := range g.Map.Links(i, topology.FaceOpen, &buffer) {
		if g.Map.RoomOf[l.Other] == g.Map.RoomOf[i] {
			inflow -= s.outflowBy(l)
		} else {
			ways += s.g.Map.Area(l, topology.Gas)
		}
	}
	return inflow * s.g.Map.Area(face, topology.Gas) / ways
}

// fit is how the flows out of a group compare with its pattern.
type fit struct {
	product, square float64 // the sums of flow times pattern, and of the pattern squared
	ownShare        float64 // the m³/s that each cell gives up, and that no wind brings to an opening
	strongest       float64 // m³/s
	draught         float64
	stale           bool
}

// eachGroupEnd visits the ends of the network's links that are groups whose openings are all in it, with the m³/s that leave there.
func (s *System) eachGroupEnd(visit func(l *link, end int, own *node, outflow float64)) {
	z := &s.zones
	for n := range z.links {
		l := &z.links[n]
		for end, outflow := range [2]float64{l.flow, -l.flow} {
			if own := &z.nodes[l.nodes[end]]; own.kind == groupNode && s.g.Map.Rooms[own.room].Cells > 1 && s.exchanging.Has(int(own.room)) {
				visit(l, end, own, outflow)
			}
		}
	}
}

// fitDraughts compares the planned flows of each group with its pattern.
func (s *System) fitDraughts() {
	s.eachGroupEnd(func(_ *link, _ int, own *node, outflow float64) {
		own.fit.ownShare += outflow / float64(s.g.Map.Rooms[own.room].Cells)
	})
	s.eachGroupEnd(func(l *link, end int, own *node, outflow float64) {
		outflow -= own.fit.ownShare
		if s.rooms[own.room].draught > 0 {
			l.pattern[end] = s.patternAt(l.ends[end])
		}
		pattern, f := l.pattern[end], &own.fit
		f.product, f.square = f.product+float64(outflow*pattern), f.square+float64(pattern*pattern)
		f.strongest = max(f.strongest, math.Abs(outflow))
	})
	s.eachGroupEnd(func(l *link, end int, own *node, outflow float64) {
		r, f := s.room(own.room), &own.fit
		if f.square > 0 {
			f.draught = min(max(f.product/f.square, 0), r.draught*(1+staleShare))
		}
		departure := math.Abs(outflow - f.ownShare - float64(f.draught*l.pattern[end]))
		if r.Cells >= patternCells && own.pascals > floorPascals && departure > max(staleWind*s.g.FaceArea(l.ends[end].Axis), staleShare*f.strongest) {
			f.stale, l.departure[end] = true, departure
		}
	})
}

// keepDraughts stores what ungroupStrained fitted, once the openings have their new flows. It renews some stale patterns.
func (s *System) keepDraughts() {
	const seconds, budget = 0.5, 1024 // between two patterns of a room; cells in a round
	g, cells := s.g, 0
	period := int64(wholeSteps(seconds / g.Tick))
	for n := range s.zones.nodes {
		own := &s.zones.nodes[n]
		if own.kind != groupNode || !s.exchanging.Has(int(own.room)) {
			continue
		}
		r := s.room(own.room)
		isDue := r.draught == 0 || (g.Ticks+int64(own.room))%period == 0
		r.vented = s.staysVented(r)
		r.draught, r.draw = own.fit.draught, own.draw
		if own.fit.stale && isDue && cells < budget && r.Cells <= maxPatternCells {
			cells += r.Cells
			s.findPattern(own.room)
		}
	}
}

// findPattern gives a group the potential flow that fits its openings, with every cell filling or emptying alike.
func (s *System) findPattern(id int32) {
	g, r, solver := s.g, s.room(id), &s.patternSolver
	s.patterned = s.patterned[:0]
	for i := range g.Map.CellsOf(id).All {
		s.patterned = append(s.patterned, i)
	}
	cells := s.patterned
	place := func(i int) int32 { at, _ := slices.BinarySearch(cells, i); return int32(at) }
	eachFace := func(visit func(n int32, axis store.Axis)) {
		for n, i := range cells {
			for axis := range g.Axes {
				if g.Map.Faces[i]&(topology.FaceJoined<<axis) != 0 {
					visit(int32(n), axis)
				}
			}
		}
	}
	solver.Reset(len(cells))
	eachFace(func(n int32, axis store.Axis) { solver.Join(n, place(cells[n]+g.Step[axis])) })
	solver.Plan()
	solver.Clear()
	conductance := func(n int32, axis store.Axis) float64 {
		return g.Gas.Passage(cells[n], axis) * g.FaceArea(axis) / g.Pitch(axis)
	}
	edge := 0
	eachFace(func(n int32, axis store.Axis) { solver.Conduct(edge, conductance(n, axis)); edge++ })
	for n, i := range cells {
		const slight = 1e-8
		solver.Compliance[n] = slight * g.CellHeight / g.Gas.CompressionAt(i)
	}
	for _, face := range r.Openings {
		solver.Excess[place(int(face.Cell))] -= s.outflowBy(face)
	}
	solver.Solve()
	eachFace(func(n int32, axis store.Axis) {
		fall := solver.Change[n] - solver.Change[place(cells[n]+g.Step[axis])]
		s.wind[axis][cells[n]] = clamped(fall*conductance(n, axis)/g.FaceArea(axis), -maxSound, maxSound)
	})
	r.draught = 1
	g.Gas.NoteWind(id)
}

// scaleWinds multiplies the wind within a room.
func (s *System) scaleWinds(cells topology.Cells, by float64) {
	g := s.g
	for axis := range g.Axes {
		for i := range cells.All {
			if g.Map.Faces[i]&(topology.FaceJoined<<axis) != 0 {
				s.wind[axis][i] = clamped(s.wind[axis][i]*by, -maxSound, maxSound)
			}
		}
	}
}

// windAt returns the m/s of real air on a face, averaged over the whole of it.
func (s *System) windAt(i int, axis store.Axis) float64 {
	g := s.g
	if g.Map.Faces[i]&(topology.FaceJoined<<axis) != 0 && g.Gas.GroupOf(i) != nil {
		return float64(s.wind[axis][i] * s.rooms[g.Map.RoomOf[i]].draught)
	}
	return s.wind[axis][i]
}
