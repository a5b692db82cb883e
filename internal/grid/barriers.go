package grid

import (
	"math"
	"slices"
)

// Barrier is a pane, an edge door or a shutter.
type Barrier struct {
	At        Pos
	Side      int // WholeCell, or 1 + an index into AcrossFaces
	Material  int
	Thickness float64 // m
	Gap       float64 // m² that stay open when it is shut
	Open      bool
	Seal      bool // it stands in for a docked world
	Tag       uint64
}

// WholeCell is the Side of a barrier that closes every face of its cell.
const WholeCell = 0

type barrierPlace struct {
	at   Pos
	side int // WholeCell, or 1 + an Axis of the owner
}

// place names a barrier's face by the cell that owns it.
func (b *Barrier) place() barrierPlace {
	if b.Side <= 3 {
		return barrierPlace{b.At, b.Side}
	}
	d := AcrossFaces[b.Side-1]
	return barrierPlace{Pos{b.At.X + d.X, b.At.Y + d.Y, b.At.Z + d.Z}, b.Side - 3}
}

// BarriersOn returns the barriers on a face.
func (g *Grid) BarriersOn(i int, axis Axis) []ID {
	if g.Faces[i]&(FaceBarred<<axis) == 0 {
		return nil
	}
	return g.barriersAt[barrierPlace{g.Pos(i), 1 + int(axis)}]
}

// BarriersOver returns the barriers that cover a whole cell.
func (g *Grid) BarriersOver(i int) []ID {
	if g.Flags[i]&Shuttered == 0 {
		return nil
	}
	return g.barriersAt[barrierPlace{g.Pos(i), WholeCell}]
}

// gap returns the m² that all of some barriers leave open.
func (g *Grid) gap(barriers []ID) float64 {
	area := math.Inf(1)
	for _, id := range barriers {
		if b := g.Barriers.Get(id); !b.Open {
			area = min(area, b.Gap)
		}
	}
	return area
}

// IsShuttered reports whether a shut barrier covers a cell.
func (g *Grid) IsShuttered(i int) bool { return !math.IsInf(g.gap(g.BarriersOver(i)), 1) }

// AddBarrier stands a barrier on a cell of Bounds.
func (g *Grid) AddBarrier(b Barrier) ID {
	if g.Materials[b.Material].Conductivity > 0 {
		g.AllocateSolid()
	}
	id := g.Barriers.Add(b)
	ids := append(g.barriersAt[b.place()], id)
	slices.SortFunc(ids, func(a, b ID) int { return a.Place() - b.Place() })
	g.changeBarriers(&b, ids)
	return id
}

// RemoveBarrier takes a barrier away.
func (g *Grid) RemoveBarrier(id ID) {
	b := *g.Barriers.Get(id)
	g.Barriers.Remove(id)
	g.changeBarriers(&b, slices.DeleteFunc(g.barriersAt[b.place()], func(other ID) bool { return other == id }))
}

func (g *Grid) changeBarriers(b *Barrier, ids []ID) {
	place, i := b.place(), g.Index(b.At)
	g.barriersAt[place] = ids
	g.barrierEdition.Raise()
	if len(ids) == 0 {
		delete(g.barriersAt, place)
	}
	g.reshapeCell(i, func() { g.markBarred(place, len(ids) > 0) })
}

func (g *Grid) markBarred(place barrierPlace, barred bool) {
	if !g.Extent.Contains(place.at) {
		return
	}
	i := g.Index(place.at)
	if place.side == WholeCell {
		g.Flags[i] = g.Flags[i].withShutter(barred)
		return
	}
	bit := FaceBarred << (place.side - 1)
	if g.Faces[i] &^= bit; barred {
		g.Faces[i] |= bit
	}
}

// SealAt returns the seal on a side of a cell, or 0, and the m² that everything else there leaves open.
func (g *Grid) SealAt(at Pos, side int) (seal ID, area float64) {
	if !g.Bounds.Contains(at) {
		return 0, 0
	}
	i := g.Index(at)
	area = min(g.FaceArea(Axis((side-1)%3)), g.aperture(i))
	for _, id := range g.barriersAt[(&Barrier{At: at, Side: side}).place()] {
		if b := g.Barriers.Get(id); b.Seal {
			seal = id
		} else if !b.Open {
			area = min(area, b.Gap)
		}
	}
	if seal == 0 || g.Flags[i].Kind() == Outside {
		area = 0
	}
	return seal, area
}
