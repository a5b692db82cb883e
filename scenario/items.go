package scenario

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// oreSpec is an entry of `items`.
type oreSpec struct {
	form.Spot
	Remove      form.Bool                 `key:"remove" doc:"true deletes the item of this name."`
	FlashPoint  form.Quantity             `key:"flash_point" unit:"K" above:"0" doc:"At which a furnace takes it. Needed for a new item."`
	Temperature form.Quantity             `key:"temperature" unit:"K" above:"0" doc:"Its own. Default 0 °C."`
	Gas         form.Table[form.Quantity] `key:"gas" unit:"mol" min:"0" doc:"Moles of each gas that a unit releases."`
	Liquid      form.Table[form.Quantity] `key:"liquid" unit:"mol" min:"0" doc:"Moles of each liquid that a unit releases."`
	Reagent     form.Text                 `key:"reagent" doc:"The item whose reagent it leaves."`
	Ingot       form.Bool                 `key:"ingot" doc:"It takes 45 J for each kelvin of its flash point, and releases nothing."`
	Melts       form.Bool                 `key:"melts" doc:"In a pile too, not only in a furnace."`
}

type recipeSpec struct {
	form.Spot
	Remove   form.Bool                 `key:"remove" doc:"true deletes the recipe for this product."`
	Reagents form.Table[form.Quantity] `key:"reagents" above:"0" alone:"1" doc:"Shares by mass, in any scale. Needed for a new recipe."`
	windowSpec
}

// findItem returns the rule set's own name for an item.
func findItem(rules *plenum.Rules, name string) (string, error) {
	if len(rules.Items) == 0 {
		return "", fmt.Errorf("the rules %s have no items; use `rules: stationeers`, or add `items`", rules.Name)
	}
	var known []string
	for _, item := range rules.Items {
		known = append(known, item.Name)
	}
	i, err := form.Find("item", name, known)
	return known[i], err
}

func (s *rulesSpec) applyItems(rules *plenum.Rules) error {
	err := revise("item", &s.Items, &rules.Items, func(d *plenum.ItemDef) *string { return &d.Name },
		func(s *oreSpec) form.Bool { return s.Remove },
		func(s *oreSpec, def *plenum.ItemDef, _ bool) error { return s.apply(rules, def) })
	if err != nil {
		return err
	}
	// Reagents come last, as they may name any item.
	for i := range rules.Items {
		def := &rules.Items[i]
		if spec, ok := entryOf(&s.Items, func(name string) bool { return form.Fold(name) == def.Name }).(*oreSpec); ok && spec.Reagent.Given() {
			if def.Reagent, err = findItem(rules, spec.Reagent.Value); err != nil {
				return spec.Reagent.Wrap(err)
			}
		}
		if err := s.stillThere(def.Reagent, "the item "+def.Name); err != nil {
			return err
		}
	}
	return nil
}

// stillThere fails if the file removes an item that something needs.
func (s *rulesSpec) stillThere(item, user string) error {
	if spec, ok := entryOf(&s.Items, func(name string) bool { return form.Fold(name) == item }).(*oreSpec); ok && spec.Remove.Value {
		return spec.Errorf("cannot be removed, as %s needs it", user)
	}
	return nil
}

func (s *oreSpec) apply(rules *plenum.Rules, def *plenum.ItemDef) error {
	def.Name = form.Fold(def.Name)
	s.FlashPoint.Override(&def.FlashPoint)
	s.Temperature.Override(&def.Temperature)
	if s.Ingot.Given() {
		def.Ingot = s.Ingot.Value
	}
	if s.Melts.Given() {
		def.Melts = s.Melts.Value
	}
	if def.FlashPoint == 0 {
		return errors.New("a new item needs `flash_point`")
	}
	if released := cmp.Or(s.Gas.Spot, s.Liquid.Spot); def.Ingot && released.Given() {
		return released.Errorf("an ingot releases nothing")
	}
	return cmp.Or(overrideAmounts(rules, s.Gas, asGas, &def.Gas), overrideAmounts(rules, s.Liquid, asLiquid, &def.Liquid))
}

func (s *rulesSpec) applyRecipes(rules *plenum.Rules) error {
	err := revise("recipe", &s.Recipes, &rules.Recipes, func(d *plenum.RecipeDef) *string { return &d.Product },
		func(s *recipeSpec) form.Bool { return s.Remove },
		func(s *recipeSpec, def *plenum.RecipeDef, _ bool) error { return s.apply(rules, def) })
	for _, recipe := range rules.Recipes {
		for _, name := range s.Items.Names {
			if item := form.Fold(name); item == recipe.Product || recipe.Reagents[item] > 0 {
				err = cmp.Or(err, s.stillThere(item, "the recipe for "+recipe.Product))
			}
		}
	}
	return err
}

func (s *recipeSpec) apply(rules *plenum.Rules, def *plenum.RecipeDef) (err error) {
	if def.Product, err = findItem(rules, def.Product); err != nil {
		return fmt.Errorf("a product must be among the `items`: %w", err)
	}
	if s.Reagents.Given() {
		def.Reagents = plenum.Amounts{}
	}
	for i, share := range s.Reagents.Values {
		item, err := findItem(rules, s.Reagents.Names[i])
		if err != nil {
			return share.Wrap(err)
		}
		if def.Reagents[item] > 0 {
			return share.Errorf("%s is given twice", item)
		}
		def.Reagents[item] = share.Value
	}
	if len(def.Reagents) == 0 {
		return errors.New("needs `reagents`")
	}
	return s.applyWindows(&def.MinTemperature, &def.MaxTemperature, &def.MinPressure, &def.MaxPressure)
}
