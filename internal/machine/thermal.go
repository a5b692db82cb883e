package machine

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/thermo"
)

// Heat pumps and engines go by the temperatures that their ends have after each step. That
// can only understate what Carnot allows, so no loop of them makes work, at any tick.

// kelvinTolerance is the gap in temperature that is not worth closing, so that a device can rest.
const kelvinTolerance = 1e-6

func (s *System) isOpenAir(e *End) bool { return e.Kind == GasPort && s.g.Map.IsOutside(e.cell) }

// thermalOf reads an end. The open air has no end of room for heat, however long the tick.
func (s *System) thermalOf(e *End) thermo.Thermal {
	t := s.g.Thermal(e.Lump())
	if t.Capacity > 0 && s.isOpenAir(e) {
		const cells = 1 << 30
		return thermo.Thermal{Energy: t.Energy * cells, Capacity: t.Capacity * cells, Headroom: t.Headroom}
	}
	return t
}

// supply is State.Supply for an end.
func (s *System) supply(e *End, quanta, limit float64) (given float64) {
	if !s.isOpenAir(e) {
		return s.g.Supply(e.Lump(), quanta, limit)
	}
	given = s.g.Deliverable(s.thermalOf(e), quanta, limit)
	s.g.ChangeHeat(e.vessel(), given)
	return given
}

// thermalsOf reads two ends, and returns why no heat can pass between them, or Running.
func (s *System) thermalsOf(a, b *End) (from, to thermo.Thermal, stall Stall) {
	from, to = s.thermalOf(a), s.thermalOf(b)
	switch {
	case from.Capacity == 0 || to.Capacity == 0:
		stall = Starved
	case a.Lump() == b.Lump():
		stall = NoDrive
	}
	return from, to, stall
}

// readThermals reads two ends, and stalls a device unless heat can pass between them.
func (s *System) readThermals(d *Device, a, b *End) (from, to thermo.Thermal, ok bool) {
	from, to, stall := s.thermalsOf(a, b)
	if stall != Running {
		d.stall(stall, From, To, Other)
	}
	return from, to, stall == Running
}

// transferHeat takes some quanta from one end and gives others to a second, which they take no further than some kelvin.
// If that cannot have them all, less is taken in proportion. It books the difference.
func (s *System) transferHeat(d *Device, a, b *End, taken, given, limit float64) {
	g := s.g
	if delivered := s.supply(b, given, limit); delivered != given {
		taken, given = math.Round(taken*(delivered/given)), delivered
	}
	taken = -s.supply(a, -taken, 0)
	g.Ledger.On(d.Line).Energy.Gain(given - taken)
	d.Heat, d.Power = taken*g.Joule/g.Tick, d.Power+(given-taken)*g.Joule/g.Tick
}

// conducted returns the quanta that some W/K pass in some seconds, along the exact exponential.
func (s *System) conducted(a, b thermo.Thermal, conductance, seconds float64) float64 {
	inverseCapacity := 1/a.Capacity + 1/b.Capacity
	quanta := (a.Temperature() - b.Temperature()) * matter.Decayed(conductance*seconds/s.g.Joule*inverseCapacity) / inverseCapacity
	return thermo.Passes(a, b, quanta)
}

// exchange lets heat run between two ends.
func (s *System) exchange(d *Device, a, b *End, conductance, seconds float64) {
	from, to, ok := s.readThermals(d, a, b)
	if !ok {
		return
	}
	quanta := s.conducted(from, to, conductance, seconds)
	if quanta == 0 || math.Abs(from.Temperature()-to.Temperature()) < kelvinTolerance {
		d.stall(NoDrive, From, To, Other)
		return
	}
	bond := state.Bond{Ends: [2]state.Lump{a.Lump(), b.Lump()}, Conductance: conductance * seconds / s.g.Tick}
	parts, onLine := s.g.PartsFor(bond), a.isLine() || b.isLine() // a line's report is summed before heat runs
	if parts > 1 && math.Abs(quanta) > parts && !onLine && !s.isRiding {
		s.g.Couplings = append(s.g.Couplings, state.Coupling{Bond: bond, Parts: parts, Watts: &d.Heat})
		return
	}
	perKelvin, watts := conductance*seconds/s.g.Joule, 0.0
	steps := max(s.g.HotSteps(a.Lump(), from, perKelvin), s.g.HotSteps(b.Lump(), to, perKelvin))
	for step := 0; step < steps && from.Capacity > 0 && to.Capacity > 0; step++ {
		if steps > 1 {
			quanta = s.conducted(from, to, conductance, seconds/float64(steps))
		}
		if quanta > 0 {
			s.transferHeat(d, a, b, quanta, quanta, from.Temperature())
			watts += d.Heat
		} else {
			s.transferHeat(d, b, a, -quanta, -quanta, to.Temperature())
			watts -= d.Heat
		}
		from, to = s.thermalOf(a), s.thermalOf(b)
	}
	d.Heat = watts
}
