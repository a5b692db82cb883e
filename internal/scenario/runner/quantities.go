package runner

import (
	"math"
	"slices"
	"strings"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/readings"
	"github.com/plenum/plenum/internal/scenario/builder"
	"github.com/plenum/plenum/internal/scenario/layout"
)

// readFurnace returns units that are waiting, or kg.
func (r *Run) readFurnace(p *builder.Probe, h *builder.Handle) (sum float64) {
	const gramsPerKilogram = 1000
	waiting, held := r.World.FurnaceContents(h.Furnace)
	divisor := float64(gramsPerKilogram)
	switch name, _, _ := strings.Cut(p.Reading.Name, "."); name {
	case "waiting":
		held, divisor = waiting, 1
	case "made":
		held = h.Made
	}
	for item, units := range held { // whole numbers, so the order is of no account
		if p.Item == "" || item == p.Item {
			sum += units
		}
	}
	return sum / divisor
}

// traceHeat traces the least box that holds every cell whose heat is read.
func (r *Run) traceHeat() error {
	var traced layout.Region
	var spot form.Spot
	for _, p := range r.Plan.Probes {
		if p.Source == readings.FromHeatFlows && p.Region != nil {
			traced, spot = append(traced, p.Region...), p.Spot
		}
	}
	if traced == nil {
		return nil
	}
	return spot.Wrap(r.World.TraceHeat(traced.Bounds()))
}

// watts sums the flows that a probe reads, and keeps their slice for the next.
func (r *Run) watts(p *builder.Probe, flows []plenum.HeatFlow, err error) (sum float64, ok bool) {
	for _, flow := range flows {
		if p.Paths == nil || slices.Contains(p.Paths, flow.Path) {
			sum += flow.Watts
		}
	}
	r.flows = flows[:0]
	return sum, err == nil
}

// sprayOver returns the m³ of the droplets that are in flight over some cells.
func (r *Run) sprayOver(cells layout.Region) (volume float64) {
	width, height := r.Plan.Def.CellWidth, r.Plan.Def.CellHeight
	r.spray = r.World.AppendSpray(r.spray[:0])
	for _, d := range r.spray {
		const underCeiling = 1e-9 // of a level: one that touches the ceiling is not on the next
		p := plenum.Pos{X: int(math.Floor(d.At.X / width)), Y: int(math.Floor(d.At.Y / width)), Z: int(math.Floor(d.At.Z/height - underCeiling))}
		if cells.Overlaps(layout.Region{layout.BoxAt(p)}) {
			volume += d.Volume
		}
	}
	return volume
}

func cellMass(p *builder.Probe, w *plenum.World, at plenum.Pos) float64 {
	if p.Field == plenum.LiquidMoles {
		return w.Liquid(at).Mass()
	}
	return w.Gas(at).Mass()
}

// contentsMass returns the kg of the gas, or of the liquid and ice, in a tank or a pipe.
func contentsMass(p *builder.Probe, contents plenum.Mixture) (kg float64) {
	for i, molarMass := range p.MolarMasses {
		substance := plenum.Substance(i + 1)
		moles, _ := contents.Value(plenum.MolesOf(substance))
		if p.Field == plenum.LiquidMoles {
			moles = max(contents.MolesOf(substance)-moles, 0)
		}
		kg += float64(moles * molarMass)
	}
	return kg
}

// readPipes reads a network as a whole, and a line, a pipe with a diameter or any pipe's wall cell by cell.
func (r *Run) readPipes(p *builder.Probe) (float64, bool) {
	var t aggregate
	add := func(v float64, ok bool) {
		if ok {
			t.add(v)
		}
	}
	switch {
	case p.IsOfSolid():
		r.pipes = r.World.AppendPipes(r.pipes[:0])
		for _, pipe := range r.pipes {
			if slices.Contains(p.Pipes, pipe.Port) {
				add(r.World.Sense(p.Field, pipe.Wall.Port()))
			}
		}
	case p.Gauge != nil:
		for _, at := range p.Pipes {
			add(r.World.Sense(readings.Metered[p.Gauge.Name], at))
		}
	case p.IsSized:
		for _, at := range p.Pipes {
			if pipe, _ := r.World.Pipe(at); pipe.Diameter > 0 { // a cell that it shares may be a network's
				add(readPipe(p, r.World.Mixture(at)))
			}
		}
	case p.IsLine:
		for _, at := range p.Pipes {
			add(readPipe(p, r.World.Mixture(at)))
		}
	default:
		add(readPipe(p, r.Contents(p.Target)))
	}
	return t.result(p.Combination()), t.count > 0
}

func readPipe(p *builder.Probe, contents plenum.Mixture) (float64, bool) {
	v, ok := readContents(p, contents)
	switch p.Reading.Name {
	case "mass":
		v = contents.Mass()
	case "liquid_volume":
		v = float64(v * contents.Volume())
	}
	return v, ok
}
