package network

import "math"

// Where many arcs open and shut each other, whole steps of Newton's method can wander for ever. Flows that grow with
// the fall in pressure make the balances nearly the gradient of a convex function, so a step that stops at the lowest
// point of its line always gains. That costs more, and is kept for the circuits that need it.

// bearing is a vessel's part in a search.
type bearing struct {
	from, step float64 // Pa
	scale      float64 // turns its imbalance into J
}

// aim draws every tangent at the present pressures, whatever was open or shut before.
func (c *Circuit) aim() {
	c.evaluate()
	c.bearings = c.bearings[:0]
	for n := range c.Vessels {
		c.bearings = append(c.bearings, bearing{from: c.Vessels[n].Pressure})
	}
	for n := range c.Arcs {
		a := &c.Arcs[n]
		if a.isShut = false; a.Flow != 0 {
			a.Flow = a.solved // which says whether a tangent can be trusted
		}
		c.flowOf(a, false)
	}
}

// evaluate gives every arc the flow of its law at the present pressures.
func (c *Circuit) evaluate() {
	for n := range c.Vessels {
		c.Vessels[n].clearTally()
	}
	for n := range c.Arcs {
		a := &c.Arcs[n]
		a.Flow = c.flowOf(a, true)
		c.tally(a)
	}
}

// search draws the pressures back toward those of the last aim, to about the lowest point between.
func (c *Circuit) search() {
	const flat, maxHalvings = 0.25, 40
	for n := range c.bearings {
		b, v := &c.bearings[n], &c.Vessels[n]
		b.step = v.Pressure - b.from
		b.scale = b.step * v.weight
		if v.Kind == Closed {
			b.scale /= max(b.from, v.Start) * v.Gamma
		}
	}
	slack := flat * math.Abs(c.slopeAt(0))
	if !(c.slopeAt(1) > slack) {
		return
	}
	low, high := 0.0, 1.0
	for range maxHalvings {
		middle := (low + high) / 2
		switch slope := c.slopeAt(middle); {
		case slope > slack:
			high = middle
		case slope < -slack:
			low = middle
		default:
			return
		}
	}
}

// slopeAt moves the pressures some share of the way, and returns the slope there.
func (c *Circuit) slopeAt(share float64) (slope float64) {
	for n, b := range c.bearings {
		c.Vessels[n].Pressure = b.from + float64(share*b.step)
	}
	c.evaluate()
	for n, b := range c.bearings {
		if b.step != 0 {
			slope += float64(b.scale * c.Vessels[n].imbalance())
		}
	}
	return slope
}
