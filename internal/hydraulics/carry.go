package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/thermo"
)

// carry moves the whole quanta of the flows that were found for some seconds.
func (s *Solver) carry(seconds float64) {
	for len(s.parcels) < len(s.routes) {
		s.parcels = append(s.parcels, matter.Stock{})
	}
	for _, n := range s.order {
		s.takeEarly(n)
	}
	for n := range s.Paths {
		p := &s.Paths[n]
		if r := &s.routes[p.route]; r.volume > 0 && s.nodes[r.up].kind != Container {
			s.takeFromWorld(p, r, &s.parcels[p.route])
			s.deliver(p.route)
		}
	}
	for _, n := range s.order {
		s.send(n)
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
		own.gasIn += boiled / g.PressureVolume(1, own.kelvin)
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
		r.taken = contents{}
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
	if own.gasIn > 0 || own.liquidIn > 0 {
		all = s.sumOf(&own.container.Stock, &everything)
	}
	mixed := all.totals(own.container.Stock.Energy.Float())
	kelvin := s.passingKelvin(n, mixed)
	s.holdPressure(n, &all, kelvin)
	var pushed float64 // J of flow work
	var left contents  // in this part of the step
	for at := own.first; at >= 0; at = s.routes[at].next {
		r := &s.routes[at]
		left.gain(&r.taken, -1)
		s.take(at, &all, r.wanted)
		left.gain(&r.taken, 1)
		pushed += s.flowWork(n, &r.taken)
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

// flowWork returns the J that push some contents out of a container.
func (s *Solver) flowWork(n int32, c *contents) float64 {
	return s.g.PressureVolume(c.gas, s.nodes[n].kelvin) + float64(c.volume*s.circuit.Vessels[n].Mean())
}

// doesWork reports whether a container pays for pushing its contents out. A line does not.
func (s *Solver) doesWork(n int32) bool {
	path := s.routes[s.nodes[n].first].path
	return s.Work && (path == pipeRoute || s.Paths[path].From.Packet == 0)
}

// passingKelvin returns the temperature of a container's mixture, once that has paid the flow work of its liquid and of the gas that only passes through.
func (s *Solver) passingKelvin(n int32, mixed matter.Totals) float64 {
	g, own := s.g, &s.nodes[n]
	if !s.doesWork(n) || mixed.Capacity == 0 {
		return mixed.Temperature()
	}
	paid := float64(own.gasMixed*g.R*own.kelvin) + own.liquidOut*s.circuit.Vessels[n].Mean()/g.Joule
	passing := max(min(own.gasIn, own.gasOut)-own.gasMixed, 0)
	return thermo.Temperature(max(mixed.Energy-paid, mixed.Energy/16), mixed.Capacity+float64(passing*g.R))
}

// payFlowWork returns the quanta that a container owes to what has left it. What stays was at some kelvin when that was
// taken, is at others once it has paid for what passed through, and then expands reversibly into the room of the rest.
func (s *Solver) payFlowWork(n int32, left, stays *contents, passing, mixed float64) float64 {
	own := &s.nodes[n]
	if !s.doesWork(n) || stays.capacity() <= 0 || mixed == 0 {
		return 0
	}
	cooling := 1 - passing/mixed
	if net := left.gas - max(min(own.gasIn, own.gasOut)-own.gasMixed, 0); net > 0 {
		capacity := left.gasCapacity * net / left.gas
		cooling -= float64((1 - cooling) * network.PowMinusOne(-capacity/(capacity+stays.capacity()), net*s.g.R/capacity))
	}
	return math.Trunc(own.container.Stock.Energy.Float() * min(cooling, 1-1e-9))
}

// holdPressure sets what leaves a stiff container by pressure alone, so that what stays is at the pressure that was found.
// The circuit could not know just what would come in, and a full pipe would turn the difference into megapascals.
func (s *Solver) holdPressure(n int32, all *contents, kelvin float64) {
	own, v := &s.nodes[n], &s.circuit.Vessels[n]
	if !v.IsStiff() || own.isEarly || own.gasIn == 0 && own.liquidIn == 0 && !own.isSized || v.Pressure < 1 {
		return
	}
	sizes := [2]float64{s.g.PressureVolume(1, kelvin) / v.Pressure, 1 - float64(v.Pressure*v.Give)} // m³ of a quantum of gas; of a m³ of liquid
	held := [2]float64{float64(all.gas * sizes[0]), float64(all.volume * sizes[1])}
	excess, passive := held[0]+held[1]+float64(all.iceVolume*sizes[1])-own.container.Volume, 0.0
	for at := own.first; at >= 0; at = s.routes[at].next {
		r := &s.routes[at]
		if s.isPassive(at) {
			passive += r.volume
		} else {
			excess -= float64(r.wanted[0]*sizes[0]) + float64(r.wanted[1]*sizes[1])
		}
	}
	for at := own.first; at >= 0 && passive > 0; at = s.routes[at].next {
		r, phases := &s.routes[at], s.phasesOf(at)
		if volume := float64(held[0]*phases[0]) + float64(held[1]*phases[1]); s.isPassive(at) && volume > 0 {
			share := max(excess, 0) * (r.volume / passive) / volume
			if r.path != pipeRoute { // its phase may be only a trace
				share = min(share, 3*(float64(r.wanted[0]*sizes[0])+float64(r.wanted[1]*sizes[1]))/volume)
			}
			r.wanted = [2]float64{share * all.gas * phases[0], share * all.volume * phases[1]}
		}
	}
}

// isPassive reports whether a route's flow is set by pressure, and is of whatever there is.
func (s *Solver) isPassive(at int32) bool {
	r, bound := &s.routes[at], s.circuit.Arcs[at].Bound
	if r.path == pipeRoute {
		return true
	}
	p := &s.Paths[r.path]
	return len(p.Only) == 0 && p.Head == 0 && p.To.Packet == 0 && (bound == network.ByLaw || bound == network.ByHead || bound == network.ByFloor)
}

// phasesOf returns 1 for gas and for liquid, if a route takes that.
func (s *Solver) phasesOf(at int32) [2]float64 {
	r, v := &s.routes[at], s.selectorOf(&s.routes[at])
	return [2]float64{ifElse(v.Gas && (s.nodes[r.up].bottom == 0 || r.wanted[0] > 0), 1, 0), ifElse(v.Liquid, 1, 0)}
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

// workOf returns the whole quanta that drive some m³ along an arc.
func (s *Solver) workOf(a *network.Arc, volume float64) float64 {
	if a.Compressor.Efficiency == 0 || volume == 0 {
		return 0
	}
	return math.Ceil(volume * s.workAt(a, s.circuit.Vessels[a.From].Mean(), s.circuit.Vessels[a.To].Mean()) / s.g.Joule)
}

// deliver takes a route's parcel to its end, through any pump.
func (s *Solver) deliver(at int32) {
	g, r, parcel := s.g, &s.routes[at], &s.parcels[at]
	if len(parcel.Amounts) == 0 {
		return
	}
	s.countPassing(r)
	if r.path == pipeRoute {
		g.Change(s.nodes[r.down].vessel, parcel)
		return
	}
	p := &s.Paths[r.path]
	if p.To.Vessel.Kind != state.InContainer && s.nodes[r.up].kind == Container && g.Afford(parcel) != nil {
		g.Change(p.From.Vessel, parcel)
		return
	}
	quanta := r.taken.gas + r.taken.liquid
	volume := quanta / (p.unit.gas + p.unit.liquid)
	if work := min(s.workOf(&s.circuit.Arcs[at], volume), math.Floor(s.allowanceLeft(int(r.path)))); work > 0 {
		parcel.Energy.Gain(work)
		g.Ledger.On(p.Line).Energy.Gain(work)
		p.Moved.Work += work
	}
	if p.IsTreated {
		s.Treat(int(r.path), parcel)
	}
	p.Moved.Quanta, p.Moved.Mass, p.Moved.Volume = p.Moved.Quanta+quanta, p.Moved.Mass+r.taken.mass(), p.Moved.Volume+volume/s.circuit.Arcs[at].Thinning
	p.IsResting = false
	switch {
	case p.To.Vessel.Kind == state.InContainer:
		g.Change(p.To.Vessel, parcel)
	case r.taken.liquid == 0:
		s.giveGas(p, parcel)
	default:
		s.splitGas(parcel)
		s.giveGas(p, &s.airborne)
		s.GiveLiquid(int(p.To.Vessel.ID), parcel)
	}
}

// countPassing adds what a route has taken to the cells of pipe at its ends, by its volume in each.
func (s *Solver) countPassing(r *route) {
	count := func(n int32, total *Moved) {
		if own := &s.nodes[n]; own.isSized {
			total.Mass += r.taken.mass()
			total.Volume += r.taken.volume + s.g.PressureVolume(r.taken.gas, own.kelvin)/max(s.circuit.Vessels[n].Mean(), 1)
		}
	}
	count(r.up, &s.nodes[r.up].gave)
	count(r.down, &s.nodes[r.down].got)
}

// splitGas moves the gas of a parcel to s.airborne.
func (s *Solver) splitGas(parcel *matter.Stock) {
	s.g.Select(&s.airborne, parcel, 1, matter.Species.IsAirborne)
	parcel.Subtract(&s.airborne)
}
