package lab

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/slowtest"
)

func paintIn(b plenum.Box, keys string) string {
	return fmt.Sprintf(`"paints": [{"boxes": [{"x": %d, "y": %d, "z": %d, "width": %d, "height": %d}], %s}]`, b.X, b.Y, b.Z, b.Width, b.Height, keys)
}

func paintAt(x, y int, keys string) string { return paintIn(cellBox(plenum.Pos{X: x, Y: y}), keys) }

// randomCommand uses any tool, near the middle of the map.
func randomCommand(r *rand.Rand, s *session) string {
	b := s.def.Bounds
	box := plenum.Box{
		X: b.X + b.Width/2 + r.IntN(8) - 4, Y: b.Y + b.Height/2 + r.IntN(8) - 4,
		Z: b.Z + r.IntN(b.Levels), Width: 1 + r.IntN(3), Height: 1 + r.IntN(3),
	}
	at, beside := inline(flowList(s.cell(plenum.Pos{X: box.X, Y: box.Y, Z: box.Z})...)), inline(flowList(s.cell(plenum.Pos{X: box.X +
		2, Y: box.Y, Z: box.Z})...))
	edits := []string{
		paintIn(box, `"tile": {"wall": "steel"}`), paintIn(box, `"tile": {"floor": "steel", "gas": "air"}`),
		paintIn(box, `"tile": {"door": "steel"}`), paintIn(box, `"tile": {"outside": "space"}`),
		paintIn(box, `"pane": {"side": "east", "material": "glass"}`), paintIn(box, `"warm": 100`),
		paintIn(box, `"action": {"add_gas": {"mix": "oxygen", "pressure": "50 kPa"}}`),
		paintIn(box, `"action": {"add_liquid": {"mix": "water", "fill": "10 %"}}`), paintIn(box, `"action": {"ignite": "1000 K"}`),
		`"actions": [{"cells": ` + at + `, "door": "open"}]`,
		`"thing": {"name": "heater", "param": "power", "keys": {"type": "heater", "cells": ` + at + `, "power": "5 kW"}}`,
		`"thing": {"name": "robot", "keys": {"type": "unit", "cells": ` + at + `, "load": "1 kW"}}`,
		`"thing": {"name": "spring", "keys": {"type": "spring", "cells": ` + at + `, "rate": "5 L/s"}}`,
		`"thing": {"name": "pipe", "keys": {"type": "pipe", "layer": 9, "gas": "air", "path": [` + at + `, ` + beside + `]}}`,
		`"thing": {"name": "pump", "more": "rate: 20 L/s", "keys": {"type": "pump", "from": ` + at + `, "to": ` + beside + `}}`,
		fmt.Sprintf(`"erase": {"x": %d, "y": %d, "z": %d, "width": 6, "height": 6}`, box.X-2, box.Y-2, box.Z), `"dropThing": "heater"`,
		`"actions": [{"thing": "pump", "set": {"rate": "70 L/s"}}]`, `"actions": [{"thing": "heater", "switch": "off"}]`,
		`"probe": {"name": "pin", "keys": {"cells": ` + at + `, "read": "heat"}}`, `"dropProbe": "pin"`,
		`"probe": {"name": "body", "keys": {"thing": "robot", "read": "temperature"}}`,
		`"limit": {"probe": "pin", "side": "below", "bound": "1 W", "when": "now"}`, `"params": {"heater_power": "9 kW"}`,
	}
	if n := r.IntN(len(edits) + 3); n < len(edits) {
		return `{"do": "edit", "edit": {` + edits[n] + `}}`
	}
	return `{"do": "` + []string{"undo", "undo", "redo", "restart", "move-to-start"}[r.IntN(5)] + `"}`
}

