package plenum

import (
	"cmp"
	"fmt"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/machine"
)

// DeviceID names a device.
type DeviceID uint64

// HeaterDef defines a steady source or sink of heat, in either Cells or a Container.
type HeaterDef struct {
	Cells     []Pos // those that can hold heat take equal shares, as by World.AddHeat
	Container ContainerID
	Immersed  bool    // it heats only the liquid and ice in its cells
	Power     float64 // W; negative cools
	Name      string  // of its line in the ledger; default "heater"
	Tag       uint64  // the game's own
}

// AddHeater makes a heater.
func (w *World) AddHeater(def HeaterDef) (DeviceID, error) {
	var c checker
	c.between("Power", def.Power, -huge, huge)
	c.require((len(def.Cells) > 0) != (def.Container != 0), "give either Cells or a Container")
	cells, err := w.cells(def.Cells)
	c.note(err)
	if def.Container != 0 {
		c.note(exists(&w.g.Containers, "container", uint64(def.Container)))
	}
	if c.err != nil {
		return 0, c.about("heater")
	}
	return DeviceID(w.machines.Devices.Add(&machine.Heater{
		Cells: cells, Container: grid.ID(def.Container), Immersed: def.Immersed, Power: def.Power,
		Line: w.g.Ledger.Line(cmp.Or(def.Name, "heater")), Tag: def.Tag,
	})), nil
}

// SetPower changes a heater's watts.
func (w *World) SetPower(id DeviceID, watts float64) error {
	var c checker
	h, err := device[*machine.Heater](w, id, "heater")
	c.note(err)
	if c.between("power", watts, -huge, huge); c.err == nil {
		h.Power = watts
	}
	return c.err
}

// Power returns the watts that a device delivered over the last tick. A heater
// delivers less than its setting when it has nothing to heat, or nothing left to cool.
func (w *World) Power(id DeviceID) float64 {
	if h, err := device[*machine.Heater](w, id, "heater"); err == nil {
		return h.Delivered
	}
	return 0
}

// RemoveDevice deletes a device.
func (w *World) RemoveDevice(id DeviceID) error {
	err := exists(&w.machines.Devices, "device", uint64(id))
	if err == nil {
		w.machines.Devices.Remove(grid.ID(id))
	}
	return err
}

// device finds one of some kind.
func device[T machine.Device](w *World, id DeviceID, kind string) (found T, err error) {
	if err := exists(&w.machines.Devices, "device", uint64(id)); err != nil {
		return found, err
	}
	found, ok := (*w.machines.Devices.Get(grid.ID(id))).(T)
	if !ok {
		err = fmt.Errorf("device %#x is not a %s", uint64(id), kind)
	}
	return found, err
}
