// Package liquid moves liquid between cells, and the things that float in it.
//
// From the top it is shallow water. From the side it is columns that stand in
// hydrostatic balance and push on each other. A tick is one or more rounds of
// sub-steps. Before each round chunks wake, and after it gas makes way.
package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Law is how liquid and gas act on each other.
type Law interface {
	// push returns the pascals with which a cell's gas bears on liquid.
	push(g *grid.Grid, i int) float64
	// warming returns the quanta that some gas gains when its volume is divided by a ratio.
	warming(g *grid.Grid, gas grid.GasState, ratio float64) float64
}

// Settings can change in play.
type Settings struct {
	Gravity            float64 // m/s²
	Friction           float64 // multiplies every kind; 0 for none
	Sleep, Flow, Spray bool
}

// view is the flow as seen from the top or from the side.
type view interface {
	// refresh follows a change to a chunk's faces, or to which chunks are awake.
	refresh(chunk int)
	// round runs for at most some seconds, and returns how many are left.
	round(seconds float64) float64
	// head returns the metres of its own liquid that press on a cell's floor, for a leak.
	head(i int) float64
	// room returns the share of a cell's volume that can leak into it.
	room(i int) float64
	// reach takes a floater out of the liquid, and lists its contacts. It returns
	// what their weights would come to if none were short of liquid.
	reach(f *Floater) (area float64)
	// stamp puts it back, with its new draught, and reads the current and slope there.
	stamp(f *Floater) water
	// displaced follows a change to a cell's grid.Flow.Displaced.
	displaced(i int)
	keep(a *archive.Archive)
}

// System is the liquid of one world.
type System struct {
	g        *grid.Grid
	workers  *grid.Workers
	law      Law
	settings Settings

	Floaters grid.Slots[Floater]
	Limited  bool // liquid has at some time moved too slowly, for want of sub-steps

	inbox *grid.Inbox // from the side, where gas can set liquid moving

	shapes  uint64 // the grid's, when the members below were made
	view    view
	side    *side // view, if it is from the side
	liquids []fluid
	ices    []grid.Plane
	loans   []loan // lent out of Grid.LiquidEnergy during a round, since ice does not flow
	chunks  []chunk

	// Stirred chunks have liquid that is moving. Awake ones are those and their margins.
	stirred, awake grid.Set
	wanted, stale  grid.Set // scratch

	pockets pockets
	moves   moves

	byWest     []grid.ID // the floaters
	contacts   []contact // of one floater
	stiffening float64   // the most by which a floater has stiffened the surface
}

// fluid is one of the liquids that are in cells.
type fluid struct {
	grid.Plane
	density, viscosity float64 // kg/m³, m²/s
	blend              int
}

// New adds liquid flow to a grid. It takes no memory until there is liquid.
func New(g *grid.Grid, workers *grid.Workers, law Law) *System {
	return &System{g: g, workers: workers, law: law, stiffening: 1}
}

// Configure applies settings.
func (s *System) Configure(settings Settings) {
	was := s.settings
	s.settings = settings
	if settings.Sleep == was.Sleep && settings.Flow == was.Flow && settings.Gravity == was.Gravity && settings.Friction == was.Friction {
		return
	}
	for c := range s.g.Chunks() {
		s.g.Spilt.Add(c)
	}
}

// Step runs one tick.
func (s *System) Step() {
	g := s.g
	if g.Squeeze == nil && s.settings.Sleep { // or the first frost would be taken for a spill
		g.Spilt.Clear()
	}
	if g.Squeeze == nil || !s.settings.Flow {
		return
	}
	s.refit()
	for left := g.Tick; left > 0 && s.wake(); {
		s.lendIce()
		after := s.view.round(left)
		s.returnIce()
		s.displaceGas()
		s.review(left - after)
		left = after
	}
}

