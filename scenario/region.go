package scenario

import (
	"iter"
	"math"
	"path"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

// placeSpec holds the keys that pick cells.
type placeSpec struct {
	Cells form.List[form.Int] `key:"cells" doc:"[x, y] or [x0, y0, x1, y1], corners included. With levels: [x, y, z] or [x0, y0, z0, x1, y1, z1]."`
	Area  form.Text           `key:"area" doc:"In place of cells: a named area of an imported map, with the areas under it."`
}

// targetSpec holds the keys that pick cells, a thing or some pipe.
type targetSpec struct {
	placeSpec
	Thing form.Text           `key:"thing" doc:"In place of cells: a thing, by name."`
	Pipe  form.List[form.Int] `key:"pipe" doc:"In place of cells: the pipe in this cell or rectangle."`
	Layer form.Int            `key:"layer" min:"0" max:"255" doc:"With pipe. Default: the only layer that has pipe there."`
}

// A region is a set of cells, as boxes that do not overlap.
type region []plenum.Box

func boxAt(p plenum.Pos) plenum.Box {
	return plenum.Box{X: p.X, Y: p.Y, Z: p.Z, Width: 1, Height: 1, Levels: 1}
}

func (r region) cells() iter.Seq[plenum.Pos] {
	return func(yield func(plenum.Pos) bool) {
		for _, box := range r {
			for p := range box.Cells() {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// middle returns the cell nearest to the centre of them all, which may itself lie outside a bent region.
func (r region) middle() (best plenum.Pos) {
	var x, y, z, cells float64
	for _, b := range r {
		n := float64(b.Len())
		x += float64(n * float64(2*b.X+b.Width-1) / 2)
		y += float64(n * float64(2*b.Y+b.Height-1) / 2)
		z += float64(n * float64(2*b.Z+b.Levels-1) / 2)
		cells += n
	}
	x, y, z = x/cells, y/cells, z/cells
	within := func(v float64, first, count int) int { return min(max(int(math.Round(v)), first), first+count-1) }
	least := math.Inf(1)
	for _, b := range r {
		p := plenum.Pos{X: within(x, b.X, b.Width), Y: within(y, b.Y, b.Height), Z: within(z, b.Z, b.Levels)}
		if d := math.Hypot(math.Hypot(float64(p.X)-x, float64(p.Y)-y), float64(p.Z)-z); d < least {
			best, least = p, d
		}
	}
	return best
}

// bounds returns the least box that holds a region with some cells.
func (r region) bounds() plenum.Box {
	all := r[0]
	for _, b := range r[1:] {
		x, y, z := min(all.X, b.X), min(all.Y, b.Y), min(all.Z, b.Z)
		all = plenum.Box{
			X: x, Width: max(all.X+all.Width, b.X+b.Width) - x,
			Y: y, Height: max(all.Y+all.Height, b.Y+b.Height) - y,
			Z: z, Levels: max(all.Z+all.Levels, b.Z+b.Levels) - z,
		}
	}
	return all
}

func (r region) overlaps(other region) bool {
	for _, a := range r {
		for _, b := range other {
			if a.X < b.X+b.Width && b.X < a.X+a.Width && a.Y < b.Y+b.Height && b.Y < a.Y+a.Height && a.Z < b.Z+b.Levels && b.Z < a.Z+a.Levels {
				return true
			}
		}
	}
	return false
}

const noThing = -1

// A target is some cells, one thing, or some cells of pipe.
type target struct {
	region region        // nil for a thing
	thing  int           // index into Scenario.things, or noThing
	pipes  []plenum.Port // of a thing that is a pipe, or those picked by their cells
	isLine bool          // those carry packets
}

func (c *compiler) target(owner form.Spot, s *targetSpec) (t target, err error) {
	if err := form.AtMostOne(s.Cells.Spot, s.Area.Spot, s.Thing.Spot, s.Pipe.Spot); err != nil {
		return t, err
	}
	if s.Pipe.Given() {
		return c.pipesIn(s.Pipe, s.Layer)
	}
	if s.Layer.Given() {
		return t, s.Layer.Errorf("needs `pipe`")
	}
	if s.Thing.Given() {
		return c.thingNamed(s.Thing)
	}
	if t.region, err = c.region(&s.placeSpec); err == nil && t.region == nil {
		err = owner.Errorf("needs `cells`, `area` or `thing`")
	}
	return t, err
}

func (c *compiler) thingNamed(name form.Text) (t target, err error) {
	if t.thing, err = c.findThing(name); err != nil {
		return t, err
	}
	if pipe := c.specOf(t).Model.pipe; pipe != nil {
		t.pipes, t.isLine = pipe.ports(), pipe.isLine
	}
	return t, nil
}

// contents returns the matter in a tank or a network, or in the first of some cells of line.
func (r *Run) contents(t target) plenum.Mixture {
	for _, at := range t.pipes {
		if r.hasPipe(at) {
			return r.world.Mixture(at)
		}
	}
	if t.pipes != nil {
		return r.world.Mixture(t.pipes[0])
	}
	return r.world.Contents(r.things[t.thing].container)
}

// cell reads a list that must be one cell.
func (l *layout) cell(list form.List[form.Int]) (plenum.Pos, error) {
	cells, err := l.rectangle(list)
	if err != nil {
		return plenum.Pos{}, err
	}
	if cells[0].Len() != 1 {
		return plenum.Pos{}, list.Errorf("takes one cell, not a rectangle of %d", cells[0].Len())
	}
	return cells.middle(), nil
}

// region returns the cells that a spec picks, or nil if it picks none.
func (c *compiler) region(s *placeSpec) (region, error) {
	if err := form.AtMostOne(s.Cells.Spot, s.Area.Spot); err != nil {
		return nil, err
	}
	switch {
	case s.Cells.Given():
		return c.layout.rectangle(s.Cells)
	case s.Area.Given():
		return c.layout.area(s.Area)
	}
	return nil, nil
}

func (l *layout) rectangle(list form.List[form.Int]) (region, error) {
	n := func(i int) int { return list.Items[i].Value }
	var a, b plenum.Pos
	switch count := len(list.Items); {
	case l.cells == nil:
		return nil, list.Errorf("the scenario has no map")
	case count == 3 || count == 6:
		a, b = l.worldPos(n(0), n(1), n(2)), l.worldPos(n(count-3), n(count-2), n(count-1))
	case l.bounds.Levels > 1:
		return nil, list.Errorf("the map has levels %d to %d, so write [x, y, z] or [x0, y0, z0, x1, y1, z1]", l.bounds.Z, l.bounds.Z+l.bounds.Levels-1)
	case count == 2 || count == 4:
		a, b = l.worldPos(n(0), n(1), l.bounds.Z), l.worldPos(n(count-2), n(count-1), l.bounds.Z)
	default:
		return nil, list.Errorf("write [x, y] or [x0, y0, x1, y1], not %d numbers", count)
	}
	for _, corner := range []plenum.Pos{a, b} {
		if !l.bounds.Contains(corner) {
			return nil, list.Errorf("%s is off the map, which runs from %s", l.describeOff(corner), l.describeBounds())
		}
	}
	x, y, z := min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)
	return region{{X: x, Y: y, Z: z, Width: max(a.X, b.X) - x + 1, Height: max(a.Y, b.Y) - y + 1, Levels: max(a.Z, b.Z) - z + 1}}, nil
}

// describeOff is describe, but shows a level that a flat map lacks.
func (l *layout) describeOff(p plenum.Pos) string {
	if l.bounds.Levels == 1 && p.Z != l.bounds.Z {
		return "level " + units.Number(float64(p.Z))
	}
	return l.describe(p)
}

func (l *layout) describeBounds() string {
	first, last := l.pos(0), l.pos(len(l.cells)-1)
	if l.yNorth() {
		first.Y, last.Y = last.Y, first.Y
	}
	return l.describe(first) + " to " + l.describe(last)
}

// area returns a named area as runs along rows.
func (l *layout) area(name form.Text) (r region, err error) {
	if l.imported == nil {
		return nil, name.Errorf("only an imported map has named areas; use `cells`")
	}
	for _, index := range l.imported.AreaCells(name.Value) {
		p := l.pos(int(index))
		if last := len(r) - 1; last >= 0 && r[last].X+r[last].Width == p.X && r[last].Y == p.Y && r[last].Z == p.Z {
			r[last].Width++
		} else {
			r = append(r, boxAt(p))
		}
	}
	if r != nil {
		return r, nil
	}
	var paths, endings []string
	for _, area := range l.areaNames() {
		paths, endings = append(paths, strings.TrimPrefix(area, "/area/")), append(endings, path.Base(area))
	}
	for i, ending := range endings {
		if strings.EqualFold(ending, name.Value) {
			return nil, name.Errorf("unknown area %q; did you mean %q?", name.Value, paths[i])
		}
	}
	return nil, name.Wrap(form.Unknown("area", strings.TrimPrefix(name.Value, "/area/"), paths))
}
