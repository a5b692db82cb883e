package study

import (
	"fmt"
	"strings"
)

// A Boundary is a place where the verdict changes. Its values are in SI units.
type Boundary struct {
	Value   float64 `json:"value"`   // the nearest that passed
	Failing float64 `json:"failing"` // the nearest that failed
	Holds   string  `json:"holds"`   // "above" or "below"
	Limit   string  `json:"limit"`   // what failed there

	valueText, failingText string
}

// A Solution is the result of [Solve]. Its JSON form is that of `plenum solve --json`.
type Solution struct {
	Param string `json:"param"`
	// Result is "found", "all pass", "all fail" or "not monotonic".
	Result string `json:"result"`
	// Value and Limit are those of the lowest boundary. Value is nil if there is none.
	Value      *float64   `json:"value"`
	Unit       string     `json:"unit"`
	Limit      string     `json:"limit,omitempty"`
	Boundaries []Boundary `json:"boundaries"`
	// Unsettled means that the answer rests on a run until steady that passed, but had not settled when it gave up.
	Unsettled bool   `json:"unsettled,omitempty"`
	LeftOut   string `json:"left_out,omitempty"` // values that the scenario refuses, and why

	headline string
}

// NothingPasses reports whether every value that was tried failed.
func (s *Solution) NothingPasses() bool { return s.Result == "all fail" }

func (s *Solution) conclude(r Range, atLow, atHigh outcome) {
	span := fmt.Sprintf("%s from %s to %s", r.Name, r.Show(r.Low), r.Show(r.High))
	if len(s.Boundaries) > 0 {
		s.Value, s.Limit = &s.Boundaries[0].Value, s.Boundaries[0].Limit
	}
	switch {
	case len(s.Boundaries) == 1:
		s.Result, s.headline = "found", r.Name+" = "+s.Boundaries[0].valueText
	case len(s.Boundaries) > 1:
		s.Result = "not monotonic"
		s.headline = fmt.Sprintf("The result is not monotonic: it changes %d times for %s.", len(s.Boundaries), span)
	case atLow.passed():
		s.Result, s.headline = "all pass", "The whole range passes: every value tried of "+span+"."
	default:
		s.Result, s.Limit = "all fail", atHigh.failure.text
		s.headline = fmt.Sprintf("The whole range fails: every value tried of %s.\n  At the low end: %s\n  At the high end: %s", span, atLow.failure.text, atHigh.failure.text)
	}
}

// String is the report for people.
func (s *Solution) String() string {
	lines := []string{s.headline}
	for _, b := range s.Boundaries {
		lines = append(lines, fmt.Sprintf("  Passes at %s and %s. At %s, %s.", b.valueText, b.Holds, b.failingText, b.Limit))
	}
	if s.Unsettled {
		lines = append(lines, "  This rests on a run that had not settled when it ended, so a longer one may fail.")
	}
	if s.LeftOut != "" {
		lines = append(lines, "  Left out: "+s.LeftOut)
	}
	return strings.Join(lines, "\n")
}
