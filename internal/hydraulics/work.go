package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
)

// setWork sets what a path's flow costs, and what it does to the gas at each end.
func (s *Solver) setWork(p *Path, a *network.Arc, in *intake, seconds float64) {
	g := s.g
	product := g.PressureVolume(p.unit.gas, in.kelvin)
	a.Compressor, a.Power = network.Compressor{}, unlimited
	work := 0.0
	if s.Work && p.Head > 0 && p.Efficiency < unlimited {
		a.Compressor = network.Compressor{Efficiency: p.Efficiency, Product: product}
		if in.gas > 0 {
			a.Compressor.Exponent, a.Compressor.Share = in.gas*g.R/(in.gasCapacity+float64(in.gas*g.R)), in.gas/in.all.gas
		}
		s.setPower(p, a, in, seconds)
		work = s.workAt(a, s.circuit.Vessels[a.From].Start, s.circuit.Vessels[a.To].Start)
	}
	s.setGasEffects(&a.Fluids[0], &p.unit, p.ends[0].node, p.ends[1].node, in.kelvin, work)
}

func (s *Solver) workAt(a *network.Arc, source, sink float64) float64 {
	joules, _ := a.Work(ifElse(a.Pushed, a.Fluids[0].Pressure, source+a.Offsets[0]), sink+a.Offsets[1])
	return joules
}

func (s *Solver) setPower(p *Path, a *network.Arc, in *intake, seconds float64) {
	share := ifElse(p.Ratio > 0, p.Ratio, 1)
	if p.IsPart {
		share = (in.gas + in.liquid) / (in.all.gas + in.all.liquid)
	}
	if p.Power > 0 {
		a.Power = p.Power * share
	}
	if allowed := s.allowanceLeft(int(s.routes[p.route].path)) * s.g.Joule / s.left; allowed < a.Power {
		a.Power, p.why[network.ByPower] = allowed, Unpowered
	}
	a.Power = min(a.Power, state.MaxFluid/4*s.g.Joule/seconds*ifElse(p.To.Vessel.Kind == state.InContainer, math.Inf(1), 1))
}

// allowanceLeft returns the quanta of work that a path may yet do.
func (s *Solver) allowanceLeft(n int) float64 {
	p := &s.Paths[n]
	left := p.Allowance - p.Moved.Work
	if p.SharesAllowance {
		left -= s.Paths[n-1].Moved.Work
	} else if n+1 < len(s.Paths) && s.Paths[n+1].SharesAllowance {
		left -= s.Paths[n+1].Moved.Work
	}
	return max(left, 0)
}

// setGasEffects works out the P·V that a m³ of some flow takes from one node and adds to another. It is at some kelvin,
// and some J of work heat it on its way.
func (s *Solver) setGasEffects(fluid *network.Fluid, unit *contents, from, to int32, kelvin, work float64) {
	if unit.gas == 0 {
		return
	}
	g, sink := s.g, &s.nodes[to]
	product := g.PressureVolume(unit.gas, kelvin)
	fluid.Given = product * s.circuit.Vessels[from].Gamma
	ratio, sinkKelvin := sink.ratio, sink.kelvin
	switch {
	case sink.all.liquid > 0: // it takes that liquid's temperature
		fluid.Gained = g.PressureVolume(unit.gas, sinkKelvin)
		return
	case unit.liquid > 0:
		fluid.Gained = product
		return
	case s.circuit.Vessels[to].Start < 0.1*fluid.Pressure: // it will soon be most of what is there
		ratio, sinkKelvin = unit.gas*g.R/unit.gasCapacity, kelvin
	}
	heat := float64(unit.gasCapacity*(kelvin-sinkKelvin)*g.Joule) + work + ifElse(s.Work, product, 0)
	fluid.Gained = max(float64(g.PressureVolume(unit.gas, sinkKelvin))+float64(ratio*heat), product/8)
}
