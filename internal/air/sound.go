package air

import (
	"math"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/sched"
	"github.com/plenum/plenum/internal/store"
)

// Pressure and wind take many cheap sub-steps, at the speed of sound, for each time that the gas is carried.
// The kernels take the faces in the open, and plain Go takes the openings.

const (
	// soundCourant is the share of the longest stable sub-step that is taken.
	soundCourant = 0.82
	// bulkViscosity, times the speed of sound and a cell's width, is the m²/s that damp the shortest waves.
	bulkViscosity = 0.1
	// All gas is given more inertia, by that of air at thinPascals. So gas that is too thin to carry a strong wave is slow, and cheap.
	thinPascals  = 300
	floorDensity = thinPascals * 1.4 / (roomSound * roomSound)
	// It is also given the stiffness of air at stiffPascals, or a wind could squeeze the thinnest gas without end.
	stiffPascals   = 100
	floorStiffness = 1.4 * stiffPascals
	// floorPascals is added to a pressure that a change is measured against.
	floorPascals = 10
	// Sound is held to these m/s: for real, and in slow motion.
	maxSound, maxSlowSound = 2500, 500
	// chokedMach is the flow through an ideal nozzle over the speed of sound.
	chokedMach = 0.58
)

func (s *System) declareSound() {
	a := &s.sound
	s.soundPlanes = []*[]float32{
		&a.Before, &a.Pressure, &a.Stress, &a.Stiffness, &a.MobilityEast, &a.MobilitySouth, &a.VelocityEast, &a.VelocitySouth, &a.TravelEast, &a.TravelSouth,
	}
	spec := store.Spec{Name: "air.sound", Role: store.Scratch, Need: store.Usually}
	for _, plane := range s.soundPlanes {
		store.Declare(&s.g.Store, plane, spec)
	}
	store.Declare(&s.g.Store, &s.nodeOfCell, spec)
	s.jobs.cells, s.jobs.faces, s.jobs.outflow, s.jobs.dissipate = s.gaugeCells, s.gaugeFaces, s.measureOutflow, s.dissipateBand
	s.jobs.change = s.measureChange
	s.jobs.accelerate = func(band int) { s.eachStrip(band, s.accelerateStrip) }
	s.jobs.compress = func(band int) { s.eachStrip(band, s.compressStrip) }
}

func (s *System) allocateSound() {
	store.Allocate(&s.g.Store, s.soundPlanes...)
	store.Allocate(&s.g.Store, &s.nodeOfCell)
}

func (s *System) soundLimit() float64 {
	if s.pace < 1 {
		return maxSlowSound
	}
	return maxSound
}

// allocateSound gives a band the planes, and row buffers of its own.
func (b *band) allocateSound(s *System) {
	g := s.g
	b.sound = s.sound
	a := &b.sound
	a.Energy, a.Density, a.SoundSquared = g.Gas.Energy, a.TravelEast, a.TravelSouth
	a.WindEast, a.WindSouth, a.OpenEast, a.OpenSouth = s.wind[store.East], s.wind[store.South], s.open[store.East], s.open[store.South]
	a.Gases = b.Gases
	for _, row := range [...]*[]float32{&a.MaxSoundSquared, &a.MaxSpeed, &a.MaxContrast, &a.MaxImbalance, &a.MaxMomentum} {
		*row = make([]float32, g.Stride)
	}
	a.R, a.Trace, a.Pascal, a.DensityFloor, a.StiffnessFloor = g.R, g.Trace, g.Pascal(), floorDensity, floorStiffness
	a.PressureFloor, a.Friction = 2*thinPascals, float32(friction*g.CellWidth)
	b.VelocityEast, b.VelocitySouth, b.TravelEast, b.TravelSouth = a.VelocityEast, a.VelocitySouth, a.TravelEast, a.TravelSouth
	b.Pressure, b.Lift, b.PressureFloor = a.Pressure, a.Before, stiffPascals
}

