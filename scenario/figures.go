package scenario

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// figuresSpec has a field for each of plenum.DeviceFigures, under the same name.
type figuresSpec struct {
	Rate        form.Quantity `key:"rate" unit:"m³/s" min:"0" word:"unlimited=Inf" doc:"The most volume that it moves, as at its inlet."`
	MassRate    form.Quantity `key:"mass_rate" unit:"kg/s" min:"0" word:"unlimited=Inf" doc:"The most mass that it moves, gives or breathes."`
	Throughput  form.Quantity `key:"throughput" unit:"Pa m³/s" min:"0" word:"unlimited=Inf" doc:"The most gas that it moves, as pressure times volume flow."`
	Area        form.Quantity `key:"area" unit:"m²" min:"0" word:"unlimited=Inf" doc:"Of a valve's opening."`
	Target      form.Quantity `key:"target" unit:"Pa" min:"0" word:"none=Inf" doc:"The most pressure at its outlet, or the setting of a chamber."`
	Floor       form.Quantity `key:"floor" unit:"Pa" min:"0" doc:"The least pressure, of what it takes, at its inlet."`
	Hysteresis  form.Quantity `key:"hysteresis" unit:"Pa" min:"0" doc:"How far short of its target or floor it starts again."`
	Head        form.Quantity `key:"head" unit:"Pa" above:"0" word:"none=Inf" doc:"The most by which it raises the pressure."`
	Level       form.Quantity `key:"level" unit:"m³" min:"0" word:"none=Inf" doc:"The most liquid at its outlet, or in a chamber."`
	TargetMass  form.Quantity `key:"target_mass" unit:"kg" min:"0" word:"none=Inf" doc:"The most mass at its outlet."`
	Coldest     form.Quantity `key:"coldest" unit:"K" min:"0" doc:"The least temperature at its inlet, or that it chills to."`
	Hottest     form.Quantity `key:"hottest" unit:"K" above:"0" doc:"The most at a heat pump's outlet, or of a turbine itself."`
	Only        namesSpec     `key:"only" doc:"The substance, or list of them, that it takes."`
	Phase       form.Text     `key:"phase" options:"gas,liquid" doc:"What it takes, or what a geyser gives."`
	Ratio       form.Quantity `key:"ratio" min:"0" max:"1" doc:"The share of a mixer's flow that comes from its first inlet."`
	ByVolume    form.Bool     `key:"by_volume" doc:"That share is of volume, not of moles."`
	Power       form.Quantity `key:"power" unit:"W" min:"0" word:"unlimited=Inf" doc:"The most that it draws or makes. Where pumping is free, what it draws."`
	Efficiency  form.Quantity `key:"efficiency" above:"0" max:"1" doc:"Its share of the ideal."`
	Conductance form.Quantity `key:"conductance" unit:"W/K" min:"0" doc:"Of its path for heat."`
	Volume      form.Quantity `key:"volume" unit:"m³" above:"0" doc:"Of a chamber."`
	Drop        form.Quantity `key:"drop" unit:"K" difference:"true" min:"0" doc:"By which it chills; or over a turbine's exhaust, for full power."`
	Takes       form.Text     `key:"takes" doc:"The gas that it uses."`
	Gives       form.Text     `key:"gives" doc:"The substance that it gives."`
	Yield       form.Quantity `key:"yield" min:"0" doc:"The mass that a creature gives for each that it takes; the share of its heat that a turbine keeps."`
	Temperature form.Quantity `key:"temperature" unit:"K" above:"0" doc:"Of what it gives."`
	Period      form.Quantity `key:"period" unit:"s" above:"0" doc:"From one eruption or breath to the next."`
	Duty        form.Quantity `key:"duty" min:"0" max:"1" doc:"The share of its period for which a geyser erupts."`
	Width       form.Int      `key:"width" min:"1" max:"256" doc:"Of its building, in cells."`
	Height      form.Int      `key:"height" min:"1" max:"256" doc:"Of its building, in cells."`
	Material    form.Text     `key:"material" suggest:"steel,copper" doc:"Of its building."`
	Mass        form.Quantity `key:"mass" unit:"kg" above:"0" doc:"With this it is a building, which holds heat."`
	Heat        form.Quantity `key:"heat" unit:"W" min:"0" doc:"Into its building while it runs, or from a creature into its air."`
	Surface     form.Quantity `key:"surface" unit:"m²" above:"0" doc:"Of its building."`
	Emissivity  form.Quantity `key:"emissivity" min:"0" max:"1" doc:"Of its building. Default: the material's."`
	Conduction  form.Quantity `key:"conduction" above:"0" doc:"Multiplies its material's conductivity."`
	Overheat    form.Quantity `key:"overheat" unit:"K" above:"0" word:"never=Inf" doc:"The temperature past which its building fails the run."`
}

