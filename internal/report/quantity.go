package report

import (
	"fmt"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/units"
)

// A quantity is what the colours of a picture stand for.
type quantity struct {
	title     string
	field     plenum.Field
	kind      units.Kind
	ramp      *ramp
	leastSpan float64  // the narrowest scale, in SI units
	amount    bool     // zero means none of it
	solids    bool     // solids, liquids and things are coloured by their temperature
	water     bool     // it is a picture of the liquid itself, and not of a field in the gas
	states    []string // names of the values 0 and 1, in place of a scale
}

// findQuantity resolves a field's name, or that of one of the world's gases.
func findQuantity(w *plenum.World, name string) (quantity, error) {
	switch name {
	case "pressure":
		return quantity{title: "Pressure", field: plenum.Pressure, kind: units.Pressure, ramp: rampAir, leastSpan: 1, amount: true}, nil
	case "temperature":
		return quantity{title: "Temperature", field: plenum.Temperature, kind: units.Temperature, ramp: rampHeat, leastSpan: 2, solids: true}, nil
	case "wind":
		return quantity{title: "Wind", field: plenum.WindSpeed, kind: units.Speed, ramp: rampSpeed, leastSpan: calmWind, amount: true}, nil
	case "flame":
		return quantity{title: "Share alight", field: plenum.Flame, kind: units.Fraction, ramp: rampHeat, leastSpan: 1, amount: true}, nil
	case "humidity":
		return quantity{title: "Relative humidity", field: plenum.Humidity, kind: units.Fraction, ramp: rampAir, leastSpan: 0.1, amount: true}, nil
	case "awake":
		return quantity{title: "Awake", field: plenum.Awake, ramp: rampSpeed, leastSpan: 1, amount: true, states: []string{"asleep", "awake"}}, nil
	case "water":
		return waterQuantity(w), nil
	}
	name = strings.TrimPrefix(name, "moles.")
	gas, err := w.Substance(name)
	if err != nil {
		return quantity{}, fmt.Errorf("cannot show %q: %w", name, err)
	}
	title := strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " ") + " in a cell"
	return quantity{title: title, field: plenum.MolesOf(gas), kind: units.Amount, ramp: rampGas, leastSpan: 1e-3, amount: true}, nil
}

// waterQuantity is depth from the top. From the side, where depth is plain to see, it is any steam.
func waterQuantity(w *plenum.World) quantity {
	if !w.Def().SideView {
		return quantity{title: "Depth", field: plenum.Depth, kind: units.Length, ramp: rampWater, leastSpan: 0.01, amount: true, water: true}
	}
	q := quantity{title: "Steam in a cell", field: plenum.Elevation, kind: units.Amount, ramp: rampSteam, leastSpan: 1e-3, amount: true, water: true}
	if steam, err := w.Substance("steam"); err == nil { // otherwise the field is one that is 0 throughout
		q.field = plenum.MolesOf(steam)
	}
	return q
}
