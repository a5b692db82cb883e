package grid

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/matter"
)

// Kind is what is built in a cell.
type Kind uint8

// The kinds.
const (
	Empty Kind = iota
	Floor
	Wall
	Door
	Outside
)

// Flags is a cell's Kind and what follows from it. 0 is a blank cell beyond the edge.
type Flags uint16

// The flags.
const (
	kindBits  Flags = 7
	Shut      Flags = 1 << (iota + 2) // a wall or shut door fills the cell
	HoldsGas                          // the cell takes part in the flow
	Doorway                           // the cell bounds rooms even when it is open
	Hole                              // open to the level below
	Shuttered                         // a whole-cell barrier stands here
	Insulated
	Flooded // liquid or ice fills the cell, so that it holds no gas but bubbles
)

// Kind returns what is built.
func (f Flags) Kind() Kind { return Kind(f & kindBits) }

func (f Flags) withShutter(shuttered bool) Flags {
	if f &^= Shuttered | Doorway; shuttered {
		f |= Shuttered | Doorway
	}
	if f.Kind() == Door || f&(Shut|HoldsGas) == Shut|HoldsGas {
		f |= Doorway
	}
	return f
}

// Tile is a checked description of a cell, in quanta.
type Tile struct {
	Kind              Kind
	Material          int
	Open, Hole        bool
	Insulated, Vacuum bool
	Crack             float64 // m²
	Bed               float64 // see Grid.Bed
	Warming           float64 // kelvin per quantum; 0 if the solid holds no heat
	SolidEnergy       float64
	Gas, Liquid       matter.Stock // each replaces the cell's own, unless it is empty
}

func flagsOf(t *Tile) Flags {
	f := Flags(t.Kind)
	if t.Kind == Wall || t.Kind == Door && !t.Open {
		f |= Shut
	}
	if f&Shut == 0 || t.Crack > 0 {
		f |= HoldsGas
	}
	if t.Kind == Empty || t.Hole {
		f |= Hole
	}
	if t.Insulated {
		f |= Insulated
	}
	return f.withShutter(false)
}

// IsSpace reports whether a cell is held at vacuum.
func (g *Grid) IsSpace(i int) bool { return g.Flags[i].Kind() == Outside && g.Material[i] == 0 }

// Crack returns the m² of the crack in a cell.
func (g *Grid) Crack(i int) float64 { return g.cracks[g.Pos(i)] }

// HasSolid reports whether a cell has a solid that holds heat.
func (g *Grid) HasSolid(i int) bool { return g.SolidWarming != nil && g.SolidWarming[i] > 0 }

// SolidTemperature returns kelvin, for a cell that HasSolid.
func (g *Grid) SolidTemperature(i int) float64 { return float64(g.SolidEnergy[i] * g.SolidWarming[i]) }

// Conductivity returns the W/(m·K) of a cell that HasSolid.
func (g *Grid) Conductivity(i int) float64 {
	if g.Flags[i]&Insulated != 0 {
		return g.Materials[g.Material[i]].Conductivity * g.Insulation
	}
	return g.Materials[g.Material[i]].Conductivity
}

// SolidMass returns kg, for a cell that HasSolid.
func (g *Grid) SolidMass(i int) float64 {
	return g.Joule / g.SolidWarming[i] / g.Materials[g.Material[i]].SpecificHeat
}

// MostOutsides is how many different fixed states a world's outside cells can have.
const MostOutsides = math.MaxUint16

// HasOutside reports whether a fixed state is already in Outsides.
func (g *Grid) HasOutside(gas *matter.Stock) bool { return g.findOutside(gas) >= 0 }

func (g *Grid) findOutside(gas *matter.Stock) int {
	return slices.IndexFunc(g.Outsides, func(state matter.Stock) bool { return gas.Equal(&state) })
}

// outsideFor returns the index in Outsides of a fixed state.
func (g *Grid) outsideFor(gas *matter.Stock) uint16 {
	if id := g.findOutside(gas); id >= 0 {
		return uint16(id)
	}
	if len(g.Outsides)%64 == 0 {
		g.dropUnusedOutsides()
	}
	var own matter.Stock
	own.CopyFrom(gas)
	g.Outsides = append(g.Outsides, own)
	return uint16(len(g.Outsides) - 1)
}

// dropUnusedOutsides lets a game change its weather for ever.
func (g *Grid) dropUnusedOutsides() {
	old, places := g.Outsides, make([]uint16, len(g.Outsides))
	g.Outsides = slices.Clone(old[:1])
	for i, flags := range g.Flags[:g.Cells] {
		if was := g.Material[i]; flags.Kind() == Outside && was != 0 {
			if places[was] == 0 {
				places[was], g.Outsides = uint16(len(g.Outsides)), append(g.Outsides, old[was])
			}
			g.Material[i] = places[was]
		}
	}
}

// SetTile rebuilds one cell and mends the rooms around it. Gas and liquid that
// no longer fit go to the open neighbours.
func (g *Grid) SetTile(i int, t *Tile) {
	var buffer [6]Link
	neighbours := g.Links(i, FaceOpen, &buffer)
	flags := flagsOf(t).withShutter(g.Flags[i]&Shuttered != 0)
	if flags == g.Flags[i] && t.Kind != Outside && t.Crack == g.Crack(i) {
		g.writeTile(i, t)
		g.Rebuilt.Add(g.ChunkOf(i))
		g.Spilt.Add(g.ChunkOf(i))
		g.MarkChanged(g.ChunkOf(i))
		return
	}
	g.reshapeCell(i, func() { g.writeTile(i, t) })
	g.displace(i, t, neighbours)
}

