package verify

import (
	"fmt"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/verify/rig"
)

var power = Topic{Name: "power", Title: "Electric power", Checks: []Check{
	{
		Name: "battery-run-time",
		About: "A battery of 100 kJ feeds 150 W, loses 2 % on top of that, and leaks 4 W. " +
			"It lasts E / (1.02·P + leak), and a load gets only what it held, at any tick.",
		run: aBatteryLastsAsLongAsItsChargeAllows,
	},
	{
		Name:  "battery-round-trip",
		About: "A battery is filled and emptied. It gives back 0.95 / 1.02 of what it took, and the rest is heat on its line of the ledger.",
		run:   aBatteryLosesItsRoundTripAsHeat,
	},
	{
		Name:  "brown-out",
		About: "1 kW, less a tenth for the wires, meets 400 W of high priority, and 200 and 600 W of low. Those two share the 500 W that are left.",
		run:   loadsShareAShortfall,
	},
	{
		Name:  "generator-fuel",
		About: "A generator that burns 1 g/s for 800 W at 40 % has 0.1 kg of hydrogen, and feeds 200 W. It lasts 400 s, and gives 300 W of heat.",
		run:   aGeneratorBurnsFuelInProportionToItsLoad,
	},
}}

// newBus returns an empty world, and a bus in it.
func newBus(tick float64) (*plenum.World, plenum.Port) {
	w := rig.Void(plenum.WorldDef{Tick: tick})
	return w, must(w.AddBus(plenum.WireDef{}))
}

func aBatteryLastsAsLongAsItsChargeAllows(t *trial) {
	const capacity, load, leak = 1e5, 150.0, 4.0
	const lasts = capacity / (1.02*load + leak)
	for _, tick := range []float64{0.01, 10} {
		w, bus := newBus(tick)
		rig.Plugged(w, "battery", bus, 0, plenum.DeviceFigures{Capacity: capacity, SelfDischarge: leak})
		lamp := rig.Plugged(w, "load", bus, 0, rig.Watts(load))
		rig.Run(w, 700)
		// In its last tick the load comes before the leak, which is worth up to that tick's leak.
		t.near(fmt.Sprintf("seconds of light at a tick of %v s", tick), "s", rig.Device(w, lamp).Energy/load, lasts, tick*leak/load)
	}
}

func aBatteryLosesItsRoundTripAsHeat(t *trial) {
	const capacity = 1e5
	w, bus := newBus(1)
	casing := rig.Lump(w, 1e4, 300)
	battery := must(w.AddDevice(plenum.DeviceDef{Model: "battery", To: casing, DeviceFigures: plenum.DeviceFigures{Capacity: capacity}}))
	ok(w.SetPlug(battery, plenum.Plug{Wire: bus}))
	ok(w.SetCharge(battery, 0))
	generator := rig.Plugged(w, "generator", bus, 0, rig.Watts(700))
	rig.Run(w, 200)
	ok(w.SetThrottle(generator, 0))
	lamp := rig.Plugged(w, "load", bus, 0, rig.Watts(900))
	rig.Run(w, 200)

	const heat = capacity/0.95 - capacity/1.02
	t.near("round trip", "", rig.Device(w, lamp).Energy/-rig.Device(w, generator).Energy, 0.95/1.02, 1e-9)
	t.near("heat in the ledger", "J", rig.LedgerLine(w, "battery").Energy, heat, 1e-4)
	t.near("warming of its casing", "K", rig.Warmth(w, casing)-300, heat/1e4, 1e-7)
	t.balanced(w)
}

func loadsShareAShortfall(t *trial) {
	w, wire := rig.Bench(plenum.WorldDef{}, 1, 1), plenum.WireAt(rig.At(0, 0), 0)
	ok(w.LayWire(plenum.WireDef{WireFigures: plenum.WireFigures{Loss: 0.1}}, wire.At))
	small, large := rig.Plugged(w, "load", wire, 0, rig.Watts(200)), rig.Plugged(w, "load", wire, 0, rig.Watts(600))
	first := rig.Plugged(w, "load", wire, 1, rig.Watts(400))
	rig.Plugged(w, "generator", wire, 0, rig.Watts(1000))
	rig.Run(w, 10)
	t.near("the load of high priority", "W", rig.Report(w, first).Power, 400, 1e-9)
	t.near("the smaller of low priority", "W", rig.Report(w, small).Power, 125, 1e-9)
	t.near("the larger", "W", rig.Report(w, large).Power, 375, 1e-9)
	t.near("heat of the wires in 10 s", "J", rig.LedgerLine(w, "wires").Energy, 1000, 1e-4)
	t.near("warming of the air", "K", rig.Warmth(w, plenum.GasAt(wire.At))-293.15, 1e4/w.Gas(wire.At).HeatCapacity(), 1e-6)
	t.balanced(w)
}

func aGeneratorBurnsFuelInProportionToItsLoad(t *trial) {
	for _, tick := range []float64{0.1, 7} {
		w, bus := newBus(tick)
		block, exhaust := rig.Lump(w, 1e4, 300), rig.Vessel(w, 100, plenum.Gas{})
		generator := must(w.AddDevice(plenum.DeviceDef{
			Model: "generator", From: rig.Vessel(w, 1, plenum.Gas{Mass: plenum.Amounts{"hydrogen": 0.1}}), To: block, Other: exhaust,
			DeviceFigures: plenum.DeviceFigures{Power: 800, Efficiency: 0.4, Takes: "hydrogen", MassRate: 1e-3, Gives: "water", Yield: 9},
		}))
		ok(w.SetPlug(generator, plenum.Plug{Wire: bus}))
		lamp := rig.Plugged(w, "load", bus, 0, rig.Watts(200))
		rig.Run(w, 450)
		at := fmt.Sprintf(" at a tick of %v s", tick)
		t.near("seconds of light"+at, "s", rig.Device(w, lamp).Energy/200, 400, 1e-4)
		t.near("its heat"+at, "J", (rig.Warmth(w, block)-300)*1e4, 300*400, 0.03)
		t.near("its exhaust"+at, "kg", w.Mixture(exhaust).Mass(), 0.9, 1e-7)
		t.balanced(w)
	}
}
