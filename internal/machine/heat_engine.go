package machine

import (
	"math"

	"github.com/plenum/plenum/internal/thermo"
)

func init() {
	Register(Kind{
		Name: "heat_engine", Ports: [3]PortRule{ForHeat, ForHeat}, Aliases: [3]string{"hot", "cold"},
		Figures: "Conductance Power Efficiency", Required: "Conductance", Saved: SavedAs[Engine]("engine"),
		Build: func(b *Builder) Action {
			return &Engine{Conductance: b.finite("Conductance", b.Given.Conductance), Efficiency: b.efficiency(), Power: b.Given.Power}
		},
	})
}

// Engine makes work from the heat that runs from From to To.
type Engine struct {
	Conductance float64 `save:"conductance,0..inf"` // W/K; its share of Carnot's
	Efficiency  float64 `save:"efficiency,0..inf"`
	Power       float64 `save:"power,0..inf"` // the most W that it makes; 0 for no limit
}

// Run implements Action.
func (e *Engine) Run(s *System, d *Device, seconds float64) {
	hot, cold, ok := s.readThermals(d, &d.Ends[From], &d.Ends[To])
	if !ok {
		return
	}
	taken := s.conducted(hot, cold, e.Conductance, seconds)
	if taken <= 0 || hot.Temperature()-cold.Temperature() < kelvinTolerance {
		d.stall(NoDrive, From, To)
		return
	}
	low, high := thermo.Temperature(cold.Energy+taken, cold.Capacity), thermo.Temperature(hot.Energy-taken, hot.Capacity)
	yield := e.Efficiency * max(1-low/high, 0)
	if maxWork := e.Power * seconds / s.g.Joule; maxWork > 0 && taken*yield > maxWork {
		taken = math.Floor(maxWork / yield)
	}
	s.transferHeat(d, &d.Ends[From], &d.Ends[To], taken, taken-math.Floor(taken*yield), hot.Temperature())
}

// Produces implements Producer.
func (*Engine) Produces() bool { return true }
