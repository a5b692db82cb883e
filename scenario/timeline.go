package scenario

import (
	"container/heap"
	"errors"
	"math"
	"strings"

	"github.com/plenum/plenum/internal/form"
)

const maxRepeatsPerTick = 1000

// actionSpec is an entry of the timeline. A new action is a field here whose type is a verb.
type actionSpec struct {
	form.Spot
	At    span `key:"at" doc:"When the clock reads this, before the tick that starts there."`
	Every span `key:"every" doc:"Repeat at this interval."`
	Until span `key:"until" doc:"The last time at which a repeat can fall."`
	targetSpec
	Become     becomeSpec     `key:"become" doc:"Turn the cells into this character of the legend."`
	Door       doorSpec       `key:"door" options:"open,closed" doc:"Open or close the doors among the cells."`
	AddGas     addGasSpec     `key:"add_gas" doc:"Gas to add to each cell that is not solid, or to a tank."`
	AddLiquid  addLiquidSpec  `key:"add_liquid" doc:"Liquid to add to each cell that is not solid, or to a tank."`
	AddHeat    addHeatSpec    `key:"add_heat" unit:"J" doc:"Heat to add to each cell, or to a tank or a body. Negative cools."`
	Power      powerSpec      `key:"power" unit:"W" doc:"New power of a heater or a device, or operating heat of a body."`
	Rate       rateSpec       `key:"rate" doc:"New rate of a spring, drain, rain or device."`
	Switch     switchSpec     `key:"switch" doc:"Turn a device on or off."`
	Throttle   throttleSpec   `key:"throttle" min:"0" max:"1" doc:"How hard a device works, from 0 to 1."`
	Set        setSpec        `key:"set" doc:"New figures of a device."`
	Load       newLoadSpec    `key:"load" doc:"New electrical load of a unit."`
	Remove     removeSpec     `key:"remove" doc:"true takes up the pipe, and spills what it holds."`
	Mend       mendSpec       `key:"mend" doc:"true lays the pipe again where it is burst, cut or gone."`
	Cut        cutSpec        `key:"cut" doc:"true parts these cells of pipe from each other."`
	Thrust     thrustSpec     `key:"thrust" unit:"N" doc:"New steady force on a floater: [x, y] or [x, y, up]."`
	Velocity   velocitySpec   `key:"velocity" unit:"m/s" min:"-100" max:"100" doc:"Set a floater moving: [x, y] or [x, y, up]."`
	Ignite     igniteSpec     `key:"ignite" unit:"K" above:"0" doc:"Strike a spark of this temperature in each cell that is not solid, or in a tank."`
	Extinguish extinguishSpec `key:"extinguish" doc:"true puts out any fire in the cells or the tank."`
	Feed       feedSpec       `key:"feed" min:"0" doc:"Units of each item to put in a furnace's queue, in order. A unit is a gram."`
	Build      buildSpec      `key:"build" doc:"true puts the thing in the world only now, and not at the start."`
	Tap        tapSpec        `key:"tap" doc:"true turns a furnace's reagents into the product of a recipe."`
}

type verb interface {
	Where() form.Spot
	// compile checks the action against its target and returns what carries it out.
	compile(c *compiler, t target) (func(*Run) error, error)
}

// An action falls at first + n·every ticks, for n from 0, up to last. Each time is worked
// out afresh, so that rounding cannot build up.
type action struct {
	spot               form.Spot
	first, every, last float64
	apply              func(*Run) error
}

