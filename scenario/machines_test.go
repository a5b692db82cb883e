package scenario

import (
	"math"
	"strings"
	"testing"
)

const gasConstant = 8.314462618

// tanks is five lines long. Under its rules, moving gas does not change its temperature.
const tanks = `rules: {laws: {pumping: free}}
settings: {tick: 1 s}
things:
  a: {type: tank, volume: 1 m³, gas: {mix: nitrogen, pressure: 1 MPa}}
  b: {type: tank, volume: 1 m³}
`

// hall is seven lines long: 6 × 3 cells of air, which hold still and pass no heat to the floor.
const hall = `map: |
  ......
  ......
  ......
legend: {".": {floor: inert, gas: air}}
settings: {tick: 1 s, air_speed: 1 m/s}
things:
`

// wantWithin is wantLast to within some share.
func wantWithin(t *testing.T, run *Run, share float64, want ...float64) {
	t.Helper()
	for i, p := range run.AppendProbes(nil) {
		if !(math.Abs(p.Last-want[i]) <= share*math.Abs(want[i])) {
			t.Errorf("%s = %v, want %v", p.Name, p.Last, want[i])
		}
	}
}

func TestAPumpEmptiesATankExponentiallyAndStopsAtItsTarget(t *testing.T) {
	const rest = `  p: {type: pump, from: a, to: b, rate: $rate, target: 500 kPa, power: 100 W}
params: {rate: 200 L/s}
probes: {a: {thing: a, read: pressure}, on: {thing: p, read: running}, used: {thing: p, read: energy}}
`
	wantLast(t, play(t, tanks+rest+"duration: 2 s"), 1e6*math.Exp(-0.4), 1, 200)
	wantWithin(t, play(t, tanks+rest+"duration: 9 s"), 1e-4, 5e5, 0, 400)
	still := parse(t, tanks+rest, Options{Set: map[string]string{"rate": "0 L/s"}})
	wantLast(t, finish(t, start(t, still)), 1e6, 0, 0)
}

func TestTheTimelineSwitchesThrottlesAndSetsADevice(t *testing.T) {
	run := play(t, tanks+`  p: {type: pump, from: a, to: b, mass_rate: 100 g/s, rate: unlimited, switch: off}
duration: 10 s
timeline:
  - {at: 1 s, thing: p, switch: on}
  - {at: 3 s, thing: p, throttle: 50 %}
  - {at: 5 s, thing: p, set: {mass_rate: 1 kg/s}}
  - {at: 6 s, thing: p, switch: off}
  - {at: 9 s, thing: p, switch: on}
probes: {b: {thing: b, read: mass.nitrogen}, flow: {thing: p, read: mass_flow}, throttle: {thing: p, read: throttle}}`)
	wantLast(t, run, 0.2+0.1+0.5+0.5, 0.5, 0.5)
}

func TestFiltersAndMixersHaveAThirdPort(t *testing.T) {
	run := play(t, tanks+`  split: {type: filter, from: air, to: b, rest: c, only: oxygen, rate: unlimited}
  blend: {type: mixer, from: a, second: argon, to: d, ratio: 75 %, target: 100 kPa}
  air: {type: tank, volume: 1 m³, gas: {moles: {air: 100}}}
  argon: {type: tank, volume: 1 m³, gas: argon}
  c: {type: tank, volume: 1 m³}
  d: {type: tank, volume: 1 m³}
probes: {b: {thing: b, read: moles}, c: {thing: c, read: moles}, d: {thing: d, read: moles.argon}}`)
	wantWithin(t, run, 1e-4, 21, 79, 0.25*1e5/(gasConstant*293.15))
}

func TestAHeatPumpHasItsShareOfCarnot(t *testing.T) {
	run := play(t, hall+`  p: {type: heat_pump, cold: ice, hot: fin, power: 100 W, efficiency: 50 %}
  fin: {type: radiator, from: [0, 0], cells: [0, 0], mass: 1e5 kg, conductance: 0 W/K, start_temperature: 300 K}
  ice: {type: item, cells: [5, 2], heat_capacity: 1e8 J/K, temperature: 250 K}
duration: 1 s
probes: {heat: {thing: p, read: heat}, power: {thing: p, read: power}, fin: {thing: fin, read: temperature}}`)
	wantWithin(t, run, 1e-3, 100*0.5*250/50, 100, 300)
}

