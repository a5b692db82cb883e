package air

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
)

const (
	// fineLevel is a Pace.Level that adds up to 1 K over 800 cells in a line.
	fineLevel = 4e-6
	// A chunk is stormy, and wakes the groups that it could reach within a
	// round, at this relative difference in pressure or the wind that goes with it.
	stormPressure = 1e-3
	stormWind     = 0.004 // of the air speed
)

// wake settles which chunks run for the next few sub-steps.
func (s *System) wake(steps int) {
	g := s.g
	if !s.settings.Sleep {
		for c := range g.Touched.All {
			s.stirred.Add(c)
			s.setAwake(c, true)
		}
		g.Touched.Clear()
		s.refreshStale()
		return
	}

	s.unreviewed += steps
	everything := steps > 0 && (s.unreviewed > roundSteps || s.swept.Len() == 0)
	wanted := &s.changing
	wanted.Clear()
	if everything {
		s.unreviewed = steps
		for c := range s.awake.All {
			if !g.Touched.Has(c) {
				s.review(c, wanted)
			}
		}
	}
	for c := range g.Touched.All {
		wanted.Add(c) // if only so that the groups beside it notice
		s.review(c, wanted)
	}
	g.Touched.Clear()
	if everything {
		for c := range s.awake.All {
			s.setAwake(c, wanted.Has(c))
		}
	}
	for c := range wanted.All {
		s.setAwake(c, true)
	}
	s.refreshStale()
}

// review looks at a chunk and, if it is stirring, asks for it and its margin.
func (s *System) review(c int, wanted *grid.Set) {
	if s.g.MayPause(); !s.isStirring(c) {
		s.stirred.Remove(c)
		return
	}
	s.stirred.Add(c)
	s.around(c, func(near int) { wanted.Add(near) })
}

// around visits the chunks that gas in c could reach within a round.
func (s *System) around(c int, visit func(near int)) {
	g := s.g
	level := func(centre int) {
		for south := -1; south <= 1; south++ {
			for east := -1; east <= 1; east++ {
				if near := g.ChunkBeside(centre, east, south, 0); near >= 0 {
					visit(near)
				}
			}
		}
	}
	level(c)
	if g.Axes < 3 {
		return
	}
	for _, up := range [2]int{1, -1} {
		for from, to := c, g.ChunkBeside(c, 0, 0, up); to >= 0; from, to = to, g.ChunkBeside(to, 0, 0, up) {
			if !g.HolesNear(min(from, to)) {
				break
			}
			level(to)
		}
	}
}

// isStirring reports whether stepping a chunk would change anything that matters.
func (s *System) isStirring(c int) bool {
	g := s.g
	info, start := &s.chunks[c], g.ChunkStart(c)
	const cells = grid.ChunkSize * grid.ChunkSize
	for tried := range cells {
		n := (int(info.witness) + tried) % cells
		i := g.CellOf(start, n)
		if g.Flags[i]&grid.HoldsGas == 0 || g.GroupOf(i) != nil {
			continue
		}
		// Faces to the west, north and below are only looked at where another chunk owns them.
		behind := [3]bool{n%grid.ChunkSize == 0, n < grid.ChunkSize, i >= g.Step[grid.Up]}
		stirring := g.Stir[i] != 0 && math.Abs(g.Stir[i]) > float64(s.pace.Level*g.Energy[i])+leastStir && g.GasAt(i).Moles >= g.Trace
		for axis := range g.Axes {
			stirring = stirring || s.faceStirs(i, axis) || behind[axis] && s.faceStirs(i-g.Step[axis], axis)
		}
		if stirring {
			info.witness = uint8(n)
			return true
		}
	}
	return false
}

// leastStir is the quanta of stir that truncation may never turn to heat.
const leastStir = 1024

// faceStirs reports whether a face between two single cells has wind or a difference across it.
func (s *System) faceStirs(i int, axis grid.Axis) bool {
	g := s.g
	j := i + g.Step[axis]
	if g.Faces[i]&(grid.FaceOpen<<axis) == 0 || g.GroupOf(i) != nil || g.GroupOf(j) != nil {
		return false
	}
	a, b := 1.0, 1.0
	if g.Squeeze != nil {
		a, b = g.Squeeze[i], g.Squeeze[j]
	}
	var here, there, gap float64
	for k := range g.Gas {
		cells := g.Gas[k].Cells
		here, there = here+cells[i], there+cells[j]
		gap = max(gap, math.Abs(float64(cells[i]*a)-float64(cells[j]*b)))
	}
	if max(here, there) < g.Trace {
		return false
	}
	// A difference too small to move a whole quantum is no reason to stay awake.
	passage, moles := g.Passage(i, axis), max(here*a, there*b)
	moves := func(difference, of, share float64) bool {
		return difference > s.pace.Level*of && difference*share*passage >= 2
	}
	if moves(math.Abs(g.Wind[axis][i])*moles, moles*s.pace.Limit[axis]*4, 1) {
		return true
	}
	switch s.stanceAcross(i, axis) {
	case sorting, unstable:
		return moves(moles, moles, 1e-3)
	case stable:
		return moves(math.Abs(s.drop(i, j))*moles, moles, s.pace.Mix[axis])
	}
	energyHere, energyThere := float64(g.Energy[i]*a), float64(g.Energy[j]*b)
	return moves(gap, moles, s.pace.Mix[axis]) ||
		moves(math.Abs(energyHere-energyThere), max(energyHere, energyThere), s.pace.Mix[axis]) ||
		min(here, there) < g.Trace && moles*s.pace.Mix[axis]*passage >= 2
}

// stormNear reports whether a wave could reach a chunk within a round.
func (s *System) stormNear(c int) (stormy bool) {
	s.around(c, func(near int) {
		if !stormy && s.stirred.Has(near) && !s.calm.Has(near) {
			if stormy = s.isStormy(near); !stormy {
				s.calm.Add(near)
			}
		}
	})
	return stormy
}

func (s *System) isStormy(c int) bool {
	g := s.g
	start := g.ChunkStart(c)
	const cells = grid.ChunkSize * grid.ChunkSize
	for tried := range cells {
		i := g.CellOf(start, (int(s.chunks[c].witness)+tried)%cells)
		if g.Flags[i]&grid.HoldsGas == 0 || g.GroupOf(i) != nil {
			continue
		}
		for axis := range g.Axes {
			j, open := i+g.Step[axis], g.Openness(i, axis)
			if open == 0 || g.GroupOf(j) != nil {
				continue
			}
			here, there := g.PressureAt(i), g.PressureAt(j)
			if here+there > 0 && (open*math.Abs(g.Wind[axis][i]) > stormWind*s.pace.Limit[axis] ||
				open*math.Abs(here-there) > stormPressure*(here+there+s.floor)) {
				return true
			}
		}
	}
	return false
}
