package fire

import (
	"math"
	"testing"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	. "github.com/plenum/plenum/internal/statetest"
	"github.com/plenum/plenum/internal/topology"
)

const hydrogenHeat = 240e3 // J/mol

// hydrogenFire is H₂ + ½O₂ → H₂O, with a lean limit of 4 %.
func hydrogenFire() Reaction {
	return Reaction{
		Name: "fire", Reactants: []Term{{Hydrogen, 1}, {Oxygen, 0.5}}, Products: []Term{{Water, 1}},
		Heat: hydrogenHeat, Rate: 20, Hottest: math.Inf(1), MostPressure: math.Inf(1),
		Burns: true, Ignition: 773, FlameSpeed: 10, Lean: 0.04,
	}
}

func start(w *World, law Law, r Reaction) *System {
	s := New(w.State, law, []Reaction{r})
	s.Speed = 1
	w.Attach(func() { s.Step(w.Tick) }, s.Validate)
	return s
}

// mixture is 100 mol, of which some are hydrogen.
func mixture(hydrogen float64) Tile {
	return Tile{Gas: Moles{Hydrogen: hydrogen, Oxygen: 20, Nitrogen: 80 - hydrogen}}
}

// By Hess's law: cool the reactants to 298.15 K, react them there, and give the products all the heat.
func TestAFireEndsAtTheAdiabaticFlameTemperature(t *testing.T) {
	w := NewWorld(t, Def{Width: 1})
	s := start(w, Flames{}, hydrogenFire())
	w.Lay(0, 0, mixture(10))
	vessels := []state.Vessel{w.GasAt(0, 0), w.Tank(2.5, mixture(10))}
	for _, v := range vessels {
		s.Ignite(v, 1000)
	}
	w.RunUntil(50, "out", s.inbox.IsEmpty)
	for _, v := range vessels {
		w.Near("water", w.MolesOf(v, matter.Gas, Water), 10, 1e-8)
		w.Near("K", w.Kelvin(v), 298.15+(10*hydrogenHeat+100*Diatomic*(RoomKelvin-298.15))/(85*Diatomic+10*Steam), 1e-8)
	}
}

func TestASparkNeedsHeatAndEnoughFuel(t *testing.T) {
	for _, c := range []struct {
		hydrogen, kelvin float64
		lights           bool
	}{{4.1, 774, true}, {3.9, 774, false}, {4.1, 772, false}} {
		w := NewWorld(t, Def{Width: 1})
		s := start(w, Flames{}, hydrogenFire())
		w.Lay(0, 0, mixture(c.hydrogen))
		if s.Ignite(w.GasAt(0, 0), c.kelvin) != c.lights {
			t.Errorf("not so: %+v", c)
		}
	}
}

// A spark lights a twentieth of each cell, so the front has only the rest to cross.
func TestAFrontTravelsAtTheFlameSpeedUntilAWall(t *testing.T) {
	w := NewWorld(t, Def{Width: 22, Tick: 0.001})
	s := start(w, Flames{}, hydrogenFire())
	w.Paint(func(int, int) Tile { return mixture(10) })
	w.Lay(20, 0, Tile{Shape: topology.Shape{Kind: topology.Wall}})
	s.Ignite(w.GasAt(10, 0), 1000)
	w.RunUntil(1000, "alight", func() bool { return s.FlameAt(w.Cell(18, 0)).Share > 0 })
	w.Near("s", w.Seconds(), 8*0.95/10, 0.011) // a tick in each cell
	w.Run(300)
	if w.MolesOf(w.GasAt(19, 0), matter.Gas, Water) == 0 || w.MolesOf(w.GasAt(21, 0), matter.Gas, Water) > 0 {
		t.Error("the fire did not stop at the wall")
	}
}

func TestAReactionWithNoFlameIsOfTheFirstOrder(t *testing.T) {
	r := hydrogenFire()
	r.Burns, r.Rate = false, 0.5
	w := NewWorld(t, Def{Width: 1})
	start(w, Flames{}, r)
	w.Lay(0, 0, mixture(10))
	w.Run(30)
	w.Near("hydrogen", w.MolesOf(w.GasAt(0, 0), matter.Gas, Hydrogen), 10*math.Exp(-0.5*3), 1e-7)
}

// Half way up the game's ramp, s·min(plasma, oxygen/10)/4 moles burn, with 1.4 − s times as much oxygen.
func TestPlasmaBurnsOnItsRamp(t *testing.T) {
	const plasma, ramp = Hydrogen, 0.5
	r := hydrogenFire()
	r.Reactants[1].Amount, r.Ignition, r.Kinetics, r.Game = 1.4, 373.15, Ramped, true
	w := NewWorld(t, Def{Width: 1})
	start(w, Plasma{}, r)
	w.Lay(0, 0, Tile{Gas: Moles{plasma: 20, Oxygen: 80}, Kelvin: 373.15 + ramp*1270})
	w.Run(1)
	const burnt = ramp * 80 / 10 / 4
	w.Near("plasma", w.MolesOf(w.GasAt(0, 0), matter.Gas, plasma), 20-burnt, 1e-8)
	w.Near("oxygen", w.MolesOf(w.GasAt(0, 0), matter.Gas, Oxygen), 80-(1.4-ramp)*burnt, 1e-8)
}

func TestVolatilesBurnTheGamesShareInATick(t *testing.T) {
	for _, kelvin := range []float64{300, 2000} {
		w := NewWorld(t, Def{Width: 1})
		s := start(w, Volatiles{}, hydrogenFire())
		w.Lay(0, 0, Tile{Gas: Moles{Hydrogen: 10, Oxygen: 20}, Kelvin: kelvin})
		s.Ignite(w.GasAt(0, 0), 0)
		w.Run(1)
		share := (0.05 + math.Pow(0.002*(kelvin+273.15), -1.6)) / 5
		w.Near("water", w.MolesOf(w.GasAt(0, 0), matter.Gas, Water), 10*share, 1e-7)
	}
}

func TestColdFuelSleepsUntilTheLogShowsItHot(t *testing.T) {
	w := NewWorld(t, Def{Width: 1})
	s := start(w, Flames{}, hydrogenFire())
	w.Lay(0, 0, mixture(10))
	for _, v := range []state.Vessel{w.GasAt(0, 0), w.Tank(2.5, mixture(10))} {
		w.RunUntil(1, "asleep", s.inbox.IsEmpty)
		w.RunAtRest(5)
		w.Heat(v, 100*Diatomic*500)
		w.RunUntil(50, "out", s.inbox.IsEmpty)
		w.Near("water", w.MolesOf(v, matter.Gas, Water), 10, 1e-8)
	}
}
