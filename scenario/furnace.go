package scenario

import (
	"errors"
	"fmt"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

var errNeedsFurnace = errors.New("needs `thing`, naming a furnace")

type furnaceSpec struct {
	form.Spot
	placeSpec
	Volume      form.Quantity `key:"volume" unit:"m³" above:"0" doc:"What it can hold. A pile without one lies in the gas of its cell."`
	Gas         gasSpec       `key:"gas" doc:"Default: vacuum."`
	Liquid      liquidSpec    `key:"liquid" doc:"Liquid or ice in it."`
	Conductance form.Quantity `key:"conductance" unit:"W/K" above:"0" doc:"To all its cells together. Default: from its surface."`
	Pile        form.Bool     `key:"pile" doc:"It is only a heap, in which ices melt and nothing else happens."`
}

func (s *furnaceSpec) compile(c *compiler, name string) (t thing, err error) {
	def := plenum.FurnaceDef{Pile: s.Pile.Value, Name: name}
	if s.Volume.Given() {
		tank := tankSpec{s.Spot, s.placeSpec, contentsSpec{s.Volume, s.Gas, s.Liquid}, s.Conductance}
		t, err = tank.compile(c, name)
	} else if t.region, err = s.bareCell(c); err == nil {
		def.At = t.region.middle()
	}
	t.connect = func(r *Run, h *handle) (err error) {
		def := def
		def.Container, h.made = h.container, plenum.Amounts{}
		h.furnace, err = r.world.AddFurnace(def)
		return err
	}
	return t, err
}

// bareCell returns the cell of a pile that has no vessel.
func (s *furnaceSpec) bareCell(c *compiler) (region, error) {
	if !s.Pile.Value {
		return nil, errors.New("`volume` is missing")
	}
	for _, key := range []form.Spot{s.Gas.Spot, s.Liquid.Spot, s.Conductance.Spot} {
		if key.Given() {
			return nil, key.Errorf("needs `volume`")
		}
	}
	cells, err := c.region(&s.placeSpec)
	switch {
	case err != nil:
		return nil, err
	case len(cells) != 1 || cells[0].Len() != 1:
		return nil, errors.New("a pile needs one cell to lie in, or a `volume`")
	case !c.layout.tileAt(cells.middle()).canOpen():
		return nil, errNoRoom
	}
	return cells, nil
}

func (c *compiler) isFurnace(t target) bool { return t.region == nil && c.specOf(t).Furnace.Given() }

type feedSpec struct{ form.Table[form.Int] }

func (s *feedSpec) compile(c *compiler, t target) (_ func(*Run) error, err error) {
	if !c.isFurnace(t) {
		return nil, errNeedsFurnace
	}
	if len(s.Names) == 0 {
		return nil, errors.New("needs items and their units, as in {iron_ore: 30, coal: 10}")
	}
	items := make([]string, len(s.Names))
	for i, name := range s.Names {
		if items[i], err = findItem(&c.rules, name); err != nil {
			return nil, s.Values[i].Wrap(err)
		}
	}
	return func(r *Run) error {
		for i, item := range items {
			if err := r.world.FeedFurnace(r.things[t.thing].furnace, item, s.Values[i].Value); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

type tapSpec struct{ form.Bool }

func (s *tapSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if !c.isFurnace(t) {
		return nil, errNeedsFurnace
	}
	if c.specOf(t).Furnace.Pile.Value {
		return nil, errors.New("a pile makes nothing")
	}
	return func(r *Run) error {
		if !s.Value {
			return nil
		}
		h := &r.things[t.thing]
		product, grams, err := r.world.TapFurnace(h.furnace)
		if errors.Is(err, plenum.ErrNoRecipe) {
			r.noteMiss(s.Spot, err)
			return nil
		}
		h.made[product] += float64(grams)
		return err
	}, nil
}

// chooseItem checks a probe of a furnace, and narrows it to one item if it names one.
func (c *compiler) chooseItem(p *probe, name string, narrowed bool) (err error) {
	if !c.isFurnace(p.target) {
		return fmt.Errorf("%s %w", p.reading.name, errNeedsFurnace)
	}
	if !narrowed {
		return nil
	}
	if p.item, err = findItem(&c.rules, name); err != nil {
		return err
	}
	isLeft, isMade := false, false
	for _, item := range c.rules.Items {
		isLeft = isLeft || item.Reagent == p.item
		if item.Name == p.item && item.Reagent != "" {
			name = item.Reagent
		}
	}
	for _, recipe := range c.rules.Recipes {
		isMade = isMade || recipe.Product == p.item
	}
	switch {
	case p.reading.name == "reagent" && !isLeft && form.Fold(name) != p.item:
		return fmt.Errorf("%s is not a reagent; it leaves %s", p.item, name)
	case p.reading.name == "reagent" && !isLeft:
		return fmt.Errorf("%s is not a reagent", p.item)
	case p.reading.name == "made" && !isMade:
		return fmt.Errorf("no recipe makes %s", p.item)
	}
	p.reading.name += "." + p.item
	return nil
}

// readFurnace returns units that are waiting, or kg.
func (r *Run) readFurnace(p *probe, h *handle) (sum float64) {
	const gramsPerKilogram = 1000
	waiting, held := r.world.FurnaceContents(h.furnace)
	divisor := float64(gramsPerKilogram)
	switch name, _, _ := strings.Cut(p.reading.name, "."); name {
	case "waiting":
		held, divisor = waiting, 1
	case "made":
		held = h.made
	}
	for item, units := range held { // whole numbers, so the order is of no account
		if p.item == "" || item == p.item {
			sum += units
		}
	}
	return sum / divisor
}
