package liquid

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Gas gets out of the way of liquid far faster than the air's own flow could move it. So
// each pocket is compressed evenly, by its change in volume, and what then does not fit in
// some of its cells goes straight to those with room. A wave makes no blast and no wind.

// displaceGas follows a round.
func (s *System) displaceGas() {
	g, p := s.g, &s.pockets
	if s.side != nil {
		s.side.drain()
	}
	s.findPockets()
	g.EachRow(&s.awake, s.resqueeze)
	for n := range p.spaces {
		g.MayPauseAt(n)
		own := &p.spaces[n]
		if g.GroupOf(int(own.cell)) != nil && own.now != own.was {
			g.GroupChanged(g.RoomOf[own.cell])
		}
		pocket := &p.list[own.pocket]
		pocket.was, pocket.now, pocket.moved = pocket.was+own.was, pocket.now+own.now, pocket.moved || own.now != own.was
	}
	if len(g.Gas) > 0 {
		size := 2 * len(p.list) * (len(g.Gas) + 1)
		p.pools = slices.Grow(p.pools[:0], size)[:size]
		clear(p.pools)
		p.amounts = slices.Grow(p.amounts[:0], len(g.Gas)+1)[:len(g.Gas)+1]
		for _, part := range [...]func(*System, *space, *pocket){(*System).give, (*System).take, (*System).finish} {
			for n := range p.spaces {
				g.MayPauseAt(n)
				if pocket := &p.list[p.spaces[n].pocket]; pocket.moved && pocket.now > 0 {
					part(s, &p.spaces[n], pocket)
				}
			}
		}
		s.sweepDust()
		s.announceGas()
	}
	if s.side != nil {
		s.side.flood()
	}
}

// announceGas tells readers of the single cells whose gas made way, which may be in a chunk with no liquid.
func (s *System) announceGas() {
	g, p, last := s.g, &s.pockets, -1
	for n, own := range p.spaces {
		g.MayPauseAt(n)
		if i := int(own.cell); p.list[own.pocket].moved && g.ChunkOf(i) != last && g.GroupOf(i) == nil {
			last = g.ChunkOf(i)
			g.MarkChanged(last)
		}
	}
}

// resqueeze gives a row of a chunk its new volumes, and tells the other systems.
func (s *System) resqueeze(c, start int) {
	g := s.g
	var fills [grid.ChunkSize]float64
	for k := range g.Condensed {
		each := g.Condensed[k].Fill
		for x, n := range (*[grid.ChunkSize]float64)(g.Condensed[k].Cells[start:]) {
			fills[x] += float64(n * each)
		}
	}
	var changed, rewetted, single bool
	switch {
	case s.side == nil && len(g.Gas) == 0: // nothing has to make way
		_, changed, rewetted = g.ResqueezeRow(start, &fills)
		single = true
	case s.side == nil && g.IsOneGroup(start):
		var growth float64
		own := s.spaceOf(start)
		growth, changed, rewetted = g.ResqueezeRow(start, &fills)
		own.now += int64(growth * grains)
	default:
		changed, rewetted, single = s.resqueezeCells(start, &fills)
	}
	if !changed {
		return
	}
	g.MarkChanged(c)
	if g.Warmed.Add(c); rewetted || g.ExactLiquid {
		g.Rebuilt.Add(c)
	}
	if single {
		g.Refaced.Add(c)
	}
}

// resqueezeCells reports whether any cell has or had liquid, has another Wetness, or has changed outside a group.
func (s *System) resqueezeCells(start int, fills *[grid.ChunkSize]float64) (changed, rewetted, single bool) {
	g := s.g
	var own *space
	last := int32(0)
	for x, fill := range fills {
		i, id := start+x, g.RoomOf[start+x]
		bed, was := g.BedAt(i), g.Squeeze[i]
		squeeze, hasGas := grid.Squeezed(fill+bed), id != 0 && g.Flags[i]&grid.Shut == 0
		grouped := g.GroupOf(i) != nil
		if hasGas && (id != last || !grouped) {
			own, last = s.spaceOf(i), id
		}
		if hasGas && s.side != nil && s.side.isFull(i) {
			own.now -= volumeOf(was, grouped)
		} else if hasGas && squeeze != was {
			own.now += volumeOf(squeeze, grouped) - volumeOf(was, grouped)
		}
		if changed = changed || fill > 0 || squeeze != was; squeeze == was {
			continue
		}
		before := g.WetnessAt(i)
		g.SetSqueeze(i, squeeze)
		rewetted, single = rewetted || g.WetnessAt(i) != before, single || !grouped
	}
	return changed, rewetted, single
}

// volumeOf returns a cell's grains of gas, rounded as its space's were, so that a pocket that is flooded is left with none.
func volumeOf(squeeze float64, grouped bool) int64 {
	if grouped {
		return int64(grid.GroupedVolume(squeeze) * grains)
	}
	return int64(grains / squeeze)
}

// spare returns the grains by which a space is too small for its gas, once that is compressed. It is negative if there is room.
func spare(own *space, p *pocket) int64 {
	return int64(float64(own.was)*(float64(p.now)/float64(p.was))) - own.now
}

