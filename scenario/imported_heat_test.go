package scenario

import (
	"encoding/base64"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
)

// loop writes a tank of nitrogen at (2, 2), with a machine on a turf to its east, between walls.
func loop(tank, machine, turf, wall string) string {
	return strings.ReplaceAll(fmt.Sprintf(`"a" = (%[4]s,/area)
"b" = (%[1]s{dir = 4; volume = 9800; start_pressure = 1000},%[4]s,/area)
"c" = (%[2]s,%[3]s,/area)
(1,1,1) = {"
aaaa
abca
aaaa
"}
`, tank, machine, turf, wall), "A/", "/obj/machinery/atmospherics/")
}

func tgLoop(machine, turf string) string {
	return loop("A/components/tank/nitrogen", machine, turf, "/turf/closed/wall")
}

func chompLoop(machine, turf string) string {
	return loop("A/unary/tank/nitrogen", machine, turf, "/turf/simulated/wall")
}

// ss14Loop writes one tile with a canister of 1,000 mol of nitrogen on a port, and an entity that faces it from the next tile.
func ss14Loop(proto, components, tile string) string {
	records := "\x01\x00\x00\x00\x00\x00" + strings.Repeat("\x00", 6*15) + "\x02\x00\x00\x00\x00\x00" + strings.Repeat("\x00", 6*239)
	return fmt.Sprintf(`meta: {format: 6}
tilemap: {0: Space, 1: Plating, 2: %s}
entities:
- proto: ""
  entities: [{uid: 1, components: [{type: MapGrid, chunks: {"0,0": {version: 6, tiles: %s}}}]}]
- proto: GasPort
  entities: [{uid: 2, components: [{type: Transform, pos: "0.5,0.5", rot: 180, parent: 1}]}]
- proto: StorageCanister
  entities:
  - uid: 3
    components:
    - {type: Transform, pos: "0.5,0.5", parent: 1, anchored: True}
    - {type: GasCanister, gasMixture: {volume: 1500, temperature: 293.15, moles: {Nitrogen: 1000}}}
- proto: %s
  entities: [{uid: 4, components: [{type: Transform, pos: "0.5,1.5", parent: 1}, %s]}]
`, tile, base64.StdEncoding.EncodeToString([]byte(records)), proto, components)
}

