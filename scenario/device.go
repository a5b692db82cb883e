package scenario

import (
	"errors"
	"fmt"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

type deviceSpec struct {
	form.Spot
	Type   form.Text           `key:"type" need:"true" suggest:"pump,valve,regulator,vent,scrubber,filter,mixer,heat_pump,heat_exchanger,creature,aquatuner" doc:"A model of device in the rule set."`
	From   portSpec            `key:"from" doc:"Where it takes matter or heat: a thing, a cell, or such as {pipe: [x, y]}."`
	To     portSpec            `key:"to" doc:"Where it gives them."`
	Other  portSpec            `key:"other" doc:"Its third port, such as what a chamber trades heat with."`
	Rest   portSpec            `key:"rest" doc:"In place of other: where a filter sends the rest."`
	Second portSpec            `key:"second" doc:"In place of other: a mixer's second inlet."`
	Cold   portSpec            `key:"cold" doc:"In place of a heat pump's from, or a heat engine's to."`
	Hot    portSpec            `key:"hot" doc:"In place of a heat pump's to, or a heat engine's from."`
	Cells  form.List[form.Int] `key:"cells" doc:"A building's north-west cell, or its rectangle. For any other device, its cell, which is the port that is left out."`
	Start  form.Quantity       `key:"start_temperature" unit:"K" above:"0" doc:"Of its building. Default 20 °C."`
	figuresSpec
	controlSpec
}

var portKeys = [3]string{"from", "to", "other"}

// givenPorts returns from, to and other, under whichever names they have.
func (s *deviceSpec) givenPorts(m *plenum.DeviceModel) ([3]*portSpec, error) {
	ports := [3]*portSpec{&s.From, &s.To, &s.Other}
	for _, alias := range []struct {
		spec     *portSpec
		standsAs map[string]int // by action
	}{
		{&s.Rest, map[string]int{"filter": 2}}, {&s.Second, map[string]int{"mixer": 2}},
		{&s.Cold, map[string]int{"heat_pump": 0, "heat_engine": 1}}, {&s.Hot, map[string]int{"heat_pump": 1, "heat_engine": 0}},
	} {
		if !alias.spec.Given() {
			continue
		}
		n, fits := alias.standsAs[m.Action]
		if !fits {
			return ports, alias.spec.Errorf("the %s has no such port", m.Name)
		}
		if err := form.AtMostOne(ports[n].Spot, alias.spec.Spot); err != nil {
			return ports, err
		}
		ports[n] = alias.spec
	}
	return ports, nil
}

// wire returns the three ports. Home is the cell of a device that is not a building, or nil.
func (s *deviceSpec) wire(c *compiler, m *plenum.DeviceModel, home region) ([]port, error) {
	given, err := s.givenPorts(m)
	if err != nil {
		return nil, err
	}
	ports := make([]port, len(given))
	for n, letter := range anatomies[m.Action].ports {
		use := role{takes: n == 0 || n == 2 && m.Action == "mixer", matter: letter == 'm' || letter == 'M', liquid: m.Phase == plenum.LiquidPhase}
		switch {
		case given[n].Given() && letter == '-':
			return nil, given[n].Errorf("the %s has no such port", m.Name)
		case given[n].Given():
			if ports[n], err = c.port(given[n], use); err != nil {
				return nil, err
			}
			if ports[n].isThing() && ports[n].thing == len(c.things) {
				return nil, given[n].Errorf("a device cannot be its own port")
			}
		case !strings.ContainsRune("mh", letter):
		case home != nil:
			ports[n], home = c.portAt(home.middle(), use), nil
		case n == 1 && m.Action == "chiller" && m.Mass == 0 && s.Cells.Given() && !s.From.Given(): // a plant breathes out one cell up
			if ports[n] = ports[0]; ports[n].At.Y == c.layout.bounds.Y {
				return nil, s.Cells.Errorf("the %s gives its gas to the cell above, which is off the map", m.Name)
			}
			ports[n].At.Y--
		case m.Mass == 0 && !s.Cells.Given() && c.layout.cells != nil:
			return nil, fmt.Errorf("`%s` is missing; give that, or `cells` if it is the device's own cell", portKeys[n])
		default:
			return nil, fmt.Errorf("`%s` is missing", portKeys[n])
		}
	}
	if ports[0].Kind != plenum.NoPort && ports[0] == ports[1] && m.Action != "creature" {
		return nil, errors.New("it takes from and gives to the same place")
	}
	return ports, nil
}

// footprint returns a building's cells, and gives it their size.
func (s *deviceSpec) footprint(c *compiler, m *plenum.DeviceModel) (region, error) {
	if !s.Cells.Given() {
		return nil, errors.New("`cells` is missing: a building needs its north-west cell")
	}
	cells, err := c.layout.rectangle(s.Cells)
	if err != nil {
		return nil, err
	}
	box := &cells[0]
	if len(s.Cells.Items) <= 3 {
		box.Width, box.Height = max(m.Width, 1), max(m.Height, 1)
	} else if s.Width.Given() || s.Height.Given() || box.Levels > 1 {
		return nil, s.Cells.Errorf("give a rectangle on one level, or one cell with `width` and `height`")
	}
	m.Width, m.Height = box.Width, box.Height
	corner := plenum.Pos{X: box.X + box.Width - 1, Y: box.Y + box.Height - 1, Z: box.Z}
	if !c.layout.bounds.Contains(corner) {
		return nil, s.Cells.Errorf("the %s is %d × %d cells, and so reaches %s, which is off the map", m.Name, box.Width, box.Height, c.layout.describe(corner))
	}
	return cells, nil
}

func (s *deviceSpec) compile(c *compiler, name string, m *plenum.DeviceModel) (t thing, err error) {
	if key := missingFigure(m); key != "" {
		return t, fmt.Errorf("`%s` is missing", key)
	}
	def := plenum.DeviceDef{Model: m.Name, Name: name, Tag: uint64(len(c.things))}
	var home region
	switch {
	case m.Mass > 0:
		if t.region, err = s.footprint(c, m); err != nil {
			return t, err
		}
		def.At = plenum.Pos{X: t.region[0].X, Y: t.region[0].Y, Z: t.region[0].Z}
	case s.Start.Given():
		return t, s.Start.Errorf("is for a building; give the %s a `mass` too", m.Name)
	case s.Cells.Given():
		if def.At, err = c.layout.cell(s.Cells); err != nil {
			return t, err
		}
		home = region{boxAt(def.At)}
		t.region = home
	}
	if t.ports, err = s.wire(c, m, home); err != nil {
		return t, err
	}
	def.DeviceFigures = m.DeviceFigures
	ports := t.ports
	def.StartTemperature = s.Start.Value
	t.install = func(r *Run, h *handle) error { return placeRefusal(s, r.installDevice(h, def, ports)) }
	return t, nil
}

// installDevice adds a device, after any whose building or chamber it names.
func (r *Run) installDevice(h *handle, def plenum.DeviceDef, ports []port) (err error) {
	switch {
	case h.device != 0:
		return nil
	case h.installing:
		return errors.New("its ports lead back to it, through other devices; join buildings with a `bond`, and chambers with a tank or a pipe")
	}
	h.installing = true
	for _, p := range ports {
		if other := &r.scenario.things[p.thing]; p.isThing() && other.install != nil && !r.things[p.thing].unbuilt {
			if err := other.install(r, &r.things[p.thing]); err != nil {
				return err
			}
		}
	}
	def.From, def.To, def.Other = r.port(ports[0]), r.port(ports[1]), r.port(ports[2])
	if h.device, err = r.world.AddDevice(def); err != nil {
		return err
	}
	d, _ := r.world.Device(h.device)
	body, _ := r.world.Body(d.Body)
	h.body, h.container, h.limit = d.Body, d.Chamber, body.Overheat
	return nil
}
