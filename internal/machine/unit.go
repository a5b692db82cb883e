package machine

import (
	"math"

	"github.com/plenum/plenum/cooling"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

func init() { Register(Kind{Saved: SavedAs[Unit]("unit")}) }

// Unit is a liquid-cooled unit that stands in a cell, and trades heat with the gas there.
type Unit struct {
	Cooled   *cooling.Unit
	At       store.Pos
	Name     string // these two are for its events
	Tag      uint64
	Recorded uint64 // the digest of the state that a recording last had

	remainder  float64 // the part of a quantum that has not been given yet
	step       float64 // s of its own time step
	heat       float64 // W over the last of those
	overheated bool
}

// NewUnit returns the action that runs a cooled unit.
func NewUnit(cooled *cooling.Unit, at store.Pos, name string, tag uint64) *Unit {
	return &Unit{Cooled: cooled, At: at, Name: name, Tag: tag, step: cooled.Save().Def.Step}
}

// ambientAt describes the gas in a cell, or a vacuum.
func ambientAt(g *state.State, i int) cooling.Ambient {
	gas := g.Gas.At(i)
	if gas.Moles < g.Trace || gas.Energy <= 0 || g.Map.IsWall(i) {
		return cooling.Ambient{}
	}
	kilograms := g.Gas.MassAt(i)
	return cooling.Ambient{
		Density: kilograms / g.Gas.VolumeAt(i), Temperature: gas.Temperature(),
		SpecificHeat: (gas.Capacity + float64(gas.Moles*g.R)) * g.Joule / kilograms, HeatCapacity: gas.Capacity * g.Joule,
	}
}

// Run implements Action.
func (u *Unit) Run(s *System, d *Device, _ float64) {
	g, i := s.g, s.g.Index(u.At)
	air := ambientAt(g, i)
	held, capacity := u.Cooled.Battery()
	supply := d.Allowance()
	if capacity > 0 && !d.IsMetered() { // it is on no circuit, and so on its battery
		supply = 0
	}
	account, err := u.Cooled.UpdateWithSupply(g.Tick, air, supply)
	if err != nil { // a gas far past any that it was made for
		account, _ = u.Cooled.UpdateWithSupply(g.Tick, cooling.Ambient{}, supply)
	}
	due := (account.Passive+account.Fans)/g.Joule + u.remainder
	given := g.Supply(state.CellLump(i, state.CellGas), due, 0)
	g.Ledger.On(d.Line).Energy.Gain(given)
	u.remainder = math.Mod(due, 1)
	if given != 0 || air.Density == 0 { // it trades heat once in each of its own steps
		u.heat = given * g.Joule / max(g.Tick, u.step)
	}

	status := u.Cooled.Status()
	d.Power, d.Heat, d.VolumeFlow = account.Electrical/g.Tick, u.heat, status.Flow
	if capacity > 0 || d.IsMetered() {
		d.Power = account.Drawn / g.Tick
	}
	if stored, _ := u.Cooled.Battery(); stored != held {
		s.chargeChanged(d, u.At, stored)
	}
	if account.Unmet > 0 && account.Electrical == 0 {
		d.Stall = Unpowered
	}
	if status.Overheated {
		d.Stall = TooHot
	}
	if status.Overheated && !u.overheated {
		g.Events.Add(state.Event{Kind: state.Overheated, At: u.At, Tag: u.Tag, Name: u.Name, Value: status.Temperature})
	}
	u.overheated = status.Overheated
}

// Demand implements Consumer. Its battery charges at its own priority.
func (u *Unit) Demand(s *System, _ *Device, _ float64) float64 { return u.Cooled.Demand(s.g.Tick) }

// RunsUnpowered implements SelfPowered.
func (*Unit) RunsUnpowered() {}

// IsSound implements Checker.
func (u *Unit) IsSound(g *state.State) bool { return g.Bounds.Contains(u.At) }
