package scenario

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/cooling"
	"github.com/plenum/plenum/internal/form"
)

// A Thing is one of a scenario's things, as it now stands.
type Thing struct {
	Name        string
	Type        string           // as in the file, such as "tank"
	Cells       []plenum.Box     // none if it is not on the map, or has melted or burnt up
	Temperature float64          // K, of a body, a unit or what a tank holds; otherwise 0
	Floater     plenum.FloaterID // of a floater, which moves and so has no Cells
	Device      plenum.DeviceID  // of a device, a heater, a spring or a unit
	Trouble     cooling.Trouble  // of a unit
	Path        []plenum.Pos     // of a pipe, in order; it has no Cells
	Ports       []plenum.Pos     // of a device that is not a building: where it takes from and gives to, if on the map
}

// thingSpec has one case for each type of thing. A new type is a field here and a thingType.
type thingSpec struct {
	form.Spot
	Tank     tankSpec     `case:"tank" doc:"A fixed volume of gas and liquid."`
	Heater   heaterSpec   `case:"heater" doc:"A steady source or sink of heat."`
	Building buildingSpec `case:"building" doc:"A body that covers a rectangle of cells."`
	Item     itemSpec     `case:"item" doc:"A loose body, or a creature."`
	Vessel   vesselSpec   `case:"vessel" doc:"A building with its own gas or liquid."`
	Radiator radiatorSpec `case:"radiator" unless:"from" doc:"A building that sheds heat by radiation."`
	Bond     bondSpec     `case:"bond" doc:"A path for heat from a body to another, or to a tank."`
	Furnace  furnaceSpec  `case:"furnace" doc:"A tank with a queue of ores, ices and ingots."`
	Spring   springSpec   `case:"spring" doc:"A steady source of liquid."`
	Drain    drainSpec    `case:"drain" doc:"A steady sink of liquid."`
	Rain     rainSpec     `case:"rain" doc:"Liquid that falls evenly, or in drops."`
	Floater  floaterSpec  `case:"floater" doc:"A box or a ball that floats or sinks, drifts and makes waves."`
	Bridge   bridgeSpec   `case:"bridge" doc:"A join between two pipes, wherever they are."`
	Unit     unitSpec     `case:"unit" doc:"A liquid-cooled machine, such as a robot, that warms the gas of its cell."`
	Model    modelSpec    `case:"*"`
}

func (s *thingSpec) holdsMatter() bool {
	return s.Tank.Given() || s.Vessel.Given() || s.Furnace.Volume.Given() || s.Model.isChamber()
}

func (s *thingSpec) isBody() bool {
	return s.Building.Given() || s.Item.Given() || s.Vessel.Given() || s.Radiator.Given() || s.Model.isBuilding()
}

// isDevice reports whether the thing has a throttle and a report.
func (s *thingSpec) isDevice() bool {
	return s.Heater.Given() || s.Spring.Given() || s.Drain.Given() || s.Rain.Given() || s.Unit.Given() || s.Model.device != nil
}

func (s *thingSpec) typeName() string { return cmp.Or(s.Model.name, form.Case(s)) }

type thingType interface {
	compile(c *compiler, name string) (thing, error)
}

// A thing adds itself to each run's world. Every build comes before any install, and those before
// any connect; the last two may refer to other things. Any may be nil.
type thing struct {
	spot                    form.Spot
	name, typeName          string
	region                  region
	spring                  *spring // of a spring, drain or rain
	late                    bool    // the timeline builds it
	pipe                    *pipe
	ports                   []port   // of a device or a bridge
	control                 *control // of a device
	build, install, connect func(*Run, *handle) error
}

// A handle is a thing in one run.
type handle struct {
	container  plenum.ContainerID
	body       plenum.BodyID
	device     plenum.DeviceID
	furnace    plenum.FurnaceID
	unit       *cooling.Unit `keep:"-"`
	throttle   float64       // that a device has while it is switched on
	off        bool
	unbuilt    bool // its `build` is yet to come
	installing bool // it has begun to be installed
	floater    plenum.FloaterID
	meter      meter          // of a heater, or of a body's exhaust
	limit      float64        // K at which a body overheats; kept, as the body may vanish
	made       plenum.Amounts // grams tapped from a furnace
}

