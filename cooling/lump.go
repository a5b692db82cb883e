package cooling

import "github.com/plenum/plenum/internal/matter"

// lump is anything with one temperature.
type lump struct {
	temperature float64 // K
	capacity    float64 // J/K; +Inf for open air
}

// heat is the J held above absolute zero.
func (l lump) heat() float64 { return float64(l.capacity * l.temperature) }

// exchange moves two lumps toward their equilibrium along the exact exponential, at a
// conductivity in 1/s. It returns the J that a gave to b. Only b may be unlimited.
func exchange(a, b *lump, conductivity, seconds float64) float64 {
	if a.capacity == 0 || b.capacity == 0 {
		return 0
	}
	closed := matter.Decayed(float64(conductivity * seconds))
	shareA, shareB := closed/(1+a.capacity/b.capacity), closed/(1+b.capacity/a.capacity)
	given := float64(a.capacity * shareA * (a.temperature - b.temperature))
	a.temperature, b.temperature = toward(a.temperature, b.temperature, shareA), toward(b.temperature, a.temperature, shareB)
	return given
}

// toward goes a share of the way between two temperatures. Rounding never takes it past either.
func toward(from, to, share float64) float64 {
	// Starting from the nearer end keeps the digits of a cold lump that meets a far hotter one.
	if share > 0.5 {
		from, to, share = to, from, 1-share
	}
	return from + float64(share*(to-from))
}
