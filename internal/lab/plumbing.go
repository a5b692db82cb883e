package lab

import (
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/palette"
	"github.com/plenum/plenum/scenario"
)

// addPlumbing offers the pipes, wires and things of a level. Their shapes are parts of their own, as those seldom change.
func (v *viewer) addPlumbing(s *session, level int) {
	b := s.def.Bounds
	cells, joins, widths, kelvins := []int{}, []int{}, []int{}, []int{}
	index, networks := map[plenum.Port]int{}, map[uint64]int{}
	piped := map[plenum.Pos]bool{}
	for _, p := range s.world.AppendPipes(nil) {
		piped[p.At] = true
		if p.At.Z != level {
			continue
		}
		kelvin, known := networks[p.Network]
		if !known || p.Line {
			kelvin = int(math.Round(s.world.Mixture(p.Port).Temperature()))
			if !p.Line {
				networks[p.Network] = kelvin
			}
		}
		index[p.Port], kelvins = len(kelvins), append(kelvins, kelvin)
		cells = append(cells, p.At.X-b.X, p.At.Y-b.Y, p.Layer, int(bitIf(p.Line, 1)|bitIf(p.Broken, 2)))
		widths = append(widths, int(math.Round(100*palette.BoreScale(p.Diameter))))
	}
	for _, j := range s.world.AppendJoins(nil) {
		if j.From.At.Z == level && j.To.At.Z == level {
			joins = append(joins, index[j.From], index[j.To])
		}
	}
	v.sendIfChanged("pipes", object{"cells": cells, "joins": joins, "widths": widths})
	v.sendIfChanged("pipeKelvins", kelvins)

	v.addWires(s, level, piped)

	things, states := []object{}, []int{}
	for _, t := range s.things() {
		if len(t.Path) > 0 && !slices.ContainsFunc(t.Path, func(at plenum.Pos) bool { return piped[at] }) {
			continue // it has been taken up
		}
		device, isDevice := s.world.Device(t.Device)
		tank, _ := s.world.Container(t.container)
		boxes, ports := [][]int{}, [][]int{}
		for _, box := range t.Cells {
			if box.Z <= level && level < box.Z+max(box.Levels, 1) {
				boxes = append(boxes, []int{box.X - b.X, box.Y - b.Y, box.Width, box.Height})
			}
		}
		for _, at := range t.Ports {
			if at.Z == level {
				ports = append(ports, []int{at.X - b.X, at.Y - b.Y})
			}
		}
		joints := [][]int{}
		for pair := range slices.Chunk(t.Joints, 2) {
			if from, to := pair[0], pair[1]; from.Z == level && to.Z == level {
				joints = append(joints, []int{from.X - b.X, from.Y - b.Y, to.X - b.X, to.Y - b.Y})
			}
		}
		things = append(things, object{"name": t.Name, "type": t.Type, "boxes": boxes, "ports": ports, "joints": joints})
		states = append(states, int(bitIf(isDevice && device.Report.Stall == plenum.Running, 1)|bitIf(isDevice, 2)|bitIf(tank.Broken, 4)))
	}
	v.sendIfChanged("things", things)
	v.sendIfChanged("thingStates", states)
}

// A thing is a scenario's, with what it is made of in the world.
type thing struct {
	scenario.Thing
	body      plenum.BodyID
	container plenum.ContainerID
}

// things lists the scenario's own, and then the devices of an imported map, which have no names.
func (s *session) things() (all []thing) {
	for i, t := range s.run.AppendThings(nil) {
		body, container := s.run.PartsOf(i)
		all = append(all, thing{t, body, container})
	}
	for _, t := range s.run.AppendMapThings(nil) {
		d, _ := s.world.Device(t.Device) // nothing removes one
		if building, ok := s.world.Body(d.Body); ok {
			t.Cells = []plenum.Box{building.Cells}
		}
		all = append(all, thing{t, d.Body, d.Chamber})
	}
	return all
}

// shadowed reports whether a thing of the file's own has taken a name from the map's devices.
func (s *session) shadowed(kind string) bool { return indexOf(lookUp(s.doc.root, "things"), kind) >= 0 }
