package grid

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/matter"
)

// GroupLaw decides what a group can take without being suspended.
type GroupLaw interface {
	// Flows reports whether gas moves at all.
	Flows() bool
	// Upsets reports whether a change to one cell is too much for its room to
	// share at once. It is told of changes to ungrouped rooms too.
	Upsets(room *Room, cell, change *Sample) bool
	// Absorbs reports whether a group can share at once the gas that a door gives or takes beside a cell.
	Absorbs(room *Room, cell, parcel *Sample) bool
	// UpsetByHeat is the same for conduction. uneven is the kelvin by which
	// cells were warmed more or less than the mean, summed over them.
	UpsetByHeat(room *Room, mean, uneven float64) bool
}

// wholeCell is a cell's volume in the whole parts by which a group's gas is divided.
const wholeCell = 1 << 20

// driftKelvin is how far a group's temperature may move before heat is told.
const driftKelvin = 0.005

// GroupOf returns a cell's room if that is grouped, else nil.
func (g *Grid) GroupOf(i int) *Room {
	if g.groups > 0 && g.Rooms[g.RoomOf[i]].Grouped { // the first test saves a cache miss
		return &g.Rooms[g.RoomOf[i]]
	}
	return nil
}

// MeanOf returns the quanta of one of Grid.Gas in one cell's volume of a group's gas.
func (r *Room) MeanOf(plane int) float64 { return r.means[plane] }

// SqueezeAt returns a cell's volume over its gas's.
func (g *Grid) SqueezeAt(i int) float64 {
	if g.Squeeze == nil {
		return 1
	}
	return g.Squeeze[i]
}

func (g *Grid) weight(i int) uint64 { return weightOf(g.SqueezeAt(i)) }

func weightOf(squeeze float64) uint64 { return uint64(GroupedVolume(squeeze) * wholeCell) }

// GroupedVolume returns what a cell adds to its group's Volume. It rounds up, so that the
// cell never reads as having more of the gas than it can give. Sums of these are exact.
func GroupedVolume(squeeze float64) float64 { return float64(math.Ceil(wholeCell/squeeze) / wholeCell) }

// Survey brings a room's Bounds, Volume, Openings, Chunks and Resistance up to date, given CellsOf.
func (g *Grid) Survey(id int32, cells Cells) {
	room := &g.Rooms[id]
	room.Bounds, room.weight = Box{}, 0
	room.Openings, room.Chunks = room.Openings[:0], room.Chunks[:0]
	var buffer [6]Link
	const inner = FaceJoined<<East | FaceJoined<<South
	plain := g.Axes == 2
	for _, run := range cells {
		first, last := int(run[0]), int(run[1])-1
		room.Bounds = room.Bounds.Union(CellBox(g.Pos(first))).Union(CellBox(g.Pos(last)))
		for chunk, end := g.ChunkOf(first), g.ChunkOf(last); chunk <= end; chunk++ {
			room.Chunks = append(room.Chunks, int32(chunk))
		}
	}
	for i := range cells.All {
		room.weight += g.weight(i)
		if g.Faces[i]&g.Faces[i-1]&g.Faces[i-g.Stride]&inner == inner && g.Axes == 2 {
			continue
		}
		for _, link := range g.Links(i, FaceOpen|FaceDoorway|FaceBarred, &buffer) {
			plain = plain && g.Faces[link.Owner()]&(FaceBarred<<link.Axis) == 0
			if g.Faces[link.Owner()]&((FaceOpen|FaceDoorway)<<link.Axis) != 0 && g.RoomOf[link.Other] != id {
				room.Openings = append(room.Openings, link)
			}
		}
	}
	slices.Sort(room.Chunks)
	room.Chunks = slices.Compact(room.Chunks)
	room.Volume, room.Resistance = float64(room.weight)/wholeCell, 0
	if !plain || room.Cells < room.Bounds.Len() {
		room.Resistance = g.resistance(id, cells)
	}
}

// Group gathers the gas of a room that has just been surveyed into one mixture.
func (g *Grid) Group(id int32, cells Cells) {
	room := &g.Rooms[id]
	gather := func(total *matter.Wide, plane []float64) {
		for i := range cells.All {
			total.Gain(plane[i])
			plane[i] = 0
		}
	}
	for k := range g.Gas {
		gather(&room.Amounts[k], g.Gas[k].Cells)
	}
	gather(&room.Energy, g.Energy)
	gather(&room.Energy, g.Stir)
	if room.Energy.IsNegative() { // only a trace of gas can owe more than it has
		g.Stir[cells.First()], room.Energy = room.Energy.Float(), matter.Wide{}
	}
	for i := range cells.All {
		for axis := range g.Axes {
			g.Wind[axis][i] = 0
		}
	}
	for _, link := range room.Openings {
		g.Wind[link.Axis][link.Owner()] = 0
	}
	room.Grouped, g.groups = true, g.groups+1
	g.Ungrouped.Remove(int(id))
	g.GroupChanged(id)
	g.noteRegrouped(room)
}