// Transform is SetTile for a solid that has melted, formed or burnt: its heat goes on another line.
func (g *Grid) Transform(i int, t *Tile, line matter.Line) {
	gained := t.SolidEnergy - g.Thermal(CellLump(i, CellSolid)).Energy
	g.SetTile(i, t)
	g.Ledger.On(matter.LineEdit).Energy.Gain(-gained)
	g.Ledger.On(line).Energy.Gain(gained)
}

// SetTiles rebuilds every cell of a box from a palette, all at one moment: what
// a new wall displaces goes only to cells that are still open afterwards.
func (g *Grid) SetTiles(box Box, palette []Tile, choices []uint16) {
	type buried struct {
		cell       int
		tile       *Tile
		neighbours []Link
	}
	var pending []buried
	afresh := box.Len() > g.Bounds.Len()/8 // cheaper than mending cell by cell
	if afresh {
		g.dissolveRooms()
	}
	tiles := func(yield func(int, *Tile) bool) {
		n := 0
		for p := range box.Cells {
			t := &palette[0]
			if choices != nil {
				t = &palette[choices[n]]
			}
			if n++; !yield(g.Index(p), t) {
				return
			}
		}
	}
	for i, t := range tiles {
		if flagsOf(t)&Shut != 0 && (g.GasAt(i).Moles > 0 || g.LiquidAt(i).Condensed > 0) {
			pending = append(pending, buried{i, t, g.Links(i, FaceOpen, new([6]Link))})
		}
	}
	for i, t := range tiles {
		if afresh {
			g.writeTile(i, t)
		} else {
			g.reshapeCell(i, func() { g.writeTile(i, t) })
		}
	}
	if afresh {
		g.Reshape()
	}
	for _, b := range pending {
		g.displace(b.cell, b.tile, b.neighbours)
	}
}

// writeTile replaces what is in a cell and books the difference.
func (g *Grid) writeTile(i int, t *Tile) {
	edits := g.Ledger.On(matter.LineEdit)
	if g.Flags[i].Kind() == Outside {
		g.holdAt(i, &g.Outsides[0])
	} else {
		// What a cell holds when it turns into an outside is lost to that outside.
		lost := edits
		if t.Kind == Outside {
			lost = g.Ledger.On(outsideLine(&t.Gas))
		}
		if t.Kind == Outside || t.Vacuum || !t.Gas.IsEmpty() {
			g.empty(Vessel{CellGas, ID(i)}, lost)
			lost.Energy.Gain(-g.Stir[i])
			g.Stir[i] = 0
		}
		if t.Kind == Outside || t.Vacuum || !t.Liquid.IsEmpty() {
			g.empty(Vessel{CellLiquid, ID(i)}, lost)
		}
	}

	if g.Flags[i]&Doorway != 0 {
		delete(g.cracks, g.Pos(i))
	}
	if t.Crack > 0 {
		g.cracks[g.Pos(i)] = t.Crack
	}
	g.Flags[i] = flagsOf(t).withShutter(g.Flags[i]&Shuttered != 0)
	g.Material[i], g.Used[t.Material] = uint16(t.Material), true
	if t.Warming > 0 {
		g.AllocateSolid()
	}
	if g.SolidEnergy != nil {
		edits.Energy.Gain(t.SolidEnergy - g.SolidEnergy[i])
		g.SolidEnergy[i], g.SolidWarming[i] = t.SolidEnergy, t.Warming
	}

	g.setBed(i, t.Bed)
	if t.Kind == Outside {
		if g.Squeeze != nil {
			g.resqueeze(i, false)
		}
		g.Material[i] = g.outsideFor(&t.Gas)
		g.holdAt(i, &t.Gas)
		return
	}
	g.Change(Vessel{CellLiquid, ID(i)}, &t.Liquid)
	if g.Squeeze != nil && (t.Vacuum || !t.Gas.IsEmpty() || g.GasAt(i).Moles == 0) { // there is no gas to move aside
		g.resqueeze(i, false)
	}
	g.Change(Vessel{CellGas, ID(i)}, &t.Gas)
	edits.Add(&t.Liquid)
	edits.Add(&t.Gas)
}

// empty removes all that a vessel holds and enters the loss on a line.
func (g *Grid) empty(v Vessel, line *matter.Stock) {
	g.View(v, &g.moved)
	g.moved.Negate()
	g.Change(v, &g.moved)
	line.Add(&g.moved)
}

// Reshape works out every face and room afresh.
func (g *Grid) Reshape() {
	g.partial = map[int]float32{}
	for place := range g.barriersAt {
		g.markBarred(place, true)
	}
	for p := range g.Extent.Cells {
		i := g.Index(p)
		for axis := range g.Axes {
			wasOpen := g.Faces[i]&(FaceOpen<<axis) != 0
			g.reface(i, axis)
			if !wasOpen && g.Faces[i]&(FaceOpen<<axis) != 0 && g.Ticks > 0 {
				if j := i + g.Step[axis]; g.IsSpace(j) {
					g.noteBreach(i)
				} else if g.IsSpace(i) {
					g.noteBreach(j)
				}
			}
		}
	}
	g.findRooms()
	for chunk := range g.Chunks() {
		g.noteShape(chunk)
		g.Spilt.Add(chunk)
	}
}
