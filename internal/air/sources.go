package air

import (
	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/store"
)

// A fan, a fire or a rising liquid does a tick's work on a cell at one moment. Taken as it stands, that would be a
// blast on every tick, and louder the longer the tick. So the sub-steps are given the rise in pressure a little at a time.

// source is a cell whose pressure rose by some Pa at the start of the tick.
type source struct {
	cell int32
	rise float32
	rate float32 // the Pa a tick that it gives in this step: rise, unless the gas that it was in has gone
}

// maxGradual is the share of a cell's pressure that can be a source. Any more is a blast.
const maxGradual = 0.5

// BeginTick comes before all that changes gas in a tick, or in a later window of one. It notes the pressures where something did on the last.
func (s *System) BeginTick() {
	for c := range s.fed.All {
		if s.settings.Flow && len(s.g.Gas.Planes) > 0 {
			s.readPressures(c, true)
		} else {
			s.fed.Remove(c)
		}
	}
}

// readPressures runs the kernel that finds those of a chunk. Those from before the sources go in the plane of stress.
func (s *System) readPressures(c int, before bool) {
	g := s.g
	s.allocateSound()
	s.prepareBands()
	s.selectGases(everyGas)
	b, start := &s.bands[0], g.ChunkStart(c)
	a, col := &b.sound, c%g.ChunksX*store.ChunkSize
	if before {
		a.Pressure = a.Stress
	}
	for at := start; at < start+store.ChunkSize*g.Stride; at += g.Stride {
		a.Compression = s.compressions(b, at-col)
		g.Kernels.SoundCells(a, kernel.Span{At: at, Col: col, Len: store.ChunkSize})
	}
	a.Pressure = s.sound.Pressure
}

// findSources lists what has changed since BeginTick.
func (s *System) findSources() {
	s.sources = s.sources[:0]
	for c := range s.g.Each(&s.fed) {
		s.sourcesIn[c] = [2]int32{int32(len(s.sources))}
		if s.edited.Has(c) || !s.settings.Sleep {
			s.readPressures(c, false)
			s.appendSources(c)
		}
		s.sourcesIn[c][1] = int32(len(s.sources))
	}
	s.feeding.Take(&s.fed)
	next := &s.edited
	if !s.settings.Sleep { // so that no result depends on where chunks meet
		next = &s.blocks.Awake
	}
	for c := range next.All {
		s.fed.Add(c)
	}
}

func (s *System) appendSources(c int) {
	a := &s.sound
	for i := range s.g.CellsIn(c) {
		if before, now := a.Stress[i], a.Pressure[i]; before != now && now > 0 && before > 0 && s.isSingle(i) {
			s.sources = append(s.sources, source{cell: int32(i), rise: min(max(now-before, -now), float32(maxGradual*now))})
		}
	}
}

// gatherSources lists those of a cluster that is being made.
func (s *System) gatherSources(c *cluster) {
	c.sourceRange[0] = len(s.clusteredSources)
	for _, chunk := range c.chunks(s) {
		if s.feeding.Has(chunk) {
			s.clusteredSources = append(s.clusteredSources, s.sources[s.sourcesIn[chunk][0]:s.sourcesIn[chunk][1]]...)
		}
	}
	c.sourceRange[1] = len(s.clusteredSources)
}

// shareToCome returns the share of each source that is still withheld, some seconds into the tick.
func (s *System) shareToCome(time float64) float32 {
	return float32(1 - (time-s.window.From)/s.window.Seconds())
}

// withholdSources takes from the pressures what is still to come in this tick.
func (s *System) withholdSources(c *cluster) {
	pressure, share := s.sound.Pressure, s.shareToCome(c.time)
	sources := c.sources(s)
	for n := range sources {
		own := &sources[n]
		most := pressure[own.cell] / max(share, 1e-6)
		own.rate = min(max(own.rise, -most), most)
		pressure[own.cell] = max(pressure[own.cell]-float32(own.rate*share), 0)
		s.sound.Before[own.cell] = pressure[own.cell]
	}
}

// releaseSources follows the kernel, and adds what the sources bring in some seconds.
func (s *System) releaseSources(c *cluster, sub *subStep, seconds float64) {
	pressure, stress, tick := s.sound.Pressure, s.sound.Stress, s.window.Seconds()*s.pace
	share, stressShare := float32(seconds/tick), float32((seconds+sub.viscosity)/tick)
	for _, own := range c.sources(s) {
		pressure[own.cell] += float32(own.rate * share)
		stress[own.cell] += float32(own.rate * stressShare)
	}
}

// restoreSources undoes withholdSources after a step of some seconds, for the carrying, which sees all the gas that there is.
func (s *System) restoreSources(c *cluster, seconds float64) {
	before, after := s.shareToCome(c.time), s.shareToCome(c.time+seconds)
	for _, own := range c.sources(s) {
		s.sound.Before[own.cell] += float32(own.rate * before)
		s.sound.Pressure[own.cell] += float32(own.rate * after)
	}
}
