package scenario

import (
	"errors"
	"fmt"

	"github.com/plenum/plenum/internal/form"
)

const buildStages = 4

func (r *Run) buildStage(thing, stage int) error {
	t := &r.scenario.things[thing]
	if add := [buildStages]func(*Run, *handle) error{t.build, t.install, t.connect, t.control.start}[stage]; add != nil {
		return t.spot.Wrap(add(r, &r.things[thing]))
	}
	return nil
}

type buildSpec struct{ form.Bool }

func (s *buildSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if t.region != nil || t.thing == noThing {
		return nil, errors.New("needs `thing`")
	}
	if !s.Value {
		return func(*Run) error { return nil }, nil
	}
	c.things[t.thing].late = true
	return func(r *Run) (err error) {
		if !r.things[t.thing].unbuilt {
			return nil
		}
		r.things[t.thing].unbuilt = false
		for stage := 0; stage < buildStages && err == nil; stage++ {
			err = r.buildStage(t.thing, stage)
		}
		return err
	}, nil
}

// onceBuilt skips an action, with a warning, while its thing is yet to be built.
func onceBuilt(spot form.Spot, thing int, act func(*Run) error) func(*Run) error {
	return func(r *Run) error {
		if !r.things[thing].unbuilt {
			return act(r)
		}
		r.noteMiss(spot, fmt.Errorf("%q is not yet built", r.scenario.things[thing].name))
		return nil
	}
}
