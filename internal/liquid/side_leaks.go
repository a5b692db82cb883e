package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/network"
)

// From the side, a leak is a joint with no faces, whose flux follows the law of an orifice. It is full
// of the liquid that enters it, so each way is driven by the fall in that liquid's potential. Gas takes it
// into a flooded cell, which the air cannot reach, if it can push that liquid back.

// leakJoint is a leak between two tubes. Each pair of figures is by the end that the flow comes from.
type leakJoint struct {
	leak
	joint     int // its place in side.joints, where end 0 is the west
	ways      [2]orifice
	expansion [2]float64 // of gas, between its source and the lid that it comes under; 0 if the way carries liquid
	fluxes    [2]float64
	drop      float64    // in pressure on the two stacks, at which those were worked out
	bubbled   [2]float64 // the cells of gas that have passed in this round
}

const (
	// capillaryHead is the metres of water by which gas must win. Surface tension holds about that in a crack 1 mm wide.
	capillaryHead = 0.015
	// chokedDrop is the share of its pressure that would drive an incompressible gas as fast as a choked one.
	chokedDrop = 0.23
	// maxExpansion bounds leakJoint.expansion, for a lid over a vacuum.
	maxExpansion = 8
)

// joinLeaks adds a joint for each leak that ice does not block.
func (v *side) joinLeaks() {
	v.leakJoints = v.leakJoints[:0]
	for _, l := range v.leaks {
		west, east := int(v.tubeOf[l.cell(0)])-1, int(v.tubeOf[l.cell(1)])-1
		if west < 0 || east < 0 {
			continue
		}
		v.leakJoints = append(v.leakJoints, leakJoint{leak: l, joint: len(v.joints)})
		v.joints = append(v.joints, joint{west: west, east: east})
		v.tubes[west].leaking += network.Rounded(v.shareOfFace(&l))
		v.tubes[east].leaking += network.Rounded(v.shareOfFace(&l))
	}
}

// mouth is one end of a leak, in a sub-step.
type mouth struct {
	cell   int
	tube   *tube
	height float64 // cells, upward
	weight float64 // of the liquid on it; negative if it is in a ceiling that this does not quite reach
	spare  float64 // the liquid that could enter it
}

func (v *side) mouthOf(l *leak, end int) mouth {
	g, i := v.g, l.cell(end)
	m := mouth{cell: i, tube: v.tubeAt(i), height: -float64(g.Pos(i).Y), weight: v.weight[i]}
	if v.rowOf(m.tube, i) <= m.tube.surface { // what is falling has no pressure
		m.spare = max(v.fill[i]-v.filmDepth()/g.CellWidth, 0)
	}
	if int(l.mouths[end].Other) == i-g.Stride {
		m.height, m.weight = m.height+1, m.weight-v.density[i]
		if v.fill[i]+(1-v.free[i]) < bubbleFill {
			m.spare = 0
		}
	}
	return m
}

// predictLeak works out a leak's two ways.
func (v *side) predictLeak(l *leakJoint, seconds float64) {
	mouths := [2]mouth{v.mouthOf(&l.leak, 0), v.mouthOf(&l.leak, 1)}
	// All the leaks of a tube move its surface together.
	crowding := max((mouths[0].tube.leaking+mouths[1].tube.leaking)/v.shareOfFace(&l.leak), 2)
	l.drop = math.Inf(1)
	for end := range 2 {
		from, to := &mouths[end], &mouths[1-end]
		l.ways[end], l.expansion[end] = orifice{}, 0
		switch {
		case from.spare > 0:
			l.ways[end] = v.liquidWay(l.area, from, to, seconds)
		case to.spare > 0 && v.g.Map.IsFlooded(to.cell) && !v.g.Map.IsFlooded(from.cell):
			l.ways[end], l.expansion[end] = v.gasWay(l.area, from, to, seconds)
		}
		l.ways[end].stiffness = crowding * max(v.densityAt(from), v.densityAt(to))
	}
}

// densityAt returns that of the liquid at a mouth over water's, or 0 if it is dry.
func (v *side) densityAt(m *mouth) float64 {
	if m.spare == 0 {
		return 0
	}
	return v.density[m.cell]
}

func (v *side) liquidWay(area float64, from, to *mouth, seconds float64) orifice {
	density := v.density[from.cell]
	return orifice{
		head:  (from.weight - max(to.weight, 0)) + float64(density*(from.height-to.height)),
		rate:  v.torricelli(area, v.g.CellWidth/density, seconds),
		limit: float64(maxLeakShare * from.spare),
	}
}

