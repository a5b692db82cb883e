package readings

import "github.com/plenum/plenum"

// A Manometer reads the pressures that devices work between.
type Manometer struct {
	world     *plenum.World
	gravity   float64 // m/s²
	cellWidth float64 // m
	sideView  bool
}

// NewManometer returns one for a world, given what [plenum.World.Def] returns.
func NewManometer(w *plenum.World, def plenum.WorldDef) Manometer {
	return Manometer{w, def.Settings.Gravity, def.CellWidth, def.SideView}
}

// At returns the Pa at a port. That of a tank or a pool is at its bottom, under the weight of its liquid.
func (m Manometer) At(p plenum.Port) float64 {
	contents := m.world.Mixture(p)
	pascals := contents.Pressure()
	switch p.Kind {
	case plenum.ContainerPort:
		if tank, _ := m.world.Container(plenum.ContainerID(p.ID)); tank.Height > 0 {
			pascals += contents.Mass() * m.gravity * tank.Height / tank.Volume
		}
	case plenum.LiquidPort:
		pascals, _ = m.world.Value(plenum.Pressure, p.At)
		if !m.sideView { // from the side, a full cell has its liquid's already
			pascals += contents.Mass() * m.gravity / (m.cellWidth * m.cellWidth)
		}
	}
	return pascals
}

// Rise returns the Pa at a device's outlet over those at its inlet, or 0 if it moves no matter between two ports.
func (m Manometer) Rise(d *plenum.Device) float64 {
	if m.world.Mixture(d.From).Volume() == 0 || m.world.Mixture(d.To).Volume() == 0 {
		return 0
	}
	return m.At(d.To) - m.At(d.From)
}
