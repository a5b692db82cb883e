package liquid

import (
	"cmp"
	"math"
	"slices"

	"github.com/plenum/plenum/internal/store"
)

// travel moves a floater until walls, floor and ceiling stop it.
func (s *System) travel(f *Floater, seconds float64) {
	vertical, up := s.vertical()
	before := f.Velocity[vertical]
	if vertical == 2 {
		s.rise(f, seconds)
	} else {
		s.slide(f, vertical, seconds)
	}
	if pressed := up * (f.Velocity[vertical] - before); pressed > 0 {
		speed := math.Sqrt(float64(f.Velocity[0]*f.Velocity[0]) + float64(f.Velocity[1]*f.Velocity[1]))
		for axis := 0; axis < vertical && speed > 0; axis++ {
			f.Velocity[axis] *= max(1-floorFriction*pressed/speed, 0)
		}
	}
	over := s.cellsOf(f, 0)
	for axis := range vertical {
		s.slide(f, axis, seconds)
	}
	if vertical == 2 && !f.Driven && s.cellsOf(f, 0) != over {
		s.mountIce(f)
	}
}

// mountIce lifts a floater onto a ledge of ice that it has slid over.
func (s *System) mountIce(f *Floater) {
	for p := range s.cellsOf(f, 0).Cells {
		if i := s.g.Index(p); s.iceIn(i) > 0 {
			f.At[2] = max(f.At[2], s.ground(i, f.Level)+float64(f.Size[2]/2))
		}
	}
}

// ground returns the metres, from the top view's datum, of what a floater could rest on in a cell.
func (s *System) ground(i, level int) float64 {
	return float64((float64(level) + s.g.Liquid.BedAt(i) + s.iceIn(i)) * s.g.CellHeight)
}

// isTooHigh reports whether a cell's ground stands in a floater's way.
func (s *System) isTooHigh(i int, f *Floater) bool {
	const ledge = 0.05 // m that it rides over
	return s.ground(i, f.Level) > f.At[2]-float64(f.Size[2]/2)+ledge
}

// rise is travel up and down, from the top.
func (s *System) rise(f *Floater, seconds float64) {
	g, half := s.g, float64(f.Size[2]/2)
	next := f.At[2] + float64(f.Velocity[2]*seconds)
	floor := float64(float64(f.Level) * g.CellHeight)
	held := min(next, floor+g.CellHeight-half)
	for p := range s.cellsOf(f, 0).Cells {
		// Ice stops it sinking, but grows around it and does not lift it.
		i := g.Index(p)
		bed := float64((float64(f.Level) + g.Liquid.BedAt(i)) * g.CellHeight)
		floor = max(floor, bed, min(s.ground(i, f.Level), f.At[2]-half))
	}
	if f.Driven {
		held = min(max(next, floor-half), floor+g.CellHeight+half)
	} else {
		held = max(held, floor+half)
	}
	f.At[2] = held
	if held != next {
		f.Velocity[2] = 0
	}
}

// slide is travel east or south. The edge of the world stops even a driven floater.
func (s *System) slide(f *Floater, axis int, seconds float64) {
	g := s.g
	step := min(max(float64(f.Velocity[axis]*seconds), -0.9*g.CellWidth), 0.9*g.CellWidth)
	if step == 0 {
		return
	}
	sign, half := math.Copysign(1, step), float64(f.Size[axis]/2)
	lead := float64(sign*f.At[axis]) + half
	boundary := math.Ceil(lead/g.CellWidth - overlapTolerance)
	if gap := float64(boundary*g.CellWidth) - lead; math.Abs(step) > gap && s.isBlocked(f, axis, int(sign*boundary), int(sign)) {
		step, f.Velocity[axis] = float64(sign*gap), 0
	}
	f.At[axis] += step
}

// isBlocked reports whether a floater cannot cross, in some direction, the line before the cells at a coordinate.
func (s *System) isBlocked(f *Floater, axis, line, sign int) bool {
	g, ahead := s.g, s.cellsOf(f, 0)
	entered := line + min(sign, 0)
	if axis == 0 {
		ahead.Min.X, ahead.Max.X = entered, entered+1
	} else {
		ahead.Min.Y, ahead.Max.Y = entered, entered+1
	}
	for p := range ahead.Cells {
		if !g.Bounds.Contains(p) {
			return true
		}
		i := g.Index(p)
		high := !g.SideView && s.isTooHigh(i, f) || g.SideView && s.iceIn(i) > 0.5
		if !f.Driven && (high || !g.Map.IsOutside(i) && g.Map.LiquidOpening(min(i, i-sign*g.Step[axis]), store.Axis(axis)) < 1) {
			return true
		}
	}
	return false
}

// collideFloaters keeps floaters out of each other, as if each were its box.
func (s *System) collideFloaters() {
	s.byWest = s.byWest[:0]
	for id := range s.Floaters.All {
		s.byWest = append(s.byWest, id)
	}
	west := func(id store.ID) float64 {
		f := s.Floaters.Get(id)
		return f.At[0] - float64(f.Size[0]/2)
	}
	slices.SortFunc(s.byWest, func(a, b store.ID) int { return cmp.Or(cmp.Compare(west(a), west(b)), cmp.Compare(a, b)) })
	for n, id := range s.byWest {
		a := s.Floaters.Get(id)
		for _, other := range s.byWest[n+1:] {
			if west(other) >= a.At[0]+float64(a.Size[0]/2) {
				break
			}
			if b := s.Floaters.Get(other); a.Level == b.Level && (s.isFloating(a) || s.isFloating(b)) {
				s.separate(a, b)
			}
		}
	}
}

// separate gives two floaters that overlap the speeds that will ease them apart, sideways.
func (s *System) separate(a, b *Floater) {
	const rate, slack = 2, 0.005 // 1/s; m
	vertical, _ := s.vertical()
	axis, depth := 0, math.Inf(1)
	for n := range vertical + 1 {
		overlap := float64((a.Size[n]+b.Size[n])/2) - math.Abs(a.At[n]-b.At[n])
		if overlap <= 0 {
			return
		}
		if overlap < depth && n != vertical {
			axis, depth = n, overlap
		}
	}
	sign := math.Copysign(1, b.At[axis]-a.At[axis])
	lacking := float64(rate*max(depth-slack, 0)) - float64(sign*(b.Velocity[axis]-a.Velocity[axis]))
	if inverseA, inverseB := a.inverseMass(), b.inverseMass(); lacking > 0 && inverseA+inverseB > 0 {
		a.Velocity[axis] -= float64(sign * lacking * inverseA / (inverseA + inverseB))
		b.Velocity[axis] += float64(sign * lacking * inverseB / (inverseA + inverseB))
	}
}

func (f *Floater) inverseMass() float64 {
	if f.Driven || f.frozen {
		return 0
	}
	return 1 / f.Mass
}
