package scenario

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// portSpec is a thing's name, a cell, or a mapping that says which part of a cell.
type portSpec struct {
	form.Spot
	thing form.Text
	cell  form.List[form.Int]
	part  partSpec
}

type partSpec struct {
	form.Spot
	Gas    form.List[form.Int] `key:"gas" doc:"The gas in this cell."`
	Liquid form.List[form.Int] `key:"liquid" doc:"The liquid in this cell."`
	Solid  form.List[form.Int] `key:"solid" doc:"The wall or floor of this cell."`
	Pipe   form.List[form.Int] `key:"pipe" doc:"The network through this cell, or a line's packet there."`
	Layer  form.Int            `key:"layer" min:"0" max:"255" doc:"With pipe. Default: the only layer that has pipe there."`
}

func (s *portSpec) Decode(n form.Node, _ reflect.StructTag) error {
	switch {
	case n.IsScalar():
		return n.Into(&s.thing, "")
	case n.IsList():
		return n.Into(&s.cell, "")
	}
	return n.Into(&s.part, "")
}

func (*portSpec) Describe(schemas *form.Schemas, _ reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{{"type": []string{"string", "number"}}, form.Of[form.List[form.Int]](schemas), form.Of[partSpec](schemas)}}
}

// A port is a place on the map, or the container or body of a thing, whose ID each run has its own of.
// The zero value names nothing.
type port struct {
	plenum.Port
	thing  int
	isLine bool
}

func (p port) isThing() bool { return p.Kind == plenum.ContainerPort || p.Kind == plenum.BodyPort }

// A role is what a device does at a port.
type role struct {
	takes  bool // it is an inlet, and so at the end of a line
	matter bool // and not only heat
	liquid bool // and no gas
}

func (c *compiler) port(s *portSpec, use role) (p port, err error) {
	part := &s.part
	if err := form.AtMostOne(part.Gas.Spot, part.Liquid.Spot, part.Solid.Spot, part.Pipe.Spot); err != nil {
		return p, err
	}
	var t target
	switch {
	case part.Layer.Given() && !part.Pipe.Given():
		return p, part.Layer.Errorf("needs `pipe`")
	case s.thing.Given():
		t, err = c.thingNamed(s.thing)
	case part.Pipe.Given():
		if _, err = c.layout.cell(part.Pipe); err == nil {
			t, err = c.pipesIn(part.Pipe, part.Layer)
		}
	default:
		return c.cellPort(s, use)
	}
	if err == nil {
		p, err = c.portOf(t, use)
	}
	return p, s.Wrap(err)
}

func (c *compiler) cellPort(s *portSpec, use role) (p port, err error) {
	for kind, list := range [...]form.List[form.Int]{s.cell, plenum.GasPort: s.part.Gas, plenum.LiquidPort: s.part.Liquid, plenum.SolidPort: s.part.Solid} {
		if !list.Given() {
			continue
		}
		if p.At, err = c.layout.cell(list); err != nil {
			return p, err
		}
		if p.Kind = cmp.Or(plenum.PortKind(kind), c.portAt(p.At, use).Kind); use.matter && p.Kind == plenum.SolidPort {
			return p, list.Errorf("a solid has only heat to give or take, and this moves gas or liquid")
		}
		return p, nil
	}
	return p, s.Errorf("needs a thing's name, a cell, or one of `gas`, `liquid`, `solid` and `pipe` with a cell")
}

// portAt returns the part of a cell that suits a role.
func (c *compiler) portAt(at plenum.Pos, use role) port {
	switch {
	case !use.matter && c.layout.tileAt(at).Kind == plenum.Wall:
		return port{Port: plenum.SolidAt(at)}
	case use.liquid:
		return port{Port: plenum.LiquidAt(at)}
	}
	return port{Port: plenum.GasAt(at)}
}

// portOf returns the port of a target that has no region.
func (c *compiler) portOf(t target, use role) (port, error) {
	switch spec := c.specOf(t); {
	case t.pipes != nil && use.takes:
		return port{Port: t.pipes[len(t.pipes)-1], isLine: t.isLine}, nil
	case t.pipes != nil:
		return port{Port: t.pipes[0], isLine: t.isLine}, nil
	case spec.holdsMatter():
		return port{Port: plenum.Port{Kind: plenum.ContainerPort}, thing: t.thing}, nil
	case use.matter:
		return port{}, fmt.Errorf("the %s %q holds no gas or liquid; name a tank, a pipe or a cell", spec.typeName(), c.spec.Things.Names[t.thing])
	case spec.isBody():
		return port{Port: plenum.Port{Kind: plenum.BodyPort}, thing: t.thing}, nil
	default:
		return port{}, fmt.Errorf("the %s %q is not a tank or a pipe, nor a body", spec.typeName(), c.spec.Things.Names[t.thing])
	}
}

func (r *Run) port(p port) plenum.Port {
	switch p.Kind {
	case plenum.ContainerPort:
		return r.things[p.thing].container.Port()
	case plenum.BodyPort:
		return r.things[p.thing].body.Port()
	}
	return p.Port
}

// placesOf returns the cells of those ports that are on the map.
func (s *Scenario) placesOf(ports []port) (places []plenum.Pos) {
	for _, p := range ports {
		if p.isThing() && s.things[p.thing].region != nil {
			places = append(places, s.things[p.thing].region.middle())
		} else if !p.isThing() && p.Kind != plenum.NoPort {
			places = append(places, p.At)
		}
	}
	return places
}
