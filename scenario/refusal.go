package scenario

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

var (
	refusedFigure = regexp.MustCompile(`(\w+) must be from (\S+) to (\S+), not (\S+)$`)
	refusedEntry  = regexp.MustCompile(`(substance|material|reaction|item|recipe for|transition from) "([^"]*)": `)
)

type placed interface{ Where() form.Spot }

// placeRefusal moves the engine's refusal of a figure to the key that gave it, which is the
// spec's field of the same name. It places any other error at the spec.
func placeRefusal(spec placed, err error) error {
	if err == nil {
		return nil
	}
	m, fields := refusedFigure.FindStringSubmatch(err.Error()), reflect.ValueOf(spec).Elem()
	if m == nil {
		return spec.Where().Wrap(err)
	}
	if field, ok := fields.Type().FieldByName(m[1]); ok {
		if key, ok := fields.FieldByIndex(field.Index).Interface().(placed); ok && key.Where().Given() {
			most := strings.TrimSpace(m[3] + " " + field.Tag.Get("unit"))
			return key.Where().Errorf("must be from %s to %s, not %s", m[2], most, m[4])
		}
	}
	return spec.Where().Wrap(err)
}

// refusedPart returns the entry that the engine's error is about, or else the rules.
func (s *rulesSpec) refusedPart(rules *plenum.Rules, err error) placed {
	m := refusedEntry.FindStringSubmatch(err.Error())
	if m == nil {
		return s
	}
	isIt := func(name string) bool { return ownName(rules, m[2:], name) == form.Fold(m[2]) }
	return cmp.Or(map[string]placed{
		"substance": entryOf(&s.Substances, isIt), "material": entryOf(&s.Materials, isIt),
		"reaction": entryOf(&s.Reactions, isIt), "transition from": entryOf(&s.Transitions, isIt),
		"item": entryOf(&s.Items, isIt), "recipe for": entryOf(&s.Recipes, isIt),
	}[m[1]], s.culprit(rules, m[2]))
}

// culprit returns the substance whose change may have upset an inherited reaction or transition, or else the rules.
func (s *rulesSpec) culprit(rules *plenum.Rules, entry string) placed {
	involved := map[string]bool{}
	for _, r := range rules.Reactions {
		for _, name := range substanceNames(rules) {
			involved[name] = involved[name] || r.Name == entry && r.Reactants[name]+r.Products[name] > 0
		}
	}
	for _, t := range rules.Transitions {
		if t.From == entry {
			involved[t.From], involved[t.To], involved[t.ByProduct] = true, true, true
		}
	}
	return cmp.Or[placed](entryOf(&s.Substances, func(name string) bool { return involved[ownName(rules, substanceNames(rules), name)] }), s)
}

// entryOf returns the first entry whose name passes the test, or nil.
func entryOf[T any](table *form.Table[T], test func(string) bool) placed {
	if i := slices.IndexFunc(table.Names, test); i >= 0 {
		return any(&table.Values[i]).(placed)
	}
	return nil
}
