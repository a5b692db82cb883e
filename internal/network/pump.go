package network

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Point is one of a pump's curve. The first of a curve has no Rate, and Head falls from each to the next.
type Point struct {
	Rate float64 `save:"rate,0.."` // m³/s
	Head float64 `save:"head,0.."` // Pa
}

// curveFlow returns the m³/s of a pump that works against some Pa less than its first point, and the power of those
// that it grows by. Between points, and past the last, head is a line in the square of the flow.
func curveFlow(points []Point, spare float64) (flow, power float64) {
	head, n := points[0].Head-spare, 1
	for n < len(points)-1 && head < points[n].Head {
		n++
	}
	a, b := points[n-1], points[n]
	slope := (float64(b.Rate*b.Rate) - float64(a.Rate*a.Rate)) / (a.Head - b.Head)
	squared := float64(a.Rate*a.Rate) + float64(slope*(spare-(points[0].Head-a.Head)))
	return math.Sqrt(squared), spare * slope / (2 * squared)
}

// Compressor is what the work of an arc follows from.
type Compressor struct {
	Efficiency float64 // 0 if it does no work
	Product    float64 // P·V of the gas in a m³ of its flow
	Exponent   float64 // (γ − 1)/γ of that gas
	Share      float64 // of the inlet's pressure that is that gas's. One that is picked out of a mixture starts from there.
}

// Work returns the J that drive a m³ of an arc's flow from one pressure to another, and the slope of that by the second.
func (a *Arc) Work(inlet, outlet float64) (joules, slope float64) {
	c := &a.Compressor
	if c.Efficiency == 0 {
		return 0, 0
	}
	outlet -= a.Lift
	if outlet > inlet {
		slope = a.Fluids[0].Liquid
		joules = float64(slope * (outlet - inlet))
	}
	if partial := max(float64(inlet*c.Share), minPascals); c.Product > 0 && outlet > partial {
		warming := PowMinusOne(outlet/partial-1, c.Exponent)
		joules, slope = joules+c.Product*warming/c.Exponent, slope+c.Product*(1+warming)/outlet
	}
	return joules / c.Efficiency, slope / c.Efficiency
}

// powerLine returns a tangent to flow × work = Power. It is drawn between the last solution and the flow that the pressures allow.
func (a *Arc) powerLine(inlet, outlet float64) tangent {
	joules, slope := a.Work(inlet, outlet)
	if joules == 0 {
		return tangent{value: math.Inf(1)}
	}
	flow := a.Power / joules
	if a.Flow > 0 && a.Flow > flow { // as a line in 1/flow, it would leap far past a stiff outlet
		flow = min(a.Flow, float64(1.5*flow))
	}
	gain := flow * flow / a.Power
	if a.Power == 0 {
		return tangent{}
	}
	return tangent{value: float64(2*flow) - float64(gain*joules), slopes: [2]float64{gain * slope, -gain * slope}}
}

// PowMinusOne returns (1 + x)^power − 1.
func PowMinusOne(x, power float64) float64 {
	switch {
	case math.Abs(x) < 1e-3:
		return power * x * (1 + float64((power-1)*x*0.5*(1+(power-2)*x/3)))
	case x <= -1:
		return -1
	}
	return matter.Pow(1+x, power) - 1
}