func TestTheDownloadPlaysWhatWasSeen(t *testing.T) {
	slowtest.SkipUnlessAsked(t)
	for seed, name := range []string{
		"sandbox", "cutaway", "decks", "quench", "fridge", "dmm/tg-whiteship-box.dmm", "ss14/shuttle-cargo.yml", "oni/SPOM.yaml",
	} {
		t.Run(name, func(t *testing.T) {
			start := Start{Example: name}
			if strings.Contains(name, "/") {
				start = Start{File: sharedMap(t, name)}
			}
			b, r, taken := newBench(t, start), rand.New(rand.NewPCG(uint64(seed), 0)), 0
			for n := range 30 {
				if b.try(randomCommand(r, &b.session)) == "" {
					taken++
				}
				b.step(r.IntN(3))
				if n%15 == 14 {
					b.checkDownload()
				}
			}
			if taken < 10 || !b.session.world.Ledger().Balanced {
				t.Errorf("%d commands were taken; the ledger is %+v", taken, b.session.world.Ledger())
			}
		})
	}
}

func TestDrawingNeverRestartsTheRun(t *testing.T) {
	b := newBench(t, Start{File: writeFile(t, "cabin.yaml", cabin)})
	b.step(5)
	world := b.session.world
	b.draw(paintAt(3, 2, `"action": {"add_gas": "air"}`))
	b.draw(paintAt(4, 2, `"warm": 100`))
	b.draw(paintAt(7, 0, `"tile": {"wall": "brick"}`))
	b.draw(`"thing": {"name": "stove", "keys": {"type": "heater", "cells": [3, 2], "power": "1 kW"}, "param": "power"}`)
	b.draw(`"probe": {"name": "drawn", "keys": {"thing": "stove_2", "read": "power"}}`)
	b.draw(`"limit": {"probe": "drawn", "side": "above", "bound": "999 W", "when": "now"}`)
	if b.session.world != world || world.Ticks() != 5 {
		t.Fatal("the run was started again")
	}
	if got := world.Gas(plenum.Pos{X: 3, Y: 2}).Pressure(); math.Abs(got-2*101325) > 1 {
		t.Errorf("two atmospheres read %v Pa", got)
	}
	if got := world.Gas(plenum.Pos{X: 4, Y: 2}).Temperature(); math.Abs(got-393.15) > 5 { // the joules have two digits
		t.Errorf("air that was warmed by 100 K is at %v K", got)
	}
	b.step(1)
	if describeLimits(&b.session)[0]["verdict"] != "held" {
		t.Error(describeLimits(&b.session))
	}
}

func TestUndoTurnsTheWorldBack(t *testing.T) {
	b := newBench(t, Start{File: writeFile(t, "cabin.yaml", cabin)})
	b.step(7)
	before := b.session.world.Hash()
	for x := 2; x <= 3; x++ {
		b.draw(`"stroke": "one", ` + paintAt(x, 1, `"tile": {"outside": "space"}`))
		b.step(10)
	}
	b.do(`{"do": "undo"}`)
	if w := b.session.world; w.Ticks() != 7 || w.Hash() != before {
		t.Errorf("undo went to tick %d, or to another state", w.Ticks())
	}
	b.do(`{"do": "redo"}`)
	b.do(`{"do": "clear"}`)
	if b.session.world.Tile(plenum.Pos{X: 3, Y: 1}).Kind != plenum.Wall {
		t.Error("the hole was not cleared")
	}
	b.do(`{"do": "redo"}`)
	b.do(`{"do": "open", "name": "leak"}`)
	b.do(`{"do": "open", "name": "file"}`)
	if b.session.world.Tile(plenum.Pos{X: 3, Y: 1}).Kind != plenum.Outside {
		t.Error("the hole did not come back")
	}
}

