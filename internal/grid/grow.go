package grid

// Grow enlarges Bounds. The new cells are what lay beyond the edge.
func (g *Grid) Grow(bounds Box) error {
	layout := newLayout(bounds, g.EdgeSpace)
	if err := g.afford(&layout, 0, false); err != nil {
		return err
	}
	g.dissolveRooms()
	old := *g
	g.allocate(layout)
	g.Squeeze, g.SolidEnergy = nil, nil
	if old.Squeeze != nil {
		g.AllocateLiquid()
	}
	if old.SolidEnergy != nil {
		g.AllocateSolid()
	}
	for _, plane := range g.optionalPlanes() {
		if *plane != nil {
			*plane = NewPlane[float64](g)
		}
	}
	for _, planes := range [2][]Plane{g.Gas, g.Condensed} {
		for k := range planes {
			was := planes[k].Cells
			planes[k].Cells = NewPlane[float64](g)
			carryOver(g, &old, planes[k].Cells, was)
		}
	}
	if old.Flames != nil {
		g.Flames = NewPlane[Flame](g)
		carryOver(g, &old, g.Flames, old.Flames)
	}
	carryOver(g, &old, g.Flags, old.Flags)
	carryOver(g, &old, g.Material, old.Material)
	from := old.floatPlanes()
	for k, plane := range g.floatPlanes() {
		carryOver(g, &old, plane, from[k])
	}
	breaches := len(g.Breaches)
	g.Reshape()
	g.Breaches = g.Breaches[:breaches] // the faces are new, but not the holes
	return nil
}

// floatPlanes returns the planes of state that belong to no species. Some may be nil.
func (g *Grid) floatPlanes() [len(floatPlaneNames)][]float64 {
	planes := [len(floatPlaneNames)][]float64{
		g.Energy, g.Stir, g.Wind[East], g.Wind[South], g.Wind[Up],
		g.LiquidEnergy, g.Squeeze, g.SolidEnergy, g.SolidWarming,
	}
	optional := g.optionalPlanes()
	for n, plane := range optional {
		planes[len(planes)-len(optional)+n] = *plane
	}
	return planes
}

// floatPlaneNames are those that files have.
var floatPlaneNames = [...]string{
	"energy", "stir", "windeast", "windsouth", "windup", "liquidenergy", "squeeze", "solidenergy", "solidwarming",
	"bed", "currenteast", "currentsouth", "movedeast", "movedsouth", "foam", "displaced", "submerged",
}

// optionalPlanes returns those that are each made, blank, when they are first needed.
func (g *Grid) optionalPlanes() [8]*[]float64 {
	return [...]*[]float64{&g.Bed, &g.Current[East], &g.Current[South], &g.Moved[East], &g.Moved[South], &g.Foam, &g.Displaced, &g.Submerged}
}

func carryOver[T any](g, old *Grid, to, from []T) {
	if from == nil {
		return
	}
	starts, width := old.Extent, old.Extent.Size().X
	starts.Max.X = starts.Min.X + min(width, 1)
	for p := range starts.Cells {
		copy(to[g.Index(p):][:width], from[old.Index(p):])
	}
}
