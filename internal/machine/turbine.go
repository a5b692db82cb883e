package machine

import (
	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Turbine is the steam turbine of Oxygen Not Included. It turns hot gas into cooler liquid at To, and
// destroys most of the difference in heat.
type Turbine struct {
	stateless
	Inlets       []grid.Pos
	Takes, Gives matter.Species
	MassRate     float64 // of all its inlets
	Coldest      float64 // K of gas that it takes
	Hottest      float64 // K of its own body
	Exhaust      float64 // K of what it gives
	Power, Span  float64 // W at most, which it makes at full flow with gas Span kelvin over Exhaust
	Waste        float64 // the share of the heat removed that goes into its body
}

// Run implements Action.
func (t *Turbine) Run(s *System, d *Device, seconds float64) {
	g := s.g
	if own := g.Thermal(grid.Lump{Kind: grid.InBody, ID: d.Body}); own.Energy > t.Hottest*own.Capacity {
		d.stall(TooHot)
		return
	}
	due := float64(t.MassRate * seconds)
	room := min(s.roomFor(&d.Ends[To], t.Gives, due, t.Exhaust), 1)
	if room < 1e-6 {
		d.stall(Blocked, To)
		return
	}
	plane, found := grid.PlaneOf(g.Gas, t.Takes)
	stall, taken, degrees := Starved, 0.0, 0.0
	for _, at := range t.Inlets {
		inlet := End{Port: Port{Kind: GasPort, At: at}}
		if s.Bind(&inlet); !found || !g.IsOpen(inlet.cell) || g.AmountAt(inlet.cell, plane) < g.Trace {
			continue
		}
		kelvin := g.GasTemperature(g.GasAt(inlet.cell))
		if kelvin < t.Coldest {
			stall = TooCold
			continue
		}
		kilograms := s.absorb(d, &inlet, t.Takes, due*room/float64(len(t.Inlets)))
		taken, degrees = taken+kilograms, degrees+float64(kilograms*(kelvin-t.Exhaust))
	}
	if taken == 0 {
		d.stall(stall)
		return
	}
	s.emit(d, &d.Ends[To], t.Gives, taken, t.Exhaust)
	s.count(d, t.Takes, taken, g.Tick)
	removed := degrees * g.Capacity(t.Takes) / g.Mass(t.Takes)
	s.warmBody(d, removed*t.Waste)
	d.Heat, d.Power = removed*g.Joule/g.Tick, -min(t.Power*degrees/(g.Tick*t.MassRate*t.Span), t.Power)
}
