package scenario

import (
	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// linkSpec is a bond written in one of its ends.
type linkSpec struct {
	form.Spot
	To          form.Text     `key:"to" need:"true" doc:"A body or a tank, by name."`
	Conductance form.Quantity `key:"conductance" unit:"W/K" min:"0" max:"1e24" need:"true" doc:"Between the two."`
}

type bondSpec struct {
	form.Spot
	From        form.Text     `key:"from" need:"true" doc:"A body or a tank, by name."`
	To          form.Text     `key:"to" need:"true" doc:"Another. At least one of the two is a body."`
	Conductance form.Quantity `key:"conductance" unit:"W/K" min:"0" max:"1e24" need:"true" doc:"Between the two."`
}

func (s *bondSpec) compile(c *compiler, _ string) (t thing, err error) {
	from, err := c.bondEnd(s.From)
	if err == nil {
		t.connect, err = c.bond(s, from, s.To, s.Conductance.Value)
	}
	return t, err
}

func (c *compiler) bondEnd(name form.Text) (int, error) {
	i, err := c.findThing(name)
	if err != nil {
		return 0, err
	}
	if spec := &c.spec.Things.Values[i]; spec.Model.pipe != nil {
		return 0, name.Errorf("%q is a pipe; join it with a heat_exchanger", name.Value)
	} else if !spec.isBody() && !spec.holdsMatter() {
		return 0, name.Errorf("%q is a %s; a bond joins bodies and tanks", name.Value, spec.typeName())
	}
	return i, nil
}

// bond returns what joins two things in a run.
func (c *compiler) bond(spec placed, from int, toName form.Text, conductance float64) (func(*Run, *handle) error, error) {
	to, err := c.bondEnd(toName)
	if err != nil {
		return nil, err
	}
	specs := c.spec.Things.Values
	if !specs[from].isBody() {
		from, to = to, from
	}
	switch {
	case from == to:
		return nil, toName.Errorf("a thing cannot be bonded to itself")
	case !specs[from].isBody():
		return nil, spec.Where().Errorf("one end must be a body, not both tanks")
	}
	return func(r *Run, _ *handle) error {
		def := plenum.BondDef{Body: r.things[from].body, Other: r.things[to].body, Conductance: conductance}
		if def.Other == 0 {
			def.Container = r.things[to].container
		}
		_, err := r.world.AddBond(def)
		return err
	}, nil
}
