package scenario

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// deviceModelSpec is an entry of a rules file's `devices`.
type deviceModelSpec struct {
	form.Spot
	Remove form.Bool `key:"remove" doc:"true deletes the model of this name."`
	Like   form.Text `key:"like" doc:"A model to copy the action and the other figures from."`
	Action form.Text `key:"action" options:"pump,valve,one_way_valve,filter,mixer,chiller,heat_pump,heat_engine,heat_exchanger,radiator,evaporation_chamber,condensation_chamber,geyser,creature,turbine,building" doc:"What it does."`
	figuresSpec
}

// pipeModelSpec is an entry of a rules file's `pipes`.
type pipeModelSpec struct {
	form.Spot
	Remove form.Bool `key:"remove" doc:"true deletes the model of this name."`
	Like   form.Text `key:"like" doc:"A model to copy the other figures from."`
	pipeFiguresSpec
}

// checkModelName fails if things could not be given a new model as their type.
func checkModelName(name string, isNew bool, others []string) error {
	if isNew && slices.Contains(append(form.Cases[thingSpec](), others...), name) {
		return fmt.Errorf("%s is already a type of thing", name)
	}
	return nil
}

func (s *rulesSpec) applyDevices(rules *plenum.Rules) error {
	return revise("device", &s.Devices, &rules.Devices, func(m *plenum.DeviceModel) *string { return &m.Name },
		func(s *deviceModelSpec) form.Bool { return s.Remove },
		func(s *deviceModelSpec, m *plenum.DeviceModel, isNew bool) error {
			m.Name = form.Fold(m.Name)
			if s.Like.Given() {
				i, err := form.Find("device", s.Like.Value, deviceNames(rules))
				if err != nil {
					return s.Like.Wrap(err)
				}
				m.Action, m.DeviceFigures = rules.Devices[i].Action, rules.Devices[i].DeviceFigures
			}
			if s.Action.Given() {
				m.Action = s.Action.Value
			}
			if m.Action == "" {
				return errIncomplete("device", "`action`")
			}
			if err := checkModelName(m.Name, isNew, pipeNames(rules)); err != nil {
				return err
			}
			return s.apply(rules, m)
		})
}

func (s *rulesSpec) applyPipes(rules *plenum.Rules) error {
	return revise("pipe", &s.Pipes, &rules.Pipes, func(m *plenum.PipeModel) *string { return &m.Name },
		func(s *pipeModelSpec) form.Bool { return s.Remove },
		func(s *pipeModelSpec, m *plenum.PipeModel, isNew bool) error {
			m.Name = form.Fold(m.Name)
			if s.Like.Given() {
				i, err := form.Find("pipe", s.Like.Value, pipeNames(rules))
				if err != nil {
					return s.Like.Wrap(err)
				}
				m.PipeFigures = rules.Pipes[i].PipeFigures
			}
			if m.Volume == 0 && !s.Volume.Given() {
				return errIncomplete("pipe", "`volume`")
			}
			return cmp.Or(checkModelName(m.Name, isNew, deviceNames(rules)), s.apply(rules, &m.PipeFigures))
		})
}
