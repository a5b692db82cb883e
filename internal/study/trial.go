package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/plenum/plenum/internal/units"
	"github.com/plenum/plenum/scenario"
)

// A Loader loads one scenario with new values for some params. It is called concurrently.
type Loader func(set map[string]string) (*scenario.Scenario, error)

// FromText loads a scenario that is in memory, as [scenario.Parse] does. The params in opts.Set stay fixed.
// Each run has one thread, as the runs themselves fill the cores.
func FromText(path string, text []byte, opts scenario.Options) Loader {
	return func(set map[string]string) (*scenario.Scenario, error) {
		own := opts
		own.Threads, own.Set = 1, maps.Clone(set)
		for fixed, value := range opts.Set {
			for name := range set {
				if SameName(name, fixed) {
					return nil, fmt.Errorf("both --set and --vary give %s", name)
				}
			}
			own.Set[fixed] = value
		}
		s, err := scenario.Parse(path, text, own)
		if err != nil {
			return nil, variedError{err, set}
		}
		return s, nil
	}
}

var setFlag = regexp.MustCompile(`--set [^:)]+`)

// A variedError names the flag that the user typed, where the scenario knows only of --set.
type variedError struct {
	error
	varied map[string]string
}

func (e variedError) Unwrap() error { return e.error }

func (e variedError) Error() string {
	return setFlag.ReplaceAllStringFunc(e.error.Error(), func(flag string) string {
		for name := range e.varied {
			if SameName(name, strings.TrimPrefix(flag, "--set ")) {
				return "--vary " + name
			}
		}
		return flag
	})
}

// An outcome is how one run ended.
type outcome struct {
	failure string // the first thing that failed; empty if the run passed
	probes  []scenario.Probe
	err     error // the run could not be made
}

func (o outcome) passed() bool { return o.err == nil && o.failure == "" }

func (load Loader) start(set map[string]string) (s *scenario.Scenario, run *scenario.Run, err error) {
	if s, err = load(set); err == nil {
		run, err = s.Start()
	}
	return s, run, err
}

// How far a run that has failed goes on.
const toTheEnd, toFirstFailure = false, true

func (load Loader) try(ctx context.Context, set map[string]string, stopAtFailure bool) outcome {
	s, run, err := load.start(set)
	var j judge
	for err == nil && !run.Done() && !(j.look(run) && stopAtFailure) {
		err = cmp.Or(ctx.Err(), run.Step())
	}
	if err != nil {
		return outcome{err: err}
	}
	return outcome{failure: j.conclude(s, run), probes: run.AppendProbes(nil)}
}

// A judge keeps the first thing that fails in a run.
type judge struct {
	failure      string
	overheats    []scenario.Overheat
	bursts       []scenario.Burst
	expectations []scenario.Expectation
}

// look reports whether anything has failed so far.
func (j *judge) look(run *scenario.Run) bool {
	if j.failure == "" {
		j.overheats, j.bursts, j.expectations = run.AppendOverheats(j.overheats[:0]), run.AppendBursts(j.bursts[:0]), run.AppendExpectations(j.expectations[:0])
		j.failure = j.describe()
	}
	return j.failure != ""
}

func (j *judge) describe() string {
	for _, e := range j.expectations {
		if e.Verdict == scenario.Failed {
			return fmt.Sprintf("%s (line %d) fails at %s", e.Text, e.Line, units.Format(e.Time, units.Time))
		}
	}
	if len(j.overheats) > 0 && !j.overheats[0].Allowed {
		o := j.overheats[0]
		return fmt.Sprintf("%s overheats, past %s, at %s", o.Thing, units.Format(o.Limit, units.Temperature), units.Format(o.Time, units.Time))
	}
	if len(j.bursts) > 0 && !j.bursts[0].Allowed {
		return fmt.Sprintf("%s bursts at %s", j.bursts[0].Thing, units.Format(j.bursts[0].Time, units.Time))
	}
	return ""
}

// conclude says why a run that has ended did not pass, if it did not.
func (j *judge) conclude(s *scenario.Scenario, run *scenario.Run) string {
	if j.look(run) {
		return j.failure
	}
	if steady := run.Steadiness(); s.UntilSteady() && !steady.Reached {
		return "no steady state, as " + steady.Waiting
	}
	for _, e := range j.expectations {
		if e.Verdict == scenario.NotReached {
			return fmt.Sprintf("%s (line %d) is not reached, as the run ends first", e.Text, e.Line)
		}
	}
	if !run.World().Ledger().Balanced {
		return "the ledger does not balance"
	}
	return ""
}

func workersFor(threads int) int { return cmp.Or(threads, runtime.GOMAXPROCS(0)) }

// inParallel calls do for 0 to n-1, unless the context ends first.
func inParallel(ctx context.Context, n, threads int, do func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(workersFor(threads), n) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	group.Wait()
}
