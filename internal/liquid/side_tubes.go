package liquid

import (
	"github.com/plenum/plenum/internal/grid"
)

type tube struct {
	bottom          int `keep:"cell"`
	rows            int
	wet             int     // the rows, from the bottom, that may have liquid
	surface         int     // the lowest row that is not full, or else the top one
	air             int     // its place in side.airs
	over            float64 // its liquid, less the room for that
	lid             node    // what bears on its stack
	pressing        bool    // that is its lid, and not its gas
	inflow, outflow float64
	admits          float64 // the share of its inflow that fits
	bubble          float64 // pressure times volume, of gas that is shut in under its lid
}

// joint is some faces, one above another, between the same two tubes.
type joint struct {
	west, east         int
	bottom             int // the cell that owns the lowest
	rows, wet          int
	first              [2]int  // the row of the lowest, in each tube
	flux, gain         float64 // as of a face
	eastward, westward float64 // once the pressures are known
}

func (v *side) at(t *tube, row int) int { return t.bottom - row*v.g.Stride }

func (v *side) tubeAt(i int) *tube {
	if v.tubeOf[i] == 0 {
		return nil
	}
	return &v.tubes[v.tubeOf[i]-1]
}

// isPassable reports whether liquid can flow through a cell, as far as ice goes.
func (v *side) isPassable(i int) bool {
	flags := v.g.Flags[i]
	return flags != 0 && flags&grid.Shut == 0 && v.iceIn(i) < 1-leastHollow
}

func (v *side) findTubes() {
	g := v.g
	for n := range v.tubes {
		v.g.MayPauseAt(n)
		for row := range v.tubes[n].rows {
			v.tubeOf[v.at(&v.tubes[n], row)] = 0
		}
	}
	v.tubes = v.tubes[:0]
	for c := range v.awake.All { // from north to south, so that each tube grows downward
		g.MayPause()
		for i := range g.ChunkCells(c) {
			if !v.isPassable(i) {
				g.Current[grid.East][i], g.Current[grid.South][i] = 0, 0
				continue
			}
			above := i - g.Stride
			if v.tubeOf[i] = v.tubeOf[above]; v.tubeOf[i] == 0 || g.LiquidOpening(above, grid.South) < 1 {
				v.tubes = append(v.tubes, tube{})
				v.tubeOf[i] = int32(len(v.tubes))
			}
			t := v.tubeAt(i)
			v.displaced(i)
			v.fill[i], v.weight[i], g.Current[grid.South][i] = v.fillOf(i), 0, 0
			if t.bottom, t.rows = i, t.rows+1; t.wet > 0 || v.fill[i] > 0 {
				t.wet++
			}
		}
	}
}

func (v *side) findJoints() {
	g, current := v.g, v.g.Current[grid.East]
	v.joints = v.joints[:0]
	for n := range v.tubes {
		v.g.MayPauseAt(n)
		t, open := &v.tubes[n], false
		for row := range t.rows {
			i := v.at(t, row)
			other, last := int(v.tubeOf[i+1])-1, len(v.joints)-1
			switch {
			case other < 0 || g.LiquidOpening(i, grid.East) < 1:
				open, current[i] = false, 0
				continue
			case open && v.joints[last].east == other:
				v.joints[last].rows++
			default:
				v.joints = append(v.joints, joint{west: n, east: other, bottom: i, rows: 1, first: [2]int{row, (v.tubes[other].bottom - i - 1) / g.Stride}})
			}
			if open = true; v.fill[i]+v.fill[i+1] == 0 {
				current[i] = 0
			}
		}
	}
}
