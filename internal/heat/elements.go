package heat

import (
	"cmp"
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/matter"
)

// Elements is Oxygen Not Included's law. Each cell counts as one element: its
// wall, else its liquid, else its gas.
type Elements struct {
	Of2017 bool // the game as it was then, not as it is today
}

// The states of an element, in the order of matter.Material.Surface.
const (
	solid = iota
	liquid
	gas
)

const (
	kilo = 1000 // the game's conductivities give kilojoules
	// nearly lets a figure that is exactly on one of the game's thresholds pass it, despite rounding.
	nearly = 1 - 1e-6
	// leastLiquid is the share of a cell, about 10 g of water, that makes it a liquid cell.
	leastLiquid = 1e-5
)

// element is a lump as the game sees it.
type element struct {
	grid.Lump
	grid.Thermal
	state        int
	conductivity float64
}

func stateAt(g *grid.Grid, i int) int {
	switch {
	case isWall(g, i):
		return solid
	case g.FillAt(i) > leastLiquid:
		return liquid
	}
	return gas
}

// read fills e with one of a cell's lumps. Capacity is 0 if the cell has no such thing.
func (e *element) read(g *grid.Grid, i, state int) {
	e.state, e.conductivity = state, 0
	switch state {
	case solid:
		e.Lump = grid.CellLump(i, grid.CellSolid)
		if e.Thermal = g.Thermal(e.Lump); e.Capacity > 0 {
			e.conductivity = g.Conductivity(i)
		}
	case liquid:
		e.Lump = grid.CellLump(i, grid.CellLiquid)
		if e.Thermal = g.Thermal(e.Lump); e.Capacity > 0 {
			e.conductivity = conductivityOf(g, grid.Vessel(e.Lump))
		}
	default: // there are no groups, so the planes hold all the gas
		var moles, capacity, sum float64
		for k := range g.Gas {
			plane := &g.Gas[k]
			n := plane.Cells[i]
			moles, capacity = moles+n, capacity+float64(n*plane.Capacity)
			sum += float64(n * g.Substances[plane.Species.Substance()].Conductivity)
		}
		e.Lump, e.Thermal = grid.CellLump(i, grid.CellGas), grid.Thermal{}
		if moles >= g.Trace {
			e.Energy, e.Capacity, e.Headroom, e.conductivity = g.Energy[i], capacity, max(grid.MostFluid-g.Energy[i], 0), sum/moles
		}
	}
}

func elementIn(g *grid.Grid, i, state int) (e element) {
	e.read(g, i, state)
	return e
}

func elementAt(g *grid.Grid, i int) element { return elementIn(g, i, stateAt(g, i)) }

// conductivityOf returns the mean, by moles, over a vessel that is not empty.
func conductivityOf(g *grid.Grid, v grid.Vessel) float64 {
	var moles, sum float64
	g.EachAmount(v, func(s matter.Species, quanta float64) {
		moles += quanta
		sum += float64(quanta * g.Substances[s.Substance()].Conductivity)
	})
	return sum / moles
}

func (e *element) cell() kernel.ElementCell {
	if e.Capacity == 0 {
		return kernel.ElementCell{}
	}
	return kernel.ElementCell{Energy: e.Energy, Capacity: e.Capacity, Kelvin: e.Temperature(), Conductivity: e.conductivity}
}

// factor is kernel.Element.East for lumps of two cells.
func (law Elements) factor(g *grid.Grid, i, stateI, j, stateJ int) float64 {
	insulated := law.Of2017
	multiplier := func(cell, own, other int) float64 {
		switch {
		case own == solid:
			insulated = insulated || g.Flags[cell]&grid.Insulated != 0
			return cmp.Or(g.Materials[g.Material[cell]].Surface[other], 1)
		case own == gas && other == solid, own == liquid && other == liquid:
			return 25
		}
		return 1
	}
	product := multiplier(i, stateI, stateJ) * multiplier(j, stateJ, stateI)
	if insulated {
		return -product
	}
	return product
}

type elements struct {
	Elements
	*System
	limits kernel.Element // the planes and thresholds, without row buffers
	factor [2][]float32
	chunks []elementChunk

	sweep grid.Sweep
	bands []kernel.Element
	jobs  struct{ copySeams, conduct func(int) }
}

type elementChunk struct {
	outsides grid.Mask
	shared   grid.Mask // cells with more than one lump

	flow, excess float64 // of this tick; see kernel.Element
}

func (law Elements) start(s *System) conductor {
	g := s.g
	e := &elements{Elements: law, System: s, chunks: make([]elementChunk, g.Chunks())}
	e.factor = [2][]float32{grid.NewPlane[float32](g), grid.NewPlane[float32](g)}
	e.limits = kernel.Element{
		Phase: grid.NewPlane[float32](g), Capacity: grid.NewPlane[float64](g), Conductivity: grid.NewPlane[float32](g),
		East: e.factor[grid.East], South: e.factor[grid.South],
		Trace: g.Trace, LeastGap: nearly, Slack: math.Inf(1), Coldest: nearly, Hottest: 1e4 / nearly,
	}
	if law.Of2017 {
		const leastJoules = 0.1
		e.limits.LeastFlow, e.limits.Slack, e.limits.Coldest, e.limits.Hottest = nearly*leastJoules/g.Joule, 0, 0, math.Inf(1)
	}
	e.jobs.copySeams, e.jobs.conduct = e.copySeams, e.conductBand
	return e
}

