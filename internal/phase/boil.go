package phase

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/thermo"
)

const (
	// halvings finds a temperature or an amount to a part in 16 million of its range.
	halvings = 24
	// maxSupercooling is the share of its melting point by which a liquid can boil itself colder before it must freeze.
	maxSupercooling = 0.05
)

// headspace is the gas that a cell's liquid boils into.
type headspace struct {
	state.Sums
	cell    int
	volume  float64 // m³
	pascals float64 // of the liquid around a bubble, which its vapour does not raise; 0 at a surface
}

// headspaceOf returns the gas over a cell's liquid or, under the surface, a bubble.
func (v *vapour) headspaceOf(i int) headspace {
	g, over := v.g, i
	if g.Map.IsFlooded(i) {
		over = i - g.Stride
		lidded := g.Map.LiquidOpening(over, store.South) < 1
		if lidded || g.Map.RoomOf[over] == 0 || isWet(g, over) {
			pascals := g.Liquid.Pressure[i]
			if lidded || pascals == 0 || !g.Gas.Flow.Flows() { // its earlier bubbles cannot rise, so they press on it
				pascals = max(pascals, g.Gas.PascalsAt(i), 1)
			}
			return headspace{cell: i, volume: g.CellVolume(), pascals: pascals}
		}
	}
	return headspace{Sums: g.Gas.At(over), cell: over, volume: g.Gas.VolumeAt(over)}
}

func (h *headspace) isBubble() bool { return h.pascals > 0 }

// carried is fluid.carried, for vapour that joins this gas at some kelvin.
func (h *headspace) carried(f *fluid, quanta, kelvin float64) float64 {
	if h.Capacity == 0 {
		return f.carried(quanta, 0, kelvin, kelvin)
	}
	return f.carried(quanta, h.Capacity, h.Temperature(), kelvin)
}

// pressureWith returns the Pa in a headspace once some quanta of vapour have joined it at some kelvin.
func (v *vapour) pressureWith(h *headspace, f *fluid, quanta, kelvin float64) float64 {
	if h.isBubble() || h.Moles+quanta == 0 {
		return h.pascals
	}
	energy, capacity := h.Energy+h.carried(f, quanta, kelvin), h.Capacity+float64(quanta*f.capacity[matter.Gas])
	return thermo.PressureVolume((h.Moles+quanta)*f.r, energy, max(capacity, 1e-300)) * v.g.Joule / h.volume
}

// heatToBoil returns the energy that a quantum takes to become gas, which has a floor far past the critical point.
func (f *fluid) heatToBoil(phase matter.Phase, kelvin float64) float64 {
	return max(f.latent(phase, matter.Gas, kelvin), f.r*kelvin)
}

// coldest returns the kelvin to which a phase may boil itself in one step, from some others.
func (f *fluid) coldest(phase matter.Phase, kelvin float64) float64 {
	if f.freezes && phase == matter.Liquid {
		return min(f.MeltingPoint, kelvin) * (1 - maxSupercooling)
	}
	return min(f.BoilingPoint, kelvin) / 2
}

// boiledAt returns the quanta that must boil off at some kelvin to leave the rest of a pool there.
func (f *fluid) boiledAt(phase matter.Phase, pool thermo.Thermal, h *headspace, kelvin float64) float64 {
	excess := pool.Energy - thermo.Energy(pool.Capacity, kelvin)
	latent := f.heatToBoil(phase, kelvin)
	maxWork := max(thermo.Energy(h.Capacity, kelvin)-h.Energy, 0) // see carried
	return max(excess/(latent+float64(f.r*kelvin)), (excess-maxWork)/latent, 0)
}

// meltAndBoil leaves a substance in a cell no hotter than its melting or boiling point. It has just been given some
// quanta of heat, or some seconds have passed. If it boils the cell dry, it returns the heat that is left over.
func (v *vapour) meltAndBoil(i int, f *fluid, heat, seconds float64) (spare float64) {
	g := v.g
	for range maxPasses {
		phase, held := v.meltOrFreeze(i, f)
		if held == 0 || !f.boils {
			return spare
		}
		pool, h := g.Thermal(state.CellLump(i, state.CellLiquid)), v.headspaceOf(i)
		if pool.Energy == 0 {
			return spare
		}
		kelvin := pool.Temperature()
		saturation, pascals := f.saturation(kelvin), v.pressureWith(&h, f, 0, kelvin)
		if saturation <= pascals*(1+saturationTolerance) || h.isBubble() && phase == matter.Ice {
			return spare
		}
		const ample = 4 // times the gas that would fill the gap at the pool's own temperature
		gap := v.quantaAt(saturation-pascals, h.volume, kelvin)
		limit := ample * gap * min(v.Speed, 1)
		if h.isBubble() { // all at once, a dip in pressure would blow a lake out
			limit = heat * min(v.Speed, 1) / f.heatToBoil(phase, kelvin)
			if seconds > 0 {
				limit = gap * v.boilRate(seconds)
			}
		}
		boiled, left := v.boil(i, f, phase, &h, pool, min(math.Ceil(limit), held))
		spare += left
		if boiled == 0 || h.isBubble() || v.Speed < 1 { // else it goes round again, as it may now have to freeze
			break
		}
	}
	return spare
}

// boil turns up to some quanta of a liquid or an ice in a cell into vapour, until the rest is at its boiling point under
// the pressure that this leaves. It returns how many, and any heat that an empty cell has left over, which is then in no stock.
func (v *vapour) boil(i int, f *fluid, phase matter.Phase, h *headspace, pool thermo.Thermal, limit float64) (quanta, spare float64) {
	g := v.g
	boiled := func(kelvin float64) float64 { return min(f.boiledAt(phase, pool, h, kelvin), limit) }
	hottest := min(pool.Temperature(), 1.1*f.CriticalTemperature)
	kelvin := matter.Bisect(f.coldest(phase, hottest), hottest, halvings, func(kelvin float64) bool {
		return f.saturation(kelvin) < v.pressureWith(h, f, boiled(kelvin), kelvin)
	})
	quanta = math.Floor(boiled(kelvin))
	if quanta == 0 {
		return 0, 0
	}
	carried := h.carried(f, quanta, kelvin)
	gained := f.released(phase, matter.Gas, quanta) - carried
	if quanta == g.Liquid.At(i).Condensed {
		spare, gained = pool.Energy+gained, -pool.Energy
	}
	convert(&v.liquid, f.species[phase], &v.gas, f.species[matter.Gas], quanta)
	v.gas.Energy.Gain(carried)
	v.liquid.Energy.Gain(gained)
	if !v.commitUnder(i, h.cell, sudden) {
		return 0, 0
	}
	g.Ledger.On(matter.LineChange).Energy.Gain(spare) // it is not latent heat
	return quanta, spare
}

// giveSpare hands the quanta that the last of a puddle left over to the rest of its cell.
func (v *vapour) giveSpare(i int, spare float64) {
	if spare != 0 {
		around, _ := v.g.LumpAt(i)
		v.g.Ledger.On(matter.LineChange).Energy.Gain(v.g.Warm(around, spare) - spare)
	}
}
