package scenario

import (
	"strings"
	"testing"
)

// works has a store that is off the map, and a tank at [10, 1].
var works = yard + `things:
  store: {type: tank, volume: 1 m³, gas: air}
  butt: {type: tank, volume: 1 m³, cells: [10, 1]}
`

func TestWhatOnlyLooksJoinedGetsOneWarning(t *testing.T) {
	for things, want := range map[string]string{
		"a: {type: pipe, cells: [0, 1, 10, 1], from: store}":  `the pipe "a" ends at [10, 1], on the tank "butt", but is not joined to it; give it ` + "`to: butt`",
		"a: {type: pipe, cells: [11, 1, 15, 1], to: store}":   `starts at [11, 1], beside the tank "butt", but is not joined to it; give it ` + "`from: butt`",
		"a: {type: line, cells: [0, 1, 9, 1], liquid: water}": "add the thing `{type: pump, from: {pipe: [9, 1]}, to: butt}`",

		"a: {type: pipe, cells: [0, 0, 3, 0], from: store}\n  b: {type: pipe, cells: [4, 0, 6, 0]}": `beside the pipe "b", but is not joined to it; give it ` +
			"`to: {pipe: [4, 0]}`",
		"a: {type: pipe, cells: [3, 2, 3, 1], from: store}\n  b: {type: pipe, cells: [0, 0, 6, 0]}":           "`to: {pipe: [3, 0]}`",
		"a: {type: pipe, cells: [0, 0, 3, 0], from: store}\n  b: {type: pipe, cells: [3, 0, 6, 0], layer: 1}": "`to: {pipe: [3, 0], layer: 1}`",
		"a: {type: line, path: [[0, 0], [3, 0], [3, 1], [0, 1]], liquid: water}":                              "`to: {pipe: [0, 0]}`",

		"p: {type: pump, from: [10, 1], to: store}": `the pump "p" is joined to the room's gas at [10, 1], and not to the tank "butt" there; write ` +
			"`from: butt`, or `from: {gas: [10, 1]}`",
		"a: {type: pipe, cells: [0, 0, 3, 0], to: store}\n  p: {type: pump, from: [5, 2], to: [0, 0]}": "write `to: {pipe: [0, 0]}`",

		"a: {type: pipe, cells: [0, 0, 3, 0]}":                                                        `nothing feeds or drains the pipe "a"`,
		"a: {type: pipe, cells: [0, 0, 3, 0]}\n  v: {type: vent, from: a, cells: [3, 0]}":             `nothing feeds the pipe "a", which starts empty`,
		"a: {type: pipe, cells: [0, 0, 3, 0], diameter: 1 cm}\n  p: {type: pump, from: store, to: a}": `nothing drains the pipe "a"`,
	} {
		if got := parse(t, works+"  "+things, Options{}).Warnings(); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%s:\ngot  %q\nwant %q", things, got, want)
		}
	}
}

func TestWhatIsJoinedOrMeantGetsNoWarning(t *testing.T) {
	for _, things := range []string{
		"a: {type: pipe, cells: [0, 1, 10, 1], from: store, to: butt}",
		"a: {type: pipe, cells: [0, 1, 10, 1], from: store}\n  v: {type: valve, from: {pipe: [5, 1]}, to: butt}",
		"a: {type: pipe, cells: [0, 1, 15, 1], from: store}", // it passes the tank
		"a: {type: pipe, cells: [0, 0, 3, 0], from: store, to: {pipe: [4, 0]}}\n  b: {type: pipe, cells: [4, 0, 6, 0]}",
		"a: {type: pipe, cells: [0, 0, 3, 0], from: store}\n  b: {type: pipe, cells: [3, 0, 6, 0]}",
		"a: {type: pipe, cells: [0, 0, 3, 0], from: store}\n  b: {type: pipe, cells: [4, 0, 6, 0]}\n  v: {type: valve, from: a, to: b}",
		"a: {type: pipe, cells: [0, 1, 6, 1], from: store}\n  b: {type: pipe, cells: [3, 0, 3, 2], layer: 1, from: store}", // they cross
		"a: {type: line, path: [[0, 0], [3, 0], [3, 1], [0, 1], [0, 0]], liquid: water}",
		"a: {type: pipe, cells: [0, 0, 3, 0], from: store}\n  v: {type: vent, from: a, cells: [3, 0]}",
		"a: {type: pipe, cells: [0, 0, 3, 0]}\ntimeline: [{at: 1 s, thing: a, add_gas: air}]",
		"p: {type: pump, from: {gas: [10, 1]}, to: store}",
		"v: {type: one_way_valve, from: butt, to: [10, 1]}",
		"c: {type: creature, cells: [10, 1]}",
	} {
		if got := parse(t, works+"  "+things, Options{}).Warnings(); got != nil {
			t.Errorf("%s: %q", things, got)
		}
	}
}

func TestNoExampleLoadsWithAWarning(t *testing.T) {
	for _, example := range Examples() {
		if got := parse(t, example.Source, Options{}).Warnings(); got != nil {
			t.Errorf("%s: %q", example.Name, got)
		}
	}
}
