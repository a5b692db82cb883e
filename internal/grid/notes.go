package grid

// Notes tell the systems, and readers of the world, what has changed. Each
// system empties the sets addressed to it.
type Notes struct {
	// To the air: chunks whose gas was changed from outside the flow; may have been,
	// by conduction; in which faces opened or shut; groups that must look at their
	// openings; and rooms to try grouping at once.
	Touched, Drifted, Refaced Set
	Restless, Newborn         Set

	// To heat: chunks whose temperatures drifted; jumped; whose solids were changed.
	Warmed, Shocked, Rebuilt Set

	// To liquid: chunks whose liquid or faces were changed from outside the flow.
	Spilt Set

	Ungrouped  Set     // the rooms that are not grouped
	Groups     []int16 // for each chunk, how many grouped rooms have cells in it
	Exposed    Set     // the places, in Containers, of those that trade heat with cells
	Breaches   []Pos   // cells that an edit has just opened to space
	Happenings []Happening
	inboxes    []*Inbox
	Version    uint64   // rises with every change
	Changed    []uint64 // the Version at which each chunk last changed, but for grouped gas
	Shapes     uint64   // rises whenever the layout is replaced
}

func (n *Notes) resetNotes(chunks int) {
	n.Version++
	n.Shapes++
	n.Changed, n.Groups = make([]uint64, chunks), make([]int16, chunks)
	for _, set := range []*Set{&n.Touched, &n.Drifted, &n.Refaced, &n.Warmed, &n.Shocked, &n.Rebuilt, &n.Spilt} {
		set.Clear()
		set.Reserve(chunks)
	}
}

// MarkChanged tells readers that a chunk needs reading again.
func (n *Notes) MarkChanged(chunk int) {
	n.Version++
	n.Changed[chunk] = n.Version
	for _, inbox := range n.inboxes {
		inbox.Chunks.Add(chunk)
	}
}

// MarkContainer is MarkChanged for a container.
func (g *Grid) MarkContainer(id ID) {
	g.Version++
	c := g.Containers.Get(id)
	c.Changed, c.Rested = g.Version, 0
	for _, inbox := range g.inboxes {
		inbox.Containers.Add(id.Place())
	}
}

// Inbox collects everything that changes, for a system that looks at whatever does.
// A member may since have been removed or ungrouped.
type Inbox struct{ Chunks, Groups, Containers Set }

// NewInbox starts an Inbox that has every chunk in it.
func (g *Grid) NewInbox() *Inbox {
	inbox := &Inbox{}
	for chunk := range g.Chunks() {
		inbox.Chunks.Add(chunk)
	}
	g.inboxes = append(g.inboxes, inbox)
	return inbox
}

// Take empties an inbox into another, which the caller has finished with.
func (g *Grid) Take(inbox, into *Inbox) {
	for _, set := range [...]*Set{&into.Chunks, &into.Groups, &into.Containers} {
		set.Clear()
	}
	into.Chunks.Reserve(len(g.Changed))
	into.Groups.Reserve(len(g.Rooms))
	*inbox, *into = *into, *inbox
}

// TakeChunks is Take, with the chunks of the groups that changed added to the others.
func (g *Grid) TakeChunks(inbox, into *Inbox) {
	g.Take(inbox, into)
	for id := range into.Groups.All {
		if id < len(g.Rooms) && g.Rooms[id].Grouped {
			for _, c := range g.Rooms[id].Chunks {
				into.Chunks.Add(int(c))
			}
		}
	}
}

// Happening is something that a game may want to draw.
type Happening struct {
	What      What
	At        Pos
	Container ID // if it happened in one
	Body      ID
	Tag       uint64
	Value     float64
	Name      string
}

// What is the kind of a Happening.
type What uint8

// The kinds.
const (
	Overheated What = iota
	Ignited
	BurntOut
	Reacted
	SolidGone
	SolidFormed
	Burst
)

// shockKelvin is the jump that heat must not mistake for something that has
// been there since it last ran.
const shockKelvin = 0.5

// noteWarming records that something in a chunk moved by some kelvin.
func (g *Grid) noteWarming(chunk int, kelvin float64) {
	g.MarkChanged(chunk)
	g.setForWarming(kelvin).Add(chunk)
}

func (g *Grid) setForWarming(kelvin float64) *Set {
	if kelvin > shockKelvin || kelvin < -shockKelvin {
		return &g.Shocked
	}
	return &g.Warmed
}

// Disturb records that the gas planes of a chunk's single cells were changed directly.
func (g *Grid) Disturb(chunk int) {
	g.MarkChanged(chunk)
	g.Touched.Add(chunk)
	g.Shocked.Add(chunk)
}

// noteShape records that a chunk's cells or faces are different.
func (g *Grid) noteShape(chunk int) {
	g.MarkChanged(chunk)
	g.Touched.Add(chunk)
	g.Refaced.Add(chunk)
	g.Rebuilt.Add(chunk)
}

// ChangedAt returns the latest Version at which a cell may have changed.
func (g *Grid) ChangedAt(i int) uint64 {
	return max(g.Changed[g.ChunkOf(i)], g.Rooms[g.RoomOf[i]].Changed)
}

// ChangedSince yields the chunks that have changed since Version was version.
func (g *Grid) ChangedSince(version uint64, yield func(chunk int)) {
	if version >= g.Version {
		return
	}
	var ofGroups Set
	for r := range g.Rooms {
		if room := &g.Rooms[r]; room.Grouped && room.Changed > version {
			for _, chunk := range room.Chunks {
				ofGroups.Add(int(chunk))
			}
		}
	}
	for chunk, changed := range g.Changed {
		if changed > version || ofGroups.Has(chunk) {
			yield(chunk)
		}
	}
}
