package scenario

import (
	"math"
	"strings"

	"github.com/plenum/plenum/internal/form"
)

// A Verdict says how an expectation has fared.
type Verdict uint8

// The verdicts.
const (
	NotReached Verdict = iota // the run has not come to its time, which is not a pass
	Held
	Failed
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

type expectSpec struct {
	form.Spot
	Probe form.Text `key:"probe" need:"true" doc:"The probe to judge."`
	Above form.Text `key:"above" doc:"The reading must be more than this."`
	Below form.Text `key:"below" doc:"The reading must be less than this."`
	At    span      `key:"at" doc:"Judge at this time only. Default: throughout."`
	After span      `key:"after" doc:"Judge from this time on."`
	Until span      `key:"until" doc:"Judge up to this time."`
}

type expectation struct {
	spot         form.Spot
	text         string
	probe        int
	above, below float64
	first, last  int64 // the ticks at which it is judged
	needed       int64 // the tick that a run must reach for it to hold
}

func (c *compiler) compileExpectations() (err error) {
	for i := range c.spec.Expect.Items {
		spec := &c.spec.Expect.Items[i]
		e := expectation{spot: spec.Spot}
		if e.probe, err = form.Find("probe", spec.Probe.Value, c.spec.Probes.Names); err != nil {
			return spec.Probe.Wrap(err)
		}
		if err := e.setBounds(spec, &c.probes[e.probe]); err != nil {
			return err
		}
		if err := e.setTimes(spec, c); err != nil {
			return err
		}
		c.expectations = append(c.expectations, e)
	}
	return nil
}

func (e *expectation) setBounds(s *expectSpec, p *probe) (err error) {
	e.above, e.below = math.Inf(-1), math.Inf(1)
	var bounds []string
	if s.Above.Given() {
		if e.above, err = s.Above.Quantity(p.kind); err != nil {
			return err
		}
		bounds = append(bounds, "above "+s.Above.Value)
	}
	if s.Below.Given() {
		if e.below, err = s.Below.Quantity(p.kind); err != nil {
			return err
		}
		bounds = append(bounds, "below "+s.Below.Value)
	}
	e.text = p.name + " " + strings.Join(bounds, " and ")
	if bounds == nil {
		return s.Errorf("needs `above` or `below`")
	}
	if e.above >= e.below {
		return s.Errorf("nothing is %s", strings.Join(bounds, " and "))
	}
	return nil
}

func (e *expectation) setTimes(s *expectSpec, c *compiler) error {
	for _, other := range []span{s.After, s.Until} {
		if err := form.AtMostOne(s.At.Spot, other.Spot); err != nil {
			return err
		}
	}
	e.last = math.MaxInt64
	for _, time := range []struct {
		span
		word        string
		opens, ends bool
	}{{s.At, " at ", true, true}, {s.After, " after ", true, false}, {s.Until, " until ", false, true}} {
		if !time.Given() {
			continue
		}
		ticks, err := c.ticksIn(time.span)
		if err != nil {
			return err
		}
		e.text, e.needed = e.text+time.word+time.text, firstTickFrom(ticks)
		if time.opens {
			e.first = e.needed
		}
		if time.ends {
			e.last = e.needed
		}
	}
	if e.last < e.first {
		return s.Until.Errorf("%s is before the start, at %s", s.Until.text, s.After.text)
	}
	return nil
}

// margin is how far a reading lies inside the bounds.
func (e *expectation) margin(value float64) float64 { return min(value-e.above, e.below-value) }

func (r *Run) startExpectations() {
	for _, e := range r.scenario.expectations {
		p := r.probes[e.probe]
		r.verdicts = append(r.verdicts, Expectation{Text: e.text, Line: e.spot.Line, Probe: p.Name, Unit: p.Unit})
	}
	r.judge()
}

func (r *Run) judge() {
	now := r.world.Ticks()
	for i := range r.verdicts {
		e, v := &r.scenario.expectations[i], &r.verdicts[i]
		if now < e.first || now > e.last || v.Verdict == Failed {
			continue
		}
		value := r.probes[e.probe].Last
		if now == e.first || !(e.margin(value) > e.margin(v.Value)) {
			v.Time, v.Value = r.world.Time(), value
		}
		if !(e.margin(value) > 0) {
			v.Verdict = Failed
		} else if now >= e.needed {
			v.Verdict = Held
		}
	}
}
