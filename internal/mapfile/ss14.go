package mapfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// ss14Importer turns the largest grid of a Space Station 14 file into a Map.
type ss14Importer struct {
	doubts
	m    *Map
	grid ss14Grid

	mixes    []Tile      // only their gas
	mixOf    map[int]int // by cell
	contents map[int]*contents
}

// An entity is one instance of a prototype.
type entity struct {
	value
	proto string
}

// component returns what the map overrides of one component.
func (e entity) component(kind string) value {
	for c := range e.get("components").items() {
		if c.get("type").text() == kind {
			return c
		}
	}
	return value{e.document, nil, kind, e.line}
}

func listEntities(root value) (entities []entity) {
	for group := range root.need("entities").items() {
		proto := group.get("proto").text()
		for e := range group.get("entities").items() {
			entities = append(entities, entity{e, proto})
		}
	}
	return entities
}

func importSS14(name string, data []byte, opts Options) (*Map, error) {
	root, err := openGameFile(name, data, opts)
	if err != nil {
		return nil, err
	}
	if format := root.need("meta").need("format"); format.text() != "6" && format.text() != "7" {
		format.failf("this Space Station 14 map has format %.20s; only 6 and 7 are read, so save it again with a newer game", format.text())
	}
	entities := listEntities(root)
	m := &Map{Format: "ss14", Rules: "ss13", YNorth: true, EdgeSpace: true, Warnings: []string{
		"Space Station 14 has no rule set of its own here; the map's air and machines take the figures of ss13.",
	}}
	if listed := root.get("meta").get("entityCount").whole(0, math.MaxInt32); listed > len(entities) {
		m.Warnings = append(m.Warnings, fmt.Sprintf("The file holds %d of its %d entities, so it may be cut off.", len(entities), listed))
	}
	im := &ss14Importer{doubts: newDoubts(), m: m, mixOf: map[int]int{}, contents: map[int]*contents{}}
	im.grid = largestGrid(root, entities)
	if err := im.grid.extent.frame(m, root, opts.MaxCells); err != nil {
		return nil, err
	}
	im.readAir()
	if im.readEntities(entities); root.err != nil {
		return nil, root.err
	}
	if im.fillCells(); root.err != nil {
		return nil, root.err
	}
	im.fillPlumbing()
	im.report(m)
	return m, nil
}

func (im *ss14Importer) readEntities(entities []entity) {
	grid, rules := im.grid.get("uid").text(), map[string]*ss14Rule{}
	others := map[string]bool{} // the uids of other grids, and of the map that they float in
	for _, e := range entities {
		isGrid := e.component("MapGrid").given()
		if uid := e.get("uid").text(); uid != grid && (isGrid || e.component("Map").given()) {
			if others[uid] = true; isGrid {
				im.notRecognised("object", "smaller grids, left out", usage{1, 0})
			}
		}
	}
	for _, e := range entities {
		transform := e.component("Transform")
		if parent := transform.get("parent").text(); e.proto == "" || parent != grid {
			if e.proto != "" && others[parent] {
				im.notRecognised(bystander, "entities off the grid", usage{1, 0})
			}
			continue // or it is inside another
		}
		if rules[e.proto] == nil {
			rules[e.proto] = classifySS14(e.proto)
		}
		if cell, onMap := im.m.Index(transform.get("pos").point()); onMap {
			im.place(e, rules[e.proto], cell, transform)
		} else {
			im.notRecognised(bystander, "entities off the grid", usage{1, 0})
		}
	}
}

