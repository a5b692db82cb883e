package scenario

import (
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

type heaterSpec struct {
	form.Spot
	targetSpec
	controlSpec
	Power    form.Quantity `key:"power" unit:"W" need:"true" doc:"In all, shared among its cells. Negative cools."`
	Target   form.Quantity `key:"target" unit:"K" above:"0" doc:"It takes nothing past this temperature."`
	Immersed form.Bool     `key:"immersed" doc:"It heats the liquid or ice in its cells, as a kettle's element does."`
}

func (s *heaterSpec) compile(c *compiler, name string) (thing, error) {
	heated, err := c.target(s.Spot, &s.targetSpec)
	if err != nil {
		return thing{}, err
	}
	var to port
	if heated.region == nil {
		if s.Immersed.Value {
			return thing{}, s.Immersed.Errorf("needs `cells`; all that a tank holds has one temperature")
		}
		if to, err = c.portOf(heated, role{}); err != nil {
			return thing{}, s.Thing.Wrap(err)
		}
	}
	return thing{region: heated.region, connect: func(r *Run, h *handle) (err error) {
		def := plenum.HeaterDef{Cells: slices.Collect(heated.region.cells()), Immersed: s.Immersed.Value, Power: s.Power.Value, Target: s.Target.Value, Name: name}
		def.Port = r.port(to)
		h.meter.power, h.meter.hasTarget = def.Power, s.Target.Given()
		h.device, err = r.world.AddHeater(def)
		return placeRefusal(s, err)
	}}, nil
}
