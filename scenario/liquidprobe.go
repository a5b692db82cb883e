package scenario

import (
	"errors"
	"fmt"
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/units"
)

// A gauge is a reading of a floater or, if it is a volume flow, of a spring.
type gauge struct {
	name string
	kind units.Kind
	read func(r *Run, thing int) float64
}

var gauges = []gauge{
	{"rate", units.VolumeFlow, func(r *Run, thing int) float64 {
		spring, _ := r.world.Device(r.things[thing].spring)
		return math.Abs(spring.Report.VolumeFlow)
	}},
	{"x", units.Length, floaterPlace(0)},
	{"y", units.Length, floaterPlace(1)},
	{"z", units.Length, floaterPlace(2)},
	{"draught", units.Length, func(r *Run, thing int) float64 { return r.floater(thing).Draught }},
	{"speed", units.Speed, func(r *Run, thing int) float64 {
		v := r.floater(thing).Velocity
		return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y) + float64(v.Z*v.Z))
	}},
}

func floaterPlace(axis int) func(*Run, int) float64 {
	return func(r *Run, thing int) float64 {
		x, y, z := r.scenario.FilePlace(r.floater(thing).At)
		return [...]float64{x, y, z}[axis]
	}
}

func (c *compiler) chooseGauge(p *probe, g *gauge, narrowed bool) error {
	switch ofSpring := g.kind == units.VolumeFlow; {
	case narrowed:
		return fmt.Errorf("%s has no parts", g.name)
	case ofSpring && (p.region != nil || c.things[p.thing].spring == nil):
		return errors.New("rate needs `thing`, naming a spring, a drain or rain")
	case !ofSpring && (p.region != nil || !c.specOf(p.target).Floater.Given()):
		return fmt.Errorf("%s needs `thing`, naming a floater; cells have depth, surface, current and wind", g.name)
	case g.name == "z" && c.def.SideView:
		return errors.New("z is for the top view; in the side view, y runs downward")
	}
	p.reading, p.gauge = reading{name: g.name, kind: g.kind}, g
	return nil
}

// volumeOf returns the m³ of one cell, or of a thing that holds matter.
func (c *compiler) volumeOf(t target) float64 {
	if t.region != nil {
		return c.def.CellWidth * c.def.CellWidth * c.def.CellHeight
	}
	s := c.specOf(t)
	return max(s.Tank.Volume.Value, s.Pipe.Volume.Value, s.Furnace.Volume.Value)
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
