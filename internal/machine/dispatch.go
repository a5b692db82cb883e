package machine

import (
	"cmp"
	"math"
	"slices"

	"github.com/plenum/plenum/internal/state"
)

// A circuit's tick has three parts. Its producers run, and share grants the loads what all its sources could give.
// The loads run. Then settle takes what they did draw from the producers, then the generators, and then the batteries.

// offer is what a generator or a battery can do in this tick, in W.
type offer struct {
	rating float64
	limit  float64 // as a mean over the tick; less than the rating if its energy, or its room, runs out
}

// availability is the W that a circuit's sources can deliver. Some last the whole tick, and the others run out within it.
type availability struct {
	firm  float64
	brief offer
}

// sharePower sets the supply of every metered device that could have work to do.
func (s *System) sharePower() {
	s.sharedAt = s.g.Version
	if s.idleAt == s.g.Version {
		return
	}
	for _, d := range s.alone {
		s.supplyAlone(d)
	}
	for _, c := range s.circuits {
		if slices.ContainsFunc(c.members, s.isAwake) {
			c.active = true
			s.share(c)
		}
	}
}

// share serves the loads by priority. Those of one priority get the same share of their demands.
func (s *System) share(c *circuit) {
	var demand watts
	loads := 0
	for _, d := range c.machines {
		d.feed.isLoad = isLoad(d)
		if d.feed.isLoad {
			s.askDemand(d)
			demand.add(d.feed.demand)
			loads++
		} else {
			s.produce(d)
		}
	}
	for _, d := range c.generators {
		d.Action.(*Generator).refuel(s, d)
	}
	can := s.available(c)

	// The brief sources last for this share of the tick, and each priority is served accordingly before and after.
	lasts := 1.0
	if needed := min(demand.total()-can.firm, can.brief.rating); needed > can.brief.limit {
		lasts = can.brief.limit / needed
	}
	// A device may find more to do by its turn than it asked for, so each may draw an equal part of what is to spare.
	spare := max(can.firm+can.brief.limit-demand.total(), 0) / float64(max(loads, 1))

	var higher watts
	for rest := c.machines; len(rest) > 0; {
		var tier []*Device
		tier, rest = cutTier(rest)
		served := higher.total()
		var own watts
		for _, d := range tier {
			own.add(d.feed.demand)
			higher.add(d.feed.demand)
		}
		before, after := shareOf(can.firm+can.brief.rating, served, own.total()), shareOf(can.firm, served, own.total())
		share := min(after+float64(lasts*(before-after)), 1)
		for _, d := range tier {
			if d.feed.isLoad {
				s.grant(d, share, spare)
			}
		}
	}
}

// cutTier splits off the first devices of a list, which have one priority.
func cutTier(devices []*Device) (tier, rest []*Device) {
	n := 1
	for n < len(devices) && devices[n].feed.Priority == devices[0].feed.Priority {
		n++
	}
	return devices[:n], devices[n:]
}

// shareOf returns the share of a demand that some W can meet, after others have been served. No demand is met by any live circuit.
func shareOf(available, served, demand float64) float64 {
	const rounding = 1e-12
	switch left := available - served; {
	case available == 0:
		return 0
	case demand-left <= rounding*available:
		return 1
	case left <= rounding*available:
		return 0
	default:
		return left / demand
	}
}

// produce runs a producer, ahead of its turn.
func (s *System) produce(d *Device) {
	f := d.feed
	f.demand, f.supply, f.allowance, f.short = 0, 1, 0, false
	if isSelfPowered(d) { // it has asked for nothing
		f.supply = 0
	}
	if s.isAwake(d) {
		s.takeTurn(d)
	}
}

func (s *System) available(c *circuit) availability {
	var firm, rating, limit watts
	note := func(o offer) {
		if o.limit >= o.rating {
			firm.add(o.rating)
		} else if o.limit > 0 {
			rating.add(o.rating)
			limit.add(o.limit)
		}
	}
	for _, d := range c.machines {
		if !d.feed.isLoad {
			firm.add(min(max(-d.Power, 0), MaxWatts))
		}
	}
	for _, d := range c.generators {
		note(d.Action.(*Generator).output(s, d))
	}
	for _, d := range c.batteries {
		note(d.Action.(*Battery).output(s, d))
	}
	kept := 1 - c.grade().Loss
	return availability{float64(firm.total() * kept), offer{float64(rating.total() * kept), float64(limit.total() * kept)}}
}

