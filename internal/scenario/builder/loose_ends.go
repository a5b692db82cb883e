package builder

import (
	"fmt"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/machine"
	"github.com/plenum/plenum/internal/scenario/spec"
)

// warnOfLooseEnds tells of plumbing that looks joined on the map, and is not.
func (c *compiler) warnOfLooseEnds() error {
	if len(c.bareCells) == 0 && !slices.ContainsFunc(c.Things, func(t Thing) bool { return t.Pipe != nil }) {
		return nil
	}
	g := c.newPipeGraph()
	for _, cell := range c.bareCells {
		c.warnOfBareCell(g, cell)
	}
	for i, t := range c.Things {
		if t.Pipe != nil {
			c.warnOfEnd(g, i, machine.To)
			c.warnOfEnd(g, i, machine.From)
		}
	}
	for i, t := range c.Things {
		if t.Pipe != nil {
			c.warnOfIdlePipe(g, i)
		}
	}
	return nil
}

// mention is such as `the tank "store"`.
func (c *compiler) mention(thing int) string {
	return fmt.Sprintf("the %s %q", c.Things[thing].TypeName, c.Things[thing].Name)
}

// warnOfBareCell tells of a port that is the room's gas or liquid, in a cell where a tank stands or a pipe ends.
func (c *compiler) warnOfBareCell(g *pipeGraph, cell bareCell) {
	t, at := &c.Things[cell.thing], cell.port.At
	isOwn := func(other int) bool { // as a vent is its pipe's, or a relief valve its tank's
		if t.Pipe != nil {
			return g.root(other) == g.root(cell.thing) || g.linked[[2]int{g.root(cell.thing), g.root(other)}]
		}
		return slices.ContainsFunc(t.Ports, func(p Port) bool { return g.setOf(p) == g.root(other) })
	}
	other, found := g.tanks[at]
	if found = found && !isOwn(other); !found {
		for _, pipe := range c.pipesAt(at) {
			if c.isEnd(pipe) && !g.isUsed[pipe.Port] && !isOwn(pipe.thing) {
				other, found = pipe.thing, true
				break
			}
		}
	}
	if !found {
		return
	}
	meant := c.Things[other].Name
	if pipe := c.Things[other].Pipe; pipe != nil {
		g.uses[g.root(other)].isWarnedOf, g.isUsed[plenum.PipeAt(at, pipe.Layer())] = true, true
		meant = c.pipePortText(plenum.PipeAt(at, pipe.Layer()))
	}
	part, key, where := "gas", spec.PortKeys[cell.end], c.Layout.Describe(at)
	if cell.port.Kind == plenum.LiquidPort {
		part = "liquid"
	}
	c.warn(cell.spot.Errorf("%s is joined to the room's %s at %s, and not to %s there; write `%s: %s`, or `%s: {%s: %s}` if you mean the room",
		c.mention(cell.thing), part, where, c.mention(other), key, meant, key, part, where))
}

// pipePortText returns how a file names a cell of pipe.
func (c *compiler) pipePortText(p plenum.Port) string {
	if slices.ContainsFunc(c.pipesAt(p.At), func(other pipeCell) bool { return other.Layer != p.Layer }) {
		return fmt.Sprintf("{pipe: %s, layer: %d}", c.Layout.Describe(p.At), p.Layer)
	}
	return fmt.Sprintf("{pipe: %s}", c.Layout.Describe(p.At))
}

func (c *compiler) isEnd(cell pipeCell) bool {
	if cell.thing == noThing {
		return false
	}
	pipe := c.Things[cell.thing].Pipe
	return cell.Port == pipe.end(machine.From) || cell.Port == pipe.end(machine.To)
}

// around lists the cell of a pipe's end, the one that it points at, and then the others that share a side with it.
func (p *Pipe) around(which int) []plenum.Pos {
	at, before := p.Path[0], p.Path[min(1, len(p.Path)-1)]
	if which == machine.To {
		at, before = p.Path[len(p.Path)-1], p.Path[max(len(p.Path)-2, 0)]
	}
	cells := []plenum.Pos{at, {X: 2*at.X - before.X, Y: 2*at.Y - before.Y, Z: 2*at.Z - before.Z}}
	for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if side := (plenum.Pos{X: at.X + step[0], Y: at.Y + step[1], Z: at.Z}); side != before && side != cells[1] {
			cells = append(cells, side)
		}
	}
	return cells
}

