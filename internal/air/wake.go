package air

import (
	"math"

	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// fineTolerance is a Coefficients.Tolerance that adds up to 1 K over 800 cells in a line.
const fineTolerance = 4e-6

// wake decides which chunks run for a round in which anything could travel some cells.
func (s *System) wake(steps int) {
	b, reviewAll := &s.blocks, false
	if s.settings.Sleep {
		s.unreviewed += steps
		reviewAll = steps > 0 && (s.unreviewed > roundCells || s.swept.Len() == 0)
	}
	if reviewAll {
		s.unreviewed = steps
		for c := range s.g.Each(&b.Awake) {
			if !s.edited.Has(c) {
				s.review(c)
			}
		}
	}
	for c := range s.g.Each(&s.edited) {
		s.wakeEdited(c)
	}
	s.edited.Clear()
	if reviewAll {
		b.SleepUnwanted()
	}
	b.WakeWanted()
	s.refreshStale()
}

// review looks at a chunk and, if it is active, asks for it and its margin.
func (s *System) review(c int) {
	if !s.isActive(c) {
		s.blocks.Active.Remove(c)
		return
	}
	s.blocks.Active.Add(c)
	s.around(c, s.blocks.Wanted.Add)
}

// around visits the chunks that gas in c could reach within a round.
func (s *System) around(c int, visit func(near int)) {
	g := s.g
	level := func(centre int) {
		for near := range g.ChunksAround(centre) {
			visit(near)
		}
	}
	level(c)
	if g.Axes < 3 {
		return
	}
	for _, up := range [2]int{1, -1} {
		for from, to := c, g.ChunkBeside(c, 0, 0, up); to >= 0; from, to = to, g.ChunkBeside(to, 0, 0, up) {
			if !g.Map.HolesNear(min(from, to)) {
				break
			}
			level(to)
		}
	}
}

// isActive reports whether stepping a chunk would change anything that matters.
func (s *System) isActive(c int) bool {
	g := s.g
	info, start := &s.chunks[c], g.ChunkStart(c)
	const cells = store.ChunkCells
	for tried := range cells {
		n := (int(info.witness) + tried) % cells
		i := g.CellOf(start, n)
		if !s.takesPart(i) {
			continue
		}
		// Faces to the west, north and below are only looked at where no cell of this loop owns them.
		behind := [3]bool{n%store.ChunkSize == 0, n < store.ChunkSize, i >= g.Step[store.Up]}
		kinetic := math.Abs(g.Gas.KineticEnergy[i])
		active := kinetic != 0 && kinetic > float64(s.coeff.Tolerance*g.Gas.Energy[i])+minKineticEnergy && g.Gas.At(i).Moles >= g.Trace
		for axis := range g.Axes {
			back := i - g.Step[axis]
			isOwn := behind[axis] || s.coeff.Inertial && back >= 0 && g.Map.Faces[back]>>axis&(topology.FaceOpen|topology.FaceJoined) == topology.FaceOpen
			active = active || s.isFaceActive(i, axis) || isOwn && s.isFaceActive(back, axis)
		}
		if active {
			info.witness = uint8(n)
			return true
		}
	}
	return false
}

// minKineticEnergy is the quanta of kinetic energy that truncation may never turn to heat.
const minKineticEnergy = 1024

// isFaceActive reports whether a face of a single cell has wind or a difference across it.
func (s *System) isFaceActive(i int, axis store.Axis) bool {
	g := s.g
	j, faces := i+g.Step[axis], g.Map.Faces[i]>>axis
	if faces&topology.FaceOpen == 0 {
		return false
	}
	isGrouped := g.Gas.GroupOf(i) != nil || g.Gas.GroupOf(j) != nil
	if s.coeff.Inertial && (isGrouped || faces&topology.FaceDoorway != 0) {
		face := topology.Link{Cell: int32(i), Other: int32(j), Axis: axis}
		if !s.isSingle(i) {
			face = reversed(face)
		}
		o, ok := s.openingAt(face)
		if !ok || !s.isSingle(int(face.Cell)) {
			return false
		}
		if isGrouped || s.isCrack(int(face.Other)) || s.hasCounterflow(&o) {
			return s.isOpeningActive(&o)
		}
	}
	if isGrouped {
		return false
	}
	a, b := 1.0, 1.0
	if g.Gas.Compression != nil {
		a, b = g.Gas.Compression[i], g.Gas.Compression[j]
	}
	var here, there, gap float64
	for k := range g.Gas.Carried {
		cells := g.Gas.Carried[k].Cells
		if k < len(g.Gas.Planes) {
			here, there = here+cells[i], there+cells[j]
		}

		gap = max(gap, math.Abs(float64(cells[i]*a)-float64(cells[j]*b)))
	}
	if max(here, there) < g.Trace {
		return false
	}
	// A difference too small to move a whole quantum is no reason to stay awake.
	passage, moles := g.Gas.Passage(i, axis), max(here*a, there*b)
	moves := func(difference, of, share float64) bool {
		return difference > s.coeff.Tolerance*of && difference*share*passage >= 2
	}
	flow := s.coeff.Mix[axis] // the share that a difference in pressure moves
	if s.coeff.Inertial {
		flow = min(s.settings.Speed*g.Tick/g.Pitch(axis), maxShare)
		if moves(math.Abs(s.wind[axis][i])/(2*roomSound)*moles, moles, flow) {
			return true
		}
	}
	switch s.stabilityAcross(i, axis) {
	case separating, unstable:
		return moves(moles, moles, 1e-3)
	case stable:
		return moves(math.Abs(s.drop(i, j))*moles, moles, flow)
	}
	energyHere, energyThere := float64(g.Gas.Energy[i]*a), float64(g.Gas.Energy[j]*b)
	return moves(gap, moles, s.coeff.Mix[axis]) ||
		moves(math.Abs(energyHere-energyThere), max(energyHere, energyThere), flow) ||
		min(here, there) < g.Trace && moles*flow*passage >= 2
}

// isOpeningActive reports whether whole quanta would pass through an opening.
func (s *System) isOpeningActive(o *opening) bool {
	g, tolerance := s.g, s.coeff.Tolerance
	i, j := o.cell(0), o.cell(1)
	a, b := s.stateAt(i), s.stateAt(j)
	if a.pascals < b.pascals {
		i, j, a, b = j, i, b, a
	}
	// A flow of some m³/s must move a few quanta in the shortest step that carries it.
	quanta := g.Gas.At(i).Moles / g.Gas.VolumeAt(i) * g.Tick / float64(s.coeff.SubSteps)
	area, fall := o.area/o.squeeze, a.pascals-b.pascals
	switch flow := math.Abs(s.flowOf(o)); {
	case a.pascals == 0:
		return false
	case flow > 2*roomSound*tolerance*area && flow*s.pace*quanta >= 4:
		return true
	case fall > tolerance*a.pascals && s.throughflow(&a, fall, crackDischarge*area)*s.pace*quanta >= 4:
		return true
	case b.pascals == 0:
		return false
	case s.hasCounterflow(o):
		difference := math.Abs(densityDifference(a.squaredSpeed, b.squaredSpeed))
		return difference > restingDensityDifference+tolerance && s.buoyantFlow(o, difference)*difference*quanta >= 4
	}
	if face := o.ends[0]; face.Other == o.ends[1].Cell && s.stabilityAcross(face.Owner(), face.Axis) == stable {
		return false
	}
	g.Gas.Sample(i, &s.transfer.here)
	g.Gas.Sample(j, &s.transfer.there)
	difference := contrast(g, &s.transfer.here, &s.transfer.there)
	return difference > alikeToMix*tolerance/fineTolerance && s.settings.Mixing*area*difference*quanta*boundShare/8 >= 4
}
