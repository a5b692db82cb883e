package network

import "slices"

// directed is a sparse linear system whose edges act differently each way, as a pump does. It is solved by Gaussian
// elimination with no pivoting, which is stable because a flow leaves one node as it enters another.
type directed struct {
	diagonal, right []float64 // by node; solve leaves the unknowns in right

	pattern
	entries [][2]float64 // beside later: in the earlier node's row, and in the later one's
}

func (d *directed) reset(nodes int) {
	d.pairs = d.pairs[:0]
	d.diagonal, d.right = resized(d.diagonal, nodes), resized(d.right, nodes)
}

// prepare follows the last Join.
func (d *directed) prepare() {
	d.plan(len(d.right))
	d.entries = resized(d.entries, len(d.later))
}

// add adds to the two entries of an edge: that in its first node's row, and that in its second's.
func (d *directed) add(edge int32, inFirst, inSecond float64) {
	pair, entry := d.pairs[edge], &d.entries[d.slots[edge]]
	if d.rank[pair[0]] > d.rank[pair[1]] {
		inFirst, inSecond = inSecond, inFirst
	}
	entry[0], entry[1] = entry[0]+inFirst, entry[1]+inSecond
}

func (d *directed) solve() {
	for r, n := range d.order {
		star, entries := d.later[d.rows[r]:d.rows[r+1]], d.entries[d.rows[r]:d.rows[r+1]]
		inverse := 1 / d.diagonal[n]
		d.right[n] *= inverse
		for a := range entries {
			entries[a][0] *= inverse
		}
		for a, j := range star {
			d.diagonal[j] -= float64(entries[a][1] * entries[a][0])
			d.right[j] -= float64(entries[a][1] * d.right[n])
			slot := d.rows[d.rank[j]]
			for b := a + 1; b < len(star); b++ {
				for d.later[slot] != star[b] {
					slot++
				}
				d.entries[slot][0] -= float64(entries[a][1] * entries[b][0])
				d.entries[slot][1] -= float64(entries[b][1] * entries[a][0])
			}
		}
	}
	for r, n := range slices.Backward(d.order) {
		for slot := d.rows[r]; slot < d.rows[r+1]; slot++ {
			d.right[n] -= float64(d.entries[slot][0] * d.right[d.later[slot]])
		}
	}
}
