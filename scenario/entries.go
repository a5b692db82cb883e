package scenario

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

type substanceSpec struct {
	form.Spot
	Like               form.Text     `key:"like" doc:"A substance to copy the other figures from."`
	MolarMass          form.Quantity `key:"molar_mass" unit:"kg/mol" above:"0" doc:"Needed for a new substance."`
	GasHeatCapacity    capacitySpec  `key:"gas_heat_capacity" unit:"J/(mol K)" above:"0" doc:"At constant volume, per mole or per mass. Without it the substance is never a gas."`
	LiquidHeatCapacity capacitySpec  `key:"liquid_heat_capacity" unit:"J/(mol K)" above:"0" doc:"Needed with liquid_density."`
	LiquidDensity      form.Quantity `key:"liquid_density" unit:"kg/m³" above:"0" doc:"Without it the substance is never liquid."`
	IceHeatCapacity    capacitySpec  `key:"ice_heat_capacity" unit:"J/(mol K)" above:"0" doc:"Needed with ice_density."`
	IceDensity         form.Quantity `key:"ice_density" unit:"kg/m³" above:"0" doc:"Without it the substance is never frozen."`
	Conductivity       form.Quantity `key:"conductivity" unit:"W/(m K)" min:"0" doc:"Used by the laws elements and elements-2017."`
	Viscosity          form.Quantity `key:"viscosity" unit:"Pa s" above:"0" doc:"Of its liquid. Default 1 mPa s."`
	Blend              form.Text     `key:"blend" suggest:"aqueous,none" doc:"Liquids with the same one mix; from the side, the others settle in layers."`
	Formula            form.Text     `key:"formula" doc:"Its atoms, such as CH4, for checking reactions."`
	statesSpec
}

// capacitySpec is a substance's heat capacity, per mole or, as games give it, per mass.
type capacitySpec struct {
	form.Quantity
	perMass bool
}

func (s *capacitySpec) Decode(n form.Node, tag reflect.StructTag) error {
	var text form.Text
	if err := n.Into(&text, ""); err != nil {
		return err
	}
	if _, err := text.Quantity(units.SpecificHeat); err == nil {
		s.perMass, tag = true, `unit:"J/(kg K)" above:"0"`
	}
	return s.Quantity.Decode(n, tag)
}

func (s *capacitySpec) override(molar *float64, molarMass float64) {
	if s.Override(molar); s.perMass {
		*molar *= molarMass
	}
}

func (s *substanceSpec) apply(def *plenum.SubstanceDef) error {
	s.MolarMass.Override(&def.MolarMass)
	s.GasHeatCapacity.override(&def.GasHeatCapacity, def.MolarMass)
	s.LiquidHeatCapacity.override(&def.LiquidHeatCapacity, def.MolarMass)
	s.LiquidDensity.Override(&def.LiquidDensity)
	s.IceHeatCapacity.override(&def.IceHeatCapacity, def.MolarMass)
	s.IceDensity.Override(&def.IceDensity)
	s.Conductivity.Override(&def.Conductivity)
	s.Viscosity.Override(&def.Viscosity)
	if blend := form.Fold(s.Blend.Value); blend == "none" {
		def.Blend = ""
	} else if s.Blend.Given() {
		def.Blend = blend
	}
	switch {
	case def.MolarMass == 0 || statesOf(def) == 0:
		return errIncomplete("substance", "`molar_mass` and one of `gas_heat_capacity`, `liquid_density` and `ice_density`")
	case s.LiquidHeatCapacity.Given() && def.LiquidDensity == 0:
		return s.LiquidHeatCapacity.Errorf("needs `liquid_density` too")
	case (s.Viscosity.Given() || s.Blend.Given()) && def.LiquidDensity == 0:
		return cmp.Or(s.Viscosity.Spot, s.Blend.Spot).Errorf("is for a liquid, and needs `liquid_density` too")
	case s.IceHeatCapacity.Given() && def.IceDensity == 0:
		return s.IceHeatCapacity.Errorf("needs `ice_density` too")
	case def.LiquidDensity > 0 && def.LiquidHeatCapacity == 0:
		return s.LiquidDensity.Errorf("needs `liquid_heat_capacity` too")
	case def.IceDensity > 0 && def.IceHeatCapacity == 0:
		return s.IceDensity.Errorf("needs `ice_heat_capacity` too")
	}
	if err := overrideFormula(s.Formula, &def.Formula); err != nil {
		return err
	}
	return s.applyStates(def)
}