func TestDevicesInACellNeedOnlyTheirPipe(t *testing.T) {
	run := play(t, hall+`  in: {type: vent, cells: [0, 0], from: supply, target: none}
  out: {type: scrubber, cells: [5, 2], to: waste, only: [oxygen], mass_rate: 1 g/s}
  crew: {type: creature, cells: [3, 1]}
  supply: {type: pipe, path: [[0, 0], [2, 0]], gas: {moles: {argon: 2}}}
  waste: {type: pipe, path: [[1, 0], [1, 2], [5, 2]], layer: 1}
duration: 8 s
probes:
  argon: {cells: [0, 0, 5, 2], read: moles.argon}
  waste: {pipe: [1, 0], layer: 1, read: mass}
  warmth: {thing: crew, read: heat}`)
	wantWithin(t, run, 1e-3, 6, 0.008, 72)
}

func TestTheGamesChillersHaveItsFigures(t *testing.T) {
	run := play(t, "rules: oni\n"+strings.Replace(hall, "gas: air", "gas: {mass: {hydrogen: 2 kg}}", 1)+`  plant: {type: wheezewort, cells: [5, 2]}
  in: {type: line, material: inert, path: [[0, 0], [4, 0]], liquid: water}
  out: {type: line, material: inert, cells: [0, 2, 4, 2]}
  tuner: {type: aquatuner, cells: [0, 1], from: in, to: out}
duration: 2 s
probes:
  plant: {thing: plant, read: heat}
  moved: {thing: tuner, read: heat}
  power: {thing: tuner, read: power}
  left: {thing: in, read: mass}
  cooled: {pipe: [1, 2], read: temperature}
  volume: {thing: out, read: liquid_volume}`)
	wantWithin(t, run, 1e-4, 12e3, 585.06e3, 1200, 30, 293.15-14, 0.02)
}

func TestAThermostatHasItsHysteresis(t *testing.T) {
	run := play(t, tanks+`  heat: {type: heater, thing: a, power: 1 kW, when: {thing: a, read: temperature, below: 25 °C, hysteresis: 2 °C}}
  leak: {type: heater, thing: a, power: -500 W}
duration: 10 min
probes: {a: {thing: a, read: temperature}}
expect: [{probe: a, after: 2 min, above: 24.9 °C, below: 27.1 °C}]`)
	wantPassed(t, run)
	if run.AppendProbes(nil)[0].Max < 300.1 || run.Warnings() != nil {
		t.Errorf("got %+v, %q", run.AppendProbes(nil), run.Warnings())
	}
}

func TestConditionsCombine(t *testing.T) {
	const yes, no = "{thing: a, read: pressure, above: 5 bar}", "{thing: a, read: mass.nitrogen, above: 1 kg, below: 2 kg}"
	for when, want := range map[string]float64{
		yes: 1, no: 0, "{not: " + no + "}": 1, "{not: {not: " + no + "}}": 0,
		"{all: [" + yes + ", " + no + "]}": 0, "{and: [" + yes + ", {not: " + no + "}]}": 1,
		"{any: [" + yes + ", " + no + "]}": 1, "{or: [" + no + "]}": 0,
	} {
		wantLast(t, play(t, tanks+"  h: {type: heater, thing: a, power: 1 W, when: "+when+"}\nprobes: {on: {thing: h, read: running}}"), want)
	}
}

func TestAPIDFindsTheThrottleThatBalancesALoad(t *testing.T) {
	run := play(t,
		tanks+`  cool: {type: heater, thing: a, power: -2 kW, pid: {thing: a, read: temperature, setpoint: 10 °C, lowers: true, p: 0.5, i: 0.02}}
  load: {type: heater, thing: a, power: 500 W}
duration: 20 min
probes: {a: {thing: a, read: temperature}, throttle: {thing: cool, read: throttle}}`)
	wantWithin(t, run, 1e-4, 283.15, 0.25)
}

func TestAHeaterStopsAtItsTargetAndASpringObeysItsSensor(t *testing.T) {
	run := play(t, hall+`  h: {type: heater, thing: lump, power: 1 kW, target: 30 °C}
  lump: {type: item, cells: [0, 0], heat_capacity: 1 kJ/K, conductance: 1e-9 W/K, emissivity: 0}
  tap: {type: spring, cells: [5, 2], rate: 1 L/s, when: {thing: lump, read: temperature, below: 24.5 °C}}
probes: {lump: {thing: lump, read: temperature}, water: {cells: [0, 0, 5, 2], read: liquid_volume}}`)
	wantWithin(t, run, 0.02, 303.15, 0.005)
	if run.Warnings() != nil {
		t.Error(run.Warnings())
	}
}

