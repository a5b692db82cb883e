package builder

import (
	"errors"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/cooling"
	"github.com/plenum/plenum/internal/scenario/layout"
	"github.com/plenum/plenum/internal/scenario/refusal"
	"github.com/plenum/plenum/internal/scenario/spec"
)

func electricalLoad(s *spec.Load) cooling.Load {
	return cooling.Load{Power: s.Power.Value, Discharge: s.Discharge.Value, Charge: s.Charge.Value}
}

func reservoirDef(s *spec.Reservoir, contents cooling.Fluid) cooling.ReservoirDef {
	return cooling.ReservoirDef{
		Capacity: s.Capacity.Value, Contents: contents, Empty: s.Volume.Given() && s.Volume.Value == 0, Disabled: s.Disabled.Value,
	}
}

// newUnit returns a new unit, for one run.
func newUnit(s *spec.Unit) (*cooling.Unit, error) {
	def := cooling.Def{
		Mass: s.Mass.Value, SpecificHeat: s.SpecificHeat.Value, Temperature: s.Temperature.Value, Target: s.Target.Value, Overheat: s.Overheat.Value,
		Coolant:   reservoirDef(&s.Coolant, cooling.Fluid{Coolant: s.Coolant.Volume.Value}),
		Lubricant: reservoirDef(&s.Lubricant, cooling.Fluid{Lubricant: s.Lubricant.Volume.Value}),
		MaxFlow:   s.MaxFlow.Value, Step: s.Step.Value, NoFans: s.Fans.Given() && len(s.Fans.Items) == 0,
	}
	if b := &s.Battery; b.Given() {
		def.Battery = cooling.BatteryDef{
			Capacity: b.Capacity.Value, Power: b.Power.Value, ChargePower: b.ChargePower.Value, SelfDischarge: b.SelfDischarge.Value,
		}
		if b.Charge.Given() {
			def.Battery.Used = (1 - b.Charge.Value) * b.Capacity.Value
		}
	}
	for _, fan := range s.Fans.Items {
		def.Fans = append(def.Fans, cooling.FanDef{MaxSpeed: fan.MaxSpeed.Value, MinSpeed: fan.MinSpeed.Value, MaxAirflow: fan.Airflow.Value})
	}
	unit, err := cooling.New(def)
	if err != nil {
		return nil, refusal.Place(s, err)
	}
	for i := range s.Components.Values {
		p := &s.Components.Values[i]
		part := &cooling.Part{
			Mass: p.Mass.Value, SpecificHeat: p.SpecificHeat.Value, Temperature: p.Temperature.Value,
			Conductivity: p.Conductivity.Value, Power: p.Power.Value,
		}
		if err := unit.Attach(part); err != nil {
			return nil, refusal.Place(p, err)
		}
	}
	return unit, s.Load.Wrap(unit.SetLoad(electricalLoad(&s.Load)))
}

func (c *compiler) compileUnit(s *spec.Unit, name string) (Thing, error) {
	at, err := c.Layout.Cell(s.Cells)
	if err != nil {
		return Thing{}, err
	}
	tag := uint64(len(c.Things))
	_, err = newUnit(s)
	return Thing{Region: layout.Region{layout.BoxAt(at)}, build: func(in *Instance, h *Handle) (err error) {
		h.Unit, err = newUnit(s)
		if err != nil {
			return err
		}
		h.Limit = h.Unit.Save().Def.Overheat
		h.Device, err = in.World.AddUnit(plenum.UnitDef{Unit: h.Unit, At: at, Name: name, Tag: tag})
		return err
	}}, err
}

func (c *compiler) compileLoad(s *spec.Load, t Target) (func(*Instance) error, error) {
	if c.specOf(t).Unit == nil {
		return nil, errors.New("needs `thing`, naming a unit")
	}
	return func(in *Instance) error { return in.Things[t.Thing].Unit.SetLoad(electricalLoad(s)) }, nil
}
