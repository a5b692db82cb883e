package liquid

import "github.com/plenum/plenum/internal/state"

// ByMass is for games in which only the mass of a gas counts. It bears on liquid so gently
// that a shallow lock holds a room's air against a vacuum, and it is never warmed.
type ByMass struct{}

func (ByMass) compressionHeat(*state.State, state.Sums, float64) float64 { return 0 }
