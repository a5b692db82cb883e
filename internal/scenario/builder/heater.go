package builder

import (
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/scenario/refusal"
	"github.com/plenum/plenum/internal/scenario/spec"
)

func (c *compiler) compileHeater(s *spec.Heater, name string) (Thing, error) {
	heated, err := c.target(s.Spot, &s.TargetKeys)
	if err != nil {
		return Thing{}, err
	}
	var to Port
	if heated.Region == nil {
		if s.Immersed.Value {
			return Thing{}, s.Immersed.Errorf("needs `cells`; all that a tank holds has one temperature")
		}
		to, err = c.portOf(heated, role{})
		if err != nil {
			return Thing{}, s.Thing.Wrap(err)
		}
		c.heatPorts = append(c.heatPorts, to)
	}
	def := plenum.HeaterDef{Immersed: s.Immersed.Value, Power: s.Power.Value, Target: s.Target.Value, Name: name}
	cells, keys := heated.Region, refusal.KeysOf(s)
	return Thing{Region: cells, connect: func(in *Instance, h *Handle) (err error) {
		def := def
		def.Cells, def.Port = slices.Collect(cells.Cells()), in.port(to)
		h.Meter.Power, h.Meter.HasTarget = def.Power, def.Target > 0
		h.Device, err = in.World.AddHeater(def)
		return keys.Place(err)
	}}, nil
}