func (v *side) gasWay(area float64, from, to *mouth, seconds float64) (way orifice, expansion float64) {
	g, gas := v.g, v.gases[from.tube.gas].Pressure
	if gas == 0 || from.tube.pressing || g.Gas.At(from.cell).Moles < g.Trace {
		return way, 0
	}
	expansion = gas / min(max(to.tube.lid.Pressure, gas/maxExpansion), gas)
	density := g.Gas.MassAt(from.cell) / g.Gas.VolumeAt(from.cell) / waterDensity
	column := float64(v.density[to.cell] * max(to.height-from.height, 0)) // that stands in the leak
	way.head = -(max(to.weight, 0) + column + capillaryHead/g.CellWidth)
	way.rate = v.torricelli(area, g.CellWidth/density, seconds) * expansion
	// A round, at its longest, takes no more than its share of the cell's gas.
	share := maxLeakShare * seconds * sideSpeed / (sideSteps * g.CellWidth)
	way.limit = min(float64(way.rate*math.Sqrt(chokedDrop*gas)), share/g.Gas.Compression[from.cell]*expansion)
	return way, expansion
}

// lineariseLeaks gives the joint of each leak its flux and gain at the present pressures.
func (v *side) lineariseLeaks() {
	for n := range v.leakJoints {
		l := &v.leakJoints[n]
		j := &v.joints[l.joint]
		drop := v.tubes[j.west].lid.Pressure - v.tubes[j.east].lid.Pressure
		eastward, eastGain := l.ways[0].linearised(drop, l.drop)
		westward, westGain := l.ways[1].linearised(-drop, -l.drop)
		l.fluxes, l.drop = [2]float64{eastward, westward}, drop
		j.gain = eastGain + westGain
		j.flux = (eastward - westward) - float64(j.gain*drop)
	}
}

// liquidFrom returns the liquid that leaves one end.
func (l *leakJoint) liquidFrom(end int) float64 {
	if l.expansion[end] > 0 {
		return 0
	}
	return l.fluxes[end]
}

// runLeaks moves what the pressures send through each leak, once the faces have had their share.
func (v *side) runLeaks(seconds float64) {
	for n := range v.leakJoints {
		l := &v.leakJoints[n]
		for end, flux := range l.fluxes {
			switch {
			case flux <= minFill/16:
			case l.expansion[end] > 0:
				v.bubbleThrough(l, end)
			default:
				v.pourThrough(l, end, seconds)
			}
		}
	}
	v.commit()
	for n := range v.leakJoints { // a sum of rounded parts, in whatever order
		for end := range 2 {
			t := v.tubeAt(v.leakJoints[n].cell(end))
			t.bubble, t.bubbling = t.bubble+t.bubbling, 0
		}
	}
}

func (v *side) pourThrough(l *leakJoint, end int, seconds float64) {
	from, to, way := l.cell(end), l.cell(1-end), &l.ways[end]
	t := v.tubeAt(to)
	flux := l.fluxes[end] * t.admits
	v.plan(from, to, min(flux/v.fillOf(from), 0.25))
	t.wet = max(t.wet, v.rowOf(t, to)+1)
	head := way.head + float64(l.drop*float64(1-2*end))
	isDrip := l.fluxes[end] == way.limit && flux*v.g.CellWidth < sideStill*sideFilm*seconds
	if head*v.g.CellWidth > stillHead && flux > minFill/16 && !isDrip {
		v.keepActive(from)
		v.keepActive(to)
	}
}

// bubbleThrough counts the gas that passes. It moves at the end of the round, but a lid feels it at once.
func (v *side) bubbleThrough(l *leakJoint, end int) {
	from, to := l.cell(end), l.cell(1-end)
	volume := l.fluxes[end] / l.expansion[end]
	l.bubbled[end] += volume
	if t := v.tubeAt(to); t.gas == v.vacuum {
		t.bubbling += network.Rounded(volume * v.gases[v.tubeAt(from).gas].Pressure)
	}
	if (l.ways[end].head+float64(l.drop*float64(1-2*end)))*v.g.CellWidth > stillHead {
		v.keepActive(from)
		v.keepActive(to)
	}
}

// moveBubbles moves the gas that has passed the leaks in a round.
func (v *side) moveBubbles() {
	for n := range v.leakJoints {
		l := &v.leakJoints[n]
		for end, volume := range l.bubbled {
			if from := l.cell(end); volume > 0 {
				v.gasMoves = append(v.gasMoves, gasMove{from, l.cell(1 - end), volume * v.g.Gas.Compression[from]})
			}
		}
	}
	v.applyGasMoves()
}

func (v *side) rowOf(t *tube, i int) int { return (t.bottom - i) / v.g.Stride }
