package abi

import "github.com/plenum/plenum"

// The functions in this file and those beside it stand in for the engine's where C needs something else. One
// named for a class and a method replaces that method, and takes its comment unless it has its own.

// Mixture names the gas in a cell, the liquid in a cell, or all that a container or a pipe holds. It is a
// small value that stays good as the world changes, and needs no freeing.
//
// Whatever is added to a cell goes to its gas or its liquid according to phase.
type Mixture struct {
	World *plenum.World
	Port  plenum.Port
	Line  string // of the ledger, for what is added and removed; default "edit", or that of the custom device that is running
}

// takeMixture takes a mixture, and leaves what named it in c.ref.
func (c *call) takeMixture(name string) plenum.Mixture {
	c.value(name, &c.ref)
	m := c.ref.World.Mixture(c.ref.Port)
	if bench := c.customs().bench; bench != nil {
		m = bench.Mixture(c.ref.Port)
	}
	if c.ref.Port.Kind == plenum.ContainerPort {
		found(m.Volume() > 0, c.ref.Port.ID)
	}
	if c.ref.Line != "" {
		m = m.As(c.ref.Line)
	}
	return m
}

// MixtureAddHeat adds joules, or takes them if negative, and returns how many it did: none for a vacuum, and no
// more than leaves the mixture above absolute zero. A custom device may also heat the port of a solid or a body.
func MixtureAddHeat(c *call, m plenum.Mixture, joules float64) (added float64, err error) {
	if bench, port := c.customs().bench, c.ref.Port; bench != nil && (port.Kind == plenum.SolidPort || port.Kind == plenum.BodyPort) {
		return bench.AddHeat(port, joules)
	}
	return m.AddHeat(joules)
}
