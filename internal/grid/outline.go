package grid

import (
	"slices"

	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/matter"
)

// outline is which planes a grid has. While it stays the same, loading allocates none.
type outline struct {
	Bounds  Box
	Species []matter.Species
	Planes  int // with the systems' own

	Liquid, Solid, Flames bool
	Optional              [8]bool // of optionalPlanes
}

func (g *Grid) traceOutline(o *outline) {
	*o = outline{Bounds: g.Bounds, Species: o.Species[:0], Planes: g.planes, Liquid: g.Squeeze != nil, Solid: g.SolidEnergy != nil, Flames: g.Flames != nil}
	for _, planes := range [2][]Plane{g.Gas, g.Condensed} {
		for k := range planes {
			o.Species = append(o.Species, planes[k].Species)
		}
	}
	for n, plane := range g.optionalPlanes() {
		o.Optional[n] = *plane != nil
	}
}

func (o *outline) equal(p *outline) bool {
	return o.Bounds == p.Bounds && slices.Equal(o.Species, p.Species) && o.Planes == p.Planes &&
		o.Liquid == p.Liquid && o.Solid == p.Solid && o.Flames == p.Flames && o.Optional == p.Optional
}

// replacePlanes gives the grid blank ones. That raises Shapes, so every system lets go of the old.
func (g *Grid) replacePlanes(a *archive.Archive, o *outline) {
	layout, liquid := newLayout(o.Bounds, g.EdgeSpace), o.Liquid || o.Optional != [8]bool{}
	g.Gas, g.Condensed, g.Rooms, g.Flow = nil, nil, nil, Flow{}
	g.LiquidEnergy, g.Squeeze, g.Bed, g.SolidEnergy, g.SolidWarming, g.Flames = nil, nil, nil, nil, nil, nil
	if a.Fail(g.afford(&layout, len(o.Species), liquid)); a.Err() != nil {
		return
	}
	g.allocate(layout)
	for n, species := range o.Species {
		if !a.Require(g.Has(species) && (n == 0 || species > o.Species[n-1]), "it holds a substance that its rules lack") {
			return
		}
		g.planeFor(species)
	}
	if liquid {
		g.AllocateLiquid()
	}
	if o.Solid {
		g.AllocateSolid()
	}
	if o.Flames {
		g.Flames = NewPlane[Flame](g)
	}
	for n, plane := range g.optionalPlanes() {
		if o.Optional[n] {
			*plane = NewPlane[float64](g)
		}
	}
}
