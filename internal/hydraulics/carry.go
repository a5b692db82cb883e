package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
)

// carry moves the whole quanta of the flows that were found for a step.
func (s *Solver) carry() {
	for len(s.parcels) < len(s.routes) {
		s.parcels = append(s.parcels, matter.Stock{})
	}
	for _, n := range s.order {
		s.takeEarly(n)
	}
	s.carryFromWorld()
	for _, n := range s.order {
		s.send(n)
	}
	for n := int32(0); n < int32(len(s.nodes)) && s.isWet; n++ {
		if s.nodes[n].first < 0 {
			s.turnBack(n)
		}
	}
	for n := len(s.order) - 1; n >= 0 && s.isWet; n-- {
		s.turnBack(s.order[n])
	}
}

// carryFromWorld carries what does not start at a container. Rooms give before they get, while they are as the circuit saw them.
func (s *Solver) carryFromWorld() {
	for _, isLate := range [2]bool{false, true} {
		for n := range s.Paths {
			p := &s.Paths[n]
			r, staysInWorld := &s.routes[p.route], p.To.Vessel.Kind != state.InContainer
			if r.volume == 0 || s.nodes[r.up].kind == Container {
				continue
			}
			if isLate == (p.Supply != nil) {
				s.takeFromWorld(p, r, &s.parcels[p.route])
			}
			if isLate == (p.Supply != nil || staysInWorld) {
				s.deliver(p.route)
			}
		}
	}
}

func (s *Solver) selectorOf(r *route) *Selector {
	if r.path == pipeRoute {
		return &everything
	}
	return &s.Paths[r.path].Selector
}

// takeEarly boils a container, and takes the part of its outflow that leaves before its inflow has mixed in.
// That part is such that what it first held is washed out along the exact exponential.
func (s *Solver) takeEarly(n int32) {
	const slight = 0.002 // flushes
	g, own := s.g, &s.nodes[n]
	if boiled := s.circuit.Vessels[n].Boiled(); boiled > 0 {
		g.Phases.Boil(own.vessel, boiled/g.PressureVolume(1, own.kelvin))
		own.gasCome = boiled / g.PressureVolume(1, own.kelvin)
		own.gasIn += own.gasCome
	}
	flushes, early := own.flushes(), 0.0
	if own.isEarly {
		early = min(1, 0.6/flushes)
	} else if flushes > slight && flushes < 1/slight && s.circuit.Vessels[n].Boiled() == 0 {
		early = 1 - network.EndWeight(flushes)
	}
	all := own.all
	for at := own.first; at >= 0; at = s.routes[at].next {
		r := &s.routes[at]
		s.parcels[at].Clear()
		r.taken, r.isLast = contents{}, false
		if early == 0 {
			continue
		}
		gas, liquid := early*min(own.gasIn/max(own.gasOut, 1), 1), early*min(own.liquidIn/max(own.liquidOut, 1e-300), 1)
		s.take(at, &all, [2]float64{gas * r.wanted[0], liquid * r.wanted[1]})
		own.gasMixed += r.taken.gas
	}
}

// take adds to a route's parcel up to some quanta of gas and m³ of liquid, from a container that holds all.
func (s *Solver) take(at int32, all *contents, amounts [2]float64) {
	r, v := &s.routes[at], s.selectorOf(&s.routes[at])
	own, listed := &s.nodes[r.up], all
	if len(v.Only) > 0 {
		listed = new(s.sumOf(&own.container.Stock, v))
	}
	shares := [2]float64{min(amounts[0]/max(listed.gas, 1), 1), min(amounts[1]/max(listed.volume, 1e-300), 1)}
	if r.path != pipeRoute {
		s.fitShares(&s.Paths[r.path], r, listed, &shares)
	}
	taken := s.pick(&s.part, &own.container.Stock, v, shares, all.capacity(), all.gas)
	s.g.Containers.Take(own.vessel.ID, &s.part)
	s.parcels[at].Add(&s.part)
	all.gain(&taken, -1)
	r.taken.gain(&taken, 1)
	r.wanted = [2]float64{max(r.wanted[0]-taken.gas, 0), max(r.wanted[1]-taken.volume, 0)}
}

