package network

import "math"

// Fluid is what a m³ of an arc's flow holds, as it is at the inlet at the start of the step.
type Fluid struct {
	Density, Viscosity float64 // kg/m³; Pa·s
	Liquid, Void       float64 // the shares of it that are liquid, and gas
	Pressure           float64 // Pa; above 0
	Given, Gained      float64 // the P·V that it takes from its source's gas, and adds to its sink's
}

// Law is what resists an arc's flow.
type Law uint8

// The laws.
const (
	Free    Law = iota // nothing but its limits
	Orifice            // q = Area·√(2·Δp/ρ)
	Curve              // a pump's
	Pipe               // Darcy and Colebrook, either way
	Surface            // the level over a Junction rises, by Spread, into the vessel above
)

// Bound is what holds an arc's flow down.
type Bound uint8

// The bounds.
const (
	ByLaw Bound = iota
	BySweep
	ByCap
	ByHead
	ByTarget
	ByFloor
	ByPower
)

// Arc is a way for fluid From one vessel To another. Unless it is a Pipe or a Surface, it is one way, and
// passes the least of what its law and its limits allow.
type Arc struct {
	From, To int32
	Law      Law
	Fluids   [2]Fluid   // going forward and, in a Pipe, backward
	Offsets  [2]float64 // Pa at each end, over its vessel's
	Lift     float64    // Pa that gravity adds to the fall
	Pushed   bool       // it takes in at Fluid.Pressure, whatever its source has

	Area   float64 // m² of an Orifice, times its discharge coefficient
	Points []Point // of a Curve
	Speed  float64 // of a Curve's pump, as a share of that which the points are for
	Duct   Duct    // of a Pipe
	Spread float64 // m³ of a Surface for each Pa

	Limits

	Flow     float64 // m³/s
	Bound    Bound
	Thinning float64 // of a one-way arc: the mean density at its inlet, over that at the start

	tangent
	solved                  float64 // the Flow of the last iteration
	isShut                  bool
	shutBy                  Bound
	backward                bool
	edge                    int32
	conductance, sweepSlope float64 // at the start: its law's flow over its fall; the slope of a sweep
}

// Limits are those of a one-way arc. +Inf lifts each, but for Floor.
type Limits struct {
	Sweep, Cap    float64 // m³/s: at its inlet as that now is; at the start. The first must be finite.
	IsEndless     bool    // Sweep only stands in for no limit
	Head          float64 // Pa by which it may raise the pressure
	Target, Floor float64 // Pa at its outlet; at its inlet, or 0
	Steepness     float64 // m³/s for each Pa short of those three
	Power         float64 // W
	Compressor    Compressor
}

// tangent is a flow as a line in the pressures of its two vessels.
type tangent struct {
	value  float64
	slopes [2]float64
	atEnd  bool // those are the pressures at the end of the step, not the means
}

func (a *Arc) fluid() *Fluid {
	if a.backward {
		return &a.Fluids[1]
	}
	return &a.Fluids[0]
}

// finish drops what rounding, or a failure to converge, has left on the wrong side of a limit.
func (a *Arc) finish(converged bool) {
	switch {
	case math.IsNaN(a.Flow):
		a.Flow = 0
	case a.Law == Pipe || a.Law == Surface:
	case !converged:
		a.Flow = max(min(a.Flow, a.value, a.Cap, a.Sweep), 0)
	case a.Flow < 0:
		a.Flow = 0
	}
}

// inlet is the state at an arc's upstream end.
type inlet struct {
	mean           float64 // Pa
	density, slope float64 // over that at the start; for each Pa
}

func (c *Circuit) inletOf(a *Arc, from *Vessel, offset float64) inlet {
	fluid := a.fluid()
	if a.Pushed {
		return inlet{fluid.Pressure, 1, 0}
	}
	in := inlet{from.Mean() + offset, 1, 0}
	if fluid.Void == 0 || from.Kind != Closed {
		return in
	}
	ratio, gamma := max(in.mean, minPascals)/fluid.Pressure, from.Gamma
	density, slope := 1+(ratio-1)/gamma, 1/gamma
	if 2*ratio < density { // that line would not reach 0 with the pressure
		density, slope = float64(2*ratio), 2
	}
	in.density, in.slope = 1+float64(fluid.Void*(density-1)), fluid.Void*slope/fluid.Pressure
	return in
}

// flowOf returns what an arc passes at the present pressures, and draws its tangent there.
func (c *Circuit) flowOf(a *Arc, first bool) (flow float64) {
	from, to := &c.Vessels[a.From], &c.Vessels[a.To]
	switch a.Law {
	case Surface:
		conductance := a.Spread / c.seconds
		flow = float64(conductance * (from.Pressure - to.Pressure + a.Lift))
		a.tangent = tangent{flow, [2]float64{conductance, -conductance}, true}
	case Pipe:
		flow = c.linearisePipe(a, from, to, first)
	default:
		flow = c.lineariseOneWay(a, from, to, first)
	}
	return flow
}

