package scenario

import (
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/plenum/plenum"
)

// A Catalogue lists what a rule set offers to scenarios.
type Catalogue struct {
	Rules                                 Entry // the rule set's own figures and laws
	Substances, Materials, Devices, Pipes []Entry
}

// An Entry is something with a name in a rule set.
type Entry struct {
	Name    string
	Aliases []string
	Figures []Figure // those that it has
}

// A Figure is a value under its key in a rules file.
type Figure struct {
	Key        string
	Value      any    // a float64 in SI units; or an int, bool, string, []string or []float64
	Unit       string // of a float64, as in [Probe]
	Difference bool   // it is the gap between two temperatures
}

// CatalogueOf describes a rule set.
func CatalogueOf(rules *plenum.Rules) Catalogue {
	c := Catalogue{Rules: Entry{Name: rules.Name, Figures: slices.Concat(figuresOf[rulesSpec](*rules), figuresOf[lawsSpec](*rules))}}
	for _, s := range rules.Substances {
		c.Substances = append(c.Substances, Entry{s.Name, aliasesOf(rules, s.Name), figuresOf[substanceSpec](s)})
	}
	for _, m := range rules.Materials {
		c.Materials = append(c.Materials, Entry{m.Name, aliasesOf(rules, m.Name), figuresOf[materialSpec](m)})
	}
	for _, d := range rules.Devices {
		c.Devices = append(c.Devices, Entry{Name: d.Name, Figures: figuresOf[deviceModelSpec](d)})
	}
	for _, p := range rules.Pipes {
		c.Pipes = append(c.Pipes, Entry{Name: p.Name, Figures: figuresOf[pipeModelSpec](p)})
	}
	return c
}

func aliasesOf(rules *plenum.Rules, name string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(rules.Aliases)), func(alias string) bool { return rules.Aliases[alias] != name })
}

// figuresOf reads the fields of a definition that have namesakes in Spec, which gives their keys and units.
func figuresOf[Spec any](def any) (figures []Figure) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Spec]()) {
		key, value := field.Tag.Get("key"), reflect.ValueOf(def).FieldByName(field.Name)
		if key == "" || key == "name" || !value.IsValid() || value.IsZero() {
			continue
		}
		figure := Figure{key, value.Interface(), field.Tag.Get("unit"), field.Tag.Get("difference") != ""}
		switch v := figure.Value.(type) {
		case float64:
			if math.IsInf(v, 0) { // no limit
				continue
			}
		case plenum.Phase:
			figure.Value = v.String()
		case [3]float64:
			figure.Value = v[:]
		case [4]float64:
			figure.Value = v[:]
		case int, bool, string, []string:
		default:
			continue
		}
		figures = append(figures, figure)
	}
	return figures
}
