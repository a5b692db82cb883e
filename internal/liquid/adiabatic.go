package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
)

// Adiabatic is the physical law: gas bears on liquid with its pressure, and warms as it is compressed.
type Adiabatic struct{}

// compressionHeat is E·(ratio^(R/cv) − 1), or its series to second order for a small change.
func (Adiabatic) compressionHeat(g *state.State, gas state.Sums, ratio float64) float64 {
	power, rise := gas.Moles*g.R/gas.Capacity, ratio-1
	if math.Abs(rise) < 1e-3 {
		return gas.Energy * power * rise * (1 + float64((power-1)*rise*0.5))
	}
	return gas.Energy * (matter.Pow(ratio, power) - 1)
}
