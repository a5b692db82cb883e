package network

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Circuit is vessels of gas and liquid, joined by arcs that each have a law of flow. Solve takes one implicit step, by
// Newton's method. Figures are SI.
//
// The unknowns are the pressures at the end of the step. Limits, such as a pump's target, hold at those, so nothing
// overshoots. Flows follow a mean over the step: the midpoint for a vessel that changes slowly, which is of second
// order, and the end for a stiff one, which then does not ring.
type Circuit struct {
	Vessels []Vessel
	Arcs    []Arc

	seconds  float64
	highest  float64 // Pa, at the start
	system   directed
	bearings []bearing
}

// VesselKind says what sets a vessel's pressure.
type VesselKind uint8

// The kinds.
const (
	Closed   VesselKind = iota // what it holds
	Fixed                      // nothing changes it
	Junction                   // it holds nothing, so as much liquid leaves as enters: the floor under a Surface
)

// Vessel is a node of a Circuit.
type Vessel struct {
	Kind    VesselKind
	IsPiped bool    // it is a short length of pipe
	Start   float64 // Pa

	Product float64 // P·V of its gas
	Gamma   float64 // the exponent by which its gas is compressed; 1 at a steady temperature
	Space   float64 // m³ that its liquid would leave under no pressure; negative if that is compressed
	Liquid  float64 // m³ under no pressure
	Give    float64 // the share by which its liquid shrinks for each Pa
	// Under Saturation, its liquid boils, and gives Boiling of P·V for each Pa.
	Saturation, Boiling float64
	Surface             int32 // of a Junction: that arc

	Pressure  float64    // at the end of the step
	Swelling  float64    // the net m³ of liquid that it gains
	inflation float64    // the net P·V that it gains
	passing   [2]float64 // the m³ that leave it, and that enter it
	bubbles   float64    // P·V that rises from its junctions

	stiffness, friction float64 // the seconds of the step over its time constant; the part of that which is not a pump's
	weight              float64 // of the end in its mean pressure
	compliance, squeeze float64 // the slopes of its imbalance: by its pressure, and against its liquid
}

// Mean returns the Pa that its flows follow.
func (v *Vessel) Mean() float64 { return v.Start + float64(v.weight*(v.Pressure-v.Start)) }

// IsStiff reports whether its pressure settles within the step.
func (v *Vessel) IsStiff() bool { return v.weight > 0.9 }

// Boiled returns the P·V that its liquid gives off in the step.
func (v *Vessel) Boiled() float64 { return float64(v.Boiling * max(v.Saturation-v.Pressure, 0)) }

// minPascals stands for a vacuum. A full vessel's balance is its pressure times its want of room, so that must not be 0.
const minPascals = 1e-9

// imbalance returns the P·V that a vessel's gas would have at its Pressure, less that which it has. It sets the slopes of that.
func (v *Vessel) imbalance() float64 {
	if v.Kind == Junction {
		v.compliance, v.squeeze = 0, 1
		return -v.Swelling
	}
	// The slopes are held to those of a state that it could be in, as the flows may so far be wild.
	p, volume := v.Pressure, v.Space+v.Liquid
	shrunk := float64(min(max(v.Liquid+v.Swelling, 0), volume) * v.Give * p)
	space, heating := v.Space-v.Swelling+shrunk, float64((v.Gamma-1)*(p+v.Start)*0.5)
	v.squeeze, v.compliance = p+heating, shrunk+minPascals*minPascals
	if room := min(space, volume); room > 0 {
		v.compliance += min(max(room-float64((v.Gamma-1)*v.Swelling*0.5), float64(room*0.5)), 2*volume)
	}
	product := v.Product + v.inflation + v.bubbles + float64(heating*v.Swelling)
	if p <= v.Saturation {
		v.compliance, product = v.compliance+v.Boiling, product+v.Boiled()
	}
	return float64(p*space) - product
}

// Reset empties the circuit.
func (c *Circuit) Reset() { c.Vessels, c.Arcs = c.Vessels[:0], c.Arcs[:0] }

// Plan must follow any change to which vessels the arcs join.
func (c *Circuit) Plan() {
	c.system.reset(len(c.Vessels))
	for n := range c.Arcs {
		a := &c.Arcs[n]
		a.edge = -1
		if a.From != a.To && c.Vessels[a.From].Kind != Fixed && c.Vessels[a.To].Kind != Fixed {
			a.edge = int32(c.system.Join(a.From, a.To))
		}
	}
	c.system.prepare()
}

