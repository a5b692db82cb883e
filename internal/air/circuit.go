package air

import "cmp"

// circuit is some openings, and the cells, groups and outsides that they join.
type circuit struct {
	nodes []node
	links []link

	moves []linkMove
	// What planCarry has worked out, and not yet moved: for each move, each of Gas.Carried, the energy and the kinetic energy.
	parcels []float64
	demands []float64 // likewise but for the last, for each node: what the moves take
}

type nodeKind uint8

const (
	singleNode nodeKind = iota
	groupNode
	outsideNode
)

type node struct {
	gasState
	kind       nodeKind
	cell, room int32
	capacity   float64 // 1 over its m³ of gas; 0 for an outside
	inertia    float64 // kg/m³: its density, as the sub-steps take it
	sound      float64 // m/s
	outflow    float64 // scratch: m³ or m³/s

	pressure, stress                float64 // Pa, as the sub-steps or the solver have them
	demand                          int     // where its own are in circuit.demands
	spare                           float64 // the share of those that it can meet
	rise                            float64 // scratch
	lift, inverseLift, inverseStart float64 // a single cell's pressure over that at the start of the step; 1 over each

	// These are for a group in the network.
	draw float64 // see roomHistory
	fit  fit
}

type link struct {
	opening
	nodes   [2]int32
	flow    float64 // m³/s of upstream gas, from the first end to the second
	swap    float64 // m³/s that mix each way
	carried float64 // m³ that the flow has moved in this round

	// These are for the sub-steps. The first few hold for a round.
	face, throat         float64    // m²: of the whole face; of the opening, less what liquid takes
	reach                float64    // m: its mobility times its density
	approach             [2]float64 // the resistance, for each kg/m³, of the way to it in each end's room
	chunks               [2]int32
	mobility, resistance float64    // m³/s² for each Pa; Pa for each m³/s
	drag                 float64    // the least resistance for each m³/s
	bias                 float64    // Pa that are added to the fall
	stiffness            [2]float64 // Pa for each m³ that enters each end
	push, kept, limit    float64    // the m³/s that a Pa adds in one; the share that is left after it; m³/s
	travel               float64    // the sum of their flows

	// These are for the network of groups.
	power               float64    // W of P·V, from the first end to the second
	offset, conductance float64    // the tangent to its law: W; W for each Pa
	laminar             float64    // the W under which its law is a line
	pattern             [2]float64 // see patternAt
	departure           [2]float64 // the m³/s by which the flow departs from a stale pattern
	edge                int
	contact             bool // one end is a single cell, so the sub-steps move its gas
}

func (c *circuit) reset() { c.nodes, c.links = c.nodes[:0], c.links[:0] }

// addNode returns the node of a cell or its group. Those from some place on are shared.
func (s *System) addNode(c *circuit, i int, first int) int32 {
	g := s.g
	n := node{cell: int32(i), room: g.Map.RoomOf[i], kind: outsideNode}
	known := new(int32(-1))
	switch {
	case g.Gas.GroupOf(i) != nil:
		n.kind, known = groupNode, &s.rooms[n.room].node
	case n.room != 0:
		n.kind = singleNode
		if c == &s.cells {
			known = &s.nodeOfCell[i]
		}
	}
	if at := int(*known); at >= first && at < len(c.nodes) && c.nodes[at].room == n.room && (n.kind == groupNode || c.nodes[at].cell == n.cell) {
		return *known
	}
	*known = int32(len(c.nodes))
	c.nodes = append(c.nodes, n)
	return *known
}

// addLink adds an opening, with the flow that it last had.
func (s *System) addLink(c *circuit, o *opening, firstNode int) *link {
	nodes := [2]int32{s.addNode(c, o.cell(0), firstNode), s.addNode(c, o.cell(1), firstNode)}
	c.links = append(c.links, link{opening: *o, nodes: nodes, flow: s.flowOf(o)})
	return &c.links[len(c.links)-1]
}

// read brings a node's figures up to date.
func (s *System) read(n *node) {
	g := s.g
	n.gasState = s.stateAt(int(n.cell))
	switch n.kind {
	case singleNode:
		n.capacity = 1 / g.Gas.VolumeAt(int(n.cell))
	case groupNode:
		n.capacity = 1 / (g.Gas.Groups[n.room].Volume * g.CellVolume())
	}
}

// upstream returns the end that a link's flow leaves, or would if it began.
func (c *circuit) upstream(l *link) int {
	a, b := &c.nodes[l.nodes[0]], &c.nodes[l.nodes[1]]
	lead := l.flow
	if lead == 0 { // ties are broken by what a mirror does not change
		lead = cmp.Or(a.pressure-b.pressure, a.pascals-b.pascals, a.gamma-b.gamma, a.density-b.density, l.discharge[0]-l.discharge[1])
	}
	if lead < 0 {
		return 1
	}
	return 0
}
