package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/thermo"
)

// Run moves all that the part does in a tick, and reports whether that was anything.
func (s *Solver) Run() (moved bool) {
	s.dry = false
	s.prepare()
	for step, steps := s.left, 0; ; steps++ {
		shortest := ifElse(steps < freeSteps, minStep, fineStep)
		var moves bool
		if step, moves = s.solveStep(s.leaveTail(step), shortest); moves {
			s.ride(step, false)
			s.carry()
			s.ride(step, true)
		}
		if !s.settle() && !moves {
			return moved
		}
		moved, s.left = true, s.left-step
		if s.left < 1e-9*s.g.Tick {
			return true
		}
		s.relax(step)
		const maxGrowth = 4
		step = s.divide(s.nextStep(step, shortest, maxGrowth))
		s.advance()
	}
}

// For accuracy, a tick's first freeSteps may be as short as minStep seconds, and the rest as fineStep. What is still
// faster than that is not followed closely. So that a loop does not run dry, a tick may have maxSteps.
const minStep, fineStep, freeSteps, maxSteps = 1e-7, 0.005, 48, 1024

// ride calls Ride, if the flow is fast enough for that to matter.
func (s *Solver) ride(seconds float64, hasMoved bool) {
	if s.isFlushed {
		s.Ride(seconds, hasMoved)
	}
}

// leaveTail cuts a long last step short, if there is gas in narrow pipes. It flushes them so many times that a slight
// error in what arrives is a large one in their pressure, which a brief step then evens out.
func (s *Solver) leaveTail(seconds float64) float64 {
	const long, tail = 0.25, 0.02 // s
	if seconds < max(long, s.left*(1-1e-9)) || s.links == 0 {
		return seconds
	}
	for n := range s.nodes {
		if own := &s.nodes[n]; own.isSized && own.space > bubbleShare*own.container.Volume {
			return seconds - tail
		}
	}
	return seconds
}

// nextStep returns the seconds to try after a step of some, which is at most some times longer.
func (s *Solver) nextStep(seconds, shortest, growth float64) float64 {
	const safety, maxCut = 0.9, 64
	accurate := max(seconds*safety/min(s.strain, maxCut), shortest)
	return min(accurate, max(seconds*safety/s.loopStrain, s.g.Tick/maxSteps), max(seconds*growth, shortest))
}

// divide returns the longest step, of at most some seconds, that goes evenly into what is left of the tick.
func (s *Solver) divide(seconds float64) float64 {
	return s.left / max(math.Ceil(s.left/seconds*(1-1e-9)), 1)
}

// Forecast sets the Moved of each path to about what a tick would, and reports whether anything would move. It changes nothing else.
func (s *Solver) Forecast() (moves bool) {
	s.dry = true
	s.prepare()
	seconds := s.g.Tick
	if _, moves = s.solveStep(seconds, seconds); !moves {
		return s.settle()
	}
	for n := range s.Paths {
		p, a := &s.Paths[n], &s.circuit.Arcs[s.Paths[n].route]
		volume := float64(a.Flow * seconds)
		p.Moved = Moved{Quanta: volume * (p.unit.gas + p.unit.liquid), Work: s.workOf(a, volume)}
	}
	return true
}

func (s *Solver) prepare() {
	s.left, s.replan = s.g.Tick, true
	for n := range s.circuit.Arcs {
		if a := &s.circuit.Arcs[n]; a.Law == network.Pipe {
			s.nodes[a.From].isFed, s.nodes[a.To].isFed = true, true
		}
	}
	for n := range s.Paths {
		to := &s.Paths[n].ends[1]
		s.nodes[to.node].isFed, s.nodes[to.floor].isFed = true, true
	}
	s.arePlaced = false
}

// solveStep finds the flows for some seconds or, down to some shortest, for as many as are accurate. It returns
// those, and whether anything moves.
func (s *Solver) solveStep(seconds, shortest float64) (_ float64, moves bool) {
	for try, isFinal := 0, s.dry; ; try++ {
		s.strain, s.loopStrain = 0, 0
		if !s.describe(seconds) {
			return seconds, false
		}
		converged := s.solve(seconds)
		if !s.isMoving(seconds) && (converged || isFinal) {
			if 2*seconds > s.left {
				return seconds, false
			}
			seconds, isFinal = s.divide(16*seconds), true // it may be too brief for a quantum
			continue
		}
		s.findTraffic(seconds)
		if s.Work {
			s.strain = max(s.strain, s.circuit.Strain(s.g.Tick))
		}
		if !converged {
			s.strain = max(s.strain, 4)
		}
		shorter := s.divide(s.nextStep(seconds, shortest, 1))
		if s.strain <= 1 && s.loopStrain <= 1 || shorter >= seconds*(1-1e-9) || isFinal {
			return seconds, true
		}
		if try > 1 && s.strain > 1 { // it does not fall in proportion
			shorter = min(shorter, s.divide(max(seconds/2, shortest)))
		}
		seconds = shorter
	}
}

