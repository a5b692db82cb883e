package scenario

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// statesSpec holds a substance's keys for changes of state.
type statesSpec struct {
	MeltingPoint          form.Quantity        `key:"melting_point" unit:"K" above:"0" doc:"With it, the substance melts and freezes."`
	HeatOfFusion          form.Quantity        `key:"heat_of_fusion" unit:"J/mol" min:"0" doc:"Taken up in melting."`
	BoilingPoint          form.Quantity        `key:"boiling_point" unit:"K" above:"0" doc:"With it, the substance evaporates and condenses."`
	HeatOfVaporisation    form.Quantity        `key:"heat_of_vaporisation" unit:"J/mol" min:"0" doc:"The enthalpy at the boiling point."`
	CriticalTemperature   form.Quantity        `key:"critical_temperature" unit:"K" above:"0" doc:"Above it there is no liquid."`
	CriticalPressure      form.Quantity        `key:"critical_pressure" unit:"Pa" above:"0" doc:"The saturation pressure there."`
	Curve                 form.List[form.Text] `key:"curve" doc:"Wagner's four coefficients; under the law ratios, A and B of A·T^B kPa."`
	LeastPressure         form.Quantity        `key:"least_pressure" unit:"Pa" min:"0" doc:"Under the law ratios: below it, the gas never condenses."`
	Vapour                form.Text            `key:"vapour" doc:"Under the law ratios: the gas that it evaporates to. Default: itself."`
	CellLiquidTemperature form.Quantity        `key:"cell_liquid_temperature" unit:"K" above:"0" doc:"Under the law ratios: in a cell, its liquid is as dense as its gas at this and the critical pressure."`
}

func (s *statesSpec) applyStates(def *plenum.SubstanceDef) error {
	s.MeltingPoint.Override(&def.MeltingPoint)
	s.HeatOfFusion.Override(&def.HeatOfFusion)
	s.BoilingPoint.Override(&def.BoilingPoint)
	s.HeatOfVaporisation.Override(&def.HeatOfVaporisation)
	s.CriticalTemperature.Override(&def.CriticalTemperature)
	s.CriticalPressure.Override(&def.CriticalPressure)
	s.LeastPressure.Override(&def.LeastPressure)
	s.CellLiquidTemperature.Override(&def.CellLiquidTemperature)
	if s.Curve.Given() {
		if n := len(s.Curve.Items); n != 2 && n != len(def.Curve) {
			return s.Curve.Errorf("needs four numbers, or two under the law ratios, not %d", n)
		}
		clear(def.Curve[:])
	}
	for i, text := range s.Curve.Items {
		v, err := strconv.ParseFloat(strings.ReplaceAll(text.Value, "−", "-"), 64)
		if err != nil || v-v != 0 {
			return text.Errorf("%.60q is not a plain number", text.Value)
		}
		def.Curve[i] = v
	}
	switch has := statesOf(def); {
	case s.MeltingPoint.Given() && (has&asIce == 0 || has&asLiquid == 0):
		return s.MeltingPoint.Errorf("needs `liquid_density` and `ice_density` too")
	case s.HeatOfFusion.Given() && def.MeltingPoint == 0:
		return s.HeatOfFusion.Errorf("needs `melting_point` too")
	case s.BoilingPoint.Given() && (has&asGas == 0 || has&asLiquid == 0):
		return s.BoilingPoint.Errorf("needs `gas_heat_capacity` and `liquid_density` too")
	case s.BoilingPoint.Given() && def.HeatOfVaporisation == 0:
		return s.BoilingPoint.Errorf("needs `heat_of_vaporisation` too")
	case s.HeatOfVaporisation.Given() && def.BoilingPoint == 0 && def.Curve == [4]float64{}:
		return s.HeatOfVaporisation.Errorf("needs `boiling_point` too, or under the law ratios a `curve`")
	}
	return nil
}

// applyVapours comes after all the substances, any of which may be named.
func (s *rulesSpec) applyVapours(rules *plenum.Rules) error {
	known := substanceNames(rules)
	for i, spec := range s.Substances.Values {
		if !spec.Vapour.Given() {
			continue
		}
		gas, err := findElement(rules, "substance", spec.Vapour.Value, asGas)
		if err != nil {
			return spec.Vapour.Wrap(err)
		}
		rules.Substances[slices.Index(known, ownName(rules, known, s.Substances.Names[i]))].Vapour = gas
	}
	return nil
}

type transitionSpec struct {
	form.Spot
	Remove form.Bool     `key:"remove" doc:"true deletes the element's inherited transitions."`
	Above  thresholdSpec `key:"above" doc:"What it becomes when heated."`
	Below  thresholdSpec `key:"below" doc:"What it becomes when cooled."`
}

type thresholdSpec struct {
	form.Spot
	Temperature form.Quantity `key:"temperature" unit:"K" above:"0" need:"true" doc:"The threshold."`
	To          form.Text     `key:"to" need:"true" doc:"A substance or a material."`
	ByProduct   form.Text     `key:"by_product" doc:"Another, that takes a share of the mass."`
	Share       form.Quantity `key:"share" above:"0" max:"1" doc:"Of the mass, that is by-product."`
}

const asAnything = asSubstance | asSolid

func (s *rulesSpec) applyTransitions(rules *plenum.Rules) error {
	seen := map[string]bool{}
	for i, spec := range s.Transitions.Values {
		from, err := findElement(rules, "element", s.Transitions.Names[i], asAnything)
		switch {
		case err != nil:
			return spec.Wrap(err)
		case seen[from]:
			return spec.Errorf("%s is given twice", from)
		case rules.States != "thresholds":
			return spec.Errorf("transitions need `laws: {states: thresholds}`; under the law %s, give the substance a `melting_point` or `boiling_point`", cmp.Or(rules.States, "vapour"))
		case !spec.Remove.Given() && !spec.Above.Given() && !spec.Below.Given():
			return spec.Errorf("needs `above`, `below` or `remove`")
		}
		seen[from] = true
		rules.Transitions = slices.DeleteFunc(rules.Transitions, func(t plenum.TransitionDef) bool {
			return t.From == from && (spec.Remove.Value || t.Above != 0 && spec.Above.Given() || t.Below != 0 && spec.Below.Given())
		})
		if err := cmp.Or(
			spec.Above.add(rules, plenum.TransitionDef{From: from, Above: spec.Above.Temperature.Value}),
			spec.Below.add(rules, plenum.TransitionDef{From: from, Below: spec.Below.Temperature.Value}),
		); err != nil {
			return err
		}
	}
	return nil
}

func (s *thresholdSpec) add(rules *plenum.Rules, def plenum.TransitionDef) (err error) {
	if !s.Given() {
		return nil
	}
	if s.ByProduct.Given() != s.Share.Given() {
		return s.Wrap(errors.New("`by_product` and `share` go together"))
	}
	if def.To, err = findElement(rules, "element", s.To.Value, asAnything); err != nil {
		return s.To.Wrap(err)
	}
	if def.Share = s.Share.Value; s.ByProduct.Given() {
		def.ByProduct, err = findElement(rules, "element", s.ByProduct.Value, asAnything)
	}
	rules.Transitions = append(rules.Transitions, def)
	return s.ByProduct.Wrap(err)
}
