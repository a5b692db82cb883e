package report

import (
	"image"
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/palette"
)

// A wireRun is a join between two cells of wire.
type wireRun [2]wireCell

type wireCell struct {
	spot
	layer int
}

func wiresOf(w *plenum.World) (runs []wireRun) {
	for _, j := range w.AppendWireJoins(nil) {
		if onMap := j.From.ID == 0 && j.To.ID == 0; onMap && j.From.At.Z == j.To.At.Z {
			runs = append(runs, wireRun{{spotOf(j.From.At), j.From.Layer}, {spotOf(j.To.At), j.To.Layer}})
		}
	}
	return runs
}

// wireCentre is off the middle of a cell, so that a pipe there can be seen too.
func (p *plan) wireCentre(cell wireCell) point {
	shift := math.Round([...]float64{0.2, -0.2, 0.35}[cell.layer%3] * float64(p.cell))
	centre := centreOf(p.square(cell.at, cell.level))
	return point{centre.x - shift, centre.y + shift}
}

func (p *plan) drawWires(c canvas, f *frame) {
	width := max(math.Round(float64(p.cell)/12), 1)
	for _, rim := range []bool{true, false} {
		for _, run := range f.plumbing.wires {
			switch from, to := p.wireCentre(run[0]), p.wireCentre(run[1]); {
			case !run[0].at.In(p.region.Rectangle) || !run[1].at.In(p.region.Rectangle):
			case rim:
				c.line(from, to, width+2, palette.Page)
			default:
				c.line(from, to, width, palette.Wire)
			}
		}
	}
}

func drawWireSwatch(c canvas, r image.Rectangle) {
	from, to := across(r)
	c.line(from, to, 2, palette.Wire)
}
