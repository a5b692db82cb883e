package lab

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum"
)

// phaseDiagram places one substance of a mixture among its states: the one asked for, or else the main liquid, water or the main gas.
// It is nil if nothing there changes state.
func phaseDiagram(s *session, gas, liquid plenum.Mixture, wanted string) object {
	var present []plenum.Substance
	for i := range s.def.Rules.Substances {
		if id := plenum.Substance(i + 1); gas.MolesOf(id)+liquid.MolesOf(id) > 0 && len(boundaries(s, id)) > 0 {
			present = append(present, id)
		}
	}
	if present == nil {
		return nil
	}
	slices.SortStableFunc(present, func(a, b plenum.Substance) int {
		return cmp.Or(cmp.Compare(liquid.MolesOf(b), liquid.MolesOf(a)), cmp.Compare(gas.MolesOf(b), gas.MolesOf(a)))
	})
	var names []string
	for _, id := range present {
		names = append(names, s.world.SubstanceName(id))
	}
	id := present[max(slices.Index(names, wanted), 0)]
	if water := slices.Index(names, "water"); water >= 0 && !slices.Contains(names, wanted) && liquid.MolesOf(id) == 0 {
		id = present[water]
	}
	diagram := boundaries(s, id)
	diagram["substance"], diagram["choices"] = s.world.SubstanceName(id), slices.Sorted(slices.Values(names))
	// A liquid feels the whole pressure, and a gas its own part.
	diagram["kelvin"], diagram["pascals"] = liquid.Temperature(), gas.Pressure()
	if own, _ := gas.Value(plenum.MolesOf(id)); liquid.MolesOf(id) <= own {
		all, _ := gas.Value(plenum.Moles)
		diagram["kelvin"], diagram["pascals"] = gas.Temperature(), gas.Pressure()*own/max(all, 1e-300)
	}
	return diagram
}

// boundaries has a substance's curve of saturation and its melting point or, under a game's rules, its thresholds.
func boundaries(s *session, id plenum.Substance) object {
	const points = 40
	def, found := s.def.Rules.Substances[id-1], object{}
	hottest := cmp.Or(def.CriticalTemperature, 1.5*def.BoilingPoint)
	coldest := 0.8 * cmp.Or(def.MeltingPoint, hottest/2)
	var curve [][2]float32
	for i := range points + 1 {
		kelvin := coldest + (hottest-coldest)*float64(i)/points
		if pascals, ok := s.world.SaturationPressure(id, kelvin); ok && pascals > 1e-6 && pascals < 1e12 {
			curve = append(curve, [2]float32{float32(kelvin), float32(pascals)})
		}
	}
	if len(curve) > 1 {
		return object{"curve": curve, "melts": def.MeltingPoint}
	}
	for _, t := range s.def.Rules.Transitions {
		if t.From == def.Name && t.Above > 0 {
			found["above"] = object{"kelvin": t.Above, "to": t.To}
		} else if t.From == def.Name {
			found["below"] = object{"kelvin": t.Below, "to": t.To}
		}
	}
	return found
}
