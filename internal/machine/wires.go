package machine

import (
	"slices"

	"github.com/plenum/plenum/internal/serial"
	"github.com/plenum/plenum/internal/store"
)

// Wire is the wire in one cell and layer. A bus is a wire that lies in no cell: its port has its ID.
type Wire struct {
	Port  `save:"port"`
	Grade `save:"grade"`
	Model string  `save:"model,nohash"`
	Tag   uint64  `save:"tag,nohash"`
	Label uint64  `save:"label,nohash"` // the same throughout a circuit
	joins []int32 `save:"joins"`        // places in Wires

	circuit *circuit `save:"-"`
	mark    uint64   `save:"-"` // of the last walk that reached it
}

// Grade is what a wire can carry.
type Grade struct {
	Rating float64 `save:"rating,0..inf"` // W
	Loss   float64 `save:"loss,0..0.99"`  // a share of the power
}

// IsBus reports whether the port of a wire names one that lies in no cell.
func (p Port) IsBus() bool { return p.ID != 0 }

// cabling is the wires of a world, and which circuit each is part of.
type cabling struct {
	Wires        store.Slots[Wire]
	wireIDs      map[Port]store.ID
	wireRevision store.Revision
	lastLabel    uint64
	lastMark     uint64
	walks        [2]walk // scratch
}

// Wire returns the wire at a port, or nil. The pointer is good until the next is laid.
func (s *System) Wire(at Port) *Wire { return s.Wires.Get(s.wireIDs[at]) }

func (s *System) wireAt(place int32) *Wire { return s.Wires.At(int(place)) }

func (s *System) placeOf(w *Wire) int32 { return int32(s.wireIDs[w.Port].Place()) }

// WireJoins visits each join once.
func (s *System) WireJoins(visit func(a, b *Wire)) {
	for id, w := range s.Wires.All {
		for _, other := range w.joins {
			if int(other) > id.Place() {
				visit(w, s.wireAt(other))
			}
		}
	}
}

// LayWire installs a wire that is joined to nothing, and returns its port. One with no port is a bus.
func (s *System) LayWire(wire Wire) Port {
	id := s.Wires.Add(wire)
	w := s.Wires.Get(id)
	if w.Kind == NoPort {
		w.Port = Port{Kind: WirePort, ID: id}
	}
	if s.wireIDs == nil {
		s.wireIDs = map[Port]store.ID{}
	}
	s.wireIDs[w.Port] = id
	s.newCircuit().add(w)
	s.wiresChanged()
	return w.Port
}

// Regrade changes what a wire can carry.
func (s *System) Regrade(w *Wire, grade Grade) {
	w.circuit.count(w.Grade, -1)
	w.Grade = grade
	w.circuit.count(grade, 1)
	s.wiresChanged()
}

// JoinWires links two wires. The smaller circuit becomes part of the larger.
func (s *System) JoinWires(a, b *Wire) {
	if a == b || slices.Contains(a.joins, s.placeOf(b)) {
		return
	}
	if a.circuit.wires > b.circuit.wires {
		a, b = b, a
	}
	if a.circuit != b.circuit {
		s.moveWires(s.reach(s.placeOf(a)), b.circuit)
	}
	a.joins, b.joins = append(a.joins, s.placeOf(b)), append(b.joins, s.placeOf(a))
	s.wiresChanged()
}

// CutWires removes any link between two wires. If that parts their circuit, the smaller part becomes a new one.
func (s *System) CutWires(a, b *Wire) {
	ends := [2]int32{s.placeOf(a), s.placeOf(b)}
	at := slices.Index(a.joins, ends[1])
	if at < 0 {
		return
	}
	a.joins = slices.Delete(a.joins, at, at+1)
	b.joins = slices.DeleteFunc(b.joins, func(place int32) bool { return place == ends[0] })
	if part := s.smallerPart(ends); part != nil {
		s.moveWires(part, s.newCircuit())
	}
	s.wiresChanged()
}

