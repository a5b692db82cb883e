package plenum_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

func alight(w *World) (cells int) {
	for _, share := range field(w, Flame) {
		cells += int(math.Ceil(share))
	}
	return cells
}

func fuelled(fuel string, share float64) Gas {
	return Gas{Mix: Amounts{fuel: share, "air": 1 - share}, Pressure: atm}
}

func TestOnlyAGamesReactionMayBeUnbalanced(t *testing.T) {
	rules := ruleSet("physical")
	rules.Reactions[0].Reactants["oxygen"] = 1
	if _, err := NewWorld(WorldDef{Rules: rules}); err == nil || !strings.Contains(err.Error(), "the products have -1 of O") {
		t.Errorf("got %v", err)
	}
	rules.Reactions[0].Game = true
	ok(t, second(NewWorld(WorldDef{Rules: rules})))
}

func TestASparkLightsOnlyWhatIsFlammable(t *testing.T) {
	for _, c := range []struct {
		gas    Gas
		kelvin float64
		lights bool
	}{
		{fuelled("methane", 0.03), 2000, false}, {fuelled("methane", 0.09), 2000, true}, {fuelled("methane", 0.09), 800, false},
		{fuelled("methane", 0.2), 2000, false}, {fuelled("hydrogen", 0.7), 2000, true}, {fuelled("hydrogen", 0.8), 2000, false},
		{fuelled("propane", 0.04), 2000, true}, {fuelled("ethanol", 0.05), 2000, true}, {Air(), 2000, false}, {Gas{}, 2000, false},
		{Gas{Mix: Amounts{"methane": 5, "oxygen": 9, "nitrogen": 86}, Pressure: atm}, 2000, false},
	} {
		if w := draw(WorldDef{}, "g", legend{'g': floorWith(c.gas)}); must(w.Ignite(Pos{}, c.kelvin)) != c.lights {
			t.Errorf("%v at %g K: want %v", c.gas.Mix, c.kelvin, c.lights)
		}
	}
}

func TestAFireSpreadsStopsAtADoorAndBurnsOut(t *testing.T) {
	for rules, gas := range map[string]Gas{
		"physical":    fuelled("methane", 0.08),
		"ss13":        {Moles: Amounts{"plasma": 10, "oxygen": 22, "nitrogen": 82}},
		"stationeers": fuelled("volatiles", 0.1),
	} {
		w := draw(WorldDef{Rules: ruleSet(rules)}, "gggggggggggggggggg#gg gggggggggggggggggg+gg", legend{'g': floorWith(gas)})
		w.Step()
		if w.WhyAwake(Pos{}) != Grouped || !must(w.Ignite(Pos{}, 1000)) || value(w, Flame, at(1, 0)) > 0 {
			t.Fatalf("%s: %v, with a flame of %g", rules, w.WhyAwake(Pos{}), value(w, Flame, Pos{}))
		}
		lit, burning := map[Pos]bool{}, 0
		for w.Ticks() == 1 || burning > 0 {
			w.Step()
			for _, e := range w.Events() {
				lit[e.At], burning = true, burning+map[EventKind]int{Ignited: 1, BurntOut: -1}[e.Kind]
			}
			if burning != alight(w) || w.Ticks() > 5000 {
				t.Fatalf("%s, tick %d: events tell of %d fires, and there are %d", rules, w.Ticks(), burning, alight(w))
			}
		}
		t.Logf("%s: out after %g s, at %.0f K", rules, w.Time(), w.Gas(Pos{}).Temperature())
		if len(lit) != 36 || w.Gas(at(17, 1)).Temperature() < 1000 {
			t.Errorf("%s: %d cells burnt", rules, len(lit))
		}
		near(t, rules+": K behind the door", w.Gas(at(20, 0)).Temperature(), room, 1e-3)
		balanced(t, w)
	}
}

