package plenum_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/plenum/plenum"
	"github.com/plenum/plenum/cooling"
	"github.com/plenum/plenum/internal/verify/rig"
)

var (
	plugged = rig.Plugged
	watts   = rig.Watts
)

// onBus returns an empty world, and a bus in it.
func onBus(tick float64) (*World, Port) {
	w := void(WorldDef{Tick: tick})
	return w, must(w.AddBus(WireDef{}))
}

func circuit(w *World, wire Port) Circuit {
	c, _ := w.Circuit(wire)
	return c
}

// eventsOf runs a world for some seconds, and returns its events of one kind.
func eventsOf(w *World, kind EventKind, seconds float64) (events []Event) {
	for end := w.Time() + seconds*(1-1e-9); w.Time() < end; {
		w.Step()
		for _, e := range w.Events() {
			if e.Kind == kind {
				events = append(events, e)
			}
		}
	}
	return events
}

func TestLoadsAreServedByPriorityAndShareAShortfall(t *testing.T) {
	w, bus := onBus(0)
	last, small := plugged(w, "load", bus, -1, watts(50)), plugged(w, "load", bus, 0, watts(200))
	large, first := plugged(w, "load", bus, 0, watts(600)), plugged(w, "load", bus, 5, watts(400))
	generator := plugged(w, "generator", bus, 0, watts(1000))
	if events := eventsOf(w, BrownedOut, 1); len(events) != 3 || events[0].Device != small || events[0].Value != 0.75 {
		t.Errorf("the events are %+v", events)
	}
	for id, want := range map[DeviceID]float64{first: 400, large: 450, small: 150, last: 0, generator: -1000} {
		near(t, "W", report(w, id).Power, want, 1e-9)
	}
	if r := report(w, last); r.Stall != Unpowered || r.Demand != 50 {
		t.Errorf("the last reports %+v", r)
	}
	near(t, "the circuit's supply", circuit(w, bus).Supply, 1000.0/1250, 1e-12)

	ok(t, w.SetThrottle(large, 0))
	w.Step()
	near(t, "W of the last, once there is enough", report(w, last).Power, 50, 1e-9)
	near(t, "W generated", report(w, generator).Power, -650, 1e-9)
}

func TestCuttingAWireStopsWhatLiesBeyondIt(t *testing.T) {
	w := bench(WorldDef{}, 6, 3)
	ok(t, w.LayWire(WireDef{}, at(0, 0), at(5, 0), at(5, 2), at(0, 2), at(0, 0)))
	ok(t, w.LayWire(WireDef{Layer: 1}, at(2, 0), at(2, 2)))
	wire := func(x, y int) Port { return WireAt(at(x, y), 0) }
	plugged(w, "generator", wire(0, 0), 0, watts(500))
	lamp, crossing := plugged(w, "load", wire(5, 1), 0, watts(100)), plugged(w, "load", WireAt(at(2, 1), 1), 0, watts(100))
	expect := func(when string, power float64, circuits int) {
		t.Helper()
		if got := len(w.AppendCircuits(nil)); got != circuits {
			t.Errorf("%s: there are %d circuits", when, got)
		}
		run(w, 2)
		if r := report(w, lamp); r.Power != power || r.Demand != 100 || report(w, crossing).Stall != Unpowered {
			t.Errorf("%s: the lamp reports %+v", when, r)
		}
	}
	expect("at first", 100, 2)
	ok(t, w.CutWires(wire(2, 0), wire(3, 0)))
	expect("with the ring cut once", 100, 2)
	ok(t, w.RemoveWire(wire(3, 2)))
	expect("with it cut twice", 0, 3)
	ok(t, w.BridgeWires(wire(0, 1), wire(4, 2)))
	expect("with a bridge", 100, 2)
	ok(t, w.RemoveWire(wire(5, 1)))
	expect("with its own wire gone", 0, 3)
	ok(t, w.LayWire(WireDef{}, at(5, 1), at(5, 2)))
	expect("with that laid again", 100, 3)
	ok(t, w.RemoveWire(wire(0, 0)))
	ok(t, w.SetPlug(lamp, Plug{}))
	expect("on no circuit", 100, 4)
	balanced(t, w)
}

