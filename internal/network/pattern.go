package network

import "slices"

// pattern is the order in which the nodes of a sparse system are eliminated, those with the fewest neighbours
// first, and the edges that this fills in.
type pattern struct {
	pairs, planned [][2]int32 // the ends of each edge: now, and when the elimination was planned
	order          []int32    // of elimination
	rank           []int32    // by node: its place in order
	rows           []int32    // by rank: where its later neighbours start in later
	later          []int32
	slots          []int32   // by edge: its place in later
	neighbours     [][]int32 // scratch, by node
	places         []int32   // scratch, by node
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Join adds an edge between two different nodes, and returns its number.
func (d *pattern) Join(a, b int32) int {
	d.pairs = append(d.pairs, [2]int32{a, b})
	return len(d.pairs) - 1
}

// plan follows the last Join. It is quick if the edges are those of the last system.
func (d *pattern) plan(nodes int) {
	if len(d.order) != nodes || !slices.Equal(d.pairs, d.planned) {
		d.planned = append(d.planned[:0], d.pairs...)
		d.chooseOrder(nodes)
		d.placeEdges()
	}
}

func (d *pattern) chooseOrder(nodes int) {
	for len(d.neighbours) < nodes {
		d.neighbours = append(d.neighbours, nil)
	}
	d.rank, d.places = resized(d.rank, nodes), resized(d.places, nodes)
	for n := range nodes {
		d.neighbours[n], d.rank[n], d.places[n] = d.neighbours[n][:0], -1, -1
	}
	for _, pair := range d.pairs {
		if !slices.Contains(d.neighbours[pair[0]], pair[1]) {
			d.neighbours[pair[0]] = append(d.neighbours[pair[0]], pair[1])
			d.neighbours[pair[1]] = append(d.neighbours[pair[1]], pair[0])
		}
	}
	d.order, d.rows, d.later = d.order[:0], append(d.rows[:0], 0), d.later[:0]
	for most := 1; len(d.order) < nodes; most += 1 + most/8 {
		for n := range int32(nodes) {
			if d.rank[n] < 0 && len(d.neighbours[n]) <= most {
				d.eliminate(n)
			}
		}
	}
}

// eliminate makes a node's neighbours each other's.
func (d *pattern) eliminate(n int32) {
	star := d.neighbours[n]
	d.rank[n], d.order = int32(len(d.order)), append(d.order, n)
	d.later = append(d.later, star...)
	d.rows = append(d.rows, int32(len(d.later)))
	for _, j := range star {
		own := slices.DeleteFunc(d.neighbours[j], func(k int32) bool { return k == n })
		for _, k := range star {
			d.places[k] = -1
		}
		for _, k := range own {
			d.places[k] = j
		}
		for _, k := range star {
			if k != j && d.places[k] != j {
				own = append(own, k)
			}
		}
		d.neighbours[j] = own
	}
}

func (d *pattern) placeEdges() {
	for r := range d.order {
		slices.SortFunc(d.later[d.rows[r]:d.rows[r+1]], func(a, b int32) int { return int(d.rank[a] - d.rank[b]) })
	}
	d.slots = d.slots[:0]
	for _, pair := range d.pairs {
		first, second := pair[0], pair[1]
		if d.rank[first] > d.rank[second] {
			first, second = second, first
		}
		start := d.rows[d.rank[first]]
		d.slots = append(d.slots, start+int32(slices.Index(d.later[start:], second)))
	}
}
