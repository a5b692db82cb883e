package fire

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// fuelBodies is a cache of the bodies that can burn, and of the cells that they stand in.
type fuelBodies struct {
	all    []fuelBody
	places []fuelPlace // sorted by cell; empty until a fire needs them

	valid        bool
	edits, epoch uint64 // those of the bodies and of the store, when it was built
	g            *state.State
}

// fuelBody is a body as it was before it burnt in this tick, so that its cells can burn it in any order.
type fuelBody struct {
	id       store.ID
	reaction *reaction

	measured             int64   // the step that the figures below are of
	kilograms, area      float64 // for each of its cells
	kelvin, specificHeat float64 // the second in quanta
}

type fuelPlace struct {
	cell int
	body int // index into fuelBodies.all
}

func (f *fuelBodies) invalidate() { f.valid = false }

// update lists the bodies again if any has been edited, or the cells have been renumbered.
func (f *fuelBodies) update(g *state.State, reactionOf []*reaction) {
	if f.valid && f.edits == g.Bodies.Edits && f.epoch == g.Epoch {
		return
	}
	*f = fuelBodies{all: f.all[:0], places: f.places[:0], valid: true, edits: g.Bodies.Edits, epoch: g.Epoch, g: g}
	for id, b := range g.Bodies.All {
		if r := reactionOf[b.Material]; r != nil && b.Mass > 0 && b.Stored == 0 {
			f.all = append(f.all, fuelBody{id: id, reaction: r, measured: -1})
		}
	}
}

// at returns an entry for each body in a cell.
func (f *fuelBodies) at(cell int) []fuelPlace {
	if len(f.places) == 0 {
		f.locate()
	}
	first, _ := slices.BinarySearchFunc(f.places, cell, func(p fuelPlace, cell int) int { return cmp.Compare(p.cell, cell) })
	end := first
	for end < len(f.places) && f.places[end].cell == cell {
		end++
	}
	return f.places[first:end]
}

func (f *fuelBodies) locate() {
	for n := range f.all {
		for p := range f.g.Bodies.Get(f.all[n].id).Box.Cells {
			f.places = append(f.places, fuelPlace{f.g.Index(p), n})
		}
	}
	slices.SortFunc(f.places, func(a, b fuelPlace) int { return cmp.Or(cmp.Compare(a.cell, b.cell), cmp.Compare(a.body, b.body)) })
}

// measure reads the body, unless it has been read in this step.
func (f *fuelBody) measure(g *state.State, step int64) {
	if f.measured == step {
		return
	}
	b := g.Bodies.Get(f.id)
	cells := float64(b.Box.Len())
	f.measured, f.kilograms, f.area = step, b.Mass/cells, b.Area/cells
	f.kelvin, f.specificHeat = b.Temperature(), b.Capacity/b.Mass
}