func runOnMap(t *testing.T, name, text, scenario string) *Run {
	t.Helper()
	dir := writeFiles(t, map[string]string{name: text, "run.yaml": scenario})
	s, err := Load(filepath.Join(dir, "run.yaml"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	run := finish(t, start(t, s))
	if ledger := run.World().Ledger(); !ledger.Balanced {
		t.Errorf("the ledger does not balance: %+v", ledger)
	}
	return run
}

// The expected values follow from each game's law, for gas of 20 J/(mol·K) and an R of 8.31; or for Space Station 14's nitrogen.
func TestImportedMachinesMoveHeatAtTheirGamesRates(t *testing.T) {
	const start, sigma = 293.15, 5.670374419e-8
	const tankCapacity = 20 * 1e6 * 9.8 / (8.31 * start) // J/K
	const canister = 1000 * 30 / 8.0                     // J/K
	decay := func(target, conductance, seconds float64) float64 {
		return target + (start-target)*math.Exp(-conductance*seconds/tankCapacity)
	}
	radiated := func(surface, capacity, seconds float64) float64 {
		const panel = 450 // J/K of a kilogram of steel
		return math.Pow(math.Pow(start, -3)+3*sigma*surface*seconds/(capacity+panel), -1.0/3)
	}
	port := tankCapacity * 0.2 / 10 // of a thermomachine's 200 L
	thermomachine := port * 5000 / (port + 5000) / 0.5
	pipe, density := tankCapacity*0.07/9.87, tankCapacity/20/9870 // J/K; mol/L
	const freezer, tgPipe = "A/components/unary/thermomachine/freezer", "A/pipe/heat_exchanging/simple{dir = 4}"

	for _, c := range []struct {
		name, file, text string
		seconds          int
		want             float64 // K
	}{
		{"tg freezer", "a.dmm", tgLoop(freezer+"/on{dir = 8}", "/turf/open/floor"), 30, decay(73.15, thermomachine, 30)},
		{"tg freezer, warming", "a.dmm", tgLoop(freezer+"/on{dir = 8; target_temperature = 400}", "/turf/open/floor"),
			30, decay(400, thermomachine, 30)},
		{"tg freezer, off", "a.dmm", tgLoop(freezer+"{dir = 8; target_temperature = 100}", "/turf/open/floor"), 30, start},
		{"tg pipe in space", "a.dmm", tgLoop(tgPipe, "/turf/open/space"), 60, decay(2.7, 0.1*pipe/0.5, 60)},
		{"CHOMP heater", "a.dmm", chompLoop("A/unary/heater{dir = 8; use_power = 1; set_temperature = 500}", "/turf/simulated/floor/tiled"),
			60, start + 2.5*20000/2*60/tankCapacity},
		{"CHOMP freezer", "a.dmm", chompLoop("A/unary/freezer{dir = 8; use_power = 1; set_temperature = 73; power_setting = 20}", "/turf/space"),
			600, decay(0, 2.5*4000/2/start, 600)},
		{"CHOMP pipe in space", "a.dmm", chompLoop("A/pipe/simple/heat_exchanging{dir = 4}", "/turf/space"),
			600, radiated(2*density/(3771/(8.31*132.65))/2, tankCapacity, 600)},
		{"SS14 freezer", "a.yml", ss14Loop("GasThermoMachineFreezerEnabled", "{type: GasThermoMachine, targetTemperature: 235}", "Plating"),
			6, start - 5000*3.9*6/canister},
		{"SS14 freezer, done", "a.yml", ss14Loop("GasThermoMachineFreezerEnabled", "{type: GasThermoMachine, targetTemperature: 280}", "Plating"),
			30, 280},
		{"SS14 heater", "a.yml", ss14Loop("GasThermoMachineHeaterEnabled", "{type: GasThermoMachine, targetTemperature: 500}", "Plating"),
			30, start + 5000*0.95*30/canister},
		{"SS14 radiator", "a.yml", ss14Loop("HeatExchanger", "", "Lattice"), 60, radiated(140*30/math.Pow(start, 4)/sigma, canister, 60)},
	} {
		at := map[string]string{"a.dmm": "[2, 2]", "a.yml": "[0, 0]"}[c.file]
		run := runOnMap(t, c.file, c.text, fmt.Sprintf(
			"map: {file: %s}\nsettings: {tick: 0.5 s}\nduration: %d s\nprobes: {gas: {pipe: %s, read: temperature}}", c.file, c.seconds, at))
		if got := run.AppendProbes(nil)[0].Last; math.Abs(got-c.want) > 0.01*math.Abs(c.want-start)+1e-4 {
			t.Errorf("%s: the gas is at %.3f K, want %.3f", c.name, got, c.want)
		}
	}
}

func TestAnImportedColdLoopCoolsItsRoomOnceSwitchedOn(t *testing.T) {
	text := strings.NewReplacer("abca", "abcda", "aaaa", "aaaaa", "(1,1,1)",
		`"d" = (/obj/machinery/atmospherics/components/unary/thermomachine/freezer{dir = 8; target_temperature = 200},/turf/closed/wall,/area)`+
			"\n(1,1,1)").Replace(tgLoop("A/pipe/heat_exchanging/simple{dir = 4}", "/turf/open/floor"))
	for _, rules := range []string{"ss13", "physical"} {
		wantPassed(t, runOnMap(t, "a.dmm", text, "rules: "+rules+`
map: {file: a.dmm}
timeline: [{at: 10 s, thing: freezer, switch: on}]
probes:
  room: {cells: [3, 2], read: temperature}
  pipe: {pipe: [2, 2], read: temperature}
expect:
  - {probe: pipe, at: 10 s, above: 293 K}
  - {probe: pipe, at: 5 min, above: 199.9 K, below: 205 K}
  - {probe: room, at: 5 min, above: 200 K, below: 280 K}
`))
	}
}

// tg's miner gives five tiles of air a second, 519.9 mol, and stops at 6,500 kPa.
func TestAnImportedMinerFillsItsChamber(t *testing.T) {
	wantPassed(t, runOnMap(t, "a.dmm", tgLoop("A/miner/oxygen", "/turf/open/floor/engine/vacuum"), `
map: {file: a.dmm}
probes:
  oxygen: {cells: [3, 2], read: moles.oxygen}
  chamber: {cells: [3, 2], read: pressure}
expect:
  - {probe: oxygen, at: 4 s, above: 2079 mol, below: 2080 mol}
  - {probe: chamber, at: 60 s, above: 6499.9 kPa, below: 6500 kPa}
`))
}
