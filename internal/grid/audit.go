package grid

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Recount adds up everything in the world from the state itself. It also
// reports whether every count was whole, exact and not negative.
func (g *Grid) Recount() (total matter.Stock, sound bool) {
	sound = true
	count := func(plane []float64, least float64) (sum matter.Wide) {
		for i, n := range plane[:min(len(plane), g.Cells)] {
			if n == 0 || g.Flags[i].Kind() == Outside {
				continue
			}
			if n != math.Trunc(n) || !(n >= least && n < 1<<53) {
				sound = false
				continue
			}
			sum.Gain(n)
		}
		return sum
	}
	for _, planes := range [2][]Plane{g.Gas, g.Condensed} {
		for _, plane := range planes {
			total.Gain(plane.Species, count(plane.Cells, 0))
		}
	}
	total.Energy = count(g.Stir, -1<<53)
	for _, plane := range [3][]float64{g.Energy, g.LiquidEnergy, g.SolidEnergy} {
		total.Energy = total.Energy.Add(count(plane, 0))
	}
	add := func(s *matter.Stock) {
		total.Add(s)
		sound = sound && !s.Energy.IsNegative()
		for _, a := range s.Amounts {
			sound = sound && !a.Quanta.IsNegative()
		}
	}
	var held matter.Stock
	for r := range g.Rooms {
		g.RoomStock(&g.Rooms[r], &held)
		add(&held)
	}
	for _, c := range g.Containers.All {
		add(&c.Stock)
	}
	for n := range g.Spray {
		add(&g.Spray[n].Stock)
	}
	add(&g.Dust)
	for _, b := range g.Bodies.All {
		total.Energy.Gain(b.Energy)
		sound = sound && b.Energy >= 0 && b.Energy < 1<<53 && b.Energy == math.Trunc(b.Energy)
	}
	return total, sound
}

// RoomStock copies what a room holds outside its cells, which is all of a group's gas.
func (g *Grid) RoomStock(room *Room, into *matter.Stock) {
	into.Clear()
	for k, amount := range room.Amounts {
		into.Gain(g.Gas[k].Species, amount)
	}
	into.Energy = room.Energy
}

// Hash mixes in the state, however that lies in memory. A plane of zeros counts the same as none.
func (g *Grid) Hash(h *matter.Hash) {
	h.Word(uint64(g.Ticks))
	for i, flags := range g.Flags[:g.Cells] {
		if flags != 0 {
			h.Word(uint64(flags)<<32 | uint64(g.Faces[i])<<16 | uint64(g.Material[i]))
		}
	}
	mix := func(name int, plane []float64) {
		if plane == nil {
			return
		}
		number := uint64(name) << 32
		for start, length := range g.eachRun {
			for _, n := range plane[start : start+length] {
				if number++; n != 0 {
					h.Word(number)
					h.Float(n)
				}
			}
		}
	}
	for k, plane := range g.floatPlanes() {
		mix(1<<16+k, plane)
	}
	for _, planes := range [2][]Plane{g.Gas, g.Condensed} {
		for _, plane := range planes {
			mix(int(plane.Species), plane.Cells)
		}
	}
	var held matter.Stock
	for r := range g.Rooms {
		if g.RoomStock(&g.Rooms[r], &held); !held.IsEmpty() {
			h.Word(uint64(r))
			h.Stock(&held)
		}
	}
	for id, c := range g.Containers.All {
		h.Word(uint64(id))
		h.Stock(&c.Stock)
		h.Float(float64(c.Flame.Share))
	}
	for i, flame := range g.Flames[:min(len(g.Flames), g.Cells)] {
		if flame.Share > 0 {
			h.Word(uint64(g.Number(i)))
			h.Float(float64(flame.Share) + float64(flame.Kelvin))
		}
	}
	for id, b := range g.Bodies.All {
		h.Word(uint64(id))
		h.Word(uint64(g.Number(g.Index(b.Box.Min))))
		for _, figure := range [...]float64{b.Energy, b.Capacity, b.Power, b.Exhaust, b.Stored} {
			h.Float(figure)
		}
	}
	for n := range g.Spray {
		d := &g.Spray[n]
		h.Stock(&d.Stock)
		h.Word(uint64(g.Number(g.Index(d.Origin))))
		for axis := range d.Offset {
			h.Float(d.Offset[axis])
			h.Float(d.Velocity[axis])
		}
	}
	h.Stock(&g.Dust)
	for _, bond := range g.Bonds.All {
		h.Float(bond.Conductance)
	}
	for _, b := range g.Barriers.All {
		h.Float(b.Gap)
	}
}
