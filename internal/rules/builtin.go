package rules

import (
	"cmp"
	"embed"
	"encoding/json"
	"slices"
	"strings"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/guard"
)

//go:embed *.json
var files embed.FS

// BuiltinNames lists the built-in rule sets, the default first.
func BuiltinNames() []string {
	return []string{"physical", "ss13", "oni", "oni-2017", "stationeers", "ss14"}
}

// Data returns a built-in rule set as the JSON form of Rules. Any further
// layers replace fields of the first, and its entries of the same name.
func Data(name string) (layers [][]byte, err error) {
	if !slices.Contains(BuiltinNames(), name) {
		return nil, guard.Refuse("name", name, "no rule set is named %q; choose from %s", name, strings.Join(BuiltinNames(), ", "))
	}
	stack := []string{"machines", name}
	if name == "oni-2017" {
		stack = []string{"machines", "oni", name}
	}
	for _, file := range stack {
		data, err := files.ReadFile(file + ".json")
		if err != nil {
			return nil, err
		}
		layers = append(layers, data)
	}
	return layers, nil
}

// Builtin returns a copy of a built-in rule set.
func Builtin(name string) (r Rules, err error) {
	layers, err := Data(name)
	for _, data := range layers {
		substances, materials, devices, pipes, wires := r.Substances, r.Materials, r.Devices, r.Pipes, r.Wires
		r.Substances, r.Materials, r.Devices, r.Pipes, r.Wires = nil, nil, nil, nil, nil
		err = cmp.Or(err, json.Unmarshal(data, &r))
		r.Substances = overlay(substances, r.Substances, func(s SubstanceDef) string { return s.Name })
		r.Materials = overlay(materials, r.Materials, func(m MaterialDef) string { return m.Name })
		r.Devices = overlay(devices, r.Devices, func(m defs.DeviceModel) string { return m.Name })
		r.Pipes = overlay(pipes, r.Pipes, func(m defs.PipeModel) string { return m.Name })
		r.Wires = overlay(wires, r.Wires, func(m defs.WireModel) string { return m.Name })
	}
	return r, err
}

// overlay adds entries to a list, each in place of any with its name.
func overlay[T any](list, entries []T, name func(T) string) []T {
	for _, entry := range entries {
		if at := slices.IndexFunc(list, func(old T) bool { return name(old) == name(entry) }); at >= 0 {
			list[at] = entry
		} else {
			list = append(list, entry)
		}
	}
	return list
}
