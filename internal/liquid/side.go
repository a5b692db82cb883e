package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// From the side, each run of open cells in a column is a tube. Its liquid falls to the
// bottom and stands there as a stack, whose pressure is its own weight and what bears on its
// top. Faces between tubes keep a current, which those pressures drive. Whatever a stack
// gains or loses at any height raises or lowers its top at once.
//
// Volumes are in cells, and pressures in the height, in cells, of water that would exert them.

const (
	sideSteps   = 4                       // sub-steps in a round
	sideSpeed   = 20                      // m/s: a sub-step is at most a cell's width over this
	sideCourant = 0.45                    // the maximum share of a cell that crosses a face in a sub-step
	maxCurrent  = sideCourant * sideSpeed // m/s, however short a sub-step is
	// As stillSpeed and thinFilm. They are coarser, since a drip keeps its whole lake awake.
	sideStill, sideFilm = 1e-3, 0.06
	sideDrag            = 0.5 // 1/s, for the eddies that cells are too coarse to have

	// A cell is shut to gas above the first of these, and open again below the second.
	floodedFill, drainedFill = state.FloodedFill, 0.99
	bubbleFill               = 0.9  // in place of drainedFill, around a bubble
	pressedFill              = 0.95 // likewise under a ceiling that liquid presses on, where a thin bubble would go to and fro
	minFree                  = 0.01 // under which ice blocks a cell
	minFill                  = 1e-9 // of a cell: less counts as nothing
)

type side struct {
	*System

	tubes      []tube
	joints     []joint
	leakJoints []leakJoint
	gases      []gasPocket
	vacuum     int // its place in gases
	network    network.Network

	tubeOf []int32 // 1 more than the place in tubes
	// For each cell of a tube: its liquid; the room for that; the weight on its floor; its density over water's.
	fill, free, weight, density []float64
	faces                       []face
	oneGas                      bool    // the same gas bears on every stack
	unitPascals                 float64 // Pa

	sample     state.Sample // scratch, as are those below
	parcel     matter.Stock
	gasMoves   []gasMove
	gasAmounts []float64
}

func newSide(s *System) *side {
	v := &side{System: s}
	store.Declare(&s.g.Store, &v.tubeOf, store.Spec{Name: "liquid.tube", Role: store.Cache, Need: store.WithLiquid})
	declareWorking(s, &v.fill, "fill")
	declareWorking(s, &v.free, "hollow")
	declareWorking(s, &v.weight, "weight")
	declareWorking(s, &v.density, "density")
	return v
}

func (v *side) start() {
	v.tubes, v.oneGas, v.unitPascals = v.tubes[:0], false, 0
	store.Allocate(&v.g.Store, &v.tubeOf)
	store.Allocate(&v.g.Store, &v.g.Liquid.Pressure, &v.fill, &v.free, &v.weight, &v.density)
}

// refresh floods what an edit has filled, before any gas can get through it.
func (v *side) refresh(c int) {
	g := v.g
	for i := range g.CellsIn(c) {
		if g.Gas.Compression[i]*(1-floodedFill) > 1 {
			v.floodIfFull(i)
		}
	}
}

func (v *side) displaced(i int) {
	v.free[i] = max(1-v.solidIn(i), min(2*minFree, max(1-v.iceIn(i), minFree))) // a floater never cuts a tube in two
}

func (v *side) feelsGas() bool { return !v.oneGas || len(v.leaks) > 0 }

func (v *side) round(left float64) float64 {
	g := v.g
	v.unitPascals = waterDensity * v.settings.Gravity * g.CellWidth
	v.findTubes()
	v.findJoints()
	v.joinLeaks()
	v.findGases()
	v.findCrushLimits()
	var seconds, total float64
	for steps := 0; steps < sideSteps && left > 0; steps++ {
		deepest := 1
		for n := range v.tubes {
			deepest = max(deepest, v.tubes[n].wet)
		}
		wave := math.Sqrt(v.settings.Gravity * g.CellWidth * float64(deepest) * v.stiffening)
		seconds, left = v.subStep(left, g.CellWidth/max(sideSpeed, wave/0.6, v.floaterSpeed()))
		total += seconds
		for n := range v.g.Count(len(v.tubes)) {
			v.fall(&v.tubes[n], seconds)
			v.integrateWeight(&v.tubes[n])
		}
		v.makeRoomForFloaters(seconds)
		v.spread(seconds)
		for n := range v.g.Count(len(v.tubes)) {
			v.restack(&v.tubes[n], seconds)
		}
	}
	for n := range v.g.Count(len(v.tubes)) {
		v.integrateWeight(&v.tubes[n])
	}
	v.moveBubbles()
	v.layer(total)
	v.blowThrough(total)
	v.finishTubes()
	return left
}

