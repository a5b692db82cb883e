package air

import (
	"math"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// Momentum is the physical law. Gas has inertia, so pressure travels as sound, and it passes openings as through
// an orifice. Winds are kept as real air would have them; a lower air speed only slows the clock.
type Momentum struct{}

const (
	// roomSound is the m/s of sound in room air.
	roomSound = 343
	// friction is the share of its wind that gas loses in a second, to all that a room holds. A wave dies half as fast.
	friction = 2
	// maxShare keeps the shares of a cell's four faces under 0.95. Any nearer
	// to 1, cells empty in one step and their temperature turns to noise.
	maxShare = 0.235
)

// momentum is what only that law keeps.
type momentum struct {
	loud store.Set // the chunks whose sound ran at its real speed in the last round
	fed  store.Set // the chunks whose gas was changed from outside the flow on the last tick

	// These are scratch.
	sound       kernel.Sound // its planes
	soundPlanes []*[]float32
	gauges      []gauge // by chunk
	footprint   footprint
	clusters    []cluster
	clustered   []int     // their chunks
	clusterOf   []int     // by swept chunk: where its cluster begins in clustered
	seen        store.Set // chunks
	cells       circuit   // the openings of the clusters
	nodeOfCell  []int32   // a plane: where a cell may be in a circuit
	thinRooms   []int32
	weighed     store.Set // the rooms whose lightness is known

	sources, clusteredSources []source
	feeding                   store.Set  // the chunks that have had theirs listed
	sourcesIn                 [][2]int32 // by chunk: their range in sources

	zones    circuit // the openings of the groups
	flowing  bool    // the pressures of those differ
	solver   network.Direct
	downhill []outlet

	patternSolver network.Direct
	patterned     []int // its cells
}

// Speed implements Law.
func (Momentum) Speed(*state.State) float64 { return Sonic }

// Stirring implements Law. At this mixing, a slower plume would fade before the ceiling.
func (Momentum) Stirring(float64) (mixing, layering float64) { return 2, 20 }

// Coefficients implements Law. Its sub-steps are the fewest that mixing needs.
func (Momentum) Coefficients(g *state.State, s Settings) Coefficients {
	coeff := Coefficients{Inertial: true, Tolerance: fineTolerance, SubSteps: wholeSteps(s.Mixing * g.Tick / minPitch(g) / maxShare)}
	for axis := range store.Axis(3) {
		coeff.Mix[axis] = s.Mixing * g.Tick / float64(coeff.SubSteps) / g.Pitch(axis)
	}
	return coeff
}

func minPitch(g *state.State) float64 { return min(g.CellWidth, g.Pitch(g.Axes-1)) }

// wholeSteps rounds a number of sub-steps up, but not for a rounding error.
func wholeSteps(steps float64) int { return int(max(math.Ceil(steps*(1-1e-12)), 1)) }

func (Momentum) potential(g *state.State, i int) float64 { return g.Gas.PressureAt(i) }

// push is the dynamic pressure, ½·ρ·v², of the wind that real air would have.
func (Momentum) push(s *System, i int) (x, y float64) {
	g := s.g
	east, south := s.Wind(i)
	east, south = east/s.pace, south/s.pace
	drag := g.Gas.MassAt(i) / g.Gas.VolumeAt(i) * math.Sqrt(float64(east*east)+float64(south*south)) * 0.5
	return drag * east, drag * south
}

// step runs a tick as rounds, each so short that no wave can outrun what is awake.
func (Momentum) step(s *System) {
	g := s.g
	s.findSources()
	for done, end := s.window.From, s.window.To; done < end && !s.isIdle(); {
		seconds, first := s.planRound(done)
		s.runZones(first, seconds)
		for n := range s.clusters {
			s.stepCluster(&s.clusters[n], seconds)
		}
		from := done
		if done += seconds; end-done < 1e-9*g.Tick {
			done = end
		}
		s.endRound(from/g.Tick, done/g.Tick)
	}
}

// planRound wakes and ungroups all that will be reached by a round that starts some seconds into the tick,
// and returns its seconds, and those of the first step of the groups.
func (s *System) planRound(done float64) (seconds, first float64) {
	left := s.window.To - done
	s.weighed.Clear()
	reach := roundCells + 1
	if s.loud.Len() == 0 {
		reach = int(min(math.Ceil(left*s.pace*roomSound/s.quietSlowing()/s.g.CellWidth), roundCells))
	}
	for ; ; reach = 0 {
		s.wakeContacts()
		s.wake(reach)
		s.findClusters(done)
		if s.ungroupContacts() {
			continue
		}
		seconds = left / float64(wholeSteps(left/s.longestRound()))
		first = s.planZones(seconds)
		if len(s.clusters) == 0 { // then a round is cheap
			seconds = first
		}
		if !s.ungroupStrained() {
			return seconds, first
		}
	}
}

// longestRound returns the seconds in which sound could cross the margin of what is awake, or layering would fall behind.
func (s *System) longestRound() float64 {
	g, longest := s.g, math.Inf(1)
	for n := range s.clusters {
		c := &s.clusters[n]
		if c.exposed {
			longest = min(longest, roundCells*g.CellWidth*c.slowing/(max(c.sound, 1)*s.pace))
		}
		longest = min(longest, roundCells*g.Tick/float64(s.coeff.SubSteps))
		if axis := g.Vertical(); axis < g.Axes && s.isLayered(axis) {
			longest = min(longest, g.Pitch(axis)*min(2/s.settings.Layering, 0.5/s.settings.Mixing)) // a turn for the odd rows and one for the even
		}
	}
	return longest
}
