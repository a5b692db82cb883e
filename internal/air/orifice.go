package air

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// The discharge coefficients: the share of an ideal nozzle's flow that each kind of opening passes.
const (
	crackDischarge = 0.61 // a sharp edge; also the gap in a shut barrier
	doorDischarge  = 0.7
	holeDischarge  = 0.85 // a cell or more of missing wall or floor, which is a short tube
)

// Sonic is the m/s at which room air chokes in an ideal nozzle: its flow of mass over its density at rest.
const Sonic = 200

// nozzleSpeed returns the flow of mass through an ideal nozzle, for each m², over the density of the gas upstream.
// The pressure falls by some share of that upstream, and squaredSpeed is that gas's pressure over its density.
func nozzleSpeed(fall, squaredSpeed, gamma float64) float64 {
	const slight, nearCritical = 0.03, 0.3
	if fall < slight { // the first terms of the series
		return math.Sqrt(2 * squaredSpeed * fall * (1 - 1.5*fall/gamma))
	}
	ratio := 1 - fall
	if fall > nearCritical {
		ratio = max(ratio, matter.Pow(2/(gamma+1), gamma/(gamma-1)))
	}
	expansion := matter.Pow(ratio, 1/gamma) // the density in the throat, over that upstream
	return math.Sqrt(2 * squaredSpeed * gamma / (gamma - 1) * expansion * (expansion - ratio))
}

// throughflow returns the m³/s of upstream gas that some Pa drive through an opening of some effective m².
func (s *System) throughflow(from *gasState, fall, area float64) float64 {
	if from.pascals <= 0 {
		return 0
	}
	return float64(pacedSpeed(min(fall/from.pascals, 1), from.squaredSpeed, from.gamma, s.pace) * area)
}

// pacedSpeed is nozzleSpeed at some pace. In slow motion, no gas is faster than the air speed.
func pacedSpeed(fall, squaredSpeed, gamma, pace float64) float64 {
	speed := nozzleSpeed(fall, squaredSpeed, gamma)
	if pace < 1 {
		speed = min(speed, Sonic)
	}
	return speed
}

// Doorway is an opening that is in no map, such as one between two worlds.
type Doorway struct {
	Area     float64 // m²
	IsGap    bool    // it is what leaks round something shut
	AirSpeed float64 // m/s
}

// Flow returns the m³/s of upstream gas that it passes. The arguments are those of nozzleSpeed.
func (d Doorway) Flow(fall, squaredSpeed, gamma float64) float64 {
	discharge, pace := doorDischarge, d.AirSpeed/Sonic
	if d.IsGap {
		discharge = crackDischarge
	}
	return float64(pacedSpeed(fall, squaredSpeed, gamma, pace) * discharge * d.Area * pace)
}

// gasState is what an opening needs to know of the gas on one side. Figures are SI.
type gasState struct {
	pascals, density float64
	squaredSpeed     float64 // pressure over density
	gamma            float64
}

// stateAt reads a cell's gas. A vacuum is given the kind of gas that is likeliest to fill it.
func (s *System) stateAt(i int) gasState {
	g := s.g
	gas := g.Gas.At(i)
	product := g.Gas.Product(gas)
	if product <= 0 {
		return gasState{squaredSpeed: roomSound * roomSound / 1.4, gamma: 1.4}
	}
	compression := g.Gas.CompressionAt(i)
	pascals, density := float64(product*compression*g.Pascal()), g.Gas.MassAt(i)*compression/g.CellVolume()
	return gasState{pascals, density, pascals / density, 1 + max(product/gas.Energy, 1e-6)}
}
