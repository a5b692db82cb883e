package state

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/thermo"
)

// Conduction cannot take a lump past its source's temperature. Driven heat, which is a set power or energy, could take
// a small enough lump anywhere. So it all goes through Supply, and the caller books only what that delivered.

const (
	// ElementKelvin is the hottest that a source of power gets: tungsten melts there.
	ElementKelvin = 3695
	// StandardAir is the J/(m³·K) of air at one atmosphere and 20 °C.
	StandardAir = 867.5
	// ThinGas is the share of that under which a gas is a vacuum to radiation, and a cell's gas or liquid is a trace.
	ThinGas = 0.01

	// maxCooling is the share of its heat that a lump gives up before it may condense or freeze.
	maxCooling = 0.02
	// minSettled is the share of its heat, 0.03 K in a room, under which a gas or a container waits for the tick's own changes of state.
	minSettled = 1e-4
	// maxPortions bounds the work of one Supply. It is enough to condense a gas and cool it to a thousandth of a kelvin.
	maxPortions = 2048
)

// Phases is what Supply, and the flow out of a container, must ask of the system that changes state.
type Phases interface {
	// Settle melts and boils, or condenses and freezes, a lump that has just been given some quanta of either sign.
	// If nothing is left of the lump, it takes back the quanta that were not needed, and returns them.
	Settle(l Lump, quanta float64) (spare float64)
	// Volatility returns the Pa under which a container's liquid boils, and the quanta of vapour for each Pa less.
	Volatility(c *Container, t matter.Totals) (pascals, quanta float64)
	// Boil turns up to some quanta of a container's most volatile liquid into vapour.
	Boil(v Vessel, quanta float64)
	// Relax lets a container evaporate and condense for some seconds.
	Relax(v Vessel, seconds float64)
}

// IsTrace reports whether a part of a cell holds so little heat that what is given to the cell passes it by.
func (g *State) IsTrace(t thermo.Thermal) bool {
	return g.BoundedHeat && t.Capacity*g.Joule < ThinGas*StandardAir*g.CellVolume()
}

// MinPuddle returns the quanta under which a cell's liquid and ice have no temperature: a millionth of a mole, in a usual
// cell. One quantum of energy is 0.2 K to that much water, and hundreds of kelvin to the last of it.
func (g *State) MinPuddle() float64 {
	if !g.BoundedHeat {
		return 0
	}
	return g.Trace / 100
}

// Deliverable returns the whole quanta, of some of either sign, that a lump takes without passing some kelvin.
// With 0 for those, bounded heat stops at ElementKelvin, and cold just short of absolute zero.
func (g *State) Deliverable(t thermo.Thermal, quanta, limit float64) float64 {
	if limit == 0 && !g.BoundedHeat {
		return t.Accepts(quanta)
	}
	if limit == 0 && quanta > 0 {
		limit = ElementKelvin
	}
	gap := thermo.Energy(t.Capacity, limit) - t.Energy
	return t.Accepts(min(max(gap, min(quanta, 0)), max(quanta, 0)))
}

// Supply gives a lump some quanta of either sign, as far as they are Deliverable, and returns how many it took.
// Latent heat takes its part at once, so a lump stays at its melting or boiling point however small it is.
func (g *State) Supply(l Lump, quanta, limit float64) (given float64) {
	if !g.BoundedHeat {
		t := g.Thermal(l)
		given = g.warm(l, t, g.Deliverable(t, quanta, limit))
		g.SettleGas(l)
		return given
	}
	if limit == 0 && quanta > 0 {
		limit = ElementKelvin
	}
	for range maxPortions {
		t := g.Thermal(l)
		portion := addable(given, g.Deliverable(t, max(quanta-given, math.Floor(-maxCooling*t.Energy)), limit))
		if portion == 0 {
			break
		}
		given += g.warm(l, t, portion)
		if g.Phases != nil && (l.Kind == CellLiquid || math.Abs(portion) > minSettled*t.Energy) {
			given -= g.Phases.Settle(l, portion)
			if l.Kind == InContainer && portion > 0 { // vapour holds less heat than its liquid, so boiling dry can overshoot
				if excess := g.Warm(l, addable(given, g.Deliverable(g.Thermal(l), -given, limit))); excess != 0 {
					g.SettleGas(l)
					return given + excess
				}
			}
		}
		g.SettleGas(l)
		if math.Abs(quanta-given) < 1 {
			break
		}
	}
	return given
}

// addable returns nearly some quanta, such that adding them to a sum is exact. A large container has more than a float64 counts.
func addable(sum, quanta float64) float64 {
	rounded := (sum + quanta) - sum
	if math.Abs(rounded) > math.Abs(sum) && (sum+rounded)-rounded != sum {
		return math.Copysign(sum, quanta)
	}
	return rounded
}

// Deposit is Supply for a sum of heat that comes from nothing with a temperature, such as a game's explosion. It
// can pass ElementKelvin, but only by as much as it would warm a cell of standard air.
func (g *State) Deposit(l Lump, quanta float64) (given float64) {
	limit := 0.0
	if t := g.Thermal(l); g.BoundedHeat && quanta > 0 && t.Capacity > 0 {
		limit = max(t.Temperature()+quanta*g.Joule/(StandardAir*g.CellVolume()), ElementKelvin)
	}
	return g.Supply(l, quanta, limit)
}
