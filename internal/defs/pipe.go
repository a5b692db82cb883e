package defs

// PipeFigures describe one cell of pipe.
type PipeFigures struct {
	Volume float64 // m³
	Limit  float64 // Pa past which it bursts; default none

	// With a Diameter, in m, each cell has a mixture and a pressure of its own, with friction and gravity between them.
	// That sets its Volume, and scales its model's Mass and Surface where it gives none of its own.
	Diameter  float64
	Roughness float64 // m; default 45 µm, as of commercial steel

	// A network wears, and in the end bursts, while it holds more than these. Default: no limit.
	MaxLiquid float64 // the share of its volume that is liquid
	MaxFrozen float64 // mol/m³ of what is cold enough to freeze

	// With a Packet, of the most kg in a cell, it is a line: it carries its contents along in
	// order. Without, it is a network, whose contents are one mixture.
	Packet float64
	Phase  Phase // that a line carries

	// Its wall. With no Material, or "inert", it passes no heat and costs no time.
	Material   string
	Mass       float64
	Surface    float64 // m²
	Emissivity float64
	Conduction float64 // multiplies its material's conductivity
	Insulated  bool
}

// PipeModel is a kind of pipe in a rule set.
type PipeModel struct {
	Name string
	PipeFigures
}
