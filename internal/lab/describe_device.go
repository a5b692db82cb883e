package lab

import (
	"cmp"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/scenario/spec"
	"github.com/plenum/plenum/internal/units"
)

// describeDevice tells the Device tool how a model is placed, and what to offer for it.
func describeDevice(m *plenum.DeviceModel) object {
	kind := machine.KindNamed(m.Action)
	figures := [][2]string{} // keys and values; the page has a sample for each that the model lacks
	if kind.Main != "" {
		tag, value := spec.FigureTag(kind.Main), reflect.ValueOf(m.DeviceFigures).FieldByName(kind.Main).Float()
		if unit, _ := units.KindOf(tag.Get("unit")); value >= guard.Tiny && value <= guard.Huge {
			figures = append(figures, [2]string{tag.Get("key"), units.Format(value, unit)})
		}
	}
	for _, key := range spec.MissingFigures(m) {
		figures = append(figures, [2]string{key, ""})
	}
	described := object{"name": m.Name, "building": m.Mass > 0, "site": siteOf(kind), "figures": figures}
	if kind.Ports[machine.Other] != 0 && !kind.Uses("Takes", false) {
		described["more"] = cmp.Or(kind.Aliases[machine.Other], spec.PortKeys[machine.Other]) + ": [x, y]"
	} else if kind.Uses("Target", false) {
		described["more"] = "target: 2 bar"
	}
	return described
}

// siteOf says which ports a drag gives. A device that may give where it takes, or has no ports, only needs a cell.
func siteOf(kind *machine.Kind) string {
	switch from, to := kind.Ports[machine.From], kind.Ports[machine.To]; {
	case from.IsRequired() && to.IsRequired():
		return "from-to"
	case from.IsRequired() && to == 0:
		return "from"
	case to.IsRequired():
		return "to"
	}
	return "cell"
}
