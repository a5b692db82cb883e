package scenario

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

type tileSpec struct {
	form.Spot
	Outside     gasSpec       `key:"outside" doc:"space, or the gas of a planet, held at that state for good."`
	Wall        form.Text     `key:"wall" suggest:"steel,glass,inert" doc:"Material of a solid that fills the cell."`
	Floor       form.Text     `key:"floor" suggest:"steel,inert" doc:"Material of a floor."`
	Door        form.Text     `key:"door" suggest:"steel,inert" doc:"Material of a door that fills the cell."`
	Open        form.Bool     `key:"open" doc:"The door starts open."`
	Crack       form.Quantity `key:"crack" unit:"m²" min:"0" doc:"Area of a leak through the wall or closed door."`
	Hole        form.Bool     `key:"hole" doc:"The floor or door is open to the level below."`
	Temperature form.Quantity `key:"temperature" unit:"K" above:"0" doc:"Of the solid. Default 20 °C."`
	Mass        form.Quantity `key:"mass" unit:"kg" above:"0" doc:"Of the solid. Default: the material's."`
	Insulated   form.Bool     `key:"insulated" doc:"The solid's conductivity is multiplied by the rules' insulation."`
	Gas         gasSpec       `key:"gas" doc:"air, a gas by name, or a mixture. Default: vacuum."`
	Liquid      poolSpec      `key:"liquid" doc:"Liquid or ice in the cell."`
	Elevation   elevationSpec `key:"elevation" doc:"In the top view, how far a floor or door is raised: a height, or a slope."`
	Panes       sidesSpec     `key:"panes" doc:"Thin fixed barriers on the cell's sides."`
	EdgeDoors   sidesSpec     `key:"edge_doors" doc:"Thin doors on the cell's sides."`
}

type sidesSpec struct {
	form.Spot
	West  barrierSpec `key:"west" doc:"The left side."`
	East  barrierSpec `key:"east" doc:"The right side."`
	North barrierSpec `key:"north" doc:"The side toward the top of the map."`
	South barrierSpec `key:"south" doc:"The side toward the bottom of the map."`
	Down  barrierSpec `key:"down" doc:"Toward the level below: a hatch."`
	Up    barrierSpec `key:"up" doc:"Toward the level above."`
}

type barrierSpec struct {
	form.Spot
	Material  form.Text     `key:"material" short:"true" need:"true" suggest:"glass,steel" doc:"What it is made of."`
	Thickness form.Quantity `key:"thickness" unit:"m" above:"0" doc:"For the heat that it passes."`
	Crack     form.Quantity `key:"crack" unit:"m²" min:"0" doc:"Area of a leak through it when shut."`
	Open      form.Bool     `key:"open" doc:"An edge door starts open."`
}

// A tile is what a legend character, or one kind of cell of an imported map, puts in a cell.
type tile struct {
	plenum.Tile
	character rune // in the legend; 0 for an imported map's own
	barriers  []barrier
	slope     slope   // zero for a flat tile
	level     float64 // m of its liquid's surface, if that is how it was given
}

type barrier struct {
	plenum.BarrierDef
	isDoor bool
}

func (t *tile) hasDoor() bool {
	for _, b := range t.barriers {
		if b.isDoor {
			return true
		}
	}
	return t.Kind == plenum.Door
}

func (c *compiler) compileLegend() error {
	c.legend = map[rune]*tile{}
	legend := &c.spec.Legend
	for i := range legend.Values {
		spec := &legend.Values[i]
		spec.Key = `legend "` + legend.Names[i] + `"`
		character, ok := oneCharacter(legend.Names[i])
		if !ok {
			return spec.Errorf("a legend's key is one character")
		}
		if c.legend[character] != nil {
			return spec.Errorf("the character is given twice")
		}
		t, err := c.tile(spec)
		if err != nil {
			return err
		}
		t.character, c.legend[character] = character, t
	}
	if c.layout.imported != nil && c.legend['~'] == nil {
		c.legend['~'] = &tile{Tile: plenum.Tile{Kind: plenum.Outside}, character: '~'}
	}
	return nil
}

