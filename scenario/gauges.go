package scenario

import (
	"fmt"
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/cooling"
	"github.com/plenum/plenum/internal/units"
)

// A gauge is a reading that only some kinds of thing have.
type gauge struct {
	name string
	kind units.Kind
	of   *bearer
	read func(r *Run, thing int) float64
}

// A bearer is the kinds of thing that have a gauge.
type bearer struct {
	words string
	is    func(*thingSpec) bool
}

var (
	devices  = &bearer{"a spring, a drain or rain, a heater or any other device", (*thingSpec).isDevice}
	cooled   = &bearer{"a unit", func(s *thingSpec) bool { return s.Unit.Given() }}
	floaters = &bearer{"a floater; cells have depth, surface, current and wind", func(s *thingSpec) bool { return s.Floater.Given() }}
)

var gauges = []gauge{
	{"rate", units.VolumeFlow, devices, func(r *Run, thing int) float64 {
		flow := r.device(thing).Report.VolumeFlow
		if thing < len(r.things) && r.scenario.things[thing].spring != nil { // a drain's too is positive
			return math.Abs(flow)
		}
		return flow
	}},
	{"power", units.Power, devices, func(r *Run, thing int) float64 { return r.device(thing).Report.Power }},
	{"energy", units.Energy, devices, func(r *Run, thing int) float64 { return r.device(thing).Energy }},
	{"flow", units.MolarFlow, devices, func(r *Run, thing int) float64 { return r.device(thing).Report.Flow }},
	{"mass_flow", units.MassFlow, devices, func(r *Run, thing int) float64 { return r.device(thing).Report.MassFlow }},
	{"throttle", units.Fraction, devices, func(r *Run, thing int) float64 { return r.device(thing).Throttle }},
	{"running", units.Count, devices, func(r *Run, thing int) float64 {
		if r.world.Ticks() > 0 && r.device(thing).Report.Stall == plenum.Running {
			return 1
		}
		return 0
	}},
	{"output", units.Fraction, cooled, func(r *Run, thing int) float64 { return r.status(thing).Output }},
	{"airflow", units.VolumeFlow, cooled, func(r *Run, thing int) float64 { return r.status(thing).Airflow }},
	{"coolant", units.Volume, cooled, func(r *Run, thing int) float64 { return r.things[thing].unit.Coolant().Contents().Volume() }},
	{"x", units.Length, floaters, floaterPlace(0)},
	{"y", units.Length, floaters, floaterPlace(1)},
	{"z", units.Length, floaters, floaterPlace(2)},
	{"draught", units.Length, floaters, func(r *Run, thing int) float64 { return r.floater(thing).Draught }},
	{"speed", units.Speed, floaters, func(r *Run, thing int) float64 {
		v := r.floater(thing).Velocity
		return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y) + float64(v.Z*v.Z))
	}},
}

// namesakes stand in, on the things that have them, for the readings of cells with the same names.
var namesakes = []gauge{
	{"heat", units.Power, devices, func(r *Run, thing int) float64 { return r.device(thing).Report.Heat }},
	{"temperature", units.Temperature, cooled, func(r *Run, thing int) float64 { return r.status(thing).Temperature }},
	{"liquid_temperature", units.Temperature, cooled, func(r *Run, thing int) float64 {
		return r.things[thing].unit.Coolant().Contents().Temperature
	}},
}

// device takes the map's own devices to be numbered after the things.
func (r *Run) device(thing int) plenum.Device {
	if thing >= len(r.things) {
		d, _ := r.world.Device(r.mapDevices[thing-len(r.things)].id)
		return d
	}
	d, _ := r.world.Device(r.things[thing].device) // nothing removes one
	return d
}

func (r *Run) status(thing int) cooling.Status { return r.things[thing].unit.Status() }

func floaterPlace(axis int) func(*Run, int) float64 {
	return func(r *Run, thing int) float64 {
		x, y, z := r.scenario.FilePlace(r.floater(thing).At)
		return [...]float64{x, y, z}[axis]
	}
}

// ownGauge returns the target's namesake of a reading, or nil.
func (c *compiler) ownGauge(t target, name string) *gauge {
	for i := range namesakes {
		if g := &namesakes[i]; g.name == name && g.of.is(c.specOf(t)) {
			return g
		}
	}
	return nil
}

func (c *compiler) chooseGauge(p *probe, g *gauge, narrowed bool) error {
	switch {
	case narrowed:
		return fmt.Errorf("%s has no parts", g.name)
	case !g.of.is(c.specOf(p.target)):
		return fmt.Errorf("%s needs `thing`, naming %s", g.name, g.of.words)
	case g.name == "z" && c.def.SideView:
		return fmt.Errorf("%s is for the top view; in the side view, y runs downward", g.name)
	}
	p.reading, p.gauge = reading{name: g.name, kind: g.kind}, g
	return nil
}
