package heat

import (
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/thermo"
	"github.com/plenum/plenum/internal/topology"
)

// Side paths are those that the kernel does not know: between levels, to
// and from liquid, and radiation.
const (
	sidePaths  = 12  // the maximum number that meet at one lump
	liquidFilm = 500 // W/(m²·K): still water on a plate
)

// end is a lump, and the K/W from its middle to a face.
type end struct {
	state.Lump
	thermo.Thermal
	resistance float64
}

func (f *fourier) solidEnd(i int, axis store.Axis) end {
	l := state.CellLump(i, state.CellSolid)
	return end{l, f.g.Thermal(l), halfResistance(f.g, i, axis)}
}

func (f *fourier) gasEnd(i int, area float64) end {
	g, l := f.g, state.CellLump(i, state.CellGas)
	t := g.Thermal(l)
	return end{l, t, 1 / (area * f.filmOn(g, t.Capacity, g.Gas.VolumeAt(i)))}
}

func (f *fourier) liquidEnd(i int, area float64) end {
	l := state.CellLump(i, state.CellLiquid)
	return end{l, f.g.Thermal(l), 1 / (liquidFilm * area)}
}

// link plans the heat along one path of a chunk, and measures it for the schedule.
func (f *fourier) link(c int, a, b end, between float64, ticks int64) {
	f.linkAmong(sidePaths, c, a, b, between, ticks)
}

// linkAmong is link for a path that has one of some equal shares of each lump's capacity.
func (f *fourier) linkAmong(paths float64, c int, a, b end, between float64, ticks int64) {
	if a.Capacity == 0 || b.Capacity == 0 || ticks == 0 {
		return
	}
	g := f.g
	resistance := (a.resistance + b.resistance) + between
	size, quanta := f.exponentialStep(a.Thermal, b.Thermal, f.seconds(ticks)/(resistance*g.Joule), paths, paths)
	f.measure(c, size, ticks, min(a.Capacity, b.Capacity))
	f.plan(a.Lump, b.Lump, quanta)
	for side := 0; side < 6 && b.ID != a.ID; side++ {
		if int(b.ID) == int(a.ID)+g.StepToward(side) {
			f.measure(g.ChunkOf(int(b.ID)), size, ticks, min(a.Capacity, b.Capacity))
			f.Trace.recordFace(a.Lump, b.Lump, side, quanta, ticks)
		}
	}
}

func (f *fourier) planSidePaths(c int) {
	g := f.g
	g.MayPause()
	ticks := f.schedule.Owed(c)
	f.planLiquids(c, ticks)
	if f.anyNear(c, func(near *fourierChunk) bool { return near.hasVacuum }) {
		for side := range f.chunks[c].exposed {
			f.chunks[c].exposed[side].Each(&g.Layout, c, func(i int) { f.planRadiation(c, i, side, ticks) })
		}
	}
	ticks = f.schedule.OwedAcross(c, store.Up)
	if ticks > 0 {
		for i := range g.CellsIn(c) {
			f.planCeiling(c, i, ticks)
		}
	}
}

// planLiquids runs a chunk's paths to liquid. Flowing air or water brings the chunk round on every tick,
// but liquid is so slow to warm that these wait for up to some seconds, or some kelvin.
func (f *fourier) planLiquids(c int, ticks int64) {
	const seconds, kelvin = 3, 0.1
	info := &f.chunks[c]
	info.wetOwed += ticks
	if info.wetOwed < info.wetWait && f.settings.Sleep && f.Period(c) > 0 {
		return
	}
	change, owed := info.change, info.wetOwed
	info.change, info.wetOwed = 0, 0
	info.wet.Each(&f.g.Layout, c, func(i int) { f.planLiquid(c, i, owed) })
	if info.wet.Any() && owed > 0 {
		limit := int64(seconds / f.g.Tick)
		limit -= int64(c) % max(limit/2, 1) // so that chunks take turns
		info.wetWait = int64(min(kelvin*sidePaths*float64(owed)/info.change, float64(limit)))
		info.change = float64(info.change * float64(ticks) / float64(owed))
	}
	info.change = max(info.change, change)
}

// bedPaths is sidePaths for the path from liquid to what it lies on, which for a film is by far the strongest.
// It can have half of each lump's capacity, as neither has more than six others. A game's rules keep equal shares.
func (f *fourier) bedPaths() float64 {
	if f.g.BoundedHeat {
		return 2
	}
	return sidePaths
}

// planCeiling joins a cell to the one above it.
func (f *fourier) planCeiling(c, i int, ticks int64) {
	g, area := f.g, f.g.FaceArea(store.Up)
	j := i + g.Step[store.Up]
	between, shut := barrierResistance(g, i, store.Up)
	solidAbove := g.Map.IsWall(j) || g.Map.Flags[j]&topology.Hole == 0
	if solidAbove && !g.Solid.Has(j) || !solidAbove && !g.Map.IsWall(i) && !shut {
		return
	}
	endIn := func(cell int, solid bool) end {
		if solid {
			return f.solidEnd(cell, store.Up)
		}
		return f.gasEnd(cell, area)
	}
	f.link(c, endIn(i, g.Map.IsWall(i)), endIn(j, solidAbove), between, ticks)
}

// planLiquid joins a cell's liquid to its floor, its gas, and the walls and liquid beside it.
func (f *fourier) planLiquid(c, i int, ticks int64) {
	g := f.g
	if g.Map.IsWall(i) {
		return
	}
	fill, own := g.Liquid.FillAt(i), f.liquidEnd(i, 1)
	over := func(area float64) end { return end{own.Lump, own.Thermal, 1 / (liquidFilm * area)} }
	covered := float64(g.Footprint() * min(fill*g.Rise()/state.WetDepth, 1))
	floor, floorPaths, belowPaths := covered, f.bedPaths(), float64(sidePaths)
	if g.SideView { // it is then a back wall
		floor, floorPaths, belowPaths = float64(fill*g.FaceArea(store.Up)), belowPaths, floorPaths
	}
	if g.Solid.Has(i) {
		f.linkAmong(floorPaths, c, over(floor), f.solidEnd(i, store.Up), 0, ticks)
	}
	if len(g.Gas.Planes) > 0 {
		f.link(c, over(covered), f.gasEnd(i, covered), 0, ticks)
	}
	for n, j := range g.Beside(i) {
		axis := store.Axis(n / 2)
		vertical := g.SideView && axis == store.South
		if j < i && !vertical && !g.Map.IsWall(j) { // that cell has the path
			continue
		}
		if j < i && vertical && !g.Map.IsFlooded(i) { // its liquid does not reach the top
			continue
		}
		between, _ := barrierResistance(g, min(i, j), axis)
		area, other := float64(fill*g.FaceArea(axis)), g.Liquid.FillAt(j)
		if vertical {
			area = covered
		}
		switch {
		case g.Map.IsWall(j) && vertical && j > i:
			f.linkAmong(belowPaths, c, over(area), f.solidEnd(j, axis), between, ticks)
		case g.Map.IsWall(j):
			f.link(c, over(area), f.solidEnd(j, axis), between, ticks)
		case vertical && j < i && other > 0:
			area = min(area, g.Footprint()*other*g.Rise()/state.WetDepth)
			f.link(c, over(area), f.liquidEnd(j, area), between, ticks)
		case vertical && j < i:
			f.link(c, over(area), f.gasEnd(j, area), between, ticks)
		case !vertical && other > 0:
			area = min(area, other*g.FaceArea(axis))
			f.link(c, over(area), f.liquidEnd(j, area), between, ticks)
		}
	}
}
