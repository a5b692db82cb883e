// Package plenum simulates air, heat, fire and water in tile worlds, and the machines that manage them.
//
// A game makes a [World], lays out its tiles, and calls [World.Step] once a tick.
// Between steps it reads and changes the air through a [Mixture], rebuilds tiles
// with [World.SetTile], and acts on [World.Events].
//
// Nothing is created or lost but through a named line of the [Ledger], and the
// same calls give the same [World.Hash] on every machine, kernel and number of threads.
//
// # Conventions
//
// Units are SI: Pa, K, mol, kg, J, W, m and s. In a struct that defines something,
// a zero field means its default. A call that returns an error has changed nothing.
// Name the fields when you write a struct, since later versions will add some.
//
// An ID is never zero, and gives [ErrNotFound] once its thing is removed. A Tag is any number of the
// game's own, which is saved and comes back in events. A method whose name begins with Append adds to
// the slice that it is given, which may be nil, so that a game can use one slice on every frame.
//
// Several goroutines may read a world at once, while none is changing it.
// Worlds share nothing with each other, and need no closing.
//
// # Making and running a world
//
//   - Make one: [NewWorld], with a [RuleSet] or [Rules] of your own. The package scenario makes one from a file.
//   - Lay out a level: [World.SetTiles], [World.AddBarrier], [World.Grow].
//   - Change it in play: [World.SetTile], [World.SetDoor], [World.Dig], [World.Build].
//   - Pass time: [World.Step], or [World.Advance] within a budget; [World.SetSettings].
//   - Learn what happened: [World.Events], [World.AddWatcher].
//
// # Reading and drawing
//
//   - One place: [World.Gas], [World.Liquid], [World.Value], [World.Sense].
//   - Many cells: [World.Read], or [World.Read32] for a texture; [World.AppendChanged] says what to redraw.
//   - Rooms and leaks: [World.AppendRooms], [World.SameRoom].
//   - Where it all went: [World.Ledger], [World.TraceHeat].
//   - What costs time: [World.Stats], [World.WhyAwake].
//
// # Air, heat, fire and water
//
//   - Breathe, fill or scrub: [Mixture.MoveTo], [World.AddContainer].
//   - Bring in or destroy matter: [Mixture.AddGas], [Mixture.AddLiquid], [Mixture.Remove].
//   - Heat: [World.AddHeat], [World.AddHeater], [World.AddBody], [World.AddBond].
//   - Burn and smelt: [World.Ignite], [World.Extinguish], [World.AddFurnace].
//   - Pour and float: [World.AddSpring], [World.AddFloater].
//
// # Machines
//
//   - Pipes: [World.LayPipe], [World.BridgePipes], [World.CutPipes].
//   - Electric power: [World.LayWire], [World.SetPlug], [World.Circuit]; or, with a grid of your own, [World.SetSupply].
//   - Pumps, vents and the like: [World.AddDevice], between two of [Port].
//   - Switch or regulate one: [World.SetThrottle], [World.SetControl].
//   - A device of your own: [World.AddCustom]. A liquid-cooled robot: [World.AddUnit].
//
// # Saves and multiplayer
//
//   - Save: [World.SaveFile] and [LoadFile], or [World.Save] and [Load].
//   - Roll back: [World.Snapshot], [World.Restore].
//   - Find a desync: [World.Hash], [World.StartRecording], [Replay].
//   - Join two ships: [Dock].
package plenum
