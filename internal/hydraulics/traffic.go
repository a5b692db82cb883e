package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/store"
)

// A container may be flushed many times over in a step, so each has all that flows in before it passes on its share of the mixture.

// traffic is what passes through a node in a step.
type traffic struct {
	first     int32 // the route that leaves it, or −1
	waiting   int32 // routes from containers that have yet to reach it
	upstream  int32 // one of those
	isOrdered bool
	isEarly   bool // it is on a loop, and gives before it gets

	gasIn, gasOut       float64 // quanta
	liquidIn, liquidOut float64 // m³
	gasCome             float64 // of gasIn, what has really come so far
	mixedOut            float64 // m³ of gas and liquid that leave together
	entry               int32   // the route that brings it most liquid, or −1
	gasMixed            float64 // of gasOut, what was taken before any came in
}

// findTraffic lists the routes by the nodes that they leave, puts the containers in order, and raises the strain where a step is too long for that.
func (s *Solver) findTraffic(seconds float64) {
	s.step = seconds
	for n := range s.nodes {
		s.nodes[n].traffic = traffic{first: -1, entry: -1}
	}
	for n := len(s.routes) - 1; n >= 0; n-- {
		r, a := &s.routes[n], &s.circuit.Arcs[n]
		r.volume = math.Abs(a.Flow) * seconds
		if r.path == unmovedRoute || r.volume == 0 {
			r.volume = 0
			continue
		}
		s.measureRoute(r, a)
		up, down := &s.nodes[r.up], &s.nodes[r.down]
		r.next, up.first = up.first, int32(n)
		up.gasOut, up.liquidOut = up.gasOut+r.wanted[0], up.liquidOut+r.wanted[1]
		down.gasIn, down.liquidIn = down.gasIn+r.wanted[0], down.liquidIn+r.wanted[1]
		if r.wanted[1] > 0 && (down.entry < 0 || r.wanted[1] > s.routes[down.entry].wanted[1]) {
			down.entry = int32(n)
		}
		if up.kind == Container {
			down.waiting++
		}
		s.strainByRoute(r, a)
	}
	for n := range s.nodes {
		// Where gas and liquid leave together, the circuit took them as they were at the start.
		if own := &s.nodes[n]; own.kind == Container && (own.isSized || s.Work && own.mixedOut > 0) {
			s.strain = max(s.strain, math.Abs(own.liquidIn-own.liquidOut)/(maxFilled*(own.container.Volume+own.mixedOut)))
		}
	}
	s.orderContainers()
}

// maxFilled is the share of such a container that liquid may fill or leave in a step.
const maxFilled = 0.2

// measureRoute finds a route's ends, and what it is to carry.
func (s *Solver) measureRoute(r *route, a *network.Arc) {
	if r.path != pipeRoute {
		p := &s.Paths[r.path]
		r.up, r.down, r.wanted = p.ends[0].node, p.ends[1].node, [2]float64{r.volume * p.unit.gas, r.volume * p.unit.volume}
		return
	}
	fluid := &a.Fluids[0]
	if r.up, r.down = a.From, a.To; a.Flow < 0 {
		r.up, r.down, fluid = a.To, a.From, &a.Fluids[1]
	}
	up := &s.nodes[r.up]
	r.wanted = [2]float64{r.volume * up.unitOf().gas, r.volume * fluid.Liquid}
}

// strainByRoute shortens a step in which a route would outrun what was known of its ends.
func (s *Solver) strainByRoute(r *route, a *network.Arc) {
	const maxLevel = 0.25 // of a cell
	if r.wanted[0] > 0 && r.wanted[1] > 0 && (r.path == pipeRoute || s.Paths[r.path].From.Packet == 0) {
		s.nodes[r.up].mixedOut += r.volume
	}
	if r.path == pipeRoute && a.Duct.Rising > 0 {
		s.strain = max(s.strain, r.wanted[1]/(maxFilled*s.nodes[r.up].container.Volume))
	}
	isPool := s.nodes[a.From].kind == Pool || s.nodes[a.To].kind == Pool
	if isPool && s.Work && a.Bound == network.ByCap && s.Paths[r.path].why[network.ByCap] != NoDrive { // there may be more, a cell further on
		s.strain = max(s.strain, min(r.wanted[1]/(maxLevel*s.g.CellVolume()), 2))
	}
}

// flushes returns how many times over a container's contents pass through it.
func (n *node) flushes() float64 {
	flushes := 0.0
	if through := min(n.gasIn, n.gasOut); through > 0 {
		flushes = through / max(n.all.gas, 1)
	}
	if through := min(n.liquidIn, n.liquidOut); through > 0 && (flushes == 0 || n.all.liquidMass > n.all.gasMass) {
		flushes = through / n.all.volume
	}
	return flushes
}

// maxRides is the most steps in a tick that are taken for the sake of a heated container.
const maxRides = 64

// orderContainers sorts those that give anything, upstream first. A loop begins at its least flushed container, which must not run out.
func (s *Solver) orderContainers() {
	const slight = 0.005 // flushes in a tick
	s.order, s.isFlushed = s.order[:0], false
	left := 0
	for n := range int32(len(s.nodes)) {
		if own := &s.nodes[n]; own.kind == Container && own.first >= 0 {
			left++
			if own.isHeated {
				s.isFlushed = s.isFlushed || own.flushes()*s.g.Tick > slight*s.step
				s.strain = max(s.strain, min(2*own.flushes(), maxRides*s.step/s.g.Tick))
			}
			if own.waiting == 0 {
				own.isOrdered, s.order = true, append(s.order, n)
			}
		}
	}
	for next := 0; next < left; next++ {
		if next == len(s.order) {
			s.breakLoop()
		}
		for at := s.nodes[s.order[next]].first; at >= 0; at = s.routes[at].next {
			down := &s.nodes[s.routes[at].down]
			if down.waiting--; down.waiting == 0 && down.kind == Container && down.first >= 0 && !down.isOrdered {
				down.isOrdered, s.order = true, append(s.order, s.routes[at].down)
			}
		}
	}
}

// StartsLoop reports whether a container of the part gives before it gets, in this step.
func (s *Solver) StartsLoop(id store.ID) bool { return s.nodes[s.ofContainer[id.Place()]].isEarly }

// breakLoop orders a container of some loop that is left.
func (s *Solver) breakLoop() {
	// Going upstream from any that waits, there is always another that waits. After enough of those it must be going round.
	for n := range s.routes {
		if r := &s.routes[n]; r.volume > 0 && s.nodes[r.up].kind == Container && !s.nodes[r.up].isOrdered {
			s.nodes[r.down].upstream = r.up
		}
	}
	at := int32(0)
	for s.nodes[at].isOrdered || s.nodes[at].kind != Container || s.nodes[at].first < 0 {
		at++
	}
	for range len(s.nodes) - len(s.order) {
		at = s.nodes[at].upstream
	}
	best := at
	for n := s.nodes[at].upstream; n != at; n = s.nodes[n].upstream {
		const clearly = 0.9 // or two tanks of a size would take turns
		if s.nodes[n].flushes() < clearly*s.nodes[best].flushes() {
			best = n
		}
	}
	own := &s.nodes[best]
	own.isOrdered, own.isEarly, s.order = true, true, append(s.order, best)
	if s.Work || own.isSized {
		s.loopStrain = max(s.loopStrain, own.flushes()/ifElse(own.isSized, 0.5, 0.25))
	}
}
