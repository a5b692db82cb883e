package scenario

import (
	"cmp"
	"errors"
	"math"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// controlSpec holds the keys that every device has.
type controlSpec struct {
	countSpec
	Switch   switchSpec    `key:"switch" doc:"off until the timeline switches it on."`
	Throttle form.Quantity `key:"throttle" min:"0" max:"1" doc:"How hard it works, from 0 to 1. Default 1."`
	When     conditionSpec `key:"when" doc:"It runs only while this holds."`
	PID      pidSpec       `key:"pid" doc:"Throttles it so as to hold a reading at a setpoint."`
}

func (s *controlSpec) controls() *controlSpec { return s }

type conditionSpec struct {
	form.Spot
	targetSpec
	Read       readingSpec              `key:"read" doc:"What a sensor reads, as a probe does."`
	Above      form.Text                `key:"above" doc:"It holds while the reading is more than this."`
	Below      form.Text                `key:"below" doc:"It holds while the reading is less than this."`
	Hysteresis form.Text                `key:"hysteresis" doc:"How far back past its bound the reading must go before it stops holding."`
	All        form.List[conditionSpec] `key:"all" doc:"In place of a sensor: every one of these holds."`
	And        form.List[conditionSpec] `key:"and" doc:"The same as all."`
	Any        form.List[conditionSpec] `key:"any" doc:"In place of a sensor: at least one of these holds."`
	Or         form.List[conditionSpec] `key:"or" doc:"The same as any."`
	Not        notSpec                  `key:"not" doc:"In place of a sensor: this does not hold."`
}

type notSpec struct {
	form.Spot
	inner *conditionSpec
}

func (s *notSpec) Decode(n form.Node, tag reflect.StructTag) error {
	s.inner = &conditionSpec{}
	return n.Into(s.inner, tag)
}

func (*notSpec) Describe(schemas *form.Schemas, _ reflect.StructTag) form.Schema {
	return form.Of[conditionSpec](schemas)
}

type pidSpec struct {
	form.Spot
	targetSpec
	Read     readingSpec   `key:"read" need:"true" doc:"What it holds steady, as a probe reads it."`
	Setpoint form.Text     `key:"setpoint" need:"true" doc:"The reading that it aims for."`
	Lowers   form.Bool     `key:"lowers" doc:"true if the device lowers the reading, as a cooler does."`
	P        form.Quantity `key:"p" min:"0" doc:"The throttle for each SI unit of error, such as each kelvin or pascal."`
	I        form.Quantity `key:"i" min:"0" doc:"The throttle for each unit of error that lasts a second."`
	D        form.Quantity `key:"d" min:"0" doc:"The throttle for each unit a second by which the error grows."`
}

// A control makes a device's plenum.Control for each run. Either of when and pid may be nil.
type control struct {
	spec *controlSpec
	when func(*Run) plenum.Condition
	pid  func(*Run) plenum.PID
}

func (c *compiler) compileControls() error {
	defer func() { c.naming = nil }()
	for i := range c.things {
		c.naming = &c.spec.Things.Values[i]
		chosen, _ := form.Fields[interface{ controls() *controlSpec }](c.naming)
		if len(chosen) == 0 || chosen[0].controls() == nil {
			continue
		}
		s := chosen[0].controls()
		own, err := &control{spec: s}, form.AtMostOne(cmp.Or(s.When.Spot, s.PID.Spot), s.Throttle.Spot)
		if err == nil && s.When.Given() {
			own.when, err = c.condition(&s.When)
		}
		if err == nil && s.PID.Given() {
			own.pid, err = c.pid(&s.PID)
		}
		if c.things[i].control = own; err != nil {
			return err
		}
	}
	return nil
}

// sensor returns a probe, and the port at which the engine can read the same.
func (c *compiler) sensor(spot form.Spot, where *targetSpec, read form.Text) (p probe, at port, err error) {
	if p, err = c.probe(spot, where, read); err != nil {
		return p, at, err
	}
	ofPipeOnly := p.pipes != nil && (p.field == plenum.SolidTemperature || hasWord("mass liquid_volume", p.reading.name))
	switch {
	case p.molarMasses != nil && p.pipes == nil && p.field == plenum.Moles:
		err = read.Errorf("a sensor reads the mass of one gas: name it, as in mass.oxygen")
	case p.molarMasses != nil || p.gauge != nil || p.ofFurnace() || p.isHeat() || p.isSpray() || p.liquid != 0 || p.reading.name == "burning" || ofPipeOnly:
		err = read.Errorf("a sensor cannot read %s here; it reads the state of a cell, a pipe's or tank's contents, or a body", p.reading.name)
	case len(p.region) > 1 || p.region != nil && p.region[0].Len() > 1:
		err = cmp.Or(where.Cells.Spot, where.Area.Spot).Errorf("a sensor is in one cell; combine several with `all` or `any`")
	case p.region != nil:
		at = c.portAt(p.region.middle(), role{})
	case p.ofBody:
		at = port{Port: plenum.Port{Kind: plenum.BodyPort}, thing: p.thing}
	default:
		at, err = c.portOf(p.target, role{takes: true})
	}
	c.sensors = append(c.sensors, p)
	return p, at, spot.Wrap(err)
}

func (c *compiler) condition(s *conditionSpec) (func(*Run) plenum.Condition, error) {
	sensor := cmp.Or(s.Read.Spot, s.Cells.Spot, s.Area.Spot, s.Thing.Spot, s.Pipe.Spot, s.Layer.Spot, s.Above.Spot, s.Below.Spot, s.Hysteresis.Spot)
	if err := form.AtMostOne(sensor, s.All.Spot, s.And.Spot, s.Any.Spot, s.Or.Spot, s.Not.Spot); err != nil {
		return nil, err
	}
	if s.Not.Given() {
		inner, err := c.condition(s.Not.inner)
		return func(r *Run) plenum.Condition {
			when := inner(r)
			when.Not = !when.Not
			return when
		}, err
	}
	for n, list := range []form.List[conditionSpec]{s.All, s.And, s.Any, s.Or} {
		if list.Given() {
			return c.gate(list, n < 2)
		}
	}
	return c.threshold(s)
}

func (c *compiler) gate(list form.List[conditionSpec], all bool) (_ func(*Run) plenum.Condition, err error) {
	if len(list.Items) == 0 {
		return nil, list.Errorf("needs at least one condition")
	}
	inputs := make([]func(*Run) plenum.Condition, len(list.Items))
	for i := range inputs {
		if inputs[i], err = c.condition(&list.Items[i]); err != nil {
			return nil, err
		}
	}
	return func(r *Run) (when plenum.Condition) {
		for _, input := range inputs {
			when.Any = append(when.Any, input(r))
		}
		if all {
			when.All, when.Any = when.Any, nil
		}
		return when
	}, nil
}

// threshold compiles a sensor. With both bounds, it holds between them.
func (c *compiler) threshold(s *conditionSpec) (func(*Run) plenum.Condition, error) {
	if !s.Read.Given() {
		return nil, s.Errorf("needs `read`, for a sensor; or `all`, `any` or `not`")
	}
	p, at, err := c.sensor(s.Spot, &s.targetSpec, s.Read.Text)
	if err != nil {
		return nil, err
	}
	var bounds expectation
	if err := bounds.setBounds(&expectSpec{Spot: s.Spot, Above: s.Above, Below: s.Below}, &p); err != nil {
		return nil, err
	}
	var hysteresis float64
	if s.Hysteresis.Given() {
		if hysteresis, err = s.Hysteresis.Difference(p.kind); err == nil && hysteresis < 0 {
			err = s.Hysteresis.Errorf("cannot be negative")
		}
	}
	return func(r *Run) (when plenum.Condition) {
		for n, bound := range [2]float64{bounds.above, bounds.below} {
			if !math.IsInf(bound, 0) {
				when.All = append(when.All, plenum.Condition{
					Port: r.port(at), Field: p.field, Threshold: bound / p.factor, Below: (n == 1) != (p.factor < 0), Hysteresis: hysteresis / math.Abs(p.factor),
				})
			}
		}
		return when
	}, err
}

func (c *compiler) pid(s *pidSpec) (func(*Run) plenum.PID, error) {
	p, at, err := c.sensor(s.Spot, &s.targetSpec, s.Read.Text)
	if err != nil {
		return nil, err
	}
	if s.P.Value+s.I.Value+s.D.Value == 0 {
		return nil, s.Errorf("needs a gain above 0: `p`, `i` or `d`")
	}
	setpoint, err := s.Setpoint.Quantity(p.kind)
	scale := math.Abs(p.factor)
	return func(r *Run) plenum.PID {
		return plenum.PID{
			Port: r.port(at), Field: p.field, Setpoint: setpoint / p.factor, Lowers: s.Lowers.Value != (p.factor < 0),
			P: s.P.Value * scale, I: s.I.Value * scale, D: s.D.Value * scale,
		}
	}, err
}

// start does nothing for a thing that is not a device, and so has no control.
func (own *control) start(r *Run, h *handle) error {
	if own == nil {
		return nil
	}
	h.throttle, h.off = 1, own.spec.Switch.IsFalse()
	own.spec.Throttle.Override(&h.throttle)
	return own.engage(r, h)
}

// engage gives a device its control and its throttle, or stops it if it is switched off.
func (own *control) engage(r *Run, h *handle) error {
	var def plenum.Control
	throttle := h.throttle
	if own.when != nil {
		def.When = new(own.when(r))
	}
	if own.pid != nil {
		def.PID = new(own.pid(r))
	}
	if h.off {
		def, throttle = plenum.Control{}, 0
	}
	return cmp.Or(r.world.SetControl(h.device, def), r.world.SetThrottle(h.device, throttle))
}

var errNeedsDevice = errors.New("needs `thing`, naming a device")

type switchSpec struct{ form.Bool }

func (s *switchSpec) Describe(*form.Schemas, reflect.StructTag) form.Schema {
	return form.Schema{"enum": []any{"on", "off", true, false}}
}

func (s *switchSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if !c.specOf(t).isDevice() {
		return nil, errNeedsDevice
	}
	own := c.things[t.thing].control
	return func(r *Run) error {
		h := &r.things[t.thing]
		if h.off != s.Value { // it is so already, and its sensors keep their state
			return nil
		}
		h.off = !s.Value
		return own.engage(r, h)
	}, nil
}

type throttleSpec struct{ form.Quantity }

func (s *throttleSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if !c.specOf(t).isDevice() {
		return nil, errNeedsDevice
	}
	own := c.things[t.thing].control
	if own.when != nil || own.pid != nil {
		return nil, errors.New("its `when` or `pid` sets its throttle; `switch` turns it off and on")
	}
	return func(r *Run) error {
		r.things[t.thing].throttle = s.Value
		return own.engage(r, &r.things[t.thing])
	}, nil
}
