package cooling

import "github.com/plenum/plenum/internal/guard"

// Load is a unit's electrical load, in W. Components add their own [Part.Power].
type Load struct {
	Power     float64 // consumed; all of it becomes heat
	Discharge float64 // supplied by the battery; 2 % more becomes heat
	Charge    float64 // received by the battery; 5 % of it becomes heat
}

const dischargeLoss, chargeLoss = 0.02, 0.05

func (l Load) check() error {
	var c guard.Checker
	c.Between("Power", l.Power, 0, huge)
	c.Between("Discharge", l.Discharge, 0, huge)
	c.Between("Charge", l.Charge, 0, huge)
	return c.About("load")
}

// heating is the W that the body gains.
func (l Load) heating() float64 {
	return l.Power + float64(dischargeLoss*l.Discharge) + float64(chargeLoss*l.Charge)
}

// SetLoad sets the load for the updates that follow. A new unit has none.
func (u *Unit) SetLoad(load Load) error {
	err := load.check()
	if err == nil {
		u.load = load
	}
	return err
}
