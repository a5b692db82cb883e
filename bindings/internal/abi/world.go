package abi

import "github.com/plenum/plenum"

// WorldEvents returns what happened in the last step, and in the edits before it.
func WorldEvents(w *plenum.World) (events []plenum.Event) { return w.Events() }

// WorldCharge returns the units that are waiting in a furnace, and the grams of each reagent in it, by item.
func WorldCharge(w *plenum.World, id plenum.FurnaceID) (waiting, reagents plenum.Amounts) {
	waiting, reagents = w.Charge(id)
	found(waiting != nil, uint64(id))
	return waiting, reagents
}

// WorldDump empties a furnace of its items and reagents, and returns them as [World.Charge] does.
func WorldDump(w *plenum.World, id plenum.FurnaceID) (waiting, reagents plenum.Amounts) {
	WorldCharge(w, id)
	return w.Dump(id)
}
