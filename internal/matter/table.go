// Package matter holds substances and materials, exact amounts of them, and
// the ledger that accounts for every change.
package matter

import (
	"cmp"
	"math"

	"github.com/plenum/plenum/internal/thermo"
)

// MaxSubstances is the most that a rule set may define.
const MaxSubstances = 256

// Phase is the state that an amount of a substance is in.
type Phase uint8

// The phases.
const (
	Gas Phase = iota
	Liquid
	Ice
	// Tracer is no state of matter, but a quantity that moves with gas and has no mass, volume or heat capacity.
	Tracer
	phases = Tracer
)

// Tracers names the quantities that move with gas. Files hold their places in this list, so only append to it.
var Tracers = []string{"excess energy"}

// Species is a substance in one phase. Species sort by phase, then substance.
type Species uint16

// SpeciesOf pairs a phase with a substance's index in its Table.
func SpeciesOf(phase Phase, substance int) Species {
	return Species(int(phase)*MaxSubstances + substance)
}

// Phase returns the phase half of s.
func (s Species) Phase() Phase { return Phase(s / MaxSubstances) }

// Substance returns the index of s's substance.
func (s Species) Substance() int { return int(s % MaxSubstances) }

// IsAirborne reports whether s is a gas, or moves with gas.
func (s Species) IsAirborne() bool { return s.Phase() == Gas || s.Phase() == Tracer }

// Substance is something that flows. Figures are SI and indexed by Phase.
type Substance struct {
	Name         string
	MolarMass    float64         // kg/mol
	HeatCapacity [phases]float64 // J/(mol·K), at constant volume; 0 if there is no such phase
	MolarVolume  [phases]float64 // m³/mol; 0 for gas
	Conductivity float64         // W/(m·K)
	Swelling     float64         // its liquid's volume in a cell over that in a container; 0 for 1
	Viscosity    float64         // Pa·s, of its liquid
	GasViscosity float64         // Pa·s, at 300 K
	Blend        int             // liquids with the same one mix; the others settle in layers
	Changes      Changes
}

// Changes are the figures by which a substance melts and boils. Heats are J/mol.
type Changes struct {
	MeltingPoint, HeatOfFusion            float64 // 0 if it never melts or freezes
	BoilingPoint, HeatOfVaporisation      float64 // 0 if it never evaporates or condenses
	CriticalTemperature, CriticalPressure float64
	Curve                                 [4]float64 // of saturation pressure; its meaning is the law's
	LeastPressure                         float64    // at which it condenses, in a game
	Vapour                                int        // the substance that it evaporates to
}

// Material is something that walls, floors and barriers are made of.
type Material struct {
	Name                string
	Density             float64 // kg/m³
	SpecificHeat        float64 // J/(kg·K)
	Conductivity        float64 // W/(m·K)
	Emissivity          float64
	WallMass, FloorMass float64    // kg; 0 to work it out from the density
	Surface             [3]float64 // multipliers against solid, liquid and gas; 0 for 1
	Coupling            float64    // the share of the way to equilibrium in a tick
}

// Table is the substances and materials of one world, and the size of its quanta.
type Table struct {
	Substances []Substance
	Materials  []Material // the first is inert

	Mole  float64 // mol in one quantum of matter
	Joule float64 // J in one quantum of energy
	R     float64 // the gas constant, in quanta of energy per quantum of matter per kelvin
	Trace float64 // quanta of gas under which a cell counts as vacuum

	Hot *thermo.Hot // nil if every heat capacity is constant and nothing dissociates

	maxSwelling float64
	gas         thermo.Gas // scratch
	change      thermo.Change
}

// Quanta suit a cell of referenceVolume m³ and scale with the cell by powers
// of two, which keeps conversions to SI exact.
const (
	referenceVolume = 2.5
	referenceMole   = 1.0 / (1 << 30)
	referenceJoule  = 1.0 / (1 << 16)
	referenceTrace  = 1e-4 // mol
)

// NewTable chooses the quanta for cells of the given volume in m³, and makes
// them larger by some doublings.
func NewTable(substances []Substance, materials []Material, gasConstant, cellVolume float64, doublings int) *Table {
	_, exponent := math.Frexp(cellVolume / referenceVolume)
	if exponent > -3 && exponent < 1 { // cells down to 0.3 m³ keep the reference's range
		exponent = 1
	}
	t := &Table{
		Substances: substances,
		Materials:  materials,
		Mole:       math.Ldexp(referenceMole, exponent-1+doublings),
		Joule:      math.Ldexp(referenceJoule, exponent-1+doublings),
	}
	t.maxSwelling = 1
	for _, s := range substances {
		t.maxSwelling = max(t.maxSwelling, s.Swelling)
	}
	t.R = gasConstant * t.Mole / t.Joule
	t.Trace = math.Ceil(referenceTrace * cellVolume / referenceVolume / t.Mole)
	return t
}

// Has reports whether the table has figures for a species.
func (t *Table) Has(s Species) bool {
	if s.Phase() == Tracer {
		return s.Substance() < len(Tracers)
	}

	return s.Phase() < phases && s.Substance() < len(t.Substances) && t.Substances[s.Substance()].HeatCapacity[s.Phase()] > 0
}

// Capacity returns the heat capacity of one quantum of s, in quanta of energy per kelvin.
func (t *Table) Capacity(s Species) float64 {
	return t.Substances[s.Substance()].HeatCapacity[s.Phase()] * t.Mole / t.Joule
}

// PressureVolume returns the Pa·m³ of some quanta of an ideal gas: n·R·T.
func (t *Table) PressureVolume(quanta, kelvin float64) float64 {
	return quanta * t.R * kelvin * t.Joule
}

// Volume returns the m³ that one quantum of liquid or ice takes.
func (t *Table) Volume(s Species) float64 {
	return t.Substances[s.Substance()].MolarVolume[s.Phase()] * t.Mole
}

// VolumeInCell is Volume for liquid or ice that lies in a cell.
func (t *Table) VolumeInCell(s Species) float64 {
	return t.Volume(s) * cmp.Or(t.Substances[s.Substance()].Swelling, 1)
}

// MaxSwelling returns the most by which a liquid is larger in a cell than in a container.
func (t *Table) MaxSwelling() float64 { return t.maxSwelling }

// TakenInCell returns the m³ that a stock's liquid and ice would take in a cell.
func (t *Table) TakenInCell(s *Stock) (volume float64) {
	for _, a := range s.Matter() {
		volume += float64(a.Quanta.Float() * t.VolumeInCell(a.Species))
	}
	return volume
}

// Mass returns the kg in one quantum of s.
func (t *Table) Mass(s Species) float64 {
	return t.Substances[s.Substance()].MolarMass * t.Mole
}
