package machine

import (
	"math"

	"github.com/plenum/plenum/internal/thermo"
)

func init() {
	Register(Kind{
		Name: "heat_pump", Ports: [3]PortRule{ForHeat, ForHeat}, Aliases: [3]string{"cold", "hot"},
		Figures: "Power Efficiency Coldest Hottest", Required: "Power", Main: "Power", Saved: SavedAs[HeatPump]("heatpump"),
		Build: func(b *Builder) Action {
			return &HeatPump{Power: b.finite("Power", b.Given.Power), Efficiency: b.efficiency(), Coldest: b.Coldest, Hottest: b.Given.Hottest}
		},
	})
}

// HeatPump cools From and warms To.
type HeatPump struct {
	Power      float64 `save:"power,0..inf"` // W; its share of Carnot's coefficient
	Efficiency float64 `save:"efficiency,0..inf"`
	Coldest    float64 `save:"coldest,0..inf"` // K at From and at To; 0 for no limit
	Hottest    float64 `save:"hottest,0..inf"`
}

// Run implements Action.
func (p *HeatPump) Run(s *System, d *Device, seconds float64) {
	taken, work, stall := p.plan(s, d, min(p.Power*seconds/s.g.Joule, s.allowedQuanta(d)))
	switch {
	case stall == Running:
		s.transferHeat(d, &d.Ends[From], &d.Ends[To], taken, taken+work, p.Hottest)
	case stall == NoDrive && p.Power > 0 && s.allowedQuanta(d) == 0:
		d.stall(Unpowered)
	default:
		d.stall(stall, From, To)
	}
}

// Demand implements Consumer.
func (p *HeatPump) Demand(s *System, d *Device, seconds float64) float64 {
	_, work, _ := p.plan(s, d, p.Power*seconds/s.g.Joule)
	return work * s.g.Joule / s.g.Tick
}

// plan returns the quanta that it would take from its cold end, and how many of some quanta of work that would need.
func (p *HeatPump) plan(s *System, d *Device, maxWork float64) (taken, work float64, stall Stall) {
	const maxCOP, maxSwing = 20, 0.1 // the heat moved for each joule; the share by which a step moves a temperature
	cold, hot, stall := s.thermalsOf(&d.Ends[From], &d.Ends[To])
	if stall != Running {
		return 0, 0, stall
	}
	spare, room := min(cold.Energy*maxSwing, cold.Energy-thermo.Energy(cold.Capacity, p.Coldest)), min(hot.Energy*maxSwing, hot.Headroom)
	if p.Hottest > 0 {
		room = min(room, thermo.Energy(hot.Capacity, p.Hottest)-hot.Energy)
	} else if s.g.BoundedHeat {
		room = s.g.Deliverable(hot, room, 0)
	}
	if spare < max(cold.Capacity*kelvinTolerance, 1) || room < max(hot.Capacity*kelvinTolerance, 2) {
		return 0, 0, AtTarget
	}
	cop := func(taken, work float64) float64 {
		low, high := thermo.Temperature(cold.Energy-taken, cold.Capacity), thermo.Temperature(hot.Energy+taken+work, hot.Capacity)
		return min(p.Efficiency*low/max(high-low, 0), maxCOP)
	}
	taken = float64(maxWork * cop(0, 0))
	cut := min(spare/taken, room/(taken+maxWork), 1)
	work, taken = math.Floor(maxWork*cut), float64(taken*cut)
	taken = -cold.Accepts(-min(taken, work*cop(taken, work)))
	if taken == 0 {
		return 0, 0, NoDrive
	}
	return taken, work, Running
}
