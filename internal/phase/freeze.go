package phase

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
)

// meltOrFreeze is melt, but for a liquid that would swell out of its cell as it freezes. That
// freezes only as fast as the flow makes room, and meanwhile cools below its melting point.
func (v *vapour) meltOrFreeze(i int, f *fluid) (phase matter.Phase, held float64) {
	g := v.g
	liquid := condensedAt(g, i, f.species[matter.Liquid])
	if !f.freezes || liquid == 0 || !g.Gas.Flow.Flows() {
		return v.melt(i, f)
	}
	// Of one quantum, in cells.
	swelling := (float64(g.VolumeInCell(f.species[matter.Ice])) - float64(g.VolumeInCell(f.species[matter.Liquid]))) / g.CellVolume()
	free := max(1-g.Liquid.FillAt(i)-g.Liquid.BedAt(i), 0)
	if liquid*swelling <= free {
		return v.melt(i, f)
	}
	frozen := -f.melting(0, liquid, min(v.Speed, 1), g.Thermal(state.CellLump(i, state.CellLiquid)))
	if frozen*swelling <= free {
		return v.melt(i, f)
	}
	before := g.Liquid.SwellingAt(i)
	frozen = min(frozen, math.Floor(g.Liquid.RoomToSwell(i)/swelling))
	if frozen*swelling > minSwell {
		convert(&v.liquid, f.species[matter.Liquid], &v.liquid, f.species[matter.Ice], frozen)
		v.liquid.Energy.Gain(f.released(matter.Liquid, matter.Ice, frozen))
		if v.commit(i) {
			g.Liquid.SetSwelling(i, before+max(float64(frozen*swelling)-free, 0))
		}
	}
	return v.surfaceOf(i, f)
}

// minSwell is the share of a cell that rounding can leave free.
const minSwell = 1e-13
