// Package grid is the state of a world: planes of cells, the faces between
// them, rooms, containers, and the notes by which systems learn what changed.
//
// Every amount and energy in a plane is a whole number of quanta below 2^53, so
// sums are exact and do not depend on their order.
package grid

import (
	"errors"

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
