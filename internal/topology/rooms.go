package topology

import (
	"slices"

	"github.com/plenum/plenum/internal/store"
)

// Room is cells joined by open faces. A doorway is a room of one cell.
type Room struct {
	Cells  int       `save:"cells,0.."` // 0 for an unused entry
	Bounds store.Box `save:"bounds"`    // may be larger than the room after it has lost cells
}

func (m *Map) newRoom() int32 {
	if len(m.freeRooms) == 0 {
		m.freeRooms = append(m.freeRooms, int32(len(m.Rooms)))
		m.Rooms = append(m.Rooms, Room{})
		m.RoomLog.Reserve(len(m.Rooms))
	}
	id := m.freeRooms[len(m.freeRooms)-1]
	m.freeRooms = m.freeRooms[:len(m.freeRooms)-1]
	m.listener.RoomAdded(id)
	m.LogRoom(id, store.Created)
	return id
}

func (m *Map) deleteRoom(id int32, heir int) {
	m.listener.RoomRemoved(id, heir)
	m.RoomLog.Forget(int(id))
	m.Rooms[id], m.freeRooms = Room{}, append(m.freeRooms, id)
}

func (m *Map) needsRoom(i int) bool {
	return m.Flags[i]&HoldsGas != 0 && !m.IsOutside(i)
}

// flood moves i to a room, with every cell of its old room that it is joined to.
func (m *Map) flood(i int, id int32) {
	room, from := &m.Rooms[id], m.RoomOf[i]
	var buffer [6]Link
	front, next := append(m.fronts[0][:0], int32(i)), m.fronts[1]
	m.RoomOf[i] = id
	for ; len(front) > 0; front, next = next, front {
		next = next[:0]
		room.Cells += len(front)
		for _, cell := range front {
			if p := m.Pos(int(cell)); !room.Bounds.Contains(p) {
				room.Bounds = room.Bounds.Union(store.CellBox(p))
			}
			for _, link := range m.Links(int(cell), FaceJoined, &buffer) {
				if m.RoomOf[link.Other] == from {
					m.RoomOf[link.Other] = id
					next = append(next, link.Other)
				}
			}
		}
	}
	m.fronts = [2][]int32{front, next}
}

// RemoveRooms deletes them all.
func (m *Map) RemoveRooms() {
	for id := range m.Rooms {
		if m.Rooms[id].Cells > 0 {

			m.deleteRoom(int32(id), m.CellsOf(int32(id)).First())
		}
	}
	clear(m.RoomOf)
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
func (m *Map) CellsOf(id int32) Cells {
	cells, b := m.cells[:0], m.Rooms[id].Bounds
	width := b.Size().X
	for p := range b.RowStarts().Cells {
		start := m.Index(p)
		for x, room := range m.RoomOf[start : start+width] {
			if i, last := int32(start+x), len(cells)-1; room == id && last >= 0 && cells[last][1] == i {
				cells[last][1]++
			} else if room == id {
				cells = append(cells, [2]int32{i, i + 1})
			}
		}
	}
	m.cells = cells
	return cells
}

// Outline is where a room lies, and what borders it.
type Outline struct {
	Openings []Link // faces to other rooms and outsides that are open or could open
	Chunks   []int32
}

// Survey fills in a room's outline, and shrinks its Bounds to fit. It reports whether the room is a plain box.
func (m *Map) Survey(id int32, cells Cells, o *Outline) (plain bool) {
	room := &m.Rooms[id]
	room.Bounds, o.Openings, o.Chunks = store.Box{}, o.Openings[:0], o.Chunks[:0]
	for _, run := range cells {
		first, last := int(run[0]), int(run[1])-1
		room.Bounds = room.Bounds.Union(store.CellBox(m.Pos(first))).Union(store.CellBox(m.Pos(last)))
		for chunk, end := m.ChunkOf(first), m.ChunkOf(last); chunk <= end; chunk++ {
			o.Chunks = append(o.Chunks, int32(chunk))
		}
	}
	slices.Sort(o.Chunks)
	o.Chunks = slices.Compact(o.Chunks)

	o.Openings, plain = m.AppendOpenings(o.Openings, id, cells)
	return plain && m.Axes == 2 && room.Cells == room.Bounds.Len()
}

// AppendOpenings appends a room's Outline.Openings to some others, and reports whether it is free of barriers.
func (m *Map) AppendOpenings(openings []Link, id int32, cells Cells) (_ []Link, unbarred bool) {
	const inner = FaceJoined<<store.East | FaceJoined<<store.South
	var buffer [6]Link
	unbarred = true
	for i := range cells.All {
		if m.Faces[i]&m.Faces[i-1]&m.Faces[i-m.Stride]&inner == inner && m.Axes == 2 {
			continue
		}
		for _, link := range m.Links(i, FaceOpen|FaceDoorway|FaceBarred, &buffer) {
			faces := m.Faces[link.Owner()] >> link.Axis
			unbarred = unbarred && faces&FaceBarred == 0
			if faces&(FaceOpen|FaceDoorway) != 0 && m.RoomOf[link.Other] != id {
				openings = append(openings, link)
			}
		}
	}
	return openings, unbarred
}

// CountRooms returns how many there are.
func (m *Map) CountRooms() int { return len(m.Rooms) - 1 - len(m.freeRooms) }
