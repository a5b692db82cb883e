package machine

import (
	"slices"

	"github.com/plenum/plenum/internal/hydraulics"
	"github.com/plenum/plenum/internal/matter"
	circuits "github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// A face's gas comes from, and goes to, a reach on each side: the nearest rooms that are wide open to its cell, and only
// as many as the tick needs. Each reach counts as one vessel, and its own world's air takes things on from there.

// reachFor returns the m³ of a reach for a face that could pass some in a tick.
func (d *Dock) reachFor(swept float64) float64 {
	const factor, minCells = 50, 8 // a hatch is a room of its own, and too small to stand for the one behind it
	return max(float64(factor*swept), float64(minCells*d.sides[0].g.CellVolume()))
}

// Draw is what one side of a face gives up.
type Draw struct {
	Reach   float64 `save:"reach"`   // m³
	Share   float64 `save:"share"`   // of the gas in that
	Expands bool    `save:"expands"` // what stays does the work of pushing it out
	Staying []int   `save:"staying"` // substances
}

// holder is some of the gas in a reach: that of a cell or a grouped room, or any amount of the open air.
type holder struct {
	cell   int
	group  int32   // or 0
	volume float64 // m³
}

// reach is scratch.
type reach struct {
	holders  []holder
	volume   float64
	rooms    []int32
	isListed store.Set // of those rooms

	held, part, whole matter.Stock
}

// findReach lists the gas that is nearest to a cell, by whole rooms, until there are some m³ or no more.
// Under a game's law of flow, that is the cell alone.
func (s *System) findReach(i int, volume float64) *reach {
	g, r := s.g, &s.nearby
	r.holders, r.rooms, r.volume = r.holders[:0], r.rooms[:0], 0
	if g.Map.RoomOf[i] == 0 || !g.Gas.Flow.JoinsRooms() {
		r.add(holder{cell: i, volume: g.Gas.VolumeAt(i)})
		return r
	}
	r.isListed.Clear()
	r.list(g.Map.RoomOf[i])
	for next := 0; next < len(r.rooms) && r.volume < volume; next++ {
		room := r.rooms[next]
		if group := &g.Gas.Groups[room]; group.Grouped {
			r.add(holder{group: room, volume: float64(group.Volume * g.CellVolume())})
		} else {
			for j := range g.Map.CellsOf(room).All {
				r.add(holder{cell: j, volume: g.Gas.VolumeAt(j)})
			}
		}
		if r.volume < volume {
			s.listNeighbours(room, volume)
		}
	}
	return r
}

func (r *reach) add(h holder) { r.holders, r.volume = append(r.holders, h), r.volume+h.volume }

func (r *reach) list(room int32) {
	if !r.isListed.Has(int(room)) {
		r.isListed.Add(int(room))
		r.rooms = append(r.rooms, room)
	}
}

// listNeighbours lists the rooms that are wide open to one. The open air makes the reach up to some m³.
func (s *System) listNeighbours(room int32, volume float64) {
	g, r := s.g, &s.nearby
	for _, face := range s.solver.Openings(room) {
		switch beyond, area := g.Gas.Flow.Across(face); {
		case area < hydraulics.WideOpening*g.FaceArea(face.Axis):
		case g.Map.RoomOf[beyond] != 0:
			r.list(g.Map.RoomOf[beyond])
		case g.Map.IsOutside(beyond):
			r.add(holder{cell: beyond, volume: volume - r.volume})
			r.volume = volume // whatever the rounding
			return
		}
	}
}

func (s *System) viewHolder(h holder, into *matter.Stock) {
	switch g := s.g; {
	case h.group != 0:
		g.Gas.ViewGroup(&g.Gas.Groups[h.group], into)
	case g.Map.IsOutside(h.cell):
		g.View(state.CellVessel(h.cell, state.CellGas), &s.nearby.whole)
		hydraulics.Multiply(into, &s.nearby.whole, h.volume/g.CellVolume())
	default:
		g.View(state.CellVessel(h.cell, state.CellGas), into)
	}
}

func (s *System) changeHolder(h holder, change *matter.Stock) {
	if h.group == 0 {
		s.g.Change(state.CellVessel(h.cell, state.CellGas), change)
	} else if !change.IsEmpty() {
		s.g.Gas.AddToGroup(h.group, change)
	}
}

// DrawGas takes some of the gas behind a cell out of the world, and adds it to a parcel. The caller books that.
func (s *System) DrawGas(i int, draw *Draw, parcel *matter.Stock) {
	g, r := s.g, s.findReach(i, draw.Reach)
	for _, h := range r.holders {
		s.viewHolder(h, &r.held)
		g.Select(&r.part, &r.held, draw.Share, func(species matter.Species) bool {
			return species.Phase() == matter.Gas && !slices.Contains(draw.Staying, species.Substance())
		})
		if taken := g.Sum(&r.part); draw.Expands && taken.Gas > 0 {
			cooling := s.solver.Cooling(taken.Gas, taken.Capacity, g.Sum(&r.held).Capacity)
			r.part.Energy = r.part.Energy.Add(r.held.Energy.Sub(r.part.Energy).Share(cooling))
		}
		if h.group == 0 { // a cell counts in floats, and the open air can give more than those count singly
			r.part.Energy = matter.Whole(r.part.Energy.Float())
		}
		parcel.Add(&r.part)
		r.part.Negate()
		s.changeHolder(h, &r.part)
	}
}

// SpreadGas shares a parcel out over some m³ behind a cell. The caller books that.
func (s *System) SpreadGas(i int, volume float64, parcel *matter.Stock) {
	r := s.findReach(i, volume)
	rest, left := &r.held, r.volume
	rest.CopyFrom(parcel)
	for _, h := range slices.Backward(r.holders[1:]) {
		s.g.Select(&r.part, rest, min(h.volume/left, 1), matter.All)
		s.changeHolder(h, &r.part)
		rest.Subtract(&r.part)
		left -= h.volume
	}
	s.changeHolder(r.holders[0], rest)
}

// vessel is the gas of a reach.
type vessel struct {
	matter.Totals
	volume, mass float64 // m³; kg
	drowned      float64 // Pa of the liquid, if the face's cell is flooded
}

// read sums the gas in some m³ behind each of a face's cells, and leaves that in d.held. It reports
// whether each side could take what the other has.
func (d *Dock) read(f *Face, volume float64) (vessels [2]vessel, ok bool) {
	for n, s := range d.sides {
		i := s.g.Index(f.Cells[n])
		r := s.findReach(i, volume)
		d.held[n].Clear()
		for _, h := range r.holders {
			s.viewHolder(h, &r.held)
			d.held[n].Add(&r.held)
		}
		vessels[n] = vessel{Totals: s.g.Sum(&d.held[n]), volume: r.volume, mass: s.g.MassOf(&d.held[n])}
		if s.g.Map.IsFlooded(i) {
			vessels[n].drowned = s.g.Liquid.Pressure[i]
		}
	}
	for n, s := range d.sides {
		other := d.sides[1-n].g
		other.Select(&d.parcel[0], &d.held[1-n], min(other.CellVolume()/vessels[1-n].volume, 1), func(species matter.Species) bool {
			return species.Phase() == matter.Gas && d.inOther[1-n][species.Substance()] >= 0
		})
		d.Translate(&d.parcel[1], &d.parcel[0], n)
		if s.g.CanTake(state.CellVessel(s.g.Index(f.Cells[n]), state.CellGas), &d.parcel[1]) != nil {
			return vessels, false
		}
	}
	return vessels, true
}

func (d *Dock) pascals(v *vessel) float64 {
	return max(d.sides[0].pressure(v.Gas, v.Temperature(), v.volume), v.drowned)
}

// IsEven reports whether the gas in a face's two cells differs too little to keep them awake for.
func (d *Dock) IsEven(f *Face) bool {
	var volumes [2]float64
	for n, s := range d.sides {
		i := s.g.Index(f.Cells[n])
		s.g.View(state.CellVessel(i, state.CellGas), &d.held[n])
		volumes[n] = s.g.Gas.VolumeAt(i)
	}
	return d.areAlike(volumes)
}

func (d *Dock) drawsOver(volume float64) [2]Draw {
	return [2]Draw{{Reach: volume, Staying: d.foreign[0]}, {Reach: volume, Staying: d.foreign[1]}}
}

// Blow returns what pressure drives across a face in a tick.
func (d *Dock) Blow(f *Face) [2]Draw {
	const roomAir, airGamma = 84e3, 1.4 // m²/s²: its pressure over its density
	volume := d.reachFor(f.Flow(1, roomAir, airGamma) * f.Seconds)
	draws := d.drawsOver(volume)
	vessels, ok := d.read(f, volume)
	from := 0
	if d.pascals(&vessels[1]) > d.pascals(&vessels[0]) {
		from = 1
	}
	b := blowdown{Dock: d, face: f, from: vessels[from], to: vessels[1-from]}
	if !ok || d.pascals(&b.from) <= b.from.drowned {
		return draws
	}
	b.expands = d.sides[0].g.Gas.Flow.JoinsRooms() && d.sides[1].g.Gas.Flow.JoinsRooms()
	b.gamma = 1 + max(b.from.Gas*d.sides[0].g.R/b.from.Capacity, 1e-6)
	draws[from].Share, draws[from].Expands = b.run(), b.expands
	return draws
}

// Mix returns what each side of a face swaps with the other in a tick. That is the same P·V, so neither's pressure changes.
func (d *Dock) Mix(f *Face) [2]Draw {
	swept := float64(f.Mixing * f.Area * f.Seconds)
	draws := d.drawsOver(d.reachFor(swept))
	vessels, ok := d.read(f, draws[0].Reach)
	pascals := [2]float64{d.pascals(&vessels[0]), d.pascals(&vessels[1])}
	lower := min(pascals[0], pascals[1])
	if !ok || lower <= 0 || swept == 0 {
		return draws
	}
	sizes := [2]float64{pascals[0] / lower * vessels[0].volume, pascals[1] / lower * vessels[1].volume} // m³ at the lower pressure
	equalizing := 1 / (1/sizes[0] + 1/sizes[1])                                                         // those whose swap would make the two alike
	for n := range draws {
		draws[n].Share = equalizing * matter.Decayed(swept/equalizing) / sizes[n]
	}
	return draws
}

// blowdown is one vessel emptying into another through a face. Its state is the share of the first that has gone.
type blowdown struct {
	*Dock
	face     *Face
	from, to vessel
	gamma    float64
	expands  bool
}

// rate returns the share that goes in a second, once some has gone.
func (b *blowdown) rate(gone float64) float64 {
	left := 1 - gone
	kept := left // of its energy, and so of its pressure
	if b.expands {
		kept = 1 + circuits.PowMinusOne(-gone, b.gamma)
	}
	to, source := b.to, float64(kept*b.pascals(&b.from))
	to.Gas += float64(gone * b.from.Gas)
	to.Capacity += float64(gone * b.from.Capacity)
	to.Energy += float64((1 - kept) * b.from.Energy)
	fall := 1 - b.pascals(&to)/source
	if !(fall > 0) {
		return 0
	}
	return b.face.Flow(fall, source*b.from.volume/(left*b.from.mass), b.gamma) * left / b.from.volume
}

// run returns the share that goes in a tick, by the midpoint rule. Each step goes a small part of the way to one pressure.
func (b *blowdown) run() (gone float64) {
	const maxStride, maxSteps, closeEnough = 1.0 / 16, 256, 1e-4
	even, past := 0.0, 1.0
	for range 40 {
		if middle := float64((even + past) / 2); b.rate(middle) > 0 {
			even = middle
		} else {
			past = middle
		}
	}
	for n, seconds := 0, b.face.Seconds; n < maxSteps && seconds > 0; n++ {
		rate := b.rate(gone)
		if rate == 0 || even-gone <= closeEnough*min(even, 1-even) {
			return even
		}
		step := min(seconds, maxStride*(even-gone)/rate)
		gone += float64(step * b.rate(gone+float64(step*rate*0.5)))
		seconds -= step
	}
	return gone
}
