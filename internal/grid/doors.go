package grid

import (
	"slices"

	"github.com/plenum/plenum/internal/matter"
)

// A door is thin, but its cell holds as much gas as any other. If a door shoved
// that into the next cell, or opened on a vacuum, each use would be a blast. So
// it trades with a patch of the room on each side, up to this many steps deep.
const patchDepth = 12

// displace shares what a newly shut cell holds equally among those of its former
// neighbours that can take it. The remainder stays in the cell.
func (g *Grid) displace(i int, t *Tile, neighbours []Link) {
	if g.Flags[i]&Shut == 0 {
		return
	}
	if t.Gas.IsEmpty() && g.Flags[i]&HoldsGas == 0 {
		g.shareOut(Vessel{CellGas, ID(i)}, neighbours, t.Kind == Door)
	}
	var buffer [6]Link
	if g.SideView { // a face under water is not open to gas
		neighbours = buffer[:0]
		for axis := range Up {
			for _, j := range [2]int{i - g.Step[axis], i + g.Step[axis]} {
				if g.Flags[j] != 0 && g.aperture(j) > 0 && g.gap(g.BarriersOn(min(i, j), axis)) > 0 {
					neighbours = append(neighbours, Link{int32(i), int32(j), axis})
				}
			}
		}
	}
	if t.Liquid.IsEmpty() {
		g.shareOut(Vessel{CellLiquid, ID(i)}, neighbours, false)
	}
}

func (g *Grid) shareOut(from Vessel, neighbours []Link, gently bool) {
	var buffer [6]int32
	takers := buffer[:0]
	for _, link := range neighbours {
		if flags := g.Flags[link.Other]; flags&Shut == 0 || from.Kind == CellGas && flags&HoldsGas != 0 {
			takers = append(takers, link.Other)
		}
	}
	share := &g.portion
	g.View(from, share)
	if len(takers) == 0 || share.IsEmpty() {
		return
	}
	share.Divide(len(takers))
	for _, taker := range takers {
		if gently && g.Grouping.Flows() {
			g.spreadOver(int(taker), int(from.ID), share)
		} else {
			g.Pass(from, Vessel{from.Kind, ID(taker)}, g.whatFits(int(taker), share))
		}
	}
}

// whatFits returns the part of a parcel whose liquid has room in a cell.
func (g *Grid) whatFits(i int, parcel *matter.Stock) *matter.Stock {
	needed, left := g.TakenInCell(parcel), g.PourRoom(i)
	if needed <= left {
		return parcel
	}
	g.Select(&g.moved, parcel, left/needed, func(matter.Species) bool { return true })
	return &g.moved
}

// Pass moves a parcel between cells, unless the taker has no range left for it.
func (g *Grid) Pass(from, to Vessel, parcel *matter.Stock) {
	if g.inRange(to, parcel) {
		g.Change(to, parcel)
		parcel.Negate()
		g.Change(from, parcel)
		parcel.Negate()
	}
}

// patchAround returns the cells of i's room within some steps of it. It takes
// whole rings, so it favours no direction.
func (g *Grid) patchAround(i int) []int32 {
	room := g.RoomOf[i]
	patch := append(g.patch[:0], int32(i))
	g.RoomOf[i] = -1
	var buffer [6]Link
	for ring, depth := 0, 0; depth < patchDepth; depth++ {
		for end := len(patch); ring < end; ring++ {
			for _, link := range g.Links(int(patch[ring]), FaceJoined, &buffer) {
				if g.RoomOf[link.Other] != -1 {
					g.RoomOf[link.Other] = -1
					patch = append(patch, link.Other)
				}
			}
		}
	}
	for _, cell := range patch {
		g.RoomOf[cell] = room
	}
	g.patch = patch
	return patch
}

// spreadOver moves gas from a door's cell to the room beside it.
func (g *Grid) spreadOver(side, door int, gas *matter.Stock) {
	part := &g.moved
	part.CopyFrom(gas)
	if room := g.GroupOf(side); room != nil && g.takesQuietly(room, side, gas) {
		g.AddToGroup(g.RoomOf[side], part)
		part.Negate()
		g.Change(Vessel{CellGas, ID(door)}, part)
		return
	}
	patch := g.patchAround(side)
	part.Divide(len(patch))
	for _, cell := range patch {
		g.Pass(Vessel{CellGas, ID(door)}, Vessel{CellGas, ID(cell)}, part)
	}
}

// takesQuietly reports whether a group would hardly notice gas spread over a patch.
func (g *Grid) takesQuietly(room *Room, side int, gas *matter.Stock) bool {
	g.Sample(side, &g.before)
	g.sampleStock(gas, &g.change)
	return g.Grouping.Absorbs(room, &g.before, &g.change)
}

// planFill arranges to top a door's cell up to the mean density of the cells that it opens on.
func (g *Grid) planFill(door int) {
	var buffer [6]Link
	sides := g.Links(door, FaceOpen, &buffer)
	sides = slices.DeleteFunc(sides, func(l Link) bool {
		return g.Openness(l.Owner(), l.Axis) < 1 || g.isSwinging(int(l.Other))
	})
	var densities [6]float64
	for n, side := range sides {
		densities[n] = g.GasAt(int(side.Other)).Moles * g.SqueezeAt(int(side.Other))
	}
	slices.Sort(densities[:]) // so that the sum is the same in a mirror
	total := 0.0
	for _, density := range densities {
		total += density
	}
	held := float64(g.GasAt(door).Moles*g.SqueezeAt(door)) * float64(len(sides))
	if !g.Grouping.Flows() || total <= held {
		return
	}
	cells := (1 - held/total) / float64(len(sides)) / g.SqueezeAt(door) // of gas, from each side
	for _, side := range sides {
		g.planDraw(door, int(side.Other), cells)
	}
}

