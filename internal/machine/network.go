package machine

import (
	"container/heap"
	"slices"

	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// network is the segments that share a container.
type network struct {
	container   store.ID `save:"container"`
	segments    int      `save:"segments"`
	microlitres uint64   `save:"microns"` // its volume, by which its contents divide exactly

	members byStrength `save:"-"`
	broken  []*Segment `save:"-"`
	layout  layout     `save:"-"`
}

func (n *network) vessel() state.Vessel { return state.ContainerVessel(n.container) }

// weakest returns the segment with the lowest Limit, and of those the first that was laid.
func (n *network) weakest() *Segment { return n.members[0] }

// byStrength is a heap of segments, the weakest first.
type byStrength []*Segment

func (h byStrength) Len() int { return len(h) }

func (h byStrength) Less(a, b int) bool {
	return h[a].Limit < h[b].Limit || h[a].Limit == h[b].Limit && h[a].place < h[b].place
}

func (h byStrength) Swap(a, b int) {
	h[a], h[b] = h[b], h[a]
	h[a].heapIndex, h[b].heapIndex = a, b
}

func (h *byStrength) Push(segment any) {
	p := segment.(*Segment)
	p.heapIndex, *h = len(*h), append(*h, p)
}

func (h *byStrength) Pop() any {
	*h = slices.Delete(*h, len(*h)-1, len(*h))
	return nil
}

func (s *System) newNetwork() *network {
	n := &network{container: s.g.Containers.Add(state.Container{Owned: true})}
	for len(s.networks) <= n.container.Place() {
		s.networks = append(s.networks, nil)
	}
	s.networks[n.container.Place()] = n
	return n
}

func (s *System) deleteNetwork(n *network) {
	s.networks[n.container.Place()] = nil
	s.leaking.Remove(n.container.Place())
	s.g.Containers.Discard(n.container)
}

// attach counts a segment as part of a network.
func (s *System) attach(n *network, p *Segment) {
	p.network, n.segments, n.microlitres = n, n.segments+1, n.microlitres+p.microlitres()
	heap.Push(&n.members, p)
	if p.Broken {
		n.broken = append(n.broken, p)
	}
	if b := s.g.Bodies.Get(p.Body); b != nil {
		b.Contents, b.Rested = n.container, 0
	}
	s.updateNetwork(n)
}

// detach is the inverse of attach.
func (s *System) detach(p *Segment) {
	n := p.network
	n.segments, n.microlitres = n.segments-1, n.microlitres-p.microlitres()
	heap.Remove(&n.members, p.heapIndex)
	if p.Broken {
		n.broken = slices.DeleteFunc(n.broken, func(other *Segment) bool { return other == p })
	}
	s.updateNetwork(n)
}

// updateNetwork follows a change to a network's segments. Its pressure is then checked again.
func (s *System) updateNetwork(n *network) {
	s.wiringRevision.Increment()
	s.g.Containers.SetVolume(n.container, float64(n.microlitres)/1e9)
	s.leaking.Remove(n.container.Place())
	if len(n.broken) > 0 {
		s.leaking.Add(n.container.Place())
	}
}

// searchFromBothEnds looks breadth first from two segments by turns. If they are not joined, it returns all that are joined
// to whichever has fewer, at a cost in proportion to those. Otherwise it returns nil. The list is good until the next search.
func (s *System) searchFromBothEnds(a, b *Segment) []*Segment {
	marks := [2]uint64{s.searches + 1, s.searches + 2}
	s.searches += 2
	for side, start := range [2]*Segment{a, b} {
		start.mark, s.queues[side] = marks[side], append(s.queues[side][:0], start)
	}
	for n := 0; ; n++ {
		for side := range s.queues {
			queue := &s.queues[side]
			if n == len(*queue) {
				return *queue
			}
			for _, out := range (*queue)[n].outs {
				switch {
				case out.other.mark == marks[side] || out.other.Diameter > 0:
				case out.other.mark == marks[1-side]:
					return nil
				default:
					out.other.mark, *queue = marks[side], append(*queue, out.other)
				}
			}
		}
	}
}

// merge makes one of the networks of two segments that are not yet linked. The larger keeps its container.
func (s *System) merge(a, b *Segment) {
	moved, into := s.searchFromBothEnds(a, b), b.network
	from := moved[0].network
	if from == into {
		into = a.network
	}
	for _, p := range moved {
		s.attach(into, p)
	}
	s.g.Change(into.vessel(), &s.g.Containers.Get(from.container).Stock)
	s.deleteNetwork(from)
}

// split follows the unlinking of two segments of a network. If that parted it, the smaller part gets a new, empty container.
func (s *System) split(a, b *Segment) {
	moved := s.searchFromBothEnds(a, b)
	if moved == nil {
		return
	}
	n := s.newNetwork()
	for _, p := range moved {
		s.detach(p)
		s.attach(n, p)
	}
}

// shareOut divides what a network holds, by volume, among the parts that it has been split into. Each has one of some segments.
func (s *System) shareOut(old *network, segments ...*Segment) {
	var parts []*network
	var total uint64
	for _, p := range segments {
		if !slices.Contains(parts, p.network) {
			parts, total = append(parts, p.network), total+p.network.microlitres
		}
	}
	g, whole, share := s.g, &s.held, &s.parcel
	g.View(old.vessel(), whole)
	last := parts[len(parts)-1]
	g.Withdraw(old.vessel(), whole)
	g.Change(last.vessel(), whole) // so it keeps the few quanta that do not divide
	for _, n := range parts[:len(parts)-1] {
		share.Clear()
		for _, a := range whole.Amounts {
			share.Gain(a.Species, a.Quanta.MulDiv(n.microlitres, total))
		}
		share.Energy = whole.Energy.MulDiv(n.microlitres, total)
		g.Change(n.vessel(), share)
		g.Withdraw(last.vessel(), share)
	}
}
