package air

import (
	"slices"

	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/topology"
)

// cluster is some swept chunks that gas can pass between, with their openings. It steps as finely as its own flow needs.
type cluster struct {
	chunkRange, nodeRange, linkRange, sourceRange [2]int
	time                                          float64 // s into the tick
	gauge
	gases   gasSet  // in its cells
	exposed bool    // a wave could run from it into cells that sleep, or into a group
	slowing float64 // by which sound is slowed in it; 1 while it is loud
}

func (c *cluster) chunks(s *System) []int { return s.clustered[c.chunkRange[0]:c.chunkRange[1]] }
func (c *cluster) nodes(s *System) []node { return s.cells.nodes[c.nodeRange[0]:c.nodeRange[1]] }
func (c *cluster) links(s *System) []link { return s.cells.links[c.linkRange[0]:c.linkRange[1]] }
func (c *cluster) sources(s *System) []source {
	return s.clusteredSources[c.sourceRange[0]:c.sourceRange[1]]
}

// Flow with no strong wave runs with sound slowed by quietFactor. It turns loud at a wave of loudPascals,
// and quiet again under quietPascals.
const (
	quietFactor               = 4
	loudPascals, quietPascals = 900, 400
)

// quietSlowing returns the slowing of sound in a quiet cluster. Slow motion counts toward it.
func (s *System) quietSlowing() float64 { return max(quietFactor*s.pace, 1) }

// findClusters divides the swept chunks into clusters, and gauges each.
func (s *System) findClusters(time float64) {
	g := s.g
	s.clusters, s.clustered, s.clusteredSources = s.clusters[:0], s.clustered[:0], s.clusteredSources[:0]
	s.cells.reset()
	if s.swept.Len() == 0 {
		s.loud.Clear()
		return
	}
	s.allocateSound()
	s.seen.Clear()
	for first := range s.swept.All {
		if !s.seen.Has(first) {
			s.clusters = append(s.clusters, cluster{time: time})
			s.gather(&s.clusters[len(s.clusters)-1], first)
		}
	}
	for n := range s.clusters {
		c := &s.clusters[n]
		c.nodeRange[0], c.linkRange[0] = len(s.cells.nodes), len(s.cells.links)
		for _, chunk := range c.chunks(s) {
			s.chunks[chunk].linked.Each(&g.Layout, chunk, func(i int) { s.addOpenings(c, i) })
		}
		c.nodeRange[1], c.linkRange[1] = len(s.cells.nodes), len(s.cells.links)
		s.gatherSources(c)
	}
	for n := range s.clusters {
		c := &s.clusters[n]
		s.selectCluster(c)
		c.gases = s.gasesInCells(c)
		s.selectGases(c.gases)
		s.gaugeCluster(c)
		s.chooseSlowing(c)
	}
}

// gather lists the swept chunks that gas can reach from one. With sleep off it takes them all, so that no result depends on where chunks meet.
func (s *System) gather(c *cluster, first int) {
	add := func(chunk int) {
		if s.swept.Has(chunk) && !s.seen.Has(chunk) {
			s.seen.Add(chunk)
			s.clustered, s.clusterOf[chunk] = append(s.clustered, chunk), c.chunkRange[0]
		}
	}
	c.chunkRange[0] = len(s.clustered)
	add(first)
	for chunk := s.swept.Next(0); chunk >= 0 && !s.settings.Sleep; chunk = s.swept.Next(chunk + 1) {
		add(chunk)
	}
	for next := c.chunkRange[0]; next < len(s.clustered); next++ {
		chunk := s.clustered[next]
		ways := s.chunks[chunk].ways
		for side := range store.AcrossFaces {
			if beside := s.g.ChunkAcross(chunk, side); ways>>side&1 != 0 {
				add(beside)
				c.exposed = c.exposed || !s.swept.Has(beside)
			}
		}
		if ways&anyWay != 0 {
			s.around(chunk, func(near int) {
				if s.chunks[near].ways&anyWay != 0 {
					add(near)
				}
			})
		}
	}
	c.chunkRange[1] = len(s.clustered)
}

// addOpenings adds to a cluster those of a single cell, unless the cell at the other end will.
func (s *System) addOpenings(c *cluster, i int) {
	g := s.g
	var buffer [6]topology.Link
	for _, face := range g.Map.Links(i, topology.FaceOpen, &buffer) {
		if face.Axis != store.Up && s.open[face.Axis][face.Owner()] > 0 {
			continue
		}
		if other := int(face.Other); other < i && s.isSingle(other) && s.isIn(c, other) {
			continue
		}
		o, ok := s.openingAt(face)
		other := o.across(i)
		switch {
		case !ok:
		case s.isSingle(other) && !s.isIn(c, other):
			s.setFlow(&o, 0)
		case !s.isSingle(other) || other > i:
			s.measureLink(s.addLink(&s.cells, &o, c.nodeRange[0]))
			c.exposed = c.exposed || g.Gas.GroupOf(other) != nil && o.area > wideOpening*g.FaceArea(face.Axis)
		}
	}
}

