package liquid

import (
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

type tube struct {
	bottom          int          `save:"bottom,cell"`
	rows            int          `save:"rows,0.."`
	wet             int          `save:"cache"` // the rows, from the bottom, that may have liquid
	surface         int          `save:"cache"` // the lowest row that is not full, or else the top one
	gas             int          `save:"cache"` // its place in side.gases
	excess          float64      `save:"cache"` // its liquid, less the room for that
	lid             network.Node `save:"lid"`   // what bears on its stack
	pressing        bool         `save:"cache"` // that is its lid, and not its gas
	inflow, outflow float64      `save:"cache"`
	admits          float64      `save:"cache"`  // the share of its inflow that fits
	leaking         float64      `save:"cache"`  // the area of its leaks, in faces
	bubbling        float64      `save:"cache"`  // what those add to bubble in a sub-step
	bubble          float64      `save:"bubble"` // pressure times volume, of gas that is shut in under its lid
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
	flags := v.g.Map.Flags[i]
	return flags != 0 && flags&topology.Shut == 0 && v.iceIn(i) < 1-minFree
}

func (v *side) findTubes() {
	g := v.g
	for n := range v.g.Count(len(v.tubes)) {
		for row := range v.tubes[n].rows {
			v.tubeOf[v.at(&v.tubes[n], row)] = 0
		}
	}
	v.tubes = v.tubes[:0]
	for c := range v.blocks.Awake.All { // from north to south, so that each tube grows downward
		g.MayPause()
		for i := range g.CellsIn(c) {
			if !v.isPassable(i) {
				v.current[store.East][i], v.current[store.South][i] = 0, 0
				continue
			}
			above := i - g.Stride
			v.tubeOf[i] = v.tubeOf[above]
			if v.tubeOf[i] == 0 || g.Map.LiquidOpening(above, store.South) < 1 {
				v.tubes = append(v.tubes, tube{})
				v.tubeOf[i] = int32(len(v.tubes))
			}
			t := v.tubeAt(i)
			v.displaced(i)
			v.fill[i], v.weight[i], v.current[store.South][i] = v.fillOf(i), 0, 0
			t.bottom, t.rows = i, t.rows+1
			if t.wet > 0 || v.fill[i] > 0 {
				t.wet++
			}
		}
	}
}

func (v *side) findJoints() {
	g, current := v.g, v.current[store.East]
	v.joints = v.joints[:0]
	for n := range v.g.Count(len(v.tubes)) {
		t, open := &v.tubes[n], false
		for row := range t.rows {
			i := v.at(t, row)
			other, last := int(v.tubeOf[i+1])-1, len(v.joints)-1
			switch {
			case other < 0 || g.Map.LiquidOpening(i, store.East) < 1:
				open, current[i] = false, 0
				continue
			case open && v.joints[last].east == other:
				v.joints[last].rows++
			default:
				eastRow := (v.tubes[other].bottom - i - 1) / g.Stride
				v.joints = append(v.joints, joint{west: n, east: other, bottom: i, rows: 1, first: [2]int{row, eastRow}})
			}
			open = true
			if v.fill[i]+v.fill[i+1] == 0 {
				current[i] = 0
			}
		}
	}
}
