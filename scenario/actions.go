package scenario

import (
	"errors"
	"fmt"
	"maps"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

var (
	errNeedsCells = errors.New("acts on `cells` or an `area`, not on a thing")
	errNoDoor     = errors.New("there is no door in those cells")
	errOverflow   = errors.New("there was not room for all the liquid, so only what fitted was added")
	errNoRoom     = errors.New("those cells are all walls, closed doors or outside")
)

// An edit is a tile that the timeline puts somewhere.
type edit struct {
	region region
	tile   *tile
}

// everHolds reports whether the region has a tile that passes the test, at the start or by an edit.
func (c *compiler) everHolds(r region, test func(*tile) bool) bool {
	for p := range r.cells() {
		if test(c.layout.tileAt(p)) {
			return true
		}
	}
	for _, e := range c.edits {
		if test(e.tile) && e.region.overlaps(r) {
			return true
		}
	}
	return false
}

func (t *tile) canOpen() bool { return t.Kind != plenum.Wall && t.Kind != plenum.Outside }

// isOpen reports whether matter can now be put in a cell.
func (r *Run) isOpen(p plenum.Pos) bool {
	here := r.world.Tile(p)
	return here.Kind != plenum.Wall && here.Kind != plenum.Outside && (here.Kind != plenum.Door || here.Open)
}

// onBody makes an action on a body, which is skipped with a warning once the body has melted or burnt up.
func onBody(spot form.Spot, t target, act func(*plenum.World, plenum.BodyID, plenum.BodyDef) error) func(*Run) error {
	return func(r *Run) error {
		id := r.things[t.thing].body
		if body, there := r.world.Body(id); there {
			return act(r.world, id, body)
		}
		r.noteMiss(spot, fmt.Errorf("%q has melted or burnt up", r.scenario.things[t.thing].name))
		return nil
	}
}

type becomeSpec struct{ form.Text }

func (s *becomeSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	character, ok := oneCharacter(s.Value)
	newTile := c.legend[character]
	switch {
	case t.region == nil:
		return nil, errNeedsCells
	case !ok:
		return nil, fmt.Errorf("takes one character of the legend, not %.60q", s.Value)
	case newTile == nil:
		return nil, fmt.Errorf("%s is not in the legend", quoted(character))
	}
	c.edits = append(c.edits, edit{t.region, newTile})
	return func(r *Run) error {
		if err := r.lay(newTile, t.region); err != nil {
			return err
		}
		for p := range t.region.cells() {
			if err := r.replaceBarriers(p, newTile.barriers); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

// lay puts a tile in some cells, across which any slope of its runs.
func (r *Run) lay(t *tile, cells region) error {
	if t.isSloped() {
		span := cells.bounds()
		for p := range cells.cells() {
			if err := r.laySloped(t, p, span); err != nil {
				return err
			}
		}
		return nil
	}
	for _, box := range cells {
		if err := r.world.SetTiles(box, []plenum.Tile{t.Tile}, nil); err != nil {
			return err
		}
	}
	return nil
}

type doorSpec struct{ form.Text }

func (s *doorSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if t.region == nil {
		return nil, errNeedsCells
	}
	if !c.everHolds(t.region, (*tile).hasDoor) {
		return nil, errNoDoor
	}
	open := s.Value == "open"
	return func(r *Run) error {
		return r.setDoors(t.region, open)
	}, nil
}

type addGasSpec struct{ gasSpec }

func (s *addGasSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	gas, err := c.gas(&s.gasSpec)
	if err != nil {
		return nil, err
	}
	return c.pour(s.Spot, t, plenum.Tile{Gas: gas}, func(m plenum.Mixture) error { return m.AddGas(gas) })
}

type addLiquidSpec struct{ liquidSpec }

func (s *addLiquidSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	liquid, err := c.liquid(&s.liquidSpec)
	if err != nil {
		return nil, err
	}
	return c.pour(s.Spot, t, plenum.Tile{Liquid: liquid}, func(m plenum.Mixture) error { return addWhatFits(m, liquid) })
}

// addWhatFits adds a liquid or, failing that, those of its half, its quarter and so on that fit. It then still returns ErrFull.
func addWhatFits(m plenum.Mixture, liquid plenum.Liquid) error {
	full := m.AddLiquid(liquid)
	if !errors.Is(full, plenum.ErrFull) {
		return full
	}
	const halvings = 40
	liquid.Moles, liquid.Mass = maps.Clone(liquid.Moles), maps.Clone(liquid.Mass)
	for range halvings {
		liquid.Depth, liquid.Fill, liquid.Volume = liquid.Depth/2, liquid.Fill/2, liquid.Volume/2
		for _, table := range []plenum.Amounts{liquid.Moles, liquid.Mass} {
			for name := range table {
				table[name] /= 2
			}
		}
		if err := m.AddLiquid(liquid); err != nil && !errors.Is(err, plenum.ErrFull) {
			break // the part has become too small to count
		}
	}
	return full
}

// pour adds the contents of an empty tile to a tank, or to each cell that can take them.
func (c *compiler) pour(spot form.Spot, t target, contents plenum.Tile, add func(plenum.Mixture) error) (func(*Run) error, error) {
	if !hasGas(contents.Gas) && !hasLiquid(contents.Liquid) {
		add = func(plenum.Mixture) error { return nil } // an amount of zero, as at one end of a sweep
	}
	if t.region == nil {
		return func(r *Run) error {
			err := add(r.contents(t))
			if errors.Is(err, plenum.ErrFull) {
				r.noteMiss(spot, errOverflow)
				return nil
			}
			return err
		}, c.needTank(spot, t)
	}
	if !c.everHolds(t.region, (*tile).canOpen) {
		return nil, errNoRoom
	}
	mixtureAt := (*plenum.World).Gas
	if hasLiquid(contents.Liquid) {
		mixtureAt = (*plenum.World).Liquid
	}
	refusal := c.trial.CheckTile(contents)
	if errors.Is(refusal, plenum.ErrFull) {
		refusal = nil
	}
	return func(r *Run) error {
		taken, full := false, false
		for p := range t.region.cells() {
			if !r.isOpen(p) {
				continue
			}
			if err := add(mixtureAt(r.world, p)); errors.Is(err, plenum.ErrFull) {
				full = true
			} else if err != nil {
				return r.inCell(p, err)
			}
			taken = true
		}
		if full {
			r.noteMiss(spot, errOverflow)
		}
		if !taken {
			return errNoRoom
		}
		return nil
	}, refusal
}

type addHeatSpec struct{ form.Quantity }

func (s *addHeatSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	switch {
	case t.region != nil:
		return func(r *Run) error {
			for p := range t.region.cells() {
				if _, err := r.world.AddHeat(p, s.Value); err != nil {
					return r.inCell(p, err)
				}
			}
			return nil
		}, nil
	case c.specOf(t).isBody():
		return onBody(s.Spot, t, func(w *plenum.World, id plenum.BodyID, _ plenum.BodyDef) error {
			_, err := w.AddBodyHeat(id, s.Value)
			return err
		}), nil
	case c.specOf(t).holdsMatter() || t.pipes != nil:
		return func(r *Run) error {
			_, err := r.contents(t).AddHeat(s.Value)
			return err
		}, nil
	}
	return nil, fmt.Errorf("a %s holds no heat; name a tank or a body", c.specOf(t).typeName())
}

type powerSpec struct{ form.Quantity }

func (s *powerSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	switch {
	case c.specOf(t).Model.device != nil && s.Value < 0:
		return nil, errors.New("a device's power cannot be negative")
	case c.specOf(t).Model.device != nil:
		return c.setFigures(t, &figuresSpec{Power: s.Quantity})
	case c.specOf(t).Unit.Given():
		return nil, errors.New("a unit has a `load`")
	case c.specOf(t).isBody():
		return onBody(s.Spot, t, func(w *plenum.World, id plenum.BodyID, body plenum.BodyDef) error {
			body.Power = s.Value
			return w.SetBody(id, body)
		}), nil
	case c.specOf(t).Heater.Given():
		return func(r *Run) error {
			h := &r.things[t.thing]
			h.meter.power = s.Value
			return r.world.SetHeaterPower(h.device, s.Value)
		}, nil
	}
	return nil, errors.New("needs `thing`, naming a heater or a body, or a device")
}
