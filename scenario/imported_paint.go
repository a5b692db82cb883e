package scenario

import (
	"cmp"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/mapfile"
)

const ignoreTile = "ignore"

// paintSpec holds the keys of `map` that are for Tiled and LDtk.
type paintSpec struct {
	Tiles  form.Table[form.Text] `key:"tiles" doc:"Tiled and LDtk: the legend character, or ignore, for each tile id, class, IntGrid value or layer."`
	Layers form.List[form.Text]  `key:"layers" doc:"Tiled and LDtk: the layers or groups to read. Default: all."`
	Level  form.Text             `key:"level" suggest:"all" doc:"LDtk: the level to read, or all to join them. Default: the first."`
	World  form.Text             `key:"world" doc:"LDtk: the world to read. Default: the first."`
}

func (s *paintSpec) options() mapfile.PaintOptions {
	opts := mapfile.PaintOptions{World: s.World.Value, Level: s.Level.Value}
	for _, layer := range s.Layers.Items {
		opts.Layers = append(opts.Layers, layer.Value)
	}
	for i, name := range s.Tiles.Names {
		opts.Keys = append(opts.Keys, mapfile.Key{Name: name, Ignore: form.Fold(s.Tiles.Values[i].Value) == ignoreTile})
	}
	return opts
}

func (l *layout) isPainted() bool { return l.imported.Format == "tiled" || l.imported.Format == "ldtk" }

// checkPaint refuses keys that the map has no use for, and characters that the legend lacks.
func (c *compiler) checkPaint() error {
	s := &c.spec.Map.paintSpec
	if key := cmp.Or(s.Tiles.Spot, s.Layers.Spot, s.Level.Spot, s.World.Spot); key.Given() && !c.layout.isPainted() {
		return key.Errorf("is only for maps from Tiled and LDtk")
	}
	if s.Layers.Given() && len(s.Layers.Items) == 0 {
		return s.Layers.Errorf("names no layer; leave it out to read them all")
	}
	for _, value := range s.Tiles.Values {
		if character, ok := oneCharacter(value.Value); (!ok || c.legend[character] == nil) && form.Fold(value.Value) != ignoreTile {
			return value.Errorf("%.60q is neither a character of the legend nor %s", value.Value, ignoreTile)
		}
	}
	return nil
}

// paletteTile is the legend's tile if `tiles` picked one, and else the map's own.
func (c *compiler) paletteTile(from *mapfile.Tile) (_ *tile, err error) {
	if tiles := &c.spec.Map.Tiles; from.Key != "" {
		character, _ := oneCharacter(tiles.Values[slices.Index(tiles.Names, from.Key)].Value)
		return c.legend[character], nil
	}
	t := importedTile(from)
	if !c.layout.isPainted() {
		return t, nil
	}
	if from.Air {
		t.Gas = plenum.Gas{Mix: c.rules.Air, Pressure: plenum.Air().Pressure, Temperature: from.Temperature}
	}
	if from.Material != "" {
		t.Material, err = findElement(&c.rules, "material", from.Material, asSolid)
	}
	return t, err
}
