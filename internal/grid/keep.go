package grid

import (
	"cmp"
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

// KeepPlane stores or loads a plane, if there is one. A file has whole chunks, row by row, with no padding.
func KeepPlane[T any](g *Grid, a *archive.Archive, name string, plane []T) {
	if plane == nil || a.Err() != nil {
		return
	}
	archive.Rows(a, name, plane[:g.Cells], g.eachRun)
}

// eachRun yields the rows of a plane, in order.
func (l *Layout) eachRun(yield func(start, length int) bool) {
	rows := l.ChunksY * ChunkSize
	for row := range rows * l.Extent.Size().Z {
		if !yield(row/rows*l.Step[Up]+(row%rows+1)*l.Stride, l.ChunksX*ChunkSize) {
			return
		}
	}
}

// Number returns a cell's place in a plane as a file has it, from 1; or 0 for what is no cell.
func (l *Layout) Number(i int) int {
	if i < l.Stride || i >= l.Cells {
		return 0
	}
	x, y, z := l.offset(i)
	return 1 + (z*l.ChunksY*ChunkSize+y)*l.ChunksX*ChunkSize + x
}

// numbered is the inverse of Number.
func (l *Layout) numbered(number int) int {
	if number < 1 || number > l.Chunks()*ChunkSize*ChunkSize {
		return 0
	}
	width, rows := l.ChunksX*ChunkSize, l.ChunksY*ChunkSize
	row := (number - 1) / width
	return row/rows*l.Step[Up] + (row%rows+1)*l.Stride + (number-1)%width
}

// Keep stores or loads the grid. A file must be of a grid with these Bounds.
func (g *Grid) Keep(a *archive.Archive) {
	own, kept := &g.outlines[0], &g.outlines[1]
	g.traceOutline(own)
	g.traceOutline(kept)
	a.Keep("outline", kept)
	if !a.OnTape() {
		a.CellOut, a.CellIn = g.Number, g.numbered
		a.Require(kept.Bounds == g.Bounds, "its bounds disagree")
	}
	if a.Err() == nil && !kept.equal(own) {
		g.replacePlanes(a, kept)
	}
	if a.Err() != nil {
		return
	}
	a.In("ledger", func() { g.Ledger.Keep(a) })
	a.In("cells", func() { g.keepPlanes(a) })
	a.In("notes", func() { g.keepNotes(a) })
	a.Keep("ticks", &g.Ticks)
	a.Keep("spray", &g.Spray)
	a.Keep("dust", &g.Dust)
	a.Keep("used", &g.Used)
	a.Keep("outsides", &g.Outsides)
	a.Keep("containers", &g.Containers)
	a.Keep("bodies", &g.Bodies)
	a.Keep("bonds", &g.Bonds)
	a.Keep("rooms", &g.Rooms)
	a.Keep("freerooms", &g.freeRooms)
	a.Keep("groups", &g.groups)
	a.Keep("holes", &g.holes)
	a.Keep("heatignores", &g.HeatIgnores)
	g.keepOpenings(a)
}

func (g *Grid) keepPlanes(a *archive.Archive) {
	KeepPlane(g, a, "flags", g.Flags)
	KeepPlane(g, a, "faces", g.Faces)
	KeepPlane(g, a, "material", g.Material)
	KeepPlane(g, a, "room", g.RoomOf)
	KeepPlane(g, a, "flame", g.Flames)
	for _, planes := range [2][]Plane{g.Gas, g.Condensed} {
		for k := range planes {
			KeepPlane(g, a, "amount", planes[k].Cells)
		}
	}
	for n, plane := range g.floatPlanes() {
		KeepPlane(g, a, floatPlaneNames[n], plane)
	}
}

func (g *Grid) keepNotes(a *archive.Archive) {
	a.Keep("touched", &g.Touched)
	a.Keep("drifted", &g.Drifted)
	a.Keep("refaced", &g.Refaced)
	a.Keep("restless", &g.Restless)
	a.Keep("newborn", &g.Newborn)
	a.Keep("warmed", &g.Warmed)
	a.Keep("shocked", &g.Shocked)
	a.Keep("rebuilt", &g.Rebuilt)
	a.Keep("spilt", &g.Spilt)
	a.Keep("ungrouped", &g.Ungrouped)
	a.Keep("groups", &g.Groups)
	a.Keep("exposed", &g.Exposed)
	a.Keep("breaches", &g.Breaches)
	a.Keep("happenings", &g.Happenings)
	a.Keep("version", &g.Version)
	a.Keep("changed", &g.Changed)
}

type crack struct {
	At   Pos
	Area float64 // m²
}

// keepOpenings keeps cracks and barriers, and works out again the tables that follow from them.
func (g *Grid) keepOpenings(a *archive.Archive) {
	g.crackList = g.crackList[:0]
	for at, area := range g.cracks {
		g.crackList = append(g.crackList, crack{at, area})
	}
	slices.SortFunc(g.crackList, func(a, b crack) int { return cmp.Compare(g.Index(a.At), g.Index(b.At)) })
	a.Keep("cracks", &g.crackList)
	a.Keep("barriers", &g.Barriers)
	indexed := g.barrierEdition.Keep(a)
	if !a.Loading || !a.Require(g.isSound(), "its parts do not fit together") {
		return
	}
	clear(g.cracks)
	for _, c := range g.crackList {
		g.cracks[c.At] = c.Area
	}
	if !indexed {
		clear(g.barriersAt)
		for id, b := range g.Barriers.All {
			g.barriersAt[b.place()] = append(g.barriersAt[b.place()], id)
		}
	}
	clear(g.partial)
	for i, faces := range g.Faces[:g.Cells] {
		const partial = facePartial<<East | facePartial<<South | facePartial<<Up
		for axis := East; faces&partial != 0 && axis < g.Axes; axis++ {
			g.reface(i, axis)
		}
	}
}

// isSound checks the sizes on which all reading of a grid that has been loaded depends.
func (g *Grid) isSound() bool {
	chunks := g.Chunks()
	return len(g.Rooms) > 0 && len(g.Outsides) > 0 && len(g.Changed) == chunks && len(g.Groups) == chunks && len(g.holes) == chunks
}

// Edition tells whether loading a tape left something as it was, so that what follows from it still holds.
type Edition struct{ now, last int }

// Raise follows a change.
func (e *Edition) Raise() { e.last++; e.now = e.last }

// Keep reports whether what was loaded is of the edition that it replaced.
func (e *Edition) Keep(a *archive.Archive) (same bool) {
	if !a.OnTape() {
		return !a.Loading
	}
	was := e.now
	e.now = a.Number("", was)
	return e.now == was
}

// KeepChunks stores or loads a set of them. Kernels check no index, so it refuses any that the grid lacks.
func (g *Grid) KeepChunks(a *archive.Archive, name string, chunks *Set) {
	a.Keep(name, chunks)
	a.Require(chunks.Next(g.Chunks()) < 0, "it has a chunk that is beyond its bounds")
}

// KeepInbox stores or loads a system's inbox, which may be nil.
func (g *Grid) KeepInbox(a *archive.Archive, inbox **Inbox) {
	was := *inbox
	if a.Keep("inbox", inbox); *inbox == was {
		return
	}
	if g.inboxes = slices.DeleteFunc(g.inboxes, func(other *Inbox) bool { return other == was }); *inbox != nil {
		g.inboxes = append(g.inboxes, *inbox)
	}
}

// Rouse tells systems that know nothing of a grid, which has been loaded, to look at all of it.
func (g *Grid) Rouse() {
	g.SuspendAll()
	for id := range g.Ungrouped.All {
		g.Newborn.Add(id)
	}
	for chunk := range g.Chunks() {
		g.noteShape(chunk)
		g.Spilt.Add(chunk)
	}
	for id := range g.Containers.All {
		g.MarkContainer(id)
	}
	for _, b := range g.Bodies.All {
		b.Rested = 0
	}
	g.HeatIgnores = 0
}
