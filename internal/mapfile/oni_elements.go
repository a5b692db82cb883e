package mapfile

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/plenum/plenum/internal/rules"
)

// An oniElement is an element as the oni rules know it.
type oniElement struct {
	name     string
	phase    Phase
	condense float64 // K under which it freezes or condenses
}

// oniElements is keyed by elementKey.
var oniElements = sync.OnceValues(func() (map[string]oniElement, error) {
	layers, err := rules.Data("oni")
	if err != nil {
		return nil, err
	}
	var set struct {
		Materials  []struct{ Name string }
		Substances []struct {
			Name          string
			LiquidDensity float64
		}
		Transitions []struct {
			From  string
			Below float64
		}
	}
	err = json.Unmarshal(layers[len(layers)-1], &set)
	elements, below := map[string]oniElement{}, map[string]float64{}
	for _, t := range set.Transitions {
		below[t.From] = max(below[t.From], t.Below)
	}
	for _, m := range set.Materials {
		elements[elementKey(m.Name)] = oniElement{name: m.Name, phase: Solid}
	}
	for _, s := range set.Substances {
		phase := Gaseous
		if s.LiquidDensity > 0 {
			phase = Liquid
		}
		elements[elementKey(s.Name)] = oniElement{s.Name, phase, below[s.Name]}
	}
	return elements, err
})

// elementKey is the same for the game's DirtyWater and the rules' dirty_water.
func elementKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
