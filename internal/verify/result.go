package verify

import (
	"math"
	"slices"
)

// A Result is what one check found.
type Result struct {
	Topic string
	Check
	Cases  []Case
	Faults []string // what went wrong besides a figure, such as a ledger that does not balance
	Plots  []*Plot
}

// Passed reports whether there was no fault, and no case is out of tolerance.
func (r Result) Passed() bool {
	return len(r.Faults) == 0 && !slices.ContainsFunc(r.Cases, func(c Case) bool { return c.Verdict() == Failed })
}

// A Rule says how a computed figure must stand to the expected one.
type Rule string

// The rules.
const (
	Within  Rule = "within"
	AtMost  Rule = "at most"
	AtLeast Rule = "at least"
	Below   Rule = "below"
	NoRule  Rule = "none" // the figure measures a known limit of the model, or a step in a convergence
)

// A Verdict is the outcome of a case.
type Verdict string

// The verdicts.
const (
	Held      Verdict = "held"
	Failed    Verdict = "failed"
	NotJudged Verdict = "not judged"
)

// A Case is one figure against what is expected of it. If it was read several times, it is the reading that
// came nearest to failing.
type Case struct {
	Figure, Unit       string
	Expected, Computed float64
	Rule               Rule
	Tolerance          float64 // for Within, in Unit
	Readings           int
}

// Verdict judges the case.
func (c Case) Verdict() Verdict {
	switch {
	case c.Rule == NoRule:
		return NotJudged
	case c.excess() < 0, c.excess() == 0 && c.Rule != Below:
		return Held
	}
	return Failed
}

// excess is how far the case is past its limit.
func (c Case) excess() float64 {
	switch c.Rule {
	case AtMost, Below:
		return c.Computed - c.Expected
	case AtLeast:
		return c.Expected - c.Computed
	}
	return math.Abs(c.Computed-c.Expected) - c.Tolerance
}

// worseThan compares two readings of a case. Those that differ only by rounding tie, so that every machine
// picks the same one.
func (c Case) worseThan(other Case) bool {
	if c.Verdict() != other.Verdict() {
		return c.Verdict() == Failed
	}
	if c.Tolerance > 0 && other.Tolerance > 0 {
		return math.Abs(c.shownError())/c.Tolerance > math.Abs(other.shownError())/other.Tolerance*(1+1e-3)
	}
	return c.excess() > other.excess()
}

// A Plot draws expected figures as lines and computed ones as marks.
type Plot struct {
	Name, Title string
	X, Y        string // the axes' labels
	LogY        bool
	Series      []Series
}

// A Series is one line, with its marks.
type Series struct {
	Name                  string
	X, Expected, Computed []float64
}

func (p *Plot) add(series string, x, expected, computed float64) {
	i := slices.IndexFunc(p.Series, func(s Series) bool { return s.Name == series })
	if i < 0 {
		i, p.Series = len(p.Series), append(p.Series, Series{Name: series})
	}
	s := &p.Series[i]
	s.X, s.Expected, s.Computed = append(s.X, x), append(s.Expected, expected), append(s.Computed, computed)
}
