package grid

import "github.com/plenum/plenum/internal/matter"

// Flow is the motion of liquid. Each plane is nil until it is needed.
type Flow struct {
	Current   [2][]float64 // m/s across each face
	Moved     [2][]float64 // from the top: the metres of depth that crossed each face in the last sub-step
	Foam      []float64    // from the top: the share of the surface that is white
	Displaced []float64    // the share of a cell that floating things take from its liquid
	Submerged []float64    // from the side: Pa in the middle of a Flooded cell
}

// Droplet is liquid in flight. Its place is kept from the cell that threw it, so that it mirrors exactly.
type Droplet struct {
	Stock  matter.Stock
	Origin Pos
	// Offset is cells east and south of the middle of Origin, and metres above the level's floor.
	Offset   [3]float64
	Velocity [3]float64 // m/s
}
