package defs

// WireFigures describe one cell of wire. A circuit has the lowest Rating and the highest Loss of all its wires.
type WireFigures struct {
	Rating float64 // W past which its circuit is overloaded; default none
	Loss   float64 // the share of the power put into its circuit that becomes heat, up to 0.99
}

// WireModel is a kind of wire in a rule set.
type WireModel struct {
	Name string
	WireFigures
}
