// Package fire runs reactions, and the hotspots that light, spread and die.
package fire

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/matter"
)

// Law is how the reactions that burn do so. Each method works on System.site.
type Law interface {
	// spark returns the flame that one at some kelvin would start, which may be none.
	spark(s *System, kelvin float64) grid.Flame
	// smoulder runs a site that has no flame, and returns any that starts by itself.
	smoulder(s *System) grid.Flame
	// burn runs a site that has a flame. It returns what that has become, and the
	// kelvin of the sparks that it throws into its neighbours, or 0.
	burn(s *System, flame grid.Flame) (now grid.Flame, sparks float64)
}

// System is the reactions and fires of one world.
type System struct {
	g     *grid.Grid
	law   Law
	Speed float64 // multiplies every rate

	reactions []*reaction
	// Of those that have what they need in this tick's cells, or in this container:
	burning, quiet []*reaction
	coldest        float64 // at which any of them could start

	inbox  *grid.Inbox
	taken  grid.Inbox
	shapes uint64
	site   site
	sparks []spark
	stock  matter.Stock
	solids solids
}

type spark struct {
	cell   int
	kelvin float64
	flame  grid.Flame
}

// New adds reactions to a grid.
func New(g *grid.Grid, law Law, reactions []Reaction) *System {
	s := &System{g: g, law: law, site: site{g: g}}
	for n := range reactions {
		s.reactions = append(s.reactions, newReaction(g, &reactions[n]))
	}
	s.solids.start(s)
	if len(reactions) > 0 {
		s.inbox = g.NewInbox()
	}
	return s
}

// choose lists the reactions whose every reactant passes a test.
func (s *System) choose(has func(substance int) bool, inCells bool) {
	s.burning, s.quiet, s.coldest = s.burning[:0], s.quiet[:0], math.Inf(1)
next:
	for _, r := range s.reactions {
		for _, t := range r.Reactants {
			if !has(t.Substance) {
				continue next
			}
		}
		switch {
		case r.Materials != nil && (!inCells || !s.solids.exist(r)):
		case r.Burns:
			s.burning, s.coldest = append(s.burning, r), min(s.coldest, r.Ignition)
		default:
			s.quiet, s.coldest = append(s.quiet, r), min(s.coldest, r.Coldest)
		}
	}
}

func (s *System) chooseForCells() {
	g := s.g
	if s.shapes != g.Shapes {
		s.shapes = g.Shapes
		for _, r := range s.reactions {
			r.ready = false
		}
	}
	s.choose(func(substance int) bool {
		_, found := grid.PlaneOf(g.Gas, matter.SpeciesOf(matter.Gas, substance))
		return found
	}, true)
	s.solids.index()
}

// Step runs one tick. A fire changes its chunk or container, which brings it back for the next.
func (s *System) Step() {
	if s.inbox == nil || s.inbox.Chunks.Len()+s.inbox.Groups.Len()+s.inbox.Containers.Len() == 0 {
		return
	}
	g, taken := s.g, &s.taken
	g.Take(s.inbox, taken)
	if s.chooseForCells(); len(s.burning)+len(s.quiet) > 0 || g.Flames != nil {
		for id := range taken.Groups.All {
			s.runGroup(int32(id))
		}
		g.GasExtremes(&taken.Chunks, g.Trace, s.skipIfCool)
		g.EachRow(&taken.Chunks, s.runRow)
		s.solids.finish()
		s.spread()
	}
	for place := range taken.Containers.All {
		s.runContainer(g.Containers.IDAt(place))
	}
	for _, r := range s.reactions {
		r.book(g)
	}
}

// runSite runs the loaded site for a tick. where says where that is, for events.
func (s *System) runSite(flame *grid.Flame, hasGas bool, where func() grid.Happening) (sparks float64) {
	was := *flame
	switch {
	case !hasGas:
		*flame = grid.Flame{}
	case was.Share > 0:
		*flame, sparks = s.law.burn(s, was)
	default:
		*flame = s.law.smoulder(s)
	}
	if (was.Share > 0) != (flame.Share > 0) {
		s.announce(where(), *flame)
	}
	for _, r := range s.quiet {
		if hasGas && s.site.moles > 0 && r.allowed(&s.site, s.site.kelvin()) {
			if extent := s.site.react(r, r.reach(&s.site)*matter.Decayed(r.Rate*s.g.Tick*s.Speed)); extent > 0 {
				h := where()
				h.What, h.Name, h.Value = grid.Reacted, r.Name, extent*s.g.Mole
				s.g.Happenings = append(s.g.Happenings, h)
			}
		}
	}
	return sparks
}

