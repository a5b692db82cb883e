package scenario

import (
	"cmp"
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/mapfile"
)

var (
	templatePhases = map[mapfile.Phase]plenum.Phase{mapfile.Liquid: plenum.LiquidPhase, mapfile.Gaseous: plenum.GasPhase}
	conduitLayers  = map[mapfile.Phase]int{mapfile.Liquid: 1, mapfile.Gaseous: 2}
)

// borrowTemplateModels adds the game's devices that a template uses and the rules lack, and notes the names that it uses.
func (c *compiler) borrowTemplateModels(game *plenum.Rules, materials, substances map[string]bool) (borrowed []string) {
	t := &c.layout.imported.Template
	for _, e := range t.Elements {
		substances[e.Name] = substances[e.Name] || e.Phase != mapfile.Solid
	}
	for _, conduit := range t.Conduits {
		materials[conduit.Material], substances[conduit.Holds.Name] = true, true
	}
	for _, b := range t.Buildings {
		isIt := func(m plenum.DeviceModel) bool { return m.Name == b.Model }
		model := game.Devices[slices.IndexFunc(game.Devices, isIt)]
		materials[cmp.Or(b.Material, model.Material)] = true
		substances[cmp.Or(b.Gives, model.Gives)], substances[model.Takes] = true, true
		if !slices.ContainsFunc(c.rules.Devices, isIt) {
			c.rules.Devices, borrowed = append(c.rules.Devices, model), append(borrowed, model.Name)
		}
	}
	return borrowed
}

// buildTemplate fills the cells of an Oxygen Not Included template, and adds its conduits and buildings.
func (r *Run) buildTemplate() error {
	l := &r.scenario.layout
	if l.imported == nil {
		return nil
	}
	t := &l.imported.Template
	for _, e := range t.Elements {
		if err := r.world.SetTile(l.pos(e.Cell), l.filledTile(e)); err != nil {
			return r.inCell(l.pos(e.Cell), err)
		}
	}
	for _, conduit := range t.Conduits {
		if err := r.world.LayPipe(conduitDef(conduit), l.pos(conduit.Cell)); err != nil {
			return r.inCell(l.pos(conduit.Cell), err)
		}
	}
	for _, link := range t.Links {
		if err := r.link(&t.Conduits[link.From], &t.Conduits[link.To], link.Bridge); err != nil {
			return r.inCell(l.pos(t.Conduits[link.From].Cell), err)
		}
	}
	for _, b := range t.Buildings {
		if err := r.addBuilding(&b); err != nil {
			return r.inCell(l.pos(b.Cell), err)
		}
	}
	return nil
}

func (l *layout) filledTile(e mapfile.Element) plenum.Tile {
	t := l.palette[l.cells[e.Cell]].Tile
	switch mass := (plenum.Amounts{e.Name: e.Mass}); e.Phase {
	case mapfile.Solid:
		t.Mass, t.Temperature, t.Insulated = e.Mass, e.Temperature, e.Insulated
	case mapfile.Liquid:
		t.Liquid = plenum.Liquid{Mass: mass, Temperature: e.Temperature}
	default:
		t.Gas = plenum.Gas{Mass: mass, Temperature: e.Temperature}
	}
	return t
}

func conduitDef(c mapfile.Conduit) plenum.PipeDef {
	def := plenum.PipeDef{Model: c.Model, Layer: conduitLayers[c.Phase], Temperature: c.Temperature}
	def.Material = c.Material
	switch mix := (plenum.Amounts{c.Holds.Name: 1}); c.Holds.Phase {
	case mapfile.Liquid:
		def.Liquid = plenum.Liquid{Mix: mix, Temperature: c.Holds.Temperature}
	case mapfile.Gaseous:
		def.Gas = plenum.Gas{Mix: mix, Temperature: c.Holds.Temperature}
	}
	return def
}

func (r *Run) link(from, to *mapfile.Conduit, bridge bool) error {
	l := &r.scenario.layout
	if bridge {
		return r.world.BridgePipes(l.templatePort(from.Port), l.templatePort(to.Port))
	}
	return r.world.LayPipe(conduitDef(*from), l.pos(from.Cell), l.pos(to.Cell))
}

func (l *layout) templatePort(p mapfile.Port) plenum.Port {
	switch {
	case p.InLine:
		return plenum.PipeAt(l.pos(p.Cell), conduitLayers[p.Phase])
	case p.Phase == mapfile.Liquid:
		return plenum.LiquidAt(l.pos(p.Cell))
	case p.Phase == mapfile.Gaseous:
		return plenum.GasAt(l.pos(p.Cell))
	}
	return plenum.Port{}
}

func (r *Run) addBuilding(b *mapfile.Building) error {
	l, w := &r.scenario.layout, r.world
	def := plenum.DeviceDef{
		Model: b.Model, Name: b.Name, At: l.pos(b.Cell), From: l.templatePort(b.From), To: l.templatePort(b.To),
		DeviceFigures: plenum.DeviceFigures{
			Phase: templatePhases[b.To.Phase], MassRate: b.MassRate, TargetMass: b.TargetMass, Power: b.Power,
			Gives: b.Gives, Temperature: b.Temperature, Period: b.Period, Duty: b.Duty, Material: b.Material, Width: b.Width, Height: b.Height,
		},
	}
	if b.Model == "pump" {
		def.Rate = math.Inf(1) // the game's go by mass alone
	}
	id, err := w.AddDevice(def)
	var control plenum.Control
	if err == nil && b.RunsAbove > 0 {
		field := plenum.Temperature
		if b.From.Phase == mapfile.Liquid {
			field = plenum.LiquidTemperature
		}
		control.When = &plenum.Condition{Port: def.From, Field: field, Threshold: b.RunsAbove}
		err = w.SetControl(id, control)
	}
	r.mapDevices = append(r.mapDevices, mapDevice{id, control})
	device, _ := w.Device(id)
	if body, found := w.Body(device.Body); err == nil && found {
		if body.Temperature = b.BodyTemperature; body.Overheat > 0 {
			body.Overheat += b.OverheatBonus
		}
		r.buildings = append(r.buildings, building{device.Body, device.Name + " at " + l.describe(def.At), body.Overheat})
		err = w.SetBody(device.Body, body)
	}
	return err
}

// A building is a template's device that can overheat.
type building struct {
	body  plenum.BodyID
	name  string
	limit float64 // K
}

// noteBuildingOverheat reports the first time that each of a template's buildings passes its limit.
func (r *Run) noteBuildingOverheat(e plenum.Event) {
	if at := slices.IndexFunc(r.buildings, func(b building) bool { return b.body == e.Body }); at >= 0 {
		b := r.buildings[at]
		r.overheats = append(r.overheats, Overheat{b.name, 0, r.world.Time(), e.Value, b.limit, r.scenario.mayOverheat})
		r.buildings = slices.Delete(r.buildings, at, at+1)
	}
}
