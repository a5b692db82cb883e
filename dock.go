package plenum

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum/internal/air"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// DockDef says where two worlds, A and B, meet.
type DockDef struct {
	Faces []DockFace
	Pipes []DockPipe
	Name  string // of its line in both ledgers; default "dock"
}

// DockFace joins a side of a cell in A to a side of one in B. Gas and liquid cross it unless either cell is shut.
type DockFace struct {
	A, B         Pos
	SideA, SideB Side
}

// DockPipe joins a pipe or a container in A to one in B. Networks and containers then share one mixture.
// The end of a line hands each packet to the other line.
type DockPipe struct{ A, B Port }

// Docking is two worlds that are docked. It is in no save or snapshot: after a [Load], or a [World.Restore] to
// before its [Docking.Undock], call [Dock] again with the same definition.
type Docking struct {
	worlds [2]*World
	def    DockDef
	ended  bool
	flow   *machine.Dock

	drawn [2]matter.Stock // scratch
	given matter.Stock
}

// Dock seals some faces of two worlds against whatever lies beyond them, such as space, and joins them to each other.
// The worlds must have the same tick and size of cell. A substance crosses only if both have the same figures for it.
func Dock(a, b *World, def DockDef) (*Docking, error) {
	if a == nil || b == nil || a == b {
		return nil, guard.Refuse("b", b, "dock: give two different worlds")
	}
	var c guard.Checker
	alike := a.def.Tick == b.def.Tick && a.g.CellWidth == b.g.CellWidth && a.g.CellHeight == b.g.CellHeight && a.g.SideView == b.g.SideView
	guard.Require(&c, alike, "b", b,
		"the worlds must have the same Tick, CellWidth, CellHeight and SideView")
	guard.Require(&c, a.g.Joule == b.g.Joule && a.g.R == b.g.R, "b", b, "the worlds' rules count heat differently")
	for _, f := range def.Faces {
		_, errA := a.cell(f.A)
		_, errB := b.cell(f.B)
		c.Note(cmp.Or(errA, errB))
		guard.Require(&c, min(f.SideA, f.SideB) >= East && max(f.SideA, f.SideB) <= Down, "Faces", f, "give each face a SideA and a SideB")
	}
	for _, p := range def.Pipes {
		c.Note(cmp.Or(a.checkPort(p.A), b.checkPort(p.B)))
		for _, port := range [2]Port{p.A, p.B} {
			if port.Kind != PipePort && port.Kind != ContainerPort {
				c.Note(guard.Refuse("Pipes", port, "%v is neither a pipe nor a container", port))
			}
		}
	}
	if c.Err != nil {
		return nil, c.About("dock")
	}
	def = DockDef{slices.Clone(def.Faces), slices.Clone(def.Pipes), cmp.Or(def.Name, "dock")}
	d := &Docking{worlds: [2]*World{a, b}, def: def, flow: machine.NewDock(a.machines, b.machines)}
	d.seal(true)
	return d, nil
}

// Undock parts the worlds, and opens the faces again to whatever lies beyond them. Nothing more crosses.
func (d *Docking) Undock() {
	if !d.ended {
		d.seal(false)
	}
	d.ended = true
}

func (d *Docking) seal(sealed bool) {
	for _, f := range d.def.Faces {
		d.worlds[0].seal(f.A, f.SideA, sealed)
		d.worlds[1].seal(f.B, f.SideB, sealed)
	}
}

func (w *World) seal(at Pos, side Side, sealed bool) {
	if w.edit() {
		defer w.record("Seal", at, side, sealed)()
	}
	if !w.g.Bounds.Contains(store.Pos(at)) || side < East || side > Down { // a recording may hold anything
		return
	}
	switch id, _ := w.g.Map.SealAt(store.Pos(at), int(side)); {
	case sealed && id == 0:
		w.g.AddBarrier(topology.Barrier{At: store.Pos(at), Side: int(side), Thickness: 1, Seal: true})
	case !sealed && id != 0:
		w.g.RemoveBarrier(id)
	}
}

// Step passes one tick's gas, liquid and packets between the worlds, and books that in both.
// Call it once on each tick, while neither is stepping. It is an edit of each.
func (d *Docking) Step() {
	if d.ended {
		return
	}
	a, b := d.worlds[0], d.worlds[1]
	a.finishTick()
	b.finishTick()
	for _, f := range d.def.Faces {
		d.stepFace(f)
	}
	for _, p := range d.def.Pipes {
		d.apply(d.flow.FlowPipes([2]machine.Port{p.A.inner(), p.B.inner()}), a.Mixture(p.A), b.Mixture(p.B))
	}
}

