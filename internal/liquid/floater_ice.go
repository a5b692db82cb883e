package liquid

// Ice that forms around a floater holds it, with the room that it had, until it melts.

// gripDepth is the metres of ice above its keel that hold a floater, from the top.
const gripDepth = 0.01

// isFrozenIn reports whether ice holds a floater. A driven one goes where its game puts it.
func (s *System) isFrozenIn(f *Floater) bool {
	return len(s.g.Liquid.Ices) > 0 && !f.Driven && s.view.grips(f)
}

// grips goes by the height of the ice, which lies under the liquid.
func (t *top) grips(f *Floater) bool {
	keel := f.At[2] - float64(f.Size[2]/2)
	for p := range t.cellsOf(f, 0).Cells {
		i := t.g.Index(p)
		if min(float64(t.iceIn(i)*t.g.CellHeight), t.ground(i, f.Level)-keel) > gripDepth && !t.g.Map.IsWall(i) {
			return true
		}
	}
	return false
}

// grips goes by the cells from which a floater takes room: one of those must be more ice than liquid.
func (v *side) grips(f *Floater) bool {
	for _, mark := range f.occupancies {
		if i := v.g.Index(mark.at); v.iceIn(i) > max(v.fillOf(i), gripDepth/v.g.CellWidth) {
			return true
		}
	}
	return false
}