func (e *elements) rebuild(c int) {
	g, info, n := e.g, &e.chunks[c], -1
	*info = elementChunk{}
	for i := range g.ChunkCells(c) {
		n++
		own := element{state: stateAt(g, i)}
		if own.state != gas {
			own = elementAt(g, i)
		}
		e.limits.Phase[i], e.limits.Capacity[i], e.limits.Conductivity[i] = [...]float32{-1, 1, 0}[own.state], own.Capacity, float32(own.conductivity)
		for axis := range grid.Up {
			j := i + g.Step[axis]
			if e.factor[axis][i] = 0; !isSealed(g, i, axis) {
				e.factor[axis][i] = float32(e.Elements.factor(g, i, own.state, j, stateAt(g, j)))
			}
		}
		if g.Flags[i].Kind() == grid.Outside && !g.IsSpace(i) {
			info.outsides.Add(n)
		}
		if own.state != solid && (g.HasSolid(i) || g.FillAt(i) > 0) {
			info.shared.Add(n)
		}
	}
}

// isSealed reports whether no heat crosses a face. The game has no barriers, so any but an inert one passes heat freely.
func isSealed(g *grid.Grid, i int, axis grid.Axis) bool {
	j := i + g.Step[axis]
	resistance, _ := barred(g, i, axis)
	return g.Flags[i] == 0 || g.Flags[j] == 0 || math.IsInf(resistance, 1) || g.Flags[i].Kind() == grid.Outside && g.Flags[j].Kind() == grid.Outside
}

func (e *elements) run() float64 { return kilo * e.seconds(1) / e.g.Joule }

func (e *elements) conduct() {
	g, due := e.g, &e.schedule.due
	e.limits.Dither = dither(g.Ticks)
	for c := range due.All {
		e.chunks[c].flow, e.chunks[c].excess = 0, 0
	}
	e.traceFaces()
	e.sweep.Plan(g, due, e.workers.Threads)
	e.prepareBands()
	if len(e.sweep.Bands) > 1 {
		e.workers.Run(len(e.sweep.Bands), e.jobs.copySeams)
	}
	e.workers.Run(len(e.sweep.Bands), e.jobs.conduct)
	for c := range due.All {
		if info := &e.chunks[c]; info.flow > 0 {
			info.outsides.Each(g, c, g.Restore)
			g.MarkChanged(c)
			g.Drifted.Add(c)
		}
	}
	excess := false
	for c := range due.All {
		g.MayPause()
		e.planOtherPaths(c)
		excess = excess || e.chunks[c].excess > 0
	}
	e.applyTransfers()
	for c := range due.All {
		wait := 0.0
		if e.chunks[c].flow > 0 || excess {
			wait = 1
		}
		if excess { // it may have passed to any neighbour
			e.holdInRange(c)
		}
		e.schedule.finish(c, wait)
	}
}

// between returns the quanta that pass from one element to another in this tick.
func (e *elements) between(a, b element) (size, whole float64) {
	return e.limits.Pass(a.cell(), b.cell(), e.Elements.factor(e.g, int(a.ID), a.state, int(b.ID), b.state), e.run())
}

// planOtherPaths applies the same formula where the game has no path: between
// the lumps of one cell, and between levels.
func (e *elements) planOtherPaths(c int) {
	g, info := e.g, &e.chunks[c]
	link := func(a, b element) (size, whole float64) {
		size, whole = e.between(a, b)
		info.flow = max(info.flow, size)
		e.plan(a.Lump, b.Lump, whole)
		return size, whole
	}
	info.shared.Each(g, c, func(i int) {
		own := elementAt(g, i)
		link(own, elementIn(g, i, solid))
		link(own, elementIn(g, i, liquid+gas-own.state))
	})
	above := g.ChunkAcross(c, int(grid.Up))
	if !e.schedule.due.Has(above) {
		return
	}
	for i := range g.ChunkCells(c) {
		j := i + g.Step[grid.Up]
		if isSealed(g, i, grid.Up) {
			continue
		}
		lower, upper := elementAt(g, i), elementIn(g, j, solid)
		if g.Flags[j]&grid.Hole != 0 {
			upper = elementAt(g, j)
		}
		size, whole := link(lower, upper)
		e.chunks[above].flow = max(e.chunks[above].flow, size)
		e.Trace.noteFace(lower.Lump, upper.Lump, int(grid.Up), whole, 1)
	}
}

// holdInRange keeps temperatures within the game's limits, and books what that takes.
func (e *elements) holdInRange(c int) {
	g := e.g
	for i := range g.ChunkCells(c) {
		if own := elementAt(g, i); own.Capacity > 0 && g.Flags[i].Kind() != grid.Outside &&
			(own.Temperature() < e.limits.Coldest || own.Temperature() > e.limits.Hottest) {
			held := min(max(own.Energy, math.Ceil(own.Capacity)), math.Floor(own.Capacity*1e4))
			quanta := g.Warm(own.Lump, held-own.Energy)
			g.Ledger.On(matter.LineRule).Energy.Gain(quanta)
			e.Trace.note(own.Lump, Rule, quanta, 1)
		}
	}
}

func (e *elements) traceFaces() {
	g := e.g
	asInKernel := func(i int) element {
		own := elementAt(g, i)
		if own.state != gas {
			own.conductivity = float64(e.limits.Conductivity[i])
		}
		return own
	}
	e.Trace.eachFace(func(i, j int, axis grid.Axis) {
		if e.schedule.due.Has(g.ChunkOf(i)) && e.schedule.due.Has(g.ChunkOf(j)) && e.factor[axis][i] != 0 {
			a, b := asInKernel(i), asInKernel(j)
			_, whole := e.between(a, b)
			e.Trace.noteFace(a.Lump, b.Lump, int(axis), whole, 1)
		}
	})
}
