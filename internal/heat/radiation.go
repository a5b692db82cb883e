package heat

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/thermo"
	"github.com/plenum/plenum/internal/topology"
)

const (
	stefanBoltzmann = 5.670374419e-8 // W/(m²·K⁴)
	skyKelvin       = 2.725
	// maxRayCells is the maximum number of cells that a face sees across.
	maxRayCells = 256
)

// What castRay can find, other than a cell.
const (
	nothing = -1 - iota
	sky
)

// isThin reports whether a cell is a vacuum to radiation. In thicker gas, the film coefficient stands for radiation too.
func isThin(g *state.State, i int) bool {
	return g.Gas.At(i).Capacity*g.Joule < state.ThinGas*state.StandardAir*g.CellVolume() && g.Liquid.FillAt(i) < 0.5
}

// castRay returns the cell whose solid is seen from i, in a straight line through vacuum.
// A side is an index into store.AcrossFaces.
func castRay(g *state.State, i, side int) int {
	axis, step := store.Axis(side%3), g.StepToward(side)
	if !g.Map.IsWall(i) && g.Map.IsSpace(i) {
		return sky
	}
	for range maxRayCells {
		j := i + step
		if !g.Map.IsCell(j) {
			return nothing
		}
		// Between levels, the floor of the upper cell is in the way.
		floored := axis == store.Up && g.Map.Flags[max(i, j)]&topology.Hole == 0
		isSolid := g.Map.IsWall(j) || floored && j > i
		if !isSolid && !g.Map.IsSpace(j) && !isThin(g, j) { // before the barriers, which take longer to look up
			return nothing
		}
		if _, shut := barrierResistance(g, min(i, j), axis); shut {
			return nothing
		}
		switch {
		case isSolid:
			return solidOrNothing(g, j)
		case g.Map.IsSpace(j):
			return sky
		case axis == store.Up && j < i && g.Map.Flags[j]&topology.Hole == 0:
			return solidOrNothing(g, j)
		}
		i = j
	}
	return nothing
}

func solidOrNothing(g *state.State, i int) int {
	if g.Solid.Has(i) {
		return i
	}
	return nothing
}

// surface is a lump as radiation meets it.
type surface struct {
	thermo.Thermal
	emissivity float64
	depth      float64 // m²·K/W from its middle
}

func surfaceOf(g *state.State, i, side int) surface {
	if i == sky {
		return surface{thermo.Reservoir(skyKelvin), 1, 0}
	}
	axis := store.Axis(side % 3)
	return surface{g.Thermal(state.CellLump(i, state.CellSolid)), g.Solid.MaterialAt(i).Emissivity, halfResistance(g, i, axis) * g.FaceArea(axis)}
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

// isExposed reports whether a cell's solid has a face, on one side, that is not against another solid.
func isExposed(g *state.State, i, side int) bool {
	j := i + g.StepToward(side)
	if store.Axis(side%3) >= g.Axes || !g.Map.IsCell(j) {
		return false
	}
	switch {
	case side%3 != int(store.Up):
		return g.Map.IsWall(i) && !g.Map.IsWall(j)
	case g.Map.IsWall(i):
		return !g.Map.IsWall(j) && (j < i || g.Map.Flags[j]&topology.Hole != 0)
	}
	return g.Map.Flags[i]&topology.Hole == 0 && (j > i || !g.Map.IsWall(j))
}

// isScreened reports whether a shut barrier stands against one side of a wall.
func isScreened(g *state.State, i, side int) bool {
	_, shut := barrierResistance(g, min(i, i+g.StepToward(side)), store.Axis(side%3))
	return shut && g.Map.IsWall(i)
}

// planRadiation radiates from one exposed face of a solid. Two solids that see each other may
// be on different schedules, so each moves half of the heat, for the time that it is owed.
func (f *fourier) planRadiation(c, i, side int, ticks int64) {
	g, own := f.g, state.CellLump(i, state.CellSolid)
	if side == int(store.Up) && !g.Map.IsWall(i) && !isThin(g, i) {
		return
	}
	j := castRay(g, i, side)
	if j == nothing {
		return
	}
	near, far := surfaceOf(g, i, side), surfaceOf(g, j, side)
	perKelvin := f.perKelvin(near.conductanceTo(far)*g.FaceArea(store.Axis(side%3))) * float64(ticks)
	if j == sky {
		size, quanta := f.exponentialStep(near.Thermal, far.Thermal, perKelvin, sidePaths, 1)
		f.measure(c, size, ticks, near.Capacity)
		f.lost = append(f.lost, transfer{from: own, quanta: quanta})
		f.Trace.record(own, Radiation, -quanta, ticks)
		return
	}
	other := state.CellLump(j, state.CellSolid)
	size, quanta := f.exponentialStep(near.Thermal, far.Thermal, perKelvin/2, 2*sidePaths, 2*sidePaths)
	f.measure(c, 2*size, ticks, min(near.Capacity, far.Capacity))
	f.radiated = append(f.radiated, transfer{own, other, quanta})
	f.Trace.recordHalf(own, other, -quanta, ticks)
	// Wake the far side if it would be left too far behind.
	period, kelvin := f.Period(g.ChunkOf(j)), thermo.Temperature(size*sidePaths, far.Capacity)
	if size >= minFlow*float64(ticks) && (period == 0 || kelvin*float64(period) > 4*stepKelvin*float64(ticks)) {
		f.drifted.Add(g.ChunkOf(j))
	}
}

func (f *fourier) applyRadiation() {
	g := f.g

	for _, t := range f.radiated {
		quanta := thermo.Passes(g.Thermal(t.from), g.Thermal(t.to), t.quanta)
		g.Solid.Radiate(int(t.from.ID), -quanta)
		g.Solid.Radiate(int(t.to.ID), quanta)
	}
	for _, t := range f.lost {
		g.Solid.Radiate(int(t.from.ID), -t.quanta)
		g.Ledger.On(matter.LineRadiation).Energy.Gain(-t.quanta)
	}
	f.radiated, f.lost = f.radiated[:0], f.lost[:0]
}