func (p *pockets) pool(own *space, size int) []matter.Wide {
	return p.pools[int(own.pocket)*size:][:size]
}

// give puts what does not fit in a space into its pocket's pool.
func (s *System) give(own *space, p *pocket) {
	g, amounts, i := s.g, s.pockets.amounts, int(own.cell)
	excess := spare(own, p)
	if excess < 0 {
		if p.wanted -= excess; -excess > p.most {
			p.most, p.ties = -excess, 0
		}
		if -excess == p.most {
			p.ties++
		}
	}
	if excess <= leastSpare {
		return
	}
	share, energy := float64(excess)/float64(excess+own.now), &amounts[len(g.Gas)]
	pool := s.pockets.pool(own, len(amounts))
	if room := g.GroupOf(i); room != nil {
		for k, amount := range room.Amounts {
			amounts[k] = amount.Share(min(share, 1-1e-15)).Float()
		}
		*energy = room.Energy.Share(min(share, 1-1e-15)).Float()
	} else {
		for k := range g.Gas {
			amounts[k] = math.Trunc(g.Gas[k].Cells[i] * share)
		}
		*energy = math.Trunc(g.Energy[i] * share)
		if stir := math.Trunc(g.Stir[i] * share); *energy+stir > 0 {
			g.Stir[i] -= stir
			pool[len(g.Gas)].Gain(stir)
		}
	}
	for k, n := range amounts {
		pool[k].Gain(n)
	}
	s.shift(i, amounts, -1)
}

// leastSpare is the grains that rounding alone can leave over.
const leastSpare = 2

// take gives a space that has room its part of the pool. The pool is charged later, so that every part is of the whole.
func (s *System) take(own *space, p *pocket) {
	want := -spare(own, p)
	if want <= 0 {
		return
	}
	amounts := s.pockets.amounts
	pool, share := s.pockets.pool(own, len(amounts)), float64(want)/float64(p.wanted)*(1-1e-14)
	taken := s.pockets.taken(own, len(amounts))
	for k := range amounts {
		amounts[k] = math.Trunc(pool[k].Float() * share)
		taken[k].Gain(amounts[k])
	}
	s.shift(int(own.cell), amounts, 1)
}

func (p *pockets) taken(own *space, size int) []matter.Wide {
	return p.pools[(len(p.list)+int(own.pocket))*size:][:size]
}

// finish hands what rounding left in the pool to the spaces that wanted most, and does the work of compression.
func (s *System) finish(own *space, p *pocket) {
	g, amounts, i := s.g, s.pockets.amounts, int(own.cell)
	if p.most > 0 && -spare(own, p) == p.most {
		pool, taken := s.pockets.pool(own, len(amounts)), s.pockets.taken(own, len(amounts))
		for k := range amounts {
			amounts[k] = pool[k].Sub(taken[k]).MulDiv(1, p.ties).Float()
		}
		s.shift(i, amounts, 1)
	}
	ratio := float64(p.was) / float64(p.now)
	if math.Abs(ratio-1) < 1e-9 {
		return
	}
	gas, cells := g.GasAt(i), 1.0
	if room := g.GroupOf(i); room != nil {
		gas, cells = room.Mean, room.Volume
	} else if math.Abs(ratio-1) > 1e-4 || g.Ticks%16 == 0 { // the rest of the room has yet to feel it
		g.Touched.Add(g.ChunkOf(i))
	}
	if gas.Moles >= g.Trace {
		lump := grid.Thermal{Energy: gas.Energy, Capacity: gas.Capacity, Headroom: max(grid.MostFluid-gas.Energy, 0)}
		clear(amounts)
		amounts[len(g.Gas)] = math.Trunc(lump.Accepts(s.law.warming(g, gas, ratio)) * cells)
		g.Ledger.On(matter.LineWork).Energy.Gain(amounts[len(g.Gas)])
		s.shift(i, amounts, 1)
	}
}

// sweepDust counts what finish could not divide, and any pool that no space wanted.
func (s *System) sweepDust() {
	g, p, size := s.g, &s.pockets, len(s.g.Gas)+1
	for n := range p.list {
		own := space{pocket: int32(n)}
		pool, taken := p.pool(&own, size), p.taken(&own, size)
		for k := range size {
			left := pool[k].Sub(taken[k])
			if ties := p.list[n].ties; ties > 0 {
				left = left.Sub(left.MulDiv(1, ties).MulDiv(ties, 1))
			}
			if k < len(g.Gas) {
				g.Dust.Gain(g.Gas[k].Species, left)
			} else {
				g.Dust.Energy = g.Dust.Energy.Add(left)
			}
		}
	}
}

// shift is Grid.Shift for each gas and then energy. For a single cell it tells no system.
func (s *System) shift(i int, amounts []float64, sign float64) {
	g := s.g
	if g.GroupOf(i) != nil {
		g.Shift(i, amounts[:len(g.Gas)], amounts[len(g.Gas)], sign)
		return
	}
	for k := range g.Gas {
		g.Gas[k].Cells[i] += float64(sign * amounts[k])
	}
	g.Energy[i] += float64(sign * amounts[len(g.Gas)])
}
