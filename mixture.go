package plenum

import (
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// Mixture is a handle on the gas in a cell, the liquid in a cell, or all that a
// container or a pipe holds. It is a small value that stays good as the world changes. If
// what it names does not exist, it reads as empty and refuses changes.
//
// Whatever is added to a cell goes to its gas or its liquid according to phase.
// A cell of a grouped room reads as its part of the room's gas.
type Mixture struct {
	w     *World           `save:"-"`
	kind  state.VesselKind `save:"kind,0..2"`
	at    Pos              `save:"at"`
	id    store.ID         `save:"id"`
	layer int              `save:"layer"` // of a pipe, plus 1
	line  string           `save:"line"`
}

// Gas returns the gas in a cell.
func (w *World) Gas(p Pos) Mixture { return Mixture{w: w, kind: state.CellGas, at: p} }

// Liquid returns the liquid and ice in a cell.
func (w *World) Liquid(p Pos) Mixture { return Mixture{w: w, kind: state.CellLiquid, at: p} }

// Contents returns what a container holds.
func (w *World) Contents(id ContainerID) Mixture {
	return Mixture{w: w, kind: state.InContainer, id: store.ID(id)}
}

// mixtureAt returns a container's contents or, if there is none, a cell's gas.
func (w *World) mixtureAt(p Pos, id ContainerID) Mixture {
	if id != 0 {
		return w.Contents(id)
	}
	return w.Gas(p)
}

// As returns a handle that books what it adds and removes on a ledger line of
// the given name, in place of "edit".
func (m Mixture) As(line string) Mixture {
	m.line = line
	return m
}

func (m Mixture) books() *matter.Stock {
	ledger := m.w.g.Ledger
	if m.line == "" {
		return ledger.On(matter.LineEdit)
	}
	return ledger.On(ledger.Line(m.line))
}

// find is vessel without the cost of an error.
func (m Mixture) find() (v state.Vessel, ok bool) {
	switch {
	case m.w == nil:
		return v, false
	case m.layer > 0:
		if pipe := m.w.machines.Segment(PipeAt(m.at, m.layer-1).inner()); pipe != nil {
			return state.Vessel{Kind: m.kind, ID: pipe.Container()}, true
		}
		return v, false
	case m.kind == state.InContainer:
		return state.Vessel{Kind: m.kind, ID: m.id}, m.w.g.Containers.Get(m.id) != nil
	}
	return state.Vessel{Kind: m.kind, ID: store.ID(m.w.g.Index(store.Pos(m.at)))}, m.w.g.Bounds.Contains(store.Pos(m.at))
}

func (m Mixture) vessel() (v state.Vessel, err error) {
	v, ok := m.find()
	switch {
	case ok:
	case m.w == nil:
		err = guard.Refuse("Mixture", m, "the zero Mixture names nothing")
	case m.layer > 0:
		err = guard.Refuse("Port", PipeAt(m.at, m.layer-1), "%v: %w", PipeAt(m.at, m.layer-1), ErrNotFound)
	case m.kind == state.InContainer:
		err = exists(&m.w.g.Containers.Slots, "container", uint64(m.id))
	default:
		_, err = m.w.cell(m.at)
	}
	return v, err
}

// totals returns the sums over the mixture and the m³ that it leaves to gas. ok is
// false if it holds nothing, or only a trace of gas.
func (m Mixture) totals() (t matter.Totals, gasVolume float64, ok bool) {
	v, ok := m.find()
	if !ok {
		return t, 0, false
	}
	t, gasVolume = m.w.g.Totals(v)
	return t, gasVolume, m.w.g.HoldsHeat(v, t)
}

// Pressure returns the Pa of the gas. From the side, a cell that is full of liquid has the pressure of that, and so has a full container.
func (m Mixture) Pressure() float64 {
	if v, ok := m.find(); ok && v.Kind != state.InContainer {
		if pascals, ok := m.w.g.Liquid.PressureUnder(int(v.ID), m.w.def.Settings.Gravity); ok {
			return pascals
		}
	}
	t, gasVolume, ok := m.totals()
	if !ok {
		return 0
	}
	if v, _ := m.find(); v.Kind == state.InContainer && t.CondensedVolume > 0 {
		pascals, _ := m.w.g.PressureIn(m.w.g.Containers.Get(v.ID), t)
		return pascals
	}
	return t.Gas * m.w.g.R * t.Temperature() * m.w.g.Joule / gasVolume
}

// Temperature returns kelvin, or 0 for a vacuum.
func (m Mixture) Temperature() float64 {
	if t, _, ok := m.totals(); ok {
		return t.Temperature()
	}
	return 0
}

// HeatCapacity returns J/K, at constant volume and the present temperature. It leaves out the heat that dissociation would take.
func (m Mixture) HeatCapacity() float64 {
	t, _, ok := m.totals()
	if !ok {
		return 0
	}
	g := m.w.g
	v, _ := m.find()
	return g.HeatCapacity(v, t) * g.Joule
}

// Volume returns the m³ of a cell's gas, of a cell's liquid, or of a whole container.
func (m Mixture) Volume() float64 {
	t, gasVolume, _ := m.totals()
	if v, ok := m.find(); ok && m.kind == state.InContainer {
		return m.w.g.Containers.Get(v.ID).Volume
	}
	if m.kind == state.CellLiquid {
		return t.CondensedVolume
	}
	return gasVolume
}

// sum adds up the quanta of each species times a weight.
func (m Mixture) sum(weight func(matter.Species) float64) (total float64) {
	if v, ok := m.find(); ok {
		m.w.g.EachAmount(v, func(s matter.Species, quanta float64) { total += float64(quanta * weight(s)) })
	}
	return total
}

// Moles returns the mol of every substance in the mixture.
func (m Mixture) Moles() float64 {
	return m.sum(func(matter.Species) float64 { return m.w.g.Mole })
}

// MolesOf returns the amount of one substance, in every phase.
func (m Mixture) MolesOf(substance Substance) float64 {
	return m.sum(func(s matter.Species) float64 {
		if s.Substance()+1 == int(substance) {
			return m.w.g.Mole
		}
		return 0
	})
}

// Mass returns kg.
func (m Mixture) Mass() float64 {
	return m.sum(func(s matter.Species) float64 { return m.w.g.Mass(s) })
}

// AddGas brings new gas into the world.
func (m Mixture) AddGas(gas Gas) error {
	if m.w.edit() {
		defer m.w.record("AddGas", m, gas)()
	}
	v, err := m.vessel()
	if err != nil {
		return err
	}
	_, gasVolume := m.w.g.Totals(v)
	if err := m.w.gasStock(&gas, gasVolume, &m.w.scratch.parcel); err != nil {
		return err
	}
	return m.add(v, &m.w.scratch.parcel)
}

// AddLiquid brings new liquid or ice into the world. In a cell, gas makes way for it in the next step.
// It returns [ErrFull] if there is no room, or if that would squeeze shut-in gas past 20 MPa.
func (m Mixture) AddLiquid(liquid Liquid) error {
	if m.w.edit() {
		defer m.w.record("AddLiquid", m, liquid)()
	}
	v, err := m.vessel()
	if err != nil {
		return err
	}
	volume, floor := m.w.g.CellVolume(), m.w.g.Footprint()
	if m.kind == state.InContainer {
		volume, floor = m.Volume(), 0
	}
	if err := m.w.liquidStock(&liquid, volume, floor, &m.w.scratch.parcel); err != nil {
		return err
	}
	return m.add(v, &m.w.scratch.parcel)
}

func (m Mixture) add(v state.Vessel, parcel *matter.Stock) error {
	if err := m.w.g.CanTake(v, parcel); err != nil {
		return err
	}
	m.w.g.Put(v, parcel)
	m.books().Add(parcel)
	m.w.settle(v)
	return nil
}

// AddHeat adds joules, or takes them if negative, and returns how many it did: none
// for a vacuum, and no more than leaves the mixture above absolute zero. Under the physical
// rules, liquid in a cell takes no more than boils it dry, and nothing passes 3,695 K by more
// than the heat would warm a cell of air.
func (m Mixture) AddHeat(joules float64) (added float64, err error) {
	if m.w.edit() {
		defer m.w.record("AddMixtureHeat", m, joules)()
	}
	v, err := m.vessel()
	if err != nil {
		return 0, err
	}
	return m.warm(state.Lump(v), joules)
}

// AddHeat is [Mixture.AddHeat] for a cell. The heat goes to its wall or shut door,
// else its gas, else its liquid, else its floor. Under the physical rules, it passes by a trace of either.
func (w *World) AddHeat(p Pos, joules float64) (added float64, err error) {
	if w.edit() {
		defer w.record("AddHeat", p, joules)()
	}
	i, err := w.cell(p)
	if err != nil {
		return 0, err
	}
	l, _ := w.g.LumpAt(i)
	return w.Gas(p).warm(l, joules)
}

func (m Mixture) warm(l state.Lump, joules float64) (float64, error) {
	g := m.w.g
	var c guard.Checker
	c.Between("heat", joules, -huge, huge)
	if t := g.Thermal(l); t.Capacity > 0 && joules/g.Joule > t.Headroom {
		c.Note(guard.Refuse("heat", joules, "%.4g J are %w, which has room for %.4g J", joules, ErrRange, t.Headroom*g.Joule))
	}
	if c.Err != nil {
		return 0, c.Err
	}
	quanta := g.Deposit(l, joules/g.Joule)
	m.books().Energy.Gain(quanta)
	return quanta * g.Joule, nil
}

// settle follows an edit that may have changed a vessel's gas, which in a cell need not be the mixture that was named.
func (w *World) settle(v state.Vessel) {
	if v.Kind == state.CellLiquid {
		v.Kind = state.CellGas
	}
	w.fire.SettleVessel(v)
}
