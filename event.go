package plenum

// EventKind says what happened. Later versions will add kinds, so ignore those that you do not know.
type EventKind uint8

// The kinds of event.
const (
	// Breached: an edit opened a cell that held gas to space, or to a vacuum.
	Breached EventKind = iota + 1
	// Rose and Fell: a watched field crossed its threshold.
	Rose
	Fell
	// Pushed: a watched Push is above its threshold. It comes on every such tick, in place of Rose and Fell.
	Pushed
	// Overheated: a body passed its limit. It can do so again once it has cooled.
	Overheated
	// Ignited and BurntOut: a fire began or ended in a cell or container. Read Flame to draw it.
	Ignited
	BurntOut
	// Reacted: a reaction that needs no flame ran. It comes on every such tick, with the moles as Value.
	Reacted
	// SolidGone: a tile, or the Body, melted or burnt up. SolidFormed: one froze or was left behind.
	SolidGone
	SolidFormed
	// Burst: a pipe broke, with the pascals in it as Value. It leaks until it is laid again.
	Burst
	// BrownedOut: a Device on a wire began to get less than it asks for, with its supply as Value.
	BrownedOut
	// Drained: the battery of a Device ran empty.
	Drained
	// WireOverloaded: a circuit's load passed the rating of the wire At, with the watts as Value. It keeps working.
	WireOverloaded
)

// Event is something that a game may want to act on.
type Event struct {
	Kind      EventKind
	At        Pos
	Watcher   WatcherID
	Container ContainerID // if it happened in one
	Name      string      // of the reaction, material, model or device
	Body      BodyID
	Tag       uint64  // the watcher's, body's, container's, pipe's, wire's or device's
	Value     float64 // of the watched field; or a temperature
	X, Y      float64 // of Pushed: Pa eastward and southward
	Device    DeviceID
}

// Events returns what happened in the ticks that the last Step or Advance reported, and in the
// edits before each. The slice is good until the next Step, Advance or Restore.
func (w *World) Events() []Event { return w.events }

func (w *World) gatherEvents() {
	for _, p := range w.g.Events.Breaches {
		w.gathered = append(w.gathered, Event{Kind: Breached, At: Pos(p)})
	}
	for _, h := range w.g.Events.Others {
		e := Event{
			Kind: Overheated + EventKind(h.Kind), At: Pos(h.At), Container: ContainerID(h.Container), Body: BodyID(h.Body),
			Tag: h.Tag, Name: h.Name, Value: h.Value, Device: DeviceID(h.Device),
		}
		if w.machines.Devices.Get(h.Device) != nil {
			e.Name, e.Tag = w.deviceDef(e.Device).Name, w.deviceDef(e.Device).Tag
		}
		w.gathered = append(w.gathered, e)
	}
	w.g.Events.Clear()
	w.reportWatchers()
}
