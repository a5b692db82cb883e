package plenum

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// PipeDef defines some pipe. Figures that are 0 are those of its model; see [Zero].
type PipeDef struct {
	Model string // default "pipe"; see Rules.Pipes
	Layer int    // from 0 to 255; pipes on different layers cross without meeting
	PipeFigures

	// What each new cell holds. In a line, a Mix with no size or pressure is a whole packet.
	Gas         Gas
	Liquid      Liquid
	Temperature float64 // of its wall; default that of its contents
	Tag         uint64  // the game's own
}

const (
	maxPipeCells                 = 1 << 20   // bounds the cost of one call
	minPipeVolume, maxPipeVolume = 1e-7, 1e3 // m³ in a cell
)

// LayPipe lays pipe through some corners, in straight runs, and joins each cell to the next. A line
// flows that way. Where there is pipe on the layer already, that is kept, mended and joined, so a
// path can branch from another, or close a loop. Pipes that only lie side by side do not join.
// What is new is booked as "edit".
func (w *World) LayPipe(def PipeDef, corners ...Pos) error {
	if w.edit() {
		defer w.record("LayPipe", def, corners)()
	}
	var c guard.Checker
	at := slices.IndexFunc(w.def.Rules.Pipes, func(m PipeModel) bool { return m.Name == cmp.Or(def.Model, "pipe") })
	if at < 0 {
		return guard.Refuse("Model", def.Model, "the rules %q have no pipe %q", w.def.Rules.Name, def.Model)
	}
	model := &w.def.Rules.Pipes[at]
	if def.Volume == 0 && defs.Exact(def.Packet) > 0 && defs.Exact(model.Packet) > 0 {
		def.Volume = model.Volume * def.Packet / model.Packet
	}
	w.sizePipe(&c, &def.PipeFigures, &model.PipeFigures)
	fillIn(&def.PipeFigures, &model.PipeFigures)
	def.Packet = defs.Exact(def.Packet)
	path, err := w.path(corners)
	c.Note(err)
	c.Between("Layer", float64(def.Layer), 0, maxLayer)
	c.Between("Volume", def.Volume, minPipeVolume, maxPipeVolume)
	c.Between("Limit", def.Limit, 0, math.Inf(1))
	c.Between("MaxLiquid", def.MaxLiquid, 0, 1)
	c.Between("MaxFrozen", def.MaxFrozen, 0, math.Inf(1))
	c.Optional("Packet", def.Packet, 1e-9, 1e9)
	c.Optional("Conduction", def.Conduction, 1e-9, 1e9)
	guard.Require(&c, def.Phase <= LiquidPhase, "Phase", def.Phase, "Phase must be gas or liquid")
	for _, p := range path {
		if old := w.machines.Segment(PipeAt(p, def.Layer).inner()); old != nil && (old.Packet > 0) != (def.Packet > 0) {
			c.Note(guard.Refuse("Layer", def.Layer, "a line and a network cannot join at %v; use another layer", p))
		}
	}
	var contents matter.Stock
	if c.Err == nil {
		c.Note(w.pipeContents(&def, &contents))
	}
	var wall state.Body
	if c.Err == nil && def.Material != "" && def.Material != inert && def.Mass != Zero {
		wall, err = w.compileBuilding(BodyDef{
			Cells: Box{X: path[0].X, Y: path[0].Y, Z: path[0].Z}, Material: def.Material, Mass: def.Mass,
			Area: def.Surface, Emissivity: def.Emissivity, Insulated: def.Insulated,
			Temperature: cmp.Or(def.Temperature, w.g.Sum(&contents).Temperature()), Overheat: math.Inf(1), Tag: def.Tag,
		}, def.Conduction)
		c.Note(err)
	}
	if c.Err != nil {
		return c.About("pipe")
	}
	var last *machine.Segment
	for _, p := range path {
		port := PipeAt(p, def.Layer).inner()
		pipe := w.machines.Segment(port)
		if pipe == nil {
			pipe = &machine.Segment{
				Port: port, Volume: def.Volume, Limit: cmp.Or(def.Limit, math.Inf(1)), Packet: def.Packet,
				Diameter: defs.Exact(def.Diameter), Roughness: defs.Exact(def.Roughness), MaxLiquid: def.MaxLiquid, MaxFrozen: def.MaxFrozen,
				Gas: def.Phase != LiquidPhase, Liquid: def.Phase != GasPhase, Model: model.Name, Tag: def.Tag,
			}
			wall.Box = store.CellBox(port.At)
			if wall.Capacity > 0 {
				pipe.Body = w.g.Bodies.Install(wall, matter.LineEdit)
			}
			w.machines.Lay(pipe, &contents)
			w.g.Ledger.On(matter.LineEdit).Add(&contents)
		}
		w.machines.Repair(pipe)
		if last != nil && last != pipe {
			w.machines.Join(last, pipe, false)
		}
		last = pipe
	}
	return nil
}