func TestABadEditChangesNothing(t *testing.T) {
	b := newBench(t, Start{File: writeFile(t, "cabin.yaml", cabin)})
	b.draw(paintAt(7, 0, `"tile": {"wall": "brick"}`))
	b.step(3)
	text, hash := string(b.session.text), b.session.world.Hash()
	for keys, want := range map[string]string{
		paintAt(2, 2, `"tile": {"wall": "stele"}`):                                                    `did you mean "steel"`,
		paintAt(2, 2, `"action": {"add_gas": {"mix": "air", "pressure": "5"}}`):                       "kPa",
		paintAt(0, 0, `"action": {"add_gas": "air"}`):                                                 "inside of a room",
		paintAt(90, 0, `"tile": {}`):                                                                  "off the map",
		paintAt(2, 2, `"pane": {"side": "sideways", "material": "glass"}`):                            "sideways",
		`"paints": [{"room": {"x": -5}, "warm": 1}]`:                                                  "inside of a room",
		`"actions": [{"cells": [2, 2], "add_heat": "1 kJ"}, {"cells": [2, 2], "add_heat": "1e30 J"}]`: "1e+30",
		`"actions": [null]`:                  "",
		`"params": {"power": "hot"}`:         "power",
		`"friction": -1`:                     "liquid_friction",
		`"thing": {"keys": {}, "more": "}"}`: "key: value",
		`"limit": {"probe": "cabin", "side": "below", "bound": "20 °C"}`: "pressure",
	} {
		got := b.try(`{"do": "edit", "edit": {` + keys + `}}`)
		if got == "" || !strings.Contains(got, want) || b.session.failure != nil || string(b.session.text) != text || b.session.world.Hash() != hash {
			t.Errorf("%s: told %q, or something changed", keys, got)
		}
	}
	for _, message := range []string{"", "[", `{"do": "speed", "speed": 0}`, `{"do": "solve"}`, `{"do": "pond", "pond": {"splash": {"x": -1}}}`} {
		if b.try(message) == "" {
			t.Errorf("%q was taken", message)
		}
	}
}

func TestDrawingOverADoorThatTheTimelineNeeds(t *testing.T) {
	b := newBench(t, Start{File: writeFile(t, "cabin.yaml", cabin+"timeline: [{at: 1 s, cells: [5, 2], door: open}]\n")})
	b.draw(paintAt(5, 2, `"tile": {"wall": "steel"}`))
	b.step(20)
	b.checkDownload()
	if !strings.Contains(strings.Join(b.session.run.Warnings(), ""), "no door") {
		t.Error("nothing says that the door was not there")
	}
}

func TestAMapsOwnDeviceCanBeSwitchedAndPinned(t *testing.T) {
	b := newBench(t, Start{File: sharedMap(t, "oni/SPOM.yaml")})
	b.step(5)
	own := b.session.things()
	pump := own[slices.IndexFunc(own, func(each thing) bool {
		d, _ := b.session.world.Device(each.Device)
		return d.Report.Power > 0
	})]
	target, err := json.Marshal(inspectThing(&b.session, &pump, &view{}).Target)
	must(t, err)
	keys := strings.Trim(string(target), "{}")
	b.draw(`"thing": {"name": "` + pump.Type + `", "keys": {"type": "tank", "volume": "1 L"}}`) // it must not take the name
	b.draw(`"probe": {"name": "pin", "keys": {` + keys + `, "read": "power"}}`)
	b.draw(`"actions": [{` + keys + `, "switch": "off"}]`)
	b.checkDownload()
	if pin := b.session.run.AppendProbes(nil)[0]; pin.First <= 0 || pin.Last != 0 {
		t.Errorf("%+v", pin)
	}
}