// makeRoomForFloaters follows the fall. Before that, the gap that a drain has left would hide all the liquid above it.
func (v *side) makeRoomForFloaters(seconds float64) {
	v.moveFloaters(seconds)
	if v.Floaters.Len() == 0 {
		return
	}
	for n := range v.g.Count(len(v.tubes)) {
		v.restack(&v.tubes[n], seconds)
		v.integrateWeight(&v.tubes[n])
	}
}

// pass moves some liquid up or down a tube at once.
func (v *side) pass(from, to int, fill float64) {
	v.plan(from, to, min(fill/v.fill[from], 1))
	v.commit()
	v.fill[from], v.fill[to] = v.fillOf(from), v.fillOf(to)
}

func (v *side) isBrimFull(i int) bool { return v.fill[i] >= v.free[i]-minFill }

// fall drops the liquid that is above a tube's stack. A stream has the speed that it would have gained since its top.
func (v *side) fall(t *tube, seconds float64) {
	const drip = 0.002 // of a cell: less falls all at once, or the last of it never would
	g, top := v.g, 0
	for row := 1; row < t.wet; row++ {
		i := v.at(t, row)
		below := i + g.Stride
		if v.fill[i] == 0 || v.isBrimFull(below) {
			v.current[store.South][i] = 0
			continue
		}
		for top = max(top, row); top < t.wet && v.fill[v.at(t, top)] > 0; {
			top++
		}
		speed := math.Sqrt(2 * v.settings.Gravity * g.CellWidth * (float64(top-row) - 0.5))
		wanted := min(max(v.fill[i]*speed*seconds/g.CellWidth, drip), v.fill[i])
		moved := min(wanted, v.free[below]-v.fill[below])
		v.pass(i, below, moved)
		v.current[store.South][i] = speed * moved / wanted
		if moved > stillSpeed*seconds/g.CellWidth {
			v.keepActive(i)
		}
	}
}

// integrateWeight finds a tube's stack, and the weight on each of its rows.
func (v *side) integrateWeight(t *tube) {
	t.surface, t.excess = 0, 0
	for t.surface < t.rows-1 && v.isBrimFull(v.at(t, t.surface)) {
		t.surface++
	}
	t.wet = max(t.wet, min(t.surface+1, t.rows))
	weight := 0.0
	for row := t.rows - 1; row >= 0; row-- {
		i := v.at(t, row)
		t.excess += v.fill[i] - v.free[i]
		if row >= t.wet {
			continue
		}
		density, _ := v.properties(i)
		v.density[i] = density / waterDensity
		if row <= t.surface {
			// What a lid compresses in must not count, or the difference would drive a current for ever.
			weight += float64(min(v.fill[i]+(1-v.free[i]), 1) * v.density[i])
		}
		v.weight[i] = weight
	}
}

// restack closes the gaps in a stack, and lifts what does not fit. A tube that is too full shares that among its rows.
func (v *side) restack(t *tube, seconds float64) {
	g, total := v.g, 0.0
	for row := range t.rows {
		i := v.at(t, row)
		if row < t.wet {
			v.fill[i] = v.fillOf(i)
		}
		total += v.fill[i] - v.free[i]
	}
	each := max(total, 0) / float64(t.rows)
	for row := 0; row < min(t.wet, t.rows-1); row++ {
		i := v.at(t, row)
		excess := v.fill[i] - (v.free[i] + each)
		if excess > minFill/16 {
			v.pass(i, i-g.Stride, excess)
			t.wet = max(t.wet, row+2)
		}
		lacking := -excess
		for above := row + 1; above <= t.surface && lacking > minFill/16; above++ {
			if j := v.at(t, above); v.fill[j] > 0 {
				v.pass(j, i, lacking)
				lacking = v.free[i] + each - v.fill[i]
			}
		}
		if row < t.surface {
			v.current[store.South][i-g.Stride] = (-excess - max(lacking, 0)) * g.CellWidth / seconds
		}
	}
}

// finishTubes records the pressures under water, and lets bubbles rise.
func (v *side) finishTubes() {
	g, first := v.g, -1
	v.oneGas = true
	for n := range v.g.Count(len(v.tubes)) {
		t := &v.tubes[n]
		if t.wet > 0 && (v.fill[t.bottom] > 0 || g.Map.IsOutside(t.bottom)) && !t.pressing {
			if first < 0 {
				first = t.gas
			}
			v.oneGas = v.oneGas && t.gas == first
		}
		for row := range t.wet {
			i := v.at(t, row)
			g.Liquid.Pressure[i] = (t.lid.Pressure + max(v.weight[i]-float64(v.density[i]*0.5), 0)) * v.unitPascals
		}
		v.raiseBubbles(t)
	}
}
