package topology

import "github.com/plenum/plenum/internal/store"

// A crack is one orifice through any thickness of cracked walls and shut doors.

// Fluid is what is to pass through a face. A flooded cell stops only gas.
type Fluid uint8

// The fluids.
const (
	Gas Fluid = iota
	Liquid
)

// longestCrack is in cells. It keeps both ends of a crack within a chunk of each other.
const longestCrack = store.ChunkSize - 2

// IsCrack reports whether a cell is a wall or shut door that leaks.
func (m *Map) IsCrack(i int) bool { return m.Flags[i]&(Shut|HoldsGas) == Shut|HoldsGas }

// Reversed returns the same face, seen from its other cell.
func (l Link) Reversed() Link { return Link{l.Other, l.Cell, l.Axis} }

// Area returns the m² of a face that a fluid can cross. Liquid crosses none between levels.
func (m *Map) Area(l Link, fluid Fluid) float64 {
	if fluid == Gas {
		return float64(m.Openness(l.Owner(), l.Axis) * m.FaceArea(l.Axis))
	}
	a, b := int(l.Cell), int(l.Other)
	if l.Axis == store.Up || !m.IsCell(a) || !m.IsCell(b) || m.IsOutside(a) && m.IsOutside(b) {
		return 0
	}
	return min(m.aperture(a), m.aperture(b), m.gap(m.BarriersOn(l.Owner(), l.Axis)), m.FaceArea(l.Axis))
}

// Trace follows a fluid from a face through any cracks behind it. It returns the face by which
// that comes out, and the m² of the narrowest place, which are 0 if there is no way through.
func (m *Map) Trace(first Link, fluid Fluid) (last Link, area float64) {
	last, area = first, m.Area(first, fluid)
	for cells := 0; area > 0 && m.IsCrack(int(last.Other)); cells++ {
		var ok bool
		if last, ok = m.pastCrack(last, fluid); !ok || cells == longestCrack {
			return last, 0
		}
		area = min(area, m.Area(last, fluid))
	}
	return last, area
}

// pastCrack returns the face by which a fluid leaves a cracked cell: straight on, or else by the only other way.
func (m *Map) pastCrack(entry Link, fluid Fluid) (exit Link, ok bool) {
	straight := Link{entry.Other, 2*entry.Other - entry.Cell, entry.Axis}
	if straight.Other >= 0 && m.Area(straight, fluid) > 0 {
		return straight, true
	}
	ways := 0
	for axis := range m.Axes {
		for _, step := range [2]int{m.Step[axis], -m.Step[axis]} {
			way := Link{entry.Other, entry.Other + int32(step), axis}
			if axis != entry.Axis && way.Other >= 0 && m.Area(way, fluid) > 0 {
				exit, ways = way, ways+1
			}
		}
	}
	return exit, ways == 1
}
