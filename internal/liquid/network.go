package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
)

// network is pressures that are joined by conductances. Its sums are of rounded
// parts, and so do not depend on the order of nodes or edges.
type network struct {
	nodes  []*node
	edges  []edge
	ground node // stands for every pressure that is fixed
}

type node struct {
	pressure float64
	excess   float64 // the volume for which it has no room
	give     float64 // the room that a unit more of its own pressure makes
	change   float64 // of pressure, that removes every excess

	diagonal, direction, outflow, term float64
}

type edge struct {
	a, b *node
	gain float64
}

// rounded returns a multiple of 2⁻⁴⁰.
func rounded(x float64) float64 {
	const shift = 1.5 * (1 << 12)
	return (float64(x) + shift) - shift
}

// sum adds up each node's term.
func (w *network) sum() (total float64) {
	greatest := 0.0
	for _, n := range w.nodes {
		greatest = max(greatest, math.Abs(n.term))
	}
	if greatest == 0 {
		return 0
	}
	for _, n := range w.nodes {
		total += math.Trunc(n.term / greatest * (1 << 32))
	}
	return total * greatest / (1 << 32)
}

// solve finds each node's change, by conjugate gradients.
func (w *network) solve(pacer *grid.Pacer) {
	const mostSteps = 500
	for _, n := range w.nodes {
		n.diagonal, n.direction = 0, 0
	}
	for _, e := range w.edges {
		e.a.diagonal += rounded(e.gain)
		e.b.diagonal += rounded(e.gain)
	}
	last := math.Inf(1)
	for range mostSteps {
		pacer.MayPause()
		worst := 0.0
		for _, n := range w.nodes {
			n.term, worst = n.excess*n.excess/(n.diagonal+n.give), max(worst, math.Abs(n.excess))
		}
		if worst < tolerance/2 {
			return
		}
		size := w.sum()
		for _, n := range w.nodes {
			n.direction, n.outflow = n.excess/(n.diagonal+n.give)+float64(size/last*n.direction), 0
		}
		for _, e := range w.edges {
			flux := rounded(e.gain * (e.a.direction - e.b.direction))
			e.a.outflow, e.b.outflow = e.a.outflow+flux, e.b.outflow-flux
		}
		for _, n := range w.nodes {
			n.outflow += float64(n.give * n.direction)
			n.term = n.outflow * n.direction
		}
		curvature := w.sum()
		if !(curvature > 0) {
			return
		}
		for _, n := range w.nodes {
			n.change += float64(size / curvature * n.direction)
			n.excess -= float64(size / curvature * n.outflow)
		}
		last = size
	}
}
