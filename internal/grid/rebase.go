package grid

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Rebase follows the loading of a grid that was saved under an old table, which this one's extends, and Rouse.
// Everything keeps its temperature, the substances that are gone are taken out, and the difference goes on a line.
func (g *Grid) Rebase(old *matter.Table, gone []bool, line matter.Line) {
	books := g.Ledger.On(line)
	var was, held matter.Stock
	rebase := func(s *matter.Stock, most float64) {
		was.CopyFrom(s)
		g.Table.Rebase(s, old, gone, most)
		was.Negate()
		was.Add(s)
		books.Add(&was)
	}
	for n := range g.Outsides {
		g.Table.Rebase(&g.Outsides[n], old, gone, MostFluid)
	}
	for p := range g.Extent.Cells {
		i := g.Index(p)
		if g.Flags[i].Kind() == Outside {
			g.holdAt(i, &g.Outsides[g.Material[i]])
			continue
		}
		rebaseCell := func(planes []Plane, energy []float64) {
			held.Clear()
			viewPlanes(planes, energy, i, &held)
			rebase(&held, MostFluid)
			for k := range planes {
				planes[k].Cells[i] = held.Of(planes[k].Species).Float()
			}
			energy[i] = held.Energy.Float()
		}
		if rebaseCell(g.Gas, g.Energy); g.LiquidEnergy != nil {
			rebaseCell(g.Condensed, g.LiquidEnergy)
		}
		if g.HasSolid(i) {
			ratio := g.Materials[g.Material[i]].SpecificHeat / old.Materials[g.Material[i]].SpecificHeat
			scaleHeat(&g.SolidEnergy[i], ratio, books)
			if g.SolidWarming[i] /= ratio; ratio == 0 {
				g.SolidWarming[i] = 0
			}
		}
	}
	for r := range g.Rooms {
		room := &g.Rooms[r]
		g.RoomStock(room, &held)
		rebase(&held, MostFluid)
		for k := range room.Amounts {
			room.Amounts[k] = held.Of(g.Gas[k].Species)
		}
		room.Energy = held.Energy
	}
	for _, c := range g.Containers.All {
		rebase(&c.Stock, mostContained)
	}
	for n := range g.Spray {
		rebase(&g.Spray[n].Stock, MostFluid)
	}
	rebase(&g.Dust, MostFluid)
	for _, b := range g.Bodies.All {
		b.rebase(&old.Materials[b.Material], &g.Materials[b.Material], books)
	}
	g.Used = append(g.Used, make([]bool, len(g.Materials)-len(g.Used))...)
}

func scaleHeat(energy *float64, ratio float64, books *matter.Stock) {
	scaled := min(math.Round(*energy*ratio), MostSolid)
	books.Energy.Gain(scaled - *energy)
	*energy = scaled
}

// rebase changes those of a body's figures that came from its material.
func (b *Body) rebase(old, now *matter.Material, books *matter.Stock) {
	const capacity, conductivity, emissivity = 0, 1, 2
	if b.Derived[capacity] && old.SpecificHeat > 0 && now.SpecificHeat > 0 {
		b.Capacity *= now.SpecificHeat / old.SpecificHeat
		scaleHeat(&b.Energy, now.SpecificHeat/old.SpecificHeat, books)
	}
	if b.Derived[conductivity] && old.Conductivity > 0 && now.Conductivity > 0 {
		b.Conductivity *= now.Conductivity / old.Conductivity
	}
	if b.Derived[emissivity] && old.Emissivity != now.Emissivity {
		b.Emissivity = now.Emissivity
	}
}
