package scenario

import (
	"errors"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/cooling"
	"github.com/plenum/plenum/internal/form"
)

type unitSpec struct {
	form.Spot
	Cells        form.List[form.Int]       `key:"cells" need:"true" doc:"The cell whose gas it warms."`
	Load         loadSpec                  `key:"load" doc:"Its electrical load. Default: none."`
	Mass         form.Quantity             `key:"mass" unit:"kg" above:"0" doc:"Of its body. Default 70 kg."`
	SpecificHeat form.Quantity             `key:"specific_heat" unit:"J/(kg K)" above:"0" doc:"Of its body. Default 100 J/(kg K)."`
	Temperature  form.Quantity             `key:"temperature" unit:"K" above:"0" doc:"Default 20 °C."`
	Target       form.Quantity             `key:"target" unit:"K" above:"0" doc:"Above which its pump and fans run. Default 60 °C."`
	Overheat     form.Quantity             `key:"overheat" unit:"K" above:"0" doc:"The temperature at which it fails the run. Default: 40 K over the target."`
	MaxFlow      form.Quantity             `key:"max_flow" unit:"m³/s" above:"0" doc:"Of its pump. Default 5 mL/s."`
	Step         form.Quantity             `key:"step" unit:"s" above:"0" doc:"Over which it trades heat at a time. Default 1 s."`
	Fans         fansSpec                  `key:"fans" doc:"How many of the default fan, or a list. Default 1."`
	Coolant      reservoirSpec             `key:"coolant" doc:"The reservoir that is pumped. Default: 1 L, full."`
	Lubricant    reservoirSpec             `key:"lubricant" doc:"The passive reservoir. Default: 1 L, full."`
	Components   form.Table[componentSpec] `key:"components" doc:"Parts that trade heat with its body, by name."`
	controlSpec
}

type loadSpec struct {
	form.Spot
	Power     form.Quantity `key:"power" short:"true" unit:"W" min:"0" doc:"Consumed. All of it becomes heat."`
	Discharge form.Quantity `key:"discharge" unit:"W" min:"0" doc:"Supplied by its battery; 2 % more becomes heat."`
	Charge    form.Quantity `key:"charge" unit:"W" min:"0" doc:"Received by its battery; 5 % becomes heat."`
}

func (s *loadSpec) load() cooling.Load {
	return cooling.Load{Power: s.Power.Value, Discharge: s.Discharge.Value, Charge: s.Charge.Value}
}

// fansSpec is a list of fans, or a count.
type fansSpec struct{ form.List[fanSpec] }

func (s *fansSpec) Decode(n form.Node, tag reflect.StructTag) error {
	if !n.IsScalar() {
		return s.List.Decode(n, tag)
	}
	var count form.Int
	if err := n.Into(&count, `min:"0" max:"1000"`); err != nil {
		return err
	}
	s.Items = make([]fanSpec, count.Value)
	return nil
}

func (s *fansSpec) Describe(schemas *form.Schemas, tag reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{{"type": "integer"}, s.List.Describe(schemas, tag)}}
}

type fanSpec struct {
	form.Spot
	Airflow  form.Quantity `key:"airflow" unit:"m³/s" above:"0" doc:"At its top speed. Default 500 CFM."`
	MaxSpeed form.Quantity `key:"max_speed" unit:"/s" above:"0" doc:"Default 5000 RPM."`
	MinSpeed form.Quantity `key:"min_speed" unit:"/s" above:"0" doc:"Default: a twentieth of max_speed."`
}

type reservoirSpec struct {
	form.Spot
	Volume   form.Quantity `key:"volume" short:"true" unit:"m³" min:"0" doc:"Of the fluid in it. Default: full."`
	Capacity form.Quantity `key:"capacity" unit:"m³" above:"0" doc:"Default: 1 L, or its volume if that is more."`
	Disabled form.Bool     `key:"disabled" doc:"It is shut off."`
}

func (s *reservoirSpec) def(contents cooling.Fluid) cooling.ReservoirDef {
	return cooling.ReservoirDef{Capacity: s.Capacity.Value, Contents: contents, Empty: s.Volume.Given() && s.Volume.Value == 0, Disabled: s.Disabled.Value}
}

type componentSpec struct {
	form.Spot
	Mass         form.Quantity `key:"mass" unit:"kg" above:"0" need:"true" doc:"Of the part."`
	SpecificHeat form.Quantity `key:"specific_heat" unit:"J/(kg K)" above:"0" doc:"Default 100 J/(kg K)."`
	Temperature  form.Quantity `key:"temperature" unit:"K" above:"0" doc:"Default: the body's."`
	Conductivity form.Quantity `key:"conductivity" unit:"/s" above:"0" doc:"The rate at which it and the body approach equilibrium. Default 0.05 /s."`
	Power        form.Quantity `key:"power" unit:"W" min:"0" doc:"Consumed. All of it heats the part."`
}

// make returns a new unit, for one run.
func (s *unitSpec) make() (*cooling.Unit, error) {
	def := cooling.Def{
		Mass: s.Mass.Value, SpecificHeat: s.SpecificHeat.Value, Temperature: s.Temperature.Value, Target: s.Target.Value, Overheat: s.Overheat.Value,
		Coolant: s.Coolant.def(cooling.Fluid{Coolant: s.Coolant.Volume.Value}), Lubricant: s.Lubricant.def(cooling.Fluid{Lubricant: s.Lubricant.Volume.Value}),
		MaxFlow: s.MaxFlow.Value, Step: s.Step.Value, NoFans: s.Fans.Given() && len(s.Fans.Items) == 0,
	}
	for _, fan := range s.Fans.Items {
		def.Fans = append(def.Fans, cooling.FanDef{MaxSpeed: fan.MaxSpeed.Value, MinSpeed: fan.MinSpeed.Value, MaxAirflow: fan.Airflow.Value})
	}
	unit, err := cooling.New(def)
	if err != nil {
		return nil, placeRefusal(s, err)
	}
	for i := range s.Components.Values {
		p := &s.Components.Values[i]
		part := &cooling.Part{Mass: p.Mass.Value, SpecificHeat: p.SpecificHeat.Value, Temperature: p.Temperature.Value, Conductivity: p.Conductivity.Value, Power: p.Power.Value}
		if err := unit.Attach(part); err != nil {
			return nil, placeRefusal(p, err)
		}
	}
	return unit, s.Load.Wrap(unit.SetLoad(s.Load.load()))
}

func (s *unitSpec) compile(c *compiler, name string) (thing, error) {
	at, err := c.layout.cell(s.Cells)
	if err != nil {
		return thing{}, err
	}
	tag := uint64(len(c.things))
	_, err = s.make()
	return thing{region: region{boxAt(at)}, build: func(r *Run, h *handle) (err error) {
		if h.unit, err = s.make(); err != nil {
			return err
		}
		h.limit = h.unit.Save().Def.Overheat
		h.device, err = r.world.AddUnit(plenum.UnitDef{Unit: h.unit, At: at, Name: name, Tag: tag})
		return err
	}}, err
}

type newLoadSpec struct{ loadSpec }

func (s *newLoadSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if !c.specOf(t).Unit.Given() {
		return nil, errors.New("needs `thing`, naming a unit")
	}
	return func(r *Run) error { return r.things[t.thing].unit.SetLoad(s.load()) }, nil
}
