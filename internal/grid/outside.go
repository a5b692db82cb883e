package grid

import "github.com/plenum/plenum/internal/matter"

// An outside cell keeps its fixed state in the planes like any other, so the
// kernels need no special case. Restore undoes what they did to it and books that.

func outsideLine(state *matter.Stock) matter.Line {
	if state.IsEmpty() {
		return matter.LineSpace
	}
	return matter.LineOutside
}

// OutsideLine returns the ledger entry for what the world trades with an outside cell.
func (g *Grid) OutsideLine(i int) *matter.Stock {
	return g.Ledger.On(outsideLine(&g.Outsides[g.Material[i]]))
}

// holdAt writes a fixed state into a cell that is not counted.
func (g *Grid) holdAt(i int, state *matter.Stock) {
	for _, plane := range g.Gas {
		plane.Cells[i] = 0
	}
	for _, a := range state.Amounts {
		at := g.planeFor(a.Species)
		g.Gas[at].Cells[i] = a.Quanta.Float()
	}
	g.Energy[i] = state.Energy.Float()
}

// Restore returns an outside cell to its fixed state.
func (g *Grid) Restore(i int) { g.restore(i, g.OutsideLine(i)) }

// Escaped is what one thread has yet to book of what it restored.
type Escaped struct{ space, outside matter.Stock }

// RestoreInto is Restore for a worker, which may not touch the ledger.
func (g *Grid) RestoreInto(i int, e *Escaped) {
	if outsideLine(&g.Outsides[g.Material[i]]) == matter.LineSpace {
		g.restore(i, &e.space)
	} else {
		g.restore(i, &e.outside)
	}
}

// Book empties e into the ledger.
func (e *Escaped) Book(g *Grid) {
	g.Ledger.On(matter.LineSpace).Add(&e.space)
	g.Ledger.On(matter.LineOutside).Add(&e.outside)
	e.space.Clear()
	e.outside.Clear()
}

func (g *Grid) restore(i int, line *matter.Stock) {
	state := &g.Outsides[g.Material[i]]
	for _, plane := range g.Gas {
		fixed := state.Of(plane.Species).Float()
		line.Gain(plane.Species, matter.Whole(fixed-plane.Cells[i]))
		plane.Cells[i] = fixed
	}
	fixed := state.Energy.Float()
	line.Energy.Gain(fixed - g.Energy[i])
	line.Energy.Gain(-g.Stir[i])
	g.Energy[i], g.Stir[i] = fixed, 0
}
