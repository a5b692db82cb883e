package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

// mostCopies bounds the things and actions that the counts of one file add to it.
const mostCopies = 10_000

type countSpec struct {
	Count form.Int `key:"count" min:"0" doc:"How many there are, all in the same place. May be 0. Default 1."`
}

func (s *countSpec) howMany() form.Int { return s.Count }

func (s *modelSpec) howMany() form.Int { return s.asDevice.Count }

func (s *thingSpec) count() (count form.Int) {
	if chosen, _ := form.Fields[interface{ howMany() form.Int }](s); len(chosen) > 0 {
		count = chosen[0].howMany()
	}
	return count
}

// expandCounts writes out the copies of each thing, after all the file's own, and gives them its actions.
func (c *compiler) expandCounts() error {
	things, room := &c.spec.Things, mostCopies
	index := map[string]int{}
	for i, name := range things.Names {
		index[form.Fold(name)] = i
	}
	c.copies = map[int][]int{}
	for i, name := range slices.Clone(things.Names) {
		count := things.Values[i].count()
		if !count.Given() {
			continue
		}
		if room -= max(min(count.Value-1, mostCopies+1), 0); room < 0 {
			return errTooManyCopies(count.Spot)
		}
		c.copies[i] = []int{i}[:min(count.Value, 1)]
		things.Values = slices.Grow(things.Values, count.Value)
		for n := 2; n <= count.Value; n++ {
			copyName := fmt.Sprintf("%s #%d", name, n)
			if _, taken := index[form.Fold(copyName)]; taken {
				return count.Errorf("a copy would be called %q, as another thing is", copyName)
			}
			c.copies[i] = append(c.copies[i], len(things.Names))
			things.Names, things.Values = append(things.Names, copyName), append(things.Values, things.Values[i])
		}
	}
	var actions []actionSpec
	for _, action := range c.spec.Timeline.Items {
		i, named := index[form.Fold(action.Thing.Value)]
		copies, counted := c.copies[i]
		if !named || !counted {
			actions = append(actions, action)
			continue
		}
		if room -= max(len(copies)-1, 0); room < 0 {
			return errTooManyCopies(action.Spot)
		}
		for _, each := range copies {
			action.Thing.Value = things.Names[each]
			actions = append(actions, action)
		}
	}
	c.spec.Timeline.Items = actions
	return nil
}

func errTooManyCopies(spot form.Spot) error {
	return spot.Errorf("the counts pass the limit of %d copies of things and their actions", mostCopies)
}

// findThing looks up a name. A thing cannot name another that has a count, as that may be none or many.
func (c *compiler) findThing(name form.Text) (int, error) {
	i, err := form.Find("thing", name.Value, c.spec.Things.Names)
	if err != nil {
		c.layout.eachMapDevice(func(_ plenum.Pos, names ...string) {
			if slices.Contains(names, form.Fold(name.Value)) {
				err = fmt.Errorf("%q is the map's own, so only probes and `switch` can name it", name.Value)
			}
		})
		return i, name.Wrap(err)
	}
	if named := &c.spec.Things.Values[i]; c.naming != nil && c.naming.Spot != named.Spot && named.count().Given() {
		return i, name.Errorf("%q has a `count`, so only probes and the timeline can name it", name.Value)
	}
	return i, nil
}

// dropAbsentThings leaves only the name of a thing whose count is 0, once its keys have been checked.
func (c *compiler) dropAbsentThings() error {
	for i, t := range c.things {
		if c.isAbsent(i) {
			c.things[i] = thing{spot: t.spot, name: t.name, typeName: t.typeName}
		}
	}
	for i := range c.probes {
		if p := &c.probes[i]; p.region == nil && p.pipes == nil && c.isAbsent(p.thing) {
			p.needs = fmt.Sprintf("any %q", c.things[p.thing].name)
		}
	}
	return nil
}

func (s *Scenario) isAbsent(thing int) bool {
	copies, counted := s.copies[thing]
	return counted && len(copies) == 0
}

// takeOverCopies is how a reading of a thing's copies is combined, if it has no way of its own.
func (r *reading) takeOverCopies() string {
	switch r.kind {
	case units.Power, units.Energy, units.VolumeFlow, units.MassFlow, units.MolarFlow, units.Volume, units.Count:
		return "sum"
	}
	return "mean"
}

// readCopies reads a thing that has a count. A sum over none is a true 0.
func (r *Run) readCopies(p *probe, copies []int) (float64, bool) {
	var t tally
	for _, thing := range copies {
		if v, ok := r.readThing(p, thing); ok {
			t.add(v)
		}
	}
	take := cmp.Or(p.take, p.takeOverCopies())
	return t.result(take), t.count > 0 || len(copies) == 0 && take == "sum"
}
