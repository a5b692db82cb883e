package scenario

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// bodySpec holds the keys that buildings, items, vessels and radiators share.
type bodySpec struct {
	countSpec
	Cells        form.List[form.Int] `key:"cells" need:"true" doc:"The cell or rectangle that it covers."`
	Material     form.Text           `key:"material" suggest:"steel,copper" doc:"With mass, gives the other figures their defaults."`
	Mass         form.Quantity       `key:"mass" unit:"kg" above:"0" doc:"Of its material."`
	Temperature  form.Quantity       `key:"temperature" unit:"K" above:"0" doc:"Default 20 °C."`
	HeatCapacity form.Quantity       `key:"heat_capacity" unit:"J/K" above:"0" doc:"In place of what follows from material and mass."`
	Conductivity form.Quantity       `key:"conductivity" unit:"W/(m K)" above:"0" doc:"Default: the material's."`
	Emissivity   form.Quantity       `key:"emissivity" min:"0" max:"1" doc:"From 0 to 1. Default: the material's."`
	Area         form.Quantity       `key:"area" unit:"m²" above:"0" doc:"Of its whole surface."`
	Thickness    form.Quantity       `key:"thickness" unit:"m" above:"0" doc:"Of its material, between its inside and its surface."`
	Conductance  form.Quantity       `key:"conductance" unit:"W/K" above:"0" doc:"To all its cells by contact, in place of the law's."`
	Power        form.Quantity       `key:"power" unit:"W" doc:"Operating heat, into the body itself. Negative cools."`
	Exhaust      form.Quantity       `key:"exhaust" unit:"W" doc:"Heat that goes straight into its cells."`
	Insulated    form.Bool           `key:"insulated" doc:"It is lagged."`
	Overheat     form.Quantity       `key:"overheat" unit:"K" above:"0" word:"never=Inf" doc:"The temperature past which it fails the run. Default: none, or the game's."`
}

// compileBody completes a def that has its type's own fields. The spec is that type's, for placing faults.
func (s *bodySpec) compileBody(c *compiler, spec placed, def plenum.BodyDef) (t thing, err error) {
	if t.region, err = c.layout.rectangle(s.Cells); err != nil {
		return t, err
	}
	if s.Material.Given() {
		if def.Material, err = c.material(s.Material); err != nil {
			return t, err
		}
	}
	switch {
	case !s.HeatCapacity.Given() && (!s.Material.Given() || !s.Mass.Given()):
		return t, errors.New("needs `material` and `mass`, or `heat_capacity`")
	case !s.HeatCapacity.Given() && c.materialDef(def.Material).SpecificHeat == 0:
		return t, s.Material.Errorf("%s holds no heat; name another, or give `heat_capacity`", s.Material.Value)
	}
	conducts := s.Conductivity.Given() || s.Conductance.Given() || c.materialDef(def.Material).Conductivity > 0
	if !conducts && (s.Thickness.Given() || byElements(&c.rules)) {
		return t, errors.New("needs a `material` that conducts, `conductivity` or `conductance`")
	}
	def.Mass, def.Temperature, def.HeatCapacity = s.Mass.Value, s.Temperature.Value, s.HeatCapacity.Value
	def.Conductivity, def.Conductance = s.Conductivity.Value, s.Conductance.Value
	def.Area, def.Thickness, def.Insulated = cmp.Or(s.Area.Value, def.Area), s.Thickness.Value, s.Insulated.Value
	def.Power, def.Exhaust, def.Overheat = s.Power.Value, s.Exhaust.Value, s.Overheat.Value
	if s.Emissivity.Given() {
		def.Emissivity = max(s.Emissivity.Value, nearlyZero)
	}
	if _, err := c.trial.AddBody(def); err != nil {
		return t, placeRefusal(spec, err)
	}
	def.Cells, def.Tag = t.region[0], uint64(len(c.things))
	keepsExhaust := !byElements(&c.rules) // under those laws, losing some is the game's rule
	t.build = func(r *Run, h *handle) (err error) {
		def := def
		def.Contents = h.container
		h.body, err = r.world.AddBody(def)
		body, _ := r.world.Body(h.body)
		h.limit = body.Overheat
		if keepsExhaust {
			h.meter.power = def.Exhaust
		}
		return err
	}
	return t, nil
}

// byElements reports whether heat follows Oxygen Not Included's laws.
func byElements(rules *plenum.Rules) bool { return strings.HasPrefix(rules.Conduction, "elements") }

type buildingSpec struct {
	form.Spot
	bodySpec
}

func (s *buildingSpec) compile(c *compiler, name string) (thing, error) {
	return s.compileBody(c, s, plenum.BodyDef{Name: name, Building: true})
}

type itemSpec struct {
	form.Spot
	bodySpec
	Clothing form.Quantity `key:"clothing" unit:"m" min:"0" doc:"Thickness of cloth over a creature."`
	Stored   form.Quantity `key:"stored" unit:"K" above:"0" word:"fridge=277.15,compost=348.15" doc:"It trades heat with a source at this temperature, and not with its cells."`
}

func (s *itemSpec) compile(c *compiler, name string) (thing, error) {
	for _, toCells := range []form.Spot{s.Exhaust.Spot, s.Conductance.Spot} {
		if err := form.AtMostOne(s.Stored.Spot, toCells); err != nil {
			return thing{}, err
		}
	}
	return s.compileBody(c, s, plenum.BodyDef{Name: name, Clothing: s.Clothing.Value, Stored: s.Stored.Value})
}

type vesselSpec struct {
	form.Spot
	bodySpec
	contentsSpec
}

func (s *vesselSpec) compile(c *compiler, name string) (thing, error) {
	contents, err := s.container(c, s)
	if err != nil {
		return thing{}, err
	}
	cells, err := c.layout.rectangle(s.Cells)
	if err != nil {
		return thing{}, err
	}
	def := plenum.BodyDef{Name: name, Building: true}
	if !byElements(&c.rules) { // a round tube that runs once through each cell
		def.Area = 2 * math.Sqrt(math.Pi*contents.Volume*float64(cells[0].Len())*c.trial.Def().CellWidth)
	}
	t, err := s.compileBody(c, s, def)
	buildWall := t.build
	t.build = func(r *Run, h *handle) (err error) {
		if h.container, err = r.world.AddContainer(contents); err != nil {
			return err
		}
		return buildWall(r, h)
	}
	return t, err
}

type radiatorSpec struct {
	form.Spot
	bodySpec
	Bond linkSpec `key:"bond" doc:"The tank or body that it cools."`
}

func (s *radiatorSpec) compile(c *compiler, name string) (thing, error) {
	if !s.Area.Given() {
		return thing{}, errors.New("`area` is missing")
	}
	t, err := s.compileBody(c, s, plenum.BodyDef{Name: name, Building: true})
	switch {
	case err != nil:
		return t, err
	case byElements(&c.rules):
		c.warn(s.Errorf("the rules %s have no radiation, so this is a plain building", c.rules.Name))
	case !s.Emissivity.Given() && c.materialDef(s.Material.Value).Emissivity == 0:
		return t, errors.New("needs `emissivity`, or a `material` that has one")
	}
	if s.Bond.Given() {
		t.connect, err = c.bond(&s.Bond, len(c.things), s.Bond.To, s.Bond.Conductance.Value)
	}
	return t, err
}