func TestAFlameBurnsAllOfASealedRoom(t *testing.T) {
	w := paint(WorldDef{Bounds: Box{Width: 12, Height: 12}}, func(Pos) Tile { return floorWith(fuelled("methane", 0.06)) })
	before := w.Ledger().Now.Moles["methane"]
	must(w.Ignite(at(3, 3), 1000))
	run(w, 30)
	near(t, "share of the fuel left", w.Ledger().Now.Moles["methane"]/before, 0, 0.005)
}

func TestEverySparkThatIsHotEnoughLightsPlasma(t *testing.T) {
	for kelvin := 700.0; kelvin < 3000; kelvin += 100 {
		w := paint(WorldDef{Bounds: Box{Width: 7, Height: 5}, Rules: ruleSet("ss13")}, func(Pos) Tile {
			return floorWith(Gas{Moles: Amounts{"plasma": 2, "oxygen": 22, "nitrogen": 82}})
		})
		must(w.Ignite(at(3, 2), kelvin))
		run(w, 60)
		if left := w.Ledger().Now.Moles["plasma"]; left > 35 {
			t.Errorf("at %g K, %.0f of 70 mol are left", kelvin, left)
		}
	}
}

func deck(def WorldDef, picture string) *World {
	return draw(def, picture, legend{
		'w': {Kind: Floor, Material: "wood", Mass: 2, Gas: Air()},
		'o': {Kind: Outside, Gas: Air()},
		's': {Kind: Wall, Material: "steel", Mass: 50},
	})
}

func TestAWoodenFloorAndACrateBurnAway(t *testing.T) {
	w := deck(WorldDef{}, "ooooo oww.o oosoo")
	crate := must(w.AddBody(BodyDef{Cells: Box{X: 3, Y: 1}, Material: "wood", Mass: 1, Area: 1}))
	w.Step()
	must(w.Ignite(at(1, 1), 1000))
	var gone []Event
	runUntil(t, w, 900, func() bool {
		gone = append(gone, slices.DeleteFunc(slices.Clone(w.Events()), func(e Event) bool { return e.Kind != SolidGone })...)
		return len(gone) == 3
	})
	run(w, 1)
	if _, still := w.Body(crate); still || w.Tile(at(2, 1)).Kind != Empty || alight(w) > 0 || value(w, SolidTemperature, at(2, 2)) < room+1 {
		t.Errorf("%+v, with the wall at %g K", gone, value(w, SolidTemperature, at(2, 2)))
	}
	line := ledgerLine(w, "burning wood")
	near(t, "moles of carbon dioxide", line.Moles["carbon_dioxide"], 5*6/0.162141, 0.2)
	near(t, "MJ/kg", line.Energy/5e6, 16.1, 0.4)
	balanced(t, w)
}

// A floor conducts as it thins, and not as it was when some edit nearby last had it measured.
func TestAnEditBeyondAGapLeavesABurningFloorAlone(t *testing.T) {
	warmth := func(edited bool) float64 {
		w := deck(WorldDef{Settings: Settings{NoSleep: true}}, "oooooo owwooo oooooo")
		w.Step()
		must(w.Ignite(at(1, 1), 1000))
		for range 100 {
			w.Step()
			if edited {
				ok(t, w.SetTile(at(5, 1), w.Tile(at(5, 1))))
			}
		}
		if alight(w) == 0 {
			t.Fatal("it did not burn")
		}
		return value(w, SolidTemperature, at(1, 1))
	}
	if plain, edited := warmth(false), warmth(true); plain != edited {
		t.Errorf("the floor is at %v K, but at %v K after the edits", plain, edited)
	}
}

func TestEachWayThatAFireDies(t *testing.T) {
	for name, end := range map[string]func(w *World){
		"its air runs out": func(w *World) { run(w, 120) },
		"it is vented":     func(w *World) { ok(t, w.SetTile(at(2, 0), Tile{Kind: Outside})) },
		"it is put out":    func(w *World) { ok(t, w.Extinguish(Pos{})) },
		"it is doused":     func(w *World) { ok(t, w.Liquid(Pos{}).AddLiquid(Liquid{Mix: Amounts{"water": 1}, Depth: 0.02})) },
		"it is smothered":  func(w *World) { ok(t, w.Gas(Pos{}).AddGas(pure("carbon_dioxide", 4*atm, room))) },
	} {
		w := deck(WorldDef{}, "w.#")
		must(w.Ignite(Pos{}, 1000))
		run(w, 3)
		if alight(w) != 1 {
			t.Fatal("it did not catch")
		}
		end(w)
		run(w, 2)
		if alight(w) != 0 || w.Tile(Pos{}).Mass < 1 {
			t.Errorf("%s: it burns on, with %g kg left", name, w.Tile(Pos{}).Mass)
		}
		balanced(t, w)
	}
}

