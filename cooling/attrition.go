package cooling

// lossPerFlow is the share of the pump's flow that is lost, before a fluid's own multiplier.
const lossPerFlow = 1.0 / 10000

// lossMultiplier is a kind's own multiplier, times one that is 1 up to a knee and linear beyond.
func lossMultiplier(kind int, kelvin float64) float64 {
	past := func(knee, span float64) float64 { return max(kelvin-knee, 0) / span }
	switch kind {
	case coolant:
		return 0.01 * (1 + float64(0.2*min(past(353.15, 120), 1)))
	case organic:
		return 1 + float64(1.5*past(roomTemperature, 40))
	default:
		return 0.1 * (1 + past(roomTemperature, 40))
	}
}

// wear removes what evaporates, leaks and degrades while the pump moves some m³.
// Each kind goes by its share of the blend. It returns the J carried off.
func (f *Fluid) wear(pumped float64) float64 {
	all := f.Volume()
	if all == 0 || pumped == 0 {
		return 0
	}
	lost := *f
	for kind, part := range lost.volumes() {
		*part = min(*part, float64(*part/all*pumped*lossPerFlow*lossMultiplier(kind, f.Temperature)))
		*f.volumes()[kind] -= *part
	}
	return lost.lump().heat()
}
