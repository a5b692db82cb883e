package scenario

import (
	"errors"
	"math"
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

type floaterSpec struct {
	form.Spot
	Cells    form.List[form.Int] `key:"cells" need:"true" doc:"It starts in the middle of this cell or rectangle."`
	Size     sizeSpec            `key:"size" unit:"m" above:"0" doc:"Of a box: the side of a cube, or [x, y, z], where z is the extent that the map does not show."`
	Radius   form.Quantity       `key:"radius" unit:"m" above:"0" doc:"In place of size: of a ball."`
	Mass     form.Quantity       `key:"mass" unit:"kg" above:"0" doc:"Of it all."`
	Density  form.Quantity       `key:"density" unit:"kg/m³" above:"0" doc:"In place of mass."`
	Material form.Text           `key:"material" suggest:"wood,cork" doc:"In place of mass: it is solid, and has this material's density."`
	Height   form.Quantity       `key:"height" unit:"m" min:"0" doc:"It is dropped from this far over the surface or floor; in the side view, over its cells."`
	Velocity vectorSpec          `key:"velocity" unit:"m/s" min:"-100" max:"100" doc:"At the start: [x, y] or [x, y, up]."`
	Thrust   vectorSpec          `key:"thrust" unit:"N" doc:"A steady force on it: [x, y] or [x, y, up]."`
}

// sizeSpec is a list of lengths, or one that stands for all three.
type sizeSpec struct{ form.List[form.Quantity] }

func (s *sizeSpec) Decode(n form.Node, tag reflect.StructTag) error {
	if !n.IsScalar() {
		return s.List.Decode(n, tag)
	}
	var side form.Quantity
	err := n.Into(&side, tag)
	s.Items = []form.Quantity{side, side, side}
	return err
}

func (s *sizeSpec) Describe(schemas *form.Schemas, tag reflect.StructTag) form.Schema {
	return form.Schema{"anyOf": []form.Schema{new(form.Quantity).Describe(schemas, tag), s.List.Describe(schemas, tag)}}
}

// vectorSpec has parts along the file's x and y and, in the top view, upward.
type vectorSpec struct{ form.List[form.Quantity] }

func (c *compiler) vector(s *vectorSpec) (v plenum.Vector, err error) {
	switch n := len(s.Items); {
	case !s.Given():
		return v, nil
	case n != 2 && c.def.SideView:
		return v, s.Errorf("in the side view, write [x, y], where y is downward, not %d values", n)
	case n == 3:
		v.Z = s.Items[2].Value
	case n != 2:
		return v, s.Errorf("write [x, y] or [x, y, up], not %d values", n)
	}
	if v.X, v.Y = s.Items[0].Value, s.Items[1].Value; c.layout.yNorth() {
		v.Y = -v.Y
	}
	return v, nil
}

// shape returns a floater's form and mass, and its extent from bottom to top as seen from above.
func (s *floaterSpec) shape(c *compiler) (def plenum.FloaterDef, tall float64, err error) {
	if err := form.AtMostOne(s.Size.Spot, s.Radius.Spot); err != nil {
		return def, 0, err
	}
	var volume float64
	spot := s.Size.Spot
	switch sides, r := s.Size.Items, s.Radius.Value; {
	case s.Radius.Given():
		def.Radius, volume, tall, spot = r, 4*math.Pi/3*r*r*r, 2*r, s.Radius.Spot
	case !s.Size.Given():
		return def, 0, errors.New("needs `size` for a box, or `radius` for a ball")
	case len(sides) != 3:
		return def, 0, s.Size.Errorf("write the side of a cube, or [x, y, z], not %d lengths", len(sides))
	default:
		def.Size = plenum.Vector{X: sides[0].Value, Y: sides[1].Value, Z: sides[2].Value}
		volume, tall = def.Size.X*def.Size.Y*def.Size.Z, def.Size.Z
	}
	if room := c.trial.Def().CellHeight; tall > room {
		return def, 0, spot.Errorf("%s does not fit in a `cell_height` of %s", units.Format(tall, units.Length), units.Format(room, units.Length))
	}
	def.Mass, err = s.mass(c, volume)
	return def, tall, err
}

func (s *floaterSpec) mass(c *compiler, volume float64) (float64, error) {
	switch err := form.AtMostOne(s.Mass.Spot, s.Density.Spot, s.Material.Spot); {
	case err != nil:
		return 0, err
	case s.Mass.Given():
		return s.Mass.Value, nil
	case s.Density.Given():
		return s.Density.Value * volume, nil
	case !s.Material.Given():
		return 0, errors.New("needs `mass`, `density` or `material`")
	}
	material, err := c.material(s.Material)
	density := c.materialDef(material).Density
	if err == nil && density == 0 {
		err = s.Material.Errorf("%s has no density; give `mass` or `density`", material)
	}
	return density * volume, err
}

func (s *floaterSpec) compile(c *compiler, _ string) (t thing, err error) {
	def, tall, err := s.shape(c)
	if err != nil {
		return t, err
	}
	if def.Velocity, err = c.vector(&s.Velocity); err != nil {
		return t, err
	}
	if def.Thrust, err = c.vector(&s.Thrust); err != nil {
		return t, err
	}
	if _, err := c.trial.AddFloater(def); err != nil {
		return t, placeRefusal(s, err)
	}
	cells, err := c.layout.rectangle(s.Cells)
	if err != nil {
		return t, err
	}
	world, box, home := c.trial.Def(), cells[0], cells.middle()
	floor := float64(float64(box.Z) * world.CellHeight)
	def.At = plenum.Vector{
		X: float64(2*box.X+box.Width) / 2 * world.CellWidth, Y: float64(float64(2*box.Y+box.Height) / 2 * world.CellWidth),
		Z: floor + float64(world.CellHeight/2),
	}
	if world.SideView {
		def.At.Y -= s.Height.Value
		home.Y = int(math.Floor(max(def.At.Y/world.CellWidth, float64(c.layout.bounds.Y-1))))
	}
	switch {
	case box.Levels > 1:
		return t, s.Cells.Errorf("a floater is on one level")
	case !c.layout.bounds.Contains(home):
		return t, s.Height.Errorf("puts it above the top of the map")
	case !world.SideView && s.Height.Value+tall > world.CellHeight:
		return t, s.Height.Errorf("puts it above the ceiling, at %s", units.Format(world.CellHeight, units.Length))
	}
	if start := c.layout.tileAt(home); start.Kind == plenum.Wall || start.Kind == plenum.Door && !start.Open {
		return t, s.Cells.Errorf("it would start in a wall or a closed door, at %s", c.layout.describe(home))
	}
	t.build = func(r *Run, h *handle) (err error) {
		def := def
		if !world.SideView {
			surface, _ := r.world.Value(plenum.Surface, home)
			def.At.Z = floor + min(surface+s.Height.Value, world.CellHeight-tall) + float64(tall/2)
		}
		h.floater, err = r.world.AddFloater(def)
		return err
	}
	return t, nil
}

// steer makes an action that sets one of a floater's vectors.
func (c *compiler) steer(t target, s *vectorSpec, set func(*plenum.FloaterDef, plenum.Vector)) (func(*Run) error, error) {
	if t.region != nil || !c.specOf(t).Floater.Given() {
		return nil, errors.New("needs `thing`, naming a floater")
	}
	v, err := c.vector(s)
	return func(r *Run) error {
		f := r.floater(t.thing)
		set(&f.FloaterDef, v)
		return r.world.SetFloater(f.ID, f.FloaterDef)
	}, err
}

func (r *Run) floater(thing int) plenum.Floater {
	f, _ := r.world.Floater(r.things[thing].floater) // nothing removes one
	return f
}

type thrustSpec struct{ vectorSpec }

func (s *thrustSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	return c.steer(t, &s.vectorSpec, func(def *plenum.FloaterDef, v plenum.Vector) { def.Thrust = v })
}

type velocitySpec struct{ vectorSpec }

func (s *velocitySpec) compile(c *compiler, t target) (func(*Run) error, error) {
	return c.steer(t, &s.vectorSpec, func(def *plenum.FloaterDef, v plenum.Vector) { def.Velocity = v })
}

// FilePlace converts a place in the world to metres along the file's axes, from the middle of the
// cell [0, 0], and up from the bottom of the place's own level.
func (s *Scenario) FilePlace(at plenum.Vector) (x, y, z float64) {
	half := float64(s.def.CellWidth / 2)
	if x, y = at.X-half, at.Y-half; s.layout.yNorth() {
		y = -y
	}
	return x, y, at.Z - float64(math.Floor(at.Z/s.def.CellHeight)*s.def.CellHeight)
}
