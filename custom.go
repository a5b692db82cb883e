package plenum

import (
	"cmp"
	"math"

	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/serial"
)

// CustomDef defines a device of the game's own.
type CustomDef struct {
	// Run is called on each tick that it is switched on, in its turn among the devices, on the
	// goroutine that called Step. For a world to be the same on every machine, Run must be deterministic too.
	// It may read the world and edit it through the Workbench, but panics if it steps, saves or restores it.
	Run  func(Workbench) DeviceReport
	Name string // of its line in the ledger; default "custom"
	Tag  uint64 // the game's own
}

// Workbench is what a custom device works with. Nothing that it offers can unbalance the ledger.
type Workbench struct {
	Seconds float64 // of work to do: the tick's length times the device's throttle
	// Supply is the share that it is given of the Demand that it last reported, or of its Power if that was more.
	// It is 1 unless it is on a circuit, or the game sets it. A circuit uses the power of one that reports less than 0.
	Supply float64

	w    *World
	line string
}

// Mixture is [World.Mixture], with whatever is added or removed booked on the device's line.
func (b Workbench) Mixture(p Port) Mixture { return b.w.Mixture(p).As(b.line) }

// Sense is [World.Sense].
func (b Workbench) Sense(f Field, p Port) (value float64, ok bool) { return b.w.Sense(f, p) }

// AddHeat is [Mixture.AddHeat] for any port.
func (b Workbench) AddHeat(p Port, joules float64) (added float64, err error) {
	return b.w.addPortHeat(p, joules, b.line)
}

func (w *World) addPortHeat(p Port, joules float64, line string) (added float64, err error) {
	if w.edit() {
		defer w.record("AddPortHeat", p, joules, line)()
	}
	if p.holdsMatter() {
		return w.Mixture(p).As(line).AddHeat(joules)
	}
	if err := w.checkPort(p); err != nil {
		return 0, err
	}
	return Mixture{w: w, line: line}.warm(w.machines.LumpAt(p.inner()), joules)
}

func init() { machine.Register(machine.Kind{Saved: machine.SavedAs[custom]("custom")}) }

type custom struct {
	w    *World
	run  func(Workbench) DeviceReport // nil after a Load
	line string

	demand float64 // W that it asked for on its last turn
}

// Demand implements machine.Consumer.
func (c *custom) Demand(*machine.System, *machine.Device, float64) float64 { return c.demand }

// Produces implements machine.Producer.
func (c *custom) Produces() bool { return c.demand == 0 }

// RunsUnpowered implements machine.SelfPowered.
func (*custom) RunsUnpowered() {}

func (c *custom) Run(_ *machine.System, d *machine.Device, seconds float64) {
	r := DeviceReport{Stall: Unconnected}
	switch {
	case c.w.replay != nil:
		r = c.w.replay.runCustom()
	case c.run != nil:
		r = c.run(Workbench{seconds, d.Supply(), c.w, c.line})
	}
	if c.w.recording != nil {
		c.w.recording.add(reportCall, r)
	}
	if !(math.Abs(r.Power) <= huge) { // it is summed for good
		r.Power = 0
	}
	c.demand = max(r.Power, 0)
	if r.Demand > c.demand {
		c.demand = min(r.Demand, machine.MaxWatts)
	}
	d.Report = machine.Report{
		Power: min(r.Power, d.Allowance()), Heat: r.Heat, Flow: r.Flow, MassFlow: r.MassFlow, VolumeFlow: r.VolumeFlow, Stall: machine.Stall(r.Stall),
	}
}

func (c *custom) Serialize(a *serial.Archive) {
	a.Unhashed("line", &c.line)
	a.Value("demand", &c.demand)
	a.Require(c.demand >= 0, "a custom device has a negative demand")
	run, _ := a.Object(c.run).(func(Workbench) DeviceReport)
	if a.Loading {
		c.run = run
	}
}

func errNoRun() error { return guard.Refuse("Run", nil, "custom device: give it a Run") }

// AddCustom makes a custom device.
func (w *World) AddCustom(def CustomDef) (DeviceID, error) {
	if def.Run == nil {
		return 0, errNoRun()
	}
	id := w.addCustom(cmp.Or(def.Name, "custom"), def.Tag)
	return id, w.SetCustomRun(id, def.Run)
}

func (w *World) addCustom(name string, tag uint64) DeviceID {
	if w.edit() {
		defer w.record("AddCustom", name, tag)()
	}
	return w.install(DeviceDef{Model: "custom", Name: name, Tag: tag}, &machine.Device{Action: &custom{w: w, line: name}})
}

// SetCustomRun replaces a custom device's [CustomDef.Run]. After a [Load] it has none, and is Unconnected.
func (w *World) SetCustomRun(id DeviceID, run func(Workbench) DeviceReport) error {
	if run == nil {
		return errNoRun()
	}
	w.finishTick()
	c, err := action[*custom](w, id, "custom device")
	if err == nil {
		c.run = run
	}
	return err
}