// Suspend returns a group's gas to its cells. It does nothing to any other room.
func (g *Grid) Suspend(id int32) {
	room := &g.Rooms[id]
	if !room.Grouped {
		return
	}
	cells := g.CellsOf(id)
	scatter := func(total *matter.Wide, plane []float64) {
		whole := *total
		usual := whole.MulDiv(wholeCell, room.weight)
		for i := range cells.All {
			share := usual
			if w := g.weight(i); w != wholeCell {
				share = whole.MulDiv(w, room.weight)
			}
			plane[i] += share.Float()
			*total = total.Sub(share)
		}
	}
	for k := range g.Gas {
		scatter(&room.Amounts[k], g.Gas[k].Cells)
	}
	scatter(&room.Energy, g.Energy)
	room.Grouped, g.groups = false, g.groups-1
	g.Ungrouped.Add(int(id))
	g.Restless.Remove(int(id))
	g.noteRegrouped(room)
	for _, link := range room.Openings {
		if g.Openness(link.Owner(), link.Axis) > 0 {
			g.Touched.Add(g.ChunkOf(int(link.Cell)))
		}
	}
}

func (g *Grid) noteRegrouped(room *Room) {
	for _, chunk := range room.Chunks {
		if room.Grouped {
			g.Groups[chunk]++
		} else {
			g.Groups[chunk]--
		}
		g.Refaced.Add(int(chunk))
		g.MarkChanged(int(chunk))
	}
}

// GroupChanged must follow every change to a group's Amounts, Energy or volume.
func (g *Grid) GroupChanged(id int32) {
	room := &g.Rooms[id]
	was := room.Mean
	room.Volume = float64(room.weight) / wholeCell
	room.Mean = GasState{Energy: room.Energy.Float() / room.Volume}
	room.means = room.means[:0]
	for k, amount := range room.Amounts {
		n := amount.Float() / room.Volume
		room.means = append(room.means, n)
		room.Mean.Moles += n
		room.Mean.Capacity += float64(n * g.Gas[k].Capacity)
	}
	g.Version++
	room.Changed = g.Version
	for _, inbox := range g.inboxes {
		inbox.Groups.Add(int(id))
	}
	g.Restless.Add(int(id))
	if now := g.GasTemperature(room.Mean); math.Abs(now-room.heatSeen) > driftKelvin && now > g.HeatIgnores {
		room.heatSeen = now
		set := g.setForWarming(now - g.GasTemperature(was))
		for _, chunk := range room.Chunks {
			set.Add(int(chunk))
		}
	}
}

// AddToGroup changes a group's gas, and never suspends it.
func (g *Grid) AddToGroup(id int32, gas *matter.Stock) {
	room := &g.Rooms[id]
	for _, a := range gas.Amounts {
		at := g.planeFor(a.Species)
		room.Amounts[at] = room.Amounts[at].Add(a.Quanta)
	}
	room.Energy = room.Energy.Add(gas.Energy)
	g.GroupChanged(id)
}

// ReadGroups fills three rows with what the cells from i on have as their part of
// a group's gas, which is nothing for any other cell.
func (g *Grid) ReadGroups(i int, moles, capacity, energy []float64) {
	if g.groups == 0 {
		clear(moles)
		clear(capacity[:len(moles)])
		clear(energy[:len(moles)])
		return
	}
	var part GasState
	last, squeeze := int32(0), 1.0
	for x, id := range g.RoomOf[i : i+len(moles)] {
		if id != last || g.SqueezeAt(i+x) != squeeze {
			if last, squeeze, part = id, g.SqueezeAt(i+x), (GasState{}); g.Rooms[id].Grouped {
				part = g.GasAt(i + x)
			}
		}
		moles[x], capacity[x], energy[x] = part.Moles, part.Capacity, part.Energy
	}
}

// SuspendAll ungroups every room.
func (g *Grid) SuspendAll() {
	for id := range g.Rooms {
		g.Suspend(int32(id))
	}
}
