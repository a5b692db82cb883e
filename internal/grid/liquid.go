package grid

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// leastGasShare is the part of a cell or container that liquid never takes from the gas.
const leastGasShare = 1.0 / 1024

// GasRoom returns what liquid leaves of a volume.
func GasRoom(volume, liquid float64) float64 { return max(volume-liquid, volume*leastGasShare) }

// LiquidAt returns the sums over a cell's liquid and ice.
func (g *Grid) LiquidAt(i int) matter.Totals {
	var t matter.Totals
	for k := range g.Condensed {
		plane := &g.Condensed[k]
		n := plane.Cells[i]
		t.Condensed += n
		t.Capacity += float64(n * plane.Capacity)
		t.CondensedVolume += float64(n * plane.Volume)
		t.Energy = g.LiquidEnergy[i]
	}
	return t
}

// GasVolume returns the m³ that a cell leaves to its gas.
func (g *Grid) GasVolume(i int) float64 {
	if g.Squeeze == nil {
		return g.CellVolume()
	}
	return g.CellVolume() / g.Squeeze[i]
}

// WetDepth is the metres of liquid that cover a whole floor. No thinner film flows.
const WetDepth = 1e-3

// Rise returns the metres from the bottom of a cell to its top, along gravity.
func (g *Grid) Rise() float64 {
	if g.SideView {
		return g.CellWidth
	}
	return g.CellHeight
}

// FillAt returns the share of a cell that its liquid and ice take.
func (g *Grid) FillAt(i int) (fill float64) {
	for k := range g.Condensed {
		fill += float64(g.Condensed[k].Cells[i] * g.Condensed[k].Fill)
	}
	return fill
}

// DepthAt returns the metres of liquid and ice in a cell.
func (g *Grid) DepthAt(i int) float64 { return float64(g.FillAt(i) * g.Rise()) }

// Wetness is how much liquid lies in a cell, as far as heat has been told.
type Wetness uint8

// The degrees.
const (
	Dry     Wetness = iota
	Damp            // under WetDepth
	Covered         // by more than that
)

// WetnessAt goes by the room left to the gas, so it changes only when that does.
func (g *Grid) WetnessAt(i int) Wetness {
	return wetness(g.SqueezeAt(i), 1-g.BedAt(i), WetDepth/g.Rise())
}

// wetness is for a cell of which the floor leaves some share, and a film takes another.
func wetness(squeeze, left, film float64) Wetness {
	switch {
	case squeeze*(left-film) > 1:
		return Covered
	case squeeze*left > 1+1e-14:
		return Damp
	}
	return Dry
}

// BedAt returns the share of a cell that its raised floor takes.
func (g *Grid) BedAt(i int) float64 {
	if g.Bed == nil {
		return 0
	}
	return g.Bed[i]
}

// Hollow returns the m³ of a cell that are above its floor.
func (g *Grid) Hollow(i int) float64 { return float64(g.CellVolume() * (1 - g.BedAt(i))) }

// LiquidRoom returns the m³ of liquid that a cell could still take.
func (g *Grid) LiquidRoom(i int) float64 { return max(g.Hollow(i)-g.LiquidAt(i).CondensedVolume, 0) }

func (g *Grid) setBed(i int, bed float64) {
	if bed == g.BedAt(i) {
		return
	}
	if g.AllocateLiquid(); g.Bed == nil {
		g.Bed = NewPlane[float64](g)
	}
	g.Bed[i] = bed
	g.Suspend(g.RoomOf[i])
	g.Squeeze[i] = Squeezed(g.FillAt(i) + bed)
	g.noteShape(g.ChunkOf(i))
	g.noteSpiltAround(i)
}

// Squeezed returns Grid.Squeeze for a cell of which some share is taken.
func Squeezed(taken float64) float64 { return 1 / max(1-taken, leastGasShare) }