// The circuits that edits keep up must be those that a search of the joins finds.
func TestCircuitsAreTheConnectedPartsOfTheWires(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 2)), bench(WorldDef{}, 7, 7)
	wire := func() Port { return WireAt(at(r.IntN(7), r.IntN(7)), 0) }
	for range 1500 {
		a, joins := wire(), w.AppendWireJoins(nil)
		switch n := r.IntN(8); {
		case n == 0:
			ok(t, w.LayWire(WireDef{WireFigures: WireFigures{Rating: float64(1 + r.IntN(9))}}, a.At, at(r.IntN(7), a.At.Y)))
		case n == 1:
			_ = w.BridgeWires(a, wire())
		case n == 2:
			_ = w.RemoveWire(a)
		case n < 5 && len(joins) > 0:
			join := joins[r.IntN(len(joins))]
			ok(t, w.CutWires(join.From, join.To))
		}
		parent := map[Port]Port{}
		root := func(p Port) Port {
			for parent[p] != (Port{}) {
				p = parent[p]
			}
			return p
		}
		for _, join := range w.AppendWireJoins(nil) {
			if from, to := root(join.From), root(join.To); from != to {
				parent[from] = to
			}
		}
		weakest := map[Port]float64{}
		for _, own := range w.AppendWires(nil) {
			first, _ := w.Wire(root(own.Port))
			if first.Circuit != own.Circuit {
				t.Fatalf("%v is parted from %v", own.Port, first.Port)
			}
			weakest[first.Port] = max(weakest[first.Port], 10-own.Rating)
		}
		circuits := w.AppendCircuits(nil)
		if len(circuits) != len(weakest) || slices.ContainsFunc(circuits, func(c Circuit) bool { return c.Rating != 10-weakest[root(c.Wire)] }) {
			t.Fatalf("the circuits are %+v", circuits)
		}
	}
}

func TestAnOverloadIsReportedOnceAtTheWeakestWire(t *testing.T) {
	w := bench(WorldDef{}, 5, 1)
	ok(t, w.LayWire(WireDef{WireFigures: WireFigures{Rating: 300}, Tag: 7}, at(3, 0)))
	ok(t, w.LayWire(WireDef{}, at(0, 0), at(4, 0)))
	plugged(w, "generator", WireAt(at(0, 0), 0), 0, watts(1000))
	load := plugged(w, "load", WireAt(at(4, 0), 0), 0, watts(400))
	for round := range 2 {
		events := eventsOf(w, WireOverloaded, 1)
		if len(events) != 1 || events[0].At != at(3, 0) || events[0].Tag != 7 || events[0].Value != 400 {
			t.Errorf("round %d: the events are %+v", round, events)
		}
		ok(t, w.SetThrottle(load, 0.75))
		if events := eventsOf(w, WireOverloaded, 1); len(events) > 0 || circuit(w, WireAt(at(0, 0), 0)).Overloaded {
			t.Errorf("it is overloaded at its very rating: %+v", events)
		}
		ok(t, w.SetThrottle(load, 1))
	}
}

// consumers makes one of each device whose draw is worked out in its own way.
var consumers = map[string]func(w *World) DeviceID{
	"heater": func(w *World) DeviceID {
		return must(w.AddHeater(HeaterDef{Port: vessel(w, 100, Air()), Power: 800}))
	},
	"cooler in cells": func(w *World) DeviceID {
		return must(w.AddHeater(HeaterDef{Cells: []Pos{at(0, 0), at(1, 0)}, Power: -80}))
	},
	"heat pump": func(w *World) DeviceID {
		return link(w, "heat_pump", vessel(w, 1e4, airAt(atm, 260)), vessel(w, 1e4, Air()), DeviceFigures{})
	},
	"pump":  func(w *World) DeviceID { return uphill(w, DeviceDef{Model: "pump"}) },
	"mixer": func(w *World) DeviceID { return uphill(w, DeviceDef{Model: "mixer", Other: vessel(w, 1e4, Air())}) },
	"filter": func(w *World) DeviceID {
		return uphill(w, DeviceDef{Model: "filter", DeviceFigures: DeviceFigures{Only: []string{"oxygen"}}})
	},
	"unit": func(w *World) DeviceID {
		unit := must(cooling.New(cooling.Def{}))
		must(0, unit.SetLoad(cooling.Load{Power: 300}))
		return must(w.AddUnit(UnitDef{Unit: unit, At: at(0, 0)}))
	},
}

