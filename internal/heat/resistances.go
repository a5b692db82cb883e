package heat

import (
	"math"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// resistances are the planes of kernel.Fourier that only an edit changes. The
// functions below give K/W; the planes hold that times the joules in a quantum.
type resistances struct {
	bulk, solid [2][]float32
	floor       []float32
}

var noPath = math.Inf(1)

// thickness returns the metres from the top of a cell's solid to its bottom.
func thickness(g *state.State, i int) float64 {
	if g.Map.IsWall(i) {
		return g.CellHeight
	}
	return min(g.Solid.MassAt(i)/g.Solid.MaterialAt(i).Density/g.FaceArea(store.Up), g.CellHeight)
}

// halfResistance returns the resistance from the middle of a cell's solid to one of its faces.
func halfResistance(g *state.State, i int, axis store.Axis) float64 {
	if !g.Solid.Has(i) {
		return noPath
	}
	conductivity := g.Solid.ConductivityAt(i)
	if axis == store.Up {
		return thickness(g, i) / 2 / (conductivity * g.FaceArea(store.Up))
	}
	return 0.5 / (conductivity * thickness(g, i))
}

// barrierResistance returns the resistance of the shut barriers that heat meets on a face, and whether there are any.
func barrierResistance(g *state.State, i int, axis store.Axis) (resistance float64, shut bool) {
	if g.Map.Faces[i]&(topology.FaceBarred<<axis) == 0 && (g.Map.Flags[i]|g.Map.Flags[i+g.Step[axis]])&topology.Shuttered == 0 {
		return 0, false
	}
	sum := func(barriers []store.ID) (total float64) {
		for _, id := range barriers {
			if b := g.Map.Barriers.Get(id); !b.Open {
				total += b.Thickness / (g.Materials[b.Material].Conductivity * g.FaceArea(axis))
				shut = true
			}
		}
		return total
	}
	resistance = sum(g.Map.BarriersOn(i, axis)) + float64((sum(g.Map.BarriersOver(i))+sum(g.Map.BarriersOver(i+g.Step[axis])))/2)
	return resistance, shut
}

// betweenBulks returns the resistance across a side face, films aside. Gas
// that can mix needs no conduction.
func betweenBulks(g *state.State, i int, axis store.Axis) float64 {
	j := i + g.Step[axis]
	resistance, shut := barrierResistance(g, i, axis)
	if g.Map.Flags[i] == 0 || g.Map.Flags[j] == 0 || !shut && !g.Map.IsWall(i) && !g.Map.IsWall(j) {
		return noPath
	}
	var halves [2]float64
	for n, cell := range [2]int{i, j} {
		if g.Map.IsWall(cell) {
			halves[n] = halfResistance(g, cell, axis)
		}
	}
	return resistance + (halves[0] + halves[1])
}

// betweenSolids returns the resistance from a floor to the floor or wall beside it.
func betweenSolids(g *state.State, i int, axis store.Axis) float64 {
	j := i + g.Step[axis]
	if g.Map.IsWall(i) && g.Map.IsWall(j) {
		return noPath
	}
	return halfResistance(g, i, axis) + halfResistance(g, j, axis)
}

// isBare is a quick test that a cell is open, has no solid, and owns no face to a wall or a barrier.
func isBare(g *state.State, i int) bool {
	const barred = topology.FaceBarred<<store.East | topology.FaceBarred<<store.South
	return g.Map.Flags[i] != 0 && !g.Map.IsOutside(i) && !g.Solid.Has(i) && g.Map.Faces[i]&barred == 0 &&
		(g.Map.Flags[i]|g.Map.Flags[i+1]|g.Map.Flags[i+g.Stride])&(topology.Shut|topology.Shuttered) == 0
}

func (f *fourier) rebuild(c int) {
	g, r, info := f.g, &f.resist, &f.chunks[c]
	*info = fourierChunk{maxStep: math.Inf(1), hasVacuum: info.hasVacuum, unchecked: info.unchecked, wetOwed: info.wetOwed}
	none := float32(noPath)
	for n, i := range g.NumberedCellsIn(c) {
		if isBare(g, i) {
			r.floor[i], r.bulk[0][i], r.bulk[1][i], r.solid[0][i], r.solid[1][i] = none, none, none, none, none
			if g.Liquid.WetnessAt(i) != state.Dry {
				info.wet.Add(n)
			}
			continue
		}
		floor := halfResistance(g, i, store.Up)
		if wetness := g.Liquid.WetnessAt(i); wetness != state.Dry {
			info.wet.Add(n)
			if wetness == state.Covered && !g.SideView {
				floor = noPath
			}
		}
		if g.Map.IsWall(i) || g.Map.Flags[i] == 0 {
			floor = -noPath
		}
		r.floor[i] = float32(floor * g.Joule)
		info.conducts, info.floors = info.conducts || g.Solid.Has(i), info.floors || !math.IsInf(floor, 0)
		for side := 0; side < 6 && g.Solid.Has(i); side++ {
			if isExposed(g, i, side) && !isScreened(g, i, side) {
				info.exposed[side].Add(n)
			}
		}
		touched := false
		for axis := range store.Up {
			j := i + g.Step[axis]
			bulk, solid := betweenBulks(g, i, axis)*g.Joule, betweenSolids(g, i, axis)*g.Joule
			r.bulk[axis][i], r.solid[axis][i] = float32(bulk), float32(solid)
			info.conducts, info.floors = info.conducts || bulk != noPath, info.floors || solid != noPath
			if g.Map.IsWall(i) && g.Map.IsWall(j) {
				solid = bulk
			}
			if !math.IsInf(solid, 1) {
				info.maxStep = min(info.maxStep, solid/((g.Solid.InverseCapacity[i]+g.Solid.InverseCapacity[j])*kernel.SolidPaths))
			}
			if g.Map.IsOutside(i) && !g.Map.IsSpace(i) {
				touched = touched || !math.IsInf(min(bulk, betweenBulks(g, i-g.Step[axis], axis)), 1)
			}
		}
		if touched {
			info.outsides.Add(n)
		}
	}
}
