package machine

// What generators and batteries share.

// throttled returns the offer of a generator or a battery with a rating and a limit.
func (s *System) throttled(d *Device, rating, limit float64) offer {
	if s.outage(d) != Running {
		return offer{}
	}
	rating = float64(rating * d.Throttle)
	return offer{rating, min(rating, limit)}
}

// endSourceTurn closes the report of a generator or a battery on a circuit, which has worked at some share of its rating.
func (s *System) endSourceTurn(d *Device, share float64) {
	d.feed.flow, d.feed.supply = d.Power, 1
	d.Energy += float64(d.Power * s.g.Tick)
	d.sum.add(&d.Report, s.g.Tick)
	d.idleAt = 0
	if d.Stall == Running {
		s.charge(d, s.g.Tick, share)
	} else {
		d.idleAt = s.sharedAt
	}
}

// outage returns why a generator or a battery is cut off from its circuit, or Running. It can do without its port for heat.
func (s *System) outage(d *Device) Stall {
	isGone := func(e *End) bool { return e.Kind != NoPort && !s.exists(e) }
	switch {
	case d.Throttle == 0:
		return SwitchedOff
	case isGone(&d.Ends[From]) || isGone(&d.Ends[Other]):
		return Unconnected
	}
	return Running
}
