package cooling

import (
	"strconv"

	"github.com/plenum/plenum/internal/guard"
)

// FanDef defines a fan on the radiator. Its airflow is in proportion to its speed.
type FanDef struct {
	MaxSpeed   float64 // revolutions a second; default 5,000 [RPM]
	MinSpeed   float64 // the slowest that it turns, short of stopping; default a twentieth of MaxSpeed
	MaxAirflow float64 // m³/s at MaxSpeed; default 500 [CFM]
}

func (def *FanDef) complete(n int) error {
	var c guard.Checker
	c.Default("MaxSpeed", &def.MaxSpeed, 5000*RPM, 1e-3, huge)
	c.Default("MinSpeed", &def.MinSpeed, def.MaxSpeed/20, tiny, def.MaxSpeed)
	c.Default("MaxAirflow", &def.MaxAirflow, 500*CFM, tiny, huge)
	return c.About("fan " + strconv.Itoa(n))
}

// speed is in revolutions a second, for a drive from 0 to 1.
func (def *FanDef) speed(drive float64) float64 {
	if drive == 0 {
		return 0
	}
	return max(def.MinSpeed, drive*def.MaxSpeed)
}

// FanSpeed returns the revolutions a second of a fan, by its place in [Def.Fans]; 0 if there is none there.
func (u *Unit) FanSpeed(fan int) float64 {
	if fan < 0 || fan >= len(u.fans) {
		return 0
	}
	return u.fans[fan].speed(u.regulator.fans)
}

// airflow is the m³/s of all the fans.
func (u *Unit) airflow() (sum float64) {
	for _, fan := range u.fans {
		sum += float64(fan.MaxAirflow * (fan.speed(u.regulator.fans) / fan.MaxSpeed))
	}
	return sum
}
