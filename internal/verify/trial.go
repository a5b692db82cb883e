package verify

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/plenum/plenum"
)

// A trial is a check's means of recording its result.
type trial Result

// fill runs the check. A check stops by panicking, which becomes a fault.
func (r *Result) fill() {
	t := (*trial)(r)
	defer func() {
		if cause := recover(); cause != nil {
			t.faultf("it stopped: %v", cause)
		} else if len(t.Cases)+len(t.Faults) == 0 {
			t.faultf("it compared nothing")
		}
	}()
	r.run(t)
}

func (t *trial) near(figure, unit string, computed, expected, tolerance float64) {
	t.record(Case{Figure: figure, Unit: unit, Computed: computed, Expected: expected, Rule: Within, Tolerance: tolerance})
}

func (t *trial) compare(figure, unit string, computed float64, rule Rule, expected float64) {
	t.record(Case{Figure: figure, Unit: unit, Computed: computed, Expected: expected, Rule: rule})
}

// record keeps the worst reading of each figure.
func (t *trial) record(c Case) {
	if all := c.Computed + c.Expected + c.Tolerance; math.IsNaN(all) || math.IsInf(all, 0) {
		t.faultf("%s is %g, against %g ± %g", c.Figure, c.Computed, c.Expected, c.Tolerance)
		return
	}
	i := slices.IndexFunc(t.Cases, func(old Case) bool { return old.Figure == c.Figure })
	if i < 0 {
		i, t.Cases = len(t.Cases), append(t.Cases, c)
	}
	readings := t.Cases[i].Readings + 1
	if c.worseThan(t.Cases[i]) {
		t.Cases[i] = c
	}
	t.Cases[i].Readings = readings
}

func (t *trial) faultf(format string, args ...any) {
	if fault := fmt.Sprintf(format, args...); !slices.Contains(t.Faults, fault) {
		t.Faults = append(t.Faults, fault)
	}
}

func (t *trial) plot(p Plot) *Plot {
	t.Plots = append(t.Plots, &p)
	return &p
}

func (t *trial) balanced(w *plenum.World) {
	if !w.Ledger().Balanced {
		t.faultf("the ledger is not balanced at tick %d", w.Ticks())
	}
}

// sleeps runs a world until nothing in it is awake.
func (t *trial) sleeps(w *plenum.World, seconds float64) {
	w.Step()
	runUntil(w, seconds, func() bool { return w.Ticks()%10 == 0 && w.Stats().AwakeCells == 0 })
	t.balanced(w)
}

// runUntil returns the time at which a condition first holds, and stops the check if that takes too long.
func runUntil(w *plenum.World, seconds float64, done func() bool) float64 {
	for end := w.Time() + seconds; !done(); w.Step() {
		if w.Time() > end {
			panic(fmt.Sprintf("not done after %g s", seconds))
		}
	}
	return w.Time()
}

func ok(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	ok(err)
	return value
}

// sorted ranges over a table in a fixed order.
func sorted[K cmp.Ordered, V any](table map[K]V) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if !yield(key, table[key]) {
				return
			}
		}
	}
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
