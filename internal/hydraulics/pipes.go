package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
)

// Each cell of a pipe with a diameter is a container, whose pressure is that at its bottom. Gas and liquid go from
// one to the next as a mixture. Where a pipe climbs and the flow is slow, they then change places.

// describeLink readies a length of pipe for a step.
func (s *Solver) describeLink(a *network.Arc) {
	s.describeWay(&a.Fluids[0], a.From, a.To)
	s.describeWay(&a.Fluids[1], a.To, a.From)
	lower, rise := &s.nodes[a.From], s.nodes[a.To].elevation-s.nodes[a.From].elevation
	if rise < 0 {
		lower = &s.nodes[a.To]
	}
	volume := lower.container.Volume
	const full = 0.999 // or a squeeze or a speck of gas would drive liquid round a loop for ever
	fill := min(lower.all.volume/(full*volume), 1)
	a.Lift, a.Duct.Rising = float64(-lower.all.liquidDensity()*fill*s.Gravity*rise), 0
	if lower.all.liquid > 0 && lower.space > bubbleShare*volume {
		a.Duct.Rising = lower.all.liquidDensity() * s.Gravity * math.Abs(rise) / volume
	}
}

// bubbleShare is the share of a pipe's cell under which its gas makes no free surface.
const bubbleShare = 0.01

// hasSpeck reports whether a container's gas is too few quanta to divide, and so stays when its liquid flows.
func (n *node) hasSpeck() bool { return n.all.gas < 8*minQuanta && n.space < bubbleShare*n.all.volume }

// unitOf returns what a m³ of all that can flow in a container holds.
func (n *node) unitOf() contents {
	if n.hasSpeck() {
		return n.all.scaled(0, 1/n.all.volume)
	}
	inverse := 1 / (n.space + n.all.volume)
	return n.all.scaled(inverse, inverse)
}

func (s *Solver) describeWay(fluid *network.Fluid, from, to int32) {
	const frozen = 0.9 // of a cell, which blocks it
	up, down := &s.nodes[from], &s.nodes[to]
	if up.all.iceVolume > frozen*up.container.Volume || down.all.iceVolume > frozen*down.container.Volume {
		*fluid = network.Fluid{}
		return
	}
	pascals := s.circuit.Vessels[from].Start
	if up.all.gas+up.all.liquid == 0 || up.all.liquid == 0 && pascals < leastPascals { // whatever comes, it is taken for air
		const airDensity, airViscosity, gamma = 1.2e-5, 1.8e-5, 1.4 // kg/m³ for each Pa; Pa·s
		product := leastPascals * ifElse(s.Work, gamma, 1)
		*fluid = network.Fluid{
			Density: airDensity * leastPascals, Viscosity: airViscosity, Void: 1, Pressure: leastPascals, Given: product, Gained: product,
		}
		return
	}
	unit := up.unitOf()
	*fluid = network.Fluid{Density: unit.mass(), Viscosity: unit.liquidViscosity, Liquid: unit.volume, Pressure: max(pascals, leastPascals)}
	if unit.gas > 0 {
		warmth := math.Sqrt(up.kelvin / 300)
		fluid.Void = max(1-unit.volume, 0)
		fluid.Viscosity += float64(fluid.Void * unit.gasViscosity / unit.gas * warmth * math.Sqrt(warmth)) // it goes as T to the ¾
	}
	s.setGasEffects(fluid, &unit, from, to, up.kelvin, 0)
}

// isFlowing reports whether the flow that was found for a length of pipe is worth carrying for some seconds.
func (s *Solver) isFlowing(a *network.Arc, seconds float64) bool {
	const restSpeed, restQuanta = 1e-4, 16 // m/s
	up := &s.nodes[a.From]
	if a.Flow < 0 {
		up = &s.nodes[a.To]
	}
	flow := math.Abs(a.Flow)
	return flow > restSpeed*a.Duct.Area() && flow*seconds*(up.all.gas+up.all.liquid) > restQuanta*(up.space+up.all.volume)
}

// settle lets bubbles rise and liquid fall in every pipe that climbs, and reports whether any did.
func (s *Solver) settle() (some bool) {
	for n := 0; n < len(s.routes) && s.links > 0; n++ {
		a := &s.circuit.Arcs[n]
		lower, upper, fall := a.From, a.To, -a.Flow
		if s.routes[n].path != pipeRoute || s.nodes[lower].elevation == s.nodes[upper].elevation {
			continue
		}
		if s.nodes[lower].elevation > s.nodes[upper].elevation {
			lower, upper, fall = upper, lower, a.Flow
		}
		// A faster flow downward drags its bubbles along: 0.35·√(g·D) is the speed at which a long one rises.
		if fall < 0.35*math.Sqrt(s.Gravity*a.Duct.Diameter)*a.Duct.Area() {
			some = s.swap(lower, upper) || some
		}
	}
	return some
}

// swap changes the gas of one cell for the liquid of the cell above.
func (s *Solver) swap(lower, upper int32) bool {
	const least = 1e-4 // of a cell
	g, below, above := s.g, &s.nodes[lower], &s.nodes[upper]
	s.readContainer(lower)
	s.readContainer(upper)
	volume := min(below.space, above.all.volume)
	if volume < least*min(below.container.Volume, above.container.Volume) {
		return false
	}
	if s.dry {
		return true
	}
	liquid := volume / (1 - float64(s.circuit.Vessels[lower].Start*s.circuit.Vessels[lower].Give)) // so that the pressure holds
	s.pick(&s.part, &below.container.Stock, &everything, [2]float64{matter.Gas: volume / below.space}, below.all.capacity(), below.all.gas)
	s.pick(&s.moved, &above.container.Stock, &everything, [2]float64{matter.Liquid: liquid / above.all.volume}, above.all.capacity(), above.all.gas)
	s.moved.Subtract(&s.part)
	g.Change(below.vessel, &s.moved)
	g.Withdraw(above.vessel, &s.moved)
	return true
}