func TestAReactionRunsAlikeInCellsGroupsAndContainers(t *testing.T) {
	rules := ruleSet("physical")
	rules.Reactions = []ReactionDef{{
		Name: "cracking", Reactants: Amounts{"ammonia": 2}, Products: Amounts{"nitrogen": 1, "hydrogen": 3}, Rate: 0.01,
		MinTemperature: 400, MaxPressure: 1e6, Catalysts: Amounts{"argon": 0.01}, Inhibitors: Amounts{"helium": 0.1},
	}}
	for name, c := range map[string]struct {
		gas  Gas
		left float64
	}{
		"within its windows": {Gas{Moles: Amounts{"ammonia": 10, "argon": 90}, Temperature: 500}, math.Exp(-0.2)},
		"too cold":           {Gas{Moles: Amounts{"ammonia": 10, "argon": 90}, Temperature: 390}, 1},
		"too dense":          {Gas{Moles: Amounts{"ammonia": 10, "argon": 900}, Temperature: 500}, 1},
		"with no catalyst":   {Gas{Moles: Amounts{"ammonia": 10}, Temperature: 500}, 1},
		"inhibited":          {Gas{Moles: Amounts{"ammonia": 10, "argon": 70, "helium": 20}, Temperature: 500}, 1},
	} {
		for _, noSleep := range []bool{false, true} {
			w := draw(WorldDef{Rules: rules, Settings: Settings{NoSleep: noSleep}}, "gg gg", legend{'g': floorWith(c.gas)})
			m := tank(w, ContainerDef{Volume: cellV, Gas: c.gas})
			run(w, 20)
			near(t, name+": in a cell", molesIn(w.Gas(Pos{}), w, "ammonia"), 10*c.left, 1e-4)
			near(t, name+": in a tank", molesIn(m, w, "ammonia"), 10*c.left, 1e-4)
			reacted := len(w.Events()) > 0 && w.Events()[0].Name == "cracking"
			if reacted != (c.left < 1) || w.WhyAwake(Pos{}) == Grouped == noSleep {
				t.Errorf("%s: %v, %+v", name, w.WhyAwake(Pos{}), w.Events())
			}
			balanced(t, w)
		}
	}
}

func TestAFlameKeepsItsSpeedAtAnyTick(t *testing.T) {
	const flameSpeed, seconds = 2.5, 10 // m/s, of methane
	atEveryTick(t, func(t *testing.T, def WorldDef) {
		w := draw(def, strings.Repeat("m", 100), legend{'m': floorWith(fuelled("methane", 0.09))})
		must(w.Ignite(Pos{}, 2000))
		run(w, seconds)
		front := 0
		for x, kelvin := range field(w, Temperature) {
			if kelvin > 1000 {
				front = x
			}
		}
		// The gas that has burnt swells, and carries the flame further still.
		if front < flameSpeed*seconds || front == 99 {
			t.Errorf("it has come %d m", front)
		}
	})
}

func TestABurningRoomIsAlikeAtAnyTick(t *testing.T) {
	rise := func(def WorldDef) float64 {
		w := draw(def, "..... ..w.. .....", legend{'w': {Kind: Floor, Material: "wood", Gas: Air()}})
		must(w.Ignite(at(2, 1), 2000))
		run(w, 30)
		return w.Gas(Pos{}).Pressure() - atm
	}
	want := rise(WorldDef{})
	atEveryTick(t, func(t *testing.T, def WorldDef) { near(t, "Pa", rise(def), want, 0.02*want) })
}
