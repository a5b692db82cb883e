package fire

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/thermo"
)

// Flames is the physical law. A spark lights a little of a flammable site, and the
// lit share grows at the flame's speed. Once it is all alight, it lights its neighbours.
type Flames struct{}

const (
	sparkShare = 0.05
	// flameKelvin is that of the sparks that a flame throws.
	flameKelvin = 1500
	// minExtent is the share of a site's gas under which a reactant has run out.
	minExtent = 1e-4
	// minFeed is the share of a site's gas that must arrive each second to keep a flame in gas that is hot enough
	// to light itself. With less it goes out, and takes 100 s or more to gather enough to light again.
	minFeed = 2e-6
	// quenchKelvin is where a gas fire that fills its site, and still cannot keep it hot, dies.
	quenchKelvin = 340
)

// isFlammable reports whether a site is within a reaction's flammable range.
func (s *System) isFlammable(r *reaction) bool {
	site := &s.site
	oxidiser := site.oxidiser(r)
	if oxidiser < r.LeastOxidiser*site.moles || r.maxExtent(site) <= minExtent*site.moles || !r.allowed(site, site.kelvin()) {
		return false
	}
	if r.Materials != nil {
		return s.solids.hasFuel(site.cell, r)
	}
	fuel := site.amounts[r.Reactants[0].Substance]
	return fuel >= r.Lean*site.moles && (r.Rich == 0 || fuel <= r.Rich*oxidiser)
}

func (Flames) spark(s *System, kelvin float64, by igniter) state.Flame {
	for _, r := range s.combustion {
		if kelvin >= r.Ignition && s.isFlammable(r) && (by == byStrike || s.isClearOfLimits(r)) {
			return state.Flame{Share: sparkShare, Kelvin: flameKelvin}
		}
	}
	return state.Flame{}
}

// autoignite lights gas that is hot enough throughout, whatever its proportions, and solids by their own heat or that of the gas.
func (law Flames) autoignite(s *System) state.Flame {
	site := &s.site
	kelvin := site.kelvin()
	for _, r := range s.combustion {
		if s.lightsItself(r, kelvin) {
			return state.Flame{Share: 1, Kelvin: float32(kelvin)}
		}
	}
	if site.cell >= 0 {
		kelvin = max(kelvin, s.solids.floorKelvin(site.cell))
	}
	return law.spark(s, kelvin, byHeat)
}

// lightsItself reports whether the gas of a site at some kelvin starts a reaction with no spark.
func (s *System) lightsItself(r *reaction, kelvin float64) bool {
	site := &s.site
	isHot := r.Materials == nil && kelvin >= r.Ignition
	return isHot && r.maxExtent(site) > 2*minExtent*site.moles && r.allowed(site, kelvin) && s.isClearOfLimits(r)
}

// burn consumes the lit share of the site by first-order kinetics, and widens it by FlameSpeed·Δt/width.
func (Flames) burn(s *System, flame state.Flame) (state.Flame, float64) {
	site, seconds := &s.site, s.seconds
	share := float64(flame.Share)
	quenched := share == 1 && site.energy < thermo.Energy(site.capacity, quenchKelvin)
	speed := -1.0 // m/s, of the fastest flame; negative while nothing burns
	for _, r := range s.combustion {
		maxExtent := r.maxExtent(site)
		switch {
		case r.Materials != nil:
			if !s.isFlammable(r) {
				continue
			}
			s.solids.burn(r, meanShare(share, r.FlameSpeed*seconds/s.g.CellWidth)*seconds)
		case maxExtent < extentStep || quenched || !r.allowed(site, site.kelvin()):
			continue
		case maxExtent <= minExtent*site.moles:
			isFed := site.kelvin() >= r.Ignition && maxExtent > minFeed*seconds*site.moles
			site.react(r, maxExtent)
			if !isFed {
				continue
			}
		default:
			site.reactWithAmount(r, maxExtent*r.burntFraction(share*seconds), -1, 0)
		}
		speed = max(speed, r.FlameSpeed)
	}
	if speed < 0 {
		if share == 1 || !site.changed {
			return state.Flame{}, 0
		}
		return state.Flame{}, flameKelvin // it burnt all that was here, right up to the edges
	}
	if share == 1 {
		return flame, flameKelvin
	}
	width := s.g.CellWidth
	if site.cell < 0 {
		width = matter.CubeRoot(site.volume)
	}
	flame.Share = float32(min(share+speed*seconds/width, 1))
	if flame.Share < 1 {
		return flame, 0
	}
	return flame, flameKelvin
}

// meanShare returns the mean over a tick of a lit share that grows steadily by some amount, but stops at 1.
func meanShare(share, growth float64) float64 {
	if share+growth <= 1 {
		return share + float64(growth/2)
	}
	return 1 - float64((1-share)*(1-share)/(2*growth))
}

// burntFraction returns 1 − exp(−Rate·seconds). It is cached, as most cells of a fire ask for the same seconds.
func (r *reaction) burntFraction(seconds float64) float64 {
	if seconds != r.lastSeconds {
		r.lastSeconds, r.lastBurnt = seconds, matter.Decayed(r.Rate*seconds)
	}
	return r.lastBurnt
}

// LongestStep returns the most seconds for which fire may run before the air does. A flame crosses one cell in
// a step, and is driven by the gas that it has heated, so while one spreads, steps are short.
func (s *System) LongestStep() float64 {
	const secondsPerMetre = 0.1 // for the fastest flame in air, hydrogen's
	g := s.g
	longest := secondsPerMetre * min(g.CellWidth, 1)
	if _, isPhysical := s.law.(Flames); !isPhysical || s.flames == nil || g.Tick <= longest {
		return math.Inf(1)
	}
	for c := range s.inbox.Waiting().Chunks.All {
		if s.isSpreadingIn(c) {
			return longest
		}
	}
	return math.Inf(1)
}

// isSpreadingIn reports whether some cell of a chunk is partly alight.
func (s *System) isSpreadingIn(c int) bool {
	if store.IsBlank(&s.g.Layout, s.flames, c) {
		return false
	}
	for i := range s.g.CellsIn(c) {
		if share := s.flames[i].Share; share > 0 && share < 1 {
			return true
		}
	}
	return false
}
