package liquid

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// A height field cannot curl over. So where a front is steep and rising fast, part of its
// rise is thrown ahead as a droplet, after Chentanez and Müller (2010).
const (
	breakingSlope = 0.15
	breakingRise  = 0.08 // of the speed of a wave there
	breakingDepth = 0.02 // m; a thinner front only creeps
	thrownShare   = 0.15 // of the rise

	foamSeconds = 2.5 // its time constant
	leastFoam   = 0.02

	// MostDroplets are in flight at once. A front that would pass this only foams.
	MostDroplets = 1 << 14
)

type spray struct {
	crests   []crest
	landings []int // for each droplet, its cell or −1
}

// crest is a cell that is breaking.
type crest struct {
	cell     int
	share    float64 // of its liquid
	velocity [3]float64
}

// throw follows a round, and its last sub-step of some seconds.
func (t *top) throw(seconds, round float64) {
	g := t.g
	if g.Foam != nil {
		t.fadeFoam(round)
	}
	t.spray.crests = t.spray.crests[:0]
	if !t.settings.Spray || t.fastest < breakingRise*math.Sqrt(t.settings.Gravity*breakingDepth) {
		return
	}
	least := breakingRise * breakingRise * t.settings.Gravity * seconds * seconds
	g.EachRow(&t.awake, func(_, start int) {
		type row = *[grid.ChunkSize]float64
		west, east, north, south := row(g.Moved[grid.East][start-1:]), row(g.Moved[grid.East][start:]), row(g.Moved[grid.South][start-g.Stride:]), row(g.Moved[grid.South][start:])
		for x, depth := range row(t.planes.Depth[start:]) {
			if rise := (west[x] - east[x]) + (north[x] - south[x]); rise*math.Abs(rise) > least*depth && depth > breakingDepth {
				t.findCrest(start+x, rise/seconds, round)
			}
		}
	})
	room := len(g.Spray)+len(t.spray.crests) <= MostDroplets
	for _, c := range t.spray.crests {
		if t.addFoam(c.cell, 1); room {
			t.launch(c)
		}
	}
}

func (t *top) findCrest(i int, rise, round float64) {
	g, a := t.g, &t.planes
	var slope [2]float64 // downhill
	for axis, open := range [2][]float32{a.OpenEast, a.OpenSouth} {
		// A step in the bed is no wave, so the depth must fall as well as the surface.
		drop := func(from, to int) float64 {
			fall := a.Depth[from] - a.Depth[to]
			if surface := fall + (a.Base[from] - a.Base[to]); open[min(from, to)] > 0 && fall*surface > 0 {
				return math.Copysign(min(math.Abs(fall), math.Abs(surface)), fall)
			}
			return 0
		}
		slope[axis] = (drop(i-g.Step[axis], i) + drop(i, i+g.Step[axis])) / (2 * g.CellWidth)
	}
	steepness := math.Sqrt(float64(slope[0]*slope[0]) + float64(slope[1]*slope[1]))
	if steepness < breakingSlope {
		return
	}
	depth := a.Depth[i]
	// The low digits of the depth scatter the droplets, and a mirrored world scatters them alike.
	_, scatter := math.Modf(float64(depth * 1e5))
	wave := float64(math.Sqrt(t.settings.Gravity*depth) * (0.5 + scatter))
	east, south := t.Current(i)
	t.spray.crests = append(t.spray.crests, crest{i, min(thrownShare*rise*round/depth, 0.1), [3]float64{
		east + float64(slope[0]/steepness*wave*0.7), south + float64(slope[1]/steepness*wave*0.7), min(rise, wave) + wave,
	}})
}