type materialSpec struct {
	form.Spot
	Like         form.Text     `key:"like" doc:"A material to copy the other figures from."`
	Density      form.Quantity `key:"density" unit:"kg/m³" above:"0" doc:"Needed for a new material."`
	SpecificHeat form.Quantity `key:"specific_heat" unit:"J/(kg K)" above:"0" doc:"Needed for a new material."`
	Conductivity form.Quantity `key:"conductivity" unit:"W/(m K)" min:"0" doc:"Needed for a new material."`
	Emissivity   form.Quantity `key:"emissivity" min:"0" max:"1" doc:"From 0 to 1."`
	WallMass     form.Quantity `key:"wall_mass" unit:"kg" above:"0" doc:"Of a wall or door. Default: from the density."`
	FloorMass    form.Quantity `key:"floor_mass" unit:"kg" above:"0" doc:"Of a floor. Default: from the density."`
	Surface      surfaceSpec   `key:"surface" doc:"Under the laws elements: multipliers on the heat that it trades with each state."`
	Coupling     form.Quantity `key:"coupling" min:"0" max:"1" doc:"Under superconduction: the share of the way to equilibrium in a tick."`
}

type surfaceSpec struct {
	form.Spot
	Solid  form.Quantity `key:"solid" above:"0" max:"1e6" doc:"Against a solid. Default 1."`
	Liquid form.Quantity `key:"liquid" above:"0" max:"1e6" doc:"Against a liquid. Default 1."`
	Gas    form.Quantity `key:"gas" above:"0" max:"1e6" doc:"Against a gas. Default 1."`
}

func (s *materialSpec) apply(def *plenum.MaterialDef, isNew bool) error {
	if def.Name == "inert" {
		return s.Errorf("the material that holds and passes no heat cannot be changed")
	}
	if isNew && (!s.Density.Given() || !s.SpecificHeat.Given() || !s.Conductivity.Given()) {
		return errIncomplete("material", "`density`, `specific_heat` and `conductivity`")
	}
	s.Density.Override(&def.Density)
	s.SpecificHeat.Override(&def.SpecificHeat)
	s.Conductivity.Override(&def.Conductivity)
	s.Emissivity.Override(&def.Emissivity)
	s.WallMass.Override(&def.WallMass)
	s.FloorMass.Override(&def.FloorMass)
	s.Surface.Solid.Override(&def.Surface[0])
	s.Surface.Liquid.Override(&def.Surface[1])
	s.Surface.Gas.Override(&def.Surface[2])
	s.Coupling.Override(&def.Coupling)
	return nil
}

func (s *rulesSpec) applySubstances(rules *plenum.Rules) error {
	seen := map[string]bool{}
	for i, spec := range s.Substances.Values {
		known := substanceNames(rules)
		name := ownName(rules, known, s.Substances.Names[i])
		if slices.Contains(reservedNames, name) {
			return spec.Errorf("that name is reserved")
		}
		at, like, err := placeIn(rules, "substance", known, name, spec.Like, seen)
		if err != nil {
			return spec.Wrap(err)
		}
		if at == plenum.MaxSubstances {
			return spec.Errorf("passes the limit of %d substances", plenum.MaxSubstances)
		}
		def := define(&rules.Substances, at, like)
		def.Name = name
		if err := spec.apply(def); err != nil {
			return spec.Wrap(withNearest(err, name, known))
		}
		if like == len(known) && !spec.Conductivity.Given() && byElements(rules) {
			return spec.Errorf("a new substance needs `conductivity` under the law %s", rules.Conduction)
		}
	}
	return nil
}

func (s *rulesSpec) applyMaterials(rules *plenum.Rules) error {
	seen, known := map[string]bool{}, materialNames(rules)
	for i, spec := range s.Materials.Values {
		name := ownName(rules, known, s.Materials.Names[i])
		at, like, err := placeIn(rules, "material", known, name, spec.Like, seen)
		if err != nil {
			return spec.Wrap(err)
		}
		if at == maxMaterials {
			return spec.Errorf("passes the limit of %d materials", maxMaterials)
		}
		def := define(&rules.Materials, at, like)
		def.Name = name
		if err := spec.apply(def, like == len(known)); err != nil {
			return spec.Wrap(withNearest(err, name, known))
		}
		if at == len(known) {
			known = append(known, name)
		}
	}
	return nil
}