func uphill(w *World, def DeviceDef) DeviceID {
	def.From, def.To = vessel(w, 1e4, Air()), vessel(w, 1e4, airAt(3*atm, room))
	return must(w.AddDevice(def))
}

func TestEveryLoadAsksForWhatItWouldDrawAndKeepsToItsSupply(t *testing.T) {
	for name, add := range consumers {
		t.Run(name, func(t *testing.T) {
			free := bench(WorldDef{}, 2, 1)
			id := add(free)
			run(free, 1)
			full := report(free, id)
			if full.Power <= 0 || full.Demand != full.Power {
				t.Fatalf("on no circuit it reports %+v", full)
			}
			for _, share := range []float64{0, 0.4, 1, 3} {
				wired, own := bench(WorldDef{}, 2, 1), bench(WorldDef{}, 2, 1)
				add(wired)
				bus := must(wired.AddBus(WireDef{}))
				ok(t, wired.SetPlug(id, Plug{Wire: bus}))
				plugged(wired, "generator", bus, 0, watts(max(share*full.Power, Zero)))
				ok(t, own.SetSupply(add(own), min(share, 1)))
				for _, w := range []*World{wired, own} {
					run(w, 1)
					r := report(w, id)
					near(t, "demand", r.Demand, full.Power, 0.005*full.Power)
					near(t, fmt.Sprint("W at a share of ", share), r.Power, min(share, 1)*full.Power, 0.005*full.Power)
					near(t, "mol/s", r.Flow, min(share, 1)*full.Flow, 0.005*full.Flow)
					if (r.Stall == Unpowered) != (share == 0) {
						t.Errorf("at a share of %v it is %v", share, r.Stall)
					}
					balanced(t, w)
				}
				if c := circuit(wired, bus); c.Load > c.Generated*(1+1e-12) {
					t.Errorf("it drew more than was made: %+v", c)
				}
			}
		})
	}
}

func TestAHeaterAtItsTargetLeavesItsPowerToOthers(t *testing.T) {
	for _, tick := range []float64{0.01, 10} {
		w, bus := onBus(tick)
		oven := lump(w, 1000, 350)
		must(w.AddHeater(HeaterDef{Port: oven, Power: -100}))
		heater := must(w.AddHeater(HeaterDef{Port: oven, Power: 5000, Target: 350}))
		ok(t, w.SetPlug(heater, Plug{Wire: bus, Priority: 1}))
		plugged(w, "generator", bus, 0, watts(1000))
		lamp := plugged(w, "load", bus, 0, watts(500))
		run(w, 60)
		near(t, "W of the heater", report(w, heater).Power, 100, 0.01)
		near(t, "W of the lamp", report(w, lamp).Power, 500, 1e-9)
	}
}

func TestAChillerOnALinePassesThePacketsThatItCanPayFor(t *testing.T) {
	for _, share := range []float64{0, 0.25, 0.7, 1} {
		w := bench(WorldDef{Rules: stateless("oni")}, 4, 4)
		line := PipeDef{Model: "line", PipeFigures: PipeFigures{Material: "inert"}, Liquid: coolant(360)}
		ok(t, w.LayPipe(line, at(1, 0), at(3, 0), at(3, 3), at(0, 3), at(0, 0)))
		tuner := link(w, "aquatuner", pipe(0, 0), pipe(1, 0), DeviceFigures{Drop: 0.1})
		bus := must(w.AddBus(WireDef{}))
		ok(t, w.SetPlug(tuner, Plug{Wire: bus}))
		generator := plugged(w, "generator", bus, 0, watts(max(1200*share, Zero)))
		kilograms := 0.0
		for w.Time() < 200 {
			w.Step()
			kilograms += report(w, tuner).MassFlow * w.Def().Tick
		}
		near(t, "kg passed", kilograms, 10*share*200, 20)
		near(t, "J drawn", device(w, tuner).Energy, 1200*share*200, 1200)
		near(t, "J made", -device(w, generator).Energy, device(w, tuner).Energy, 1e-6)
		if r := report(w, tuner); share == 0 && (r.Stall != Unpowered || r.Demand != 1200) {
			t.Errorf("with no power it reports %+v", r)
		}
	}
}

