package grid

import "math"

// Lump is one thing with a temperature: a vessel's contents, a cell's solid or a body.
type Lump Vessel

// CellLump names a cell's gas, liquid or solid.
func CellLump(i int, kind VesselKind) Lump { return Lump{kind, ID(i)} }

// InCell reports whether a lump's ID is the index of a cell.
func (l Lump) InCell() bool { return l.Kind != InContainer && l.Kind != InBody }

// Thermal is a lump's state, in quanta. Capacity is 0 if it cannot hold heat.
type Thermal struct{ Energy, Capacity, Headroom float64 }

// Temperature returns kelvin, for a lump with some Capacity.
func (t Thermal) Temperature() float64 { return t.Energy / t.Capacity }

// Thermal reads a lump. One that has been removed holds no heat.
func (g *Grid) Thermal(l Lump) Thermal {
	switch i := int(l.ID); l.Kind {
	case CellSolid:
		if g.HasSolid(i) {
			return Thermal{g.SolidEnergy[i], 1 / g.SolidWarming[i], max(MostSolid-g.SolidEnergy[i], 0)}
		}
	case CellGas:
		if gas := g.GasAt(i); gas.Moles >= g.Trace {
			return Thermal{gas.Energy, gas.Capacity, max(MostFluid-gas.Energy, 0)}
		}
	case InBody:
		if b := g.Bodies.Get(l.ID); b != nil {
			return b.Thermal()
		}
	case CellLiquid:
		var energy, capacity float64
		for k := range g.Condensed {
			energy, capacity = g.LiquidEnergy[i], capacity+float64(g.Condensed[k].Cells[i]*g.Condensed[k].Capacity)
		}
		return Thermal{energy, capacity, max(MostFluid-energy, 0)}
	default:
		if g.Containers.Get(l.ID) != nil {
			totals, _ := g.Totals(Vessel(l))
			return Thermal{totals.Energy, totals.Capacity, Vessel(l).Headroom(totals)}
		}
	}
	return Thermal{}
}

// LumpAt returns what takes the heat given to a cell, and its state: a wall or
// shut door, else the gas, else the liquid, else the floor.
func (g *Grid) LumpAt(i int) (Lump, Thermal) {
	if g.Flags[i]&Shut == 0 {
		for _, kind := range [2]VesselKind{CellGas, CellLiquid} {
			if t := g.Thermal(CellLump(i, kind)); t.Capacity > 0 {
				return CellLump(i, kind), t
			}
		}
	}
	return CellLump(i, CellSolid), g.Thermal(CellLump(i, CellSolid))
}

// CellEnergy returns the quanta in all of a cell's lumps.
func (g *Grid) CellEnergy(i int) float64 {
	return g.GasAt(i).Energy + g.Stir[i] + g.LiquidAt(i).Energy + g.Thermal(CellLump(i, CellSolid)).Energy
}

// coldest is the kelvin below which nothing can be cooled by taking heat from it.
const coldest = 1e-3

// Accepts returns as many of some quanta of energy, of either sign, as a lump can
// take or give up. It is a whole number.
func (t Thermal) Accepts(energy float64) float64 {
	spare := t.Energy - float64(t.Capacity*coldest) - 1
	switch { // these branches are nearly always predicted, unlike the work of min and max
	case t.Capacity == 0:
		return 0
	case energy > t.Headroom:
		energy = t.Headroom
	case energy < -spare && energy < 0:
		energy = -max(spare, 0)
	}
	return math.Trunc(energy)
}

// Warm gives a lump what it Accepts of some energy, and returns that.
func (g *Grid) Warm(l Lump, energy float64) float64 {
	t := g.Thermal(l)
	energy = t.Accepts(energy)
	if l.Kind == CellGas { // the law of groups is told even if the room is not grouped
		g.ChangeHeat(Vessel(l), energy)
	} else {
		g.Nudge(l, t, energy)
	}
	return energy
}

// Nudge is a quicker Warm, for a lump that was just read as t and Accepts the energy.
func (g *Grid) Nudge(l Lump, t Thermal, energy float64) {
	i := int(l.ID)
	switch {
	case energy == 0:
		return
	case l.Kind == InBody:
		b := g.Bodies.Get(l.ID)
		b.Energy, b.Rested = b.Energy+energy, 0
		g.Version++
		return
	case l.Kind == InContainer || l.Kind == CellGas && (g.GroupOf(i) != nil || g.Flags[i].Kind() == Outside):
		g.ChangeHeat(Vessel(l), energy)
		return
	}
	chunk := g.ChunkOf(i)
	switch l.Kind {
	case CellGas:
		g.Energy[i] += energy
		g.Touched.Add(chunk)
	case CellLiquid:
		g.LiquidEnergy[i] += energy
	default:
		g.SolidEnergy[i] += energy
	}
	g.noteWarming(chunk, energy/t.Capacity)
}

// Exists reports whether a lump is a cell's, or a body or container that has not been removed.
func (g *Grid) Exists(l Lump) bool {
	return (l.Kind != InBody || g.Bodies.Get(l.ID) != nil) && (l.Kind != InContainer || g.Containers.Get(l.ID) != nil)
}