// namesSpec is a list of names, or one.
type namesSpec struct{ form.List[form.Text] }

func (s *namesSpec) Decode(n form.Node, tag reflect.StructTag) error {
	if !n.IsScalar() {
		return s.List.Decode(n, tag)
	}
	s.Items = make([]form.Text, 1)
	return n.Into(&s.Items[0], tag)
}

func (s *namesSpec) Describe(schemas *form.Schemas, tag reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{{"type": "string"}, s.List.Describe(schemas, tag)}}
}

// An anatomy is what the devices with one action are given.
type anatomy struct {
	// ports has a letter for each of from, to and other: it needs matter (m) or heat (h); may
	// have either, in capitals; or is absent (-).
	ports        string
	keys, needed string
}

const (
	moverKeys    = "rate mass_rate throughput target floor hysteresis level target_mass only phase"
	pumpKeys     = moverKeys + " head power efficiency"
	chamberKeys  = "volume rate throughput target conductance power efficiency"
	buildingKeys = "mass material width height heat surface emissivity conduction overheat"
)

var anatomies = map[string]anatomy{
	"pump":                 {"mm-", pumpKeys, ""},
	"valve":                {"mm-", moverKeys + " area", ""},
	"one_way_valve":        {"mm-", moverKeys + " area", ""},
	"filter":               {"mmM", pumpKeys, "only"},
	"mixer":                {"mmm", pumpKeys + " ratio by_volume", ""},
	"chiller":              {"mm-", pumpKeys + " drop coldest", "drop"},
	"heat_pump":            {"hh-", "power efficiency coldest hottest", "power"},
	"heat_engine":          {"hh-", "conductance power efficiency", "conductance"},
	"heat_exchanger":       {"hh-", "conductance", "conductance"},
	"radiator":             {"h--", "conductance", "conductance mass"},
	"evaporation_chamber":  {"mmH", chamberKeys + " level", "volume"},
	"condensation_chamber": {"mmH", chamberKeys, "volume"},
	"geyser":               {"-m-", "gives phase mass_rate temperature period duty target target_mass", "gives mass_rate"},
	"creature":             {"mM-", "takes gives mass_rate yield floor heat period", "takes gives mass_rate"},
	"turbine":              {"-m-", "takes gives mass_rate coldest hottest temperature power drop yield", "takes gives mass_rate temperature power drop mass"},
	"building":             {"---", "", "mass"},
}

func hasWord(words, word string) bool { return slices.Contains(strings.Fields(words), word) }

// nearlyZero stands for a figure of 0, which the engine reads as the model's or the material's.
const nearlyZero = 1e-15

// overrideFigures copies the numbers and switches that a spec has to the fields of the same names.
func overrideFigures(spec, figures any) {
	to := reflect.ValueOf(figures).Elem()
	for field, value := range reflect.ValueOf(spec).Elem().Fields() {
		if !value.Interface().(placed).Where().Given() {
			continue
		}
		switch given := value.Interface().(type) {
		case form.Quantity:
			to.FieldByName(field.Name).SetFloat(cmp.Or(given.Value, nearlyZero))
		case form.Int:
			to.FieldByName(field.Name).SetInt(int64(given.Value))
		case form.Bool:
			to.FieldByName(field.Name).SetBool(given.Value)
		}
	}
}