func TestABurstFailsTheRunUnlessItIsAllowed(t *testing.T) {
	const weak = hall + `  main: {type: pipe, path: [[0, 0], [3, 0]], limit: 200 kPa}
timeline:
  - {at: 1 s, thing: main, add_gas: {moles: {argon: 4}}}
  - {at: 30 s, thing: main, mend: true}
  - {at: 31 s, thing: main, add_gas: {moles: {helium: 0.5}}}
probes: {kept: {thing: main, read: moles.helium}}
`
	run := play(t, weak)
	if b := run.AppendBursts(nil); run.Passed() || len(b) != 1 || b[0].Thing != "main" || b[0].Line != 8 || b[0].Time != 2 {
		t.Errorf("got %+v", b)
	}
	wantLast(t, run, 0.5)
	if !play(t, weak+"allow: [bursting]").Passed() {
		t.Error("an allowed burst failed the run")
	}
}

func TestPipeIsCutRemovedAndMended(t *testing.T) {
	const plumbed = hall + `  main: {type: pipe, material: inert, path: [[0, 0], [3, 0]], gas: {moles: {argon: 1}}}
  far: {type: pipe, material: inert, cells: [5, 2], gas: {moles: {argon: 1}}}
  over: {type: bridge, from: main, to: far}
timeline:
  - {at: 1 s, pipe: [0, 0, 1, 0], cut: true}
  - {at: 2 s, pipe: [3, 0], remove: true}
  - {at: 3 s, thing: main, mend: true}
probes: {first: {pipe: [0, 0], read: moles}, far: {thing: far, read: moles}}
duration: `
	for seconds, want := range [][]float64{{5, 5}, {1, 4}, {1, 1}, {4, 4}} {
		wantLast(t, play(t, plumbed+string(rune('1'+seconds))+" s"), want...)
	}
}

func TestAUnitTakesItsLoadAndOverheatsInAVacuum(t *testing.T) {
	const robot = `  r: {type: unit, cells: [1, 1], load: {power: 900 W, charge: 1 kW}, fans: [{airflow: 300 CFM, max_speed: 3000 RPM}], coolant: 2 L,
      components: {lamp: {mass: 1 kg, power: 50 W}}}
timeline: [{at: 10 s, thing: r, load: 2 kW}]
probes: {used: {thing: r, read: energy}, coolant: {thing: r, read: coolant}}
`
	wantLast(t, play(t, hall+robot+"duration: 20 s"), 10*1000+10*2050, 0.002)
	run := play(t, strings.Replace(hall, ", gas: air", "", 1)+robot+"duration: 20 min")
	if o := run.AppendOverheats(nil); run.Passed() || len(o) != 1 || o[0].Thing != "r" || o[0].Limit != 373.15 {
		t.Errorf("got %+v", o)
	}
}

func TestRulesAddAndChangeModels(t *testing.T) {
	run := play(t, hall+`  hose: {type: Fire Hose, cells: [0, 0, 1, 0], liquid: water}
  well: {type: hot_spring, to: tank}
  tank: {type: tank, volume: 1 m³}
rules:
  pipes: {fire hose: {like: line, packet: 5 kg}}
  devices: {geyser: {mass_rate: 2 kg/s}, hot_spring: {like: geyser, gives: water, phase: liquid, period: 10 s, duty: 30 %}}
duration: 20 s
probes: {hose: {thing: hose, read: mass}, tank: {thing: tank, read: liquid_moles}}`)
	wantWithin(t, run, 2e-3, 10, 12/0.018015) // a little evaporates
}

func TestLiquidThatDoesNotFitIsLeftOutWithOneWarning(t *testing.T) {
	run := play(t, tanks+"timeline: [{every: 1 s, thing: b, add_liquid: {mix: water, volume: 700 L}}]\nprobes: {b: {thing: b, read: fill}}")
	wantWithin(t, run, 0.01, 1)
	if len(run.Warnings()) != 1 || !strings.Contains(run.Warnings()[0], "only what fitted") {
		t.Errorf("got %q", run.Warnings())
	}
}

