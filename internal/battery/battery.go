// Package battery is the one model of a battery, for circuits and for the cooled unit.
package battery

// The losses of a battery whose definition gives none.
const (
	DefaultChargeLoss    = 0.05
	DefaultDischargeLoss = 0.02
)

// tolerance is the share of its capacity within which a battery is full or empty, so that rounding leaves no trickle.
const tolerance = 1e-12

// Battery stores energy. All that it loses becomes heat.
type Battery struct {
	Capacity      float64 `save:"capacity,0..1e24"`       // J
	Power         float64 `save:"power,0..1e15"`          // the most W that it gives
	ChargePower   float64 `save:"charge_power,0..1e15"`   // the most W that it takes
	ChargeLoss    float64 `save:"charge_loss,0..0.99"`    // the share of what it takes that is not stored
	DischargeLoss float64 `save:"discharge_loss,0..1"`    // the J lost for each that it gives
	SelfDischarge float64 `save:"self_discharge,0..1e15"` // W, while it holds anything
	Stored        float64 `save:"stored,0..1e24"`         // J
}

// MaxOutput returns the most W that it can give for the whole of some seconds.
func (b *Battery) MaxOutput(seconds float64) float64 {
	return min(b.Power, b.Stored/(1+b.DischargeLoss)/seconds)
}

// MaxInput returns the most W that it can take for the whole of some seconds.
func (b *Battery) MaxInput(seconds float64) float64 {
	room := b.Capacity - b.Stored
	if room <= tolerance*b.Capacity {
		room = 0
	}
	return min(b.ChargePower, (room/seconds+b.SelfDischarge)/(1-b.ChargeLoss))
}

// Losses returns the W of heat from giving some W, and from taking others.
func (b *Battery) Losses(output, input float64) (discharging, charging float64) {
	return float64(b.DischargeLoss * output), float64(b.ChargeLoss * input)
}

// Run gives some W, up to MaxOutput, and takes others, up to MaxInput, for some seconds. It returns the J of heat.
func (b *Battery) Run(output, input, seconds float64) (heat float64) {
	discharging, charging := b.Losses(output, input)
	stored := max(b.Stored+float64((input-charging-output-discharging)*seconds), 0)
	leaked := min(float64(b.SelfDischarge*seconds), stored)
	if output > 0 && stored-leaked <= tolerance*b.Capacity {
		leaked = stored
	}
	b.Stored = min(stored-leaked, b.Capacity)
	return float64((discharging+charging)*seconds) + leaked
}

// Drain empties it, and returns the J of heat.
func (b *Battery) Drain() (heat float64) {
	heat, b.Stored = b.Stored, 0
	return heat
}
