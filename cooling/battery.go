package cooling

import (
	"math"

	"github.com/plenum/plenum/internal/battery"
	"github.com/plenum/plenum/internal/guard"
)

// BatteryDef defines a unit's battery. It is the battery of a world's circuits, with the usual losses:
// 2 % more than it gives, and 5 % of what it takes. Those and its SelfDischarge heat the body.
type BatteryDef struct {
	Capacity      float64 // J; with none the unit has no battery, and all the power that it wants
	Used          float64 // J by which it is short of full
	Power         float64 // the most W that it gives; default 2,000
	ChargePower   float64 // the most W that it takes; default Power
	SelfDischarge float64 // W that it loses, while it holds anything
}

func (def *BatteryDef) complete() error {
	var c guard.Checker
	if def.Capacity == 0 {
		guard.Require(&c, *def == BatteryDef{}, "Capacity", def.Capacity, "give a Capacity")
		return guard.About(c.Err, "Battery", "")
	}
	c.Between("Capacity", def.Capacity, tiny, huge)
	c.Between("Used", def.Used, 0, def.Capacity)
	c.Default("Power", &def.Power, 2000, tiny, huge)
	c.Default("ChargePower", &def.ChargePower, def.Power, tiny, huge)
	c.Between("SelfDischarge", def.SelfDischarge, 0, huge)
	return guard.About(c.Err, "Battery", "")
}

// model returns the battery as it stands. With no Capacity it has only its losses, for a game that keeps the charge itself.
func (def *BatteryDef) model() battery.Battery {
	return battery.Battery{
		Capacity: def.Capacity, Stored: def.Capacity - def.Used, Power: def.Power, ChargePower: def.ChargePower,
		ChargeLoss: battery.DefaultChargeLoss, DischargeLoss: battery.DefaultDischargeLoss, SelfDischarge: def.SelfDischarge,
	}
}

func (u *Unit) hasBattery() bool { return u.battery.Capacity > 0 }

// Battery returns the J that the unit's battery holds, and the most that it can. Both are 0 if it has none.
func (u *Unit) Battery() (stored, capacity float64) {
	return u.battery.model().Stored, u.battery.Capacity
}

// SetCharge makes the battery hold a share of its capacity, from 0 to 1.
func (u *Unit) SetCharge(share float64) error {
	var c guard.Checker
	guard.Require(&c, u.hasBattery(), "share", share, "the unit has no battery")
	c.Between("share", share, 0, 1)
	if c.Err == nil {
		u.battery.Used = (1 - share) * u.battery.Capacity
	}
	return c.Err
}

// Demand returns the W that the unit would draw from a supply with no limit, as a mean over the next seconds.
// That is its load, its components and what its battery takes.
func (u *Unit) Demand(seconds float64) float64 {
	watts := u.load.Power
	for _, a := range u.components {
		if part, err := u.read(a.Component); err == nil { // Update reports bad figures
			watts += part.power
		}
	}
	if b := u.battery.model(); u.hasBattery() && seconds > 0 {
		return watts + b.MaxInput(seconds)
	}
	return u.netOfLoad(watts)
}

// netOfLoad returns what some W of consumption ask of a supply, with the battery that the load describes.
func (u *Unit) netOfLoad(consumed float64) float64 {
	return max(consumed+u.load.Charge-u.load.Discharge, 0)
}

// ownSupply returns the W that a unit has from outside when it is given none by name.
func (u *Unit) ownSupply() float64 {
	if u.hasBattery() {
		return 0
	}
	return math.Inf(1)
}

// draw meets some seconds of consumption from a supply of some W, and then from the battery, which takes what is left over.
// It returns the share of the consumption that was met, the J taken from the supply, and the J of heat in the battery.
func (u *Unit) draw(supply, seconds float64) (share, drawn, heat float64) {
	consumed := u.load.Power
	for n := range u.components {
		consumed += u.components[n].power
	}
	if !u.hasBattery() {
		wanted := u.netOfLoad(consumed)
		if wanted <= supply {
			return 1, float64(wanted * seconds), 0
		}
		return supply / wanted, float64(supply * seconds), 0
	}
	b, direct := u.battery.model(), min(supply, consumed)
	output, input := min(consumed-direct, b.MaxOutput(seconds)), min(supply-direct, b.MaxInput(seconds))
	heat = b.Run(output, input, seconds)
	u.battery.Used = b.Capacity - b.Stored
	share = 1
	if output < consumed-direct {
		share = (direct + output) / consumed
	}
	return share, float64((direct + input) * seconds), heat
}
