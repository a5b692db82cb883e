package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/describe"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/report"
	"github.com/plenum/plenum/internal/scenario/rulefile"
	"github.com/plenum/plenum/scenario"
)

var listKinds = []string{"examples", "rules", "substances", "materials", "devices", "pipes", "wires"}

type listCommand struct {
	Kind  string `arg:"" optional:"" predictor:"kind" help:"One of ${lists} (default: the names of them all)."`
	Name  string `arg:"" optional:"" predictor:"entry" help:"Print all the figures of this one."`
	Rules string `placeholder:"NAME" help:"A rule set, or the path of a rules file (default: physical)."`
	JSON  bool   `help:"Print JSON, in SI units."`
}

func (c *listCommand) Run() error {
	all, err := listings(c.Rules)
	if err != nil {
		return err
	}
	if c.Kind != "" {
		kind, err := pickKind(c.Kind)
		if err != nil {
			return c.suggest(c.Kind, err)
		}
		all = all[kind : kind+1]
	}
	if c.Name != "" {
		entry, err := pickEntry(all[0], c.Name)
		if err != nil {
			return c.suggest(c.Name, err)
		}
		all[0].Entries = []describe.Entry{entry}
	}
	switch {
	case c.JSON:
		return report.WriteListingsJSON(stdout, all)
	case c.Name != "":
		return report.WriteEntry(stdout, all[0].Entries[0])
	case c.Kind != "":
		return all[0].WriteText(stdout)
	}
	return report.WriteNames(stdout, all)
}

// suggest adds to an error the commands that would show a name, if it is in other lists or under other rules.
func (c *listCommand) suggest(name string, err error) error {
	suggested := map[string]bool{}
	for _, rules := range append([]string{c.Rules}, plenum.RuleSets()...) {
		all, _ := listings(rules) // these have loaded before, or are built in
		for _, l := range all {
			entry, unknown := pickEntry(l, name)
			if unknown != nil || suggested[l.Kind] {
				continue
			}
			suggested[l.Kind], err = true, fmt.Errorf("%w\nTry: plenum list %s %s", err, l.Kind, entry.Name)
			if rules != "" && l.Rules != "" {
				err = fmt.Errorf("%w --rules %s", err, rules)
			}
		}
	}
	return err
}

// listings follows the order of listKinds. If no rules are named, it has every rule set and the entries of the default.
func listings(named string) ([]report.Listing, error) {
	sets := plenum.RuleSets()
	if named != "" {
		sets = []string{named}
	}
	var catalogues []describe.Catalogue
	var ruleSets, examples []describe.Entry
	for _, name := range sets {
		rules, err := loadRules(name)
		if err != nil {
			return nil, err
		}
		c := rulefile.Catalogue(&rules)
		catalogues, ruleSets = append(catalogues, c), append(ruleSets, c.Rules)
	}
	for _, e := range scenario.Examples() {
		examples = append(examples, describe.Entry{Name: e.Name, Figures: []describe.Figure{{Key: "title", Value: e.Title}}})
	}
	c, rules := catalogues[0], ruleSets[0].Name
	return []report.Listing{
		{Kind: "examples", Entries: examples, Columns: []string{"title"}},
		{Kind: "rules", Entries: ruleSets, Columns: strings.Fields("tick cell_width cell_height flow conduction burning states")},
		{
			Kind:    "substances",
			Rules:   rules,
			Entries: c.Substances,
			Columns: strings.Fields("molar_mass gas_heat_capacity liquid_heat_capacity liquid_density melting_point boiling_point conductivity"),
		},
		{Kind: "materials", Rules: rules, Entries: c.Materials, Columns: strings.Fields("density specific_heat conductivity emissivity wall_mass")},
		{Kind: "devices", Rules: rules, Entries: c.Devices},
		{Kind: "pipes", Rules: rules, Entries: c.Pipes},
		{Kind: "wires", Rules: rules, Entries: c.Wires},
	}, nil
}

// pickKind also takes the singular, and "rule sets".
func pickKind(typed string) (int, error) {
	stem := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(typed)), "s")
	if i := slices.Index(listKinds, strings.TrimRight(strings.TrimSuffix(stem, "set"), " -_")+"s"); i >= 0 {
		return i, nil
	}
	return form.Find("list", typed, listKinds)
}

func pickEntry(l report.Listing, typed string) (describe.Entry, error) {
	var names []string
	var owners []describe.Entry
	for _, e := range l.Entries {
		names, owners = append(names, e.Name), append(owners, e)
	}
	for _, e := range l.Entries {
		for _, alias := range e.Aliases {
			names, owners = append(names, alias), append(owners, e)
		}
	}
	what := cmp.Or(map[string]string{"rules": "rule set"}[l.Kind], strings.TrimSuffix(l.Kind, "s"))
	i, err := form.Find(what, typed, names)
	switch {
	case err == nil:
		return owners[i], nil
	case l.Rules != "":
		return describe.Entry{}, fmt.Errorf("under the rules %s: %w", l.Rules, err)
	}
	return describe.Entry{}, err
}

// loadRules takes the name of a rule set or the path of a rules file.
func loadRules(name string) (plenum.Rules, error) {
	sets := plenum.RuleSets()
	i, err := form.Find("rule set", name, sets)
	switch {
	case err == nil:
		return plenum.RuleSet(sets[i])
	case isBareName(name):
		return plenum.Rules{}, err
	}
	return scenario.LoadRules(name)
}
