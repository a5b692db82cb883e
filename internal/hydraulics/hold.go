package hydraulics

import (
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/thermo"
)

// The circuit cannot know just what will reach a container. These keep the difference from showing in its pressure.

// holdPressure sets what leaves a stiff container by pressure alone, so that what stays is at the pressure that was found.
// A full pipe would turn the least difference into megapascals.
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
	if !holds[matter.Gas] || holds[matter.Liquid] && own.hasSpeck() && left[1] > left[0]*size {
		left[0] = 0
	} else if !holds[matter.Liquid] {
		left[1] = 0
	}
	for at := own.first; at >= 0 && left != [2]float64{}; at = s.routes[at].next {
		if r := &s.routes[at]; s.passivePhases(at) == holds {
			share := min(excess/(float64(left[0]*size)+left[1]), 1) * r.volume / passive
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
	isFreshGas := up.gasIn > up.all.gas && up.space > up.all.volume
	isByVolume := isFreshGas && (bound == network.BySweep || bound == network.ByLaw || bound == network.ByPower)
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
	excess := min(totals.CondensedVolume+gas-float64(c.Volume*(1+float64(v.Give*pascals))), r.taken.volume)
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
