package study

import (
	"fmt"

	"github.com/plenum/plenum/internal/units"
	"github.com/plenum/plenum/scenario"
)

// A failure is the first thing that went wrong in a run.
type failure struct {
	cause string // the same for all runs that fail in this way; empty if nothing has
	text  string
}

// A judge keeps the first failure of a run.
type judge struct {
	failure
	overheats    []scenario.Overheat
	bursts       []scenario.Burst
	expectations []scenario.Expectation
}

// look reports whether anything has failed so far.
func (j *judge) look(run *scenario.Run) bool {
	if j.cause == "" {
		j.failure = j.find(run)
	}
	return j.cause != ""
}

func (j *judge) find(run *scenario.Run) failure {
	clock := func(seconds float64) string { return units.Format(seconds, units.Time) }
	j.expectations = run.AppendExpectations(j.expectations[:0])
	for i, e := range j.expectations {
		if e.Verdict == scenario.Failed {
			tooLow := e.Value <= run.AppendLimits(nil)[i].Above
			return failure{fmt.Sprint("expectation", i, tooLow), fmt.Sprintf("%s (line %d) fails at %s", e.Text, e.Line, clock(e.Time))}
		}
	}
	if j.overheats = run.AppendOverheats(j.overheats[:0]); len(j.overheats) > 0 && !j.overheats[0].Allowed {
		o := j.overheats[0]
		return failure{fmt.Sprint("overheat", o.Line), fmt.Sprintf("%s overheats, past %s, at %s", o.Thing, units.Format(o.Limit, units.Temperature), clock(o.Time))}
	}
	if j.bursts = run.AppendBursts(j.bursts[:0]); len(j.bursts) > 0 && !j.bursts[0].Allowed {
		b := j.bursts[0]
		return failure{fmt.Sprint("burst", b.Line), fmt.Sprintf("%s bursts at %s", b.Thing, clock(b.Time))}
	}
	return failure{}
}

// conclude judges a run that has ended.
func (j *judge) conclude(run *scenario.Run) failure {
	if j.look(run) {
		return j.failure
	}
	for _, e := range j.expectations {
		if e.Verdict == scenario.NotReached {
			return failure{"not reached", fmt.Sprintf("%s (line %d) is not reached, as the run ends first", e.Text, e.Line)}
		}
	}
	if !run.World().Ledger().Balanced {
		return failure{"ledger", "the ledger does not balance"}
	}
	return failure{}
}
