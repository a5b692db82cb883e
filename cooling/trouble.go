package cooling

import "strings"

// Trouble is a set of reasons why a unit at full output cannot cool. Test for one with &.
type Trouble uint32

// The reasons.
const (
	NoAir       Trouble = 1 << iota // under 1 % of [AirDensity]
	ThinAir                         // from there to half of it
	HotAir                          // no colder than the body
	NoFans                          // it was made without any
	NoCoolant                       // that reservoir is empty or disabled
	PoorCoolant                     // it holds under 100 ml, or under 90 % is coolant
	NoLubricant                     // that reservoir is empty or disabled, so there is no passive loss
	Overloaded                      // none of those: there is just too much heat

	everyTrouble = Overloaded<<1 - 1
)

var troubleNames = [...]string{"no air", "thin air", "hot air", "no fans", "no coolant", "poor coolant", "no lubricant", "overloaded"}

// String lists the reasons, or is "none".
func (t Trouble) String() string {
	var names []string
	for bit, name := range troubleNames {
		if t&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ", ")
}

func (u *Unit) diagnose(air *surroundings) (found Trouble) {
	if u.regulator.output < 1 {
		return 0
	}
	note := func(reason Trouble, holds bool) {
		if holds {
			found |= reason
		}
	}
	hasAir, fluid := air.density >= 0.01, u.coolant.contents
	note(NoAir, !hasAir)
	note(ThinAir, hasAir && air.density < 0.5)
	note(HotAir, hasAir && !air.cools(u.body.temperature))
	note(NoFans, len(u.fans) == 0)
	note(NoCoolant, !u.coolant.working())
	note(PoorCoolant, u.coolant.working() && (fluid.Volume() < 100*Millilitre || fluid.Coolant < 0.9*fluid.Volume()))
	note(NoLubricant, !u.lubricant.working())
	note(Overloaded, found == 0)
	return found
}
