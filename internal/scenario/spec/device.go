package spec

import (
	"reflect"

	"github.com/plenum/plenum/internal/form"
)

// Device is a thing whose type is a model of device.
type Device struct {
	form.Spot
	Type    form.Text           `key:"type" need:"true" suggest:"pump,valve,vent,scrubber,filter,mixer,heat_pump" doc:"A model of device."`
	From    *Port               `key:"from" doc:"Where it takes matter or heat: a thing, a cell, or such as {pipe: [x, y]}."`
	To      *Port               `key:"to" doc:"Where it gives them."`
	Other   *Port               `key:"other" doc:"Its third port, such as what a chamber trades heat with."`
	Rest    *Port               `key:"rest" doc:"In place of other: where a filter sends the rest."`
	Second  *Port               `key:"second" doc:"In place of other: a mixer's second inlet."`
	Exhaust *Port               `key:"exhaust" doc:"In place of other: where a generator gives its exhaust."`
	Cold    *Port               `key:"cold" doc:"In place of a heat pump's from, or a heat engine's to."`
	Hot     *Port               `key:"hot" doc:"In place of a heat pump's to, or a heat engine's from."`
	Cells   form.List[form.Int] `key:"cells" doc:"A building's north-west cell or rectangle; else its cell, which is the port left out."`
	Start   form.Quantity       `key:"start_temperature" unit:"K" above:"0" doc:"Of its building. Default 20 °C."`
	Charge  form.Quantity       `key:"charge" min:"0" max:"1" doc:"The share of its capacity that a battery holds at the start. Default 100 %."`
	DeviceFigures
	ControlKeys
}

// Port is a thing's name, a cell, or a mapping that says which part of a cell.
type Port struct {
	form.Spot
	Thing form.Text
	Cell  form.List[form.Int]
	Part  *Part // nil unless it is a mapping
}

// Part is a port that names one part of a cell.
type Part struct {
	form.Spot
	Gas    form.List[form.Int] `key:"gas" doc:"The gas in this cell."`
	Liquid form.List[form.Int] `key:"liquid" doc:"The liquid in this cell."`
	Solid  form.List[form.Int] `key:"solid" doc:"The wall or floor of this cell."`
	Pipe   form.List[form.Int] `key:"pipe" doc:"The network through this cell, or a line's packet there."`
	Layer  form.Int            `key:"layer" min:"0" max:"255" doc:"With pipe. Default: the only layer that has pipe there."`
}

// Decode implements [form.Value].
func (s *Port) Decode(n form.Node, _ reflect.StructTag) error {
	switch {
	case n.IsScalar():
		return n.Into(&s.Thing, "")
	case n.IsList():
		return n.Into(&s.Cell, "")
	}
	return n.Into(&s.Part, "")
}

// Describe implements [form.Value].
func (*Port) Describe(schemas *form.Schemas, _ reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{{"type": []string{"string", "number"}}, form.Of[form.List[form.Int]](schemas), form.Of[Part](schemas)}}
}
