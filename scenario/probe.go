package scenario

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

// A Probe is a named reading, taken at the start and after every tick.
type Probe struct {
	Name    string
	Reading string // such as "pressure" or "moles.oxygen"
	Unit    string // SI: "Pa", "K", "mol", "kg", "m", "m/s", "m³", "m³/s", "kg/s", "mol/s", "W", "J", "count"; "" for a fraction from 0 to 1

	OnMap  bool       // false for a thing's
	Middle plenum.Pos // the one of its cells that is nearest to their centre

	First, Last, Min, Max float64
	Found                 bool // there has been something to read; if not, all four are 0
}

// A reading is something that a probe can read. A new one is a row of readings.
type reading struct {
	name   string
	field  plenum.Field
	kind   units.Kind
	take   string // over several cells
	inTank bool
	needs  string // what must be there to read it
}

var readings = []reading{
	{"pressure", plenum.Pressure, units.Pressure, "mean", true, "an open cell"},
	{"temperature", plenum.Temperature, units.Temperature, "mean", true, "any gas"},
	{"solid_temperature", plenum.SolidTemperature, units.Temperature, "mean", false, "a solid that holds heat"},
	{"liquid_temperature", plenum.LiquidTemperature, units.Temperature, "mean", true, "any liquid"},
	{"moles", plenum.Moles, units.Amount, "sum", true, "an open cell"},
	{"mass", plenum.Moles, units.Mass, "sum", true, "an open cell"},
	{"liquid_moles", plenum.LiquidMoles, units.Amount, "sum", true, "an open cell"},
	{"liquid_mass", plenum.LiquidMoles, units.Mass, "sum", true, "an open cell"},
	{"depth", plenum.Depth, units.Length, "mean", false, "an open cell"},
	{"fill", plenum.Fill, units.Fraction, "mean", true, "an open cell"},
	{"wind", plenum.WindSpeed, units.Speed, "mean", false, "an open cell"},
	{"wind_x", plenum.WindX, units.Speed, "mean", false, "an open cell"},
	{"wind_y", plenum.WindY, units.Speed, "mean", false, "an open cell"},
	{"push", plenum.Push, units.Pressure, "mean", false, "an open cell"},
	{"wall_pressure", plenum.WallPressure, units.Pressure, "mean", false, "a wall, a shut door or a pane"},
	{"flame", plenum.Flame, units.Fraction, "mean", true, "an open cell"},
	{"burning", plenum.Flame, units.Count, "sum", true, "an open cell"},
	{"humidity", plenum.Humidity, units.Fraction, "mean", true, "any gas, under rules in which water evaporates,"},
	{"ice_moles", plenum.IceMoles, units.Amount, "sum", true, "an open cell"},
	{"liquid_volume", plenum.Fill, units.Volume, "sum", true, "an open cell"},
	{"surface", plenum.Surface, units.Length, "mean", false, "an open cell"},
	{"elevation", plenum.Elevation, units.Length, "mean", false, "an open cell"},
	{"current", plenum.CurrentSpeed, units.Speed, "mean", false, "an open cell"},
	{"current_x", plenum.CurrentX, units.Speed, "mean", false, "an open cell"},
	{"current_y", plenum.CurrentY, units.Speed, "mean", false, "an open cell"},
	{"foam", plenum.Foam, units.Fraction, "mean", false, "an open cell"},
	{name: "spray", kind: units.Volume, take: "sum"},
	{name: "waiting", kind: units.Count},
	{name: "reagent", kind: units.Mass},
	{name: "made", kind: units.Mass},
	{name: "heat", kind: units.Power, take: "sum", needs: "a traced cell"},
}

// isHeat reports whether the reading is of the heat breakdown, which is not a field.
func (r *reading) isHeat() bool { return r.kind == units.Power && r.take != "" }

// ofFurnace reports whether the reading is of a furnace's items, and so of no cell.
func (r *reading) ofFurnace() bool { return r.take == "" }

func readingNames() (names []string) {
	for _, r := range readings {
		names = append(names, r.name)
	}
	for _, g := range gauges {
		names = append(names, g.name)
	}
	return names
}

type probeSpec struct {
	form.Spot
	targetSpec
	Read readingSpec `key:"read" need:"true" doc:"What to read. moles.NAME or mass.NAME is the amount of one gas, liquid_moles.NAME or liquid_mass.NAME of one liquid, reagent.NAME and made.NAME of one item in a furnace, and heat.PATH the watts gained by one path."`
	Take form.Text   `key:"take" options:"mean,sum,min,max" doc:"How to combine several cells, or the copies of a thing. Default: amounts add up, the rest are averaged."`
}

type readingSpec struct{ form.Text }

