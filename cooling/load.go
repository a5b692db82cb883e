package cooling

import "github.com/plenum/plenum/internal/guard"

// Load is a unit's electrical load, in W. Components add their own [Part.Power].
type Load struct {
	Power float64 // consumed; all of it becomes heat

	// These are for a game that keeps the battery's charge itself, and gives the unit no [BatteryDef].
	Discharge float64 // supplied by the battery; 2 % more becomes heat
	Charge    float64 // received by the battery; 5 % of it becomes heat
}

func (l Load) check(hasBattery bool) error {
	var c guard.Checker
	const rule = "a unit with a Battery works out its own charge and discharge"
	guard.Require(&c, !hasBattery || l.Discharge == 0, "Discharge", l.Discharge, rule)
	guard.Require(&c, !hasBattery || l.Charge == 0, "Charge", l.Charge, rule)
	c.Between("Power", l.Power, 0, huge)
	c.Between("Discharge", l.Discharge, 0, huge)
	c.Between("Charge", l.Charge, 0, huge)
	return c.About("load")
}

// heating is the W that the load gives the body.
func (u *Unit) heating() float64 {
	b := u.battery.model()
	discharging, charging := b.Losses(u.load.Discharge, u.load.Charge)
	return u.load.Power + discharging + charging
}

// SetLoad sets the load for the updates that follow. A new unit has none.
func (u *Unit) SetLoad(load Load) error {
	err := load.check(u.hasBattery())
	if err == nil {
		u.load = load
	}
	return err
}
