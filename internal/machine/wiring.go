package machine

import (
	"container/heap"

	"github.com/plenum/plenum/internal/store"
)

// wiring is the pointers among pipes, networks and devices, as places in Laid and in the state's Slots.
type wiring struct {
	Networks []int32 `save:"networks"` // of each pipe that is laid
	Broken   []int32 `save:"broken"`
	Links    []wire  `save:"links"`
}

type wire struct {
	Pipe   int32    `save:"pipe"`
	Other  int32    `save:"other"`
	Inward bool     `save:"inward"`
	Bridge bool     `save:"bridge"`
	Gate   store.ID `save:"gate"`
}

func (w *wiring) describe(s *System) {
	w.Networks, w.Broken, w.Links = w.Networks[:0], w.Broken[:0], w.Links[:0]
	for _, p := range s.Laid {
		if p == nil {
			continue
		}
		w.Networks = append(w.Networks, int32(p.Container().Place()))
		for side, links := range [2][]link{p.outs, p.ins} {
			for _, l := range links {
				own := wire{Pipe: int32(p.place), Other: int32(l.other.place), Inward: side == 1, Bridge: l.bridge}
				if l.gate != nil {
					own.Gate = l.gate.id
				}
				w.Links = append(w.Links, own)
			}
		}
	}
	for _, n := range s.networks {
		if n != nil {
			for _, p := range n.broken {
				w.Broken = append(w.Broken, int32(p.place))
			}
		}
	}
}

// rewire is the inverse of describe. If indexed is set, the same pipes are laid as before.
func (s *System) rewire(indexed bool) {
	networks := s.wiring.Networks
	for _, n := range s.networks {
		if n != nil {
			n.members, n.broken = n.members[:0], n.broken[:0]
		}
	}
	if !indexed {
		clear(s.segments)
	}
	s.sized = 0
	for place, p := range s.Laid {
		if p == nil {
			continue
		}
		if p.Diameter > 0 {
			s.sized++
		}
		p.place, p.outs, p.ins = place, p.outs[:0], p.ins[:0]
		p.network, networks = s.networks[networks[0]], networks[1:]
		heap.Push(&p.network.members, p)
		if !indexed {
			s.segments[p.Port] = p
		}
	}
	for _, place := range s.wiring.Broken {
		p := s.Laid[place]
		p.network.broken = append(p.network.broken, p)
	}
	for id, entry := range s.Devices.All {
		d := *entry
		d.id, d.gated = id, nil
		for n := range d.Ends {
			d.Ends[n] = End{Port: d.Ends[n].Port}
			s.Bind(&d.Ends[n])
		}
	}
	for _, w := range s.wiring.Links {
		p, l := s.Laid[w.Pipe], link{other: s.Laid[w.Other], bridge: w.Bridge}
		if w.Gate != 0 {
			l.gate = *s.Devices.Get(w.Gate)
		}
		if w.Inward {
			p.ins = append(p.ins, l)
			continue
		}
		p.outs = append(p.outs, l)
		if l.gate != nil {
			l.gate.gated = p
		}
	}
}
