package state

import (
	"slices"

	"github.com/plenum/plenum/internal/store"
)

// Events is what has happened that a game may want to draw, and has not yet been told of.
type Events struct {
	Breaches []store.Pos `save:"breaches"` // cells that an edit has opened to space
	Others   []Event     `save:"others"`
}

// Event is anything but a breach.
type Event struct {
	Kind      EventKind `save:"kind,0..9"`
	At        store.Pos `save:"at"`
	Container store.ID  `save:"container"` // if it happened in one
	Body      store.ID  `save:"body"`
	Device    store.ID  `save:"device"`
	Tag       uint64    `save:"tag"`
	Value     float64   `save:"value,any"`
	Name      string    `save:"name"`
}

// EventKind says what happened.
type EventKind uint8

// The kinds.
const (
	Overheated EventKind = iota
	Ignited
	BurntOut
	Reacted
	SolidGone
	SolidFormed
	Burst
	BrownedOut
	Drained
	WireOverloaded
)

// Add records an event.
func (es *Events) Add(e Event) { es.Others = append(es.Others, e) }

// Clear forgets them all.
func (es *Events) Clear() { es.Breaches, es.Others = es.Breaches[:0], es.Others[:0] }

// noteBreach records a cell that has been opened to a vacuum, and reports whether it has gas to lose.
func (g *State) noteBreach(i int) bool {
	const minTraces = 1000 // about 100 Pa
	if g.Ticks == 0 || g.Map.IsOutside(i) || g.Gas.At(i).Moles < minTraces*g.Trace {
		return false
	}
	if p, seen := g.Pos(i), g.Events.Breaches; !slices.Contains(seen[max(len(seen)-6, 0):], p) {
		g.Events.Breaches = append(seen, p)
	}
	return true
}