// Solve finds the pressures and flows of a step of some seconds, and reports whether they converged.
func (c *Circuit) Solve(seconds float64) (converged bool) {
	const bold, maxIterations = 12, 60
	c.begin(seconds)
	for iteration := 0; iteration < maxIterations && !converged; iteration++ {
		if iteration > bold {
			c.search()
		}
		if iteration >= bold {
			c.aim()
		}
		c.iterate()
		converged = c.isBalanced()
		for n := range c.Arcs {
			converged = c.linearise(&c.Arcs[n], false) && converged
		}
	}
	for n := range c.Arcs {
		c.Arcs[n].finish(converged)
	}
	return converged
}

// begin draws the first tangents, and finds from them how stiff each vessel is.
func (c *Circuit) begin(seconds float64) {
	c.seconds, c.highest = seconds, 0
	for n := range c.Vessels {
		v := &c.Vessels[n]
		v.Pressure, v.Swelling, v.inflation, v.bubbles = max(v.Start, minPascals), 0, 0, 0
		v.stiffness, v.friction, v.weight, c.highest = 0, 0, 1, max(c.highest, v.Start)
		if v.Kind != Fixed {
			v.imbalance()
		}
	}
	for n := range c.Arcs {
		a := &c.Arcs[n]
		a.Flow = 0
		c.linearise(a, true)
		if a.Law != Surface {
			c.addStiffness(a)
		}
	}
	for n := range c.Vessels {
		v := &c.Vessels[n]
		// Friction goes as a square root, and needs more weight than a line if it is never to overshoot.
		v.weight = max(EndWeight(v.stiffness), 1-1/(2+float64(v.friction*v.friction)))
	}
}

func (c *Circuit) addStiffness(a *Arc) {
	from, to, fluid := &c.Vessels[a.From], &c.Vessels[a.To], a.fluid()
	given, gained := fluid.Given, fluid.Gained
	if a.backward {
		from, to = to, from
	}
	rises := [2]float64{c.riseIn(from, fluid.Liquid, given), c.riseIn(to, fluid.Liquid, gained)}
	friction := float64(a.conductance * c.seconds * (rises[0] + rises[1]))
	from.stiffness += friction + float64(a.sweepSlope*c.seconds*rises[0])
	from.friction, to.friction, to.stiffness = from.friction+friction, to.friction+friction, to.stiffness+friction
}

// riseIn returns the Pa by which some m³ of liquid and some P·V of gas raise a vessel's pressure.
func (c *Circuit) riseIn(v *Vessel, liquid, gas float64) float64 {
	switch v.Kind {
	case Fixed:
		return 0
	case Junction:
		surface := &c.Arcs[v.Surface]
		return liquid/surface.Spread + c.riseIn(&c.Vessels[surface.To], liquid, gas)
	}
	return (float64(v.squeeze*liquid) + gas) / v.compliance
}

// EndWeight returns the weight of the end in the mean of an exponential decay, over a step of some time constants.
func EndWeight(x float64) float64 {
	switch {
	case x < 0.05:
		return 0.5 + float64(x*(1.0/12-float64(x*x*(1.0/720))))
	case x > 40:
		return 1 - 1/x
	}
	return 1/matter.Decayed(x) - 1/x
}

// iterate solves the tangents for new pressures and flows.
func (c *Circuit) iterate() {
	system := &c.system
	clear(system.entries)
	for n := range c.Vessels {
		v := &c.Vessels[n]
		system.diagonal[n], system.right[n] = 1, 0
		if v.Kind != Fixed {
			imbalance := v.imbalance()
			system.diagonal[n], system.right[n] = v.compliance, -imbalance-float64(v.squeeze*v.Swelling)-v.inflation
		}
		v.clearTally()
	}
	for n := range c.Arcs {
		c.stamp(&c.Arcs[n])
	}
	system.solve()
	for n := range c.Arcs {
		a := &c.Arcs[n]
		a.Flow = a.value + float64(a.slopes[0]*system.right[a.From]) + float64(a.slopes[1]*system.right[a.To])
		a.solved = a.Flow
		c.tally(a)
	}
	for n := range c.Vessels {
		v := &c.Vessels[n]
		const maxLeap, atmosphere = 4, 1e5 // or a full vessel whose outlet has yet to open would go to gigapascals
		highest := float64(maxLeap*max(v.Pressure, c.highest)) + atmosphere
		v.Pressure += system.right[n]
		if v.Kind == Closed && !(v.Pressure > minPascals) {
			v.Pressure = minPascals
		} else if v.Kind == Closed && v.Pressure > highest {
			v.Pressure = highest
		}
	}
}