func (s *System) announce(h grid.Happening, flame grid.Flame) {
	if h.What, h.Value = grid.BurntOut, float64(flame.Kelvin); flame.Share > 0 {
		h.What = grid.Ignited
	}
	s.g.Happenings = append(s.g.Happenings, h)
}

func (s *System) skipIfCool(c int, _, hottest float64) {
	if hottest < s.coldest*(1-1e-9) && grid.IsBlank(s.g, s.g.Flames, c) && !s.solids.anyHot(c) {
		s.taken.Chunks.Remove(c)
	}
}

func (s *System) runRow(c, start int) {
	g, changed := s.g, false
	for i := start; i < start+grid.ChunkSize; i++ {
		var flame grid.Flame
		if g.Flames != nil {
			flame = g.Flames[i]
		}
		if flame.Share == 0 {
			gas := g.GasAt(i)
			if !(gas.Energy > s.coldest*gas.Capacity && g.GroupOf(i) == nil) && !s.solids.isHot(i) {
				continue
			}
		}
		if g.GroupOf(i) != nil {
			g.Suspend(g.RoomOf[i])
		}
		was := flame
		sparks := s.runSite(&flame, s.site.loadCell(i), func() grid.Happening { return grid.Happening{At: g.Pos(i)} })
		if changed = changed || s.site.changed || flame.Share+was.Share > 0; flame != was {
			s.setFlame(i, flame)
		}
		if sparks > 0 {
			s.sparks = append(s.sparks, spark{cell: i, kelvin: sparks})
		}
	}
	if changed {
		g.Disturb(c)
	}
}

// runGroup runs a room as one mixture, unless it is hot enough to burn, which cells do singly.
func (s *System) runGroup(id int32) {
	g := s.g
	if int(id) >= len(g.Rooms) || !g.Rooms[id].Grouped {
		return
	}
	room := &g.Rooms[id]
	if room.Mean.Moles < g.Trace || room.Mean.Energy <= s.coldest*room.Mean.Capacity {
		return
	}
	g.RoomStock(room, &s.stock)
	s.site.loadStock(&s.stock, room.Volume*g.CellVolume())
	for _, r := range s.burning {
		if s.site.kelvin() > r.Ignition && r.reach(&s.site) > leastExtent*s.site.moles {
			for _, c := range room.Chunks {
				s.taken.Chunks.Add(int(c))
			}
			g.Suspend(id)
			return
		}
	}
	burning := s.burning
	s.burning = nil
	s.runSite(&grid.Flame{}, true, func() grid.Happening { return grid.Happening{At: room.Bounds.Min} })
	if s.burning = burning; s.site.changed {
		g.AddToGroup(id, &s.site.pending)
	}
}

func (s *System) loadContainer(id grid.ID, c *grid.Container) bool {
	_, volume := s.g.Totals(grid.Vessel{Kind: grid.InContainer, ID: id})
	hasGas := s.site.loadStock(&c.Stock, volume)
	s.choose(func(substance int) bool { return s.site.amounts[substance] > 0 }, false)
	return hasGas
}

func (s *System) runContainer(id grid.ID) {
	g, c := s.g, s.g.Containers.Get(id)
	if c == nil {
		return
	}
	hasGas := s.loadContainer(id, c)
	if c.Flame.Share == 0 && !(s.site.energy > s.coldest*s.site.capacity) {
		return
	}
	s.runSite(&c.Flame, hasGas, func() grid.Happening { return grid.Happening{Container: id, Tag: c.Tag} })
	if g.Change(grid.Vessel{Kind: grid.InContainer, ID: id}, &s.site.pending); c.Flame.Share > 0 {
		g.MarkContainer(id)
	}
}