func (im *ss14Importer) place(e entity, rule *ss14Rule, cell int, transform value) {
	here := usage{1, cell}
	switch {
	case rule.class == classNone:
		return
	case rule.class == "":
		im.notRecognised(bystander, e.proto, here)
		return
	case rule.class == classAirless:
		delete(im.mixOf, cell)
		return
	case rule.guess:
		im.notRecognised("object", e.proto, here)
	}
	if im.contents[cell] == nil {
		im.contents[cell] = &contents{}
	}
	c, turns := im.contents[cell], transform.get("rot").quarterTurns()
	facing := turned('S', turns)
	c.ground.Objects = append(c.ground.Objects, Object{Class: rule.class, Type: e.proto, Dir: clockwise[facing]})
	switch anchored := transform.get("anchored").flag(rule.class != classCanister); {
	case !anchored && rule.class == classCanister:
		im.m.LooseCanisters++
	case !anchored:
		im.notRecognised(bystander, e.proto+" (not anchored)", here)
	case rule.material != "":
		c.blockers = append(c.blockers, rule.blocker(e, facing))
	case rule.machine == "":
		im.notRecognised("machine", e.proto, here)
	default:
		im.addFitting(c, e, rule, turns, here)
	}
}

func (r *ss14Rule) blocker(e entity, facing int) blocker {
	b := blocker{Barrier: Barrier{Material: r.material, Open: r.open}, role: r.role}
	if b.Door = slices.Contains([]string{classDoor, classWindoor, classFiredoor}, r.class); b.Door {
		if state := e.component("Door").get("state").text(); state != "" {
			b.Open = strings.HasPrefix(state, "Open") || state == "Closing" // which has yet to stop air
		}
	}
	if r.edge {
		b.Side = [...]Side{North, East, South, West}[facing]
	}
	return b
}

// tiledCells lists the cells that have a tile, in no order.
func (im *ss14Importer) tiledCells() (cells []int) {
	for at, chunk := range im.grid.chunks {
		for i, number := range chunk {
			if cell, _ := im.m.Index(inChunk(at, i)); im.grid.names[number] != ss14Space {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

func (im *ss14Importer) fillCells() {
	type variant struct {
		tile    string
		mix     int // from 1
		objects string
	}
	im.m.Palette = []Tile{{Kind: Space, Type: ss14Space, Temperature: MinTemperature}} // for every cell that is not visited
	places, cells := map[variant]uint16{{tile: ss14Space}: 0}, slices.AppendSeq(im.tiledCells(), maps.Keys(im.contents))
	slices.Sort(cells)
	for _, cell := range slices.Compact(cells) {
		v, c := variant{tile: im.grid.tileAt(im.m.Pos(cell))}, cmp.Or(im.contents[cell], &contents{})
		if mix, found := im.mixOf[cell]; found {
			v.mix = mix + 1
		}
		if c.ground.Objects != nil {
			v.objects = fmt.Sprint(c.ground.Objects, c.blockers)
		}
		if !isSS14Space(v.tile) && !strings.HasPrefix(v.tile, "Floor") && !strings.HasPrefix(v.tile, "Plating") {
			im.notRecognised("turf", v.tile, usage{1, cell})
		}
		paint(im.m, places, cell, v, im.grid.value, func() Tile {
			ground := Tile{Kind: Space, Temperature: MinTemperature}
			if !isSS14Space(v.tile) {
				if v.mix > 0 {
					ground = im.mixes[v.mix-1]
				}
				ground.Kind, ground.Material = Floor, "floor"
			}
			ground.Type, ground.Objects = v.tile, c.ground.Objects
			return (&contents{ground: ground, blockers: c.blockers}).tile(nil, false)
		})
	}
}

func (im *ss14Importer) fillPlumbing() {
	p := plumber{Plumbing: &im.m.Plumbing, m: im.m, spans: map[int]span{}}
	for _, cell := range slices.Sorted(maps.Keys(im.contents)) {
		if fittings := im.contents[cell].fittings; fittings != nil {
			slices.SortStableFunc(fittings, func(a, b fitting) int { return cmp.Compare(a.precedence(), b.precedence()) })
			p.layCell(cell, fittings)
		}
	}
	p.findLoose()
	p.findNetworks()
	im.m.prime(p.stores)
	for _, machine := range im.m.Machines {
		if im.m.IsDry(&machine) {
			im.warn("Some vents have no supply, as the game leaves pumps for the crew to switch on", usage{1, machine.Cell})
		}
	}
}
