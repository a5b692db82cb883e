package scenario

import (
	"bytes"
	"strings"
	"testing"
)

func TestACircuitNeedsNoMap(t *testing.T) {
	wantLast(t, play(t, `
duration: 100 s
things:
  mains: {type: wire}
  shed: {type: wire}
  breaker: {type: bridge, from: mains, to: shed}
  cell: {type: battery, circuit: mains, capacity: 100 kJ, charge: 80 %, discharge_loss: 0}
  lamp: {type: load, circuit: shed, power: 100 W}
  fan: {type: load, supply: 25 %, power: 40 W}
timeline:
  - {at: 20 s, thing: breaker, cut: true}
  - {at: 50 s, thing: breaker, mend: true}
  - {at: 90 s, thing: fan, supply: 0}
probes:
  charge: {thing: cell, read: charge}
  stored: {thing: shed, read: stored}
  load: {thing: mains, read: load}
  fan: {thing: fan, read: energy}
  wanted: {thing: fan, read: demand}
`), 0.73, 73e3, 100, 900, 40)
}

const wiredRoom = `
duration: 10 s
map: "......"
legend: {".": {floor: inert, gas: air}}
things:
  west: {type: wire, path: [[0, 0], [2, 0]]}
  breaker: {type: wire, cells: [2, 0, 3, 0]}
  east: {type: wire, path: [[3, 0], [5, 0]], rating: 1 kW}
  dynamo: {type: generator, cells: [0, 0], circuit: west, power: 300 W}
`

func TestADeviceIsPluggedInWhereItsWirePassesIt(t *testing.T) {
	for _, c := range []struct {
		timeline   string
		near, away float64 // J
	}{
		{`[]`, 1000, 2000},
		{`[{at: 4 s, thing: breaker, cut: true}]`, 400 + 6*200, 800},
		{`[{at: 4 s, thing: east, remove: true}, {at: 6 s, thing: east, mend: true}]`, 400 + 6*200, 800},
		{`[{at: 4 s, thing: east, remove: true}, {at: 6 s, thing: east, mend: true}, {at: 6 s, thing: breaker, mend: true}]`, 1200, 1600},
		{`[{at: 5 s, thing: away, circuit: none}]`, 500 + 5*200, 2000},
	} {
		wantLast(t, play(t, wiredRoom+`
  near: {type: load, cells: [1, 0], circuit: [1, 0], power: 200 W}
  away: {type: heater, cells: [5, 0], circuit: east, power: 200 W, priority: 1}
probes: {near: {thing: near, read: energy}, away: {thing: away, read: energy}}
timeline: `+c.timeline), c.near, c.away)
	}
}

func TestASensorReadsABatteryAndARunWithOneResumes(t *testing.T) {
	s := parse(t, `
duration: 100 s
map: "."
legend: {".": {floor: inert, gas: air}}
rules: {wires: {cable: {rating: 1 kW}}}
things:
  mains: {type: cable}
  robot: {type: unit, cells: [0, 0], circuit: mains, load: 100 W, battery: {capacity: 10.2 kJ, charge: 80 %}}
  backup: {type: generator, circuit: mains, power: 100 W, when: {thing: robot, read: charge, below: 30.05 %}}
probes: {charge: {thing: robot, read: charge}, made: {thing: backup, read: energy}}
`, Options{})
	run := start(t, s)
	for range 300 {
		if err := run.Step(); err != nil {
			t.Fatal(err)
		}
	}
	var file bytes.Buffer
	if err := run.Save(&file); err != nil {
		t.Fatal(err)
	}
	resumed, err := s.Resume(&file)
	if err != nil {
		t.Fatal(err)
	}
	for resumed.World().Ticks() < 1000 {
		if err := resumed.Step(); err != nil {
			t.Fatal(err)
		}
	}
	wantLast(t, finish(t, run), 0.3, -5000)
	wantLast(t, resumed, 0.3, -5000)
}

func TestWiringThatIsProbablyNotMeantIsWarnedOf(t *testing.T) {
	for things, want := range map[string]string{
		`lamp: {type: load, cells: [1, 0]}`: "lies on a wire",
		`cell: {type: battery}`:             "feeds nothing",
		"cell: {type: battery, circuit: east}\n  oven: {type: load, circuit: east, power: 1.5 kW}": "1.5 kW is more than its `rating`",
	} {
		s := parse(t, wiredRoom+"  "+things, Options{})
		if got := append(s.Warnings(), finish(t, start(t, s)).Warnings()...); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s: the warnings are %q", things, got)
		}
	}
}

func TestBadWiringIsRefusedAtLoad(t *testing.T) {
	for _, c := range [][2]string{
		{`  x: {type: load, circuit: dynamo}`, `is not a wire`},
		{`  x: {type: load, circuit: wets}`, `did you mean "west"`},
		{`  x: {type: load, circuit: {pipe: [0, 0]}}`, `name of a wire`},
		{`  x: {type: load, priority: 1}`, "needs `circuit`"},
		{`  x: {type: load, circuit: west, supply: 1}`, "together with"},
		{`  x: {type: load, charge: 50 %}`, `is for a battery`},
		{`  x: {type: load, to: west}`, `not a tank or a pipe`},
		{`  x: {type: battery, circuit: west, priority: 1}`, `is for loads`},
		{`  x: {type: wire, layer: 1}`, "needs a `path`"},
		{`  x: {type: wire, loss: 100 %}`, `at most`},
		{`  x: {type: bridge, from: west, to: dynamo}`, `is not a wire`},
		{"  x: {type: wire, cells: [1, 0], layer: 1}\n  y: {type: load, circuit: [1, 0]}", `several layers`},
		{`probes: {p: {thing: dynamo, read: charge}}`, `naming a battery`},
		{`probes: {p: {thing: west, read: pressure}}`, `has no pressure`},
		{`timeline: [{at: 0 s, thing: dynamo, supply: 0}]`, "its `circuit` sets"},
		{`timeline: [{at: 0 s, thing: dynamo, charge: 0}]`, `naming a battery`},
		{`timeline: [{at: 0 s, thing: west, switch: off}]`, `naming a device`},
	} {
		if _, err := Parse("test.yaml", []byte(wiredRoom+c[0]), Options{}); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: %v", c[0], err)
		}
	}
}
