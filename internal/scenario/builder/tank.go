package builder

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/scenario/refusal"
	"github.com/plenum/plenum/internal/scenario/spec"
	"github.com/plenum/plenum/internal/units"
)

func (c *compiler) container(s *spec.ContentsKeys, entry form.Placed) (def plenum.ContainerDef, err error) {
	def.Volume = s.Volume.Value
	def.Gas, err = c.gas(&s.Gas)
	if err != nil {
		return def, err
	}
	def.Liquid, err = c.liquid(&s.Liquid)
	if err != nil {
		return def, err
	}
	err = try(def, c.trial.AddContainer, c.trial.RemoveContainer)
	return def, entry.Where().Wrap(err)
}

func (c *compiler) compileTank(s *spec.Tank) (Thing, error) {
	contents, err := contentsOfTank(s)
	if err != nil {
		return Thing{}, err
	}
	def, err := c.container(&contents, s)
	if err != nil {
		return Thing{}, err
	}
	cells, err := c.region(&s.PlaceKeys)
	if err != nil {
		return Thing{}, err
	}
	if cells == nil && s.Conductance.Given() {
		return Thing{}, s.Conductance.Errorf("needs `cells` to exchange heat with")
	}
	def.Conductance, def.Height, def.Limit = s.Conductance.Value, s.Height.Value, s.Limit.Value
	if s.Elevation.Given() {
		def.Elevation = cmp.Or(c.lowestFloor()+s.Elevation.Value, plenum.Zero)
	}
	keys := refusal.KeysOf(s)
	return Thing{Region: cells, build: func(in *Instance, h *Handle) (err error) {
		def := def
		def.Cells = slices.Collect(cells.Cells())
		h.Container, err = in.World.AddContainer(def)
		return keys.Place(err)
	}}, nil
}

// contentsOfTank turns a depth of liquid into a fill.
func contentsOfTank(s *spec.Tank) (spec.ContentsKeys, error) {
	contents, depth := s.ContentsKeys, s.Liquid.Depth
	switch {
	case !depth.Given():
		return contents, nil
	case !s.Height.Given():
		return contents, depth.Errorf("needs the tank's `height`; or give `fill` or `volume`")
	case depth.Value > s.Height.Value:
		return contents, depth.Errorf("is more than the tank's `height` of %s", units.Format(s.Height.Value, units.Length))
	}
	contents.Liquid.Depth = form.Quantity{}
	contents.Liquid.Fill = form.Quantity{Spot: depth.Spot, Value: depth.Value / s.Height.Value}
	return contents, form.AtMostOne(depth.Spot, s.Liquid.Fill.Spot)
}

// lowestFloor returns the m of the map's lowest floor over that of the world's origin.
func (c *compiler) lowestFloor() float64 {
	b := c.Def.Bounds
	if c.Def.SideView {
		return float64(float64(1-b.Y-b.Height) * c.Def.CellWidth)
	}
	return float64(float64(b.Z) * c.Def.CellHeight)
}

// mendTank makes a tank that has burst whole again.
func (in *Instance) mendTank(thing int) error {
	tank, _ := in.World.Container(in.Things[thing].Container) // nothing removes one
	return in.World.SetContainer(tank.ID, tank.ContainerDef)
}