// sizePipe checks the Diameter that some figures or their model have, and fills in what follows from it.
func (w *World) sizePipe(c *guard.Checker, own, model *PipeFigures) {
	diameter := defs.Exact(cmp.Or(own.Diameter, model.Diameter))
	if diameter == 0 {
		guard.Require(c, own.Roughness == 0, "Roughness", own.Roughness, "Roughness is for a pipe with a Diameter")
		own.Roughness = Zero
		return
	}
	const steelRoughness = 45e-6 // m
	own.Roughness = cmp.Or(own.Roughness, model.Roughness, min(steelRoughness, diameter/20))
	volume := w.checkBore(c, diameter, defs.Exact(own.Roughness))
	guard.Require(c, own.Volume == 0, "Volume", own.Volume, "a pipe's Diameter sets its Volume; give only one of them")
	guard.Require(c, defs.Exact(cmp.Or(own.Packet, model.Packet)) == 0, "Diameter", diameter, "a line carries packets, and has no Diameter")
	if scale := math.Sqrt(volume / model.Volume); c.Err == nil && model.Volume > 0 && model.Diameter != diameter {
		own.Mass, own.Surface = cmp.Or(own.Mass, defs.Exact(model.Mass)*scale), cmp.Or(own.Surface, model.Surface*scale)
	}
	own.Volume = volume
}

// checkBore returns the m³ in a cell of pipe of some Diameter.
func (w *World) checkBore(c *guard.Checker, diameter, roughness float64) float64 {
	perSquare := math.Pi / 4 * w.g.CellWidth
	c.Between("Diameter", diameter, max(math.Sqrt(minPipeVolume/perSquare)*1.001, 1e-4), min(math.Sqrt(maxPipeVolume/perSquare)*0.999, 100))
	c.Between("Roughness", roughness, 0, diameter/4)
	return math.Round(perSquare*diameter*diameter*1e9) / 1e9 // pipes count microlitres
}

// path lists the cells through some corners.
func (w *World) path(corners []Pos) (cells []Pos, err error) {
	if len(corners) == 0 {
		return nil, guard.Refuse("corners", corners, "give at least one cell")
	}
	cells = append(cells, corners[0])
	for _, to := range corners {
		p := cells[len(cells)-1]
		if _, err := w.cell(to); err != nil {
			return nil, err
		}
		if guard.Count(to.X != p.X, to.Y != p.Y, to.Z != p.Z) > 1 {
			return nil, guard.Refuse("corners", to, "the run from %v to %v is not straight", p, to)
		}
		for p != to {
			p = Pos{p.X + cmp.Compare(to.X, p.X), p.Y + cmp.Compare(to.Y, p.Y), p.Z + cmp.Compare(to.Z, p.Z)}
			cells = append(cells, p)
		}
		if len(cells) > maxPipeCells {
			return nil, guard.Refuse("corners", corners, "a path has at most %d cells", maxPipeCells)
		}
	}
	return cells, nil
}

