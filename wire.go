package plenum

import (
	"cmp"
	"math"
	"slices"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/machine"
)

// WireDef defines some wire. Figures that are 0 are those of its model; see [Zero].
type WireDef struct {
	Model string // default "wire"; see Rules.Wires
	Layer int    // from 0 to 255; wires on different layers cross without meeting, and no wire meets a pipe
	WireFigures
	Tag uint64 // the game's own
}

// compileGrade checks the figures of a wire. A Rating of 0 is none.
func compileGrade(c *guard.Checker, figures WireFigures) machine.Grade {
	c.Between("Rating", figures.Rating, 0, math.Inf(1))
	c.Between("Loss", figures.Loss, 0, 0.99)
	return machine.Grade{Rating: defs.Exact(cmp.Or(figures.Rating, math.Inf(1))), Loss: defs.Exact(figures.Loss)}
}

// compileWire returns a wire that has no port yet.
func (w *World) compileWire(def WireDef) (machine.Wire, error) {
	rules, name := w.def.Rules, cmp.Or(def.Model, "wire")
	at := slices.IndexFunc(rules.Wires, func(m WireModel) bool { return m.Name == name })
	if at < 0 {
		return machine.Wire{}, guard.Refuse("Model", def.Model, "the rules %q have no wire %q", rules.Name, name)
	}
	fillIn(&def.WireFigures, &rules.Wires[at].WireFigures)
	var c guard.Checker
	c.Between("Layer", float64(def.Layer), 0, maxLayer)
	wire := machine.Wire{Grade: compileGrade(&c, def.WireFigures), Model: name, Tag: def.Tag}
	return wire, c.About("wire")
}

// LayWire lays wire through some corners, in straight runs, and joins each cell to the next. All that are joined are one circuit.
// Where there is wire on the layer already, that is kept and joined, so a path can branch from another, or close a loop.
// Wires that only lie side by side do not join.
func (w *World) LayWire(def WireDef, corners ...Pos) error {
	if w.edit() {
		defer w.record("LayWire", def, corners)()
	}
	wire, err := w.compileWire(def)
	if err != nil {
		return err
	}
	path, err := w.path(corners)
	if err != nil {
		return guard.About(err, "wire", "")
	}
	for n, p := range path {
		last := wire.Port
		wire.Port = WireAt(p, def.Layer).inner()
		if w.machines.Wire(wire.Port) == nil {
			w.machines.LayWire(wire)
		}
		if n > 0 {
			w.machines.JoinWires(w.machines.Wire(last), w.machines.Wire(wire.Port))
		}
	}
	return nil
}

// AddBus makes a wire that lies in no cell, for a circuit that needs no map. It is bridged, changed and removed as any other wire is.
func (w *World) AddBus(def WireDef) (Port, error) {
	if w.edit() {
		defer w.record("AddBus", def)()
	}
	wire, err := w.compileWire(def)
	if err != nil {
		return Port{}, err
	}
	if def.Layer != 0 {
		return Port{}, guard.Refuse("Layer", def.Layer, "a bus has no Layer")
	}
	return portOf(w.machines.LayWire(wire)), nil
}

func (w *World) wire(argument string, p Port) (*machine.Wire, error) {
	if wire := w.machines.Wire(p.inner()); wire != nil {
		return wire, nil
	}
	if p.Kind != WirePort {
		return nil, guard.Refuse(argument, p, "%s must be a wire, and not %v", argument, p)
	}
	return nil, guard.Refuse(argument, p, "%v: %w", p, ErrNotFound)
}

// editJoin makes or cuts the join between two wires.
func (w *World) editJoin(from, to Port, edit func(a, b *machine.Wire)) error {
	a, errA := w.wire("from", from)
	b, errB := w.wire("to", to)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	if a == b {
		return guard.Refuse("to", to, "give two different wires")
	}
	edit(a, b)
	return nil
}

// BridgeWires joins two wires, wherever they are. With [World.CutWires], it makes a switch.
func (w *World) BridgeWires(from, to Port) error {
	if w.edit() {
		defer w.record("BridgeWires", from, to)()
	}
	return w.editJoin(from, to, w.machines.JoinWires)
}

// CutWires undoes any join between two wires, which may part their circuit in two.
func (w *World) CutWires(from, to Port) error {
	if w.edit() {
		defer w.record("CutWires", from, to)()
	}
	return w.editJoin(from, to, w.machines.CutWires)
}

// RemoveWire takes up one cell of wire, or a bus. A load that is plugged into it is Unpowered until wire is laid there again.
func (w *World) RemoveWire(at Port) error {
	if w.edit() {
		defer w.record("RemoveWire", at)()
	}
	wire, err := w.wire("at", at)
	if err == nil {
		w.machines.RemoveWire(wire)
	}
	return err
}

// Wire is one cell of wire, or a bus, as it now stands.
type Wire struct {
	Port
	Model       string
	Circuit     uint64 // the same for all that are joined, until wires are next changed
	Tag         uint64
	WireFigures // a Rating of +Inf is none
}

func wireOf(wire *machine.Wire) Wire {
	return Wire{portOf(wire.Port), wire.Model, wire.Label, wire.Tag, WireFigures{Rating: cmp.Or(wire.Rating, Zero), Loss: wire.Loss}}
}

// Wire returns one cell of wire, or a bus, as it now stands.
func (w *World) Wire(at Port) (wire Wire, ok bool) {
	if found := w.machines.Wire(at.inner()); found != nil {
		return wireOf(found), true
	}
	return wire, false
}

// AppendWires appends every cell of wire, and every bus, to dst.
func (w *World) AppendWires(dst []Wire) []Wire {
	for _, wire := range w.machines.Wires.All {
		dst = append(dst, wireOf(wire))
	}
	return dst
}

// AppendWireJoins appends every join between wires to dst, for drawing.
func (w *World) AppendWireJoins(dst []Join) []Join {
	w.machines.WireJoins(func(a, b *machine.Wire) { dst = append(dst, Join{From: portOf(a.Port), To: portOf(b.Port)}) })
	return dst
}

// SetWire changes the figures or the Tag of one cell of wire. Start from [World.Wire].
func (w *World) SetWire(wire Wire) error {
	if w.edit() {
		defer w.record("SetWire", wire)()
	}
	own, err := w.wire("Port", wire.Port)
	if err != nil {
		return err
	}
	var c guard.Checker
	grade := compileGrade(&c, wire.WireFigures)
	guard.Require(&c, wire.Model == own.Model, "Model", wire.Model, "its Model cannot change; remove it, and lay another")
	if c.Err == nil {
		own.Tag = wire.Tag
		w.machines.Regrade(own, grade)
	}
	return c.About("wire")
}
