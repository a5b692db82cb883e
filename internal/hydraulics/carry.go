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
	for n := int32(0); n < int32(len(s.nodes)) && s.isWet; n++ {
		if s.nodes[n].first < 0 {
			s.turnBack(n)
		}
	}
	for n := len(s.order) - 1; n >= 0 && s.isWet; n-- {
		s.turnBack(s.order[n])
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

// flowWork returns the J that push some contents out of a container.
func (s *Solver) flowWork(n int32, c *contents) float64 {
	return s.g.PressureVolume(c.gas, s.nodes[n].kelvin) + float64(c.volume*s.circuit.Vessels[n].Mean())
}

// doesWork reports whether a container pays for pushing its contents out. A line does not.
func (s *Solver) doesWork(n int32) bool {
	path := s.routes[s.nodes[n].first].path
	return s.Work && (path == pipeRoute || s.Paths[path].From.Packet == 0)
}

// unspent returns the quanta of energy in a container's mixture, less the flow work of its liquid and of the gas that left early.
func (s *Solver) unspent(n int32, mixed matter.Totals) float64 {
	own := &s.nodes[n]
	paid := float64(own.gasMixed*s.g.R*own.kelvin) + own.liquidOut*s.circuit.Vessels[n].Mean()/s.g.Joule
	return max(mixed.Energy-paid, mixed.Energy/16)
}

// passingKelvin returns the temperature of a container's mixture, once that has paid the flow work of its liquid and of the gas that only passes through.
func (s *Solver) passingKelvin(n int32, mixed matter.Totals) float64 {
	own := &s.nodes[n]
	if !s.doesWork(n) || mixed.Capacity == 0 {
		return mixed.Temperature()
	}
	passing := max(min(own.gasIn, own.gasOut)-own.gasMixed, 0)
	return thermo.Temperature(s.unspent(n, mixed), mixed.Capacity+float64(passing*s.g.R))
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
func (s *Solver) holdPressure(n int32, all *contents, mixed matter.Totals) {
	own, v := &s.nodes[n], &s.circuit.Vessels[n]
	if !v.IsStiff() || own.isEarly || own.gasIn == 0 && own.liquidIn == 0 && !own.isSized || v.Pressure < 1 {
		return
	}
	size, capacity := s.g.PressureVolume(1, s.heldKelvin(n, mixed))/v.Pressure, own.container.Volume // m³ of a quantum of gas; m³
	capacity += float64(min(max(v.Liquid+v.Swelling, 0), capacity) * v.Give * v.Pressure)
	// The routes of its main phase hold the pressure, or those of both phases if they take more. The rest take theirs first.
	left, holds := [2]float64{all.gas, all.volume}, [2]bool{all.gas*size >= all.volume, all.gas*size < all.volume}
	passive := s.passiveVolume(n, holds)
	if both := s.passiveVolume(n, [2]bool{true, true}); both >= passive {
		holds, passive = [2]bool{true, true}, both
	}
	for at := own.first; at >= 0; at = s.routes[at].next {
		if r := &s.routes[at]; s.passivePhases(at) != holds {
			left = [2]float64{max(left[0]-r.wanted[0], 0), max(left[1]-r.wanted[1], 0)}
		}
	}
	excess := max(float64(left[0]*size)+left[1]+all.iceVolume-capacity, 0)
	if left[0]*size > left[1] { // gas can bear an error, which must not gather at the end of a slight flow
		excess = min(excess, 2*passive*max(v.Start/v.Pressure, 1))
	}
	share := excess / (float64(left[0]*size) + left[1])
	if !holds[matter.Gas] || share*left[0] < minQuanta && left[1] > left[0]*size { // too few to divide, and each is large beside one of liquid
		left[0] = 0
	} else if !holds[matter.Liquid] {
		left[1] = 0
	}
	for at := own.first; at >= 0 && left != [2]float64{}; at = s.routes[at].next {
		if r := &s.routes[at]; s.passivePhases(at) == holds {
			share = min(excess/(float64(left[0]*size)+left[1]), 1) * r.volume / passive
			own.gasOut += float64(share*left[0]) - r.wanted[0]
			r.wanted, r.isLast = [2]float64{share * left[0], share * left[1]}, true
		}
	}
}

// heldKelvin returns the temperature that a container will have when its outflow has left it at the pressure that was found.
// That follows from the energy: E = T·(C + R·n), for the n quanta that leave.
func (s *Solver) heldKelvin(n int32, mixed matter.Totals) float64 {
	if !s.doesWork(n) || mixed.Capacity == 0 {
		return mixed.Temperature()
	}
	v := &s.circuit.Vessels[n]
	staying := v.Pressure * max(v.Space-v.Swelling, 0) / s.g.Joule // R·T times its quanta
	return thermo.Temperature(s.unspent(n, mixed)+staying, mixed.Capacity+float64(mixed.Gas*s.g.R))
}

// passivePhases says whether a route takes gas, and liquid, if it takes whatever there is, by pressure or else by the volume
// of gas that has only just come. Otherwise it says neither.
func (s *Solver) passivePhases(at int32) [2]bool {
	r, bound := &s.routes[at], s.circuit.Arcs[at].Bound
	if r.path == pipeRoute {
		return [2]bool{true, true}
	}
	p, up := &s.Paths[r.path], &s.nodes[r.up]
	isByPressure := p.Head == 0 && (bound == network.ByLaw || bound == network.ByHead || bound == network.ByFloor)
	isByVolume := (bound == network.BySweep || bound == network.ByLaw) && up.gasIn > up.all.gas && up.space > up.all.volume
	if len(p.Only) > 0 || p.To.Packet > 0 || p.Ratio > 0 || !isByPressure && !isByVolume {
		return [2]bool{}
	}
	if s.nodes[r.up].bottom != 0 {
		return [2]bool{r.wanted[0] > 0, r.wanted[1] > 0}
	}
	return [2]bool{p.Gas, p.Liquid}
}

// passiveVolume returns the m³ that leave a container by routes with some passivePhases.
func (s *Solver) passiveVolume(n int32, phases [2]bool) (volume float64) {
	for at := s.nodes[n].first; at >= 0; at = s.routes[at].next {
		if s.passivePhases(at) == phases {
			volume += s.routes[at].volume
		}
	}
	return volume
}

// turnBack sends upstream whatever liquid has left a full container above the pressure that was found. That comes of
// gas and liquid not arriving as they set out, and would read as megapascals.
func (s *Solver) turnBack(n int32) {
	g, own, v := s.g, &s.nodes[n], &s.circuit.Vessels[n]
	if own.kind != Container || own.entry < 0 {
		return
	}
	const slack = 1.01
	c, r := own.container, &s.routes[own.entry]
	all := s.sumOf(&c.Stock, &everything)
	totals := all.totals(c.Stock.Energy.Float())
	pascals := float64(max(v.Pressure, v.Start)*slack) + 100
	gas := min(g.PressureVolume(totals.Gas, totals.Temperature())/pascals, c.Volume/1024)
	excess := min(totals.CondensedVolume+gas-c.Volume*(1+float64(v.Give*pascals)), r.taken.volume)
	if excess <= 0 {
		return
	}
	back := s.pick(&s.airborne, &c.Stock, &everything, [2]float64{matter.Liquid: excess / all.volume}, all.capacity(), all.gas)
	if r.path != pipeRoute && s.nodes[r.up].kind != Container && s.Paths[r.path].Supply == nil && g.Afford(&s.airborne) != nil {
		return
	}
	g.Containers.Take(own.vessel.ID, &s.airborne)
	r.taken.gain(&back, -1)
	if r.path == pipeRoute {
		g.Change(s.nodes[r.up].vessel, &s.airborne)
		return
	}
	p := &s.Paths[r.path]
	p.Moved.Quanta, p.Moved.Mass, p.Moved.Volume = p.Moved.Quanta-back.liquid, p.Moved.Mass-back.liquidMass, p.Moved.Volume-back.volume
	switch {
	case p.Supply != nil:
		g.Ledger.On(p.Line).Subtract(&s.airborne)
	case s.nodes[r.up].kind == Container:
		g.Change(p.From.Vessel, &s.airborne)
	default:
		s.GiveLiquid(int(p.From.Vessel.ID), &s.airborne)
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
	s.nodes[r.down].gasCome += r.taken.gas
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
