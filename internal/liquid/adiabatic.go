package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Adiabatic is the physical law: gas bears on liquid with its pressure, and warms as it is compressed.
type Adiabatic struct{}

func (Adiabatic) push(g *grid.Grid, i int) float64 { return float64(g.PressureAt(i) * g.Pascal()) }

func (Adiabatic) warming(g *grid.Grid, gas grid.GasState, ratio float64) float64 {
	power, rise := gas.Moles*g.R/gas.Capacity, ratio-1
	if math.Abs(rise) < 1e-3 {
		return gas.Energy * power * rise * (1 + float64((power-1)*rise*0.5))
	}
	return gas.Energy * (matter.Pow(ratio, power) - 1)
}