func (s *System) isIn(c *cluster, i int) bool {
	chunk := s.g.ChunkOf(i)
	return s.swept.Has(chunk) && s.clusterOf[chunk] == c.chunkRange[0]
}

// selectCluster plans the sweep for one.
func (s *System) selectCluster(c *cluster) {
	s.seen.Clear()
	for _, chunk := range c.chunks(s) {
		s.seen.Add(chunk)
	}
	s.sweep.Plan(&s.seen, s.g.Workers.Threads)
	s.prepareBands()
}

// chooseSlowing decides whether a cluster is loud.
func (s *System) chooseSlowing(c *cluster) {
	const maxMach, maxContrast = 0.05, 0.02 // for thin gas, whose waves are few pascals
	quiet, wasLoud := s.quietSlowing(), slices.ContainsFunc(c.chunks(s), s.loud.Has)
	wave, limit := c.momentum*c.sound*quiet, float64(loudPascals)
	if wasLoud {
		wave, limit = c.momentum*c.sound, quietPascals
	}
	isLoud := max(wave, c.imbalance, c.draught*c.sound*quiet) > limit || c.speed > maxMach*c.sound || c.contrast > maxContrast
	c.slowing = quiet
	if isLoud {
		c.slowing = 1
	}
	for _, chunk := range c.chunks(s) {
		s.loud.Remove(chunk)
		if isLoud {
			s.loud.Add(chunk)
		} else if wasLoud {
			s.slowWaves(chunk, quiet)
		}
	}
	if wasLoud && !isLoud {
		s.gaugeCluster(c)
	}
}

// slowWaves divides the wind in a chunk by a new slowing of sound, so that its waves keep their pressure.
func (s *System) slowWaves(chunk int, slowing float64) {
	for axis, open := range s.open {
		for i := range s.g.CellsIn(chunk) {
			if open[i] > 0 {
				s.wind[axis][i] /= slowing
			}
		}
	}
}

// A step lasts until the wind that a steep difference in pressure is about to make would cross
// suddenCells, or until the wind that there is would cross steadyCells.
const suddenCells, steadyCells = 1.2, 6

// stepCluster runs one for some seconds.
func (s *System) stepCluster(c *cluster, seconds float64) {
	g := s.g
	if len(s.clusters) > 1 {
		s.selectCluster(c)
	}
	s.selectGases(c.gases | s.gasesAround(c))
	s.shutOffNeighbours(c)
	for left := seconds; left > 0; {
		if left < seconds {
			s.gaugeCluster(c)
		} else if len(s.zones.links) > 0 || len(s.clusters) > 1 { // groups may have changed since
			s.gaugeLinks(c)
		}
		sudden := 2 * c.contrast * c.sound / c.slowing
		rate := max(sudden/suddenCells, min(max(c.speed, c.jet), 2*maxSound)/steadyCells) * s.pace / minPitch(g)
		step, dt := s.runSound(c, left/float64(wholeSteps(left*rate)), left)
		s.carryCluster(c, step, dt)
		if left == seconds && step < left/2 {
			s.narrowSweep(c)
		}
		left, c.time = left-step, c.time+step
	}
	s.footprint.narrow = false
	s.endCluster(c, seconds)
}

// shutOffNeighbours clears whatever an earlier round left on the faces that a cluster's neighbours own.
func (s *System) shutOffNeighbours(c *cluster) {
	g, a := s.g, &s.sound
	for _, chunk := range c.chunks(s) {
		start := g.ChunkStart(chunk)
		if !s.swept.Has(g.ChunkAcross(chunk, 3+int(store.East))) {
			for y := range store.ChunkSize {
				a.VelocityEast[start+y*g.Stride-1], a.TravelEast[start+y*g.Stride-1] = 0, 0
			}
		}
		if !s.swept.Has(g.ChunkAcross(chunk, 3+int(store.South))) {
			clear(a.VelocitySouth[start-g.Stride:][:store.ChunkSize])
			clear(a.TravelSouth[start-g.Stride:][:store.ChunkSize])
		}
	}
}

// endCluster mixes gas through its openings, keeps their flows, and turns the motion that has died to heat.
func (s *System) endCluster(c *cluster, seconds float64) {
	nodes, links := c.nodes(s), c.links(s)
	for n := range nodes {
		s.read(&nodes[n])
	}
	for n := range links {
		s.setFlow(&links[n].opening, links[n].flow)
		s.planSwap(&s.cells, &links[n], links[n].carried/(seconds*s.pace))
	}
	s.swapThrough(&s.cells, nodes, links, seconds)
	s.dissipate(seconds * s.pace)
}
