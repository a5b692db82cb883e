package machine

import (
	"slices"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/sched"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// Segment is the pipe in one cell and layer. It is part of a line if it has a Packet, or else of a network.
type Segment struct {
	Port       `save:"port"`
	Volume     float64  `save:"volume,1e-7..1e3"` // m³; Pa
	Limit      float64  `save:"limit,0..inf"`
	Packet     float64  `save:"packet,0..inf"`      // kg
	Diameter   float64  `save:"diameter,1e-4..100"` // m; see ducts.go
	Roughness  float64  `save:"roughness,0..100"`
	Gas        bool     `save:"gas"` // what a line carries
	Liquid     bool     `save:"liquid"`
	Body       store.ID `save:"body"` // its wall, or 0 if that passes no heat
	Broken     bool     `save:"broken"`
	Model      string   `save:"model,nohash"`
	Tag        uint64   `save:"tag,nohash"`
	nextBranch uint8    `save:"turn"` // of a line: the branch that is tried first

	// What went through it over the last tick, if it has a Diameter: kg/s and m³/s.
	MassFlow   float64 `save:"massflow,any"`
	VolumeFlow float64 `save:"volumeflow,any"`

	// See wear.
	MaxLiquid float64 `save:"max_liquid,0..1"`
	MaxFrozen float64 `save:"max_frozen,0..inf"`
	Damage    float64 `save:"damage,0.."`

	connections `save:"-"`
}

// connections are a segment's place among the others.
type connections struct {
	network   *network // a line's segment has one to itself
	outs, ins []link   // in a network, each join is an out of both its segments
	place     int      // in plumbing.Laid
	heapIndex int      // in network.members
	mark      uint64   // of the last search that reached it

	// These are for one advance of the lines.
	state    uint8
	claimed  bool
	isVacant bool
	route    link
	carrying matter.Stock
}

type link struct {
	other  *Segment
	bridge bool
	gate   *Device
}

type plumbing struct {
	segments       map[Port]*Segment
	Laid           []*Segment     // in the order of laying; nil where one was removed
	laidRevision   store.Revision // of which pipes are laid
	wiringRevision store.Revision // of all that is in a wiring
	lines, sized   int            // segments that have a Packet; a Diameter
	advanced       int64          // the tick of the last advance
	Limited        bool           // a tick has been so long that packets got past devices and sensors
	searches       uint64         // the last mark that was used
	queues         [2][]*Segment  // scratch
	loaded         []*Segment     // those that have a packet, in this advance
	blocked        []*Segment     // those found to be staying, in this advance
	openAnswers    int            // how often an answer has hung on one that was not yet given

	networks          []*network // by the place of their containers
	inbox             sched.Inbox
	leaking           store.Set // places in networks
	wiring            wiring
	describedRevision store.Revision // that which wiring is of
}

// Container returns what holds a segment's contents: its whole network's, or its own packet.
func (p *Segment) Container() store.ID { return p.network.container }

func (p *Segment) microlitres() uint64 { return uint64(float64(p.Volume*1e9) + 0.5) }

// Segment returns the pipe at a port, or nil.
func (s *System) Segment(at Port) *Segment { return s.segments[at] }

// Joins visits the segments that one leads to, or in a network those that were laid after it.
func (p *Segment) Joins(visit func(to *Segment, bridge bool)) {
	for _, out := range p.outs {
		if out.gate == nil && (p.Packet > 0 || out.other.place > p.place) {
			visit(out.other, out.bridge)
		}
	}
}

// Lay installs a segment, joined to nothing, that holds some stock.
func (s *System) Lay(p *Segment, contents *matter.Stock) {
	if len(s.Laid) > 2*len(s.segments)+64 {
		s.Laid = slices.DeleteFunc(s.Laid, func(p *Segment) bool { return p == nil })
		for place, p := range s.Laid {
			p.place = place
		}
	}
	p.place, s.Laid = len(s.Laid), append(s.Laid, p)
	s.segments[p.Port] = p
	s.laidRevision.Increment()
	if p.Packet > 0 {
		s.lines++
	}
	if p.Diameter > 0 {
		s.sized++
	}
	n := s.newNetwork()
	s.attach(n, p)
	s.g.Change(n.vessel(), contents)
}

// Resize changes a segment's m³, and the Pa at which it bursts.
func (s *System) Resize(p *Segment, volume, limit float64) {
	s.detach(p)
	p.Volume, p.Limit = volume, limit
	s.attach(p.network, p)
}

func leadsTo(to *Segment) func(link) bool {
	return func(l link) bool { return l.other == to && l.gate == nil }
}

// Join links two segments of one kind. A line runs from the first to the second.
func (s *System) Join(a, b *Segment, bridge bool) {
	if slices.ContainsFunc(a.outs, leadsTo(b)) {
		return
	}
	s.wiringRevision.Increment()
	s.g.LogThing()
	if a.Packet > 0 {
		s.Cut(a, b)
		connect(a, b, link{bridge: bridge})
		return
	}
	if a.network != b.network && a.mixesWith(b) {
		s.merge(a, b)
	}
	s.restless.Add(a.Container().Place())
	s.restless.Add(b.Container().Place())
	a.outs, b.outs = append(a.outs, link{other: b}), append(b.outs, link{other: a})
}

// Cut removes any link between two segments.
func (s *System) Cut(a, b *Segment) {
	s.wiringRevision.Increment()
	s.g.LogThing()
	old, joined := a.network, slices.ContainsFunc(a.outs, leadsTo(b))
	a.unlink(leadsTo(b))
	b.unlink(leadsTo(a))
	if joined && a.mixesWith(b) {
		s.split(a, b)
		s.shareOut(old, a, b)
	}
}

// unlink drops some of a segment's own links, but not the far ends of those.
func (p *Segment) unlink(drops func(link) bool) {
	p.outs, p.ins = slices.DeleteFunc(p.outs, drops), slices.DeleteFunc(p.ins, drops)
}

// RemoveSegment removes a segment. Its share of the contents spills into its cell, even if that is a wall.
func (s *System) RemoveSegment(p *Segment) {
	old, ends := p.network, []*Segment{p}
	for _, l := range slices.Concat(p.outs, p.ins) {
		l.other.unlink(func(back link) bool { return back.other == p })
		p.unlink(func(own link) bool { return own.other == l.other })
		if l.gate != nil {
			l.gate.gated, l.gate.idleAt = nil, 0
		}
		if p.mixesWith(l.other) {
			s.split(p, l.other)
			ends = append(ends, l.other)
		}
	}
	if p.Packet > 0 {
		s.lines--
	}
	if p.Diameter > 0 {
		s.sized--
	}
	s.shareOut(old, ends...)
	s.Spill(p.Container(), p.At)
	s.deleteNetwork(p.network)
	delete(s.segments, p.Port)
	s.Laid[p.place] = nil
	s.wiringRevision.Increment()
	s.laidRevision.Increment()
	s.g.LogThing()
}

// Spill empties a container into a cell. What the cell cannot count is booked as out of range.
func (s *System) Spill(id store.ID, at store.Pos) {
	g, parcel, i := s.g, &s.parcel, s.g.Index(at)
	from := state.ContainerVessel(id)
	g.View(from, parcel)
	totals, gas, liquid := g.Sum(parcel), g.Gas.At(i), g.Liquid.At(i)
	added, held := max(totals.Gas+totals.Condensed, totals.Energy), max(gas.Moles, gas.Energy, liquid.Condensed, liquid.Energy)
	fits := g.Afford(parcel) == nil && added+held <= state.MaxFluid
	if fits {
		g.Put(state.CellVessel(i, state.CellGas), parcel)
	}
	g.Withdraw(from, parcel)
	if !fits {
		g.Ledger.On(matter.LineRange).Subtract(parcel)
	}
}