// describe readies every arc, and reports whether any could move something.
func (s *Solver) describe(seconds float64) (mayMove bool) {
	s.isWet = false
	for n := range s.nodes {
		s.isWet = s.isWet || s.nodes[n].all.liquid > 0
	}
	for n := range s.Paths {
		s.describePath(&s.Paths[n], seconds)
	}
	s.eachMixer(s.blend)
	for n := range s.Paths {
		mayMove = mayMove || s.Paths[n].isDriven
	}
	for n := 0; n < len(s.routes) && s.links > 0; n++ {
		if s.routes[n].path == pipeRoute {
			s.describeLink(&s.circuit.Arcs[n])
		}
	}
	return mayMove || s.links > 0
}

// solve solves the circuit, and again while that takes liquid that is not there or breaks a mixer's ratio.
func (s *Solver) solve(seconds float64) (converged bool) {
	if s.replan {
		s.circuit.Plan()
		s.replan = false
	}
	const maxRounds = 8
	for range maxRounds {
		converged = s.circuit.Solve(seconds)
		isCut := s.ration(seconds)
		s.eachMixer(func(pair []Path) { isCut = s.holdRatio(pair) || isCut })
		if !isCut {
			break
		}
	}
	return converged
}

// Heel is the quanta that stay in a container while more may come, so that the next step knows what they are.
const Heel = 2 * minQuanta

// ration cuts the paths that would together take more of one phase than a container has and gets, and reports whether it did.
// A route that takes both makes do with what those leave.
func (s *Solver) ration(seconds float64) (isCut bool) {
	if !s.isWet { // pressure sees to gas alone
		return false
	}
	for n := range s.nodes {
		own := &s.nodes[n]
		own.asked, own.offered = [2]float64{}, [2]float64{own.all.gas, own.all.volume}
		if boiled := s.circuit.Vessels[n].Boiled(); boiled > 0 {
			own.offered[0] += boiled / s.g.PressureVolume(1, own.kelvin)
		}
	}
	for n := range s.routes {
		r, a := &s.routes[n], &s.circuit.Arcs[n]
		if r.volume = math.Abs(a.Flow) * seconds; r.path == unmovedRoute || r.volume == 0 {
			continue
		}
		s.measureRoute(r, a)
		for phase, amount := range r.wanted {
			s.nodes[r.down].offered[phase] += amount
			if r.path != pipeRoute && r.wanted[1-phase] == 0 {
				s.nodes[r.up].asked[phase] += amount
			}
		}
	}
	for n := range s.Paths {
		p := &s.Paths[n]
		r, a, own := &s.routes[p.route], &s.circuit.Arcs[p.route], &s.nodes[p.ends[0].node]
		if own.kind != Container || r.volume == 0 || r.wanted[0] > 0 && (r.wanted[1] > 0 || own.offered[matter.Liquid] == 0) {
			continue
		}
		phase, kept := matter.Gas, float64(Heel)
		if r.wanted[1] > 0 {
			phase, kept = matter.Liquid, Heel*own.all.volume/own.all.liquid
		}
		if offered := max(own.offered[phase]-ifElse(own.isFed, kept, 0), 0); own.asked[phase] > offered*(1+1e-6) {
			p.limit(a, a.Flow*offered/own.asked[phase], Starved)
			isCut = true
		}
	}
	return isCut
}

// isMoving reports whether the flows that were found are worth carrying, and says why each path that has none has none.
func (s *Solver) isMoving(seconds float64) (moves bool) {
	for n := range s.Paths {
		p, a := &s.Paths[n], &s.circuit.Arcs[s.Paths[n].route]
		if a.Flow*seconds*(p.unit.gas+p.unit.liquid) < 1 {
			a.Flow = 0
		}
		if p.isDriven {
			p.Stall, moves = p.why[a.Bound], moves || a.Flow > 0
		}
	}
	for n := 0; n < len(s.routes) && s.links > 0 && !moves; n++ {
		moves = s.routes[n].path == pipeRoute && s.isFlowing(&s.circuit.Arcs[n], seconds)
	}
	return moves
}

// relax brings hot gas to equilibrium between steps, and lets vapour condense wherever one has changed its pressure much.
func (s *Solver) relax(seconds float64) {
	const much, warm = 0.01, 0.9 * thermo.WarmKelvin
	for n := range s.nodes {
		own, v := &s.nodes[n], &s.circuit.Vessels[n]
		if own.kind != Container || own.all.gas == 0 {
			continue
		}
		if own.kelvin > warm {
			s.g.SettleGas(state.Lump(own.vessel))
		}
		if s.g.Phases != nil && math.Abs(v.Pressure-v.Start) > much*v.Start {
			s.g.Phases.Relax(own.vessel, seconds)
		}
	}
}
