package heat

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
)

// resistances are the planes of kernel.Fourier that only an edit changes. The
// functions below give K/W; the planes hold that times the joules in a quantum.
type resistances struct {
	body, solid [2][]float32
	floor       []float32
}

var noPath = math.Inf(1)

func (r *resistances) planes() [5]*[]float32 {
	return [...]*[]float32{&r.body[0], &r.body[1], &r.solid[0], &r.solid[1], &r.floor}
}

func (r *resistances) allocate(g *grid.Grid) {
	for _, plane := range r.planes() {
		*plane = grid.NewPlane[float32](g)
		for i := range *plane {
			(*plane)[i] = float32(noPath)
		}
	}
}

func isWall(g *grid.Grid, i int) bool { return g.Flags[i]&grid.Shut != 0 }

// thickness returns the metres from the top of a cell's solid to its bottom.
func thickness(g *grid.Grid, i int) float64 {
	if isWall(g, i) {
		return g.CellHeight
	}
	return min(g.SolidMass(i)/g.Materials[g.Material[i]].Density/g.FaceArea(grid.Up), g.CellHeight)
}

// half returns the resistance from the middle of a cell's solid to one of its faces.
func half(g *grid.Grid, i int, axis grid.Axis) float64 {
	if !g.HasSolid(i) {
		return noPath
	}
	conductivity := g.Conductivity(i)
	if axis == grid.Up {
		return thickness(g, i) / 2 / (conductivity * g.FaceArea(grid.Up))
	}
	return 0.5 / (conductivity * thickness(g, i))
}

// barred returns the resistance of the shut barriers that heat meets on a face, and whether there are any.
func barred(g *grid.Grid, i int, axis grid.Axis) (resistance float64, shut bool) {
	if g.Faces[i]&(grid.FaceBarred<<axis) == 0 && (g.Flags[i]|g.Flags[i+g.Step[axis]])&grid.Shuttered == 0 {
		return 0, false
	}
	sum := func(barriers []grid.ID) (total float64) {
		for _, id := range barriers {
			if b := g.Barriers.Get(id); !b.Open {
				total += b.Thickness / (g.Materials[b.Material].Conductivity * g.FaceArea(axis))
				shut = true
			}
		}
		return total
	}
	resistance = sum(g.BarriersOn(i, axis)) + float64((sum(g.BarriersOver(i))+sum(g.BarriersOver(i+g.Step[axis])))/2)
	return resistance, shut
}

// betweenBodies returns the resistance across a side face, films aside. Gas
// that can mix needs no conduction.
func betweenBodies(g *grid.Grid, i int, axis grid.Axis) float64 {
	j := i + g.Step[axis]
	resistance, shut := barred(g, i, axis)
	if g.Flags[i] == 0 || g.Flags[j] == 0 || !shut && !isWall(g, i) && !isWall(g, j) {
		return noPath
	}
	var halves [2]float64
	for n, cell := range [2]int{i, j} {
		if isWall(g, cell) {
			halves[n] = half(g, cell, axis)
		}
	}
	return resistance + (halves[0] + halves[1])
}

// betweenSolids returns the resistance from a floor to the floor or wall beside it.
func betweenSolids(g *grid.Grid, i int, axis grid.Axis) float64 {
	j := i + g.Step[axis]
	if isWall(g, i) && isWall(g, j) {
		return noPath
	}
	return half(g, i, axis) + half(g, j, axis)
}

// isBare is a quick test that a cell is open, has no solid, and owns no face to a wall or a barrier.
func isBare(g *grid.Grid, i int) bool {
	const barred = grid.FaceBarred<<grid.East | grid.FaceBarred<<grid.South
	return g.Flags[i] != 0 && g.Flags[i].Kind() != grid.Outside && !g.HasSolid(i) && g.Faces[i]&barred == 0 &&
		(g.Flags[i]|g.Flags[i+1]|g.Flags[i+g.Stride])&(grid.Shut|grid.Shuttered) == 0
}

func (f *fourier) rebuild(c int) {
	g, r, info := f.g, &f.resist, &f.chunks[c]
	*info = fourierChunk{longest: math.Inf(1), hasVacuum: info.hasVacuum, unchecked: info.unchecked, wetOwed: info.wetOwed}
	n, none := -1, float32(noPath)
	for i := range g.ChunkCells(c) {
		n++
		if isBare(g, i) {
			r.floor[i], r.body[0][i], r.body[1][i], r.solid[0][i], r.solid[1][i] = none, none, none, none, none
			if g.WetnessAt(i) != grid.Dry {
				info.wet.Add(n)
			}
			continue
		}
		floor := half(g, i, grid.Up)
		if wetness := g.WetnessAt(i); wetness != grid.Dry {
			info.wet.Add(n)
			if wetness == grid.Covered && !g.SideView {
				floor = noPath
			}
		}
		if isWall(g, i) || g.Flags[i] == 0 {
			floor = -noPath
		}
		r.floor[i] = float32(floor * g.Joule)
		info.conducts, info.floors = info.conducts || g.HasSolid(i), info.floors || !math.IsInf(floor, 0)
		for side := 0; side < 6 && g.HasSolid(i); side++ {
			if faces(g, i, side) {
				info.exposed.Add(n)
			}
		}
		touched := false
		for axis := range grid.Up {
			j := i + g.Step[axis]
			body, solid := betweenBodies(g, i, axis)*g.Joule, betweenSolids(g, i, axis)*g.Joule
			r.body[axis][i], r.solid[axis][i] = float32(body), float32(solid)
			info.conducts, info.floors = info.conducts || body != noPath, info.floors || solid != noPath
			if isWall(g, i) && isWall(g, j) {
				solid = body
			}
			if !math.IsInf(solid, 1) {
				info.longest = min(info.longest, solid/((g.SolidWarming[i]+g.SolidWarming[j])*kernel.SolidPaths))
			}
			if g.Flags[i].Kind() == grid.Outside && !g.IsSpace(i) {
				touched = touched || !math.IsInf(min(body, betweenBodies(g, i-g.Step[axis], axis)), 1)
			}
		}
		if touched {
			info.outsides.Add(n)
		}
	}
}