func (*readingSpec) Describe(*form.Schemas, reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{{"enum": readingNames()}, {"type": "string", "pattern": `^(moles|mass|heat|liquid_moles|liquid_mass|waiting|reagent|made)\..`}}}
}

type probe struct {
	spot form.Spot
	name string
	reading
	target
	factor float64           // on the field: a molar mass, or -1 where the file's y runs against the world's
	ofBody bool              // it reads a body itself, not cells or contents
	paths  []plenum.HeatPath // of heat; nil for all
	liquid plenum.Substance  // of liquid_moles; zero for all
	item   string            // of a furnace; empty for all
	gauge  *gauge            // of a device or a floater

	mapDevices  []int     // those of an imported map that it reads, numbered after the things
	molarMasses []float64 // by substance, if it reads the mass of them all
}

func (c *compiler) compileProbes() error {
	for i, name := range c.spec.Probes.Names {
		spec := &c.spec.Probes.Values[i]
		if strings.TrimSpace(name) == "" || name == "time" {
			return spec.Errorf("a probe cannot be called %q, as its name heads a column beside the time", name)
		}
		p, err := c.probe(spec.Spot, &spec.targetSpec, spec.Read.Text)
		if err != nil {
			return err
		}
		p.name = name
		if p.isSpray() && spec.Take.Given() {
			return spec.Take.Errorf("spray is always the sum over the cells")
		}
		p.take = cmp.Or(spec.Take.Value, p.take)
		c.probes = append(c.probes, p)
	}
	return nil
}

// probe works out what a probe or a sensor reads.
func (c *compiler) probe(spot form.Spot, where *targetSpec, read form.Text) (p probe, err error) {
	if picked, err := c.mapDevicesOf(where); err != nil {
		return p, err
	} else if picked != nil {
		return c.probeMapDevices(spot, picked, read)
	}
	p = probe{spot: spot, factor: 1}
	if p.target, err = c.target(spot, where); err != nil {
		return p, err
	}
	if err := c.chooseReading(&p, read); err != nil {
		return p, err
	}
	if (p.field == plenum.WindY || p.field == plenum.CurrentY) && c.layout.yNorth() {
		p.factor = -1
	}
	if p.reading.name == "liquid_volume" && p.pipes == nil {
		p.factor = c.volumeOf(p.target)
	}
	return p, nil
}

func (c *compiler) chooseReading(p *probe, text form.Text) error {
	name, part, narrowed := strings.Cut(text.Value, ".")
	i, err := form.Find("reading", name, readingNames())
	if err != nil {
		return text.Wrap(err)
	}
	if g := c.ownGauge(p.target, readingNames()[i]); g != nil && !narrowed {
		p.reading, p.gauge = reading{name: g.name, kind: g.kind}, g
		return nil
	}
	if i >= len(readings) {
		return text.Wrap(c.chooseGauge(p, &gauges[i-len(readings)], narrowed))
	}
	if p.reading = readings[i]; p.ofFurnace() {
		return text.Wrap(c.chooseItem(p, part, narrowed))
	}
	if p.pipes != nil && !p.inTank && p.field != plenum.SolidTemperature {
		return text.Errorf("a pipe has no %s", p.reading.name)
	} else if p.region == nil && p.pipes == nil {
		// A vessel is read as a cell is: its temperature is that of what it holds.
		thing := c.specOf(p.target)
		inside := thing.holdsMatter() && p.inTank
		p.ofBody = !inside && thing.isBody() && (p.isHeat() || p.field == plenum.Temperature || p.field == plenum.SolidTemperature)
		if !inside && !p.ofBody {
			return text.Errorf("the %s %q has no %s", thing.typeName(), c.spec.Things.Names[p.thing], p.reading.name)
		}
	}
	switch {
	case !narrowed && p.kind == units.Mass:
		c.weighWhole(p)
		return nil
	case !narrowed:
		return nil
	case p.isHeat():
		return c.choosePath(p, text, part)
	case p.field == plenum.LiquidMoles:
		liquid, err := findElement(&c.rules, "substance", part, asLiquid|asIce)
		if err == nil {
			p.reading.name += "." + liquid
			p.liquid, err = c.trial.Substance(liquid)
		}
		if err == nil && p.kind == units.Mass {
			p.factor = c.rules.Substances[p.liquid-1].MolarMass
		}
		return text.Wrap(err)
	case p.field != plenum.Moles:
		return text.Errorf("only moles, mass, liquid_moles, liquid_mass, heat and a furnace's readings have parts, as in moles.oxygen and heat.radiation")
	}
	gas, err := findElement(&c.rules, "substance", part, asGas)
	if err != nil {
		return text.Wrap(err)
	}
	if p.kind == units.Mass {
		p.factor = c.rules.Substances[slices.Index(substanceNames(&c.rules), gas)].MolarMass
	}
	id, err := c.trial.Substance(gas)
	p.reading.name, p.field = p.reading.name+"."+gas, plenum.MolesOf(id)
	return text.Wrap(err)
}

