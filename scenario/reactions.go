package scenario

import (
	"cmp"
	"errors"
	"regexp"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// windowSpec holds the keys that reactions and recipes share.
type windowSpec struct {
	MinTemperature form.Quantity `key:"min_temperature" unit:"K" min:"0" doc:"Default: none."`
	MaxTemperature form.Quantity `key:"max_temperature" unit:"K" above:"0" word:"none=0" doc:"Default: none."`
	MinPressure    form.Quantity `key:"min_pressure" unit:"Pa" min:"0" doc:"Default: none."`
	MaxPressure    form.Quantity `key:"max_pressure" unit:"Pa" above:"0" word:"none=0" doc:"Default: none."`
}

func (s *windowSpec) applyWindows(coldest, hottest, least, most *float64) error {
	s.MinTemperature.Override(coldest)
	s.MaxTemperature.Override(hottest)
	s.MinPressure.Override(least)
	s.MaxPressure.Override(most)
	switch {
	case *hottest != 0 && *hottest < *coldest:
		return cmp.Or(s.MaxTemperature, s.MinTemperature).Errorf("the window is empty: `min_temperature` is above `max_temperature`")
	case *most != 0 && *most < *least:
		return cmp.Or(s.MaxPressure, s.MinPressure).Errorf("the window is empty: `min_pressure` is above `max_pressure`")
	}
	return nil
}

type reactionSpec struct {
	form.Spot
	Remove    form.Bool                 `key:"remove" doc:"true deletes the reaction of this name."`
	Reactants form.Table[form.Quantity] `key:"reactants" unit:"mol" min:"0.001" max:"1000" doc:"Moles of each gas. Multiples of 1/8 keep atoms exact."`
	Products  form.Table[form.Quantity] `key:"products" unit:"mol" min:"0.001" max:"1000" doc:"Moles of each gas."`
	Heat      form.Quantity             `key:"heat" unit:"J" doc:"Released by those amounts, at constant volume and 25 °C."`
	Rate      form.Quantity             `key:"rate" unit:"/s" min:"0" doc:"The share of the scarcest reactant that goes in a second."`
	windowSpec
	Catalysts     form.Table[form.Quantity] `key:"catalysts" min:"0" max:"1" doc:"It needs at least these shares of the gas."`
	Inhibitors    form.Table[form.Quantity] `key:"inhibitors" above:"0" max:"1" doc:"It stops above these shares of the gas."`
	Fuel          form.Text                 `key:"fuel" doc:"One of the reactants. With it, the reaction is a fire."`
	Ignition      form.Quantity             `key:"ignition" unit:"K" above:"0" doc:"Of a spark that can light it, or of gas that lights by itself."`
	FlameSpeed    form.Quantity             `key:"flame_speed" unit:"m/s" min:"0" doc:"How fast its flame spreads."`
	Lean          form.Quantity             `key:"lean" min:"0" max:"1" doc:"The least share of fuel that a spark lights."`
	Rich          form.Quantity             `key:"rich" min:"0" doc:"The most moles of fuel to one of oxidiser that a spark lights."`
	LeastOxidiser form.Quantity             `key:"least_oxidiser" min:"0" max:"1" doc:"The least share of oxidiser that a spark lights."`
	SolidFuels    form.List[form.Text]      `key:"solid_fuels" doc:"In place of fuel: materials of floors and bodies that burn."`
	SolidMass     form.Quantity             `key:"solid_mass" unit:"kg" above:"0" doc:"Of solid fuel that goes with the reactants."`
	SolidFormula  form.Text                 `key:"solid_formula" doc:"The atoms in that mass, such as C6H10O5."`
	SolidRate     form.Quantity             `key:"solid_rate" unit:"kg/(m² s)" min:"0" doc:"In place of rate: how fast a solid burns in air."`
	Game          form.Bool                 `key:"game" doc:"true if its atoms need not balance."`
	Kinetics      form.Text                 `key:"kinetics" options:"plasma,nitrous,none" doc:"A part that it plays in a game's law of burning."`
}

func (s *rulesSpec) applyReactions(rules *plenum.Rules) error {
	return revise("reaction", &s.Reactions, &rules.Reactions, func(d *plenum.ReactionDef) *string { return &d.Name },
		func(s *reactionSpec) form.Bool { return s.Remove },
		func(s *reactionSpec, def *plenum.ReactionDef, isNew bool) error {
			if isNew && (!s.Reactants.Given() || !s.Products.Given()) {
				return errors.New("a new reaction needs `reactants` and `products`")
			}
			if err := s.apply(rules, def); err != nil {
				return err
			}
			return s.check(rules, def, isNew)
		})
}

func (s *reactionSpec) apply(rules *plenum.Rules, def *plenum.ReactionDef) (err error) {
	s.Heat.Override(&def.Heat)
	s.Rate.Override(&def.Rate)
	s.SolidRate.Override(&def.Rate)
	s.Ignition.Override(&def.Ignition)
	s.FlameSpeed.Override(&def.FlameSpeed)
	s.Lean.Override(&def.Lean)
	s.Rich.Override(&def.Rich)
	s.LeastOxidiser.Override(&def.LeastOxidiser)
	s.SolidMass.Override(&def.SolidMass)
	if s.Game.Given() {
		def.Game = s.Game.Value
	}
	if def.Kinetics = cmp.Or(s.Kinetics.Value, def.Kinetics); def.Kinetics == "none" {
		def.Kinetics = ""
	}
	if s.Fuel.Given() {
		if def.Fuel, err = findElement(rules, "substance", s.Fuel.Value, asGas); err != nil {
			return s.Fuel.Wrap(err)
		}
	}
	if s.SolidFuels.Given() {
		def.SolidFuels = make([]string, len(s.SolidFuels.Items))
	}
	for i, name := range s.SolidFuels.Items {
		if def.SolidFuels[i], err = findElement(rules, "material", name.Value, asSolid); err != nil {
			return name.Wrap(err)
		}
	}
	return cmp.Or(
		overrideAmounts(rules, s.Reactants, asGas, &def.Reactants), overrideAmounts(rules, s.Products, asGas, &def.Products),
		overrideAmounts(rules, s.Catalysts, asGas, &def.Catalysts), overrideAmounts(rules, s.Inhibitors, asGas, &def.Inhibitors),
		overrideFormula(s.SolidFormula, &def.SolidFormula),
		s.applyWindows(&def.MinTemperature, &def.MaxTemperature, &def.MinPressure, &def.MaxPressure))
}

// check refuses keys that do not go together, in the file's words. The engine checks the atoms.
func (s *reactionSpec) check(rules *plenum.Rules, def *plenum.ReactionDef, isNew bool) error {
	solid := len(def.SolidFuels) > 0
	burns := solid || def.Fuel != ""
	ofSolid := cmp.Or(s.SolidRate.Spot, s.SolidMass.Spot, s.SolidFormula.Spot)
	ofFire := cmp.Or(s.Ignition.Spot, s.FlameSpeed.Spot, s.Lean.Spot, s.Rich.Spot, s.LeastOxidiser.Spot)
	ownRate := !burns || cmp.Or(rules.Burning, "flames") == "flames" // a game's law sets the pace of its fires
	switch {
	case solid && def.Fuel != "":
		return errors.New("has both `fuel` and `solid_fuels`")
	case def.Fuel != "" && def.Reactants[def.Fuel] == 0:
		return cmp.Or(s.Fuel.Spot, s.Reactants.Spot).Errorf("the fuel, %s, must be one of the `reactants`", def.Fuel)
	case !solid && ofSolid.Given():
		return ofSolid.Errorf("needs `solid_fuels`")
	case !burns && ofFire.Given():
		return ofFire.Errorf("needs `fuel` or `solid_fuels`")
	case solid && s.Rate.Given():
		return s.Rate.Errorf("a solid burns at a `solid_rate`, such as 11 g/(m² s)")
	case burns && def.Ignition == 0:
		return errors.New("a fire needs `ignition`, such as 600 °C")
	case solid && (def.SolidMass == 0 || isNew && !s.SolidRate.Given()):
		return errors.New("a solid fuel needs `solid_mass` and `solid_rate`")
	case isNew && !solid && ownRate && !s.Rate.Given():
		return errors.New("a new reaction needs `rate`, such as 5 /s")
	}
	return nil
}

// overrideAmounts replaces a whole table, if it was given.
func overrideAmounts(rules *plenum.Rules, table form.Table[form.Quantity], want state, dst *plenum.Amounts) (err error) {
	if table.Given() {
		*dst, err = amounts(rules, table, want, byMoles)
	}
	return err
}

var formulaForm = regexp.MustCompile(`^([A-Z][a-z]?(\d+(\.\d+)?)?)+$`)

func overrideFormula(text form.Text, dst *string) error {
	if text.Given() && !formulaForm.MatchString(text.Value) {
		return text.Errorf("%.60q is not a formula: write elements and plain counts, as in C2H6O", text.Value)
	}
	*dst = cmp.Or(text.Value, *dst)
	return nil
}
