package scenario

import (
	"math"

	"github.com/plenum/plenum"
)

// volumeOf returns the m³ of one cell, or of a thing that holds matter.
func (c *compiler) volumeOf(t target) float64 {
	if t.region != nil {
		return c.def.CellWidth * c.def.CellWidth * c.def.CellHeight
	}
	s := c.specOf(t)
	if s.Model.isChamber() {
		return s.Model.device.Volume
	}
	return max(s.Tank.Volume.Value, s.Vessel.Volume.Value, s.Furnace.Volume.Value)
}

func (r *reading) isSpray() bool { return r.name == "spray" }

// sprayOver returns the m³ of the droplets that are in flight over some cells.
func (r *Run) sprayOver(cells region) (volume float64) {
	width, height := r.scenario.def.CellWidth, r.scenario.def.CellHeight
	r.spray = r.world.AppendSpray(r.spray[:0])
	for _, d := range r.spray {
		const underCeiling = 1e-9 // of a level: one that touches the ceiling is not on the next
		p := plenum.Pos{X: int(math.Floor(d.At.X / width)), Y: int(math.Floor(d.At.Y / width)), Z: int(math.Floor(d.At.Z/height - underCeiling))}
		if cells.overlaps(region{boxAt(p)}) {
			volume += d.Volume
		}
	}
	return volume
}
