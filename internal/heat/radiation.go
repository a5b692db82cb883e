package heat

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

const (
	stefanBoltzmann = 5.670374419e-8 // W/(m²·K⁴)
	skyKelvin       = 2.725
	// Gas with under this share of standard air's heat capacity is a vacuum to radiation.
	// In thicker gas, the film coefficient stands for radiation too.
	thinGas = 0.01
	// farthestSight is the most cells that a face sees across.
	farthestSight = 256
)

// What sight can find, other than a cell.
const (
	nothing = -1 - iota
	sky
)

func isThin(g *grid.Grid, i int) bool {
	return g.GasAt(i).Capacity*g.Joule < thinGas*standardAir*g.CellVolume() && g.FillAt(i) < 0.5
}

func stepToward(g *grid.Grid, side int) int {
	if side < 3 {
		return g.Step[side]
	}
	return -g.Step[side-3]
}

// sight returns the cell whose solid is seen from i, in a straight line through vacuum.
// A side is an index into grid.AcrossFaces.
func sight(g *grid.Grid, i, side int) int {
	axis, step := grid.Axis(side%3), stepToward(g, side)
	if !isWall(g, i) && g.IsSpace(i) {
		return sky
	}
	for range farthestSight {
		j := i + step
		if j < 0 || j >= g.Cells || g.Flags[j] == 0 {
			return nothing
		}
		// Between levels, the floor of the upper cell is in the way.
		floored := axis == grid.Up && g.Flags[max(i, j)]&grid.Hole == 0
		if _, shut := barred(g, min(i, j), axis); shut {
			return nothing
		}
		switch {
		case isWall(g, j) || floored && j > i:
			return solidOrNothing(g, j)
		case g.IsSpace(j):
			return sky
		case !isThin(g, j):
			return nothing
		case axis == grid.Up && j < i && g.Flags[j]&grid.Hole == 0:
			return solidOrNothing(g, j)
		}
		i = j
	}
	return nothing
}

func solidOrNothing(g *grid.Grid, i int) int {
	if g.HasSolid(i) {
		return i
	}
	return nothing
}

// surface is a lump as radiation meets it.
type surface struct {
	grid.Thermal
	emissivity float64
	depth      float64 // m²·K/W from its middle
}

func surfaceOf(g *grid.Grid, i, side int) surface {
	if i == sky {
		return surface{reservoir(skyKelvin), 1, 0}
	}
	axis := grid.Axis(side % 3)
	return surface{g.Thermal(grid.CellLump(i, grid.CellSolid)), g.Materials[g.Material[i]].Emissivity, half(g, i, axis) * g.FaceArea(axis)}
}

// radiantConductance returns εσ(a⁴ − b⁴)/(a − b), in W/(m²·K).
func radiantConductance(emissivity, a, b float64) float64 {
	return float64(emissivity * stefanBoltzmann * (float64(a*a) + float64(b*b)) * (a + b))
}

// conductanceTo returns the W/(m²·K) between the middles of two parallel surfaces.
// Newton's method finds the flux at which radiation matches conduction to each face.
func (s surface) conductanceTo(far surface) float64 {
	near, beyond := s.Temperature(), far.Temperature()
	emissivity := 1 / (1/s.emissivity + 1/far.emissivity - 1)
	if emissivity == 0 || math.IsInf(s.depth+far.depth, 1) {
		return 0
	}
	flux, a, b := 0.0, near, beyond
	for range 30 {
		excess := float64(radiantConductance(emissivity, a, b)*(a-b)) - flux
		change := excess / (1 + float64(4*emissivity*stefanBoltzmann*(float64(a*a*a*s.depth)+float64(b*b*b*far.depth))))
		flux += change
		a, b = max(near-float64(flux*s.depth), 0), max(beyond+float64(flux*far.depth), 0)
		if math.Abs(change) <= 0.01*math.Abs(flux) {
			break
		}
	}
	return 1 / (1/radiantConductance(emissivity, a, b) + (s.depth + far.depth))
}

// faces reports whether a cell's solid has a face, on one side, that is not against another solid.
func faces(g *grid.Grid, i, side int) bool {
	j := i + stepToward(g, side)
	if grid.Axis(side%3) >= g.Axes || j < 0 || j >= g.Cells || g.Flags[j] == 0 {
		return false
	}
	switch {
	case side%3 != int(grid.Up):
		return isWall(g, i) && !isWall(g, j)
	case isWall(g, i):
		return !isWall(g, j) && (j < i || g.Flags[j]&grid.Hole != 0)
	}
	return g.Flags[i]&grid.Hole == 0 && (j > i || !isWall(g, j))
}

func (f *fourier) isNearVacuum(c int) bool {
	for side := range 6 {
		if beside := f.g.ChunkAcross(c, side); beside >= 0 && f.chunks[beside].hasVacuum {
			return true
		}
	}
	return f.chunks[c].hasVacuum
}

// planRadiation radiates from the faces of one solid. Two solids that see each other may
// be on different schedules, so each moves half of the heat, for the time that it is owed.
func (f *fourier) planRadiation(c, i int, ticks int64) {
	g, own := f.g, grid.CellLump(i, grid.CellSolid)
	for side := range 6 {
		if !faces(g, i, side) || side == int(grid.Up) && !isWall(g, i) && !isThin(g, i) {
			continue
		}
		j := sight(g, i, side)
		if j == nothing {
			continue
		}
		near, far := surfaceOf(g, i, side), surfaceOf(g, j, side)
		passage := f.passage(near.conductanceTo(far)*g.FaceArea(grid.Axis(side%3))) * float64(ticks)
		if j == sky {
			size, quanta := f.approach(near.Thermal, far.Thermal, passage, sidePaths, 1)
			f.measure(c, size, ticks, near.Capacity)
			f.lost = append(f.lost, transfer{from: own, quanta: quanta})
			f.Trace.note(own, Radiation, -quanta, ticks)
			continue
		}
		other := grid.CellLump(j, grid.CellSolid)
		size, quanta := f.approach(near.Thermal, far.Thermal, passage/2, 2*sidePaths, 2*sidePaths)
		f.measure(c, 2*size, ticks, min(near.Capacity, far.Capacity))
		f.radiated = append(f.radiated, transfer{own, other, quanta})
		f.Trace.noteHalf(own, other, -quanta, ticks)
		// Hurry the far side if it would be left too far behind.
		if period := f.Period(g.ChunkOf(j)); size >= leastFlow*float64(ticks) &&
			(period == 0 || size*sidePaths/far.Capacity*float64(period) > 4*stepKelvin*float64(ticks)) {
			g.Warmed.Add(g.ChunkOf(j))
		}
	}
}

// applyRadiation leaves the schedule alone, or two distant walls would keep waking each other.
func (f *fourier) applyRadiation() {
	g := f.g
	shift := func(l grid.Lump, quanta float64) {
		g.SolidEnergy[l.ID] += quanta
		g.MarkChanged(g.ChunkOf(int(l.ID)))
	}
	for _, t := range f.radiated {
		quanta := g.Thermal(t.to).Accepts(-g.Thermal(t.from).Accepts(-t.quanta))
		shift(t.from, -quanta)
		shift(t.to, quanta)
	}
	for _, t := range f.lost {
		shift(t.from, -t.quanta)
		g.Ledger.On(matter.LineRadiation).Energy.Gain(-t.quanta)
	}
	f.radiated, f.lost = f.radiated[:0], f.lost[:0]
}