// refit follows any change to the grid's layout, or to which liquids it has.
func (s *System) refit() {
	g := s.g
	if s.shapes != g.Shapes {
		s.forget()
		for _, f := range s.Floaters.All {
			s.rouse(f)
		}
		for n := range g.Spray {
			s.stir(g.ChunkOf(g.Index(g.Spray[n].Origin)))
		}
	}
	if len(s.liquids)+len(s.ices) != len(g.Condensed) {
		s.listFluids()
	}
}

// forget drops all that was made for the grid's last layout.
func (s *System) forget() {
	g := s.g
	s.shapes, s.view, s.side = g.Shapes, nil, nil
	s.liquids, s.ices, s.chunks = nil, nil, make([]chunk, g.Chunks())
	for _, set := range [...]*grid.Set{&s.stirred, &s.awake, &s.wanted, &s.stale} {
		set.Clear()
		set.Reserve(g.Chunks())
	}
}

func (s *System) listFluids() {
	g := s.g
	s.liquids, s.ices = nil, nil
	for _, plane := range g.Condensed {
		if plane.Species.Phase() == matter.Ice {
			s.ices = append(s.ices, plane)
			continue
		}
		substance := &g.Substances[plane.Species.Substance()]
		s.liquids = append(s.liquids, fluid{
			plane, plane.Mass / g.VolumeInCell(plane.Species), substance.Viscosity * g.Volume(plane.Species) / plane.Mass, substance.Blend,
		})
	}
}

// start makes what only moving liquid needs.
func (s *System) start() {
	s.ensure(&s.g.Current[grid.East], &s.g.Current[grid.South])
	if s.g.SideView {
		s.side = newSide(s)
		s.view = s.side
	} else {
		s.view = newTop(s)
	}
}

// ensure makes any of some planes that the grid does not have yet.
func (s *System) ensure(planes ...*[]float64) {
	for _, plane := range planes {
		if *plane == nil {
			*plane = grid.NewPlane[float64](s.g)
		}
	}
}

// mostSubSteps bounds the cost of a tick that is too long for its cells. Past it, liquid moves in slow motion.
const mostSubSteps = 1 << 14

// subStep divides the seconds that are left into equal steps of at most longest. It returns
// the seconds of the next, and those that are left after it.
func (s *System) subStep(left, longest float64) (seconds, after float64) {
	shortest := s.g.Tick * s.g.Slices / mostSubSteps
	counted := left / max(math.Ceil(left/max(longest, shortest)*(1-1e-9)), 1)
	s.Limited = s.Limited || longest < shortest
	return min(counted, float64(longest*(1+1e-9))), left - counted
}

// Friction, at its usual setting.
const (
	bedDrag = 0.004 // the bed's stress over density times speed squared
	// Real water would slosh for hours. So that it comes to rest and sleeps, it also loses
	// calming m/s every second, or less in proportion when it is slower than calmSpeed.
	calming, calmSpeed = 0.005, 0.04
)

// cling returns the metres of liquid that stay behind on a floor.
func (s *System) cling() float64 {
	return max(float64(grid.WetDepth*min(s.settings.Friction, 1)), 1e-7)
}

// Current returns the m/s, east and south, of the liquid in a cell: the mean of its two faces.
func (s *System) Current(i int) (east, south float64) {
	g := s.g
	if g.Current[grid.East] == nil || !s.settings.Flow || g.FillAt(i) == 0 {
		return 0, 0
	}
	along := func(axis grid.Axis) float64 {
		return float64((g.Current[axis][i-g.Step[axis]] + g.Current[axis][i]) / 2)
	}
	return along(grid.East), along(grid.South)
}

// Hash mixes in the floaters.
func (s *System) Hash(h *matter.Hash) {
	for id, f := range s.Floaters.All {
		h.Word(uint64(id))
		h.Float(f.Mass)
		for axis := range f.At {
			for _, figure := range [...]float64{f.At[axis], f.Velocity[axis], f.Size[axis], f.Thrust[axis]} {
				h.Float(figure)
			}
		}
	}
}
