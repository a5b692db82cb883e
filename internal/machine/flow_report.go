package machine

import (
	"github.com/plenum/plenum/internal/hydraulics"
)

// report fills in a device's Report from its paths.
func (s *System) report(d *Device, members []member, paths []hydraulics.Path) {
	g, moved := s.g, false
	for n := range paths {
		m, p := &members[n], &paths[n]
		d.Power += p.Moved.Work * g.Joule / g.Tick
		if m.mover != nil { // of two paths, either may start it
			m.mover.resting = (p.IsResting || p.Moved.Quanta == 0) && (n == 0 || members[n-1].mover != m.mover || m.mover.resting)
		}
		if moved = moved || p.Moved.Quanta > 0; m.isFeed {
			continue
		}
		perSecond := 1 / g.Tick
		if m.to == From {
			perSecond = -perSecond
		}
		d.Flow += float64(p.Moved.Quanta * g.Mole * perSecond)
		d.MassFlow, d.VolumeFlow = d.MassFlow+float64(p.Moved.Mass*perSecond), d.VolumeFlow+float64(p.Moved.Volume*perSecond)
	}
	if !moved {
		s.explain(d, members, paths)
	}
}

// stalls are those of paths, in the order of hydraulics.Stall, with how much each says.
var stalls = [...]struct {
	Stall
	weight int
}{{NoDrive, 0}, {Starved, 1}, {Blocked, 3}, {AtTarget, 3}, {AtTarget, 3}, {NoDrive, 2}, {Unpowered, 4}}

// explain stalls a device for the most telling reason that its paths have, until an end changes that could start any.
func (s *System) explain(d *Device, members []member, paths []hydraulics.Path) {
	weight := -1
	for n := range paths {
		m, why := &members[n], paths[n].Stall
		own := stalls[why]
		if m.to == From && own.weight < 3 { // that nothing comes back says little
			own.weight = 0
		}
		if own.weight > weight {
			weight, d.Stall = own.weight, own.Stall
		}
		if m.from >= 0 && why != hydraulics.AtTarget {
			d.wakeMask |= 1 << m.from
		}
		if m.to >= 0 && why != hydraulics.Starved && why != hydraulics.AtFloor {
			d.wakeMask |= 1 << m.to
		}
		if m.from < 0 || m.to < 0 || why == hydraulics.Unpowered { // a chamber's own contents can change, and so can a source's
			d.wakeMask |= 1 << anyChange
		}
	}
	if _, isSource := d.Action.(*Geyser); isSource { // its time passes
		d.wakeMask = 0
	}
}
