package cooling

// Multiply by these to get SI units.
const (
	Litre      = 1e-3                          // m³
	Millilitre = 1e-6                          // m³
	CFM        = 0.3048 * 0.3048 * 0.3048 / 60 // m³/s in a cubic foot a minute
	RPM        = 1.0 / 60                      // revolutions a second
)

const roomTemperature = 293.15 // K
