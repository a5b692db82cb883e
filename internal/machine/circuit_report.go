package machine

// CircuitReport is what a circuit did over the last tick. Powers are W, and energies J.
type CircuitReport struct {
	Rating     float64
	Demand     float64 // of its loads
	Supply     float64 // the share of that which they were granted
	Load       float64 // delivered to its loads and its batteries
	Generated  float64 // by its generators and producers
	Discharged float64
	Charged    float64
	Lost       float64 // in its wires
	Stored     float64
	Capacity   float64
}

// IsOverloaded reports whether the load is over the rating, by more than rounding.
func (r *CircuitReport) IsOverloaded() bool { return r.Load > r.Rating*(1+1e-9) }

// summarise adds up what some of a circuit's devices last did.
func (c *circuit) summarise(members []*Device) CircuitReport {
	var demand, granted, load, generated, discharged, charged, stored, capacity watts
	for _, d := range members {
		f := d.feed
		demand.add(f.demand)
		granted.add(f.demand * f.supply)
		load.add(max(f.flow, 0))
		if b, isBattery := d.Action.(*Battery); isBattery {
			charged.add(max(f.flow, 0))
			discharged.add(max(-f.flow, 0))
			stored.add(b.Stored)
			capacity.add(b.Capacity)
		} else {
			generated.add(max(-f.flow, 0))
		}
	}
	grade := c.grade()
	r := CircuitReport{
		Rating: grade.Rating, Demand: demand.total(), Supply: 1, Load: load.total(), Generated: generated.total(),
		Discharged: discharged.total(), Charged: charged.total(), Stored: stored.total(), Capacity: capacity.total(),
	}
	r.Lost = grade.lossOn(r.Load)
	if r.Demand > 0 {
		r.Supply = granted.total() / r.Demand
	}
	return r
}

// lossOn returns the W that are lost in delivering some.
func (g Grade) lossOn(delivered float64) float64 { return delivered * g.Loss / (1 - g.Loss) }

// Circuit returns the report of a wire's circuit. Like any read, it changes nothing.
func (s *System) Circuit(w *Wire) CircuitReport {
	c := w.circuit
	if !s.ungrouped && len(c.members) > 0 {
		return c.report
	}
	return c.summarise(s.presentMembers()[c])
}

// EachCircuit visits the first wire of each circuit, and its report.
func (s *System) EachCircuit(visit func(*Wire, CircuitReport)) {
	seen, members := map[*circuit]bool{}, s.presentMembers()
	for _, w := range s.Wires.All {
		c := w.circuit
		if seen[c] {
			continue
		}
		seen[c] = true
		if s.ungrouped {
			visit(w, c.summarise(members[c]))
		} else {
			visit(w, s.Circuit(w))
		}
	}
}

// presentMembers returns the devices of each circuit while a regroup is due, and otherwise nil.
func (s *System) presentMembers() map[*circuit][]*Device {
	if !s.ungrouped {
		return nil
	}
	members := map[*circuit][]*Device{}
	for _, d := range s.Devices.All {
		if c := s.circuitOf(*d); c != nil {
			members[c] = append(members[c], *d)
		}
	}
	return members
}
