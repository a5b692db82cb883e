package scenario

import (
	"errors"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

// flowSpec is a volume flow or, as rainfall is given, a depth in a time.
type flowSpec struct {
	form.Quantity
	isDepth bool
}

func (s *flowSpec) Decode(n form.Node, _ reflect.StructTag) error {
	var text form.Text
	if err := n.Into(&text, ""); err != nil {
		return err
	}
	if _, err := text.Quantity(units.Speed); err == nil {
		s.isDepth = true
		return s.Quantity.Decode(n, `unit:"m/s" min:"0" max:"1e6"`)
	}
	return s.Quantity.Decode(n, `unit:"m³/s" min:"0" max:"1e12"`)
}

func (*flowSpec) Describe(*form.Schemas, reflect.StructTag) form.Schema {
	return form.Schema{"type": "string", "pattern": form.WithUnit, "examples": []string{"200 L/s", "20 mm/h"}}
}

// outletSpec holds the keys that springs, drains and rain share.
type outletSpec struct {
	placeSpec
	controlSpec
	Rate  flowSpec      `key:"rate" need:"true" doc:"A volume flow, shared among its cells; or a depth in a time, such as 20 mm/h, on each."`
	Depth form.Quantity `key:"depth" unit:"m" above:"0" doc:"It fills a cell no deeper than this, or drains it no lower."`
}

// sourceSpec says what a spring or rain brings.
type sourceSpec struct {
	Mix         form.Table[form.Quantity] `key:"mix" min:"0" alone:"1" doc:"A liquid, or shares of several. Default: water."`
	Temperature form.Quantity             `key:"temperature" unit:"K" above:"0" doc:"Default 20 °C."`
}

type springSpec struct {
	form.Spot
	outletSpec
	sourceSpec
}

type drainSpec struct {
	form.Spot
	outletSpec
}

type rainSpec struct {
	form.Spot
	outletSpec
	sourceSpec
	Drop form.Quantity `key:"drop" unit:"m³" above:"0" doc:"The volume that falls at once, on a cell picked at random. Default: an even fall."`
	Seed form.Int      `key:"seed" min:"0" doc:"With drop: picks another pattern of drops."`
}

// A spring is a spring, a drain or rain.
type spring struct {
	cells     []plenum.Pos // those that are ever open
	footprint float64      // m² of one
	sign      float64      // -1 for a drain
}

// rate returns the engine's m³/s.
func (s *spring) rate(flow *flowSpec) float64 {
	if flow.isDepth {
		return s.sign * flow.Value * s.footprint * float64(len(s.cells))
	}
	return s.sign * flow.Value
}

func (s *springSpec) compile(c *compiler, name string) (thing, error) {
	return s.compileOutlet(c, s, &s.sourceSpec, plenum.SpringDef{Name: name})
}

func (s *drainSpec) compile(c *compiler, name string) (thing, error) {
	return s.compileOutlet(c, s, nil, plenum.SpringDef{Name: name})
}

func (s *rainSpec) compile(c *compiler, name string) (thing, error) {
	if s.Seed.Given() && !s.Drop.Given() {
		return thing{}, s.Seed.Errorf("needs `drop`; without it, rain falls evenly")
	}
	return s.compileOutlet(c, s, &s.sourceSpec, plenum.SpringDef{Name: name, Drop: s.Drop.Value, Seed: uint64(s.Seed.Value)})
}

// compileOutlet completes a def that has its type's own fields. A drain has no source.
func (s *outletSpec) compileOutlet(c *compiler, spec placed, source *sourceSpec, def plenum.SpringDef) (t thing, err error) {
	if t.region, err = c.region(&s.placeSpec); err != nil {
		return t, err
	}
	if t.region == nil {
		return t, errors.New("needs `cells` or `area`")
	}
	world := c.trial.Def()
	outlet := &spring{footprint: world.CellWidth * world.CellWidth, sign: -1}
	if world.SideView {
		outlet.footprint = world.CellWidth * world.CellHeight
	}
	if source != nil {
		outlet.sign, def.Temperature = 1, source.Temperature.Value
	}
	if source != nil && source.Mix.Given() {
		if def.Mix, _, _, err = c.matter(spec.Where(), &matterSpec{Mix: source.Mix}, asLiquid); err != nil {
			return t, err
		}
	}
	def.Cells, def.Rate, def.Depth = []plenum.Pos{{}}, outlet.sign, s.Depth.Value
	if _, err := c.trial.AddSpring(def); err != nil {
		return t, placeRefusal(spec, err)
	}
	t.spring = outlet
	t.build = func(r *Run, h *handle) (err error) {
		def := def
		def.Cells, def.Rate = outlet.cells, outlet.rate(&s.Rate)
		h.device, err = r.world.AddSpring(def)
		return err
	}
	return t, nil
}

// placeSprings leaves out the cells that never open, so that they take no share of a rate.
// It follows the timeline, which may open some.
func (c *compiler) placeSprings() error {
	for _, t := range c.things {
		if t.spring == nil {
			continue
		}
		for p := range t.region.cells() {
			if c.everHolds(region{boxAt(p)}, (*tile).canOpen) {
				t.spring.cells = append(t.spring.cells, p)
			}
		}
		if t.spring.cells == nil {
			return t.spot.Errorf("its cells are all walls or outside")
		}
	}
	return nil
}

type rateSpec struct{ flowSpec }

func (s *rateSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	spec := c.specOf(t)
	if spec.Model.device != nil && !s.isDepth {
		return c.setFigures(t, &figuresSpec{Rate: s.Quantity})
	}
	if !spec.isDevice() || c.things[t.thing].spring == nil {
		return nil, errors.New("needs `thing`, naming a spring, a drain or rain; or a device, with a volume flow")
	}
	outlet := c.things[t.thing].spring
	return func(r *Run) error { return r.world.SetSpringRate(r.things[t.thing].device, outlet.rate(&s.flowSpec)) }, nil
}
