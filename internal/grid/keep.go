package grid

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum/internal/archive"
)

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