// stamp enters an arc's tangent in the system.
func (c *Circuit) stamp(a *Arc) {
	if a.value == 0 && a.slopes == [2]float64{} {
		return
	}
	system, fluid := &c.system, a.fluid()
	gases := [2]float64{fluid.Given, fluid.Gained}
	if a.backward {
		gases[0], gases[1] = gases[1], gases[0]
	}
	var effects [2]float64 // on the balance of each end, for each m³/s
	for end, at := range [2]int32{a.From, a.To} {
		switch v := &c.Vessels[at]; v.Kind {
		case Closed:
			effects[end] = float64((float64(v.squeeze*fluid.Liquid) + gases[end]) * c.seconds)
		case Junction:
			effects[end] = float64(fluid.Liquid * c.seconds)
		}
		if c.Vessels[at].Kind == Fixed {
			a.slopes[end] = 0
		} else if !a.atEnd {
			a.slopes[end] *= c.Vessels[at].weight
		}
	}
	system.right[a.From] -= float64(effects[0] * a.value)
	system.right[a.To] += float64(effects[1] * a.value)
	system.diagonal[a.From] += float64(effects[0] * a.slopes[0])
	system.diagonal[a.To] -= float64(effects[1] * a.slopes[1])
	inFrom, inTo := float64(effects[0]*a.slopes[1]), float64(-effects[1]*a.slopes[0])
	if a.edge >= 0 {
		system.add(a.edge, inFrom, inTo)
	} else if a.From == a.To {
		system.diagonal[a.From] += inFrom + inTo
	}
}

func (v *Vessel) clearTally() { v.Swelling, v.inflation, v.bubbles, v.passing = 0, 0, 0, [2]float64{} }

// tally adds what an arc moves to its ends.
func (c *Circuit) tally(a *Arc) {
	from, to, fluid, volume := &c.Vessels[a.From], &c.Vessels[a.To], a.fluid(), float64(a.Flow*c.seconds)
	if a.backward {
		from, to, volume = to, from, -volume
	}
	from.Swelling, to.Swelling = from.Swelling-float64(volume*fluid.Liquid), to.Swelling+float64(volume*fluid.Liquid)
	from.passing[0], to.passing[1] = from.passing[0]+volume, to.passing[1]+volume
	if from.Kind == Closed {
		from.inflation -= float64(volume * fluid.Given)
	}
	if to.Kind == Junction {
		c.Vessels[c.Arcs[to.Surface].To].bubbles += float64(volume * fluid.Gained)
	} else {
		to.inflation += float64(volume * fluid.Gained)
	}
}

func (c *Circuit) isBalanced() bool {
	const ofChange, ofPressure, pascals = 2e-3, 1e-7, 0.01
	for n := range c.Vessels {
		v := &c.Vessels[n]
		if v.Kind != Closed {
			continue
		}
		imbalance := v.imbalance()
		slack := float64(ofChange*min(math.Abs(v.Pressure-v.Start), v.Pressure/16)) + float64(ofPressure*v.Pressure) + pascals
		if !(math.Abs(imbalance) <= v.compliance*slack) {
			return false
		}
	}
	return true
}

// Strain returns how many times too long the step was, for an error of a few parts in a thousand. A vessel
// does not count if what it stores is slight beside what will pass through it, or through any pipe if it IsPiped, in some seconds.
func (c *Circuit) Strain(seconds float64) (strain float64) {
	const (
		maxChange  = 0.1  // of the pressure of a gas, whose equations are taken as linear
		maxSettled = 0.03 // of a pressure or a head, times the time constants in the step
		minHead    = 300  // Pa
		slight     = 0.1
	)
	piped := 0.0
	for n := range c.Vessels {
		if v := &c.Vessels[n]; v.IsPiped {
			piped = max(piped, min(v.passing[0], v.passing[1]))
		}
	}
	for n := range c.Vessels {
		v := &c.Vessels[n]
		change, scale, through := v.Pressure-v.Start, v.Start+1, min(v.passing[0], v.passing[1])
		if v.IsPiped {
			through = piped
		}
		switch {
		case v.Kind == Junction:
			surface := &c.Arcs[v.Surface]
			change = float64(surface.Flow * c.seconds / surface.Spread)
			scale = max(-surface.Lift, change, minHead)
		case v.Kind == Fixed || v.Space < v.Liquid/1024: // a full vessel settles at once
			continue
		case v.IsStiff() && math.Abs(change)*v.Space*c.seconds < slight*v.Pressure*through*seconds:
			continue
		case change > 0:
			scale = c.highest + 1
			fallthrough
		default:
			strain = max(strain, math.Abs(change)/(maxChange*scale))
		}
		strain = max(strain, math.Sqrt(math.Abs(change)*min(v.stiffness, 1)/(maxSettled*scale)))
	}
	return strain
}