func (r *Run) startProbes() {
	for i := range r.scenario.probes {
		r.probes = append(r.probes, r.startProbe(&r.scenario.probes[i]))
	}
}

func (r *Run) startProbe(p *probe) Probe {
	v, found := r.read(p)
	return Probe{p.name, p.reading.name, p.kind.SI(), p.region != nil, p.region.middle(), v, v, v, v, found}
}

func (r *Run) readProbes() {
	for i := range r.probes {
		p := &r.probes[i]
		v, found := r.read(&r.scenario.probes[i])
		switch isTemperature := r.scenario.probes[i].kind == units.Temperature; {
		case isTemperature && !found: // a gap between packets, or a vacuum, is not at 0 K
		case isTemperature && !p.Found:
			p.Min, p.Max = v, v
		default:
			p.Min, p.Max = min(p.Min, v), max(p.Max, v)
		}
		p.Last, p.Found = v, p.Found || found
	}
}

// read also reports whether there was anything to read.
func (r *Run) read(p *probe) (float64, bool) {
	if p.pipes != nil {
		return r.readPipes(p)
	}
	if p.mapDevices != nil {
		return r.readCopies(p, p.mapDevices)
	}
	if p.region == nil {
		if copies, counted := r.scenario.copies[p.thing]; counted {
			return r.readCopies(p, copies)
		}
		return r.readThing(p, p.thing)
	}
	if p.isSpray() {
		return r.sprayOver(p.region), true
	}
	var t tally
	for _, b := range p.region {
		for z := b.Z; z < b.Z+b.Levels; z++ {
			for y := b.Y; y < b.Y+b.Height; y++ {
				for x := b.X; x < b.X+b.Width; x++ {
					if v, ok := r.readCell(p, plenum.Pos{X: x, Y: y, Z: z}); ok {
						t.add(float64(v * p.factor))
					}
				}
			}
		}
	}
	return t.result(p.take), t.count > 0
}

func (r *Run) readCell(p *probe, at plenum.Pos) (float64, bool) {
	if !p.isHeat() {
		v, ok := r.world.Value(p.field, at)
		if p.liquid != 0 && v > 0 {
			v = r.world.Liquid(at).MolesOf(p.liquid)
		} else if p.molarMasses != nil && v > 0 {
			v = p.weighCell(r.world, at)
		}
		return p.counted(v), ok
	}
	flows, err := r.world.AppendHeatFlows(r.flows, at)
	return r.watts(p, flows, err)
}

func (r *Run) readThing(p *probe, thing int) (float64, bool) {
	if thing < len(r.things) && r.things[thing].unbuilt {
		return 0, false
	}
	if p.gauge != nil {
		return p.gauge.read(r, thing), true
	}
	h := &r.things[thing]
	switch {
	case p.ofFurnace():
		return r.readFurnace(p, h), true
	case !p.ofBody:
		return p.readContents(r.world.Contents(h.container))
	case p.isHeat():
		flows, err := r.world.AppendBodyHeatFlows(r.flows, h.body)
		return r.watts(p, flows, err)
	}
	body, ok := r.world.Body(h.body)
	return body.Temperature, ok
}

func (p *probe) readContents(contents plenum.Mixture) (float64, bool) {
	v, ok := contents.Value(p.field)
	if p.liquid != 0 && v > 0 {
		gas, _ := contents.Value(plenum.MolesOf(p.liquid))
		v = max(contents.MolesOf(p.liquid)-gas, 0)
	} else if p.molarMasses != nil && v > 0 {
		v = p.weighContents(contents)
	}
	return p.counted(v) * p.factor, ok
}

// counted turns any amount into 1, if the probe counts the places that have some.
func (p *probe) counted(v float64) float64 {
	if p.kind == units.Count && v > 0 {
		return 1
	}
	return v
}

// A tally combines the cells that have the body being read. With none, every result is 0.
type tally struct{ count, sum, least, most float64 }

func (t *tally) add(v float64) {
	if t.count == 0 || v < t.least {
		t.least = v
	}
	if t.count == 0 || v > t.most {
		t.most = v
	}
	t.count++
	t.sum += v
}

func (t *tally) result(take string) float64 {
	switch take {
	case "min":
		return t.least
	case "max":
		return t.most
	case "sum":
		return t.sum
	}
	// Rounding in the sum must not carry the mean of equal cells away from their value.
	return min(max(t.sum/max(t.count, 1), t.least), t.most)
}