func TestFilesAsPeopleSaveThemCanBeDrawnOn(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cabin)
	must(t, err)
	for name, text := range map[string]string{
		"windows":  "\uFEFF" + strings.ReplaceAll(cabin, "\n", "\r\n"),
		"utf-16":   utf16,
		"capitals": strings.NewReplacer("legend:", "Legend:", "probes:", "PROBES:").Replace(cabin) + "Timeline:\nAllow: [bursting]\n",
		"aliases":  strings.NewReplacer("{wall: steel}", "&wall {wall: steel}", "{door: steel}", "*wall", "legend:", "legend: &all").Replace(cabin),
		"params":   strings.Replace(cabin, "{power", "{events: [{at: 0 s, thing: stove, switch: on}], power", 1) + "timeline: $events\n",
		"scripts":  strings.NewReplacer(".", "🟦", "~", "A").Replace(cabin),
		"spaces":   "map: |2\n     \n   .. \n     \nlegend: {\" \": {wall: steel}, \".\": {floor: steel, gas: air}}\n",
		"json":     `{"map": "....\n....\n....", "legend": {".": {"floor": "steel", "gas": "air"}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			path := writeFile(t, "cabin.yaml", text)
			b, plain := newBench(t, Start{File: path}), newBench(t, Start{File: path})
			b.draw(`"probe": {"name": "pin", "keys": {"cells": [1, 1], "read": "pressure"}}`)
			b.do(`{"do": "restart"}`)
			b.step(3)
			plain.step(3)
			if b.session.world.Hash() != plain.session.world.Hash() {
				t.Errorf("writing the file again changed it:\n%s", b.session.text)
			}
			b.draw(paintAt(0, 0, `"tile": {"floor": "wood"}`))
			b.checkDownload()
			if strings.Contains(string(b.session.text),
				"a comment") != strings.Contains(text+string(plain.session.text), "a comment") && name != "utf-16" {
				t.Errorf("the comment was lost:\n%s", b.session.text)
			}
		})
	}
}

func TestAPickedFileKeepsItsDrawing(t *testing.T) {
	b := newBench(t, Start{})
	pick := func(name string) {
		b.openUpload(&fileSet{contents: map[string][]byte{name: []byte(cabin)}, byName: true})
	}
	holed := func() bool { return b.session.world.Tile(plenum.Pos{X: 3, Y: 1}).Kind == plenum.Outside }
	pick("a.yaml")
	b.draw(paintAt(3, 1, `"tile": {"outside": "space"}`))
	pick("b.yaml")
	pick("c.yaml")
	if holed() {
		t.Error("another file got the hole")
	}
	if kept := fmt.Sprint(describeWorld(b.lab)["files"]); !strings.Contains(kept, "a.yaml") || strings.Contains(kept, "b.yaml") {
		t.Errorf("the gallery has %s", kept)
	}
	pick("a.yaml")
	if !holed() {
		t.Error("the hole was lost")
	}
}

func TestTheInspectorShowsHowThingsStand(t *testing.T) {
	b := newBench(t, Start{File: writeFile(t, "cabin.yaml", cabin)})
	stove := func(power, button string) {
		t.Helper()
		if c := inspect(&b.session, &view{Thing: "stove"})[0]; c.Settings[0].Value != power || len(c.Buttons) != 1 || c.Buttons[0].Label != button {
			t.Errorf("it has %v and %v, and not %s and %s", c.Settings, c.Buttons, power, button)
		}
	}
	stove("1 kW", "Switch on")
	b.step(2)
	b.draw(`"actions": [{"thing": "stove", "power": "3 kW"}, {"thing": "stove", "switch": "on"}]`)
	stove("3 kW", "Switch off")
	b.do(`{"do": "restart"}`)
	stove("1 kW", "Switch on")

	b.draw(paintAt(3, 2, `"action": {"add_gas": {"mix": "methane", "pressure": "10 kPa"}}`))
	b.draw(paintAt(3, 2, `"action": {"ignite": "1300 K"}`))
	b.step(1)
	if got := inspectCell(&b.session, plenum.Pos{X: 3, Y: 2}, "").Status; !strings.Contains(got, "on fire") {
		t.Errorf("a burning cell is %q", got)
	}
}

func TestRectanglesCoverEachCellOnce(t *testing.T) {
	r, all := rand.New(rand.NewPCG(1, 0)), plenum.Box{X: -3, Width: 7, Height: 7, Levels: 1}
	if got := rectangles(slices.Collect(all.Cells())); !slices.Equal(got, []plenum.Box{all}) {
		t.Errorf("a box became %v", got)
	}
	for range 50 {
		cells := slices.DeleteFunc(slices.Collect(all.Cells()), func(plenum.Pos) bool { return r.IntN(4) == 0 })
		var covered []plenum.Pos
		for _, box := range rectangles(cells) {
			covered = slices.AppendSeq(covered, box.Cells())
		}
		slices.SortFunc(covered, func(a, b plenum.Pos) int { return 100*(a.Y-b.Y) + a.X - b.X })
		if !slices.Equal(covered, cells) {
			t.Fatalf("%v became %v", cells, covered)
		}
	}
}
