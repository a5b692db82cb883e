package builder

import (
	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/scenario/layout"
	"github.com/plenum/plenum/internal/scenario/spec"
)

const noThing = -1

// A Target is some cells, one thing, or some cells of pipe.
type Target struct {
	Region  layout.Region // nil for a thing
	Thing   int           // index into Scenario.things, or noThing
	Pipes   []plenum.Port // of a thing that is a pipe, or those picked by their cells
	IsLine  bool          // those carry packets
	IsSized bool          // those have a diameter, and so a mixture each
}

func (c *compiler) target(owner form.Spot, s *spec.TargetKeys) (t Target, err error) {
	if err := form.AtMostOne(s.Cells.Spot, s.Area.Spot, s.Thing.Spot, s.Pipe.Spot); err != nil {
		return t, err
	}
	if s.Pipe.Given() {
		return c.pipesIn(s.Pipe, s.Layer)
	}
	if s.Layer.Given() {
		return t, s.Layer.Errorf("needs `pipe`")
	}
	if s.Thing.Given() {
		return c.thingNamed(s.Thing)
	}
	t.Region, err = c.region(&s.PlaceKeys)
	if err == nil && t.Region == nil {
		err = owner.Errorf("needs `cells`, `area` or `thing`")
	}
	return t, err
}

func (c *compiler) thingNamed(name form.Text) (t Target, err error) {
	t.Thing, err = c.findThing(name)
	if err != nil {
		return t, err
	}
	if pipe := c.specOf(t).pipe; pipe != nil {
		t.Pipes, t.IsLine, t.IsSized = pipe.ports(), pipe.isLine, pipe.isSized()
	}
	return t, nil
}

// Contents returns the matter in a tank or a network, or in the first of some cells that have a mixture each.
func (in *Instance) Contents(t Target) plenum.Mixture {
	for _, at := range t.Pipes {
		if pipe, exists := in.World.Pipe(at); exists && (t.IsSized || pipe.Diameter == 0) { // a network may start on a pipe with a diameter
			return in.World.Mixture(at)
		}
	}
	if t.Pipes != nil {
		return in.World.Mixture(t.Pipes[0])
	}
	return in.World.Contents(in.Things[t.Thing].Container)
}

// region returns the cells that a spec picks, or nil if it picks none.
func (c *compiler) region(s *spec.PlaceKeys) (layout.Region, error) {
	if err := form.AtMostOne(s.Cells.Spot, s.Area.Spot); err != nil {
		return nil, err
	}
	switch {
	case s.Cells.Given():
		return c.Layout.Rectangle(s.Cells)
	case s.Area.Given():
		return c.Layout.Area(s.Area)
	}
	return nil, nil
}