// makeDraws follows planFill. Doors and their sides can share cells, so every
// draw is worked out before any is made.
func (g *Grid) makeDraws() {
	for n := range g.draws {
		d := &g.draws[n]
		if !g.inRange(Vessel{CellGas, ID(d.door)}, &d.gas) || !g.canSpare(d.cell, &d.gas) {
			continue
		}
		g.Change(Vessel{CellGas, ID(d.door)}, &d.gas)
		d.gas.Negate()
		if g.GroupOf(d.cell) != nil {
			g.AddToGroup(g.RoomOf[d.cell], &d.gas)
		} else {
			g.Change(Vessel{CellGas, ID(d.cell)}, &d.gas)
		}
	}
	g.draws = g.draws[:0]
}

// canSpare reports whether a cell, or its group, still holds some gas that was part of it.
func (g *Grid) canSpare(i int, gas *matter.Stock) bool {
	if room := g.GroupOf(i); room != nil {
		g.RoomStock(room, &g.moved)
	} else {
		g.View(Vessel{CellGas, ID(i)}, &g.moved)
	}
	lacks := func(a matter.Amount) bool { return g.moved.Of(a.Species).Sub(a.Quanta).IsNegative() }
	return !g.moved.Energy.Sub(gas.Energy).IsNegative() && !slices.ContainsFunc(gas.Amounts, lacks)
}

// draw is gas that a door will take from a cell, or from that cell's group.
type draw struct {
	door, cell int
	gas        matter.Stock
}

// planDraw arranges to take some cells' worth of gas from the room around side.
// Adding the door's share to each divisor leaves the room and the door level.
func (g *Grid) planDraw(door, side int, cells float64) {
	plan := func(cell int, fraction float64) {
		g.draws = slices.Grow(g.draws, 1)[:len(g.draws)+1]
		d := &g.draws[len(g.draws)-1]
		d.door, d.cell = door, cell
		g.View(Vessel{CellGas, ID(cell)}, &g.moved)
		g.Select(&d.gas, &g.moved, fraction, func(matter.Species) bool { return true })
	}
	if room := g.GroupOf(side); room != nil {
		g.Sample(side, &g.before)
		g.Sample(side, &g.change)
		if g.change.Scale(cells); !g.Grouping.Absorbs(room, &g.before, &g.change) {
			g.Suspend(g.RoomOf[side])
		}
	}
	switch room := g.GroupOf(side); {
	case room != nil:
		size := float64(room.Cells)
		plan(side, cells*size/(size+cells))
	case g.Flags[side].Kind() == Outside:
		plan(side, cells)
	default:
		patch := g.patchAround(side)
		for _, cell := range patch {
			plan(int(cell), cells/(float64(len(patch))+cells))
		}
	}
}

// swing is a door that is opening or shutting, and its faces that were open before.
type swing struct {
	door  int
	links [6]Link
	open  int
}

func (g *Grid) isSwinging(i int) bool {
	_, found := slices.BinarySearchFunc(g.swinging, i, func(s swing, door int) int { return s.door - door })
	return found
}

// SetDoors opens or shuts the doors in some cells, all at one moment. The rooms beside them stay as they are.
func (g *Grid) SetDoors(doors []int, open bool) {
	for _, i := range doors {
		if open != (g.Flags[i]&Shut == 0) {
			s := swing{door: i}
			s.open = len(g.Links(i, FaceOpen, &s.links))
			g.swinging = append(g.swinging, s)
		}
	}
	slices.SortFunc(g.swinging, func(a, b swing) int { return a.door - b.door })
	g.swinging = slices.CompactFunc(g.swinging, func(a, b swing) bool { return a.door == b.door })
	for _, s := range g.swinging {
		i := s.door
		g.leaveRoom(i)
		door := Tile{Kind: Door, Open: open, Hole: g.Flags[i]&Hole != 0, Insulated: g.Flags[i]&Insulated != 0, Crack: g.Crack(i)}
		g.Flags[i] = flagsOf(&door).withShutter(g.Flags[i]&Shuttered != 0)
	}
	for _, s := range g.swinging {
		g.refaceAround(s.door)
		g.joinRoom(s.door)
	}
	for n := range g.swinging {
		if s := &g.swinging[n]; open {
			g.planFill(s.door)
		} else {
			g.displace(s.door, &Tile{Kind: Door}, s.links[:s.open])
		}
	}
	g.makeDraws()
	g.swinging = g.swinging[:0]
}

// SetBarrier opens or shuts a barrier. It displaces nothing.
func (g *Grid) SetBarrier(id ID, open bool) {
	b := g.Barriers.Get(id)
	if b.Open == open {
		return
	}
	b.Open = open
	i := g.Index(b.At)
	g.refaceAround(i)
	if g.GroupOf(i) != nil {
		g.Restless.Add(int(g.RoomOf[i]))
	}
	if open && b.Side == WholeCell && g.RoomOf[i] != 0 {
		g.planFill(i)
		g.makeDraws()
	}
}