func (w *World) pipeContents(def *PipeDef, into *matter.Stock) error {
	if l := &def.Liquid; def.Packet > 0 && len(l.Mix) > 0 && l.Fill+l.Volume+l.Depth == 0 {
		l.Mix, l.Mass = nil, w.counter().Packet(l.Mix, matter.Liquid, def.Packet)
	}
	if def.Packet > 0 && len(def.Gas.Mix) > 0 && def.Gas.Pressure == 0 && def.Gas.Humidity == 0 {
		def.Gas.Mix, def.Gas.Mass = nil, w.counter().Packet(def.Gas.Mix, matter.Gas, def.Packet)
	}
	var c guard.Checker
	c.Note(w.fillVolume(&def.Gas, &def.Liquid, def.Volume, into))
	kilograms := w.g.MassOf(into)
	if def.Packet > 0 && kilograms > def.Packet*(1+1e-6) {
		c.Note(fmt.Errorf("%w: %.4g kg are more than a packet of %.4g kg", ErrFull, kilograms, def.Packet))
	}
	return c.Err
}

func (w *World) segment(p Port) (*machine.Segment, error) {
	if pipe := w.machines.Segment(p.inner()); pipe != nil {
		return pipe, nil
	}
	return nil, guard.Refuse("Port", p, "%v: %w", p, ErrNotFound)
}

// BridgePipes joins two pipes, wherever they are. Between lines it is a bridge: a packet takes
// it before any plain branch, and at its far end gives way to any plain line.
func (w *World) BridgePipes(from, to Port) error {
	if w.edit() {
		defer w.record("BridgePipes", from, to)()
	}
	a, errA := w.segment(from)
	b, errB := w.segment(to)
	if err := cmp.Or(errA, errB); err != nil {
		return err
	}
	if a == b || (a.Packet > 0) != (b.Packet > 0) {
		return guard.Refuse("to", to, "a bridge joins two cells of line, or two of network")
	}
	w.machines.Join(a, b, true)
	return nil
}

// CutPipes undoes any join between two pipes. A network that falls in two shares its contents by volume.
func (w *World) CutPipes(from, to Port) error {
	if w.edit() {
		defer w.record("CutPipes", from, to)()
	}
	a, errA := w.segment(from)
	b, errB := w.segment(to)
	err := cmp.Or(errA, errB)
	if err == nil {
		w.machines.Cut(a, b)
	}
	return err
}

// RemovePipe takes up one cell of pipe. Its share of the contents spills into that cell, and the
// open ends are capped. The heat of its wall is booked as "edit".
func (w *World) RemovePipe(at Port) error {
	if w.edit() {
		defer w.record("RemovePipe", at)()
	}
	pipe, err := w.segment(at)
	if err == nil {
		w.machines.RemoveSegment(pipe)
		_ = w.RemoveBody(BodyID(pipe.Body)) // it may have none
	}
	return err
}

// Pipe is one cell of pipe as it now stands.
type Pipe struct {
	Port
	Model        string
	Line, Broken bool
	Network      uint64 // the same for all that share a mixture, until pipes are next changed
	Wall         BodyID // 0 if it passes no heat
	Tag          uint64

	// These are as in PipeFigures. A Limit of +Inf is none.
	Volume, Limit, MaxLiquid, MaxFrozen, Packet float64
	Phase                                       Phase
	Diameter, Roughness                         float64

	// With a Diameter, these are what went through it over the last tick, whichever way.
	MassFlow, VolumeFlow float64 // kg/s; m³/s
}

