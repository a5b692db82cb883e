package lab

import (
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/plenum/plenum"
)

// erase takes away the things and pipes in a box. A click takes only what is on top,
// and a thing that is larger than the box, such as rain, goes only if nothing else is there.
func (s *session) erase(e *edit, box plenum.Box) error {
	if s.seeking {
		return errReplaying
	}
	cells, err := s.cellsUnder(&paint{Boxes: []plenum.Box{box}})
	if err != nil {
		return err
	}
	var larger []string
	nothing := errors.New("there is no device or pipe there; Floor knocks down walls, and Breach leaves space")
	for _, t := range s.things() {
		switch {
		case !slices.ContainsFunc(cells, func(at plenum.Pos) bool { return s.occupies(&t, at) }):
		case t.Name == "":
			nothing = errors.New("a map's own device cannot be erased; inspect it to switch it off")
		case len(t.Path) > len(cells) || slices.ContainsFunc(t.Cells, func(b plenum.Box) bool { return b.Len() > len(cells) }):
			larger = append(larger, t.Name)
		default:
			e.dropThings = append(e.dropThings, t.Name)
		}
	}
	if len(cells) > 1 || len(e.dropThings) == 0 {
		e.actions = s.appendPipeRemovals(e.actions, box)
	}
	if len(e.dropThings)+len(e.actions) == 0 {
		e.dropThings = larger
		if len(larger) == 0 {
			return nothing
		}
	}
	if len(cells) == 1 && len(e.dropThings) > 1 {
		e.dropThings = e.dropThings[len(e.dropThings)-1:]
	}
	return nil
}

func (s *session) appendPipeRemovals(actions []action, box plenum.Box) []action {
	box.Levels = 1
	for _, p := range s.world.AppendPipes(nil) {
		if box.Contains(p.At) {
			keys := entry("pipe", flowList(s.cell(p.At)...), entry("layer", scalar(fmt.Sprint(p.Layer))), entry("remove", scalar("true")))
			actions = append(actions, action{keys: keys})
		}
	}
	return actions
}

// checkUnneeded refuses to erase a thing that another, which stays, works on.
func (s *session) checkUnneeded(names []string) error {
	if len(names) == 0 {
		return nil
	}
	things := lookUp(s.doc.tree(0), "things")
	for _, name := range names {
		if indexOf(things, name) < 0 {
			return fmt.Errorf("%.60q is not in the file's list of things, so it cannot be erased", name)
		}
		for i, other := range keysOf(things) {
			keys := resolveAlias(things.Content[2*i+1])
			needs := func(key string) bool { return key != "type" && holds(lookUp(keys, key), name) }
			if !slices.Contains(names, other) && slices.ContainsFunc(keysOf(keys), needs) {
				return fmt.Errorf("%s needs %s, so erase that first", withSpaces(other), withSpaces(name))
			}
		}
	}
	return nil
}

// holds reports whether some text is a value anywhere in a part of a file.
func holds(n *yaml.Node, text string) bool {
	if n == nil {
		return false
	}
	n = resolveAlias(n)
	for i, child := range n.Content {
		if isKey := n.Kind == yaml.MappingNode && i%2 == 0; !isKey && holds(child, text) {
			return true
		}
	}
	return n.Kind == yaml.ScalarNode && n.Value == text
}

// dropThing takes with it its actions, its probes and the params that only those used.
func (c *composer) dropThing(name string) {
	things := c.section("things", yaml.MappingNode)
	gone := indexOf(things, name)
	if gone < 0 {
		return
	}
	params := lookUp(c.root, "params")
	used := slices.DeleteFunc(keysOf(params), func(param string) bool { return !holds(c.root, "$"+param) })
	aimsAtIt := func(keys *yaml.Node) bool {
		thing := lookUp(resolveAlias(keys), "thing")
		return thing != nil && indexOf(things, thing.Value) == gone
	}
	for _, probe := range keysOf(lookUp(c.root, "probes")) {
		if aimsAtIt(lookUp(lookUp(c.root, "probes"), probe)) {
			c.dropProbe(probe)
		}
	}
	timeline := c.section("timeline", yaml.SequenceNode)
	timeline.Content = slices.DeleteFunc(timeline.Content, aimsAtIt)
	things.Content = slices.Delete(things.Content, gone-1, gone+1)
	for _, param := range used {
		if !holds(c.root, "$"+param) {
			params = c.section("params", yaml.MappingNode)
			at := indexOf(params, param)
			params.Content = slices.Delete(params.Content, at-1, at+1)
		}
	}
}
