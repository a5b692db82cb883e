package machine

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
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
)

// Port names something that holds matter or heat, in terms that outlast any edit.
type Port struct {
	Kind  PortKind
	At    grid.Pos
	Layer int
	ID    grid.ID
}

// End is a Port, and where it was last found.
type End struct {
	Port
	cell, chunk int      `keep:"-"`
	pipe        *Segment `keep:"-"`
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

// Lump returns what an end that exists stands for.
func (e *End) Lump() grid.Lump {
	switch e.Kind {
	case GasPort:
		return grid.CellLump(e.cell, grid.CellGas)
	case LiquidPort:
		return grid.CellLump(e.cell, grid.CellLiquid)
	case SolidPort:
		return grid.CellLump(e.cell, grid.CellSolid)
	case PipePort:
		return grid.Lump{Kind: grid.InContainer, ID: e.pipe.Container()}
	case BodyPort:
		return grid.Lump{Kind: grid.InBody, ID: e.ID}
	}
	return grid.Lump{Kind: grid.InContainer, ID: e.ID}
}

func (e *End) vessel() grid.Vessel { return grid.Vessel(e.Lump()) }

// vesselFor returns where gas, or else liquid, goes when it is given to an end.
func (e *End) vesselFor(gas bool) grid.Vessel {
	switch {
	case !e.inCell():
		return e.vessel()
	case gas:
		return grid.Vessel{Kind: grid.CellGas, ID: grid.ID(e.cell)}
	}
	return grid.Vessel{Kind: grid.CellLiquid, ID: grid.ID(e.cell)}
}

func (e *End) inCell() bool { return e.Kind == GasPort || e.Kind == LiquidPort || e.Kind == SolidPort }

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
		return max(g.Changed[e.chunk], g.Rooms[g.RoomOf[e.cell]].Changed)
	case e.Kind == NoPort:
		return 0
	case e.Kind == BodyPort || !s.exists(e):
		return math.MaxUint64
	}
	return g.Containers.Get(e.Lump().ID).Changed
}
