package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
)

// A floater reads the surface over its own cells and one more on each side. Its own
// cells alone would show only the room that it took in the last sub-step.

// weighted is a mean in the making.
type weighted struct{ sum, weight float64 }

func (w *weighted) add(value, weight float64) {
	w.sum, w.weight = w.sum+float64(value*weight), w.weight+weight
}

func (w weighted) mean() float64 {
	if w.weight == 0 {
		return 0
	}
	return w.sum / w.weight
}

// isDeep reports whether a cell has more than a film of liquid.
func (s *System) isDeep(i int) bool {
	return s.g.IsOpen(i) && s.fillOf(i)*s.g.Rise() > s.cling()+grid.WetDepth
}

func (t *top) water(f *Floater) water {
	g := t.g
	var surface, density weighted
	var current, slope [2]weighted
	own := g.Index(t.cellsOf(f, 0).Min)
	for p := range t.cellsOf(f, g.CellWidth).Cells {
		i := g.Index(p)
		if !t.isDeep(i) || g.RoomOf[i] != g.RoomOf[own] && (g.Flags[i]|g.Flags[own])&grid.Doorway == 0 {
			continue
		}
		weight := float64(t.overlap(p.X, f.At[0], float64(f.Size[0]/2)+g.CellWidth) * t.overlap(p.Y, f.At[1], float64(f.Size[1]/2)+g.CellWidth))
		kilograms, _ := t.figuresOf(i)
		surface.add(t.head(i), weight)
		density.add(kilograms, weight)
		for axis := range grid.Up {
			// A face counts as a cell that is centred on it.
			middle := [2]float64{f.At[0], f.At[1]}
			middle[axis] -= float64(g.CellWidth / 2)
			weight := float64(t.overlap(p.X, middle[0], float64(f.Size[0]/2)) * t.overlap(p.Y, middle[1], float64(f.Size[1]/2)))
			if j := i + g.Step[axis]; t.isDeep(j) && g.LiquidOpening(i, axis) == 1 {
				current[axis].add(g.Current[axis][i], weight)
				slope[axis].add((t.head(j)-t.head(i))/g.CellWidth, weight)
			}
		}
	}
	return water{
		density: density.mean(), draught: surface.mean() + float64(float64(f.Level)*g.CellHeight) - (f.At[2] - float64(f.Size[2]/2)),
		current: [2]float64{current[0].mean(), current[1].mean()}, slope: [2]float64{slope[0].mean(), slope[1].mean()},
	}
}

func (v *side) water(f *Floater) water {
	g := v.g
	var draught, density, current weighted
	own, around := v.cellsOf(f, 0), v.cellsOf(f, g.CellWidth)
	bottom, half := f.At[1]+float64(f.Size[1]/2), float64(f.Size[0]/2)
	for x := around.Min.X; x < around.Max.X; x++ {
		weight := v.overlap(x, f.At[0], half+g.CellWidth)
		if y, level, found := v.surfaceIn(x, own, around); found {
			draught.add(bottom-float64((float64(y+1)-level)*g.CellWidth), weight)
		}
		for y := own.Min.Y; y < own.Max.Y; y++ {
			if i := g.Index(grid.Pos{X: x, Y: y, Z: f.Level}); v.isDeep(i) {
				kilograms, _ := v.figuresOf(i)
				wet := float64(weight * v.overlap(y, f.At[1], float64(f.Size[1]/2)) * math.Min(v.takenIn(i), 1))
				east, _ := v.Current(i)
				density.add(kilograms, wet)
				current.add(east, wet)
			}
		}
	}
	return water{density: density.mean(), draught: draught.mean(), current: [2]float64{current.mean()}}
}

// surfaceIn returns the row of a column's surface beside a floater, and the share of that cell that is under it.
func (v *side) surfaceIn(x int, own, around grid.Box) (y int, level float64, found bool) {
	g := v.g
	at := func(y int) int { return g.Index(grid.Pos{X: x, Y: y, Z: own.Min.Z}) }
	for y = own.Max.Y - 1; !g.IsOpen(at(y)); y-- {
		if y <= own.Min.Y {
			return 0, 0, false
		}
	}
	if y+1 < around.Max.Y && g.IsOpen(at(y+1)) {
		y++
	}
	for ; y > around.Min.Y && v.takenIn(at(y)) > drainedFill && g.IsOpen(at(y-1)); y-- {
		if v.takenIn(at(y-1)) == 0 {
			break
		}
	}
	if !v.isDeep(at(y)) && v.takenIn(at(y)) < drainedFill {
		return y, 0, true
	}
	return y, v.takenIn(at(y)), true
}