// settlePower ends the tick of each circuit on which anything has run. It reports whether power must be shared again on the next.
func (s *System) settlePower() (busy bool) {
	for _, c := range s.circuits {
		if c.active {
			busy = s.settle(c) || busy
			c.active = false
		}
	}
	return busy || len(s.circuits)+len(s.alone) > 0 && s.g.Version != s.sharedAt
}

func (s *System) settle(c *circuit) (busy bool) {
	var drawn, produced, room watts
	for _, d := range c.machines {
		d.feed.flow = min(max(d.Power, -MaxWatts), MaxWatts)
		drawn.add(max(d.feed.flow, 0))
		produced.add(max(-d.feed.flow, 0))
	}
	for _, d := range c.batteries {
		d.feed.offer = d.Action.(*Battery).input(s, d)
		room.add(d.feed.offer.limit)
	}
	for _, d := range c.generators {
		d.feed.offer = d.Action.(*Generator).output(s, d)
	}
	grade := c.grade()
	kept := 1 - grade.Loss
	needed := drawn.total()/kept - produced.total() // of the generators and the batteries
	level, generated := levelFor(c.generators, needed+room.total()/kept)
	for _, d := range c.generators {
		d.Action.(*Generator).generate(s, d, d.feed.offer.at(level))
	}

	surplus := generated - needed
	if surplus < 0 {
		for _, d := range c.batteries {
			d.feed.offer = d.Action.(*Battery).output(s, d)
		}
	}
	level, _ = levelFor(c.batteries, max(-surplus, surplus*kept))
	for _, d := range c.batteries {
		d.Action.(*Battery).exchange(s, d, math.Copysign(d.feed.offer.at(level), surplus))
	}

	if grade.Loss > 0 {
		s.warmWires(c, grade)
	}
	s.updateReport(c)
	return slices.ContainsFunc(c.members, func(d *Device) bool { return !d.feed.isLoad && d.idleAt == 0 })
}

// at returns the W at some share of the rating.
func (o offer) at(level float64) float64 { return min(float64(level*o.rating), o.limit) }

// levelFor returns the one share of their ratings at which some devices' offers come to some W, or as near as they can; and those W.
// Each round leaves out those that have reached their limits, so the level only rises.
func levelFor(devices []*Device, wanted float64) (level, total float64) {
	for wanted > 0 {
		var limited, free watts
		for _, d := range devices {
			if o := d.feed.offer; o.limit <= level*o.rating {
				limited.add(o.limit)
			} else {
				free.add(o.rating)
			}
		}
		if free.total() == 0 {
			return level, min(limited.total(), wanted)
		}
		next := (wanted - limited.total()) / free.total()
		if next <= level {
			return level, wanted
		}
		level = next
	}
	return 0, 0
}

// wireLine is the ledger's line for the heat of wires.
const wireLine = "wires"

// warmWires gives the loss on each delivery to the cell where that is plugged in. The loss of a bus leaves the world.
func (s *System) warmWires(c *circuit, grade Grade) {
	g, line := s.g, s.g.Ledger.Line(wireLine)
	for _, d := range c.members {
		if f := d.feed; f.flow > 0 && !f.Wire.IsBus() {
			lump, _ := g.LumpAt(g.Index(f.Wire.At))
			g.Ledger.On(line).Energy.Gain(s.dissipate(lump, grade.lossOn(f.flow)*g.Tick, &f.wireHeat))
		}
	}
}

// updateReport sums a circuit up, and reports an overload as it begins.
func (s *System) updateReport(c *circuit) {
	if report := c.summarise(c.members); report != c.report {
		c.report = report
		s.g.LogThing()
	}
	overloaded, reported := c.report.IsOverloaded(), false
	for _, d := range c.members {
		reported = reported || d.feed.overload
		d.feed.overload = overloaded
	}
	if overloaded && !reported {
		w := s.weakestWire(c)
		s.g.Events.Add(state.Event{Kind: state.Overloaded, At: w.At, Tag: w.Tag, Name: w.Model, Value: c.report.Load})
	}
}

// weakestWire returns the wire with a circuit's lowest rating, and of those the one in the first place.
func (s *System) weakestWire(c *circuit) *Wire {
	start := s.Wire(c.members[0].feed.Wire)
	if start == nil { // a custom device has taken it up in this tick
		return &Wire{Port: c.members[0].feed.Wire}
	}
	return s.wireAt(slices.MinFunc(s.reach(s.placeOf(start)), func(a, b int32) int {
		return cmp.Or(cmp.Compare(s.wireAt(a).Rating, s.wireAt(b).Rating), cmp.Compare(a, b))
	}))
}
