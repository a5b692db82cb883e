package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
)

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
	p.Moved.Quanta += quanta
	p.Moved.Mass += r.taken.mass()
	p.Moved.Volume += volume / s.circuit.Arcs[at].Thinning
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