func pipeOf(p *machine.Segment) Pipe {
	pipe := Pipe{
		Port: portOf(p.Port), Model: p.Model, Line: p.Packet > 0, Broken: p.Broken, Network: uint64(p.Container()), Wall: BodyID(p.Body),
		Tag: p.Tag, Volume: p.Volume, Limit: p.Limit, MaxLiquid: p.MaxLiquid, MaxFrozen: p.MaxFrozen, Packet: p.Packet,
		Diameter: p.Diameter, Roughness: p.Roughness, MassFlow: p.MassFlow, VolumeFlow: p.VolumeFlow,
	}
	if !p.Liquid {
		pipe.Phase = GasPhase
	} else if !p.Gas {
		pipe.Phase = LiquidPhase
	}
	return pipe
}

// Pipe returns one cell of pipe as it now stands.
func (w *World) Pipe(at Port) (pipe Pipe, ok bool) {
	if p := w.machines.Segment(at.inner()); p != nil {
		return pipeOf(p), true
	}
	return pipe, false
}

// AppendPipes appends every cell of pipe to dst, in the order that they were laid.
func (w *World) AppendPipes(dst []Pipe) []Pipe {
	for _, p := range w.machines.Laid {
		if p != nil {
			dst = append(dst, pipeOf(p))
		}
	}
	return dst
}

// SetPipe changes the Volume or else the Diameter and Roughness, the limits or the Tag of one cell of pipe. Start from [World.Pipe]. What it holds stays
// as it is. Change its Wall with [World.SetBody], and mend it with [World.LayPipe].
func (w *World) SetPipe(pipe Pipe) error {
	if w.edit() {
		defer w.record("SetPipe", pipe)()
	}
	p, err := w.segment(pipe.Port)
	if err != nil {
		return err
	}
	var c guard.Checker
	keepsKind := (pipe.Diameter > 0) == (p.Diameter > 0)
	guard.Require(&c, keepsKind, "Diameter", pipe.Diameter, "it cannot gain or lose a Diameter; remove it, and lay another")
	if p.Diameter > 0 {
		guard.Require(&c, pipe.Volume == p.Volume, "Volume", pipe.Volume, "its Diameter sets its Volume")
		pipe.Volume = w.checkBore(&c, pipe.Diameter, pipe.Roughness)
	} else {
		guard.Require(&c, pipe.Roughness == 0, "Roughness", pipe.Roughness, "Roughness is for a pipe with a Diameter")
	}
	c.Between("Volume", pipe.Volume, minPipeVolume, maxPipeVolume)
	c.Default("Limit", &pipe.Limit, math.Inf(1), 0, math.Inf(1))
	c.Between("MaxLiquid", pipe.MaxLiquid, 0, 1)
	c.Between("MaxFrozen", pipe.MaxFrozen, 0, math.Inf(1))
	present := pipeOf(p)
	fixed := present
	fixed.Model, fixed.Packet, fixed.Phase = pipe.Model, pipe.Packet, pipe.Phase
	c.Note(refuseChange(&fixed, &present, "its %s cannot change; remove it, and lay another"))
	if whole := w.g.Containers.Get(p.Container()); pipe.Volume < p.Volume {
		c.Note(state.Fits(0, w.g.Sum(&whole.Stock).CondensedVolume, whole.Volume-p.Volume+pipe.Volume))
	}
	if c.Err != nil {
		return c.About("pipe")
	}
	p.MaxLiquid, p.MaxFrozen, p.Tag = pipe.MaxLiquid, pipe.MaxFrozen, pipe.Tag
	p.Diameter, p.Roughness = max(pipe.Diameter, 0), pipe.Roughness
	w.machines.Resize(p, pipe.Volume, pipe.Limit)
	return nil
}

// Join is a link between two cells of pipe. A line flows From one To the other.
type Join struct {
	From, To Port
	Bridge   bool // between lines
}

// AppendJoins appends every join to dst, for drawing.
func (w *World) AppendJoins(dst []Join) []Join {
	for _, p := range w.machines.Laid {
		if p != nil {
			p.Joins(func(to *machine.Segment, bridge bool) {
				dst = append(dst, Join{portOf(p.Port), portOf(to.Port), bridge})
			})
		}
	}
	return dst
}
