package grid

import (
	"slices"
)

// Faces holds a few bits about each face that a cell owns.
type Faces uint16

// Shift these left by an Axis.
const (
	FaceOpen    Faces = 1 << (3 * iota) // gas can cross
	FaceJoined                          // the two cells are of one room
	facePartial                         // the open fraction is in Grid.partial
	FaceBarred                          // a barrier stands on it, open or shut
	// FaceDoorway marks a face that can open or shut without changing any room.
	FaceDoorway
)

// Link is a face seen from one of its cells.
type Link struct {
	Cell, Other int32 `keep:"cell"`
	Axis        Axis
}

// Owner returns the cell that owns the face.
func (l Link) Owner() int { return int(min(l.Cell, l.Other)) }

// Links returns the faces of a cell that have any bit of kinds set.
func (g *Grid) Links(i int, kinds Faces, buffer *[6]Link) []Link {
	links := buffer[:0]
	for axis := range g.Axes {
		step := g.Step[axis]
		if g.Faces[i]&(kinds<<axis) != 0 {
			links = append(links, Link{int32(i), int32(i + step), axis})
		}
		if i >= step && g.Faces[i-step]&(kinds<<axis) != 0 {
			links = append(links, Link{int32(i), int32(i - step), axis})
		}
	}
	return links
}

// Openness returns the fraction of a face that gas can cross.
func (g *Grid) Openness(i int, axis Axis) float64 {
	switch faces := g.Faces[i] >> axis; {
	case faces&FaceOpen == 0:
		return 0
	case faces&facePartial == 0:
		return 1
	}
	return float64(g.partial[3*i+int(axis)])
}

// Passage returns a face's Openness, narrowed to the lesser of its cells' gas
// volumes. Without that, a nearly flooded cell would pump itself up.
func (g *Grid) Passage(i int, axis Axis) float64 {
	open := g.Openness(i, axis)
	if g.Squeeze != nil && open > 0 {
		open /= max(g.Squeeze[i], g.Squeeze[i+g.Step[axis]])
	}
	return open
}

// HolesNear reports whether a chunk, or one beside it, is open to the level above.
func (g *Grid) HolesNear(chunk int) bool {
	for n := range 9 {
		if near := g.ChunkBeside(chunk, n%3-1, n/3-1, 0); near >= 0 && g.holes[near] > 0 {
			return true
		}
	}
	return false
}

// aperture returns the m² through which gas can enter a cell on each side.
func (g *Grid) aperture(i int) float64 {
	area := g.gap(g.BarriersOver(i))
	if g.Flags[i]&Shut != 0 {
		area = min(area, g.cracks[g.Pos(i)])
	}
	return area
}

// LiquidOpening returns the share of a face that liquid can cross. A wall's crack is no face; see CrackThrough.
func (g *Grid) LiquidOpening(i int, axis Axis) float64 {
	j := i + g.Step[axis]
	a, b := g.Flags[i], g.Flags[j]
	switch {
	case a == 0 || b == 0 || (a|b)&Shut != 0 || axis == Up && b&Hole == 0 || a.Kind() == Outside && b.Kind() == Outside:
		return 0
	case (a|b)&Shuttered == 0 && g.Faces[i]&(FaceBarred<<axis) == 0:
		return 1
	}
	return min(min(g.aperture(i), g.aperture(j), g.gap(g.BarriersOn(i, axis)))/g.FaceArea(axis), 1)
}

// CrackThrough returns the m² that a shut cell leaves open from one side to the other.
func (g *Grid) CrackThrough(i int, axis Axis) float64 {
	before := i - g.Step[axis]
	return min(g.aperture(before), g.aperture(i), g.aperture(i+g.Step[axis]), g.gap(g.BarriersOn(before, axis)), g.gap(g.BarriersOn(i, axis)))
}

// reface works out the bits of one face from the cells and barriers that meet there.
func (g *Grid) reface(i int, axis Axis) {
	j := i + g.Step[axis]
	if i < 0 || j >= g.Cells {
		return
	}
	was := g.Faces[i] >> axis
	if was&facePartial != 0 {
		delete(g.partial, 3*i+int(axis))
	}
	a, b := g.Flags[i], g.Flags[j]
	now := was & FaceBarred
	if a != 0 && b != 0 && (a|b)&(HoldsGas|Doorway) != 0 && (a.Kind() != Outside || b.Kind() != Outside) && (axis != Up || b&Hole != 0) {
		fraction := float32(0)
		switch {
		case (a|b)&Doorway != 0 || now != 0:
			now |= FaceDoorway
			if a&b&HoldsGas != 0 {
				area := min(g.aperture(i), g.aperture(j), g.gap(g.BarriersOn(i, axis)))
				fraction = float32(min(area/g.FaceArea(axis), 1))
			}
		case a&b&HoldsGas != 0:
			fraction = 1
			if a.Kind() != Outside && b.Kind() != Outside {
				now |= FaceJoined
			}
		}
		if fraction > 0 {
			now |= FaceOpen
		}
		if fraction > 0 && fraction < 1 {
			now |= facePartial
			g.partial[3*i+int(axis)] = fraction
		}
	}
	const all = FaceOpen | FaceJoined | facePartial | FaceBarred | FaceDoorway
	g.Faces[i] = g.Faces[i]&^(all<<axis) | now<<axis
	if axis == Up && (was^now)&FaceOpen != 0 {
		g.holes[g.ChunkOf(i)] += int16(now&FaceOpen) - int16(was&FaceOpen)
	}
	if now&FaceOpen == 0 {
		g.Wind[axis][i] = 0
	}
}

// refaceAround works out all six faces of a cell, and tells the systems.
func (g *Grid) refaceAround(i int) {
	var before, after [6]Link
	wasOpen := g.Links(i, FaceOpen, &before)
	for axis := range g.Axes {
		g.reface(i, axis)
		g.reface(i-g.Step[axis], axis)
	}
	g.noteShape(g.ChunkOf(i))
	g.noteSpiltAround(i)
	nowOpen := g.Links(i, FaceOpen, &after)
	drains, opened := g.IsSpace(i), g.IsSpace(i)
	for _, link := range nowOpen {
		g.noteNeighbour(int(link.Other))
		drains = drains || g.GasAt(int(link.Other)).Moles < g.Trace && !g.isSwinging(int(link.Other))
		opened = opened || !slices.Contains(wasOpen, link)
	}
	if drains && opened && !g.flooding && !g.noteBreach(i) {
		for _, link := range nowOpen {
			g.noteBreach(int(link.Other))
		}
	}
	for _, link := range wasOpen {
		g.noteNeighbour(int(link.Other))
	}
}

func (g *Grid) noteNeighbour(i int) {
	chunk := g.ChunkOf(i)
	g.Touched.Add(chunk)
	g.Refaced.Add(chunk)
	if g.GroupOf(i) != nil {
		g.Restless.Add(int(g.RoomOf[i]))
	}
}

// noteBreach records a cell that has been opened to a vacuum, and reports whether it has gas to lose.
func (g *Grid) noteBreach(i int) bool {
	const leastTraces = 1000 // about 100 Pa
	if g.Ticks == 0 || g.Flags[i].Kind() == Outside || g.GasAt(i).Moles < leastTraces*g.Trace {
		return false
	}
	if p := g.Pos(i); !slices.Contains(g.Breaches[max(len(g.Breaches)-6, 0):], p) {
		g.Breaches = append(g.Breaches, p)
	}
	return true
}
