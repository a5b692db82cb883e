package grid

import "github.com/plenum/plenum/internal/matter"

// Room is cells joined by open faces. A doorway is a room of one cell.
type Room struct {
	Cells   int // 0 for an unused entry
	Bounds  Box // may be larger than the room after it has lost cells
	Grouped bool

	// All of a group's gas; otherwise what did not divide among the cells.
	Amounts []matter.Wide // in the order of Grid.Gas
	Energy  matter.Wide

	// These hold while the room is grouped.
	Mean     GasState  // of one cell's volume of its gas
	means    []float64 // likewise, in the order of Grid.Gas
	Volume   float64   // of its gas, in cells
	Openings []Link    // faces to other rooms and outsides that are open or could open
	Chunks   []int32
	Changed  uint64  // as Notes.Changed
	weight   uint64  // Volume in whole parts
	heatSeen float64 // its temperature when heat was last told

	// Resistance is how uneven a steady source at its far end leaves it, over the difference
	// that it would drive across one face. It is 0 for a plain box, and stale after an edit.
	Resistance float64
	Witness    [2]int32 `keep:"cell"` // two cells that were too unlike for grouping
	Strain     Strain
}

// Strain is a GroupLaw's memory of what a room was given unevenly.
type Strain struct {
	Lasting, Pulse float64
	Tick           int64
}

func (g *Grid) newRoom() int32 {
	if len(g.freeRooms) == 0 {
		g.freeRooms = append(g.freeRooms, int32(len(g.Rooms)))
		g.Rooms = append(g.Rooms, Room{Amounts: make([]matter.Wide, len(g.Gas)), means: make([]float64, 0, len(g.Gas))})
		g.Restless.Reserve(len(g.Rooms))
	}
	id := g.freeRooms[len(g.freeRooms)-1]
	g.freeRooms = g.freeRooms[:len(g.freeRooms)-1]
	g.Ungrouped.Add(int(id))
	g.Newborn.Add(int(id))
	return id
}

// deleteRoom hands an ungrouped room's remainder to a cell and frees its entry.
func (g *Grid) deleteRoom(id int32, heir int) {
	room := &g.Rooms[id]
	for k, left := range room.Amounts {
		g.Gas[k].Cells[heir] += left.Float()
	}
	g.Energy[heir] += room.Energy.Float()
	clear(room.Amounts)
	*room = Room{Amounts: room.Amounts, means: room.means[:0], Openings: room.Openings[:0], Chunks: room.Chunks[:0]}
	g.Ungrouped.Remove(int(id))
	g.Newborn.Remove(int(id))
	g.freeRooms = append(g.freeRooms, id)
}

func (g *Grid) needsRoom(i int) bool {
	return g.Flags[i]&HoldsGas != 0 && g.Flags[i].Kind() != Outside
}

// flood moves i to a room, with every cell of its old room that it is joined to.
func (g *Grid) flood(i int, id int32) {
	room, from := &g.Rooms[id], g.RoomOf[i]
	var buffer [6]Link
	front, next := append(g.fronts[0][:0], int32(i)), g.fronts[1]
	g.RoomOf[i] = id
	for ; len(front) > 0; front, next = next, front {
		next = next[:0]
		room.Cells += len(front)
		for _, cell := range front {
			if p := g.Pos(int(cell)); !room.Bounds.Contains(p) {
				room.Bounds = room.Bounds.Union(CellBox(p))
			}
			for _, link := range g.Links(int(cell), FaceJoined, &buffer) {
				if g.RoomOf[link.Other] == from {
					g.RoomOf[link.Other] = id
					next = append(next, link.Other)
				}
			}
		}
	}
	g.fronts = [2][]int32{front, next}
}

func (g *Grid) dissolveRooms() {
	for id := range g.Rooms {
		if g.Rooms[id].Cells > 0 {
			g.Suspend(int32(id))
			g.deleteRoom(int32(id), g.CellsOf(int32(id)).First())
		}
	}
	clear(g.RoomOf)
}

// findRooms fills a grid that has no rooms.
func (g *Grid) findRooms() {
	g.Rooms, g.freeRooms = []Room{{Amounts: make([]matter.Wide, len(g.Gas))}}, nil
	for i := range g.Cells {
		if g.RoomOf[i] == 0 && g.needsRoom(i) {
			g.flood(i, g.newRoom())
		}
	}
}

// Cells is a room's cells, as runs of adjacent indices in rising order.
type Cells [][2]int32

// First returns the least index.
func (c Cells) First() int { return int(c[0][0]) }

// All yields the indices.
func (c Cells) All(yield func(int) bool) {
	for _, run := range c {
		for i := run[0]; i < run[1]; i++ {
			if !yield(int(i)) {
				return
			}
		}
	}
}

// CellsOf lists a room's cells. The list is good until the next call.
func (g *Grid) CellsOf(id int32) Cells {
	cells, b := g.cells[:0], g.Rooms[id].Bounds
	starts, width := b, b.Size().X
	starts.Max.X = b.Min.X + 1
	for p := range starts.Cells {
		start := g.Index(p)
		for x, room := range g.RoomOf[start : start+width] {
			if i, last := int32(start+x), len(cells)-1; room == id && last >= 0 && cells[last][1] == i {
				cells[last][1]++
			} else if room == id {
				cells = append(cells, [2]int32{i, i + 1})
			}
		}
	}
	g.cells = cells
	return cells
}
