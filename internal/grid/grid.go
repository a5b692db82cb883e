// Package grid is the state of a world: planes of cells, the faces between
// them, rooms, containers, and the notes by which systems learn what changed.
//
// Every amount and energy in a plane is a whole number of quanta below 2^53, so
// sums are exact and do not depend on their order.
package grid

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/matter"
)

// Edits may raise a cell to these many quanta. The room left below 2^53 is for
// what flows in afterwards.
const (
	MostFluid = 1 << 50
	MostSolid = 1 << 52
)

// Errors that callers can act on.
var (
	ErrMemoryLimit = errors.New("over the memory limit")
	ErrRange       = errors.New("more than a cell of this size can count exactly")
	ErrFull        = errors.New("no room")
	ErrSolid       = errors.New("the cell is a wall or a shut door")
)

// Plane is the quanta of one species in every cell.
type Plane struct {
	Species                      matter.Species
	Capacity, Mass, Volume, Fill float64 // of one quantum; Fill is the share of a cell that its Volume is
	Cells                        []float64
}

// Flame is the fire in a cell or container.
type Flame struct {
	Share  float32 // of it that is alight; 0 for no fire
	Kelvin float32
}

// Config is what stays the same through a world's life.
type Config struct {
	CellWidth, CellHeight float64 // m; the height is the extent between levels
	// The systems' tick is some seconds, and may be one of several slices of the user's.
	Tick, Slices float64
	EdgeSpace    bool
	SideView     bool    // gravity runs south, not down the levels
	Insulation   float64 // multiplies the conductivity of an insulated solid
	MemoryLimit  int64   // bytes
}

// Grid is the whole state of a world.
type Grid struct {
	Config
	Layout
	*matter.Table
	Ledger  *matter.Ledger
	Ticks   int64
	Kernels kernel.Set

	Flags    []Flags
	Faces    []Faces
	Material []uint16 // of an outside cell: its index in Outsides
	RoomOf   []int32  // 0 for none

	// The gas planes of a grouped cell are empty: its room holds its gas.
	Gas          []Plane // those ever present, sorted by species
	Energy, Stir []float64
	Wind         [3][]float64 // cells per sub-step across each face

	// These are nil until some cell needs them.
	Condensed    []Plane // liquid and ice
	LiquidEnergy []float64
	Squeeze      []float64 // cell volume over gas volume
	Bed          []float64 // the share of a cell that its raised floor takes
	SolidEnergy  []float64
	SolidWarming []float64 // kelvin per quantum; 0 without a solid
	Flames       []Flame
	Flow

	Spray []Droplet
	// Dust is the quanta of displaced gas that did not divide among cells with equal claims.
	Dust matter.Stock

	Used        []bool         // by material: some tile or body has been made of it
	Outsides    []matter.Stock // the fixed states of outside cells; the first is space
	Containers  Slots[Container]
	Barriers    Slots[Barrier]
	Bodies      Slots[Body]
	Bonds       Slots[Bond]
	Rooms       []Room // Rooms[0] is not used
	Grouping    GroupLaw
	ExactLiquid bool    // heat keeps figures about each cell's liquid, and must hear of every change to them
	HeatIgnores float64 // kelvin under which heat need not hear that a group has changed
	Notes
	Pacer

	barriersAt     map[barrierPlace][]ID // each in order of place
	barrierEdition Edition
	cracks         map[Pos]float64 // m²
	partial        map[int]float32 // the open fraction of faces that are neither shut nor wide open
	holes          []int16         // for each chunk, its open upper faces
	freeRooms      []int32
	groups         int
	planes         int
	planeBytes     int64
	stagger        int
	scratch
}

// scratch is memory kept between calls so that they do not allocate.
type scratch struct {
	cells          Cells
	fronts         [2][]int32
	patch          []int32
	draws          []draw
	swinging       []swing
	flooding       bool    // liquid, not an edit, is opening or shutting a cell
	preloaded      float64 // keeps the compiler from dropping the reads
	rings          []float64
	moved, portion matter.Stock
	split          [2]matter.Stock
	before, change Sample
	outlines       [2]outline
	screen         screen
	crackList      []crack
}

// New returns a grid of empty cells.
func New(config Config, table *matter.Table, bounds Box) (*Grid, error) {
	g := &Grid{
		Config: config, Table: table, Ledger: matter.NewLedger(), Outsides: make([]matter.Stock, 1),
		Used: make([]bool, len(table.Materials)), barriersAt: map[barrierPlace][]ID{}, cracks: map[Pos]float64{},
	}
	g.prepare()
	layout := newLayout(bounds, config.EdgeSpace)
	if err := g.afford(&layout, 2, false); err != nil {
		return nil, err
	}
	g.allocate(layout)
	for p := range bounds.Cells {
		g.Flags[g.Index(p)] = flagsOf(&Tile{})
	}
	g.Reshape()
	return g, nil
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

// CellVolume returns m³.
func (g *Grid) CellVolume() float64 { return float64(g.CellWidth * g.CellWidth * g.CellHeight) }

// FaceArea returns the m² of a face.
func (g *Grid) FaceArea(axis Axis) float64 {
	if axis == Up {
		return g.CellWidth * g.CellWidth
	}
	return g.CellWidth * g.CellHeight
}

// Footprint returns the m² that liquid stands on in a cell.
func (g *Grid) Footprint() float64 {
	if g.SideView {
		return g.FaceArea(South)
	}
	return g.FaceArea(Up)
}

// Pitch returns the metres from a cell's centre to the next along an axis.
func (g *Grid) Pitch(axis Axis) float64 {
	if axis == Up {
		return g.CellHeight
	}
	return g.CellWidth
}

// Pascal returns the pressure of one quantum of energy in a cell's volume.
func (g *Grid) Pascal() float64 { return g.Joule / g.CellVolume() }
