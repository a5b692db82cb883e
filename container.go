package plenum

import (
	"cmp"
	"math"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// ContainerDef defines a tank, a canister or a lung: gas, liquid and ice at one
// temperature in a fixed volume. It takes no room in any cell.
type ContainerDef struct {
	Volume float64 // m³; required
	Gas    Gas     // fills what the liquid leaves
	Liquid Liquid

	// Cells are those that it trades heat with. With none, it trades none.
	Cells []Pos
	// Conductance is the W/K to all of Cells together, or Zero. Default: that of a bare cube in still air.
	Conductance float64

	// With a Height, in m, it is an upright tank: its liquid lies over its outlet, and has a head there.
	Height float64
	// Elevation is the m of its bottom over the floor of the cell at (0, 0, 0), or Zero. By default it stands on the
	// floor of the lowest of its Cells or, with none, is level with the lowest thing that a device joins it to.
	Elevation float64
	// Limit is the Pa at its bottom past which it bursts. It then spills into the first of its Cells or, with none, out of the world.
	Limit float64

	Tag uint64 // the game's own
}

// ContainerID names a container.
type ContainerID uint64

// Container is a container as it now stands, with its defaults filled in. Its Gas and Liquid are empty: read [World.Contents].
type Container struct {
	ID ContainerID
	ContainerDef
	Broken bool // it has burst; SetContainer mends it
}

// compileContainer leaves out the contents.
func (w *World) compileContainer(c *guard.Checker, def *ContainerDef) state.Container {
	c.Between("Volume", def.Volume, 1e-9, 1e12)
	c.Optional("Conductance", defs.Exact(def.Conductance), tiny, huge)
	c.Optional("Height", defs.Exact(def.Height), 1e-6, 1e6)
	c.Between("Elevation", def.Elevation, -1e6, 1e6)
	c.Between("Limit", def.Limit, 0, math.Inf(1))
	cells, err := w.cells(def.Cells)
	c.Note(err)
	if c.Err != nil {
		return state.Container{}
	}
	side := matter.CubeRoot(def.Volume)
	conductance := defs.Exact(cmp.Or(def.Conductance, 6*side*side*w.def.Rules.FilmCoefficient))
	container := state.Container{Volume: def.Volume, Cells: cells, Conductance: conductance, Tag: def.Tag}
	tank := state.Tank{Height: defs.Exact(def.Height), Elevation: defs.Exact(def.Elevation), IsRaised: def.Elevation != 0, Limit: def.Limit}
	if tank != (state.Tank{}) {
		container.Tank = &tank
	}
	return container
}

// fillVolume counts out liquid for some m³, and gas for what that leaves.
func (w *World) fillVolume(gas *Gas, liquid *Liquid, volume float64, into *matter.Stock) error {
	var c guard.Checker
	c.Note(w.liquidStock(liquid, volume, 0, into))
	taken := w.g.Sum(into).CondensedVolume
	c.Note(state.Fits(0, taken, volume))
	// The liquid gives a little under the gas, so even a full container has room for that.
	const leastRoom = 1e-15
	room := max(volume-taken+taken*gas.Pressure/state.BulkModulus, leastRoom*volume)
	c.Note(w.gasStock(gas, room, &w.scratch.parcel))
	into.Add(&w.scratch.parcel)
	return c.Err
}

// AddContainer makes a container. What it starts with is booked as "edit".
func (w *World) AddContainer(def ContainerDef) (ContainerID, error) {
	if w.edit() {
		defer w.record("AddContainer", def)()
	}
	var c guard.Checker
	container := w.compileContainer(&c, &def)
	c.Note(w.fillVolume(&def.Gas, &def.Liquid, def.Volume, &container.Stock))
	if c.Err != nil {
		return 0, c.About("container")
	}
	id := w.g.Containers.Install(container)
	w.settle(state.ContainerVessel(id))
	return ContainerID(id), nil
}

// Container returns a container that [World.AddContainer] made, as it now stands.
func (w *World) Container(id ContainerID) (container Container, ok bool) {
	c := w.g.Containers.Get(store.ID(id))
	if c == nil || c.Owned {
		return container, false
	}
	container.ID = id
	container.ContainerDef = ContainerDef{Volume: c.Volume, Cells: positions(c.Cells), Conductance: cmp.Or(c.Conductance, Zero), Tag: c.Tag}
	if tank := c.Tank; tank != nil {
		container.Height, container.Limit, container.Broken = tank.Height, tank.Limit, tank.Broken
		if tank.IsRaised {
			container.Elevation = cmp.Or(tank.Elevation, Zero)
		}
	}
	return container, true
}

// AppendContainers appends to dst every container that [World.AddContainer] made.
func (w *World) AppendContainers(dst []Container) []Container {
	return appendAll(dst, w.g.Containers.All, w.Container)
}

// SetContainer replaces a container's definition, which must have no Gas or Liquid. Start from [World.Container].
// It keeps what it holds, and the temperature of that, so a new Volume changes its pressure and takes no work.
func (w *World) SetContainer(id ContainerID, def ContainerDef) error {
	if w.edit() {
		defer w.record("SetContainer", id, def)()
	}
	if err := w.checkUnowned(id); err != nil {
		return err
	}
	var c guard.Checker
	old, changed := w.g.Containers.Get(store.ID(id)), w.compileContainer(&c, &def)
	c.Note(refuseChange(&ContainerDef{Gas: def.Gas, Liquid: def.Liquid}, &ContainerDef{}, "give no %s; change what it holds through Contents"))
	if def.Volume < old.Volume {
		c.Note(state.Fits(0, w.g.Sum(&old.Stock).CondensedVolume, def.Volume))
	}
	if c.Err != nil {
		return c.About("container")
	}
	old.Conductance, old.Tag, old.Tank = changed.Conductance, changed.Tag, changed.Tank
	w.g.Containers.SetCells(store.ID(id), changed.Cells)
	w.g.Containers.SetVolume(store.ID(id), changed.Volume)
	w.settle(state.ContainerVessel(store.ID(id)))
	return nil
}

func (w *World) checkUnowned(id ContainerID) error {
	if c := w.g.Containers.Get(store.ID(id)); c != nil && c.Owned {
		return guard.Refuse("container", uint64(id), "container %#x belongs to a pipe or a device", uint64(id))
	}
	return w.checkPort(id.Port())
}

// MoveContainer changes the cells that a container trades heat with.
func (w *World) MoveContainer(id ContainerID, cells ...Pos) error {
	if w.edit() {
		defer w.record("MoveContainer", id, cells)()
	}
	checked, err := w.cells(cells)
	err = cmp.Or(w.checkPort(id.Port()), err)
	if err != nil {
		return err
	}
	w.g.Containers.SetCells(store.ID(id), checked)
	w.g.Containers.SetVolume(store.ID(id), w.g.Containers.Get(store.ID(id)).Volume) // its height may have changed
	return nil
}

// RemoveContainer deletes a container and books what it held as "edit". To spill
// that instead, first use [Mixture.MoveTo].
func (w *World) RemoveContainer(id ContainerID) error {
	if w.edit() {
		defer w.record("RemoveContainer", id)()
	}
	if err := w.checkUnowned(id); err != nil {
		return err
	}
	if _, err := w.Contents(id).Remove(Portion{Share: 1}); err != nil {
		return err
	}
	w.g.Containers.Discard(store.ID(id))
	return nil
}
