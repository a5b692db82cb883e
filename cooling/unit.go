package cooling

import (
	"errors"
	"slices"

	"github.com/plenum/plenum/internal/guard"
)

// Def defines a unit. The zero Def is a 70 kg robot with a litre of each fluid and one fan.
type Def struct {
	Mass         float64 // of the body; default 70 kg
	SpecificHeat float64 // of the body; default 100 J/(kg·K)
	Temperature  float64 // of the body; default 293.15 K

	Target   float64 // above which the pump and fans run; default 333.15 K
	Overheat float64 // by which they are at full output, and the unit is Overheated; default 40 K over Target

	Coolant   ReservoirDef // pumped through the body and the radiator
	Lubricant ReservoirDef // passive mass, and the path of passive loss
	MaxFlow   float64      // of the pump; default 5 ml/s

	Fans   []FanDef // default one
	NoFans bool

	Battery BatteryDef // default none

	// Step is the seconds that heat is exchanged over at a time, from 0.01 to 60; default 1.
	// It is part of the model: in a much shorter one, coolant passes too quickly to take its fill of heat.
	Step float64
}

const bodySpecificHeat = 100 // J/(kg·K)

// complete checks a definition and fills in its defaults, leaving the caller's Fans alone.
func (def *Def) complete() error {
	var c guard.Checker
	c.Default("Mass", &def.Mass, 70, small, huge)
	c.Default("SpecificHeat", &def.SpecificHeat, bodySpecificHeat, small, huge)
	c.Default("Temperature", &def.Temperature, roomTemperature, tiny, hottest)
	c.Default("Target", &def.Target, 333.15, tiny, huge)
	c.Default("Overheat", &def.Overheat, def.Target+40, tiny, hottest)
	guard.Require(&c, def.Overheat > def.Target, "Overheat", def.Overheat, "Overheat must be above Target")
	c.Note(def.Coolant.complete("Coolant", coolant, def.Temperature))
	c.Note(def.Lubricant.complete("Lubricant", lubricant, def.Temperature))
	c.Default("MaxFlow", &def.MaxFlow, 5*Millilitre, tiny, huge)
	c.Note(def.Battery.complete())
	c.Default("Step", &def.Step, 1, 0.01, 60)
	guard.Require(&c, len(def.Fans) == 0 || !def.NoFans, "NoFans", def.NoFans, "give Fans or NoFans, not both")
	def.Fans = slices.Clone(def.Fans)
	if len(def.Fans) == 0 && !def.NoFans {
		def.Fans = []FanDef{{}}
	}
	for n := range def.Fans {
		c.Note(def.Fans[n].complete(n))
	}
	return c.About("unit")
}

// Unit is a liquid-cooled machine. Make one with [New], or [Unit.Restore] into a zero Unit. Do not copy it.
type Unit struct {
	mass, specificHeat float64
	body               lump
	components         []attached
	load               Load
	battery            BatteryDef

	coolant, lubricant Reservoir
	maxFlow            float64 // m³/s
	fans               []FanDef
	regulator          regulator
	trouble            Trouble

	step    float64 // s
	carried float64 // s of the next step that have passed
	pending float64 // J of load from those seconds, which the body gains at that step
}

// New makes a unit.
func New(def Def) (*Unit, error) {
	if err := def.complete(); err != nil {
		return nil, err
	}
	u := build(def)
	return &u, nil
}

func build(def Def) Unit {
	return Unit{
		mass: def.Mass, specificHeat: def.SpecificHeat, body: lump{def.Temperature, def.Mass * def.SpecificHeat},
		coolant: newReservoir(def.Coolant, coolant), lubricant: newReservoir(def.Lubricant, lubricant),
		maxFlow: def.MaxFlow, fans: def.Fans, regulator: regulator{target: def.Target, overheat: def.Overheat}, step: def.Step,
		battery: def.Battery,
	}
}

// def describes the unit as it now stands.
func (u *Unit) def() Def {
	return Def{
		Mass: u.mass, SpecificHeat: u.specificHeat, Temperature: u.body.temperature,
		Target: u.regulator.target, Overheat: u.regulator.overheat, Coolant: u.coolant.def(), Lubricant: u.lubricant.def(),
		MaxFlow: u.maxFlow, Fans: slices.Clone(u.fans), NoFans: len(u.fans) == 0, Step: u.step,
		Battery: u.battery,
	}
}

func (u *Unit) made() error {
	if u.step == 0 {
		return errors.New("the Unit must come from New or Restore")
	}
	return nil
}

// Coolant returns the reservoir that is pumped through the body and the radiator.
func (u *Unit) Coolant() *Reservoir { return &u.coolant }

// Lubricant returns the reservoir that trades heat with the body and the air through its walls.
func (u *Unit) Lubricant() *Reservoir { return &u.lubricant }

// StoredHeat returns the J, above absolute zero, in the body, the components and both reservoirs.
// An update changes it by [Account.Net], to within rounding.
func (u *Unit) StoredHeat() float64 {
	heat := u.body.heat() + u.pending + u.coolant.contents.lump().heat() + u.lubricant.contents.lump().heat()
	for _, a := range u.components {
		part, _ := u.read(a.Component) // Update reports bad figures
		heat += part.heat()
	}
	return heat
}

// A ValueError says that a call was given a bad value. It is the same type as plenum.ValueError.
type ValueError = guard.ValueError