func (c *compiler) tile(s *tileSpec) (_ *tile, err error) {
	if err := s.checkKeys(); err != nil {
		return nil, err
	}
	t := &tile{Tile: plenum.Tile{
		Mass: s.Mass.Value, Temperature: s.Temperature.Value, Open: s.Open.Value, Hole: s.Hole.Value, Crack: s.Crack.Value,
		Insulated: s.Insulated.Value,
	}}
	gas := &s.Gas
	switch {
	case s.Outside.Given():
		if t.Kind = plenum.Outside; form.Fold(s.Outside.Name.Value) != "space" {
			gas = &s.Outside
		}
	case s.Wall.Given():
		t.Kind = plenum.Wall
	case s.Floor.Given():
		t.Kind = plenum.Floor
	case s.Door.Given():
		t.Kind = plenum.Door
	}
	if material := cmp.Or(s.Wall, s.Floor, s.Door); material.Given() {
		if t.Material, err = c.material(material); err != nil {
			return nil, err
		}
		c.warnOfIdleKeys(s, t.Material)
	}
	if t.Gas, err = c.gas(gas); err != nil {
		return nil, s.explainOutside(&c.rules, err)
	}
	if err := c.pool(t, &s.Liquid); err != nil {
		return nil, err
	}
	t.Vacuum = (s.Gas.Given() || s.Liquid.Given()) && !hasGas(t.Gas) && !hasLiquid(t.Liquid)
	if err := c.addBarriers(t, &s.Panes, false); err != nil {
		return nil, err
	}
	if err := c.addBarriers(t, &s.EdgeDoors, true); err != nil {
		return nil, err
	}
	return t, s.Wrap(c.raise(t, &s.Elevation))
}

// checkKeys refuses keys that would have no effect on this kind of tile.
func (s *tileSpec) checkKeys() error {
	if err := form.AtMostOne(s.Outside.Spot, s.Wall.Spot, s.Floor.Spot, s.Door.Spot); err != nil {
		return err
	}
	wall, floor, door, outside := s.Wall.Given(), s.Floor.Given(), s.Door.Given(), s.Outside.Given()
	for _, rule := range []struct {
		key     form.Spot
		allowed bool
		reason  string
	}{
		{s.Open.Spot, door, "only a `door` opens"},
		{s.Crack.Spot, wall || door, "only a `wall` or `door` has one"},
		{s.Hole.Spot, !wall && !outside, "a `wall` or `outside` has no floor to make a hole in"},
		{s.Temperature.Spot, wall || floor || door, "is that of a `wall`, `floor` or `door`; a gas takes its own, as in {mix: air, temperature: 5 °C}"},
		{s.Mass.Spot, wall || floor || door, "is that of a `wall`, `floor` or `door`"},
		{s.Insulated.Spot, wall || floor || door, "only a `wall`, `floor` or `door` can be"},
		{s.Elevation.Spot, floor || door, "only a `floor` or `door` has one"},
		{s.Gas.Spot, !wall || form.Fold(s.Gas.Name.Value) == "vacuum", "a wall holds none"},
		{s.Gas.Spot, !outside, "a planet's gas is the value of `outside`, as in {outside: air}"},
		{s.Liquid.Spot, !wall && !outside, "a `wall` or `outside` holds none"},
	} {
		if rule.key.Given() && !rule.allowed {
			return rule.key.Errorf("%s", rule.reason)
		}
	}
	return nil
}

// explainOutside brings "space" into the suggestions for a misspelt outside.
func (s *tileSpec) explainOutside(rules *plenum.Rules, err error) error {
	name := s.Outside.Name
	if _, unknown := findElement(rules, "", name.Value, asSubstance|asSolid); name.Given() && unknown != nil {
		return name.Wrap(form.Unknown("outside", name.Value, []string{"space", "air", "a gas such as {mix: carbon_dioxide, pressure: 600 Pa}"}))
	}
	return err
}

func (c *compiler) addBarriers(t *tile, sides *sidesSpec, areDoors bool) error {
	for _, side := range []struct {
		plenum.Side
		*barrierSpec
	}{
		{plenum.West, &sides.West}, {plenum.East, &sides.East}, {plenum.North, &sides.North},
		{plenum.South, &sides.South}, {plenum.Down, &sides.Down}, {plenum.Up, &sides.Up},
	} {
		if !side.Given() {
			continue
		}
		if side.Open.Given() && !areDoors {
			return side.Open.Errorf("a pane does not open; list it under `edge_doors`")
		}
		material, err := c.material(side.Material)
		if err != nil {
			return err
		}
		t.barriers = append(t.barriers, barrier{plenum.BarrierDef{
			Side: side.Side, Material: material, Thickness: side.Thickness.Value, Gap: side.Crack.Value, Open: side.Open.Value,
		}, areDoors})
	}
	return nil
}

// characters makes text one rune per visible character, however an editor composed it.
func characters(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, norm.NFC.String(text))
}

func oneCharacter(text string) (rune, bool) {
	text = characters(text)
	r, size := utf8.DecodeRuneInString(text)
	return r, size > 0 && size == len(text)
}
