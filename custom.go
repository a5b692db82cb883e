package plenum

import (
	"cmp"
	"errors"
	"math"

	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/matter"
)

// CustomDef defines a device of the game's own.
type CustomDef struct {
	// Run is called on each tick that it is switched on, in its turn among the devices, on the
	// goroutine that called Step. To keep a world the same on every machine, it must be so itself.
	Run  func(Workbench) DeviceReport
	Name string // of its line in the ledger; default "custom"
	Tag  uint64 // the game's own
}

// Workbench is what a custom device works with. Nothing that it offers can unbalance the ledger.
type Workbench struct {
	Seconds float64 // the tick times its throttle
	w       *World
	line    string
}

// Mixture is [World.Mixture], with whatever is added or removed booked on the device's line.
func (b Workbench) Mixture(p Port) Mixture { return b.w.Mixture(p).As(b.line) }

// Sense is [World.Sense].
func (b Workbench) Sense(p Port, f Field) (value float64, ok bool) { return b.w.Sense(p, f) }

// AddHeat is [Mixture.AddHeat] for any port.
func (b Workbench) AddHeat(p Port, joules float64) (added float64, err error) {
	if p.holdsMatter() {
		return b.Mixture(p).AddHeat(joules)
	}
	if err := b.w.checkPort(p); err != nil {
		return 0, err
	}
	end := machine.End{Port: p.inner()}
	b.w.machines.Bind(&end)
	return Mixture{w: b.w, line: b.line}.warm(end.Lump(), joules)
}

type custom struct {
	CustomDef
	w *World
}

func (c *custom) Run(_ *machine.System, d *machine.Device, seconds float64) {
	r := c.CustomDef.Run(Workbench{seconds, c.w, c.Name})
	if !(math.Abs(r.Power) <= huge) { // it is summed for good
		r.Power = 0
	}
	d.Report = machine.Report{Power: r.Power, Heat: r.Heat, Flow: r.Flow, MassFlow: r.MassFlow, VolumeFlow: r.VolumeFlow, Stall: machine.Stall(r.Stall)}
}

func (*custom) Hash(*matter.Hash) {}

// AddCustom makes a custom device.
func (w *World) AddCustom(def CustomDef) (DeviceID, error) {
	if def.Run == nil {
		return 0, errors.New("custom device: give it a Run")
	}
	def.Name = cmp.Or(def.Name, "custom")
	return w.install(DeviceDef{Model: "custom", Name: def.Name, Tag: def.Tag}, &machine.Device{Action: &custom{def, w}}), nil
}
