package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// moves are parcels that wait until all of their batch are worked out, so that their order does not matter.
type moves struct {
	routes [][2]int32
	quanta []float64 // for each route: each liquid, then energy
}

// fillOf returns the share of a cell that its liquid takes, without its ice.
func (s *System) fillOf(i int) (fill float64) {
	for k := range s.liquids {
		fill += float64(s.liquids[k].Cells[i] * s.liquids[k].Fill)
	}
	return fill
}

// solidIn returns the share of a cell that its raised floor, ice and floaters take.
func (s *System) solidIn(i int) float64 {
	taken := s.g.BedAt(i) + s.iceIn(i)
	if s.g.Displaced != nil {
		taken += s.g.Displaced[i]
	}
	return taken
}

func (s *System) iceIn(i int) (fill float64) {
	for k := range s.ices {
		fill += float64(s.ices[k].Cells[i] * s.ices[k].Fill)
	}
	return fill
}

// usualDensity is that of water, in kg/m³.
const usualDensity = 1000

// figuresOf returns the density and viscosity of a cell's liquid, or those of the first liquid if it has none.
func (s *System) figuresOf(i int) (density, viscosity float64) {
	if len(s.liquids) == 0 {
		return usualDensity, 0
	}
	fill := 0.0
	for k := 0; k < len(s.liquids) && len(s.liquids) > 1; k++ {
		l := &s.liquids[k]
		part := float64(l.Cells[i] * l.Fill)
		fill, density, viscosity = fill+part, density+float64(part*l.density), viscosity+float64(part*l.viscosity)
	}
	if fill == 0 {
		return s.liquids[0].density, s.liquids[0].viscosity
	}
	return density / fill, viscosity / fill
}

// plan arranges to move a share of a cell's liquid.
func (s *System) plan(from, to int, share float64) {
	m := &s.moves
	m.routes = append(m.routes, [2]int32{int32(from), int32(to)})
	for k := range s.liquids {
		m.quanta = append(m.quanta, math.Trunc(s.liquids[k].Cells[from]*share))
	}
	m.quanta = append(m.quanta, math.Trunc(s.g.LiquidEnergy[from]*share))
}

// planOne arranges to move some of one liquid, by the share of a cell that it takes.
func (s *System) planOne(from, to, liquid int, fill float64) {
	m, capacity := &s.moves, 0.0
	quanta := min(math.Trunc(fill/s.liquids[liquid].Fill), s.liquids[liquid].Cells[from])
	if quanta == 0 {
		return
	}
	m.routes = append(m.routes, [2]int32{int32(from), int32(to)})
	for k := range s.liquids {
		m.quanta, capacity = append(m.quanta, 0), capacity+float64(s.liquids[k].Cells[from]*s.liquids[k].Capacity)
	}
	m.quanta[len(m.quanta)-len(s.liquids)+liquid] = quanta
	m.quanta = append(m.quanta, math.Trunc(s.g.LiquidEnergy[from]*min(quanta*s.liquids[liquid].Capacity/capacity, 1)))
}

// commit makes the planned moves.
func (s *System) commit() {
	g, m, count := s.g, &s.moves, len(s.liquids)
	for n, route := range m.routes {
		from, to, parcel := int(route[0]), int(route[1]), m.quanta[n*(count+1):]
		for k := range s.liquids {
			s.liquids[k].Cells[from] -= parcel[k]
			s.liquids[k].Cells[to] += parcel[k]
		}
		g.LiquidEnergy[from] -= parcel[count]
		g.LiquidEnergy[to] += parcel[count]
		if g.Flags[to].Kind() == grid.Outside {
			s.lose(to)
		}
	}
	m.routes, m.quanta = m.routes[:0], m.quanta[:0]
}

// lose books the liquid that has reached an outside cell.
func (s *System) lose(i int) {
	g := s.g
	line := g.OutsideLine(i)
	for k := range s.liquids {
		line.Gain(s.liquids[k].Species, matter.Whole(-s.liquids[k].Cells[i]))
		s.liquids[k].Cells[i] = 0
	}
	line.Energy.Gain(-g.LiquidEnergy[i])
	g.LiquidEnergy[i] = 0
}

// loan is the heat of a cell's ice.
type loan struct {
	cell   int
	quanta float64
}

// lendIce sets the heat of ice aside, so that only that of liquid moves.
func (s *System) lendIce() {
	g := s.g
	for c := s.awake.Next(0); c >= 0 && len(s.ices) > 0; c = s.awake.Next(c + 1) {
		g.MayPause()
		for i := range g.ChunkCells(c) {
			frozen := 0.0
			for k := range s.ices {
				frozen += float64(s.ices[k].Cells[i] * s.ices[k].Capacity)
			}
			if frozen > 0 {
				quanta := math.Trunc(g.LiquidEnergy[i] * min(frozen/g.LiquidAt(i).Capacity, 1))
				g.LiquidEnergy[i], s.loans = g.LiquidEnergy[i]-quanta, append(s.loans, loan{i, quanta})
			}
		}
	}
}

func (s *System) returnIce() {
	s.ShowIce(true)
	s.loans = s.loans[:0]
}

// ShowIce puts back any heat that is set aside, for readers during a pause, or sets it aside again.
func (s *System) ShowIce(shown bool) {
	for _, l := range s.loans {
		if shown {
			s.g.LiquidEnergy[l.cell] += l.quanta
		} else {
			s.g.LiquidEnergy[l.cell] -= l.quanta
		}
	}
}
