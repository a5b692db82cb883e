package rig

import (
	"github.com/plenum/plenum"
)

// Tank adds a container, and returns its contents.
func Tank(w *plenum.World, def plenum.ContainerDef) plenum.Mixture {
	return w.Contents(must(w.AddContainer(def)))
}

// Vessel adds a container of gas, and returns its port.
func Vessel(w *plenum.World, volume float64, gas plenum.Gas) plenum.Port {
	return must(w.AddContainer(plenum.ContainerDef{Volume: volume, Gas: gas})).Port()
}

// Lump adds a body of some J/K, and returns its port.
func Lump(w *plenum.World, capacity, kelvin float64) plenum.Port {
	return must(w.AddBody(plenum.BodyDef{HeatCapacity: capacity, Temperature: kelvin})).Port()
}

// Pipe is the port of a pipe on the first layer.
func Pipe(x, y int) plenum.Port { return plenum.PipeAt(At(x, y), 0) }

// Link adds a device between two ports.
func Link(w *plenum.World, model string, from, to plenum.Port, figures plenum.DeviceFigures) plenum.DeviceID {
	return must(w.AddDevice(plenum.DeviceDef{Model: model, From: from, To: to, DeviceFigures: figures}))
}

// Plugged adds a device with no ports, on the circuit of a wire.
func Plugged(w *plenum.World, model string, wire plenum.Port, priority int, figures plenum.DeviceFigures) plenum.DeviceID {
	id := must(w.AddDevice(plenum.DeviceDef{Model: model, DeviceFigures: figures}))
	must(0, w.SetPlug(id, plenum.Plug{Wire: wire, Priority: priority}))
	return id
}

// Watts is the figures of a device that has only a power.
func Watts(power float64) plenum.DeviceFigures { return plenum.DeviceFigures{Power: power} }

// BringTo heats or cools a mixture to some kelvin, by Newton's method, and returns the joules that it added.
func BringTo(m plenum.Mixture, kelvin float64) (joules float64) {
	for range 100 {
		gap := max(kelvin-m.Temperature(), -m.Temperature()/2)
		joules += must(m.AddHeat(gap * m.HeatCapacity()))
	}
	return joules
}
