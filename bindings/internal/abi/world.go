package abi

import "github.com/plenum/plenum"

// WorldEvents returns what happened in the ticks that the last [World.Step] or [World.Advance] reported, and in the edits before each.
func WorldEvents(w *plenum.World) (events []plenum.Event) { return w.Events() }

// WorldFurnaceContents returns the units that are waiting in a furnace, and the grams of each reagent in it, by item.
func WorldFurnaceContents(w *plenum.World, id plenum.FurnaceID) (waiting, reagents plenum.Amounts) {
	waiting, reagents = w.FurnaceContents(id)
	found(waiting != nil, uint64(id))
	return waiting, reagents
}

// WorldDumpFurnace empties a furnace of its items and reagents, and returns them as [World.FurnaceContents] does.
func WorldDumpFurnace(w *plenum.World, id plenum.FurnaceID) (waiting, reagents plenum.Amounts) {
	WorldFurnaceContents(w, id)
	return w.DumpFurnace(id)
}
