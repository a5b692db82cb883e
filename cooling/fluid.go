package cooling

import "github.com/plenum/plenum/internal/guard"

// Fluid is a blend at one temperature. Its properties are those of its parts, weighted by mass.
type Fluid struct {
	Coolant   float64 // m³, at 1,000 kg/m³ and 5,000 J/(kg·K)
	Lubricant float64 // m³, at 900 kg/m³ and 2,500 J/(kg·K)
	Organic   float64 // m³, at 1,000 kg/m³ and 1,000 J/(kg·K); it degrades fastest
	Other     float64 // m³, at 1,000 kg/m³ and 1,000 J/(kg·K)

	Temperature float64 // default 293.15 K, or in a [Def] the body's
}

// The kinds of fluid, in the order of Fluid.volumes.
const (
	coolant = iota
	lubricant
	organic
	other
	kinds
)

var properties = [kinds]struct {
	name         string
	density      float64 // kg/m³
	specificHeat float64 // J/(kg·K)
}{
	coolant:   {"Coolant", 1000, 5000},
	lubricant: {"Lubricant", 900, 2500},
	organic:   {"Organic", 1000, 1000},
	other:     {"Other", 1000, 1000},
}

func (f *Fluid) volumes() [kinds]*float64 {
	return [kinds]*float64{&f.Coolant, &f.Lubricant, &f.Organic, &f.Other}
}

// Volume returns its m³.
func (f Fluid) Volume() float64 { return f.Coolant + f.Lubricant + f.Organic + f.Other }

// Mass returns its kg.
func (f Fluid) Mass() (kg float64) {
	for kind, volume := range f.volumes() {
		kg += float64(*volume * properties[kind].density)
	}
	return kg
}

// HeatCapacity returns its J/K. The heat that it carries is that times its Temperature.
func (f Fluid) HeatCapacity() (capacity float64) {
	for kind, volume := range f.volumes() {
		capacity += float64(*volume * properties[kind].density * properties[kind].specificHeat)
	}
	return capacity
}

func (f Fluid) lump() lump { return lump{f.Temperature, f.HeatCapacity()} }

func (f *Fluid) complete(c *guard.Checker, temperature float64) {
	for kind, volume := range f.volumes() {
		c.Between(properties[kind].name, *volume, 0, huge)
	}
	c.Default("Temperature", &f.Temperature, temperature, tiny, hottest)
}

// take removes up to some m³ of the blend, and returns them.
func (f *Fluid) take(volume float64) Fluid {
	taken, share := *f, 1.0
	if all := f.Volume(); volume < all {
		share = volume / all
	}
	for kind, part := range taken.volumes() {
		*part = float64(*part * share)
		*f.volumes()[kind] -= *part
	}
	return taken
}

// mix adds another fluid, keeping the heat of both.
func (f *Fluid) mix(added Fluid) {
	if capacity := added.HeatCapacity(); capacity > 0 {
		f.Temperature = toward(f.Temperature, added.Temperature, capacity/(capacity+f.HeatCapacity()))
	}
	for kind, volume := range f.volumes() {
		*volume += *added.volumes()[kind]
	}
}
