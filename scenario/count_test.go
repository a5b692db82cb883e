package scenario

import (
	"fmt"
	"strings"
	"testing"
)

const countedParts = `
duration: 2 s
params: {n: 1}
map: |
  ...
  ...
  ...
legend: {".": {floor: inert, gas: air}}
things:
  store: {type: tank, volume: 100 m³, gas: air}
  sink: {type: tank, volume: 100 m³}
`

func TestACountIsSoManyThingsWrittenOut(t *testing.T) {
	for _, keys := range []string{
		"type: heater, thing: store, power: 1 kW",
		"type: pump, from: store, to: sink, when: {thing: sink, read: pressure, below: 1 bar}",
		"type: radiator, cells: [1, 1], material: steel, mass: 1 kg, area: 1 m², temperature: 90 °C, bond: {to: store, conductance: 5 W/K}",
		"type: vessel, cells: [1, 1], material: steel, mass: 1 kg, volume: 1 L, gas: air, power: 1 kW",
		"type: spring, cells: [1, 1], rate: 1 L/s",
		"type: unit, cells: [1, 1]",
	} {
		for _, n := range []int{0, 1, 3} {
			var written strings.Builder
			for i := range n {
				fmt.Fprintf(&written, "  %q: {%s}\n", strings.TrimSuffix(fmt.Sprint("part #", i+1), " #1"), keys)
			}
			counted, plain := play(t, countedParts+fmt.Sprintf("  part: {%s, count: %d}", keys, n)), play(t, countedParts+written.String())
			if counted.World().Hash() != plain.World().Hash() || len(counted.AppendThings(nil)) != 2+n {
				t.Errorf("%d of {%s} differ from the same written out", n, keys)
			}
		}
	}
}

func TestProbesAndActionsReachEveryCopy(t *testing.T) {
	text := countedParts + `  Stove: {type: heater, thing: store, power: 1 kW, count: $n}
  brick: {type: item, cells: [1, 1], heat_capacity: 1 kJ/K, count: $n}
  robot: {type: unit, cells: [0, 0], count: 0}
timeline: [{at: 1 s, thing: stove, power: 3 kW}]
probes:
  power: {thing: stove, read: power}
  energy: {thing: stove, read: energy}
  each: {thing: stove, read: power, take: max}
  throttle: {thing: stove, read: throttle}
  robot: {thing: robot, read: temperature}
  brick: {thing: brick, read: temperature}
`
	for n, want := range map[string][]float64{"0": {0, 0, 0, 0, 0, 0}, "4": {12e3, 16e3, 3e3, 1, 0, 293.15}} {
		run := finish(t, start(t, parse(t, text, Options{Set: map[string]string{"n": n}})))
		wantLast(t, run, want...)
		if warnings := strings.Join(run.Warnings(), "\n"); !strings.Contains(warnings, `never any "robot"`) {
			t.Errorf("warnings: %s", warnings)
		}
	}
}

func TestCountRefusals(t *testing.T) {
	const brick = "  brick: {type: item, cells: [1, 1], heat_capacity: 1 kJ/K, count: $n}\n"
	for more, want := range map[string]string{
		"  a: {type: heater, thing: store, power: 1 W, count: -1}":                                               "count",
		"  a: {type: heater, thing: store, power: 1 W, count: 1.5}":                                              "whole",
		"  a: {type: heater, thing: store, power: 1 W, count: 99999}":                                            "limit of 10000",
		"  a: {type: heater, thing: stor, power: 1 W, count: 0}":                                                 `did you mean "store"`,
		"  a: {type: tank, volume: 1 L, count: 2}":                                                               "count",
		"  a: {type: pipe, cells: [1, 1], count: 2}":                                                             "count",
		"  a: {type: pump, from: store, to: sink, count: 2}\n  \"a #2\": {type: tank, volume: 1 L}":              "as another thing is",
		"  a: {type: pump, from: store, to: sink, count: 6000}\ntimeline: [{at: 1 s, thing: a, switch: off}]":    "limit of 10000",
		brick + "  a: {type: heater, thing: brick, power: 1 W}":                                                  "has a `count`",
		brick + "  a: {type: bond, from: brick, to: store, conductance: 1 W/K}":                                  "has a `count`",
		brick + "  a: {type: heat_exchanger, from: brick, to: store}":                                            "has a `count`",
		brick + "  a: {type: pump, from: store, to: sink, when: {thing: brick, read: temperature, above: 0 °C}}": "has a `count`",
	} {
		if _, err := Parse("a.yaml", []byte(countedParts+more), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", more, err, want)
		}
	}
}