func (c *compiler) compileThings() error {
	things := &c.spec.Things
	for i := range things.Values { // first, so that things can name each other in any order
		if model := &things.Values[i].Model; model.Given() {
			if err := model.resolve(c); err != nil {
				return model.Wrap(err)
			}
		}
	}
	for i := range things.Values {
		spec := &things.Values[i]
		c.naming = spec
		chosen, _ := form.Fields[thingType](spec)
		t, err := chosen[0].compile(c, things.Names[i])
		if err != nil {
			return spec.Wrap(err)
		}
		t.spot, t.name, t.typeName = spec.Spot, things.Names[i], spec.typeName()
		c.things = append(c.things, t)
	}
	return nil
}

// specOf returns the thing that a target names. It is of no type if the target names none.
func (c *compiler) specOf(t target) *thingSpec {
	if t.region != nil || t.thing == noThing {
		return &thingSpec{}
	}
	return &c.spec.Things.Values[t.thing]
}

// needTank fails if the target is a thing that holds no matter.
func (c *compiler) needTank(spot form.Spot, t target) error {
	if t.region == nil && t.pipes == nil && !c.specOf(t).holdsMatter() {
		return spot.Errorf("%q is not a tank or a pipe", c.spec.Things.Names[t.thing])
	}
	return nil
}

func (r *Run) buildThings() error {
	r.things = make([]handle, len(r.scenario.things))
	for i, t := range r.scenario.things {
		r.things[i].unbuilt = t.late
	}
	for stage := range buildStages {
		for i, t := range r.scenario.things {
			if t.late {
				continue
			}
			if err := r.buildStage(i, stage); err != nil {
				return err
			}
		}
	}
	return nil
}

// AppendThings appends the things, in file order, to dst. The copies that a count adds come last.
func (r *Run) AppendThings(dst []Thing) []Thing {
	for i, t := range r.scenario.things {
		if r.scenario.isAbsent(i) {
			continue
		}
		thing := Thing{Name: t.name, Type: t.typeName, Cells: slices.Clone(t.region), Floater: r.things[i].floater, Device: r.things[i].device}
		if r.things[i].unbuilt {
			dst = append(dst, Thing{Name: t.name, Type: t.typeName})
			continue
		}
		if t.pipe != nil {
			thing.Path = slices.Clone(t.pipe.path)
		}
		if thing.Device != 0 && r.things[i].body == 0 {
			thing.Ports = r.scenario.placesOf(t.ports)
		}
		if body, ok := r.world.Body(r.things[i].body); ok {
			thing.Temperature = body.Temperature
		} else if unit := r.things[i].unit; unit != nil {
			thing.Temperature, thing.Trouble = unit.Status().Temperature, unit.Status().Trouble
		} else {
			thing.Temperature = r.world.Contents(r.things[i].container).Temperature()
			if r.things[i].body != 0 {
				thing.Cells = nil
			}
		}
		dst = append(dst, thing)
	}
	return dst
}

// PartsOf returns the body and the container of the thing at some index of [Run.AppendThings]. Either may be zero.
func (r *Run) PartsOf(thing int) (plenum.BodyID, plenum.ContainerID) {
	return r.things[thing].body, r.things[thing].container
}

// contentsSpec holds the keys that tanks and vessels share.
type contentsSpec struct {
	Volume form.Quantity `key:"volume" unit:"m³" above:"0" need:"true" doc:"What it can hold."`
	Gas    gasSpec       `key:"gas" doc:"Default: vacuum."`
	Liquid liquidSpec    `key:"liquid" doc:"Liquid or ice in it."`
}

func (s *contentsSpec) container(c *compiler, spec placed) (def plenum.ContainerDef, err error) {
	def.Volume = s.Volume.Value
	if def.Gas, err = c.gas(&s.Gas); err != nil {
		return def, err
	}
	if def.Liquid, err = c.liquid(&s.Liquid); err != nil {
		return def, err
	}
	_, err = c.trial.AddContainer(def)
	return def, spec.Where().Wrap(err)
}

type tankSpec struct {
	form.Spot
	placeSpec
	contentsSpec
	Conductance form.Quantity `key:"conductance" unit:"W/K" above:"0" doc:"To all its cells together. Default: from its surface."`
}

func (s *tankSpec) compile(c *compiler, _ string) (thing, error) {
	def, err := s.container(c, s)
	if err != nil {
		return thing{}, err
	}
	cells, err := c.region(&s.placeSpec)
	if err != nil {
		return thing{}, err
	}
	if cells == nil && s.Conductance.Given() {
		return thing{}, s.Conductance.Errorf("needs `cells` to exchange heat with")
	}
	return thing{region: cells, build: func(r *Run, h *handle) (err error) {
		def := def
		def.Cells, def.Conductance = slices.Collect(cells.cells()), s.Conductance.Value
		h.container, err = r.world.AddContainer(def)
		return err
	}}, nil
}
