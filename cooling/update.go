package cooling

import (
	"math"

	"github.com/plenum/plenum/internal/guard"
)

// Account is the energy of one update, in J.
type Account struct {
	Electrical float64 // gained from the load, the battery and the components
	Passive    float64 // given to the air through the lubricant's walls; negative if the air is hotter
	Fans       float64 // given to the air through the radiator
	LostFluid  float64 // carried off by lost fluid, counted from absolute zero

	// These two are electricity, and no part of Net.
	Drawn float64 // from the supply of [Unit.UpdateWithSupply]
	Unmet float64 // that its load and components went without, for lack of power
}

// Net returns the change in [Unit.StoredHeat].
func (a Account) Net() float64 { return a.Electrical - a.Passive - a.Fans - a.LostFluid }

const (
	// maxSteps bounds the cost of one update.
	maxSteps = 1e6
	// slack is the share of a step that may be missing, so that ten ticks of 0.1 s make one.
	slack = 1e-6
)

// Update advances the unit by some seconds, up to a million steps, in an ambient. It allocates nothing.
//
// Electrical heat is counted over exactly those seconds. Heat is exchanged in whole steps of [Def.Step],
// and the remainder is carried, so the result does not depend on how time is cut into updates.
// An update that completes no step gives nothing to the air.
//
// A unit with a battery runs on that. One with none has all the power that it wants.
func (u *Unit) Update(seconds float64, ambient Ambient) (account Account, err error) {
	account, err = u.UpdateWithSupply(seconds, ambient, u.ownSupply())
	account.Drawn = 0 // it was given no supply
	return account, err
}

// UpdateWithSupply is [Unit.Update] for a unit that can draw up to some watts from outside, which may be infinite.
// Its battery makes up what those lack, and stores what they have to spare. Short of power, the load and
// every component get the same share of what they ask for.
func (u *Unit) UpdateWithSupply(seconds float64, ambient Ambient, watts float64) (account Account, err error) {
	var c guard.Checker
	c.Note(u.made())
	c.Between("watts", watts, 0, math.Inf(1))
	c.Between("seconds", seconds, 0, maxSteps*u.step)
	air, err := ambient.surroundings()
	c.Note(err)
	c.Note(u.readComponents())
	if c.Err != nil {
		return account, c.About("update")
	}
	for seconds > 0 {
		span := min(seconds, u.step-u.carried)
		seconds -= span
		u.consume(span, watts, &account)
		u.carried += span
		if u.carried >= u.step*(1-slack) {
			u.carried = 0
			u.cycle(&air, &account)
		}
	}
	for _, part := range u.components {
		part.SetTemperature(part.temperature)
	}
	return account, nil
}

// consume turns some seconds of load into heat, with a supply of some W.
func (u *Unit) consume(seconds, supply float64, account *Account) {
	share, drawn, batteryHeat := u.draw(supply, seconds)
	powered := float64(seconds * share)
	total, consumed := float64(u.heating()*powered)+batteryHeat, u.load.Power
	u.pending += total
	for n := range u.components {
		part := &u.components[n]
		joules := float64(part.power * powered)
		part.temperature += joules / part.capacity
		total, consumed = total+joules, consumed+part.power
	}
	account.Electrical += total
	account.Drawn += drawn
	account.Unmet += float64(consumed * (seconds - powered))
}