// runSound runs the sub-steps for some seconds, of those left in the round. It stops early if the pressures change too much
// for equations that are linear. It returns the seconds that it ran for, and those of real air in each sub-step.
func (s *System) runSound(c *cluster, seconds, left float64) (ran, dt float64) {
	g := s.g
	sound, density := max(c.sound, 1)/c.slowing, 0.0
	for axis := range g.Axes {
		density += 1 / (g.Pitch(axis) * g.Pitch(axis))
	}
	steps := wholeSteps(seconds * s.pace * sound * math.Sqrt(density) / soundCourant)
	dt = seconds * s.pace / float64(steps)
	sub := subStep{
		damping: 1 / (1 + friction*dt/c.slowing), pushing: dt / (c.slowing * c.slowing),
		viscosity: bulkViscosity * g.CellWidth / sound, limit: chokedMach * max(c.sound, roomSound),
	}
	s.beginLinks(c, &sub, left)
	s.configureSound(&sub, 0, 0)
	s.sweep.Run(s.jobs.compress) // only for the stress of the wind that there is
	s.releaseSources(c, &sub, 0)
	s.compressNodes(c, &sub, 0)
	isStrong := c.speed > maxLift/4*sound || c.contrast > maxLift/16 || c.filling*seconds*s.pace > maxLift
	for step := range steps {
		if step < 2 {
			s.configureSound(&sub, dt, float32(step))
		}
		s.accelerateLinks(c)
		s.stepFaces()
		s.releaseSources(c, &sub, dt)
		s.compressNodes(c, &sub, dt)
		if done := step + 1; isStrong && done%checkEvery == 0 && done < steps && s.greatestLift() > maxLift {
			return seconds * float64(done) / float64(steps), dt
		}
	}
	return seconds, dt
}

// A step ends once a pressure has changed by maxLift of itself. That is looked at every few sub-steps, if any wave could do it.
const maxLift, checkEvery = 0.05, 2

// subStep is the figures for one. Times are those of real air.
type subStep struct {
	damping   float64 // the share of its wind that a face keeps
	pushing   float64 // seconds, over the inertia that slowing adds
	viscosity float64 // s: the stress for each Pa/s by which the pressure rises
	limit     float64 // m/s
}

func (s *System) configureSound(sub *subStep, compressing float64, keptTravel float32) {
	width := s.g.CellWidth
	for n := range s.sweep.Bands {
		a := &s.bands[n].sound
		a.Damping, a.Acceleration, a.SpeedLimit = float32(sub.damping), float32(sub.pushing/width), float32(sub.limit)
		a.Compressing, a.Viscosity, a.KeptTravel = float32(compressing/width), float32(sub.viscosity/width), keptTravel
	}
}

// stepFaces runs both halves of a sub-step. One thread takes them a strip at a time, while that is in the cache.
func (s *System) stepFaces() {
	s.g.MayPause()
	if len(s.sweep.Bands) > 1 {
		s.sweep.Run(s.jobs.accelerate)
		s.sweep.Run(s.jobs.compress)
		return
	}
	a, strips := &s.bands[0].sound, s.sweep.Bands[0].Strips
	for n := range strips {
		s.accelerateStrip(a, &strips[n])
		s.compressStrip(a, &strips[n])
	}
}

func (s *System) eachStrip(band int, run func(*kernel.Sound, *sched.Strip)) {
	for n := range s.sweep.Bands[band].Strips {
		run(&s.bands[band].sound, &s.sweep.Bands[band].Strips[n])
	}
}

func (s *System) accelerateStrip(a *kernel.Sound, strip *sched.Strip) {
	s.runStrip(s.g.Kernels.SoundAccelerate, a, strip, s.g.Stride)
}

func (s *System) compressStrip(a *kernel.Sound, strip *sched.Strip) {
	s.runStrip(s.g.Kernels.SoundCompress, a, strip, -s.g.Stride)
}

// runStrip runs a kernel that also reads the row at some offset.
// A strip that spans the world is one span, as nothing crosses the blanks between rows.
func (s *System) runStrip(run func(*kernel.Sound, kernel.Span), a *kernel.Sound, strip *sched.Strip, offset int) {
	stride := s.g.Stride
	if strip.Runs[0].Len == s.g.ChunksX*store.ChunkSize && !s.footprint.narrow {
		run(a, kernel.Span{At: strip.Start, Below: strip.Start + offset, Len: store.ChunkSize * stride})
		return
	}
	s.eachRow(strip, func(start int, span sched.Run) {
		run(a, kernel.Span{At: start + span.Col, Below: start + span.Col + offset, Len: span.Len})
	})
}
