package machine

import "math"

// The demands of the devices that move matter.

// costOf returns the W of work that a mover would do between two ends, and whether it would move anything.
func (m *Mover) costOf(s *System, from, to *End, seconds float64) (watts float64, moves bool) {
	p := m.plan(s, from, to, seconds)
	if p.share == 0 {
		return 0, false
	}
	return math.Ceil(m.predict(s, &p, p.share).work) * s.g.Joule / s.g.Tick, true
}

// withDraw adds a device's steady draw to some W of work, if it would run.
func (d *Device) withDraw(watts float64, runs bool) float64 {
	if !runs {
		return 0
	}
	return watts + float64(d.Draw*d.Throttle)
}

// Demand implements Consumer.
func (m *Mover) Demand(s *System, d *Device, seconds float64) float64 {
	if m.Head == 0 && d.Draw == 0 { // a valve
		return 0
	}
	return d.withDraw(m.costOf(s, &d.Ends[From], &d.Ends[To], seconds))
}

// Demand implements Consumer.
func (f *Filter) Demand(s *System, d *Device, seconds float64) float64 {
	watts, moves := f.costOf(s, &d.Ends[From], &d.Ends[To], seconds)
	if d.Ends[Other].Kind != NoPort {
		rest := f.Mover
		rest.Rest = true
		more, movesRest := rest.costOf(s, &d.Ends[From], &d.Ends[Other], seconds)
		watts, moves = watts+more, moves || movesRest
	}
	return d.withDraw(watts, moves)
}

// Demand implements Consumer. It is the blend of what each inlet would cost alone.
func (m *Mixer) Demand(s *System, d *Device, seconds float64) float64 {
	first, hasFirst := m.costOf(s, &d.Ends[From], &d.Ends[To], seconds)
	second, hasSecond := m.costOf(s, &d.Ends[Other], &d.Ends[To], seconds)
	runs := (hasFirst || m.Ratio == 0) && (hasSecond || m.Ratio == 1)
	return d.withDraw(float64(first*m.Ratio)+float64(second*(1-m.Ratio)), runs)
}

// Demand implements Consumer.
func (c *Chamber) Demand(s *System, d *Device, seconds float64) float64 {
	feeding, _ := c.Feed.costOf(s, &d.Ends[From], &c.Own, seconds)
	purging, _ := c.Purge.costOf(s, &c.Own, &d.Ends[To], seconds)
	return feeding + purging
}
