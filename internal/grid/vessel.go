package grid

import (
	"fmt"
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Container is gas, liquid and ice at one temperature in a fixed volume.
type Container struct {
	Stock       matter.Stock
	Volume      float64 // m³
	Cells       []Pos   // that it trades heat with
	Conductance float64 // W/K, to all of Cells together
	Rested      uint64  // as Body.Rested
	Changed     uint64  // as Notes.Changed
	Owned       bool    // by a pipe or a device
	Flame       Flame
	Tag         uint64
}

// mostContained bounds the quanta in a container, far below what a Wide holds.
const mostContained = 1 << 100

// VesselKind says what sort of thing holds a mixture.
type VesselKind uint8

// The kinds of vessel.
const (
	CellGas VesselKind = iota
	CellLiquid
	InContainer
	// These two hold heat but no mixture, so they are only for a Lump.
	CellSolid
	InBody
)

// Vessel is anything that holds a mixture. The ID of a cell is its index.
type Vessel struct {
	Kind VesselKind
	ID   ID
}

// View copies what a vessel holds. Any part of it can then be taken with Change.
func (g *Grid) View(v Vessel, into *matter.Stock) {
	into.Clear()
	switch {
	case v.Kind == InContainer:
		into.CopyFrom(&g.Containers.Get(v.ID).Stock)
	case v.Kind == CellGas:
		g.viewGas(int(v.ID), into)
	case g.LiquidEnergy != nil:
		viewPlanes(g.Condensed, g.LiquidEnergy, int(v.ID), into)
	}
}

// EachAmount visits the species in a vessel. Unlike View, it does not round a
// cell's part of a group to whole quanta.
func (g *Grid) EachAmount(v Vessel, visit func(s matter.Species, quanta float64)) {
	switch v.Kind {
	case InContainer:
		for _, a := range g.Containers.Get(v.ID).Stock.Amounts {
			visit(a.Species, a.Quanta.Float())
		}
	case CellGas:
		for k := range g.Gas {
			visit(g.Gas[k].Species, g.AmountAt(int(v.ID), k))
		}
	default:
		for _, plane := range g.Condensed {
			visit(plane.Species, plane.Cells[v.ID])
		}
	}
}

// Totals returns the sums over a vessel and the m³ that it leaves to gas.
func (g *Grid) Totals(v Vessel) (totals matter.Totals, gasVolume float64) {
	switch v.Kind {
	case InContainer:
		c := g.Containers.Get(v.ID)
		totals = g.Sum(&c.Stock)
		return totals, GasRoom(c.Volume, totals.CondensedVolume)
	case CellGas:
		s := g.GasAt(int(v.ID))
		totals = matter.Totals{Gas: s.Moles, Capacity: s.Capacity, Energy: s.Energy}
	default:
		totals = g.LiquidAt(int(v.ID))
	}
	return totals, g.GasVolume(int(v.ID))
}

// HoldsHeat reports whether a vessel with these totals has enough matter to be warmed.
func (g *Grid) HoldsHeat(v Vessel, totals matter.Totals) bool {
	if v.Kind == CellGas {
		return totals.Gas >= g.Trace
	}
	return totals.Capacity > 0
}

// Change adds a stock of either sign to a vessel. For a cell, it must be all
// gas or all condensed, as the vessel is. An outside cell passes it to the ledger.
func (g *Grid) Change(v Vessel, change *matter.Stock) {
	switch {
	case change.IsEmpty():
	case v.Kind == InContainer:
		g.Containers.Get(v.ID).Stock.Add(change)
		g.MarkContainer(v.ID)
	case v.Kind == CellGas:
		g.changeGas(int(v.ID), change)
	default:
		g.Pour(int(v.ID), change)
	}
}

// ChangeHeat adds whole quanta of energy, of either sign, to a vessel that HoldsHeat.
func (g *Grid) ChangeHeat(v Vessel, energy float64) {
	g.Change(v, &matter.Stock{Energy: matter.Whole(energy)})
}

// Headroom returns the quanta of energy that a vessel can still be given.
func (v Vessel) Headroom(totals matter.Totals) float64 {
	if v.Kind == InContainer {
		return max(mostContained-totals.Energy, 0)
	}
	return max(MostFluid-totals.Energy, 0)
}

func (g *Grid) inRange(v Vessel, parcel *matter.Stock) bool {
	held, _ := g.Totals(v)
	added := g.Sum(parcel)
	most := v.Headroom(matter.Totals{})
	return held.Gas+held.Condensed+added.Gas+added.Condensed <= most && held.Energy+added.Energy <= most
}

// separate divides a parcel into its gas and the rest, at one temperature.
func (g *Grid) separate(parcel *matter.Stock) (gas, rest *matter.Stock) {
	gas, rest = &g.split[0], &g.split[1]
	g.Select(gas, parcel, 1, func(s matter.Species) bool { return s.Phase() == matter.Gas })
	rest.CopyFrom(gas)
	rest.Negate()
	rest.Add(parcel)
	if len(rest.Amounts) == 0 {
		gas.Energy, rest.Energy = parcel.Energy, matter.Wide{}
	}
	return gas, rest
}

// CanTake checks that Put would keep a vessel within its limits.
func (g *Grid) CanTake(v Vessel, parcel *matter.Stock) error {
	if v.Kind == InContainer {
		c := g.Containers.Get(v.ID)
		if !g.inRange(v, parcel) {
			return ErrRange
		}
		return Fits(g.Sum(&c.Stock).CondensedVolume, g.Sum(parcel).CondensedVolume, c.Volume)
	}
	i := int(v.ID)
	gas, rest := g.separate(parcel)
	if !gas.IsEmpty() && g.Flags[i]&(HoldsGas|Flooded) == 0 || !rest.IsEmpty() && g.Flags[i]&Shut != 0 {
		return ErrSolid
	}
	if !gas.IsEmpty() && !g.inRange(Vessel{CellGas, v.ID}, gas) || !rest.IsEmpty() && !g.inRange(Vessel{CellLiquid, v.ID}, rest) {
		return ErrRange
	}
	if err := Fits(g.CellVolume()-g.PourRoom(i), g.TakenInCell(rest), g.CellVolume()); err != nil {
		return err
	}
	return g.Afford(parcel)
}

// Fits checks that there is room for more liquid. All three are m³.
func Fits(held, added, volume float64) error {
	if added > 0 && held+added > volume*(1+1e-9) {
		return fmt.Errorf("%w: %.6g m³ of liquid do not fit in the %.6g m³ left", ErrFull, added, math.Max(volume-held, 0))
	}
	return nil
}

// Put adds a parcel of any phases. In a cell, each goes to the mixture that holds its kind.
func (g *Grid) Put(v Vessel, parcel *matter.Stock) {
	if v.Kind == InContainer {
		g.Change(v, parcel)
		return
	}
	gas, rest := g.separate(parcel)
	g.Change(Vessel{CellLiquid, v.ID}, rest)
	g.Change(Vessel{CellGas, v.ID}, gas)
}
