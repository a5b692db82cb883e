package scenario

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// matterSpec holds the keys that gases and liquids share.
type matterSpec struct {
	Mix         form.Table[form.Quantity] `key:"mix" min:"0" alone:"1" doc:"Shares of each substance, in any scale."`
	Moles       form.Table[form.Quantity] `key:"moles" unit:"mol" min:"0" doc:"In place of mix: the amount of each substance."`
	Mass        form.Table[form.Quantity] `key:"mass" unit:"kg" min:"0" doc:"In place of mix: the mass of each substance."`
	Temperature form.Quantity             `key:"temperature" unit:"K" above:"0" doc:"Default 20 °C."`
}

type gasSpec struct {
	form.Spot
	Name form.Text `short:"true" suggest:"air,space"`
	matterSpec
	Pressure form.Quantity `key:"pressure" unit:"Pa" min:"0" doc:"With mix. Default 101.325 kPa."`
}

type liquidSpec struct {
	form.Spot
	matterSpec
	Depth  form.Quantity `key:"depth" unit:"m" min:"0" doc:"With mix, in the top view: how deep it stands."`
	Fill   form.Quantity `key:"fill" min:"0" max:"1" doc:"With mix: the share of the cell or tank that it fills."`
	Volume form.Quantity `key:"volume" unit:"m³" min:"0" doc:"With mix: its volume."`
	Frozen form.Bool     `key:"frozen" doc:"true for ice, which needs a temperature."`
}

// gas converts a spec. One that was left out, or that amounts to nothing, gives the zero Gas.
func (c *compiler) gas(s *gasSpec) (gas plenum.Gas, err error) {
	if !s.Given() || form.Fold(s.Name.Value) == "vacuum" {
		return gas, nil
	}
	matter := s.matterSpec
	if s.Name.Given() {
		matter.Mix = mixOf(s.Name)
	}
	if gas.Mix, gas.Moles, gas.Mass, err = c.matter(s.Spot, &matter, asGas, s.Pressure.Spot); err != nil {
		return gas, err
	}
	if s.Pressure.Given() && s.Pressure.Value == 0 || len(gas.Mix)+len(gas.Moles)+len(gas.Mass) == 0 {
		return plenum.Gas{}, nil
	}
	if gas.Temperature = s.Temperature.Value; len(gas.Mix) > 0 {
		gas.Pressure = cmp.Or(s.Pressure.Value, plenum.Air().Pressure)
	}
	return gas, nil
}

// mixOf is the mix that a lone name stands for.
func mixOf(name form.Text) form.Table[form.Quantity] {
	return form.Table[form.Quantity]{Spot: name.Spot, Names: []string{name.Value}, Values: []form.Quantity{{Spot: name.Spot, Value: 1}}}
}

// liquid is like gas.
func (c *compiler) liquid(s *liquidSpec) (liquid plenum.Liquid, err error) {
	if !s.Given() {
		return liquid, nil
	}
	want := asLiquid
	if s.Frozen.Value {
		want = asIce
	}
	if liquid.Mix, liquid.Moles, liquid.Mass, err = c.matter(s.Spot, &s.matterSpec, want, s.Depth.Spot, s.Fill.Spot, s.Volume.Spot); err != nil {
		return liquid, err
	}
	switch {
	case s.Mix.Given() && !s.Depth.Given() && !s.Fill.Given() && !s.Volume.Given():
		return liquid, s.Errorf("`mix` needs `depth`, `fill` or `volume`, or in a tile `level`")
	case s.Depth.Given() && c.def.SideView:
		return liquid, s.Depth.Errorf("is for the top view; in the side view give `fill`, such as 50 %%")
	case s.Frozen.Value && !s.Temperature.Given():
		return liquid, s.Frozen.Errorf("needs a `temperature`, such as -10 °C")
	case s.Depth.Value+s.Fill.Value+s.Volume.Value == 0 && len(liquid.Moles)+len(liquid.Mass) == 0:
		return plenum.Liquid{}, nil
	}
	liquid.Depth, liquid.Fill, liquid.Volume = s.Depth.Value, s.Fill.Value, s.Volume.Value
	liquid.Temperature, liquid.Frozen = s.Temperature.Value, s.Frozen.Value
	return liquid, nil
}

// matter reads the one of mix, moles and mass that was given. Sizes are the keys that say
// how much there is of a mix.
func (c *compiler) matter(spot form.Spot, s *matterSpec, want state, sizes ...form.Spot) (mix, moles, mass plenum.Amounts, err error) {
	if err := form.AtMostOne(s.Mix.Spot, s.Moles.Spot, s.Mass.Spot); err != nil {
		return nil, nil, nil, err
	}
	if err := form.AtMostOne(append([]form.Spot{s.Moles.Spot, s.Mass.Spot}, sizes...)...); err != nil {
		return nil, nil, nil, err
	}
	switch {
	case s.Moles.Given():
		moles, err = amounts(&c.rules, s.Moles, want, byMoles)
	case s.Mass.Given():
		mass, err = amounts(&c.rules, s.Mass, want, byMass)
	case s.Mix.Given():
		if mix, err = amounts(&c.rules, s.Mix, want, byMoles); err == nil && len(mix) == 0 {
			err = s.Mix.Errorf("needs a substance with a share above 0")
		}
	default:
		err = spot.Errorf("needs `mix`, `moles` or `mass`, as in {mix: air, pressure: 50 kPa} or {mix: water, depth: 10 cm}")
	}
	return mix, moles, mass, err
}

type basis bool

const byMoles, byMass basis = false, true

// amounts resolves the names in a table, with air standing for its parts. Zeros are left out.
func amounts(rules *plenum.Rules, table form.Table[form.Quantity], want state, by basis) (plenum.Amounts, error) {
	result, seen := plenum.Amounts{}, map[string]bool{}
	for i, amount := range table.Values {
		spot := amount.Spot
		spot.Key = table.Key
		own, err := findElement(rules, "substance", table.Names[i], want, "air")
		if err != nil {
			return nil, spot.Wrap(err)
		}
		if seen[own] {
			return nil, spot.Errorf("%s is given twice", own)
		}
		seen[own] = true
		parts := plenum.Amounts{own: 1}
		if own == "air" {
			parts = airShares(rules, by)
		}
		for name, share := range parts {
			if part := float64(share * amount.Value); part > 0 {
				result[name] += part
			}
		}
	}
	return result, nil
}

func airShares(rules *plenum.Rules, by basis) plenum.Amounts {
	shares := plenum.Amounts{}
	for _, s := range rules.Substances {
		if share, inAir := rules.Air[s.Name]; inAir && by == byMass {
			shares[s.Name] = share * s.MolarMass
		} else if inAir {
			shares[s.Name] = share
		}
	}
	return normalised(shares)
}

// normalised scales shares to add up to 1. It returns nil if they cannot be.
func normalised(shares plenum.Amounts) plenum.Amounts {
	total := 0.0
	for _, name := range slices.Sorted(maps.Keys(shares)) { // a fixed order gives fixed bits
		total += shares[name]
	}
	if total == 0 || math.IsInf(total, 0) {
		return nil
	}
	for name := range shares {
		shares[name] /= total
	}
	return shares
}

func hasGas(g plenum.Gas) bool       { return len(g.Mix)+len(g.Moles)+len(g.Mass) > 0 }
func hasLiquid(l plenum.Liquid) bool { return len(l.Mix)+len(l.Moles)+len(l.Mass) > 0 }