// RemoveWire takes a wire up. Devices that were plugged into it have no power until it is laid again.
func (s *System) RemoveWire(w *Wire) {
	for len(w.joins) > 0 {
		s.CutWires(w, s.wireAt(w.joins[0]))
	}
	id := s.wireIDs[w.Port]
	delete(s.wireIDs, w.Port)
	s.Wires.Remove(id)
	s.wiresChanged()
}

func (s *System) wiresChanged() {
	s.wireRevision.Increment()
	s.regroupSoon()
}

func (s *System) newCircuit() *circuit {
	s.lastLabel++
	return &circuit{label: s.lastLabel}
}

func (s *System) moveWires(places []int32, into *circuit) {
	for _, place := range places {
		w := s.wireAt(place)
		w.circuit.count(w.Grade, -1)
		into.add(w)
	}
}

// walk is a breadth-first search over wires.
type walk struct {
	found []int32 // places
	next  int     // the first of those whose joins have not been followed
	mark  uint64
}

func (s *System) startWalk(k *walk, place int32) {
	s.lastMark++
	k.found, k.next, k.mark = append(k.found[:0], place), 0, s.lastMark
	s.wireAt(place).mark = k.mark
}

func (k *walk) isOver() bool { return k.next == len(k.found) }

// stepWalk follows the joins of one wire, and reports whether one led to a wire that another walk has found.
func (s *System) stepWalk(k, other *walk) (met bool) {
	for _, place := range s.wireAt(k.found[k.next]).joins {
		w := s.wireAt(place)
		if other != nil && w.mark == other.mark {
			return true
		}
		if w.mark != k.mark {
			w.mark, k.found = k.mark, append(k.found, place)
		}
	}
	k.next++
	return false
}

// reach returns the places of all the wires that are joined to one. The list is good until the next walk.
func (s *System) reach(place int32) []int32 {
	k := &s.walks[0]
	s.startWalk(k, place)
	for !k.isOver() {
		s.stepWalk(k, nil)
	}
	return k.found
}

// smallerPart walks from two wires by turns. It returns the reach of the first to end, or nil if they meet.
func (s *System) smallerPart(ends [2]int32) []int32 {
	k, other := &s.walks[0], &s.walks[1]
	s.startWalk(k, ends[0])
	s.startWalk(other, ends[1])
	for !s.stepWalk(k, other) {
		if k.isOver() {
			return k.found
		}
		k, other = other, k
	}
	return nil
}

// serializeWires walks the wires. Their circuits follow from their joins.
func (s *System) serializeWires(a *serial.Archive) {
	s.Wires.Serialize(a, "wires", s.isWireSound)
	a.Unhashed("label", &s.lastLabel)
	if same := s.wireRevision.Serialize(a); same || a.Err() != nil {
		return
	}
	s.wireIDs = make(map[Port]store.ID, s.Wires.Len())
	for id, w := range s.Wires.All {
		s.wireIDs[w.Port], w.circuit, w.mark = id, nil, 0
	}
	if a.FromFile() && !a.Require(len(s.wireIDs) == s.Wires.Len() && s.joinsAreMutual(), "its wires are not joined as they can be") {
		return
	}
	for id, w := range s.Wires.All {
		if w.circuit != nil {
			continue
		}
		c := &circuit{label: w.Label}
		for _, place := range s.reach(int32(id.Place())) {
			c.add(s.wireAt(place))
		}
	}
}

func (s *System) isWireSound(w *Wire) bool {
	return w.Kind == WirePort && (s.Wires.Get(w.ID) == w || !w.IsBus() && s.g.Bounds.Contains(w.At))
}

// joinsAreMutual checks that each join is to another wire, and is listed once at each end.
func (s *System) joinsAreMutual() bool {
	listed := map[[2]int32]bool{}
	for id, w := range s.Wires.All {
		for _, other := range w.joins {
			join := [2]int32{int32(id.Place()), other}
			if listed[join] || join[0] == other {
				return false
			}
			listed[join] = true
		}
	}
	for join := range listed {
		if !listed[[2]int32{join[1], join[0]}] {
			return false
		}
	}
	return true
}
