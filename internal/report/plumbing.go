package report

import (
	"image"
	"image/color"
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/palette"
)

// pipework is a frame's pipes and wires.
type pipework struct {
	cells []pipeCell
	joins []pipeJoin
	wires []wireRun
}

type pipeCell struct {
	spot
	layer               int
	line, broken, empty bool
	scale               float32 // of its width
	value               float32 // the temperature of its contents, if that is what is shown
}

// A pipeJoin has indices into cells. A line flows from one to the other.
type pipeJoin struct {
	from, to int
	bridge   bool
}

func plumbingOf(w *plenum.World, q quantity) (all pipework) {
	index := map[plenum.Port]int{}
	for i, p := range w.AppendPipes(nil) {
		kelvin := w.Mixture(p.Port).Temperature()
		cell := pipeCell{spotOf(p.At), p.Layer, p.Line, p.Broken, kelvin == 0, float32(palette.BoreScale(p.Diameter)), noValue}
		if q.solids && kelvin > 0 {
			cell.value = float32(kelvin)
		}
		index[p.Port], all.cells = i, append(all.cells, cell)
	}
	for _, j := range w.AppendJoins(nil) {
		step := spotOf(j.To.At).at.Sub(spotOf(j.From.At).at)
		apart := step.X*step.X+step.Y*step.Y > 1
		all.joins = append(all.joins, pipeJoin{index[j.From], index[j.To], j.Bridge || apart})
	}
	all.wires = wiresOf(w)
	return all
}

func (p *plan) surveyPlumbing(f *frame) {
	p.wired = p.wired || len(f.plumbing.wires) > 0
	for _, cell := range f.plumbing.cells {
		p.networks, p.lines, p.burst = p.networks || !cell.line, p.lines || cell.line, p.burst || cell.broken
	}
	for _, t := range f.things {
		p.burst = p.burst || t.burst
	}
	for _, j := range f.plumbing.joins {
		p.bridges = p.bridges || j.bridge
	}
}

// pipeWidth is in pixels, without the rim.
func (p *plan) pipeWidth() float64 { return max(math.Round(float64(p.cell)/4), 1) }

// pipeCentre shifts the layers apart, so that pipes that share a cell can both be seen.
func (p *plan) pipeCentre(cell pipeCell) point {
	shift := [...]float64{0, 1, -1}[cell.layer%3] * math.Round(0.3*float64(p.cell))
	centre := centreOf(p.square(cell.at, cell.level))
	return point{centre.x + shift, centre.y + shift}
}

func (p *plan) pipeInk(cell pipeCell) color.RGBA {
	switch {
	case hasValue(cell.value):
		return p.quantity.ramp.At(p.scale.fraction(float64(cell.value)))
	case cell.empty:
		return palette.Wall
	}
	return palette.Pipe
}

// pipeBoxes returns the pixels about the middle of each cell of pipe.
func (p *plan) pipeBoxes(f *frame) (boxes []image.Rectangle) {
	for _, cell := range f.plumbing.cells {
		boxes = append(boxes, p.square(cell.at, cell.level).Inset(p.cell/3))
	}
	return boxes
}

func (p *plan) drawPlumbing(c canvas, f *frame) {
	if !p.detailed() {
		return
	}
	cells := f.plumbing.cells
	// Each layer's rims go under all its cores, so that a run has no seams and crosses those below it.
	for layer := range 3 {
		for _, rim := range []bool{true, false} {
			stroke := func(cell pipeCell, to point) {
				if cell.layer%3 != layer || !cell.at.In(p.region.Rectangle) {
					return
				}
				width := max(math.Round(p.pipeWidth()*float64(cell.scale)), 1)
				if rim {
					c.line(p.pipeCentre(cell), to, width+2, p.colourOf(palette.Pipe, palette.Page))
				} else {
					c.line(p.pipeCentre(cell), to, width, p.pipeInk(cell))
				}
			}
			for _, cell := range cells {
				stroke(cell, p.pipeCentre(cell))
			}
			for _, j := range f.plumbing.joins {
				if from, to := cells[j.from], cells[j.to]; !j.bridge && from.level == to.level {
					middle := halfway(p.pipeCentre(from), p.pipeCentre(to))
					stroke(from, middle)
					stroke(to, middle)
				}
			}
		}
	}
	p.markPlumbing(c, f)
	p.drawWires(c, f)
}

// markPlumbing draws bridges, the way that lines flow, and bursts.
func (p *plan) markPlumbing(c canvas, f *frame) {
	const minForChevrons = 4 // pixels of width
	cells, width := f.plumbing.cells, p.pipeWidth()
	for _, j := range f.plumbing.joins {
		from, to := cells[j.from], cells[j.to]
		switch a, b := p.pipeCentre(from), p.pipeCentre(to); {
		case from.level != to.level:
		case j.bridge:
			drawDashes(c, a, b)
		case from.line && width >= minForChevrons:
			drawChevron(c, halfway(a, b), heading(a, b), width, palette.InkOn(p.pipeInk(to)))
		}
	}
	for _, cell := range cells {
		if cell.broken {
			drawBurst(c, p.pipeCentre(cell), float64(p.cell))
		}
	}
}

func halfway(a, b point) point { return point{(a.x + b.x) / 2, (a.y + b.y) / 2} }

// heading returns the direction from a to b, with a length of 1, or of 0 if they are the same.
func heading(a, b point) point {
	length := max(math.Hypot(b.x-a.x, b.y-a.y), 1e-9)
	return point{(b.x - a.x) / length, (b.y - a.y) / length}
}

// moved goes some pixels along a heading, and some to its right.
func (a point) moved(way point, along, right float64) point {
	return point{a.x + way.x*along - way.y*right, a.y + way.y*along + way.x*right}
}

func drawChevron(c canvas, centre, way point, size float64, ink color.RGBA) {
	for _, side := range []float64{-0.35, 0.35} {
		c.line(centre.moved(way, 0.2*size, 0), centre.moved(way, -0.2*size, side*size), max(size/6, 1.1), ink)
	}
}

func drawDashes(c canvas, from, to point) {
	const dash, period = 3, 7
	way, length := heading(from, to), math.Hypot(to.x-from.x, to.y-from.y)
	c.line(from, to, 4, palette.Page)
	for at := 0.0; at < length; at += period {
		c.line(from.moved(way, at, 0), from.moved(way, min(at+dash, length), 0), 2, palette.White)
	}
}

func drawBurst(c canvas, centre point, size float64) {
	for _, pen := range []struct {
		width float64
		ink   color.RGBA
	}{{size/10 + 3, palette.Page}, {size/10 + 1, palette.Alarm}} {
		for _, way := range []point{{1, 1}, {1, -1}} {
			c.line(centre.moved(way, -0.28*size, 0), centre.moved(way, 0.28*size, 0), pen.width, pen.ink)
		}
	}
}

// across returns the ends of a stroke through a swatch.
func across(r image.Rectangle) (from, to point) {
	return centreOf(r).moved(point{1, 0}, 2-swatchSize/2, 0), centreOf(r).moved(point{1, 0}, swatchSize/2-2, 0)
}

func drawPipeSwatch(c canvas, r image.Rectangle, line bool, ink color.RGBA) {
	const width = 7
	from, to := across(r)
	c.line(from, to, width, ink)
	if line {
		drawChevron(c, centreOf(r), point{1, 0}, width, palette.InkOn(ink))
	}
}
