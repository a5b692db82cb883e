package network

import "slices"

// Direct is a linear system that is solved by eliminating its nodes one at a time.
// Each elimination turns a star of conductances into a mesh. That only adds and multiplies positive numbers, so it
// stays accurate where a conductance is a billion times a compliance, as a doorway's is.
type Direct struct {
	// By node. Solve uses up the first two.
	Compliance, Excess []float64
	Change             []float64 // of pressure, that removes every excess

	pattern
	conductances []float64 // beside later
}

// Reset begins a system of some nodes, with no edges.
func (d *Direct) Reset(nodes int) {
	d.pairs = d.pairs[:0]
	d.Compliance, d.Excess, d.Change = resized(d.Compliance, nodes), resized(d.Excess, nodes), resized(d.Change, nodes)
}

// Plan follows the last Join.
func (d *Direct) Plan() {
	d.plan(len(d.Change))
	d.conductances = resized(d.conductances, len(d.later))
}

// Clear sets every figure to 0, ready for a Solve.
func (d *Direct) Clear() {
	clear(d.Compliance)
	clear(d.Excess)
	clear(d.conductances)
}

// Conduct adds to an edge's conductance.
func (d *Direct) Conduct(edge int, conductance float64) { d.conductances[d.slots[edge]] += conductance }

// Solve finds each node's Change. Every Compliance must be above 0.
func (d *Direct) Solve() {
	for r, n := range d.order {
		star, weights := d.later[d.rows[r]:d.rows[r+1]], d.conductances[d.rows[r]:d.rows[r+1]]
		total := d.Compliance[n]
		for _, w := range weights {
			total += w
		}
		for a, j := range star {
			share := weights[a] / total
			d.Compliance[j] += float64(share * d.Compliance[n])
			d.Excess[j] += float64(share * d.Excess[n])
			slot := d.rows[d.rank[j]]
			for b := a + 1; b < len(star); b++ {
				for d.later[slot] != star[b] {
					slot++
				}
				d.conductances[slot] += float64(share * weights[b])
			}
			weights[a] = share
		}
		d.Change[n] = d.Excess[n] / total
	}
	for r, n := range slices.Backward(d.order) {
		for slot := d.rows[r]; slot < d.rows[r+1]; slot++ {
			d.Change[n] += float64(d.conductances[slot] * d.Change[d.later[slot]])
		}
	}
}
