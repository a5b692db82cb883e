package rulefile

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/scenario/spec"
)

func applySubstance(s *spec.Substance, def *plenum.SubstanceDef) error {
	s.MolarMass.Override(&def.MolarMass)
	s.GasHeatCapacity.OverrideMolar(&def.GasHeatCapacity, def.MolarMass)
	s.LiquidHeatCapacity.OverrideMolar(&def.LiquidHeatCapacity, def.MolarMass)
	s.LiquidDensity.Override(&def.LiquidDensity)
	s.IceHeatCapacity.OverrideMolar(&def.IceHeatCapacity, def.MolarMass)
	s.IceDensity.Override(&def.IceDensity)
	s.Conductivity.Override(&def.Conductivity)
	s.Viscosity.Override(&def.Viscosity)
	s.GasViscosity.Override(&def.GasViscosity)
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
	case s.GasViscosity.Given() && def.GasHeatCapacity == 0:
		return s.GasViscosity.Errorf("is for a gas, and needs `gas_heat_capacity` too")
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
	if err := applyHotGas(s, def); err != nil {
		return err
	}
	return applyStates(&s.StateKeys, def)
}

func applyMaterial(s *spec.Material, def *plenum.MaterialDef, isNew bool) error {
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

func applySubstances(s *spec.Rules, rules *plenum.Rules) error {
	seen := map[string]bool{}
	for i, entry := range s.Substances.Values {
		known := SubstanceNames(rules)
		name := ownName(rules, known, s.Substances.Names[i])
		if slices.Contains(reservedNames, name) {
			return entry.Errorf("that name is reserved")
		}
		at, like, err := locateEntry(rules, "substance", known, name, entry.Like, seen)
		if err != nil {
			return entry.Wrap(err)
		}
		if at == plenum.MaxSubstances {
			return entry.Errorf("passes the limit of %d substances", plenum.MaxSubstances)
		}
		def := copyEntry(&rules.Substances, at, like)
		def.Name = name
		if err := applySubstance(&entry, def); err != nil {
			return entry.Wrap(withNearest(err, name, known))
		}
		if like == len(known) && !entry.Conductivity.Given() && ByElements(rules) {
			return entry.Errorf("a new substance needs `conductivity` under the law %s", rules.Conduction)
		}
	}
	return nil
}

func applyMaterials(s *spec.Rules, rules *plenum.Rules) error {
	seen, known := map[string]bool{}, MaterialNames(rules)
	for i, entry := range s.Materials.Values {
		name := ownName(rules, known, s.Materials.Names[i])
		at, like, err := locateEntry(rules, "material", known, name, entry.Like, seen)
		if err != nil {
			return entry.Wrap(err)
		}
		if at == maxMaterials {
			return entry.Errorf("passes the limit of %d materials", maxMaterials)
		}
		def := copyEntry(&rules.Materials, at, like)
		def.Name = name
		if err := applyMaterial(&entry, def, like == len(known)); err != nil {
			return entry.Wrap(withNearest(err, name, known))
		}
		if at == len(known) {
			known = append(known, name)
		}
	}
	return nil
}
