package scenario

import (
	"slices"

	"github.com/plenum/plenum"
)

// An Overheat is the first time that a body or a unit passed its limit.
type Overheat struct {
	Thing              string
	Line               int     // in the scenario file
	Time               float64 // s
	Temperature, Limit float64 // K
	Allowed            bool    // by the scenario, so that it does not fail the run
}

// AppendOverheats appends the bodies that have overheated, earliest first, to dst.
func (r *Run) AppendOverheats(dst []Overheat) []Overheat { return append(dst, r.overheats...) }

func (c *compiler) compileAllowances() error {
	for _, allowed := range c.spec.Allow.Items {
		c.mayOverheat = c.mayOverheat || allowed.Value == "overheating"
		c.mayBurst = c.mayBurst || allowed.Value == "bursting"
		c.mayMiss = c.mayMiss || allowed.Value == "misses"
	}
	return nil
}

// noteOverheats skips any body that a caller added to the world.
func (r *Run) noteOverheats() {
	for _, e := range r.world.Events() {
		if e.Kind == plenum.Overheated {
			r.noteBuildingOverheat(e)
		}
		if e.Kind != plenum.Overheated || e.Tag >= uint64(len(r.things)) || r.things[e.Tag].body != e.Body {
			continue
		}
		t := &r.scenario.things[e.Tag]
		if !slices.ContainsFunc(r.overheats, func(o Overheat) bool { return o.Thing == t.name }) {
			r.overheats = append(r.overheats, Overheat{t.name, t.spot.Line, r.world.Time(), e.Value, r.things[e.Tag].limit, r.scenario.mayOverheat})
		}
	}
}
