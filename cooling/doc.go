// Package cooling simulates a liquid-cooled unit: a robot, a suit, a vehicle or a rack.
//
// Electrical load heats a body. Lubricant soaks up some of that heat and leaks it to the air.
// Above a target temperature, a regulator pumps coolant through the body and a fan-blown radiator.
//
// Make a [Unit] with [New], give it a [Load], and call [Unit.Update] with the time that has passed
// and the air around it. Each update returns an [Account] of its energy. [Unit.Status] says whether
// the unit has overheated, and why. The same calls give the same bits on every machine.
//
// Units are SI: K, kg, J, W, m³ and s. In a struct that defines something, a zero field
// means its default. A call that returns an error has changed nothing.
//
// Several goroutines may read a unit at once, while none is changing it.
package cooling
