package scenario

import (
	"math"

	"github.com/plenum/plenum/internal/steady"
)

// outlook is the verdict that an expectation comes to if its probe carries on as it is, or NotReached if that is in doubt.
func (r *Run) outlook(i int) Verdict {
	e, verdict := &r.scenario.expectations[i], r.verdicts[i].Verdict
	f := r.settling.findings[e.probe]
	slack := f.Slack
	if slack > 0 { // its time may lie past the horizon
		slack = max(slack, math.Abs(f.Drift)*float64(e.needed-r.world.Ticks()))
	}
	least, most := f.Least-slack, f.Most+slack
	switch {
	case verdict == Failed || r.world.Ticks() >= e.last || f.State == steady.Changing: // a running total cannot be foreseen
		return verdict
	case least > e.above && most < e.below:
		return Held
	case verdict == NotReached && (most <= e.above || least >= e.below):
		return Failed
	}
	return NotReached
}

// projectVerdicts judges, by the steady state, the expectations whose time has not come.
func (r *Run) projectVerdicts() {
	for i := range r.verdicts {
		e, v := &r.scenario.expectations[i], &r.verdicts[i]
		if v.Verdict != NotReached {
			continue
		}
		v.Verdict, v.Projected = r.outlook(i), true
		if r.world.Ticks() >= e.first {
			continue // it has a reading of its own
		}
		f := r.settling.findings[e.probe]
		if v.Time, v.Value = float64(e.first)*r.scenario.def.Tick, f.Most; e.margin(f.Least) < e.margin(f.Most) {
			v.Value = f.Least
		}
	}
}
