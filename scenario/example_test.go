package scenario_test

import (
	"fmt"
	"log"

	"github.com/plenum/plenum/scenario"
)

func Example_run() {
	s, err := scenario.LoadExample("breach", scenario.Options{Set: map[string]string{"alarm": "2 s"}})
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		log.Fatal(err)
	}
	for !run.Done() {
		if err := run.Step(); err != nil {
			log.Fatal(err)
		}
	}
	for _, e := range run.AppendExpectations(nil) {
		fmt.Printf("%s: %s\n", e.Text, e.Verdict)
	}
	// Output:
	// cargo_bay below 10 kPa at 30 s: held
	// cabin above 100 kPa until 16 s: held
	// bridge above 80 kPa: held
}

// A game takes a level from a file, and steps the world itself.
func ExampleParse() {
	const level = `
map: |
  #####
  #.@.#
  #####
legend:
  "#": {wall: steel}
  ".": {floor: steel, gas: air}
  "@": {floor: steel, gas: air}
`
	s, err := scenario.Parse("level.yaml", []byte(level), scenario.Options{})
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		log.Fatal(err)
	}
	w := run.World()
	w.Step()
	for p := range w.Bounds().Cells() {
		if s.CharacterAt(p) == '@' {
			fmt.Printf("the player starts at %v, in %.1f kPa\n", p, w.Gas(p).Pressure()/1000)
		}
	}
	// Output: the player starts at (2, 1, 0), in 101.3 kPa
}

func ExampleParseRules() {
	rules, err := scenario.ParseRules("game.yaml", []byte("extends: physical\nmaterials:\n  plating: {like: steel, density: 5 g/cm3}\n"))
	if err != nil {
		log.Fatal(err)
	}
	added := rules.Materials[len(rules.Materials)-1] // give &rules as plenum.WorldDef.Rules
	fmt.Printf("%s: %.0f kg/m³\n", added.Name, added.Density)
	// Output: plating: 5000 kg/m³
}
