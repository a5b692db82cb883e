package scenario

import (
	"iter"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// allPipes yields each cell of the file's pipes and then of an imported map's, and whether it carries packets.
func (c *compiler) allPipes() iter.Seq2[plenum.Port, bool] {
	return func(yield func(plenum.Port, bool) bool) {
		for i := range c.spec.Things.Values {
			if p := c.spec.Things.Values[i].Model.pipe; p != nil {
				for _, port := range p.ports() {
					if !yield(port, p.isLine) {
						return
					}
				}
			}
		}
		l := &c.layout
		if l.imported == nil {
			return
		}
		for i := range l.imported.Pipes {
			if !yield(l.importedPipe(i), false) {
				return
			}
		}
		for _, conduit := range l.imported.Conduits {
			if !yield(plenum.PipeAt(l.pos(conduit.Cell), conduitLayers[conduit.Phase]), true) {
				return
			}
		}
	}
}

// pipesIn returns the cells of pipe, on one layer, in a rectangle.
func (c *compiler) pipesIn(list form.List[form.Int], layer form.Int) (target, error) {
	t := target{thing: noThing}
	cells, err := c.layout.rectangle(list)
	if err != nil {
		return t, err
	}
	seen := map[plenum.Port]bool{}
	var otherLayer *int
	var elsewhere []plenum.Pos
	for port, isLine := range c.allPipes() {
		switch onLayer := !layer.Given() || port.Layer == layer.Value; {
		case !cells[0].Contains(port.At):
			if onLayer {
				elsewhere = append(elsewhere, port.At)
			}
		case !onLayer:
			otherLayer = new(port.Layer)
		case t.pipes != nil && t.pipes[0].Layer != port.Layer:
			return t, list.Errorf("layers %d and %d both have pipe there; give `layer`", t.pipes[0].Layer, port.Layer)
		case !seen[port]:
			seen[port], t.pipes, t.isLine = true, append(t.pipes, port), t.isLine || isLine
		}
	}
	switch {
	case t.pipes != nil:
		return t, nil
	case otherLayer != nil:
		return t, list.Errorf("no pipe passes there on layer %d, but one does on layer %d", layer.Value, *otherLayer)
	case elsewhere != nil:
		return t, list.Errorf("no pipe passes there; the nearest is at %s", c.layout.describe(nearest(elsewhere, cells.middle())))
	}
	return t, list.Errorf("no pipe passes there")
}
