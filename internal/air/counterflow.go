package air

import (
	"math"

	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// Between rooms, light gas leaves by the top of a doorway as heavy gas enters below:
// Q = (Cd/3)·W·H^1.5·√(g·Δρ/ρ) each way. Any other opening mixes as the inside of a room does.

const (
	counterflowDischarge = 0.6
	// reversal is the flow one way, over the counterflow, at which none comes back.
	reversal = 2 * math.Sqrt2
	// minDensityDifference is relative. It is that of 0.003 K.
	minDensityDifference = 1e-5
	// Single cells sleep under that of 0.06 K. While they are awake, rounding in their wind wears at the edge of a
	// layer, and that alone can keep up a smaller difference at a door.
	restingDensityDifference = 2e-4
)

// hasCounterflow reports whether an opening trades gas by counterflow.
func (s *System) hasCounterflow(o *opening) bool {
	_, buoyant := s.layering.(Buoyancy)
	isFace := o.ends[0].Other == o.ends[1].Cell
	return o.doorway && buoyant && s.settings.Layering > 0 && (!isFace || o.ends[0].Axis != s.g.Vertical())
}

// planSwap works out what mixes through a link, whose nodes have been read, while some m³/s blow through it.
func (s *System) planSwap(c *circuit, l *link, flow float64) {
	a, b := &c.nodes[l.nodes[0]], &c.nodes[l.nodes[1]]
	if s.hasCounterflow(&l.opening) {
		l.swap = s.counterflow(l, a, b, math.Abs(flow)*s.pace)
		return
	}
	swap := max(s.settings.Mixing*l.area/l.squeeze-float64(math.Abs(flow)*s.pace/2), 0) // a wind sweeps it back
	if face := l.ends[0]; s.isLayered(face.Axis) && face.Other == l.ends[1].Cell {
		if a.kind != groupNode && b.kind != groupNode { // layer sees to it
			swap = 0
		} else if layers := s.stabilityAcross(face.Owner(), face.Axis); layers < neutral {
			swap *= layers.mixing()
		}
	}
	l.swap = swap
}

// densityDifference returns Δρ/ρ at one pressure, given each side's pressure over its density.
func densityDifference(a, b float64) float64 { return 2 * (a - b) / (a + b) }

// counterflow returns the m³/s that change places. That is the volume of the denser gas. The rest of an equal
// mass of the lighter follows with the wind, since trading it here would make a step in pressure.
func (s *System) counterflow(l *link, a, b *node, flow float64) float64 {
	local := densityDifference(a.squaredSpeed, b.squaredSpeed)
	if min(a.density, b.density) == 0 || math.Abs(local) < minDensityDifference {
		return 0
	}
	// A door's cell lies halfway between its rooms, so each of its faces has half the difference and must pass twice as much.
	faces := 1.0
	if l.discharge[0] == 0 || l.discharge[1] == 0 {
		faces = 2
	}
	mean := densityDifference(s.lightness(a), s.lightness(b))
	volume := s.buoyantFlow(&l.opening, faces*math.Abs(mean))
	wind := max(flow-float64(volume*faces*math.Abs(mean)), 0)
	volume = faces * max(volume-wind/reversal, 0)
	// The cells beside a doorway differ less than their rooms do, so more of their gas must change places.
	const maxBoost = 2
	volume *= min(max(mean/local, 1), maxBoost)
	return volume * (2 * min(a.density, b.density) / (a.density + b.density))
}

// buoyantFlow returns the m³/s each way for some Δρ/ρ. A crack that would take hours to change a cell's gas passes none, or it would never sleep.
func (s *System) buoyantFlow(o *opening, difference float64) float64 {
	const slowest = 2e-4 // cells a second
	g := s.g
	volume := float64(counterflowDischarge / 3 * o.area / o.squeeze * math.Sqrt(s.settings.Gravity*difference*s.heightOf(o)))
	if volume < slowest*g.CellVolume() && o.area < wideOpening*g.FaceArea(o.ends[0].Axis) {
		return 0
	}
	return volume
}

// heightOf returns the metres from the bottom of a doorway to its top. A crack or a gap is taken to be square.
func (s *System) heightOf(o *opening) float64 {
	g, face := s.g, o.ends[0]
	if o.area < g.FaceArea(face.Axis) {
		return min(math.Sqrt(o.area), g.Rise())
	}
	cells := 1
	const door = topology.FaceOpen<<store.East | topology.FaceDoorway<<store.East
	for _, step := range [2]int{-g.Stride, g.Stride} {
		for i := face.Owner() + step; g.SideView && g.Map.Faces[i]&door == door; i += step {
			cells++
		}
	}
	return float64(cells) * g.Rise()
}

// lightness returns the mean pressure over density of a node's room. From the side, or over several levels,
// a room lies in layers, and only those at the doorway matter.
func (s *System) lightness(n *node) float64 {
	g := s.g
	if n.kind != singleNode || g.SideView || g.Map.Rooms[n.room].Cells == 1 || g.Map.Rooms[n.room].Bounds.Size().Z > 1 {
		return n.squaredSpeed
	}
	if !s.weighed.Has(int(n.room)) {
		s.weighed.Add(int(n.room))
		s.rooms[n.room].lightness = s.meanLightness(n.room)
	}
	if mean := s.rooms[n.room].lightness; mean > 0 {
		return mean
	}
	return n.squaredSpeed
}

func (s *System) meanLightness(room int32) float64 {
	g := s.g
	cells := g.Map.CellsOf(room)
	total := func(plane []float64) float64 {
		var sum [2]float64 // split, so that it is exact in any order
		for _, run := range cells {
			for _, quanta := range plane[run[0]:run[1]] {
				high := (quanta + 1<<78) - 1<<78
				sum[0], sum[1] = sum[0]+high, sum[1]+(quanta-high)
			}
		}
		return sum[0] + sum[1]
	}
	var moles, capacity, mass float64
	for k := range g.Gas.Planes {
		gas := &g.Gas.Planes[k]
		quanta := total(gas.Cells)
		moles, capacity, mass = moles+quanta, capacity+float64(quanta*gas.Capacity), mass+float64(quanta*gas.Mass)
	}
	if moles < g.Trace {
		return 0
	}
	return moles * g.R * total(g.Gas.Energy) / capacity * g.Joule / mass
}
