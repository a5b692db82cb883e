package scenario

import (
	"reflect"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// modelSpec is a thing whose type is a model of the rule set. The rules are not known while the
// file is read, so it is read both as a pipe and as a device, and resolve picks one.
type modelSpec struct {
	form.Spot
	typed                  form.Text
	asPipe                 pipeSpec
	asDevice               deviceSpec
	pipeFault, deviceFault error

	name   string              // of its model
	pipe   *pipe               // if it is one
	device *plenum.DeviceModel // if it is one, with its own figures in place of the model's
}

func (s *modelSpec) Decode(n form.Node, _ reflect.StructTag) error {
	s.pipeFault, s.deviceFault = n.Into(&s.asPipe, ""), n.Into(&s.asDevice, "")
	typed, _ := n.Lookup("type")
	return typed.Into(&s.typed, "")
}

func (*modelSpec) Describe(schemas *form.Schemas, _ reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{form.Of[pipeSpec](schemas), form.Of[deviceSpec](schemas)}}
}

func (s *modelSpec) isBuilding() bool { return s.device != nil && s.device.Mass > 0 }

func (s *modelSpec) isChamber() bool {
	return s.device != nil && strings.HasSuffix(s.device.Action, "_chamber")
}

func deviceNames(rules *plenum.Rules) (names []string) {
	for _, m := range rules.Devices {
		names = append(names, m.Name)
	}
	return names
}

func pipeNames(rules *plenum.Rules) (names []string) {
	for _, m := range rules.Pipes {
		names = append(names, m.Name)
	}
	return names
}

// resolve works out all that other things need to know of this one.
func (s *modelSpec) resolve(c *compiler) (err error) {
	s.name = form.Fold(s.typed.Value)
	if i := slices.Index(pipeNames(&c.rules), s.name); i >= 0 {
		if s.pipeFault != nil {
			return s.pipeFault
		}
		s.pipe, err = s.asPipe.resolve(c, &c.rules.Pipes[i])
		return err
	}
	i := slices.Index(deviceNames(&c.rules), s.name)
	if i < 0 {
		return s.unknown(c)
	}
	if s.deviceFault != nil {
		return s.deviceFault
	}
	s.device = new(c.rules.Devices[i])
	return s.asDevice.apply(&c.rules, s.device)
}

func (s *modelSpec) unknown(c *compiler) error {
	for _, set := range plenum.RuleSets() {
		if rules, _ := plenum.RuleSet(set); slices.Contains(append(deviceNames(&rules), pipeNames(&rules)...), s.name) {
			return s.Errorf("the rules %s have no %s; the rules %s do", c.rules.Name, s.name, set)
		}
	}
	return form.Unknown("type", s.typed.Value, slices.Concat(form.Cases[thingSpec](), pipeNames(&c.rules), deviceNames(&c.rules)))
}

func (s *modelSpec) compile(c *compiler, name string) (thing, error) {
	if s.pipe != nil {
		return s.asPipe.compile(c, s.pipe)
	}
	return s.asDevice.compile(c, name, s.device)
}

func (s *modelSpec) controls() *controlSpec {
	if s.device == nil {
		return nil
	}
	return &s.asDevice.controlSpec
}
