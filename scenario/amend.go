package scenario

import (
	"container/heap"
	"errors"
	"fmt"
	"slices"

	"github.com/plenum/plenum/internal/mapfile"
)

var errNeedsRestart = fmt.Errorf("%w: that change needs a new run", errors.ErrUnsupported)

// Amend carries the run on under a later version of its scenario's file, as an editor needs, and applies
// the actions that are due. The world then goes as it would in a run of that file from the start.
//
// The file may add to the legend, add things that its timeline builds, and add actions from now on, each at the end
// of its list. It may add and drop probes and expectations, and change the duration. It must change nothing else.
// Where Amend can tell that it does, or that the past would differ, the error wraps [errors.ErrUnsupported].
//
// If the Scenario is nil, the run is as it was. If there is both that and an error, an action has failed, as in [Run.Step].
// Step before the next [Run.Save], or a resumed run repeats the actions of this tick.
func (r *Run) Amend(data []byte) (*Scenario, error) {
	old := r.scenario
	s, err := parseScenario(old.path, data, old.opts, func(string, mapfile.Options) (*mapfile.Map, error) {
		if old.layout.imported == nil {
			return nil, errNeedsRestart
		}
		return old.layout.imported, nil
	})
	if err != nil {
		return nil, err
	}
	if r.failure != nil || !s.continues(old, r.world.Ticks()) {
		return nil, errNeedsRestart
	}
	r.scenario, r.last = s, r.last+s.ticks-old.ticks
	for range s.things[len(old.things):] {
		r.things = append(r.things, handle{unbuilt: true})
	}
	for i := len(old.actions); i < len(s.actions); i++ {
		heap.Push(&r.agenda, occurrence{due: snap(s.actions[i].first), action: i})
	}
	if r.failure = s.layout.public(r.carryProbes(old)); r.failure == nil {
		r.carryVerdicts(old)
		r.failure = s.layout.public(r.applyDue())
	}
	return s, r.failure
}

// continues reports whether a run of old, up to some tick, is also one of s.
func (s *Scenario) continues(old *Scenario, now int64) bool {
	things, actions := len(old.things), len(old.actions)
	if s.steady != nil || s.def.Bounds != old.def.Bounds || s.def.Settings != old.def.Settings || s.def.Tick != old.def.Tick ||
		len(s.things) < things || len(s.actions) < actions {
		return false
	}
	return slices.EqualFunc(s.things[:things], old.things, sameThing) &&
		slices.EqualFunc(s.actions[:actions], old.actions, func(a, b action) bool { return a.first == b.first && a.every == b.every }) &&
		!slices.ContainsFunc(s.things[things:], func(t thing) bool { return !t.late }) &&
		!slices.ContainsFunc(s.actions[actions:], func(a action) bool { return snap(a.first) < float64(now) }) &&
		!slices.ContainsFunc(s.expectations, func(e expectation) bool { return e.first <= now && old.findExpectation(e.text) < 0 })
}

func sameThing(a, b thing) bool {
	return a.name == b.name && a.typeName == b.typeName && a.late == b.late &&
		(a.spring == nil || slices.Equal(a.spring.cells, b.spring.cells)) // a wall that opens later has had its share all along
}

func (s *Scenario) findExpectation(text string) int {
	return slices.IndexFunc(s.expectations, func(e expectation) bool { return e.text == text })
}

// carryProbes keeps what the probes have read, by name, and starts the new ones.
func (r *Run) carryProbes(old *Scenario) error {
	before, retrace := r.probes, false
	r.probes = nil
	for i := range r.scenario.probes {
		p := &r.scenario.probes[i]
		if n := slices.IndexFunc(old.probes, func(o probe) bool { return o.name == p.name }); n >= 0 {
			r.probes = append(r.probes, before[n])
		} else {
			r.probes, retrace = append(r.probes, r.startProbe(p)), retrace || p.isHeat()
		}
	}
	if retrace {
		return r.traceHeat()
	}
	return nil
}

func (r *Run) carryVerdicts(old *Scenario) {
	before := r.verdicts
	r.verdicts = nil
	for _, e := range r.scenario.expectations {
		verdict := Expectation{Text: e.text, Probe: r.probes[e.probe].Name, Unit: r.probes[e.probe].Unit}
		if n := old.findExpectation(e.text); n >= 0 {
			verdict = before[n]
		}
		verdict.Line = e.spot.Line
		r.verdicts = append(r.verdicts, verdict)
	}
}
