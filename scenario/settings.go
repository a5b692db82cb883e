package scenario

import (
	"cmp"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

type settingsSpec struct {
	form.Spot
	Tick           form.Quantity `key:"tick" unit:"s" above:"0" doc:"Length of a tick. Default: the rule set's."`
	CellWidth      form.Quantity `key:"cell_width" unit:"m" above:"0" doc:"Side of a cell. Default: the rule set's."`
	CellHeight     form.Quantity `key:"cell_height" unit:"m" above:"0" doc:"The extent of a cell that the map does not show."`
	Edge           form.Text     `key:"edge" options:"wall,space" doc:"What lies beyond the edge of the map."`
	AirSpeed       form.Quantity `key:"air_speed" unit:"m/s" above:"0" word:"sonic=200" doc:"The most that gas moves through an opening."`
	Mixing         form.Quantity `key:"mixing" unit:"m/s" above:"0" doc:"How fast still gases mix."`
	Layering       layeringSpec  `key:"layering" unit:"m/s" above:"0" doc:"How fast light gas rises and heavy gas sinks; false for no weight."`
	HeatSpeed      form.Quantity `key:"heat_speed" above:"0" doc:"Multiplies every conductance, and radiation. Default 1."`
	FireSpeed      form.Quantity `key:"fire_speed" above:"0" doc:"Multiplies the rate of every reaction and flame. Default 1."`
	BoilSpeed      form.Quantity `key:"boil_speed" above:"0" doc:"Multiplies the rate of evaporation and condensation. Default 1."`
	Sleep          form.Bool     `key:"sleep" doc:"false turns off sleeping and grouping."`
	Flow           form.Bool     `key:"flow" doc:"false holds all matter still."`
	Threads        form.Int      `key:"threads" min:"0" doc:"Default, or 0: all cores. The result is the same."`
	MemoryLimit    form.Quantity `key:"memory_limit" unit:"B" min:"1" max:"1e18" doc:"The most memory that the world may take. Default 4 GiB."`
	LiquidFriction form.Quantity `key:"liquid_friction" min:"0" doc:"Multiplies all that slows a liquid; 0 for none. Default 1."`
	Spray          form.Bool     `key:"spray" doc:"false for no spray or foam from breaking waves."`
	Gravity        form.Quantity `key:"gravity" unit:"m/s²" above:"0" doc:"On liquids and floaters. Default 9.81 m/s²."`
	LineSpeed      form.Quantity `key:"line_speed" unit:"/s" above:"0" doc:"The cells that packets travel along a line in a time. Default 1 /s."`
}

// layeringSpec is a speed, or a switch.
type layeringSpec struct {
	form.Quantity
	off bool
}

func (s *layeringSpec) Decode(n form.Node, tag reflect.StructTag) error {
	var on form.Bool
	if n.Into(&on, "") == nil {
		s.off = !on.Value
		return nil
	}
	return s.Quantity.Decode(n, tag)
}

func (s *layeringSpec) Describe(schemas *form.Schemas, tag reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{s.Quantity.Describe(schemas, tag), {"type": "boolean"}}}
}

func (c *compiler) compileSettings() (err error) {
	// The options are tried alone first, so that the file is not blamed for them.
	c.def = plenum.WorldDef{Rules: &c.rules, Settings: plenum.Settings{Threads: c.opts.Threads, Kernel: form.Fold(c.opts.Kernel)}}
	if _, err := plenum.NewWorld(c.def); err != nil {
		return c.wholeFile().Wrap(err)
	}

	s, def := &c.spec.Settings, &c.def
	s.Tick.Override(&def.Tick)
	s.CellWidth.Override(&def.CellWidth)
	s.CellHeight.Override(&def.CellHeight)
	s.AirSpeed.Override(&def.Settings.AirSpeed)
	s.Mixing.Override(&def.Settings.Mixing)
	s.Layering.Override(&def.Settings.Layering)
	s.HeatSpeed.Override(&def.Settings.HeatSpeed)
	s.FireSpeed.Override(&def.Settings.FireSpeed)
	s.BoilSpeed.Override(&def.Settings.BoilSpeed)
	s.LiquidFriction.Override(&def.Settings.LiquidFriction)
	s.LineSpeed.Override(&def.Settings.LineSpeed)
	s.Gravity.Override(&def.Settings.Gravity)
	c.tickSpot = cmp.Or(s.Tick.Spot, s.CellWidth.Spot, s.HeatSpeed.Spot, c.wholeFile())
	def.SideView = c.spec.View.Value == "side" || !c.spec.View.Given() && c.layout.imported != nil && c.layout.imported.SideView
	def.Settings.NoLayering = s.Layering.off
	def.Settings.NoSleep = s.Sleep.IsFalse()
	def.Settings.NoFlow = s.Flow.IsFalse()
	def.Settings.NoLiquidFriction = s.LiquidFriction.Given() && s.LiquidFriction.Value == 0
	def.Settings.NoSpray = s.Spray.IsFalse()
	def.Settings.Threads = cmp.Or(c.opts.Threads, s.Threads.Value)
	def.EdgeSpace = s.Edge.Value == "space" || !s.Edge.Given() && c.layout.imported != nil && c.layout.imported.EdgeSpace
	def.Bounds = plenum.Box{Width: 1, Height: 1} // until the map is laid out
	if c.trial, err = plenum.NewWorld(*def); err != nil {
		s.Spot = cmp.Or(s.Spot, c.wholeFile())
		return placeRefusal(s, err)
	}
	def.Tick, def.MemoryLimit = c.trial.Def().Tick, c.memoryLimit()
	def.CellWidth, def.CellHeight = c.trial.Def().CellWidth, c.trial.Def().CellHeight
	return nil
}

func (c *compiler) memoryLimit() int64 {
	return cmp.Or(c.opts.MemoryLimit, int64(c.spec.Settings.MemoryLimit.Value), plenum.DefaultMemoryLimit)
}