// SetSqueeze changes the room for a cell's gas, and tells no system. For a group, GroupChanged must follow.
func (g *Grid) SetSqueeze(i int, squeeze float64) {
	room := g.GroupOf(i)
	if room != nil {
		room.weight += weightOf(squeeze) - g.weight(i)
	}
	g.Squeeze[i] = squeeze
}

// IsOneGroup reports whether a chunk's row is all of one grouped room.
func (g *Grid) IsOneGroup(start int) bool {
	rooms := g.RoomOf[start:][:ChunkSize]
	return *(*[ChunkSize - 1]int32)(rooms) == *(*[ChunkSize - 1]int32)(rooms[1:]) && g.GroupOf(start) != nil
}

// ResqueezeRow is SetSqueeze for a row that IsOneGroup, or has none, given the share of each cell that liquid takes. It returns the
// cells of room that the group has gained; whether any cell has or had liquid; and whether one has another Wetness.
func (g *Grid) ResqueezeRow(start int, fills *[ChunkSize]float64) (growth float64, changed, rewetted bool) {
	squeezes, film, room := (*[ChunkSize]float64)(g.Squeeze[start:]), WetDepth/g.Rise(), g.GroupOf(start)
	for x, was := range squeezes {
		bed := g.BedAt(start + x)
		now := Squeezed(fills[x] + bed)
		if changed = changed || fills[x] > 0 || now != was; now == was {
			continue
		}
		if room != nil {
			growth += GroupedVolume(now) - GroupedVolume(was)
		}
		squeezes[x], rewetted = now, rewetted || wetness(now, 1-bed, film) != wetness(was, 1-bed, film)
	}
	if room != nil {
		room.weight += uint64(int64(growth * wholeCell))
	}
	return growth, changed, rewetted
}

// Pour is Change for a cell's liquid. It leaves it to the flow, in the next tick, to move the gas aside.
func (g *Grid) Pour(i int, change *matter.Stock) {
	if !g.Grouping.Flows() || g.Flags[i].Kind() == Outside || len(change.Amounts) == 0 {
		g.changeLiquid(i, change, false)
		return
	}
	g.addLiquid(i, change)
	g.Spilt.Add(g.ChunkOf(i))
}

// Seep is Change for a cell's liquid, when that happens a little on every tick. The
// volume left to the gas follows in steps, of at most 0.03 %, since each step is costly.
func (g *Grid) Seep(i int, change *matter.Stock) { g.changeLiquid(i, change, true) }

func (g *Grid) addLiquid(i int, change *matter.Stock) {
	before := g.LiquidAt(i)
	for _, a := range change.Amounts {
		at := g.planeFor(a.Species)
		g.Condensed[at].Cells[i] += a.Quanta.Float()
	}
	g.LiquidEnergy[i] += change.Energy.Float()
	chunk := g.ChunkOf(i)
	g.noteWarming(chunk, g.LiquidAt(i).Temperature()-before.Temperature())
	if g.ExactLiquid && len(change.Amounts) > 0 {
		g.Rebuilt.Add(chunk)
	}
}

func (g *Grid) changeLiquid(i int, change *matter.Stock, seeping bool) {
	if g.Flags[i].Kind() == Outside {
		change.Negate()
		g.OutsideLine(i).Add(change)
		change.Negate()
		return
	}
	if g.addLiquid(i, change); len(change.Amounts) > 0 {
		g.resqueeze(i, seeping)
	}
}

