package fire

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/thermo"
)

// Above freeze-out, hydrogen and carbon monoxide burn as fast as they mix, and only as far as equilibrium. Their own
// reactions stand aside there (see reaction.maxExtent), so the two never undo each other.

// EquilibriumLine names the line of the ledger for what hot gas does to reach chemical equilibrium.
const EquilibriumLine = "chemical equilibrium"

const (
	// minFlash is the share of a site's gas, in oxygen, that equilibrium must burn in a tick to light a flame. Any keeps one alight.
	minFlash = 2e-3
	// fadeSeconds is how long a flame outlasts its fuel above freeze-out: about as long as hydrogen takes to burn out below it.
	fadeSeconds = 0.5
)

// equilibrium is the memory for settling hot gas.
type equilibrium struct {
	freezeOut float64 // K; +Inf if nothing dissociates
	line      matter.Line

	gas    thermo.Gas
	change thermo.Change
	strip  []thermo.StripGas
}

func (e *equilibrium) init(g *state.State) {
	e.freezeOut = math.Inf(1)
	if g.Hot != nil && g.Hot.Chemistry != nil {
		e.freezeOut, e.line = g.Hot.Chemistry.FreezeOut, g.Ledger.Line(EquilibriumLine)
	}
}

// isReversible reports whether equilibrium takes over a reaction above freeze-out.
func isReversible(g *state.State, def *Reaction) bool {
	if g.Hot == nil || g.Hot.Chemistry == nil || def.Materials != nil {
		return false
	}
	for _, terms := range [2][]Term{def.Reactants, def.Products} {
		for _, t := range terms {
			if role := g.Hot.Chemistry.Roles[t.Substance]; role == thermo.Inert || role == thermo.Hydrocarbon {
				return false
			}
		}
	}
	return true
}

// hasHotFuel reports whether some gas that passes a test is one that equilibrium can burn or break up.
func (s *System) hasHotFuel(has func(substance int) bool) bool {
	if math.IsInf(s.hot.freezeOut, 1) {
		return false
	}
	for substance, role := range s.g.Hot.Chemistry.Roles {
		if (role == thermo.H2 || role == thermo.CO || role == thermo.Hydrocarbon) && has(substance) {
			return true
		}
	}
	return false
}

// settleSite brings the loaded site to equilibrium once its reactions have run, and returns the quanta of oxygen that this burnt.
func (s *System) settleSite(isAlight bool) (burnt float64) {
	site, burning := &s.site, thermo.AnyFuel
	if isAlight { // its hydrocarbons burn at their own rate
		burning = thermo.SimpleFuel
	}
	s.solveSite(burning)
	change := &s.hot.change
	switch {
	case change.IsEmpty():
		return 0
	case site.cell < 0:
		site.change.Apply(change)
		s.bookEquilibrium()
	case !s.applyToCell(site.cell):
		return 0
	}
	site.changed = true
	s.followInSite()
	return change.Burnt
}

// hotFlame returns the flame of a site whose reactions keep none alight, given the oxygen that equilibrium burnt there.
// With nothing to burn its Kelvin fades, so that it is still there for fuel that comes in gusts.
func (s *System) hotFlame(was state.Flame, burnt float64) state.Flame {
	if _, isPhysical := s.law.(Flames); !isPhysical {
		return state.Flame{}
	}
	if burnt > minFlash*s.site.moles || burnt > 0 && was.Share > 0 {
		return state.Flame{Share: 1, Kelvin: flameKelvin}
	}
	kelvin := float64(min(was.Kelvin, flameKelvin)) - float64(flameKelvin/fadeSeconds*s.seconds)
	if was.Share == 0 || !s.site.reactsFreely || kelvin <= 0 {
		return state.Flame{}
	}
	return state.Flame{Share: 1, Kelvin: float32(kelvin)}
}

// solveSite finds the change that would bring the loaded site to equilibrium.
func (s *System) solveSite(burning thermo.Burning) {
	site, gas := &s.site, &s.hot.gas
	if site.cell >= 0 {
		s.loadGas(site.cell)
	} else {
		s.settled.CopyFrom(site.stock)
		s.settled.Add(&site.change)
		s.g.LoadGas(&s.settled, site.volume, gas)
	}
	s.g.Hot.Settle(gas, burning, &s.hot.change)
}

// followInSite updates the site's own copy of its gas, for the reactions that run afterwards.
func (s *System) followInSite() {
	site, change := &s.site, &s.hot.change
	site.energy += change.Energy
	for _, e := range change.Reactions {
		site.capacity += float64(e.Quanta * e.Capacity)
		for _, t := range e.Terms {
			quanta := float64(t.Quanta * e.Quanta)
			site.amounts[t.Substance] = max(site.amounts[t.Substance]+quanta, 0)
			site.moles += quanta
		}
	}
}

// loadGas reads a single cell, and returns its quanta of gas.
func (s *System) loadGas(i int) (moles float64) {
	cells, gas := &s.g.Gas, &s.hot.gas
	if len(gas.Parts) != len(cells.Planes) {
		gas.Parts = append(gas.Parts[:0], make([]thermo.Part, len(cells.Planes))...)
	}
	capacity := 0.0
	for k := range cells.Planes {
		plane := &cells.Planes[k]
		n := plane.Cells[i]
		gas.Parts[k] = thermo.Part{Substance: plane.Species.Substance(), Quanta: n}
		moles, capacity = moles+n, capacity+float64(n*plane.Capacity)
	}
	gas.Capacity, gas.Energy, gas.Excess, gas.Volume = capacity, cells.Energy[i], 0, cells.VolumeAt(i)
	if excess := cells.Excess(); excess != nil {
		gas.Excess = excess[i]
	}
	return moles
}

// applyToCell makes the change that has been found in a single cell, under a claim that the caller commits.
// It reports false, and changes nothing, if the world has no memory for it or the cell could not count it.
func (s *System) applyToCell(i int) bool {
	cells, gas, change := &s.g.Gas, &s.hot.gas, &s.hot.change
	if max(gas.Energy+change.Energy, gas.Excess+change.Excess) > thermo.MaxExcess || cells.Excess() == nil && !cells.AddExcess() {
		return false
	}
	if len(change.Reactions) > 0 && !s.reactInCell(i) {
		return false
	}
	cells.Energy[i] += change.Energy
	cells.Excess()[i] += change.Excess
	return true
}

func (s *System) reactInCell(i int) bool {
	cells, reactions := &s.g.Gas, s.hot.change.Reactions
	for _, e := range reactions {
		for _, t := range e.Terms {
			if cells.PlaneFor(t.Substance) == nil {
				return false
			}
		}
	}
	for _, e := range reactions {
		for _, t := range e.Terms {
			cells.PlaneFor(t.Substance)[i] += float64(t.Quanta * e.Quanta)
		}
	}
	s.bookEquilibrium()
	return true
}

// bookEquilibrium enters the reactions of the change that has been found. A mere shift between energy and excess is no entry.
func (s *System) bookEquilibrium() {
	change := &s.hot.change
	if len(change.Reactions) == 0 {
		return
	}
	line := s.g.Ledger.On(s.hot.line)
	line.Apply(&thermo.Change{Reactions: change.Reactions, Energy: change.Energy})
	line.Energy.Gain(change.Excess)
}
