package rulefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/textfile"
	"github.com/plenum/plenum/internal/units"
)

// DeviceNames lists the models of device, in the rule set's order.
func DeviceNames(rules *plenum.Rules) (names []string) {
	for _, m := range rules.Devices {
		names = append(names, m.Name)
	}
	return names
}

// PipeNames lists the models of pipe, in the rule set's order.
func PipeNames(rules *plenum.Rules) (names []string) {
	for _, m := range rules.Pipes {
		names = append(names, m.Name)
	}
	return names
}

// WireNames lists the models of wire, in the rule set's order.
func WireNames(rules *plenum.Rules) (names []string) {
	for _, m := range rules.Wires {
		names = append(names, m.Name)
	}
	return names
}

// ModelNames lists the models of pipe, wire and device.
func ModelNames(rules *plenum.Rules) []string {
	return slices.Concat(PipeNames(rules), WireNames(rules), DeviceNames(rules))
}

// SubstanceNames lists the substances, in the rule set's order.
func SubstanceNames(rules *plenum.Rules) (names []string) {
	for _, s := range rules.Substances {
		names = append(names, s.Name)
	}
	return names
}

// MaterialNames lists the materials, in the rule set's order.
func MaterialNames(rules *plenum.Rules) (names []string) {
	for _, m := range rules.Materials {
		names = append(names, m.Name)
	}
	return names
}

// locateEntry says where a rules file's entry goes among the known ones, and which of them it
// starts as a copy of. An index past the end means a new entry.
func locateEntry(rules *plenum.Rules, what string, known []string, name string, like form.Text, seen map[string]bool) (at, from int, err error) {
	if seen[name] {
		return 0, 0, fmt.Errorf("the %s %q is given twice", what, name)
	}
	seen[name] = true
	at = slices.Index(known, name)
	if at < 0 {
		at = len(known)
	}
	if !like.Given() {
		return at, at, nil
	}
	want := AsSubstance
	if what == "material" {
		want = AsSolid
	}
	own, err := FindElement(rules, what, like.Value, want)
	return at, slices.Index(known, own), like.Wrap(err)
}

// copyEntry carries out what placeIn decided, and returns the entry.
func copyEntry[T any](list *[]T, at, from int) *T {
	if at == len(*list) {
		*list = append(*list, *new(T))
	}
	(*list)[at] = (*list)[from]
	return &(*list)[at]
}

// mergeEntries adds, changes and removes the entries of a list by name. An entry's `remove` is taken by removal.
func mergeEntries[Spec, Def any](what string, table *form.Table[Spec], list *[]Def, nameOf func(*Def) *string,
	removal func(*Spec) form.Bool, apply func(entry *Spec, def *Def, isNew bool) error) error {
	seen := map[string]bool{}
	for i, name := range table.Names {
		entry := &table.Values[i]
		spot := any(entry).(form.Placed).Where()
		var known []string
		for j := range *list {
			known = append(known, *nameOf(&(*list)[j]))
		}
		at, unknown := form.Find(what, name, known)
		switch {
		case strings.TrimSpace(name) == "":
			return spot.Errorf("the %s needs a name", what)
		case seen[form.Fold(name)]:
			return spot.Errorf("the %s %q is given twice", what, name)
		case removal(entry).Value && unknown != nil:
			return spot.Wrap(unknown)
		case len(known) == maxEntries && unknown != nil:
			return spot.Errorf("passes the limit of %d entries", maxEntries)
		}
		seen[form.Fold(name)] = true
		if removal(entry).Value {
			*list = slices.Delete(*list, at, at+1)
			continue
		}
		if unknown != nil {
			at, *list = len(known), append(*list, *new(Def))
			*nameOf(&(*list)[at]) = name
		}
		if err := apply(entry, &(*list)[at], unknown != nil); err != nil {
			return spot.Wrap(withNearest(err, name, known))
		}
	}
	return nil
}

func errIncomplete(what, keys string) error {
	return fmt.Errorf("a new %s needs %s, or `like`", what, keys)
}

// withNearest adds a hint to err if a new name looks like a slip for a known one.
func withNearest(err error, name string, known []string) error {
	if best := units.Closest(name, known); best != "" && best != name {
		return fmt.Errorf("%w (did you mean %q?)", err, best)
	}
	return err
}

// cannotRead moves readFile's error to the line that names the file.
func cannotRead(name form.Text, err error) error {
	if e, ok := errors.AsType[*textfile.Error](err); ok {
		return name.Errorf("cannot read %s: %w", e.File, e.Err)
	}
	return name.Wrap(err)
}

// entryOf returns the first entry whose name passes the test, or nil.
func entryOf[T any](table *form.Table[T], test func(string) bool) form.Placed {
	if i := slices.IndexFunc(table.Names, test); i >= 0 {
		return any(&table.Values[i]).(form.Placed)
	}
	return nil
}
