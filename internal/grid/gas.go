package grid

import (
	"slices"

	"github.com/plenum/plenum/internal/matter"
)

// GasState is the sums over some gas, in quanta.
type GasState struct{ Moles, Capacity, Energy float64 }

// GasAt returns the gas in a cell, or the cell's part of its group's.
func (g *Grid) GasAt(i int) GasState {
	if room := g.GroupOf(i); room != nil {
		volume := 1 / g.SqueezeAt(i)
		return GasState{float64(room.Mean.Moles * volume), float64(room.Mean.Capacity * volume), float64(room.Mean.Energy * volume)}
	}
	s := GasState{Energy: g.Energy[i]}
	for k := range g.Gas {
		n := g.Gas[k].Cells[i]
		s.Moles += n
		s.Capacity += float64(n * g.Gas[k].Capacity)
	}
	return s
}

// AmountAt is GasAt for the gas in one plane.
func (g *Grid) AmountAt(i, plane int) float64 {
	if room := g.GroupOf(i); room != nil {
		return room.means[plane] / g.SqueezeAt(i)
	}
	return g.Gas[plane].Cells[i]
}

// GasMass returns the kg of a cell's gas.
func (g *Grid) GasMass(i int) (kilograms float64) {
	for k := range g.Gas {
		kilograms += float64(g.AmountAt(i, k) * g.Gas[k].Mass)
	}
	return kilograms
}

// GasTemperature returns kelvin, or 0 for a trace of gas.
func (g *Grid) GasTemperature(s GasState) float64 {
	if s.Moles < g.Trace {
		return 0
	}
	return s.Energy / s.Capacity
}

// Product returns P·V in quanta of energy, or 0 for a trace of gas.
func (g *Grid) Product(s GasState) float64 {
	if s.Moles < g.Trace {
		return 0
	}
	return s.Moles * g.R * s.Energy / s.Capacity
}

// PressureAt returns quanta of energy per cell volume; see Pascal.
func (g *Grid) PressureAt(i int) float64 { return float64(g.Product(g.GasAt(i)) * g.SqueezeAt(i)) }

// Sample is a cell's gas, or a change to it, in the order of Grid.Gas.
type Sample struct {
	GasState
	Amounts []float64
	Squeeze float64
}

// Sample reads a cell's gas as GasAt does.
func (g *Grid) Sample(i int, s *Sample) {
	s.GasState, s.Squeeze = g.GasAt(i), g.SqueezeAt(i)
	s.Amounts = slices.Grow(s.Amounts[:0], len(g.Gas))[:len(g.Gas)]
	if room := g.GroupOf(i); room != nil && s.Squeeze == 1 {
		copy(s.Amounts, room.means)
		return
	}
	for k := range s.Amounts {
		s.Amounts[k] = g.AmountAt(i, k)
	}
}

// sampleStock reads a stock whose gases all have planes.
func (g *Grid) sampleStock(stock *matter.Stock, s *Sample) {
	*s = Sample{GasState{Energy: stock.Energy.Float()}, s.Amounts[:0], 1}
	for _, plane := range g.Gas {
		n := stock.Of(plane.Species).Float()
		s.Amounts = append(s.Amounts, n)
		s.Moles += n
		s.Capacity += float64(n * plane.Capacity)
	}
}

// Scale multiplies every amount and the energy.
func (s *Sample) Scale(by float64) {
	for k := range s.Amounts {
		s.Amounts[k] *= by
	}
	s.GasState = GasState{float64(s.Moles * by), float64(s.Capacity * by), float64(s.Energy * by)}
}

// Shift adds sign times some whole quanta to a cell, to its group, or to the
// ledger if it is an outside. It never suspends a group.
func (g *Grid) Shift(i int, amounts []float64, energy, sign float64) {
	switch room := g.GroupOf(i); {
	case room != nil:
		for k, n := range amounts {
			room.Amounts[k].Gain(sign * n)
		}
		room.Energy.Gain(sign * energy)
		g.GroupChanged(g.RoomOf[i])
	case g.Flags[i].Kind() == Outside:
		line := g.OutsideLine(i)
		for k, n := range amounts {
			line.Gain(g.Gas[k].Species, matter.Whole(-sign*n))
		}
		line.Energy.Gain(-sign * energy)
	default:
		before := g.GasTemperature(g.GasAt(i))
		for k, n := range amounts {
			g.Gas[k].Cells[i] += float64(sign * n)
		}
		g.Energy[i] += float64(sign * energy)
		chunk := g.ChunkOf(i)
		g.Touched.Add(chunk)
		g.noteWarming(chunk, g.GasTemperature(g.GasAt(i))-before)
	}
}

func (g *Grid) viewGas(i int, into *matter.Stock) {
	if room := g.GroupOf(i); room != nil {
		w := g.weight(i)
		for k, amount := range room.Amounts {
			into.Gain(g.Gas[k].Species, amount.MulDiv(w, room.weight))
		}
		into.Energy = room.Energy.MulDiv(w, room.weight)
		return
	}
	viewPlanes(g.Gas, g.Energy, i, into)
}

func viewPlanes(planes []Plane, energy []float64, i int, into *matter.Stock) {
	for _, plane := range planes {
		into.Gain(plane.Species, matter.Whole(plane.Cells[i]))
	}
	into.Energy = matter.Whole(energy[i])
}

// changeGas first suspends the cell's group if the change is too much for it.
func (g *Grid) changeGas(i int, change *matter.Stock) {
	for _, a := range change.Amounts {
		g.planeFor(a.Species)
	}
	g.sampleStock(change, &g.change)
	if id := g.RoomOf[i]; id != 0 {
		g.Sample(i, &g.before)
		if g.Grouping.Upsets(&g.Rooms[id], &g.before, &g.change) {
			g.Suspend(id)
		}
	}
	if g.Flags[i]&Flooded != 0 && g.change.Moles > 0 { // bubbles
		g.Spilt.Add(g.ChunkOf(i))
	}
	g.Shift(i, g.change.Amounts, g.change.Energy, 1)
}
