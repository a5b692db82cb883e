package hydraulics

import (
	"github.com/plenum/plenum/internal/network"
)

// blend holds a mixer's two paths to its ratio.
func (s *Solver) blend(pair []Path) {
	total, steepness := unlimited, unlimited
	for n := range pair {
		p, a := &pair[n], &s.circuit.Arcs[pair[n].route]
		total, steepness = min(total, min(a.Sweep, a.Cap)*p.measure()), min(steepness, a.Steepness*p.measure())
	}
	for n := range pair {
		p, other, a := &pair[n], &pair[1-n], &s.circuit.Arcs[pair[n].route]
		if a.Cap > 0 {
			p.limit(a, total*p.Ratio/p.measure(), other.why[network.ByCap])
			a.Steepness = steepness * p.Ratio / p.measure()
		}
	}
	if pair[0].isDriven != pair[1].isDriven {
		for n := range pair {
			if pair[n].isDriven {
				pair[n].isDriven, pair[n].Stall = false, Running // the other says why
			}
		}
	}
}

// measure returns what a m³ of a mixer's path counts for in its ratio.
func (p *Path) measure() float64 { return ifElse(p.ByVolume, 1, max(p.unit.gas+p.unit.liquid, 1e-300)) }

func (s *Solver) eachMixer(visit func(pair []Path)) {
	for n := 0; n < len(s.Paths); n++ {
		if ratio := s.Paths[n].Ratio; ratio > 0 && ratio < 1 {
			visit(s.Paths[n : n+2])
			n++
		}
	}
}

// holdRatio cuts the stronger of a mixer's two paths, and reports whether that was by much.
func (s *Solver) holdRatio(pair []Path) (isCut bool) {
	total := unlimited
	for n := range pair {
		total = min(total, s.circuit.Arcs[pair[n].route].Flow*pair[n].measure()/pair[n].Ratio)
	}
	for n := range pair {
		p, a := &pair[n], &s.circuit.Arcs[pair[n].route]
		flow := total * p.Ratio / p.measure()
		if a.Flow > flow*1.001 {
			p.limit(a, flow, Running)
			isCut = true
		}
		a.Flow = flow
	}
	return isCut
}
