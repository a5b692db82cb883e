package builder

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/scenario/rulefile"
	"github.com/plenum/plenum/internal/scenario/spec"
)

// A declaration is a thing as the file gives it, with what other things need to know of its model.
type declaration struct {
	*spec.Thing
	model          string              // the name of its model, if it has one
	pipe           *Pipe               // if it is one
	wire           *Wire               // likewise
	device         *plenum.DeviceModel // if it is one, with its own figures in place of the model's
	deviceControls *spec.ControlKeys   // likewise
	hasCount       bool
}

func (d *declaration) typeName() string { return cmp.Or(d.model, form.Case(d.Thing)) }

func (d *declaration) isChamber() bool {
	return d.device != nil && machine.KindNamed(d.device.Action).Uses("Volume", false)
}

func (d *declaration) holdsMatter() bool {
	return d.Tank != nil || d.Vessel != nil || d.Furnace != nil && d.Furnace.Volume.Given() || d.isChamber()
}

func (d *declaration) isBody() bool {
	return d.Building != nil || d.Item != nil || d.Vessel != nil || d.Radiator != nil || d.device != nil && d.device.Mass > 0
}

// isDevice reports whether the thing has a throttle and a report.
func (d *declaration) isDevice() bool { return d.controls() != nil }

// controls returns nil for a thing that is not a device.
func (d *declaration) controls() *spec.ControlKeys {
	switch {
	case d.Heater != nil:
		return &d.Heater.ControlKeys
	case d.Spring != nil:
		return &d.Spring.ControlKeys
	case d.Drain != nil:
		return &d.Drain.ControlKeys
	case d.Rain != nil:
		return &d.Rain.ControlKeys
	case d.Unit != nil:
		return &d.Unit.ControlKeys
	}
	return d.deviceControls
}

// volume returns the m³ of a thing that holds matter.
func (d *declaration) volume() float64 {
	switch {
	case d.Tank != nil:
		return d.Tank.Volume.Value
	case d.Vessel != nil:
		return d.Vessel.Volume.Value
	case d.Furnace != nil:
		return d.Furnace.Volume.Value
	}
	return d.device.Volume
}

// resolveModel looks up the model of a pipe, a wire or a device in the rules.
func (c *compiler) resolveModel(d *declaration) (err error) {
	s := d.Model
	if s == nil {
		return nil
	}
	d.model = form.Fold(s.Type.Value)
	if i := slices.IndexFunc(c.rules.Pipes, func(m plenum.PipeModel) bool { return m.Name == d.model }); i >= 0 {
		if s.PipeFault != nil {
			return s.PipeFault
		}
		d.pipe, err = c.resolvePipe(s.Pipe, &c.rules.Pipes[i])
		return err
	}
	if i := slices.IndexFunc(c.rules.Wires, func(m plenum.WireModel) bool { return m.Name == d.model }); i >= 0 {
		if s.WireFault != nil {
			return s.WireFault
		}
		d.wire, err = c.resolveWire(s.Wire, &c.rules.Wires[i])
		return err
	}
	i := slices.IndexFunc(c.rules.Devices, func(m plenum.DeviceModel) bool { return m.Name == d.model })
	if i < 0 {
		return c.unknownModel(d)
	}
	if s.DeviceFault != nil {
		return s.DeviceFault
	}
	d.device, d.deviceControls = new(c.rules.Devices[i]), new(s.Device.ControlKeys)
	return rulefile.ApplyDeviceFigures(&s.Device.DeviceFigures, &c.rules, d.device)
}

func (c *compiler) unknownModel(d *declaration) error {
	for _, set := range plenum.RuleSets() {
		rules, _ := plenum.RuleSet(set) // listed, so it cannot fail
		if slices.Contains(rulefile.ModelNames(&rules), d.model) {
			return d.Errorf("the rules %s have no %s; the rules %s do", c.rules.Name, d.model, set)
		}
	}
	return form.Unknown("type", d.Model.Type.Value,
		slices.Concat(form.Cases[spec.Thing](), rulefile.ModelNames(&c.rules)))
}