func (t *top) launch(c crest) {
	g, i := t.g, c.cell
	g.Spray = slices.Grow(g.Spray, 1)[:len(g.Spray)+1]
	d := &g.Spray[len(g.Spray)-1]
	d.Origin, d.Offset, d.Velocity = g.Pos(i), [3]float64{2: t.planes.Depth[i] + t.planes.Base[i]}, c.velocity
	d.Stock.Clear()
	for k := range t.liquids {
		quanta := math.Trunc(t.liquids[k].Cells[i] * c.share)
		t.liquids[k].Cells[i] -= quanta
		d.Stock.Gain(t.liquids[k].Species, matter.Whole(quanta))
	}
	energy := math.Trunc(g.LiquidEnergy[i] * c.share)
	g.LiquidEnergy[i] -= energy
	d.Stock.Energy.Gain(energy)
}

// fly moves the droplets, and lands those that have come down. It finds them all first, since each raises the surface.
func (t *top) fly(seconds float64) {
	g, kept := t.g, 0
	t.spray.landings = t.spray.landings[:0]
	for n := range g.Spray {
		i := t.drift(&g.Spray[n], seconds)
		if t.stir(g.ChunkOf(i)); !t.hasLanded(&g.Spray[n], i) {
			i = -1
		}
		t.spray.landings = append(t.spray.landings, i)
	}
	for n, i := range t.spray.landings {
		if i < 0 {
			g.Spray[kept], g.Spray[n] = g.Spray[n], g.Spray[kept] // a swap, so that the memory of each is used again
			kept++
			continue
		}
		g.Pour(i, &g.Spray[n].Stock)
		t.regauge(i)
		t.addFoam(i, 0.25)
	}
	g.Spray = g.Spray[:kept]
}

// drift moves a droplet until a wall or the ceiling stops it, and returns its cell.
func (t *top) drift(d *grid.Droplet, seconds float64) int {
	g := t.g
	var step [2]int
	var next [2]float64
	i := g.Index(d.Origin)
	for axis := range step {
		i += int(math.Round(d.Offset[axis])) * g.Step[axis]
		next[axis] = d.Offset[axis] + min(max(d.Velocity[axis]*seconds/g.CellWidth, -0.9), 0.9)
		step[axis] = int(math.Round(next[axis])-math.Round(d.Offset[axis])) * g.Step[axis]
	}
	passes := func(from, axis int) bool {
		return step[axis] == 0 || g.LiquidOpening(min(from, from+step[axis]), grid.Axis(axis)) == 1
	}
	if passes(i, 0) && passes(i, 1) && passes(i+step[0], 1) && passes(i+step[1], 0) {
		i, d.Offset[0], d.Offset[1] = i+step[0]+step[1], next[0], next[1]
	} else {
		d.Velocity[0], d.Velocity[1] = 0, 0
	}
	d.Velocity[2] -= float64(t.settings.Gravity * seconds)
	if d.Offset[2] += float64(d.Velocity[2] * seconds); d.Offset[2] > g.CellHeight {
		d.Offset[2], d.Velocity[2] = g.CellHeight, 0
	}
	return i
}

// hasLanded reports whether a droplet joins its cell. It waits a while for room. One that
// has been walled in stays there, as any liquid would.
func (t *top) hasLanded(d *grid.Droplet, i int) bool {
	g := t.g
	fits := 4*g.TakenInCell(&d.Stock) <= g.LiquidRoom(i) || d.Velocity[2] < -10*math.Sqrt(t.settings.Gravity*g.CellHeight)
	return d.Velocity[2] < 0 && d.Offset[2] <= t.head(i) && fits
}

func (t *top) addFoam(i int, share float64) {
	t.ensure(&t.g.Foam)
	t.g.Foam[i] = min(t.g.Foam[i]+share, 1)
	t.enliven(i)
}

func (t *top) fadeFoam(seconds float64) {
	g, keep := t.g, 1-matter.Decayed(seconds/foamSeconds)
	g.EachRow(&t.awake, func(c, start int) {
		row := g.Foam[start : start+grid.ChunkSize]
		for x, foam := range row {
			if foam == 0 {
				continue
			}
			if row[x], t.chunks[c].lively = foam*keep, true; row[x] < leastFoam {
				row[x] = 0
			}
		}
	})
}