func (d *Docking) stepFace(f DockFace) {
	a, b := d.worlds[0], d.worlds[1]
	inA, inB := &a.def.Settings, &b.def.Settings
	_, areaA := a.g.Map.SealAt(store.Pos(f.A), int(f.SideA))
	_, areaB := b.g.Map.SealAt(store.Pos(f.B), int(f.SideB))
	face := machine.Face{
		Cells: [2]store.Pos{store.Pos(f.A), store.Pos(f.B)}, Area: min(areaA, areaB), Seconds: a.def.Tick,
		Mixing: min(inA.Mixing, inB.Mixing), Gravity: inA.Gravity,
	}
	if face.Area == 0 || inA.NoFlow || inB.NoFlow {
		return
	}
	if !d.flow.IsEven(&face) {
		whole := min(a.g.FaceArea(f.SideA.axis()), b.g.FaceArea(f.SideB.axis()))
		face.Flow = air.Doorway{Area: face.Area, IsGap: face.Area < whole, AirSpeed: min(inA.AirSpeed, inB.AirSpeed)}.Flow
		d.swapGas(f, d.flow.Blow(&face))
		d.swapGas(f, d.flow.Mix(&face))
	}
	if a.isUpright(f.SideA) && b.isUpright(f.SideB) {
		d.apply(d.flow.FlowLiquid(&face), a.Liquid(f.A), b.Liquid(f.B))
	}
}

func (s Side) axis() store.Axis { return store.Axis((s - East) % 3) }

// swapGas makes a draw on each side of a face, and gives that to the other.
func (d *Docking) swapGas(f DockFace, draws [2]machine.Draw) {
	cells := [2]Mixture{d.worlds[0].Gas(f.A).As(d.def.Name), d.worlds[1].Gas(f.B).As(d.def.Name)}
	for n, m := range cells {
		d.drawn[n].Clear()
		if draws[n].Share > 0 {
			m.drawAcross(draws[n], &d.drawn[n])
		}
	}
	for n, m := range cells {
		if d.flow.Translate(&d.given, &d.drawn[1-n], n); !d.given.IsEmpty() {
			m.spreadAcross(draws[n].Reach, d.given)
		}
	}
}

// drawAcross fills an empty parcel with the gas that leaves for another world by a cell.
func (m Mixture) drawAcross(draw machine.Draw, parcel *matter.Stock) {
	if m.w.edit() {
		defer m.w.record("DrawAcross", m, draw)()
	}
	if v, ok := m.findAcross(draw.Reach); ok && draw.Share > 0 && draw.Share <= 1 {
		m.w.machines.DrawGas(int(v.ID), &draw, parcel)
		m.books().Subtract(parcel)
	}
}

// spreadAcross shares out, over some m³ behind a cell, the gas that has come by it from another world.
func (m Mixture) spreadAcross(reach float64, parcel matter.Stock) {
	if m.w.edit() {
		defer m.w.record("SpreadAcross", m, reach, parcel)()
	}
	if v, ok := m.findAcross(reach); ok && m.w.g.IsSound(&parcel) && m.w.g.CanChange(v, &parcel) {
		m.w.machines.SpreadGas(int(v.ID), reach, &parcel)
		m.books().Add(&parcel)
	}
}

// findAcross is find for the gas of a dock's face. A recording may hold anything.
func (m Mixture) findAcross(reach float64) (v state.Vessel, ok bool) {
	const maxReach = 1e15 // m³
	v, ok = m.find()
	return v, ok && v.Kind == state.CellGas && reach > 0 && reach <= maxReach
}

func (w *World) isUpright(s Side) bool {
	return s == East || s == West || !w.def.SideView && (s == North || s == South)
}

// apply gives each of two mixtures its gain, if there are any.
func (d *Docking) apply(gains *[2]matter.Stock, a, b Mixture) {
	for n, m := range [2]Mixture{a, b} {
		if gains != nil && !gains[n].IsEmpty() {
			m.As(d.def.Name).cross(gains[n])
		}
	}
}

// cross books what a mixture has gained from another world, or lost to it.
func (m Mixture) cross(change matter.Stock) {
	if m.w.edit() {
		defer m.w.record("Cross", m, change)()
	}
	if v, ok := m.find(); ok && m.w.g.CanChange(v, &change) { // a recording may hold anything
		m.w.g.Change(v, &change)
		m.books().Add(&change)
	}
}
