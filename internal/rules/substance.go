package rules

import (
	"cmp"

	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/matter"
)

// SubstanceDef describes something that flows. It has only the phases whose figures are given.
type SubstanceDef struct {
	Name               string
	MolarMass          float64 // kg/mol
	GasHeatCapacity    float64 // J/(mol·K), at constant volume
	LiquidHeatCapacity float64 // J/(mol·K)
	LiquidDensity      float64 // kg/m³
	IceHeatCapacity    float64 // J/(mol·K)
	IceDensity         float64 // kg/m³
	Conductivity       float64 // W/(m·K); only the laws "elements" use it
	Viscosity          float64 // Pa·s, of its liquid; default 0.001, as water
	GasViscosity       float64 // Pa·s at 300 K, for pipes with a diameter; default 1.85e-5, as air
	Blend              string  // liquids with the same one mix; from the side, the others settle in layers
	Formula            string  // such as "CH4": another name for it, and the atoms that reactions must balance

	// HotHeatCapacities are those of its gas at some rising temperatures above 300 K. They are joined by straight lines, and
	// none counts as less than GasHeatCapacity. Up to 400 K, and without any, its heat capacity is constant.
	HotHeatCapacities []HeatCapacityPoint
	// With an Entropy, a gas takes part in chemical equilibrium if its Formula is O2, N2, H2, H2O, CO, CO2 or that of a hydrocarbon.
	// Both are of the ideal gas at 298.15 K and 100 kPa.
	HeatOfFormation float64 // J/mol, the enthalpy
	Entropy         float64 // J/(mol·K)

	// With these it melts and freezes.
	MeltingPoint float64 // K
	HeatOfFusion float64 // J/mol
	// With these it evaporates and condenses. The heat is the enthalpy, in J/mol, at the boiling point.
	BoilingPoint, HeatOfVaporisation float64
	// Optional: the critical point, and the four coefficients of Wagner's equation with the powers
	// 1, 1.5, 2.5 and 5. Without them it boils at one atmosphere at BoilingPoint.
	// Under the law "ratios", the first two are A and B of A·T^B kPa.
	CriticalTemperature, CriticalPressure float64
	Curve                                 [4]float64

	// These are for the law "ratios".
	LeastPressure float64 // Pa under which it never condenses
	Vapour        string  // the gas that it evaporates to; default itself
	// In a cell, its liquid is as dense as its gas at the critical pressure and these kelvin.
	CellLiquidTemperature float64
}

func (def *SubstanceDef) compile(taken bool, minCapacity, gasConstant float64) (matter.Substance, error) {
	var c guard.Checker
	guard.Require(&c, def.Name != "" && def.Name != Air, "Name", def.Name, `its name must not be empty or "air"`)
	guard.Require(&c, !taken, "Name", def.Name, "it is defined twice")
	c.Between("MolarMass", def.MolarMass, 1e-6, 1e3)
	c.Optional("Conductivity", def.Conductivity, guard.Tiny, 1e12)
	c.Optional("GasHeatCapacity", def.GasHeatCapacity, minCapacity*gasConstant, 1e7)
	c.Optional("Viscosity", def.Viscosity, 1e-9, 1e12)
	c.Optional("GasViscosity", def.GasViscosity, 1e-9, 1)
	checkThermochemistry(&c, def.GasHeatCapacity, def.HotHeatCapacities, def.HeatOfFormation, def.Entropy)
	s := matter.Substance{Name: def.Name, MolarMass: def.MolarMass, Conductivity: def.Conductivity, Viscosity: cmp.Or(def.Viscosity, 1e-3)}
	s.HeatCapacity[matter.Gas], s.GasViscosity = def.GasHeatCapacity, cmp.Or(def.GasViscosity, 1.85e-5)
	condensed := func(phase matter.Phase, name string, capacity, density float64) {
		if density != 0 {
			c.Between(name+"Density", density, 1e-3, 1e7)
			c.Between(name+"HeatCapacity", capacity, 1e-3, 1e7)
			s.HeatCapacity[phase], s.MolarVolume[phase] = capacity, def.MolarMass/density
		}
	}
	condensed(matter.Liquid, "Liquid", def.LiquidHeatCapacity, def.LiquidDensity)
	condensed(matter.Ice, "Ice", def.IceHeatCapacity, def.IceDensity)
	s.Changes = def.changes(&c)
	c.Optional("CellLiquidTemperature", def.CellLiquidTemperature, 1, guard.MaxKelvin)
	if def.CellLiquidTemperature > 0 && c.Err == nil {
		guard.Require(&c, def.CriticalPressure > 0 && def.LiquidDensity > 0, "CellLiquidTemperature", def.CellLiquidTemperature,
			"CellLiquidTemperature needs CriticalPressure and LiquidDensity")
		const compressed = 7990.0 / 8000
		s.Swelling = gasConstant * def.CellLiquidTemperature / def.CriticalPressure * compressed / s.MolarVolume[matter.Liquid]
	}
	return s, guard.About(c.Err, "substance", def.Name)
}

func (def *SubstanceDef) changes(c *guard.Checker) matter.Changes {
	c.Optional("MeltingPoint", def.MeltingPoint, 1e-3, 1e6)
	c.Optional("HeatOfFusion", def.HeatOfFusion, 1e-3, 1e8)
	c.Optional("HeatOfVaporisation", def.HeatOfVaporisation, 1e-3, 1e8)
	c.Optional("BoilingPoint", def.BoilingPoint, 1e-3, 1e6)
	c.Optional("CriticalTemperature", def.CriticalTemperature, max(def.BoilingPoint, def.MeltingPoint, 1e-3), 1e6)
	c.Between("CriticalPressure", def.CriticalPressure, 0, 1e12)
	c.Between("LeastPressure", def.LeastPressure, 0, def.CriticalPressure)
	c.Between("Curve", def.Curve[0]+def.Curve[1]+def.Curve[2]+def.Curve[3], -1e6, 1e6)
	guard.Require(c, def.Curve == [4]float64{} || def.CriticalTemperature > 0 && def.CriticalPressure > 0, "Curve", def.Curve,
		"a Curve needs CriticalTemperature and CriticalPressure")
	guard.Require(c, def.HeatOfVaporisation == 0 || def.BoilingPoint > 0 || def.LeastPressure > 0, "HeatOfVaporisation", def.HeatOfVaporisation,
		"HeatOfVaporisation needs a BoilingPoint")
	critical := cmp.Or(def.CriticalTemperature, 1.6*def.BoilingPoint)
	guard.Require(c, def.BoilingPoint == 0 || def.MeltingPoint < 0.99*critical, "MeltingPoint", def.MeltingPoint,
		"MeltingPoint must be below the critical temperature")
	guard.Require(c, def.HeatOfVaporisation == 0 || def.LiquidDensity > 0, "HeatOfVaporisation", def.HeatOfVaporisation,
		"HeatOfVaporisation needs the figures for a liquid")
	guard.Require(c, def.HeatOfFusion == 0 || def.MeltingPoint > 0 && def.IceDensity > 0, "HeatOfFusion", def.HeatOfFusion,
		"HeatOfFusion needs a MeltingPoint and the figures for ice")
	return matter.Changes{
		MeltingPoint: def.MeltingPoint, HeatOfFusion: def.HeatOfFusion, BoilingPoint: def.BoilingPoint, HeatOfVaporisation: def.HeatOfVaporisation,
		CriticalTemperature: def.CriticalTemperature, CriticalPressure: def.CriticalPressure, Curve: def.Curve, LeastPressure: def.LeastPressure,
	}
}
