package liquid

import "github.com/plenum/plenum/internal/grid"

// ByMass is for games in which only the mass of a gas counts. It bears on liquid so gently
// that a shallow lock holds a room's air against a vacuum, and it is never warmed.
type ByMass struct{}

func (ByMass) push(g *grid.Grid, i int) float64 {
	const pascals = 500 // for each kg/m³: 5 cm of water
	return float64(g.GasMass(i) / g.GasVolume(i) * pascals)
}

func (ByMass) warming(*grid.Grid, grid.GasState, float64) float64 { return 0 }