// warnOfEnd tells of a capped end that touches a tank or another pipe.
func (c *compiler) warnOfEnd(g *pipeGraph, thing, which int) {
	t, set := &c.Things[thing], g.root(thing)
	end := t.Pipe.end(which)
	if g.isUsed[end] {
		return
	}
	warn := func(touching string, other int, remedy string) {
		verb := [...]string{machine.From: "starts", machine.To: "ends"}[which]
		c.warn(t.Spot.Errorf("%s %s at %s, %s %s, but is not joined to it; %s",
			c.mention(thing), verb, c.Layout.Describe(end.At), touching, c.mention(other), remedy))
		g.isUsed[end], g.uses[set].isWarnedOf = true, true
	}
	for n, at := range t.Pipe.around(which) {
		touching := "beside"
		if at == end.At {
			touching = "on"
		}
		if tank, found := g.tanks[at]; found && !g.linked[[2]int{set, tank}] {
			warn(touching, tank, c.remedy(thing, which, c.Things[tank].Name, false))
			return
		}
		for _, other := range c.pipesAt(at) {
			if !c.seemsJoined(g, pipeCell{end, t.Pipe.isLine, thing}, other, n == 1) {
				continue
			}
			if at == end.At {
				touching = fmt.Sprintf("on layer %d, where layer %d has", end.Layer, other.Layer)
			}
			warn(touching, other.thing, c.remedy(thing, which, c.pipePortText(other.Port), other.isLine))
			g.isUsed[other.Port], g.uses[g.root(other.thing)].isWarnedOf = true, true
			return
		}
	}
}

// seemsJoined reports whether a capped end looks joined to a cell of pipe near it, which it may point at, and is not.
func (c *compiler) seemsJoined(g *pipeGraph, end, other pipeCell, isAhead bool) bool {
	if other.thing == noThing || other.Port == end.Port {
		return false
	}
	own, theirs := g.root(end.thing), g.root(other.thing)
	isCapped := c.isEnd(other) && !g.isUsed[other.Port]
	switch {
	case own == theirs: // a gap in a loop, which is nothing to a network of one mixture
		pipe := c.Things[end.thing].Pipe
		const leastLoop = 4 // cells
		return isCapped && (pipe.isLine || pipe.isSized()) && (end.thing != other.thing || len(pipe.Path) >= leastLoop)
	case g.linked[[2]int{own, theirs}]:
		return false
	case other.At == end.At:
		return c.isEnd(other)
	}
	return other.Layer == end.Layer && (isAhead || isCapped)
}

// remedy says what to write so as to join an end of a pipe to some port.
func (c *compiler) remedy(thing, which int, port string, isLine bool) string {
	t := &c.Things[thing]
	if t.Pipe.isLine == isLine {
		return fmt.Sprintf("give it `%s: %s`", spec.PortKeys[which], port)
	}
	own := c.pipePortText(t.Pipe.end(which))
	if which == machine.From {
		own, port = port, own
	}
	return fmt.Sprintf("add the thing `{type: pump, from: %s, to: %s}`", own, port)
}

// warnOfIdlePipe tells, once for each set of joined pipes, that nothing can flow through it.
func (c *compiler) warnOfIdlePipe(g *pipeGraph, thing int) {
	t, use := &c.Things[thing], &g.uses[g.root(thing)]
	isConduit := (t.Pipe.isLine || t.Pipe.isSized()) && !use.isLoop // any other may be meant only to hold something
	const feed, drain = "name it as a device's `to`", "name it as a device's `from`"
	orGive := func(key string) string {
		if t.Pipe.isLine {
			return ""
		}
		return ", or give it `" + key + ": TANK`"
	}
	switch {
	case use.isWarnedOf:
		return
	case !use.isFed && !use.isDrained && (!use.isFilled || isConduit && !use.isHeated):
		c.warn(t.Spot.Errorf("nothing feeds or drains %s; name it as a device's `to` or `from`%s", c.mention(thing), orGive("from")))
	case !use.isFed && !use.isFilled:
		c.warn(t.Spot.Errorf("nothing feeds %s, which starts empty; %s%s", c.mention(thing), feed, orGive("from")))
	case use.isFed && !use.isDrained && isConduit:
		c.warn(t.Spot.Errorf("nothing drains %s, as its ends are capped; %s%s", c.mention(thing), drain, orGive("to")))
	default:
		return
	}
	use.isWarnedOf = true
}