func TestBadMachinesAreRefused(t *testing.T) {
	const known = hall + "  t: {type: tank, volume: 1 L}\n  l: {type: line, cells: [0, 0, 2, 0]}\n  p: {type: pump, from: t, to: l}\n"
	const pump = "  x: {type: pump, from: t, to: l, "
	for text, cause := range map[string]string{
		"  x: {type: pmup, gas: air}":                                      `did you mean "pump"`,
		"  x: {type: aquatuner}":                                           "the rules oni do",
		"  x: {type: pump, from: t}":                                       "`to` is missing",
		"  x: {type: pump, from: t, to: t}":                                "the same place",
		"  x: {type: pump, from: t, to: p}":                                "holds no gas or liquid",
		"  x: {type: pump, from: t, to: {solid: [1, 1]}}":                  "only heat",
		"  x: {type: pump, from: t, to: {pipe: [1, 1]}}":                   "no pipe passes there",
		"  x: {type: filter, from: t, to: l}":                              "`only` is missing",
		"  x: {type: radiator, from: t, cells: [5, 2], width: 2}":          "off the map",
		pump + "drop: 3 K}":                                                "drop: the pump does not use this",
		pump + "overheat: 300 K}":                                          "is for a building",
		pump + "rest: t}":                                                  "no such port",
		pump + "rate: 1 kg/s}":                                             "that is a mass flow",
		pump + "when: {thing: t, read: pressure}}":                         "needs `above` or `below`",
		pump + "when: {thing: p, read: energy, above: 1 J}}":               "a sensor cannot read energy",
		pump + "when: {cells: [0, 0, 1, 1], read: pressure, above: 1 Pa}}": "in one cell",
		pump + "when: {any: []}}":                                          "at least one",
		pump + "pid: {thing: t, read: pressure, setpoint: 1 bar}}":         "needs a gain",
		"  x: {type: pipe, path: [[0, 1], [2, 2]]}":                        "not straight",
		"  x: {type: pipe, path: [[1, 0], [1, 2]]}":                        "another `layer`",
		"  x: {type: line, cells: [1, 1], gas: air}":                       "carries liquid",
		"  x: {type: bridge, from: l, to: t}":                              "joins pipes",
		"  x: {type: unit, cells: [1, 1], overheat: 30 °C}":                "above Target",
		"timeline: [{at: 0 s, thing: p, set: {mass: 1 kg}}]":               "cannot change",
		"timeline: [{at: 0 s, thing: t, switch: off}]":                     "naming a device",
		"timeline: [{at: 0 s, cells: [1, 0], remove: true}]":               "needs `pipe`",
		"timeline: [{at: 0 s, pipe: [1, 0], rate: 1 L/s}]":                 "naming a spring",
		"probes: {x: {pipe: [1, 0], read: wind}}":                          "a pipe has no wind",
		"probes: {x: {pipe: [1, 0], read: power}}":                         "needs `thing`",
		"rules: {devices: {tank: {like: pump}}}":                           "already a type",
		"rules: {devices: {blower: {rate: 1 L/s}}}":                        "`action`",
	} {
		_, err := Parse("test.yaml", []byte(known+text), Options{})
		t.Run(text, func(t *testing.T) { wantError(t, err, 11, cause) })
	}
}

func lastReadings(t *testing.T, example string) map[string]float64 {
	t.Helper()
	last := map[string]float64{}
	for _, p := range playedExample(t, example).AppendProbes(nil) {
		last[p.Name] = p.Last
	}
	return last
}

func TestTheExampleTurbineIsOnTheGamesCurve(t *testing.T) {
	got := lastReadings(t, "aquatuner")
	over := got["steam"] - 368.15
	if math.Abs(got["drawn"]/(-850*over/105)-1) > 0.01 || math.Abs(got["destroyed"]/(2*4179*over)-1) > 0.01 {
		t.Errorf("got %v", got)
	}
}

func TestTheExampleFridgeIsUnderCarnot(t *testing.T) {
	got := lastReadings(t, "fridge")
	if performance, carnot := 500/got["work"], got["cold"]/(got["hot"]-got["cold"]); performance > 0.7*carnot || performance < 0.4*carnot {
		t.Errorf("%.2f against Carnot's %.2f", performance, carnot)
	}
}