// resqueeze gives a cell's gas the room that its liquid leaves, at once and with no work.
func (g *Grid) resqueeze(i int, seeping bool) {
	fill, bed, was := g.FillAt(i), g.BedAt(i), g.Squeeze[i]
	squeeze, dry := Squeezed(fill+bed), Squeezed(bed)
	step := math.Abs(squeeze/was - 1)
	if g.Flags[i]&Flooded != 0 { // it has no gas to feel a small step
		step = math.Abs(1/squeeze - 1/was)
	}
	slight := step == 0 || seeping && !g.ExactLiquid && squeeze > dry && was > dry && step < min(max((was/dry-1)/4, 1e-6), 3e-4)
	const marks = 4096 // up a cell; the flow is told when the surface passes one
	if !seeping || !slight && fill*g.Rise() > WetDepth && int(marks/squeeze) != int(marks/was) {
		g.Spilt.Add(g.ChunkOf(i))
	}
	if slight {
		return
	}
	if step >= 0.01 {
		g.Suspend(g.RoomOf[i])
	}
	chunk, wetness := g.ChunkOf(i), g.WetnessAt(i)
	if g.SetSqueeze(i, squeeze); g.GroupOf(i) != nil {
		g.GroupChanged(g.RoomOf[i])
	} else if g.RoomOf[i] != 0 {
		g.Touched.Add(chunk)
		g.Refaced.Add(chunk)
	}
	if g.MarkChanged(chunk); !seeping || g.WetnessAt(i) != wetness {
		g.Rebuilt.Add(chunk)
	}
}

// noteSpiltAround tells liquid that a cell's faces have changed. A leak spans two of them.
func (g *Grid) noteSpiltAround(i int) {
	if g.Squeeze == nil {
		return
	}
	for axis := range g.Axes {
		for _, j := range [3]int{i - g.Step[axis], i, i + g.Step[axis]} {
			if j >= 0 && j < g.Cells && g.Flags[j] != 0 {
				g.Spilt.Add(g.ChunkOf(j))
			}
		}
	}
}

// SetFlooded shuts a cell to gas, or opens it again, and mends the rooms around it.
func (g *Grid) SetFlooded(i int, flooded bool) {
	g.flooding = true
	g.reshapeCell(i, func() {
		if g.Flags[i] &^= HoldsGas | Flooded; flooded {
			g.Flags[i] |= Flooded
		} else {
			g.Flags[i] |= HoldsGas
		}
	})
	g.flooding = false
}

// IsOpen reports whether a cell is one of the world's own, and not a wall or shut door.
func (g *Grid) IsOpen(i int) bool {
	return g.Flags[i]&Shut == 0 && (g.RoomOf[i] != 0 || g.Flags[i]&Flooded != 0)
}

// PourRoom returns the m³ that Pour can add to a cell. From the side, that is the room in its whole column.
func (g *Grid) PourRoom(i int) float64 {
	if !g.SideView || !g.Grouping.Flows() {
		return g.LiquidRoom(i)
	}
	room := 1 - g.FillAt(i)
	for above := i - g.Stride; room < 1 && g.LiquidOpening(above, South) == 1; above -= g.Stride {
		room += 1 - g.FillAt(above)
	}
	for below := i + g.Stride; room < 1 && g.LiquidOpening(below-g.Stride, South) == 1; below += g.Stride {
		room += 1 - g.FillAt(below)
	}
	return float64(min(max(room, 0), 1) * g.CellVolume())
}

// PressureUnder returns the Pa in the middle of a cell that is full of liquid, seen from the side.
// ok is false for any other. Until the flow has flooded it, that is the weight of its column.
func (g *Grid) PressureUnder(i int, gravity float64) (pascals float64, ok bool) {
	const full = 200 // its Squeeze
	if g.Flags[i]&Flooded != 0 && g.Submerged[i] > 0 {
		return g.Submerged[i], true
	}
	if !g.SideView || g.SqueezeAt(i) < full && g.Flags[i]&Flooded == 0 {
		return 0, false
	}
	for share := 0.5; ; i, share = i-g.Stride, 1 {
		for k := range g.Condensed {
			pascals += float64(g.Condensed[k].Cells[i] * g.Condensed[k].Mass * share * gravity / g.Footprint())
		}
		if share == 1 && g.SqueezeAt(i) < full || g.LiquidOpening(i-g.Stride, South) < 1 {
			return pascals + float64(g.PressureAt(i)*g.Pascal()), true
		}
	}
}
