package scenario

import (
	"cmp"
	"math"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

// elevationSpec is one height, or a slope.
type elevationSpec struct {
	form.Spot
	height form.Quantity
	slope  slopeSpec
}

type slopeSpec struct {
	form.Spot
	West   form.Quantity `key:"west" unit:"m" min:"0" doc:"With east: the height of the first column."`
	East   form.Quantity `key:"east" unit:"m" min:"0" doc:"With west: the height of the last column."`
	North  form.Quantity `key:"north" unit:"m" min:"0" doc:"With south: the height of the top row."`
	South  form.Quantity `key:"south" unit:"m" min:"0" doc:"With north: the height of the bottom row."`
	Middle form.Quantity `key:"middle" unit:"m" min:"0" doc:"With rim: the height in the middle of a bowl or a hill."`
	Rim    form.Quantity `key:"rim" unit:"m" min:"0" doc:"With middle: the height at its edge, and in the corners."`
}

const heightTag = `unit:"m" min:"0"`

func (s *elevationSpec) Decode(n form.Node, _ reflect.StructTag) error {
	if n.IsScalar() {
		return n.Into(&s.height, heightTag)
	}
	return n.Into(&s.slope, "")
}

func (s *elevationSpec) Describe(schemas *form.Schemas, _ reflect.StructTag) form.Schema {
	slope := new(form.List[slopeSpec]).Describe(schemas, "")["items"]
	return form.Schema{"anyOf": []any{s.height.Describe(schemas, heightTag), slope}}
}

type slopeShape uint8

const (
	eastward slopeShape = iota + 1
	southward
	outward // a paraboloid
)

// A slope runs between two heights, in metres, across a box of cells.
type slope struct {
	shape    slopeShape
	from, to float64
}

func (s *slopeSpec) compile() (found slope, err error) {
	for i, ends := range [][2]form.Quantity{{s.West, s.East}, {s.North, s.South}, {s.Middle, s.Rim}} {
		if !ends[0].Given() && !ends[1].Given() {
			continue
		}
		if !ends[0].Given() || !ends[1].Given() || found.shape != 0 {
			found.shape = 0
			break
		}
		found = slope{eastward + slopeShape(i), ends[0].Value, ends[1].Value}
	}
	if found.shape == 0 {
		err = s.Errorf("a slope needs one pair: `west` and `east`, `north` and `south`, or `middle` and `rim`")
	}
	return found, err
}

func (s slope) at(p plenum.Pos, span plenum.Box) float64 {
	// Each runs from -1 in the first cell to 1 in the last.
	x := float64(2*(p.X-span.X)-(span.Width-1)) / float64(max(span.Width-1, 1))
	y := float64(2*(p.Y-span.Y)-(span.Height-1)) / float64(max(span.Height-1, 1))
	share := [...]float64{eastward: (x + 1) / 2, southward: (y + 1) / 2, outward: min(float64(x*x)+float64(y*y), 1)}[s.shape]
	return min(max(s.from+float64(share*(s.to-s.from)), 0), math.Max(s.from, s.to))
}

// poolSpec is a tile's liquid.
type poolSpec struct {
	liquidSpec
	Level form.Quantity `key:"level" unit:"m" min:"0" doc:"With mix, in the top view: the height of its surface. Ground above it stays dry."`
}

func (c *compiler) pool(t *tile, s *poolSpec) (err error) {
	if err := form.AtMostOne(s.Depth.Spot, s.Level.Spot); err != nil {
		return err
	}
	if room := c.trial.Def().CellHeight; s.Level.Value > room && !c.def.SideView {
		return s.Level.Errorf("is above the ceiling, at %s; raise `cell_height`", units.Format(room, units.Length))
	}
	liquid := s.liquidSpec
	liquid.Depth, t.level = cmp.Or(s.Level, s.Depth), s.Level.Value
	t.Liquid, err = c.liquid(&liquid)
	return err
}

// raise gives a tile its elevation, and tries it on the engine at both ends of its slope.
func (c *compiler) raise(t *tile, s *elevationSpec) (err error) {
	const highestShare = 0.99 // of a cell's height: the engine's limit
	low, high := s.height.Value, s.height.Value
	if s.slope.Given() {
		if t.slope, err = s.slope.compile(); err != nil {
			return err
		}
		low, high = min(t.slope.from, t.slope.to), max(t.slope.from, t.slope.to)
	}
	switch room := c.trial.Def().CellHeight; {
	case s.Given() && c.def.SideView:
		return s.Errorf("is for the top view; in the side view, build the ground of walls")
	case high > highestShare*room:
		return s.Errorf("%s leaves no room under the ceiling, at %s; raise `cell_height`, or use a wall", units.Format(high, units.Length), units.Format(room, units.Length))
	}
	if !t.isSloped() {
		t.Tile = t.raised(low)
		return c.trial.CheckTile(t.Tile)
	}
	return cmp.Or(c.trial.CheckTile(t.raised(low)), c.trial.CheckTile(t.raised(high)))
}

func (t *tile) isSloped() bool { return t.slope.shape != 0 }

// raised returns the tile at some elevation, with as much liquid as reaches its level.
func (t *tile) raised(elevation float64) plenum.Tile {
	here := t.Tile
	here.Elevation = elevation
	if t.level > elevation {
		here.Liquid.Depth = t.level - elevation
	} else if t.level > 0 {
		here.Liquid, here.Vacuum = plenum.Liquid{}, true
	}
	return here
}

func (r *Run) laySloped(t *tile, p plenum.Pos, span plenum.Box) error {
	if err := r.world.SetTile(p, t.raised(t.slope.at(p, span))); err != nil {
		return r.inCell(p, err)
	}
	return nil
}

// laySlopes shapes the map's ground. A slope runs across all the cells whose tiles have it.
func (r *Run) laySlopes() error {
	l, spans := &r.scenario.layout, map[slope]plenum.Box{}
	for i, index := range l.cells {
		if t := l.palette[index]; t.isSloped() {
			cell := boxAt(l.pos(i))
			spans[t.slope] = region{cell, cmp.Or(spans[t.slope], cell)}.bounds()
		}
	}
	for i, index := range l.cells {
		if t := l.palette[index]; t.isSloped() {
			if err := r.laySloped(t, l.pos(i), spans[t.slope]); err != nil {
				return err
			}
		}
	}
	return nil
}