func overridePhase(given form.Text, phase *plenum.Phase) {
	if given.Given() {
		*phase = map[string]plenum.Phase{"gas": plenum.GasPhase, "liquid": plenum.LiquidPhase}[given.Value]
	}
}

// overrideElement is [form.Quantity.Override] for the name of a substance or material.
func overrideElement(rules *plenum.Rules, given form.Text, want state, name *string) (err error) {
	what := "substance"
	if want == asSolid {
		what = "material"
	}
	if given.Given() {
		*name, err = findElement(rules, what, given.Value, want)
	}
	return given.Wrap(err)
}

// apply puts the figures in a model, and refuses any that its action does not use.
func (s *figuresSpec) apply(rules *plenum.Rules, m *plenum.DeviceModel) error {
	overrideFigures(s, &m.DeviceFigures)
	overridePhase(s.Phase, &m.Phase)
	own := anatomies[m.Action].keys
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		switch key, spot := field.Tag.Get("key"), value.Interface().(placed).Where(); {
		case !spot.Given() || hasWord(own, key):
		case !hasWord(buildingKeys, key):
			return spot.Errorf("the %s does not use this; its figures are %s", m.Name, strings.Join(strings.Fields(own+" "+buildingKeys), ", "))
		case m.Mass == 0:
			return spot.Errorf("is for a building; give the %s a `mass` too", m.Name)
		}
	}
	fluid := [...]state{plenum.AnyPhase: asGas | asLiquid, plenum.GasPhase: asGas, plenum.LiquidPhase: asLiquid}[m.Phase]
	if s.Only.Given() {
		if m.Only = make([]string, len(s.Only.Items)); len(m.Only) == 0 {
			return s.Only.Errorf("needs a substance")
		}
	}
	for i, name := range s.Only.Items {
		if err := overrideElement(rules, name, fluid, &m.Only[i]); err != nil {
			return err
		}
	}
	return cmp.Or(overrideElement(rules, s.Takes, asGas, &m.Takes), overrideElement(rules, s.Gives, fluid, &m.Gives), overrideElement(rules, s.Material, asSolid, &m.Material))
}

// missingFigure returns the key of one that a device cannot do without, or "".
func missingFigure(m *plenum.DeviceModel) string {
	for field := range reflect.TypeFor[figuresSpec]().Fields() {
		key := field.Tag.Get("key")
		needed := hasWord(anatomies[m.Action].needed, key) || key == "material" && m.Mass > 0
		if needed && reflect.ValueOf(m.DeviceFigures).FieldByName(field.Name).IsZero() {
			return key
		}
	}
	return ""
}

type setSpec struct {
	form.Spot
	figuresSpec
}

func (s *setSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if c.specOf(t).Model.device == nil {
		return nil, s.Errorf("needs `thing`, naming a device of the rule set; a heater has the action `power`, a spring `rate` and a unit `load`")
	}
	return c.setFigures(t, &s.figuresSpec)
}

// setFigures makes an action that changes a device's figures.
func (c *compiler) setFigures(t target, s *figuresSpec) (func(*Run) error, error) {
	for field, value := range reflect.ValueOf(s).Elem().Fields() {
		if key, spot := field.Tag.Get("key"), value.Interface().(placed).Where(); spot.Given() && key != "heat" && hasWord(buildingKeys+" volume", key) {
			return nil, spot.Errorf("a device's building and chamber cannot change during a run")
		}
	}
	model := *c.specOf(t).Model.device
	return func(r *Run) error {
		d, changed := r.device(t.thing), model
		changed.DeviceFigures = d.DeviceFigures
		if err := s.apply(r.scenario.def.Rules, &changed); err != nil {
			return err
		}
		d.DeviceFigures = changed.DeviceFigures
		return r.world.SetDevice(d.ID, d.DeviceDef)
	}, s.apply(&c.rules, new(model))
}
