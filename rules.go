package plenum

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/rules"
)

// MaxSubstances is the most that a rule set may have. Only those present in cells take memory.
const MaxSubstances = matter.MaxSubstances

// Rules are a world's substances, materials and laws. Start from a [RuleSet] and change what you need.
type Rules struct {
	Name string

	// Defaults for a WorldDef and its Settings. An AirSpeed of 0 leaves it to the law of flow.
	Tick, CellWidth, CellHeight, AirSpeed float64

	GasConstant     float64 // J/(mol·K)
	FilmCoefficient float64 // W/(m²·K), between air at one atmosphere and a solid; 0 for no exchange

	Insulation float64 // multiplies the conductivity of an insulated tile

	// The laws, by name. The first of each is the default. "share" allows no layering, and
	// "spread", "separation" and "elements" allow no grouping.
	Flow       string // "momentum", "share" or "spread"
	Grouping   string // "bounded", "fea" or "none"
	Layering   string // "buoyancy", "separation" or "none"
	Conduction string // "fourier", "superconduction", "elements" or "elements-2017"
	Burning    string // "flames", "plasma" or "volatiles"
	States     string // "vapour", "ratios", "ratios-today", "thresholds" or "none"
	Pumping    string // "work", or "free": gas is then neither heated nor cooled by being moved

	Air        Amounts // the mole fractions that the name "air" stands for
	Substances []SubstanceDef
	Materials  []MaterialDef     // "inert" is there whether it is listed or not
	Aliases    map[string]string // other names for substances and materials

	Reactions   []ReactionDef
	Transitions []TransitionDef
	Items       []ItemDef
	Recipes     []RecipeDef
	Devices     []DeviceModel
	Pipes       []PipeModel
}

// RuleSets lists the built-in rule sets, the default first.
func RuleSets() []string { return rules.Names() }

// RuleSet returns a copy of a built-in rule set.
func RuleSet(name string) (r Rules, err error) {
	layers, err := rules.Data(name)
	for _, data := range layers {
		substances, materials, devices, pipes := r.Substances, r.Materials, r.Devices, r.Pipes
		r.Substances, r.Materials, r.Devices, r.Pipes = nil, nil, nil, nil
		err = cmp.Or(err, json.Unmarshal(data, &r))
		r.Substances = overlay(substances, r.Substances, func(s SubstanceDef) string { return s.Name })
		r.Materials = overlay(materials, r.Materials, func(m MaterialDef) string { return m.Name })
		r.Devices = overlay(devices, r.Devices, func(m DeviceModel) string { return m.Name })
		r.Pipes = overlay(pipes, r.Pipes, func(m PipeModel) string { return m.Name })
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

func (r *Rules) clone() *Rules {
	c := *r
	c.Air, c.Substances, c.Materials = maps.Clone(r.Air), slices.Clone(r.Substances), slices.Clone(r.Materials)
	c.Devices, c.Pipes = slices.Clone(r.Devices), slices.Clone(r.Pipes)
	for n := range c.Devices {
		c.Devices[n].Only = slices.Clone(c.Devices[n].Only)
	}
	c.Aliases, c.Transitions = maps.Clone(r.Aliases), slices.Clone(r.Transitions)
	c.Reactions, c.Items, c.Recipes = slices.Clone(r.Reactions), slices.Clone(r.Items), slices.Clone(r.Recipes)
	var tables []*Amounts
	for n := range c.Reactions {
		x := &c.Reactions[n]
		x.SolidFuels, tables = slices.Clone(x.SolidFuels), append(tables, &x.Reactants, &x.Products, &x.Catalysts, &x.Inhibitors)
	}
	for n := range c.Items {
		tables = append(tables, &c.Items[n].Gas, &c.Items[n].Liquid)
	}
	for n := range c.Recipes {
		tables = append(tables, &c.Recipes[n].Reagents)
	}
	for _, table := range tables {
		*table = maps.Clone(*table)
	}
	return &c
}

func (r *Rules) laws() (rules.Laws, error) {
	return rules.Choice{
		Flow: r.Flow, Grouping: r.Grouping, Layering: r.Layering, Conduction: r.Conduction,
		Burning: r.Burning, States: r.States, Pumping: r.Pumping, Film: r.FilmCoefficient,
	}.Laws()
}

// names are indices into a matter.Table.
type names struct{ substances, materials map[string]int }

// compile checks the rules' figures and sizes the quanta for cells of some m³.
func (r *Rules) compile(laws *rules.Laws, cellVolume float64) (*matter.Table, names, error) {
	n := names{map[string]int{}, map[string]int{"": 0, inert: 0}}
	var c guard.Checker
	c.Between("GasConstant", r.GasConstant, 1e-3, 1e4)
	c.Optional("FilmCoefficient", r.FilmCoefficient, tiny, 1e12)
	c.Between("Insulation", r.Insulation, 0, 1)
	c.Between("the number of substances", float64(len(r.Substances)), 0, MaxSubstances)
	c.Between("the number of materials", float64(len(r.Materials)), 0, math.MaxUint16)
	var substances []matter.Substance
	for index, def := range r.Substances {
		_, taken := n.substances[def.Name]
		s, err := def.compile(taken, laws.LeastGasCapacity, r.GasConstant)
		c.Note(err)
		s.Blend = slices.IndexFunc(r.Substances, func(other SubstanceDef) bool {
			return other.Name == def.Name || def.Blend != "" && other.Blend == def.Blend
		})
		substances, n.substances[def.Name] = append(substances, s), index
	}
	for index, def := range r.Substances {
		vapour, known := n.substances[cmp.Or(def.Vapour, def.Name)]
		c.Require(known && (def.HeatOfVaporisation == 0 || r.Substances[vapour].GasHeatCapacity > 0), fmt.Sprintf("the vapour of %q is not a gas", def.Name))
		substances[index].Changes.Vapour = vapour
	}
	materials := []matter.Material{{Name: inert}}
	for _, def := range r.Materials {
		if def == (MaterialDef{Name: inert}) {
			continue
		}
		_, taken := n.materials[def.Name]
		m, err := def.compile(taken)
		c.Note(err)
		materials, n.materials[def.Name] = append(materials, m), len(materials)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Air)) {
		_, known := n.substances[name]
		c.Require(known, fmt.Sprintf("Air has %q, which is not a substance", name))
		c.Between("each share of Air", r.Air[name], 0, 1)
	}
	for _, alias := range slices.Sorted(maps.Keys(r.Aliases)) {
		name := r.Aliases[alias]
		c.Require(howMany(addAlias(n.substances, alias, name), addAlias(n.materials, alias, name)) > 0,
			fmt.Sprintf("the alias %q is for %q, which is neither a substance nor a material", alias, name))
	}
	if c.Err != nil {
		return nil, n, c.About(fmt.Sprintf("rules %q", r.Name))
	}
	return matter.NewTable(substances, materials, r.GasConstant, cellVolume, laws.Doublings), n, nil
}

// addAlias reports whether the name is known. An entry's own name always wins over an alias.
func addAlias(indices map[string]int, alias, name string) bool {
	index, known := indices[name]
	if _, taken := indices[alias]; known && !taken {
		indices[alias] = index
	}
	return known
}
