package spec

import (
	"reflect"

	"github.com/plenum/plenum/internal/form"
)

// Unit is a thing of type `unit`.
type Unit struct {
	form.Spot
	Cells        form.List[form.Int]   `key:"cells" need:"true" doc:"The cell whose gas it warms."`
	Load         Load                  `key:"load" doc:"Its electrical load. Default: none."`
	Battery      UnitBattery           `key:"battery" doc:"Its battery, or the capacity of one. It runs on that while it has no circuit. Default: none."`
	Mass         form.Quantity         `key:"mass" unit:"kg" above:"0" doc:"Of its body. Default 70 kg."`
	SpecificHeat form.Quantity         `key:"specific_heat" unit:"J/(kg K)" above:"0" doc:"Of its body. Default 100 J/(kg K)."`
	Temperature  form.Quantity         `key:"temperature" unit:"K" above:"0" doc:"Default 20 °C."`
	Target       form.Quantity         `key:"target" unit:"K" above:"0" doc:"Above which its pump and fans run. Default 60 °C."`
	Overheat     form.Quantity         `key:"overheat" unit:"K" above:"0" doc:"At this it fails the run. Default: 40 K over the target."`
	MaxFlow      form.Quantity         `key:"max_flow" unit:"m³/s" above:"0" doc:"Of its pump. Default 5 mL/s."`
	Step         form.Quantity         `key:"step" unit:"s" above:"0" doc:"Over which it trades heat at a time. Default 1 s."`
	Fans         Fans                  `key:"fans" doc:"How many of the default fan, or a list. Default 1."`
	Coolant      Reservoir             `key:"coolant" doc:"The reservoir that is pumped. Default: 1 L, full."`
	Lubricant    Reservoir             `key:"lubricant" doc:"The passive reservoir. Default: 1 L, full."`
	Components   form.Table[Component] `key:"components" doc:"Parts that trade heat with its body, by name."`
	ControlKeys
}

// Load is a unit's `load`.
type Load struct {
	form.Spot
	Power     form.Quantity `key:"power" short:"true" unit:"W" min:"0" doc:"Consumed. All of it becomes heat."`
	Discharge form.Quantity `key:"discharge" unit:"W" min:"0" doc:"Supplied by its battery; 2 % more becomes heat."`
	Charge    form.Quantity `key:"charge" unit:"W" min:"0" doc:"Received by its battery; 5 % becomes heat."`
}

// Fans is a list of fans, or a count.
type Fans struct{ form.List[Fan] }

// Decode implements [form.Value].
func (s *Fans) Decode(n form.Node, tag reflect.StructTag) error {
	if !n.IsScalar() {
		return s.List.Decode(n, tag)
	}
	var count form.Int
	if err := n.Into(&count, `min:"0" max:"1000"`); err != nil {
		return err
	}
	s.Items = make([]Fan, count.Value)
	return nil
}

// Describe implements [form.Value].
func (s *Fans) Describe(schemas *form.Schemas, tag reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{{"type": "integer"}, s.List.Describe(schemas, tag)}}
}

// Fan is an entry of a unit's `fans`.
type Fan struct {
	form.Spot
	Airflow  form.Quantity `key:"airflow" unit:"m³/s" above:"0" doc:"At its top speed. Default 500 CFM."`
	MaxSpeed form.Quantity `key:"max_speed" unit:"/s" above:"0" doc:"Default 5000 RPM."`
	MinSpeed form.Quantity `key:"min_speed" unit:"/s" above:"0" doc:"Default: a twentieth of max_speed."`
}

// Reservoir is a unit's `coolant` or `lubricant`.
type Reservoir struct {
	form.Spot
	Volume   form.Quantity `key:"volume" short:"true" unit:"m³" min:"0" doc:"Of the fluid in it. Default: full."`
	Capacity form.Quantity `key:"capacity" unit:"m³" above:"0" doc:"Default: 1 L, or its volume if that is more."`
	Disabled form.Bool     `key:"disabled" doc:"It is shut off."`
}

// Component is an entry of a unit's `components`.
type Component struct {
	form.Spot
	Mass         form.Quantity `key:"mass" unit:"kg" above:"0" need:"true" doc:"Of the part."`
	SpecificHeat form.Quantity `key:"specific_heat" unit:"J/(kg K)" above:"0" doc:"Default 100 J/(kg K)."`
	Temperature  form.Quantity `key:"temperature" unit:"K" above:"0" doc:"Default: the body's."`
	Conductivity form.Quantity `key:"conductivity" unit:"/s" above:"0" doc:"The rate at which it and the body approach equilibrium. Default 0.05 /s."`
	Power        form.Quantity `key:"power" unit:"W" min:"0" doc:"Consumed. All of it heats the part."`
}
