package abi

import (
	"cmp"
	"reflect"
	"sync/atomic"
	"unsafe"

	"github.com/plenum/plenum"
)

// Host calls a host's function for a custom device. The package that exports the library sets it.
var Host func(run CustomRun, bench, report unsafe.Pointer)

// CustomRun is a function of the host's, and a value to pass it.
type CustomRun struct{ Function, User uint64 }

// CustomDef defines a device of the game's own, which the function given to [World.SetCustomRun] runs.
type CustomDef struct {
	Name string // of its line in the ledger; default "custom"
	Tag  uint64 // the game's own
}

// Workbench says which custom device is to run, and for how long.
type Workbench struct {
	Name    string  // of its line in the ledger
	Tag     uint64  // the game's own
	Seconds float64 // the tick times its throttle
	Supply  float64 // the share that it is given of the Demand that it last reported; 1 unless a circuit or the game sets it
}

// customs is how a world's custom devices reach the host.
type customs struct {
	run    atomic.Pointer[CustomRun] // cleared by whichever thread frees its handle
	setter atomic.Pointer[handle]
	bench  *plenum.Workbench // while one runs
	host   call              // has the layout and the memory for what the host is passed
	given  Workbench
	report plenum.DeviceReport
}

// customs returns those of the first world that the call took.
func (c *call) customs() *customs { return &c.handles[0].customs }

// WorldSetCustomRun sets the one function that runs all of a world's custom devices, until this handle is freed. It is
// called for each that is switched on, in its turn among the devices, on the thread that steps the world.
//
// It may read cells and use mixtures, whose changes are booked on the device's line. Any other call on that
// world fails with [ErrBusy]. To keep a world the same on every machine, it must be so itself. A world that
// has been loaded has its custom devices, but needs this call again.
func WorldSetCustomRun(c *call, w *plenum.World, run CustomRun) {
	if run.Function == 0 {
		refuse(ErrNull, "run is null")
	}
	s := c.customs()
	s.host.layout, s.host.memory = c.layout, cmp.Or(s.host.memory, new(block))
	for _, d := range w.AppendDevices(nil) {
		if d.Model == "custom" {
			_ = w.SetCustomRun(d.ID, s.runner(d.Name, d.Tag)) // it refuses a device of a rule set's own model of that name
		}
	}
	s.setter.Store(c.handles[0])
	s.run.Store(&run)
}

// WorldAddCustom makes a custom device. It stalls as [Unconnected] until [World.SetCustomRun] has been called.
func WorldAddCustom(c *call, w *plenum.World, def CustomDef) (plenum.DeviceID, error) {
	def.Name = cmp.Or(def.Name, "custom")
	return w.AddCustom(plenum.CustomDef{Name: def.Name, Tag: def.Tag, Run: c.customs().runner(def.Name, def.Tag)})
}

func (s *customs) runner(name string, tag uint64) func(plenum.Workbench) plenum.DeviceReport {
	var bench plenum.Workbench
	return func(b plenum.Workbench) plenum.DeviceReport {
		run, c := s.run.Load(), &s.host
		if run == nil {
			return plenum.DeviceReport{Stall: plenum.Unconnected}
		}
		bench, s.bench, s.given = b, &bench, Workbench{name, tag, b.Seconds, b.Supply}
		defer func() { s.bench = nil; c.memory.reset() }()
		given := c.memory.take(c.layout.sizeOf(reflect.TypeFor[Workbench]()))
		report := c.memory.take(c.layout.sizeOf(reflect.TypeFor[plenum.DeviceReport]()))
		c.give(given, &s.given)
		Host(*run, given, report)
		return s.read(report)
	}
}

// read decodes a report. One that makes no sense must not abandon the step, so it reads as far as it does.
func (s *customs) read(report unsafe.Pointer) (r plenum.DeviceReport) {
	s.report = plenum.DeviceReport{}
	defer func() { _, r = recover(), s.report }()
	s.host.decode("report", report, reflect.ValueOf(&s.report).Elem())
	return s.report
}
