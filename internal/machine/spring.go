package machine

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/hydraulics"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

func init() { Register(Kind{Saved: SavedAs[Spring]("spring")}) }

// Spring pours liquid into some cells in equal shares, or drains them, or rains on them.
type Spring struct {
	Cells  []store.Pos  `save:"cells"`
	Liquid matter.Stock `save:"liquid"` // a cell full of it
	Rate   float64      `save:"rate"`   // m³/s; negative drains
	Depth  float64      `save:"depth"`  // m past which it does not fill or drain a cell; 0 for no limit
	Drop   float64      `save:"drop"`   // m³ that fall at once on a cell that is picked at random; 0 for an even flow
	Limit  float64      `save:"limit"`  // Pa in a cell that stop it
	Seed   uint64       `save:"seed"`

	remainder float64 `save:"owed"` // m³ that have not yet made a drop
}

// Run implements Action.
func (p *Spring) Run(s *System, d *Device, seconds float64) {
	due, total := float64(p.Rate*seconds), 0.0
	drops := 0.0
	if p.Drop > 0 && due > 0 {
		drops = math.Floor((p.remainder + due) / p.Drop)
	}
	switch {
	case due == 0:
	case p.Drop > 0 && due > 0 && drops <= float64(16*len(p.Cells)): // any more are as good as even
		for p.remainder += due - float64(drops*p.Drop); drops > 0; drops-- {
			total += p.pour(s, d, p.Cells[p.random()%uint64(len(p.Cells))], p.Drop)
		}
	default:
		for _, cell := range p.Cells {
			total += p.pour(s, d, cell, due/float64(len(p.Cells)))
		}
	}
	d.VolumeFlow = total / s.g.Tick
	if total == 0 && due < 0 {
		d.stall(Starved)
	} else if total == 0 && due > 0 && p.Drop == 0 {
		d.stall(Blocked)
	}
}

// random is a linear congruential generator with Knuth's constants, less its poor low bits.
func (p *Spring) random() uint64 {
	p.Seed = p.Seed*6364136223846793005 + 1442695040888963407
	return p.Seed >> 24
}

// pour adds up to some m³ to a cell, or takes them if negative, and returns how many.
func (p *Spring) pour(s *System, d *Device, at store.Pos, volume float64) float64 {
	g, i, parcel := s.g, s.g.Index(at), &s.parcel
	if !g.Map.IsOpen(i) {
		return 0
	}
	excess := float64((g.Liquid.DepthAt(i) - p.Depth) * g.Footprint())
	if volume < 0 {
		if p.Depth > 0 {
			volume = max(volume, -excess)
		}
		parcel.Clear()
		s.solver.DrawLiquid(i, &everything, max(-volume, 0), parcel)
		volume = -g.TakenInCell(parcel)
		parcel.Negate()
	} else {
		if p.Depth > 0 {
			volume = max(min(volume, -excess), 0)
		}
		hydraulics.Multiply(parcel, &p.Liquid, p.roomFor(s, i, volume)/g.CellVolume())
		volume = g.TakenInCell(parcel)
		if g.Afford(parcel) != nil || parcel.Energy.Float() > g.Thermal(state.CellLump(i, state.CellLiquid)).Headroom {
			return 0
		}
		s.solver.GiveLiquid(i, parcel)
	}
	if len(parcel.Amounts) > 0 {
		g.Ledger.On(d.Line).Add(parcel)
		d.Flow, d.MassFlow = d.Flow+g.Sum(parcel).Condensed*g.Mole/g.Tick, d.MassFlow+s.g.MassOf(parcel)/g.Tick
	}
	return volume
}

// roomFor returns how many of some m³ a cell's pool can take before its pressure stops the spring.
func (p *Spring) roomFor(s *System, i int, volume float64) float64 {
	g, limit := s.g, unlimited
	if s.Work {
		limit = p.Limit
	}
	const slight = 0.25 // of a cell's gas: if every cell lost as much, the pressure would not double
	if volume <= slight*g.Gas.VolumeAt(i) && !g.Map.IsFlooded(i) && 2*g.Gas.PascalsAt(i) < min(limit, geyserPascals) {
		return min(volume, g.Liquid.PourRoom(i))
	}
	return min(volume, s.solver.PourRoom(i, limit))
}

// IsSound implements Checker.
func (p *Spring) IsSound(g *state.State) bool {
	airborne := func(a matter.Amount) bool { return a.Species.IsAirborne() }
	return len(p.Cells) > 0 && g.Bounds.ContainsAll(p.Cells) && g.IsSound(&p.Liquid) && !slices.ContainsFunc(p.Liquid.Amounts, airborne)
}

func (p *Spring) inherit(old Action) {
	if was := old.(*Spring); p.Drop == was.Drop {
		p.remainder = was.remainder
	}
}
