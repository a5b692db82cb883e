// Package hydraulics moves gas and liquid through plumbing, by pressure.
//
// Its caller lists one connected part: the paths of devices, and the links of pipes. The containers, rooms and pools at
// their ends become the vessels of a network.Circuit. That is solved implicitly, in as many steps as accuracy needs, and
// after each step whole quanta are carried downstream. So neither the order of the paths nor the tick matters.
package hydraulics

import (
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// Solver runs one part after another. It keeps nothing from one to the next.
type Solver struct {
	// Work makes gas cool as it leaves a vessel, and cost work to compress. A game's pumps do neither, and take a tick as one step.
	Work    bool
	Gravity float64 // m/s²
	// Treat may change a parcel that is on its way along a path that IsTreated.
	Treat func(path int, parcel *matter.Stock)
	// Ride runs whatever heats or cools the part's containers, before and after a step of some seconds.
	// The caller runs those for the rest of the tick.
	Ride func(seconds float64, hasMoved bool)

	Paths []Path

	g          *state.State
	circuit    network.Circuit
	nodes      []node  // beside the circuit's vessels
	routes     []route // beside its arcs
	dry        bool    // nothing may change
	arePlaced  bool    // placeRest has run
	isWet      bool    // some container holds liquid, or some path carries it, in this step
	isFlushed  bool    // the flow through some heated container is more than slight, in this step
	links      int
	replan     bool    // an arc has other ends than the circuit was planned for
	left       float64 // s of the tick
	step       float64 // s
	pushing    float64 // the mean temperature of the airspace that is being drawn on, over that at the start of the step; else 0
	strain     float64 // see network.Circuit.Strain
	loopStrain float64 // likewise, for a loop to have enough

	// These may give a node's place, which is then checked against the node.
	ofContainer, ofRoom []int32
	ofCell              map[int32]int32 // a cell's gas; or by the complement of its first cell, a pool

	rooms    []int32 // of all the airspaces
	cracks   []crack
	openings []topology.Link
	order    []int32 // containers, upstream first
	pool     pool
	way      []int32 // places in the pool, from a surface to the port
	visited  []int32 // a plane: where a cell may be in the pool's search

	held, part, rest, moved, airborne matter.Stock // scratch
	parcels                           []matter.Stock
}

// New returns a solver for a state.
func New(g *state.State) *Solver {
	s := &Solver{g: g, ofCell: map[int32]int32{}}
	store.Declare(&g.Store, &s.visited, store.Spec{Name: "hydraulics.visited", Role: store.Scratch, Need: store.WithLiquid})
	return s
}

// Begin starts a part.
func (s *Solver) Begin() {
	s.circuit.Reset()
	s.Paths, s.nodes, s.routes, s.rooms, s.cracks, s.links = s.Paths[:0], s.nodes[:0], s.routes[:0], s.rooms[:0], s.cracks[:0], 0
	const maxRemembered = 1 << 16
	if len(s.ofCell) > maxRemembered {
		clear(s.ofCell)
	}
}

// Port is one end of a path.
type Port struct {
	Vessel state.Vessel
	Packet float64 // kg that it holds, if it is a cell of a line
	// A pipe has a place. Any other container is where its cells are, or else level with the lowest thing that it is joined to.
	Elevation float64 // m
	IsPlaced  bool
	IsSized   bool // it is one cell of a pipe with a diameter
}

// Point is one of a pump's curve.
type Point = network.Point

// Duct is a length of round pipe.
type Duct = network.Duct

// Selector says which species something takes. Ice never moves.
type Selector struct {
	Only   []int `save:"only"` // substances; all if there are none
	Rest   bool  `save:"rest"` // it takes all but those
	Gas    bool  `save:"gas"`
	Liquid bool  `save:"liquid"`
}

// Takes reports whether it takes a species.
func (v *Selector) Takes(s matter.Species) bool {
	return (v.Gas && s.Phase() == matter.Gas || v.Liquid && s.Phase() == matter.Liquid) && v.lists(s)
}

func (v *Selector) lists(s matter.Species) bool {
	listed := len(v.Only) == 0
	for _, substance := range v.Only {
		listed = listed || substance == s.Substance()
	}
	return listed != v.Rest
}

// Path is a way by which a device moves matter in one direction. Figures are SI. A limit of 0 is none.
type Path struct {
	From, To Port
	// Supply, if it is not nil, is all that comes into the world along the path in a tick, in place of From.
	Supply *matter.Stock
	Line   matter.Line // on which that, and work, are booked
	Selector
	Carries [2]bool // gas and liquid, if To is a line

	Rate, MassRate, Throughput float64
	Area                       float64
	Curve                      []network.Point
	Speed                      float64 // of the pump that has that curve
	Head                       float64 // the most by which it raises the pressure: 0 for a valve, +Inf for any
	Target, Floor, Hysteresis  float64
	Level, TargetMass          float64
	Power, Efficiency          float64
	Allowance                  float64 // the quanta of work that it may yet do in this tick; +Inf for any

	// SharesAllowance makes that for this path and the one before it together.
	SharesAllowance bool

	// IsResting is set while it has stopped short of its Target or Floor, by its Hysteresis.
	IsResting bool
	// IsPart marks one of a filter's two paths, whose limits on flow are for all that both take.
	IsPart bool
	// Ratio marks one of a mixer's two paths, which are added one after the other. It is its share of their flow.
	Ratio     float64
	ByVolume  bool
	IsTreated bool

	Moved Moved
	Stall Stall // why its last step moved nothing

	route    int32
	ends     [2]terminal
	unit     contents // in a m³ of its flow
	isDriven bool     // it would move something by itself
	why      [network.ByPower + 1]Stall
	drawn    float64 // the share of its inlet's cell that it has taken in this tick
	given    float64 // the P·V, in cells at one atmosphere, that it has given to its outlet's
}

// Moved is what a path has done so far in the tick.
type Moved struct {
	Quanta, Mass, Volume float64
	Work                 float64 // quanta
}

// Stall is why a path moves nothing.
type Stall uint8

// The stalls.
const (
	Running Stall = iota
	Starved
	Blocked
	AtTarget
	AtFloor
	NoDrive
	Unpowered
)

// route is what an arc carries.
type route struct {
	path     int32 // its place in Paths, or one of those below
	up, down int32 // the nodes that it takes from and gives to, in this step
	next     int32 // that leaves the same node
	volume   float64
	kelvin   float64    // at a path's inlet
	wanted   [2]float64 // the quanta of gas, and the m³ of liquid, that it is yet to take
	isLast   bool       // it takes what the others leave
	taken    contents
}

// The routes that are no path's.
const (
	pipeRoute    = -1 - iota
	unmovedRoute // a surface or a crack, which only tells the circuit what will happen by other means
)

func (s *Solver) addArc(from, to int32, law network.Law, path int32) int32 {
	s.circuit.Arcs = append(s.circuit.Arcs, network.Arc{From: from, To: to, Law: law})
	s.routes = append(s.routes, route{path: path})
	return int32(len(s.routes) - 1)
}

// NewPath appends a path for the caller to fill in, and then to Connect.
func (s *Solver) NewPath() *Path {
	s.Paths = append(s.Paths, Path{})
	return &s.Paths[len(s.Paths)-1]
}

// Connect finds the ends of the last path.
func (s *Solver) Connect() {
	p := &s.Paths[len(s.Paths)-1]
	isWet := s.findInlet(p)
	p.ends[1] = s.terminalAt(&p.To, isWet, p.isFan())
	p.route = s.addArc(p.ends[0].node, p.ends[1].node, network.Free, int32(len(s.Paths)-1))
}

// isFan reports whether a path can raise the pressure, but only so far.
func (p *Path) isFan() bool { return p.Head > 0 && p.Head < unlimited || p.Curve != nil }

// Link joins two containers by a length of pipe.
func (s *Solver) Link(a, b Port, duct network.Duct) {
	from, to := s.containerNode(&a), s.containerNode(&b)
	s.circuit.Arcs[s.addArc(from, to, network.Pipe, pipeRoute)].Duct = duct
	s.links++
}
