// Package plenum simulates air, heat, fire and water in tile worlds, and the machines that manage them.
//
// A game makes a [World], lays out its tiles, and calls [World.Step] once a tick.
// Between steps it reads and changes the air through a [Mixture], rebuilds tiles
// with [World.SetTile], and acts on [World.Events].
//
// Nothing is created or lost but through a named line of the [Ledger], and the
// same calls give the same [World.Hash] on every machine, kernel and number of threads.
//
// Units are SI: Pa, K, mol, kg, J, W, m and s. In a struct that defines something,
// a zero field means its default. A call that returns an error has changed nothing.
//
// Several goroutines may read a world at once, while none is changing it.
// Worlds share nothing with each other, and need no closing.
package plenum
