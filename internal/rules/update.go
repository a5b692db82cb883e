package rules

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum/internal/defs"
)

// Update returns newer rules with every entry in the place that it has in r, so that no index in a world
// changes. Entries that the newer rules lack are carried over, and their own new ones come last.
func Update(r, newer *Rules) *Rules {
	u := Clone(newer)
	u.Substances = inPlaces(r.Substances, u.Substances, u.Aliases, func(s SubstanceDef) string { return s.Name })
	u.Materials = inPlaces(r.Materials, u.Materials, u.Aliases, func(m MaterialDef) string { return m.Name })
	u.Items = inPlaces(r.Items, u.Items, nil, func(i defs.ItemDef) string { return i.Name })
	u.Devices = inPlaces(r.Devices, u.Devices, nil, func(m defs.DeviceModel) string { return m.Name })
	u.Pipes = inPlaces(r.Pipes, u.Pipes, nil, func(m defs.PipeModel) string { return m.Name })
	u.Wires = inPlaces(r.Wires, u.Wires, nil, func(m defs.WireModel) string { return m.Name })
	for n, old := range r.Substances { // the world may hold it in a phase that has been dropped
		s := &u.Substances[n]
		s.GasHeatCapacity = cmp.Or(s.GasHeatCapacity, old.GasHeatCapacity)
		if s.LiquidDensity == 0 && old.LiquidDensity > 0 {
			s.LiquidDensity, s.LiquidHeatCapacity = old.LiquidDensity, old.LiquidHeatCapacity
		}
		if s.IceDensity == 0 && old.IceDensity > 0 {
			s.IceDensity, s.IceHeatCapacity = old.IceDensity, old.IceHeatCapacity
		}
	}
	return u
}

func inPlaces[T any](old, newer []T, aliases map[string]string, name func(T) string) []T {
	placed := slices.Clone(old)
	for _, entry := range newer {
		at := slices.IndexFunc(old, func(o T) bool { return name(o) == name(entry) })
		if at < 0 {
			at = slices.IndexFunc(old, func(o T) bool {
				return aliases[name(o)] == name(entry) && !slices.ContainsFunc(newer, func(n T) bool { return name(n) == name(o) })
			})
		}
		if at < 0 {
			placed = append(placed, entry)
		} else {
			placed[at] = entry
		}
	}
	return placed
}
