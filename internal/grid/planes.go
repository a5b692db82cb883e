package grid

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/plenum/plenum/internal/matter"
)

// Plane is the quanta of one species in every cell.
type Plane struct {
	Species                      matter.Species
	Capacity, Mass, Volume, Fill float64 // of one quantum; Fill is the share of a cell that its Volume is
	Cells                        []float64
}

// allocate replaces the planes that every world has with blank ones.
func (g *Grid) allocate(layout Layout) {
	g.Layout, g.planes, g.planeBytes = layout, 0, 0
	g.Flags, g.Faces = NewPlane[Flags](g), NewPlane[Faces](g)
	g.Material, g.RoomOf = NewPlane[uint16](g), NewPlane[int32](g)
	g.Energy, g.Stir = NewPlane[float64](g), NewPlane[float64](g)
	for axis := range g.Axes {
		g.Wind[axis] = NewPlane[float64](g)
	}
	g.resetNotes(g.Chunks())
	g.mapChunks()
	g.holes = make([]int16, g.Chunks())
	beyond := flagsOf(&Tile{Kind: Wall})
	if g.EdgeSpace {
		beyond = flagsOf(&Tile{Kind: Outside})
	}
	for p := range g.Extent.Cells {
		g.Flags[g.Index(p)] = beyond
	}
}

// NewPlane returns a blank plane. Planes start at different offsets within a
// page, or the same cell of each would compete for one line of the cache.
func NewPlane[T any](g *Grid) []T {
	const line, page = 64, 4096
	size := int(unsafe.Sizeof(*new(T)))
	skip := 0
	if g.Len*size >= 8*page {
		g.stagger = (g.stagger + 7*line) % page
		skip = g.stagger / size
	}
	g.planes, g.planeBytes = g.planes+1, g.planeBytes+int64(size*(skip+g.Len))
	return make([]T, skip+g.Len)[skip:]
}

// Bytes returns the memory in planes.
func (g *Grid) Bytes() int64 { return g.planeBytes }

// afford checks that a layout fits the memory limit with more planes of matter.
func (g *Grid) afford(l *Layout, more int, liquid bool) error {
	const (
		fixedBytes = 100     // a cell, for everything but its species, with every system in use
		flowBytes  = 100     // more, once there is liquid
		mostCells  = 1 << 30 // indices are 32 bits
	)
	if l.Len > mostCells {
		return fmt.Errorf("%w: %d cells are more than the thousand million or so that any world can have", ErrMemoryLimit, l.Bounds.Len())
	}
	each := fixedBytes + 8*(len(g.Gas)+len(g.Condensed)+more)
	if liquid || g.Squeeze != nil {
		each += flowBytes
	}
	need := int64(l.Len) * int64(each)
	if need > g.MemoryLimit {
		return fmt.Errorf("%w: %d cells need %.6g MiB and the limit is %.6g MiB", ErrMemoryLimit, l.Bounds.Len(), float64(need)/(1<<20), float64(g.MemoryLimit)/(1<<20))
	}
	return nil
}

// PlaneOf returns where a species is in a sorted list of planes, or would go.
func PlaneOf(planes []Plane, species matter.Species) (at int, found bool) {
	for at < len(planes) && planes[at].Species < species {
		at++
	}
	return at, at < len(planes) && planes[at].Species == species
}

func (g *Grid) planesFor(species matter.Species) *[]Plane {
	if species.Phase() == matter.Gas {
		return &g.Gas
	}
	return &g.Condensed
}

// Afford checks that there is memory for planes of every species in s.
func (g *Grid) Afford(s *matter.Stock) error {
	more, liquid := 0, false
	for _, a := range s.Amounts {
		if _, found := PlaneOf(*g.planesFor(a.Species), a.Species); !found {
			more, liquid = more+1, liquid || a.Species.Phase() != matter.Gas
		}
	}
	if more == 0 {
		return nil
	}
	return g.afford(&g.Layout, more, liquid)
}

// AffordFlow checks that there is memory for what raised floors and floating things need.
func (g *Grid) AffordFlow() error { return g.afford(&g.Layout, 0, true) }

// GasPlane returns the plane of a gas, adding it if it is new to the world and can be afforded.
func (g *Grid) GasPlane(substance int) []float64 {
	species := matter.SpeciesOf(matter.Gas, substance)
	if _, found := PlaneOf(g.Gas, species); !found && g.afford(&g.Layout, 1, false) != nil {
		return nil
	}
	at := g.planeFor(species)
	return g.Gas[at].Cells
}

// planeFor returns a species' place among its planes, adding one if it is new to the world.
func (g *Grid) planeFor(species matter.Species) int {
	planes := g.planesFor(species)
	at, found := PlaneOf(*planes, species)
	if found {
		return at
	}
	*planes = slices.Insert(*planes, at, Plane{species, g.Capacity(species), g.Mass(species), g.VolumeInCell(species), g.VolumeInCell(species) / g.CellVolume(), NewPlane[float64](g)})
	if planes == &g.Gas {
		for r := range g.Rooms {
			g.Rooms[r].Amounts = slices.Insert(g.Rooms[r].Amounts, at, matter.Wide{})
			if g.Rooms[r].Grouped {
				g.Rooms[r].means = slices.Insert(g.Rooms[r].means, at, 0)
			}
		}
	} else {
		g.AllocateLiquid()
	}
	return at
}

// AllocateLiquid adds the planes without which a cell holds no liquid.
func (g *Grid) AllocateLiquid() {
	if g.Squeeze != nil {
		return
	}
	g.LiquidEnergy, g.Squeeze = NewPlane[float64](g), NewPlane[float64](g)
	for i := range g.Squeeze {
		g.Squeeze[i] = 1
	}
	g.AllocateSolid()
}

// AllocateSolid adds the planes without which nothing conducts.
func (g *Grid) AllocateSolid() {
	if g.SolidEnergy != nil {
		return
	}
	g.SolidEnergy, g.SolidWarming = NewPlane[float64](g), NewPlane[float64](g)
}
