package scenario

import (
	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/scenario/runner"
)

// A Verdict says how an expectation has fared.
type Verdict uint8

// The verdicts.
const (
	NotReached = Verdict(runner.NotReached) // the run has not come to its time, which is not a pass
	Held       = Verdict(runner.Held)
	Failed     = Verdict(runner.Failed)
)

// String returns "not reached", "held" or "failed".
func (v Verdict) String() string {
	switch v {
	case Held:
		return "held"
	case Failed:
		return "failed"
	}
	return "not reached"
}

// An Expectation is a bound on a probe, with its verdict so far.
type Expectation struct {
	Text    string // such as "cabin below 1 kPa at 60 s"
	Line    int    // in the scenario file
	Probe   string
	Unit    string // of Value, as in [Probe]
	Verdict Verdict
	// Time (s) and Value are those of the first failure, or else of the check that came nearest to failing.
	Time, Value float64
	// Projected marks a verdict that comes from the steady state, as the run ended before its time.
	Projected bool
}

// AppendExpectations appends the expectations, in file order and as judged so far, to dst.
func (r *Run) AppendExpectations(dst []Expectation) []Expectation {
	for _, e := range r.run.Verdicts {
		dst = append(dst, Expectation{e.Text, e.Line, e.Probe, e.Unit, Verdict(e.Verdict), e.Time, e.Value, e.Projected})
	}
	return dst
}

// A Limit is the range in which an expectation holds its probe, and the time over which it does.
type Limit struct {
	Above, Below float64 // in the probe's unit; infinite where there is no bound
	From, Until  float64 // s; equal for a single moment. With no end, Until is beyond any run.
}

// AppendLimits appends a limit for each expectation, in file order, to dst.
func (r *Run) AppendLimits(dst []Limit) []Limit {
	tick := r.run.Plan.Def.Tick
	for _, e := range r.run.Plan.Expectations {
		dst = append(dst, Limit{e.Above, e.Below, float64(e.First) * tick, float64(e.Last) * tick})
	}
	return dst
}

// An Overheat is the first time that a body or a unit passed its limit.
type Overheat struct {
	Thing              string
	Line               int     // in the scenario file
	Time               float64 // s
	Temperature, Limit float64 // K
	Allowed            bool    // by the scenario, so that it does not fail the run
}

// AppendOverheats appends the bodies that have overheated, earliest first, to dst.
func (r *Run) AppendOverheats(dst []Overheat) []Overheat {
	for _, each := range r.run.Overheats {
		dst = append(dst, Overheat(each))
	}
	return dst
}

// A Burst is the first time that a tank broke, or a pipe in one cell.
type Burst struct {
	Thing    string     // or, for an imported map's own pipe, its model
	Line     int        // in the scenario file; 0 for an imported map's own
	At       plenum.Pos // in the world
	Time     float64    // s
	Pressure float64    // Pa
	Allowed  bool       // by the scenario, so that it does not fail the run
	IsTank   bool
	Limit    float64 // Pa, of a tank
	OffMap   bool    // it is a tank with no cells, so At means nothing and its contents left the world
}

// AppendBursts appends the pipes and tanks that have burst, earliest first, to dst.
func (r *Run) AppendBursts(dst []Burst) []Burst {
	for _, each := range r.run.Bursts {
		dst = append(dst, Burst(each))
	}
	return dst
}
