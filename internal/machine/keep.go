package machine

import (
	"slices"

	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
)

// Kind is a type of Action, under the name that files have for it.
type Kind struct {
	Name string
	is   func(Action) bool
	make func() Action
}

// KindOf describes the actions that are a *T.
func KindOf[T any, P interface {
	*T
	Action
}](name string) Kind {
	return Kind{name, func(a Action) bool { _, ok := a.(P); return ok }, func() Action { return P(new(T)) }}
}

// Kinds returns this package's own.
func Kinds() []Kind {
	return []Kind{
		KindOf[Mover]("mover"), KindOf[Filter]("filter"), KindOf[Mixer]("mixer"), KindOf[Chamber]("chamber"), KindOf[Creature]("creature"),
		KindOf[Geyser]("geyser"), KindOf[Heater]("heater"), KindOf[Spring]("spring"), KindOf[Exchanger]("exchanger"),
		KindOf[HeatPump]("heatpump"), KindOf[Engine]("engine"), KindOf[Turbine]("turbine"), KindOf[Idle]("idle"),
	}
}

// Keep stores or loads pipes, devices and furnaces, after the grid.
func (s *System) Keep(a *archive.Archive, kinds []Kind) {
	a.Keep("furnaces", &s.Furnaces)
	a.Keep("devices", &s.Devices)
	a.In("actions", func() { s.keepActions(a, kinds) })
	a.Keep("pipes", &s.Laid)
	a.Keep("networks", &s.networks)
	a.Keep("lines", &s.lines)
	a.Keep("advanced", &s.advanced)
	a.Keep("limited", &s.Limited)
	a.Keep("leaking", &s.leaking)
	a.Keep("rested", &s.rested)
	s.g.KeepInbox(a, &s.inbox)
	if !a.Loading && s.described != s.wired {
		s.wiring.describe(s)
	}
	a.Keep("wiring", &s.wiring)
	wasBound := s.bound == s.binding()
	bound, indexed, wired := a.Flag("bound", wasBound), s.edition.Keep(a), s.wired.Keep(a)
	if s.described = s.wired; !a.Loading || a.Err() != nil {
		return
	}
	if !wired || !wasBound {
		s.rewire(indexed)
	}
	if s.bound = s.binding(); !bound {
		s.bound = binding{}
	}
}

func (s *System) keepActions(a *archive.Archive, kinds []Kind) {
	for _, entry := range s.Devices.All {
		d, name := *entry, ""
		at := slices.IndexFunc(kinds, func(k Kind) bool { return k.is(d.Action) })
		if at >= 0 {
			name = kinds[at].Name
		}
		if kept := a.Text("kind", name); kept != name || at < 0 {
			if at = slices.IndexFunc(kinds, func(k Kind) bool { return k.Name == kept }); !a.Require(at >= 0, "it has an unknown kind of device") {
				return
			}
			d.Action = kinds[at].make()
		}
		if own, ok := d.Action.(interface{ Keep(*archive.Archive) }); ok {
			a.In(kinds[at].Name, func() { own.Keep(a) })
		} else {
			a.Keep(kinds[at].Name, d.Action)
		}
	}
}

// wiring is the pointers among pipes, networks and devices, as places in Laid and in the grid's Slots.
type wiring struct {
	Networks []int32 // of each pipe that is laid
	Weakest  []int32 // of each network
	Broken   []int32
	Links    []wire
}

type wire struct {
	Pipe, Other    int32
	Inward, Bridge bool
	Gate           grid.ID
}

func (w *wiring) describe(s *System) {
	w.Networks, w.Weakest, w.Broken, w.Links = w.Networks[:0], w.Weakest[:0], w.Broken[:0], w.Links[:0]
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
			w.Weakest = append(w.Weakest, int32(n.weakest.place))
			for _, p := range n.broken {
				w.Broken = append(w.Broken, int32(p.place))
			}
		}
	}
}

// rewire is the inverse of describe. If indexed is set, the same pipes are laid as before.
func (s *System) rewire(indexed bool) {
	networks, weakest := s.wiring.Networks, s.wiring.Weakest
	if !indexed {
		clear(s.segments)
	}
	for place, p := range s.Laid {
		if p == nil {
			continue
		}
		p.place, p.network, p.outs, p.ins, networks = place, s.networks[networks[0]], p.outs[:0], p.ins[:0], networks[1:]
		if !indexed {
			s.segments[p.Port] = p
		}
	}
	for _, n := range s.networks {
		if n != nil {
			n.weakest, n.broken, weakest = s.Laid[weakest[0]], n.broken[:0], weakest[1:]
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
		} else if p.outs = append(p.outs, l); l.gate != nil {
			l.gate.gated = p
		}
	}
}