// fitShares cuts the shares that a path takes of some contents to the room that other paths have left at its outlet.
func (s *Solver) fitShares(p *Path, r *route, listed *contents, shares *[2]float64) {
	if p.From.Packet > 0 && len(p.Only) == 0 { // a packet's vapour or dew goes with it
		share := max(shares[0], shares[1])
		shares[0], shares[1] = share, share
	}
	if p.To.Packet == 0 && p.Level == 0 && p.TargetMass == 0 || p.To.Vessel.Kind != state.InContainer {
		return
	}
	coming := listed.scaled(shares[0], shares[1])
	coming.gain(&r.taken, 1)
	if room, _ := s.roomAt(p, &coming); room < 1 {
		shares[0], shares[1] = shares[0]*room, shares[1]*room
	}
}

// send passes on the rest of a container's outflow, once its inflow has come.
func (s *Solver) send(n int32) {
	g, own := s.g, &s.nodes[n]
	all := own.all
	if own.gasIn > 0 || own.liquidIn > 0 || own.gasCome > 0 {
		all = s.sumOf(&own.container.Stock, &everything)
	}
	if !own.isEarly {
		own.gasIn = own.gasCome
	}
	mixed := all.totals(own.container.Stock.Energy.Float())
	s.holdPressure(n, &all, mixed)
	kelvin := s.passingKelvin(n, mixed)
	var pushed float64 // J of flow work
	var left contents  // in this part of the step
	for _, isLast := range [2]bool{false, true} {
		for at := own.first; at >= 0; at = s.routes[at].next {
			if r := &s.routes[at]; r.isLast == isLast {
				left.gain(&r.taken, -1)
				s.take(at, &all, r.wanted)
				left.gain(&r.taken, 1)
				pushed += s.flowWork(n, &r.taken)
			}
		}
	}
	work := s.payFlowWork(n, &left, &all, kelvin, mixed.Temperature())
	for at := own.first; at >= 0; at = s.routes[at].next {
		share := work
		if r := &s.routes[at]; r.next >= 0 && pushed > 0 {
			share = math.Trunc(work * min(s.flowWork(n, &r.taken)/pushed, 1))
			pushed -= s.flowWork(n, &r.taken)
		}
		if len(s.parcels[at].Amounts) > 0 && share != 0 {
			s.parcels[at].Energy.Gain(share)
			g.ChangeHeat(own.vessel, -share)
			work -= share
		}
		s.deliver(at)
	}
}

// takeFromWorld fills the parcel of a path that does not start at a container.
func (s *Solver) takeFromWorld(p *Path, r *route, parcel *matter.Stock) {
	g := s.g
	if p.To.Vessel.Kind == state.InContainer { // other paths may have taken some of its room
		coming := p.unit.scaled(r.volume, r.volume)
		room, _ := s.roomAt(p, &coming)
		r.wanted = [2]float64{r.wanted[0] * min(room, 1), r.wanted[1] * min(room, 1)}
	}
	parcel.Clear()
	switch {
	case p.Supply != nil:
		all := s.sumOf(p.Supply, &everything)
		share := (r.wanted[0] + r.wanted[1]) / (all.gas + all.volume) * (1 + 1e-15)
		s.pick(parcel, p.Supply, &everything, [2]float64{share, share}, all.capacity(), all.gas)
		if p.To.Vessel.Kind != state.InContainer && g.Afford(parcel) != nil {
			parcel.Clear()
		}
		g.Ledger.On(p.Line).Add(parcel)
	case p.ends[0].isLiquid:
		i := int(p.From.Vessel.ID)
		inCell, _ := s.liquidIn(i)
		swelling := inCell / max(s.sumIn(liquidAt(int32(i)), &everything).volume, 1e-300)
		s.DrawLiquid(i, &p.Selector, float64(r.wanted[1]*swelling), parcel)
	default:
		s.drawGas(p, parcel, r.wanted[0])
	}
	r.taken = s.sumOf(parcel, &everything)
}
