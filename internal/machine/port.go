package machine

import (
	"math"

	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// PortKind is what a Port names.
type PortKind uint8

// The kinds.
const (
	NoPort PortKind = iota
	GasPort
	LiquidPort
	SolidPort
	PipePort
	ContainerPort
	BodyPort
	WirePort
	DevicePort
)

// HoldsMatter is false for a solid and a body, which have only heat, and for what is electric.
func (k PortKind) HoldsMatter() bool { return k != SolidPort && k != BodyPort && !k.IsElectric() }

// IsElectric is true for a wire and a device. A sensor can read those, but they cannot be the end of a device.
func (k PortKind) IsElectric() bool { return k == WirePort || k == DevicePort }

// Port names something that holds matter or heat, in terms that outlast any edit.
type Port struct {
	Kind  PortKind  `save:"kind,0..8"`
	At    store.Pos `save:"at"`
	Layer int       `save:"layer,0..255"`
	ID    store.ID  `save:"id"`
}

// End is a Port, and where it was last found.
type End struct {
	Port        `save:"port"`
	cell, chunk int      `save:"-"`
	pipe        *Segment `save:"-"`
}

// Bind looks a port up again.
func (s *System) Bind(e *End) {
	switch e.Kind {
	case GasPort, LiquidPort, SolidPort:
		e.cell = s.g.Index(e.At)
		e.chunk = s.g.ChunkOf(e.cell)
	case PipePort:
		e.pipe = s.segments[e.Port]
	}
}

// LumpAt returns what a port stands for. If it is a pipe, that must be laid.
func (s *System) LumpAt(p Port) state.Lump {
	e := End{Port: p}
	s.Bind(&e)
	return e.Lump()
}

// Lump returns what an end that exists stands for.
func (e *End) Lump() state.Lump {
	switch e.Kind {
	case GasPort:
		return state.CellLump(e.cell, state.CellGas)
	case LiquidPort:
		return state.CellLump(e.cell, state.CellLiquid)
	case SolidPort:
		return state.CellLump(e.cell, state.CellSolid)
	case PipePort:
		return state.Lump{Kind: state.InContainer, ID: e.pipe.Container()}
	case BodyPort:
		return state.Lump{Kind: state.InBody, ID: e.ID}
	}
	return state.Lump{Kind: state.InContainer, ID: e.ID}
}

func (e *End) vessel() state.Vessel { return state.Vessel(e.Lump()) }

// vesselFor returns where gas, or else liquid, goes when it is given to an end.
func (e *End) vesselFor(gas bool) state.Vessel {
	switch {
	case !e.inCell():
		return e.vessel()
	case gas:
		return state.Vessel{Kind: state.CellGas, ID: store.ID(e.cell)}
	}
	return state.Vessel{Kind: state.CellLiquid, ID: store.ID(e.cell)}
}

func (e *End) inCell() bool { return e.Kind == GasPort || e.Kind == LiquidPort || e.Kind == SolidPort }

// inContainer reports whether it is on a tank, or on a pipe that is there.
func (e *End) inContainer() bool { return e.pipe != nil || e.Kind == ContainerPort }

func (e *End) isLine() bool { return e.pipe != nil && e.pipe.Packet > 0 }

func (s *System) exists(e *End) bool {
	switch e.Kind {
	case PipePort:
		return e.pipe != nil
	case ContainerPort:
		return s.g.Containers.Get(e.ID) != nil
	case BodyPort:
		return s.g.Bodies.Get(e.ID) != nil
	}
	return e.Kind != NoPort
}

// changedAt returns the latest Version at which an end may have changed.
func (s *System) changedAt(e *End) uint64 {
	g := s.g
	switch {
	case e.inCell():
		return g.ChangedIn(e.cell, e.chunk)
	case e.Kind == NoPort:
		return 0
	case e.Kind == BodyPort || !s.exists(e):
		return math.MaxUint64
	}
	return g.Containers.Get(e.Lump().ID).Changed
}
