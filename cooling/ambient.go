package cooling

import (
	"math"

	"github.com/plenum/plenum/internal/guard"
)

// AirDensity is the kg/m³ of dry air at 20 °C and one atmosphere.
const AirDensity = 1.204

// Ambient is the air around a unit. The zero Ambient is a vacuum.
type Ambient struct {
	Density      float64 // kg/m³, such as [AirDensity]; 0 is a vacuum
	Temperature  float64 // default 293.15 K
	SpecificHeat float64 // of the gas that the fans move; default 1,005 J/(kg·K)

	// HeatCapacity is the J/K of the surroundings; default unlimited. If it is set, they warm during
	// an update, so that the heat in its [Account] never takes them past what warmed them.
	HeatCapacity float64
}

// surroundings is an Ambient as it changes through one update.
type surroundings struct {
	lump
	density   float64 // as a share of AirDensity
	perVolume float64 // J/(m³·K)
}

func (a Ambient) surroundings() (surroundings, error) {
	var c guard.Checker
	c.Between("Density", a.Density, 0, huge)
	c.Default("Temperature", &a.Temperature, roomTemperature, tiny, hottest)
	c.Default("SpecificHeat", &a.SpecificHeat, 1005, tiny, huge)
	c.Default("HeatCapacity", &a.HeatCapacity, math.Inf(1), tiny, math.Inf(1))
	return surroundings{lump{a.Temperature, a.HeatCapacity}, a.Density / AirDensity, a.Density * a.SpecificHeat}, c.About("ambient")
}

// cools reports whether there is air, and it is colder than some kelvin.
func (s *surroundings) cools(kelvin float64) bool { return s.density > 0 && s.temperature < kelvin }
