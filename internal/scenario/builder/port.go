package builder

import (
	"cmp"
	"fmt"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/scenario/spec"
)

// A Port is a place on the map, or the container or body of a thing, whose ID each run has its own of.
// The zero value names nothing.
type Port struct {
	plenum.Port
	thing  int
	isLine bool
	isBus  bool
}

func (p Port) isThing() bool { return p.Kind == plenum.ContainerPort || p.Kind == plenum.BodyPort }

// A role is what a device does at a port.
type role struct {
	takes  bool // it is an inlet, and so at the end of a line or of a pipe with a diameter
	matter bool // and not only heat
	liquid bool // and no gas
}

func (c *compiler) port(s *spec.Port, use role) (p Port, err error) {
	part := cmp.Or(s.Part, &spec.Part{})
	if err := form.AtMostOne(part.Gas.Spot, part.Liquid.Spot, part.Solid.Spot, part.Pipe.Spot); err != nil {
		return p, err
	}
	var t Target
	switch {
	case part.Layer.Given() && !part.Pipe.Given():
		return p, part.Layer.Errorf("needs `pipe`")
	case s.Thing.Given():
		t, err = c.thingNamed(s.Thing)
	case part.Pipe.Given():
		_, err = c.Layout.Cell(part.Pipe)
		if err == nil {
			t, err = c.pipesIn(part.Pipe, part.Layer)
		}
	default:
		return c.cellPort(s, part, use)
	}
	if err == nil {
		p, err = c.portOf(t, use)
	}
	return p, s.Wrap(err)
}

func (c *compiler) cellPort(s *spec.Port, part *spec.Part, use role) (p Port, err error) {
	cells := [...]form.List[form.Int]{s.Cell, plenum.GasPort: part.Gas, plenum.LiquidPort: part.Liquid, plenum.SolidPort: part.Solid}
	for kind, list := range cells {
		if !list.Given() {
			continue
		}
		p.At, err = c.Layout.Cell(list)
		if err != nil {
			return p, err
		}
		p.Kind = cmp.Or(plenum.PortKind(kind), c.portAt(p.At, use).Kind)
		if use.matter && p.Kind == plenum.SolidPort {
			return p, list.Errorf("a solid has only heat to give or take, and this moves gas or liquid")
		}
		return p, nil
	}
	return p, s.Errorf("needs a thing's name, a cell, or one of `gas`, `liquid`, `solid` and `pipe` with a cell")
}

// portAt returns the part of a cell that suits a role.
func (c *compiler) portAt(at plenum.Pos, use role) Port {
	switch {
	case !use.matter && c.Layout.TileAt(at).Kind == plenum.Wall:
		return Port{Port: plenum.SolidAt(at)}
	case use.liquid:
		return Port{Port: plenum.LiquidAt(at)}
	}
	return Port{Port: plenum.GasAt(at)}
}

// portOf returns the port of a target that has no region.
func (c *compiler) portOf(t Target, use role) (Port, error) {
	switch entry := c.specOf(t); {
	case t.Pipes != nil && use.takes:
		return Port{Port: t.Pipes[len(t.Pipes)-1], isLine: t.IsLine}, nil
	case t.Pipes != nil:
		return Port{Port: t.Pipes[0], isLine: t.IsLine}, nil
	case entry.holdsMatter():
		return Port{Port: plenum.Port{Kind: plenum.ContainerPort}, thing: t.Thing}, nil
	case use.matter:
		return Port{}, fmt.Errorf("the %s %q holds no gas or liquid; name a tank, a pipe or a cell", entry.typeName(), c.file.Things.Names[t.Thing])
	case entry.isBody():
		return Port{Port: plenum.Port{Kind: plenum.BodyPort}, thing: t.Thing}, nil
	default:
		return Port{}, fmt.Errorf("the %s %q is not a tank or a pipe, nor a body", entry.typeName(), c.file.Things.Names[t.Thing])
	}
}

func (in *Instance) port(p Port) plenum.Port {
	switch p.Kind {
	case plenum.ContainerPort:
		return in.Things[p.thing].Container.Port()
	case plenum.BodyPort:
		return in.Things[p.thing].Body.Port()
	case plenum.DevicePort:
		return in.Things[p.thing].Device.Port()
	}
	if p.isBus {
		p.ID = in.Things[p.thing].Bus
	}
	return p.Port
}

// PlacesOf returns the cells of those ports that are on the map.
func (plan *Plan) PlacesOf(ports []Port) (places []plenum.Pos) {
	for _, p := range ports {
		if p.isThing() && plan.Things[p.thing].Region != nil {
			places = append(places, plan.Things[p.thing].Region.Middle())
		} else if !p.isThing() && !p.isBus && p.Kind != plenum.NoPort {
			places = append(places, p.At)
		}
	}
	return places
}