func TestAnEngineFeedsItsCircuitBeforeAGeneratorDoes(t *testing.T) {
	w, bus := onBus(0)
	lamp, generator := plugged(w, "load", bus, 0, watts(500)), plugged(w, "generator", bus, 0, watts(1000))
	engine := link(w, "heat_engine", lump(w, 1e7, 600), lump(w, 1e7, 300), watts(300))
	ok(t, w.SetPlug(engine, Plug{Wire: bus}))
	w.Step()
	near(t, "W of the lamp, in the first tick", report(w, lamp).Power, 500, 1e-9)
	near(t, "W of the generator", report(w, generator).Power, -200, 0.001)
}

func TestACustomDeviceCanGiveAndTakePower(t *testing.T) {
	w, bus := onBus(0)
	panel := must(w.AddCustom(CustomDef{Run: func(Workbench) DeviceReport { return DeviceReport{Power: -30} }}))
	radio := must(w.AddCustom(CustomDef{Run: func(b Workbench) DeviceReport { return DeviceReport{Demand: 120, Power: 120 * b.Supply} }}))
	greedy := must(w.AddCustom(CustomDef{Run: func(Workbench) DeviceReport { return DeviceReport{Power: 80} }}))
	for _, id := range []DeviceID{panel, radio, greedy} {
		ok(t, w.SetPlug(id, Plug{Wire: bus}))
	}
	run(w, 1)
	near(t, "W of the radio", report(w, radio).Power, 18, 1e-9)
	near(t, "W of one that ignores its supply", report(w, greedy).Power, 12, 1e-9)
}

func TestAUnitChargesFromItsCircuitAndOutlastsIt(t *testing.T) {
	w := bench(WorldDef{}, 3, 3)
	unit := must(cooling.New(cooling.Def{Battery: cooling.BatteryDef{Capacity: 1e5, Used: 1e5}}))
	ok(t, unit.SetLoad(cooling.Load{Power: 100}))
	robot, bus := must(w.AddUnit(UnitDef{Unit: unit, At: at(1, 1)})), must(w.AddBus(WireDef{}))
	ok(t, w.SetPlug(robot, Plug{Wire: bus}))
	plugged(w, "generator", bus, 0, watts(500))
	run(w, 20)
	const stored = 400 * 20 * 0.95
	near(t, "J stored", device(w, robot).Stored, stored, 1e-6)

	ok(t, w.SetPlug(robot, Plug{}))
	if events := eventsOf(w, Drained, stored/102-0.1); len(events) > 0 || report(w, robot).Stall != Running {
		t.Errorf("it ran out early: %+v", events)
	}
	if events := eventsOf(w, Drained, 1); len(events) != 1 || events[0].Device != robot || report(w, robot).Stall != Unpowered {
		t.Errorf("it did not run out: %+v", events)
	}
	sameWorlds(t, reloaded(w, LoadDef{}), w)
}

func TestASensorStartsAGeneratorWhenTheBatteryIsLow(t *testing.T) {
	w, bus := onBus(0)
	battery := plugged(w, "battery", bus, 0, DeviceFigures{Capacity: 1e4, ChargeLoss: Zero, DischargeLoss: Zero})
	generator := plugged(w, "generator", bus, 0, watts(500))
	plugged(w, "load", bus, 0, watts(100))
	ok(t, w.SetControl(generator, Control{When: &Condition{Port: bus, Field: Charge, Threshold: 0.2, Below: true, Hysteresis: 0.6}}))
	near(t, "s until it starts", runUntil(t, w, 200, func() bool { return report(w, generator).Power < 0 }), 8000/100, 0.21)
	near(t, "s until it stops", runUntil(t, w, 200, func() bool { return report(w, generator).Power == 0 }), 80+6000/400, 0.31)
	charge, _ := w.Sense(Charge, battery.Port())
	near(t, "charge", charge, 0.8, 0.005)
}

func TestASensorSeesADeviceStopInAWorldThatIsOtherwiseStill(t *testing.T) {
	w := must(NewWorld(WorldDef{}))
	main, standby := must(w.AddDevice(DeviceDef{Model: "load"})), must(w.AddDevice(DeviceDef{Model: "load"}))
	ok(t, w.SetControl(standby, Control{When: &Condition{Port: main.Port(), Field: Power, Threshold: 1, Below: true}}))
	for _, throttle := range []float64{1, 0, 1} {
		ok(t, w.SetThrottle(main, throttle))
		run(w, 1)
		near(t, "the standby's throttle", device(w, standby).Throttle, 1-throttle, 0)
	}
}

