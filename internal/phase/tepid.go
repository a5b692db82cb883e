package phase

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Liquid that is far from freezing and from boiling only evaporates, which takes minutes. So
// while sleeping is on, a chunk of it is looked at every few seconds, and chunks take turns.
const (
	tepidSeconds = 3
	tepidShare   = 0.02  // of the time that the air over it takes to grow damp
	tepidVapour  = 10000 // Pa: its greatest saturation pressure
	tepidAir     = 50000 // Pa: the least over it
)

type tepid struct {
	pools, idling grid.Set // the chunks that were last found tepid; those that are waiting for their turn
	judged        struct {
		room int32
		tick int64
		even bool
	}
	warmest []float64 // by substance: kelvin
}

// warmestTepid finds the kelvin at which a fluid's vapour reaches tepidVapour.
func (f *fluid) warmestTepid() float64 {
	if !f.boils {
		return math.Inf(1)
	}
	low, high := 0.0, f.CriticalTemperature
	for range 20 {
		if middle := float64((low + high) / 2); f.saturation(middle) < tepidVapour {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// tepidTicks returns the ticks between two looks at a tepid chunk.
func (v *vapour) tepidTicks() int64 {
	if !v.Sleep {
		return 1
	}
	return int64(max(min(tepidSeconds, tepidShare*v.g.Rise()/(surfaceSpeed*v.Speed))/v.g.Tick, 1))
}

// survey reports whether a chunk has liquid or ice, and whether that is all tepid.
func (v *vapour) survey(c int) (wet, isTepid bool) {
	type row = *[grid.ChunkSize]float64
	g, first := v.g, v.g.ChunkStart(c)
	for k := range g.Condensed {
		if !grid.IsBlank(g, g.Condensed[k].Cells, c) {
			if wet = true; g.Condensed[k].Species.Phase() == matter.Ice {
				return true, false
			}
		}
	}
	if !wet {
		return false, true
	}
	for start := first; start < first+grid.ChunkSize*g.Stride; start += g.Stride {
		var capacity [grid.ChunkSize]float64
		low, high, some := 0.0, math.Inf(1), false
		for k := range g.Condensed {
			plane, sum := &g.Condensed[k], 0.0
			for x, n := range row(plane.Cells[start:]) {
				capacity[x] += float64(n * plane.Capacity)
				sum += n
			}
			if sum == 0 {
				continue
			}
			substance := plane.Species.Substance()
			low, high, some = max(low, v.fluids[substance].MeltingPoint), min(high, v.warmest[substance]), true
		}
		if !some {
			continue
		}
		for x, energy := range row(g.LiquidEnergy[start:]) {
			if energy < low*capacity[x] || energy > high*capacity[x] {
				return true, false
			}
		}
		// Air evens out quickly, so a quarter of the cells stand for the rest.
		for x := (start - first) / g.Stride % 4; x < grid.ChunkSize; x += 4 {
			if i := start + x; capacity[x] > 0 && g.Flags[i]&grid.Flooded == 0 && g.PressureAt(i)*g.Pascal() < tepidAir {
				return true, false
			}
		}
	}
	return true, true
}

// evenly reports whether a cell's group can take its vapour at once, however much that is.
// It can if there is cool liquid in every chunk of the room, which then grows damp all over.
func (v *vapour) evenly(i int, saturated, moles float64) bool {
	const dampest = 0.03 // of the gas: water at 24 °C
	room := v.g.GroupOf(i)
	if room == nil || saturated > dampest*moles {
		return false
	}
	if id := v.g.RoomOf[i]; id != v.judged.room || v.g.Ticks != v.judged.tick {
		v.judged.room, v.judged.tick = id, v.g.Ticks
		v.judged.even = !slices.ContainsFunc(room.Chunks, func(c int32) bool { return !v.pools.Has(int(c)) })
	}
	return v.judged.even
}