// linearise draws an arc's tangent at the present pressures, and reports whether its Flow was already on its law.
func (c *Circuit) linearise(a *Arc, first bool) (settled bool) {
	from, to, flow := &c.Vessels[a.From], &c.Vessels[a.To], c.flowOf(a, first)
	const relative = 2e-3
	rounding := 2e-8 // of the pressure
	if a.atEnd {
		rounding = 1e-10
	}
	slack := float64((math.Abs(a.slopes[0]) + math.Abs(a.slopes[1])) * (math.Abs(from.Pressure) + math.Abs(to.Pressure)) * rounding)
	isTurned := a.Law == Pipe && a.Flow != 0 && a.Flow < 0 != a.backward // so it was tallied as the wrong fluid
	return math.Abs(flow-a.Flow) <= float64(relative*math.Abs(flow))+slack && (!isTurned || math.Abs(a.Flow) <= slack)
}

// resisted returns the tangent to a law that passes some flow under some fall, and grows with a power of that. Far from
// the last solution, the tangent to a square root would overshoot, so the line through the origin stands in.
func resisted(flow, fall, power, solved float64, first bool, in inlet) tangent {
	slope := flow / fall
	if first || math.Abs(flow-solved) < 0.3*math.Abs(flow) {
		slope *= power
	}
	return tangent{value: flow, slopes: [2]float64{slope + math.Abs(flow)*in.slope/(2*in.density), -slope}}
}

// lineariseOneWay takes the lowest of an arc's lines. A limit is nearly a step, which Newton's method would leap across
// and back for ever. So an arc passes from its full flow to none, or back, only by way of a solution on that limit.
func (c *Circuit) lineariseOneWay(a *Arc, from, to *Vessel, first bool) (flow float64) {
	wasShut := a.isShut && !first
	a.tangent, a.Bound, a.conductance, a.sweepSlope, a.isShut = tangent{value: a.Cap}, ByCap, 0, 0, false
	if a.Cap <= 0 {
		return 0
	}
	in, outlet := c.inletOf(a, from, a.Offsets[0]), to.Mean()+a.Offsets[1]
	a.Thinning = in.density
	a.lower(tangent{value: float64(a.Sweep * in.density), slopes: [2]float64{a.Sweep * in.slope}}, BySweep)
	var law tangent
	if a.Law != Free {
		passed, fall, power := a.lawFlow(in, outlet)
		a.conductance, law = passed/fall, resisted(passed, fall, power, a.Flow, first, in)
		a.lower(law, ByLaw)
	}
	if !math.IsInf(a.Power, 1) {
		a.lower(a.powerLine(in.mean, outlet), ByPower)
	}
	limit, bound := a.limitLine(from, to, in)
	a.lower(limit, bound)
	flow = max(a.value, 0)
	const edge = 1e-6 // of the pressure
	switch {
	case first && flow == 0 && a.Law == Free && -a.value < edge*a.Steepness*to.Pressure && a.atEnd: // it is likely to be holding that limit
	case flow == 0 && a.Flow <= 0:
		a.tangent, a.isShut, a.shutBy = tangent{}, true, a.Bound
	case law.value < 0, wasShut && a.Law != Free && (a.shutBy == ByLaw || a.shutBy == ByHead && a.Head <= 0):
		a.tangent = law
	case (wasShut || first && a.IsEndless && a.Bound == BySweep) && !math.IsInf(limit.value, 1):
		a.tangent = limit
	case a.Bound == BySweep:
		a.sweepSlope = a.slopes[0]
	}
	if a.Pushed {
		a.slopes[0] = 0
	}
	return flow
}

func (a *Arc) lower(line tangent, bound Bound) {
	if line.value < a.value {
		a.tangent, a.Bound = line, bound
	}
}

// limitLine returns the line of the nearest limit on an arc's pressures.
func (a *Arc) limitLine(from, to *Vessel, in inlet) (tangent, Bound) {
	source, sink, steep := from.Pressure+a.Offsets[0], to.Pressure+a.Offsets[1], a.Steepness
	if a.Pushed {
		source = in.mean
	}
	spare, slopes, bound := source+a.Lift+a.Head-sink, [2]float64{steep, -steep}, ByHead
	if a.Target-sink < spare {
		spare, slopes, bound = a.Target-sink, [2]float64{0, -steep}, ByTarget
	}
	if a.Floor > 0 && source-a.Floor < spare {
		spare, slopes, bound = source-a.Floor, [2]float64{steep, 0}, ByFloor
	}
	return tangent{float64(steep * spare), slopes, true}, bound
}

// leastFall returns the Pa under which a law is taken as a line, since a square root has no slope at 0.
func leastFall(pascals float64) float64 { return float64(1e-8*math.Abs(pascals)) + minPascals }

// lawFlow returns what an Orifice or a Curve passes, the Pa that drive that, and the power of those that it grows by.
// With no drive, the flow is negative.
func (a *Arc) lawFlow(in inlet, outlet float64) (flow, fall, power float64) {
	fall = in.mean + a.Lift - outlet
	if a.Law == Curve {
		fall += float64(a.Points[0].Head * a.Speed * a.Speed)
	}
	size := max(math.Abs(fall), leastFall(in.mean))
	if a.Law == Curve {
		flow, power = curveFlow(a.Points, size/(a.Speed*a.Speed))
		flow *= a.Speed * in.density
	} else {
		flow, power = a.Area*math.Sqrt(2*size*in.density/a.Fluids[0].Density), 0.5
	}
	if fall == 0 {
		fall = minPascals * minPascals
	}
	if size > math.Abs(fall) {
		power = 1
	}
	return flow * fall / size, fall, power
}
