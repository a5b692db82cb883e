package scenario

import (
	"slices"

	"github.com/plenum/plenum"
)

// readPipes reads a network as a whole, and a line or any pipe's wall cell by cell.
func (r *Run) readPipes(p *probe) (float64, bool) {
	var t tally
	add := func(v float64, ok bool) {
		if ok {
			t.add(v)
		}
	}
	switch {
	case p.field == plenum.SolidTemperature:
		r.pipes = r.world.AppendPipes(r.pipes[:0])
		for _, pipe := range r.pipes {
			if slices.Contains(p.pipes, pipe.Port) {
				add(r.world.Sense(plenum.Temperature, pipe.Wall.Port()))
			}
		}
	case p.isLine:
		for _, at := range p.pipes {
			add(p.readPipe(r.world.Mixture(at)))
		}
	default:
		add(p.readPipe(r.contents(p.target)))
	}
	return t.result(p.take), t.count > 0
}

func (p *probe) readPipe(contents plenum.Mixture) (float64, bool) {
	v, ok := p.readContents(contents)
	switch p.reading.name {
	case "mass":
		v = contents.Mass()
	case "liquid_volume":
		v = float64(v * contents.Volume())
	}
	return v, ok
}