func TestABatteryRunsEmptyOnceWhateverItFeeds(t *testing.T) {
	for name, add := range consumers {
		for _, generated := range []float64{Zero, 10} {
			w := bench(WorldDef{}, 2, 1)
			bus := must(w.AddBus(WireDef{}))
			ok(t, w.SetPlug(add(w), Plug{Wire: bus}))
			plugged(w, "generator", bus, 0, watts(generated))
			battery := plugged(w, "battery", bus, 0, DeviceFigures{Capacity: 777})
			if events := eventsOf(w, Drained, 20); len(events) != 1 || report(w, battery).Stall != Starved {
				t.Errorf("%s: it ran empty %d times, and is %+v", name, len(events), device(w, battery).Report)
			}
		}
	}
}

// randomCircuit makes the same devices whatever the order, and returns them as they are listed.
func randomCircuit(seed uint64, tick float64, order *rand.Rand) (*World, Port, []DeviceID) {
	r := rand.New(rand.NewPCG(seed, 3))
	w := must(NewWorld(WorldDef{Tick: tick}))
	bus := must(w.AddBus(WireDef{WireFigures: WireFigures{Loss: 0.1 * r.Float64()}}))
	defs, priorities := make([]DeviceDef, 4+r.IntN(8)), make([]int, 12)
	for n := range defs {
		def := DeviceDef{Model: []string{"load", "battery", "load", "generator"}[n%4], DeviceFigures: watts(20 + 400*r.Float64())}
		if def.Model == "battery" {
			def.Capacity, def.SelfDischarge = 1e4+3e4*r.Float64(), float64(r.IntN(2))
		}
		if def.Model == "generator" {
			def.From = vessel(w, 1, Gas{Mass: Amounts{"hydrogen": 0.05 + 0.2*r.Float64()}})
			def.Takes, def.MassRate = "hydrogen", 1e-3
		}
		defs[n], priorities[n] = def, r.IntN(3)
	}
	ids := make([]DeviceID, len(defs))
	for _, n := range order.Perm(len(defs)) {
		ids[n] = must(w.AddDevice(defs[n]))
		must(0, w.SetPlug(ids[n], Plug{Wire: bus, Priority: priorities[n]}))
	}
	return w, bus, ids
}

func TestACircuitMakesNoEnergyAndMindsNeitherTickNorOrder(t *testing.T) {
	for seed := range uint64(12 * *soak) {
		energies := func(tick float64, order uint64) (joules []float64) {
			w, bus, ids := randomCircuit(seed, tick, rand.New(rand.NewPCG(order, 4)))
			for w.Time() < 300-tick/2 {
				w.Step()
				c := circuit(w, bus)
				near(t, "W given less W taken", c.Generated+c.Discharged-c.Load-c.Lost, 0, 1e-8)
			}
			balanced(t, w)
			for _, id := range ids {
				joules = append(joules, device(w, id).Energy)
			}
			return joules
		}
		fine, coarse := energies(0.05, 0), energies(10, 0)
		if shuffled := energies(10, 1); !slices.Equal(shuffled, coarse) {
			t.Errorf("seed %d: in another order, %v became %v", seed, coarse, shuffled)
		}
		for n := range fine {
			near(t, fmt.Sprintf("seed %d: J of device %d", seed, n), coarse[n], fine[n], 0.02*math.Abs(fine[n])+1e-6)
		}
	}
}

func TestACircuitAtRestSleepsAndATickAllocatesNothing(t *testing.T) {
	w := bench(WorldDef{}, 4, 1)
	ok(t, w.LayWire(WireDef{WireFigures: WireFigures{Loss: 0.1}}, at(0, 0), at(3, 0)))
	wire := WireAt(at(1, 0), 0)
	plugged(w, "battery", wire, 0, DeviceFigures{Capacity: 5e4, Power: 1e5})
	plugged(w, "load", wire, 1, watts(100))
	for _, name := range []string{"heater", "heat pump", "pump", "cooler in cells"} {
		ok(t, w.SetPlug(consumers[name](w), Plug{Wire: wire}))
	}
	run(w, 0.3)
	if allocations := testing.AllocsPerRun(5, w.Step); allocations > 0 || circuit(w, wire).Load == 0 {
		t.Errorf("a tick allocates %v times, with a load of %v W", allocations, circuit(w, wire).Load)
	}
	runUntil(t, w, 600, func() bool {
		version := stateOf(w).Version
		run(w, 10)
		return stateOf(w).Version == version
	})
	generator := plugged(w, "generator", wire, 0, watts(50))
	w.Step()
	near(t, "W once it has a generator", report(w, generator).Power, -50, 1e-9)
}

