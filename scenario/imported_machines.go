package scenario

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// A mapDevice is a device that an imported map brings, in one run.
type mapDevice struct {
	id      plenum.DeviceID
	control plenum.Control // that it has while it is on
}

// eachMapDevice visits the map's devices in the order of Run.mapDevices, with the names that each answers to.
func (l *layout) eachMapDevice(visit func(at plenum.Pos, names ...string)) {
	if l.imported == nil {
		return
	}
	for _, machine := range l.imported.Machines {
		for range machine.Movers {
			visit(l.pos(machine.Cell), machine.Kind)
		}
	}
	for _, b := range l.imported.Buildings {
		visit(l.pos(b.Cell), cmp.Or(b.Name, b.Model), b.Model)
	}
}

// AppendMapThings appends the devices of an imported map to dst. They have no names: a probe or an action picks one by
// its Type and its one cell.
func (r *Run) AppendMapThings(dst []Thing) []Thing {
	index := 0
	r.scenario.layout.eachMapDevice(func(at plenum.Pos, names ...string) {
		dst = append(dst, Thing{Type: names[0], Cells: []plenum.Box{boxAt(at)}, Device: r.mapDevices[index].id})
		index++
	})
	return dst
}

// mapDevicesOf returns the places in Run.mapDevices of the kind that `thing` names, within any `cells` or `area`.
// It returns none if the target is something else. The file's own things come first.
func (c *compiler) mapDevicesOf(s *targetSpec) (picked []int, err error) {
	isIt := func(name string) bool { return form.Fold(name) == form.Fold(s.Thing.Value) }
	if !s.Thing.Given() || c.layout.imported == nil || slices.ContainsFunc(c.spec.Things.Names, isIt) {
		return nil, nil
	}
	if err := form.AtMostOne(s.Thing.Spot, cmp.Or(s.Pipe.Spot, s.Layer.Spot)); err != nil {
		return nil, err
	}
	within, err := c.region(&s.placeSpec)
	if err != nil {
		return nil, err
	}
	known, index := slices.Clone(c.spec.Things.Names), 0
	var elsewhere []plenum.Pos
	c.layout.eachMapDevice(func(at plenum.Pos, names ...string) {
		if !slices.Contains(known, names[0]) {
			known = append(known, names[0])
		}
		if named := slices.ContainsFunc(names, isIt); named && (within == nil || within.overlaps(region{boxAt(at)})) {
			picked = append(picked, index)
		} else if named {
			elsewhere = append(elsewhere, at)
		}
		index++
	})
	switch {
	case picked != nil:
		return picked, nil
	case elsewhere == nil:
		return nil, s.Thing.Wrap(form.Unknown("thing", s.Thing.Value, known))
	}
	return nil, s.Thing.Errorf("the map has no %s there; the nearest is at %s", s.Thing.Value, c.layout.describe(nearest(elsewhere, within.middle())))
}

// nearest returns the first of some cells that is fewest steps from another, preferring those on its level.
func nearest(cells []plenum.Pos, to plenum.Pos) plenum.Pos {
	apart := func(a, b int) int { return max(a-b, b-a) }
	return slices.MinFunc(cells, func(a, b plenum.Pos) int {
		return cmp.Or(apart(a.Z, to.Z)-apart(b.Z, to.Z), apart(a.X, to.X)+apart(a.Y, to.Y)-apart(b.X, to.X)-apart(b.Y, to.Y))
	})
}

// probeMapDevices reads some of the map's devices as it would the copies of a thing.
func (c *compiler) probeMapDevices(spot form.Spot, picked []int, read form.Text) (probe, error) {
	p := probe{spot: spot, factor: 1, target: target{thing: noThing}}
	for _, index := range picked {
		p.mapDevices = append(p.mapDevices, len(c.things)+index)
	}
	var names []string
	for _, g := range slices.Concat(gauges, namesakes) {
		if g.of != devices {
			continue
		}
		if names = append(names, g.name); g.name == form.Fold(read.Value) {
			p.reading, p.gauge = reading{name: g.name, kind: g.kind}, &g
			return p, nil
		}
	}
	return p, read.Errorf("a map's machine has no %.60q; read its %s", read.Value, strings.Join(names, ", "))
}

func switchMapDevices(picked []int, s *switchSpec) (func(*Run) error, error) {
	if !s.Given() {
		return nil, errors.New("a map's machine takes only `switch`")
	}
	return func(r *Run) (err error) {
		for _, index := range picked {
			d := r.mapDevices[index]
			if s.Value {
				err = cmp.Or(err, r.world.SetThrottle(d.id, 1), r.world.SetControl(d.id, d.control))
			} else {
				err = cmp.Or(err, r.world.SetControl(d.id, plenum.Control{}), r.world.SetThrottle(d.id, 0))
			}
		}
		return err
	}, nil
}
