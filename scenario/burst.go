package scenario

import (
	"slices"

	"github.com/plenum/plenum"
)

// A Burst is the first time that a pipe broke in one cell.
type Burst struct {
	Thing    string     // or, for an imported map's own pipe, its model
	Line     int        // in the scenario file; 0 for an imported map's own
	At       plenum.Pos // in the world
	Time     float64    // s
	Pressure float64    // Pa
	Allowed  bool       // by the scenario, so that it does not fail the run
}

// AppendBursts appends the pipes that have burst, earliest first, to dst.
func (r *Run) AppendBursts(dst []Burst) []Burst { return append(dst, r.bursts...) }

// pipeAt returns the thing that laid a cell of pipe with some tag, or nil.
func (s *Scenario) pipeAt(tag uint64, at plenum.Pos) *thing {
	if tag < uint64(len(s.things)) && s.things[tag].pipe != nil && slices.Contains(s.things[tag].pipe.path, at) {
		return &s.things[tag]
	}
	return nil
}

func (r *Run) noteBursts() {
	for _, e := range r.world.Events() {
		if e.Kind != plenum.Burst {
			continue
		}
		burst := Burst{Thing: e.Name, At: e.At, Time: r.world.Time(), Pressure: e.Value, Allowed: r.scenario.mayBurst}
		if t := r.scenario.pipeAt(e.Tag, e.At); t != nil {
			burst.Thing, burst.Line = t.name, t.spot.Line
		}
		if !slices.ContainsFunc(r.bursts, func(b Burst) bool { return b.Thing == burst.Thing && b.At == burst.At }) {
			r.bursts = append(r.bursts, burst)
		}
	}
}