func (c *compiler) compileTimeline() error {
	entries := c.spec.Timeline.Items
	c.actions = make([]action, len(entries))
	// Edits come first: the other actions may rely on the doors and floors that they make.
	for _, edits := range []bool{true, false} {
		for i := range entries {
			if spec := &entries[i]; spec.Become.Given() == edits {
				if err := c.compileAction(spec, &c.actions[i]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (c *compiler) compileAction(s *actionSpec, a *action) error {
	verbs, keys := form.Fields[verb](s)
	if len(verbs) == 0 {
		return s.Errorf("needs one of `%s`", strings.Join(keys, "`, `"))
	}
	if len(verbs) > 1 {
		return form.AtMostOne(verbs[0].Where(), verbs[1].Where())
	}
	a.spot = verbs[0].Where()
	if err := c.schedule(s, a); err != nil {
		return err
	}
	if picked, err := c.mapDevicesOf(&s.targetSpec); err != nil {
		return err
	} else if picked != nil {
		a.apply, err = switchMapDevices(picked, &s.Switch)
		return a.spot.Wrap(err)
	}
	t, err := c.target(s.Spot, &s.targetSpec)
	if err != nil {
		return err
	}
	if a.apply, err = verbs[0].compile(c, t); s.Thing.Given() && !s.Build.Given() {
		a.apply = onceBuilt(a.spot, t.thing, a.apply)
	}
	return a.spot.Wrap(err)
}

func (c *compiler) schedule(s *actionSpec, a *action) (err error) {
	if a.first, err = c.ticksIn(s.At); err != nil {
		return err
	}
	if a.every, err = c.ticksIn(s.Every); err != nil {
		return err
	}
	if a.last, err = c.ticksIn(s.Until); err != nil {
		return err
	}
	switch {
	case !s.At.Given() && !s.Every.Given():
		return s.Errorf("needs `at`, such as 0 s")
	case s.Until.Given() && !s.Every.Given():
		return s.Until.Errorf("needs `every`")
	case s.Until.Given() && snap(a.last) < snap(a.first):
		return s.Until.Errorf("%s is before the start, at %s", s.Until.text, s.At.text)
	case s.Every.Given() && a.every*maxRepeatsPerTick < 1:
		return s.Every.Errorf("%s is too short: an action repeats at most %d times a tick", s.Every.text, maxRepeatsPerTick)
	case !s.Until.Given():
		a.last = math.Inf(1)
	}
	if firstTickFrom(a.first) >= c.ticks && c.opts.Duration == "" && !c.opts.UntilSteady {
		c.warn(s.Errorf("never happens, as no tick of the run starts at or after %s", s.At.text))
	}
	return nil
}

// An occurrence is the next time that an action falls.
type occurrence struct {
	due     float64 // ticks
	action  int
	repeats float64
}

func (o *occurrence) advance(a *action) {
	o.repeats++
	if o.due = snap(a.first + float64(o.repeats*a.every)); a.every == 0 || o.due > snap(a.last) {
		o.due = math.Inf(1)
	}
}

// An agenda is a heap of occurrences, by time and then in file order.
type agenda []occurrence

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a agenda) Less(i, j int) bool {
	return a[i].due < a[j].due || a[i].due == a[j].due && a[i].action < a[j].action
}

// Push and Pop complete heap.Interface. Finished actions stay in the heap, due never.
func (a *agenda) Push(x any) { *a = append(*a, x.(occurrence)) }
func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func newAgenda(actions []action) (a agenda) {
	for i, action := range actions {
		heap.Push(&a, occurrence{due: snap(action.first), action: i})
	}
	return a
}

// applyDue carries out every action that falls at or before the clock's reading.
func (r *Run) applyDue() error {
	now := float64(r.world.Ticks())
	for len(r.agenda) > 0 && r.agenda[0].due <= now {
		next := &r.agenda[0]
		a := &r.scenario.actions[next.action]
		if err := a.apply(r); r.scenario.mayMiss && (errors.Is(err, errNoDoor) || errors.Is(err, errNoRoom)) {
			r.noteMiss(a.spot, err)
		} else if err != nil {
			return a.spot.Errorf("at %s: %w", r.clock(), err)
		}
		next.advance(a)
		heap.Fix(&r.agenda, 0)
	}
	return nil
}
