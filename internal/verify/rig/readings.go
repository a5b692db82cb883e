package rig

import (
	"slices"

	"github.com/plenum/plenum"
)

// Value reads a cell.
func Value(w *plenum.World, f plenum.Field, p plenum.Pos) float64 {
	v, _ := w.Value(f, p)
	return v
}

// Field reads every cell.
func Field(w *plenum.World, f plenum.Field) []float64 {
	values := make([]float64, w.Bounds().Len())
	must(0, w.Read(f, w.Bounds(), values))
	return values
}

// Sum adds up readings.
func Sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// Column returns the cells of liquid in a column.
func Column(w *plenum.World, x int) float64 {
	fills := make([]float64, w.Bounds().Height)
	must(0, w.Read(plenum.Fill, plenum.Box{X: x, Width: 1, Height: len(fills)}, fills))
	return Sum(fills)
}

// SolidAt is the kelvin of a solid in the first row.
func SolidAt(w *plenum.World, x int) float64 { return Value(w, plenum.SolidTemperature, At(x, 0)) }

// KelvinAt is the kelvin of a cell's one element.
func KelvinAt(w *plenum.World, p plenum.Pos) float64 {
	return max(Value(w, plenum.SolidTemperature, p), Value(w, plenum.LiquidTemperature, p), Value(w, plenum.Temperature, p))
}

// BodyKelvin is the temperature of a body.
func BodyKelvin(w *plenum.World, id plenum.BodyID) float64 {
	def, _ := w.Body(id)
	return def.Temperature
}

// Warmth is the temperature at a port.
func Warmth(w *plenum.World, p plenum.Port) float64 {
	kelvin, _ := w.Sense(plenum.Temperature, p)
	return kelvin
}

// Reading reads a mixture.
func Reading(m plenum.Mixture, f plenum.Field) float64 {
	v, _ := m.Value(f)
	return v
}

// MolesIn is the amount of a substance in a mixture.
func MolesIn(m plenum.Mixture, w *plenum.World, name string) float64 {
	return m.MolesOf(must(w.Substance(name)))
}

// WattsBy is the flow along one path, or 0.
func WattsBy(flows []plenum.HeatFlow, path plenum.HeatPath) float64 {
	if n := slices.IndexFunc(flows, func(f plenum.HeatFlow) bool { return f.Path == path }); n >= 0 {
		return flows[n].Watts
	}
	return 0
}

// LedgerLine is a line of the ledger, or an empty one.
func LedgerLine(w *plenum.World, name string) plenum.LedgerLine {
	for _, line := range w.Ledger().Lines {
		if line.Name == name {
			return line
		}
	}
	return plenum.LedgerLine{}
}

// Device reads a device.
func Device(w *plenum.World, id plenum.DeviceID) plenum.Device {
	d, _ := w.Device(id)
	return d
}

// Report is what a device did in the last tick.
func Report(w *plenum.World, id plenum.DeviceID) plenum.DeviceReport {
	d, _ := w.Device(id)
	return d.Report
}

// Floater reads a floater.
func Floater(w *plenum.World, id plenum.FloaterID) plenum.Floater {
	f, _ := w.Floater(id)
	return f
}