func TestBadPowerIsRefusedAndChangesNothing(t *testing.T) {
	w := bench(WorldDef{}, 3, 3)
	ok(t, w.LayWire(WireDef{}, at(0, 0), at(2, 0)))
	wire, gone := WireAt(at(0, 0), 0), must(w.AddBus(WireDef{}))
	ok(t, w.RemoveWire(gone))
	lamp := plugged(w, "load", wire, 0, watts(1))
	add := func(def DeviceDef) error { return second(w.AddDevice(def)) }
	hash := w.Hash()
	for _, c := range []struct {
		argument string
		err      error
	}{
		{"Model", w.LayWire(WireDef{Model: "string"}, at(0, 1))},
		{"Loss", w.LayWire(WireDef{WireFigures: WireFigures{Loss: 1}}, at(0, 1))},
		{"Rating", second(w.AddBus(WireDef{WireFigures: WireFigures{Rating: math.NaN()}}))},
		{"corners", w.LayWire(WireDef{}, at(0, 1), at(1, 2))},
		{"to", w.BridgeWires(wire, gone)},
		{"to", w.CutWires(wire, wire)},
		{"at", w.RemoveWire(pipe(0, 0))},
		{"Model", w.SetWire(Wire{Port: wire, Model: "heavy_wire"})},
		{"Wire", w.SetPlug(lamp, Plug{Wire: gone})},
		{"Wire", w.SetPlug(lamp, Plug{Priority: 1})},
		{"device", w.SetSupply(lamp, 0.5)},
		{"share", w.SetSupply(lamp, 2)},
		{"device", w.SetCharge(lamp, 0.5)},
		{"Kind", add(DeviceDef{Model: "load", To: wire})},
		{"Capacity", add(DeviceDef{Model: "battery", DeviceFigures: DeviceFigures{Capacity: Zero}})},
		{"ChargeLoss", add(DeviceDef{Model: "battery", DeviceFigures: DeviceFigures{ChargeLoss: 1}})},
		{"Power", add(DeviceDef{Model: "generator", DeviceFigures: watts(math.Inf(1))})},
		{"Takes", add(DeviceDef{Model: "generator", From: GasAt(at(0, 0))})},
		{"From", add(DeviceDef{Model: "generator", DeviceFigures: DeviceFigures{Takes: "hydrogen", MassRate: 1}})},
	} {
		if bad, isValue := errors.AsType[*ValueError](c.err); !isValue || bad.Argument != c.argument {
			t.Errorf("a bad %s gave %v", c.argument, c.err)
		}
	}
	if w.Hash() != hash {
		t.Error("the world has changed")
	}
}

// The player's other edits seldom meet on one circuit, so here every device is plugged in.
func TestBusyCircuitsDrawNoMoreThanTheyGetAndSurviveSaving(t *testing.T) {
	playerSeeds(t, 5, func(t *testing.T, seed uint64) {
		p := newPlayer(seed, 6, view{}, Settings{})
		p.wires = []Port{must(p.w.AddBus(WireDef{}))}
		ok(t, p.w.StartRecording(5))
		var snapshot Snapshot
		for range 25 {
			_, _, _, _ = p.editPipes(), p.editDevices(), p.editPower(), p.editPower()
			_ = p.w.SetPlug(oneOf(p, append(p.devices, 0)...), Plug{Wire: p.wire(), Priority: p.IntN(2)})
			loaded := reloaded(p.w, LoadDef{})
			p.w.Snapshot(&snapshot)
			_ = p.fork(seed).editPower()
			p.w.Step()
			ok(t, p.w.Restore(&snapshot))
			for range oneOf(p, 1, 3, 17) {
				p.w.Step()
				loaded.Step()
				for _, c := range p.w.AppendCircuits(nil) {
					if given := c.Generated + c.Discharged; c.Load+c.Lost > given*(1+1e-9)+1e-9 {
						t.Fatalf("tick %d: %+v", p.w.Ticks(), c)
					}
				}
			}
			sameWorlds(t, loaded, p.w)
		}
		balanced(t, p.w)
		sameWorlds(t, must(Replay(recorded(p.w), LoadDef{}, nil)), p.w)
	})
}
