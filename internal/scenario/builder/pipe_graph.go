package builder

import (
	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/machine"
)

// A pipeGraph says what the file joins to what, whenever the timeline builds it.
type pipeGraph struct {
	parent []int                // by thing: a disjoint-set forest of the pipes that are joined
	uses   []pipeUse            // by the root of each such set
	owner  map[plenum.Port]int  // the first thing to lay each cell
	isUsed map[plenum.Port]bool // the cell is laid twice, or matter comes or goes there
	linked map[[2]int]bool      // a device moves matter between these two, each a tank or the root of a set
	tanks  map[plenum.Pos]int   // the tank or vessel in a cell
}

// A pipeUse is what is done with a set of joined pipes.
type pipeUse struct {
	isFed, isDrained bool
	isFilled         bool // at the start
	isHeated         bool // or cooled, by a device
	isLoop           bool
	isWarnedOf       bool
}

// A link lets matter pass between two ports, either of which may name nothing.
type link struct {
	from, to Port
	isTwoWay bool
	isJoin   bool // a bridge or a joint
}

// A bareCell is a port for matter that was given only as a cell.
type bareCell struct {
	spot       form.Spot
	thing, end int // the device or pipe, and which of its ports
	port       Port
}

func (c *compiler) noteJoin(from, to Port) { c.links = append(c.links, link{from, to, true, true}) }

// noteLinks records the ways by which a device moves matter.
func (c *compiler) noteLinks(action string, ports []Port) {
	rules := machine.KindNamed(action).Ports
	var inlets, outlets []Port
	for n, p := range ports {
		switch {
		case p.Kind == plenum.NoPort:
		case rules[n]&machine.ForMatter == 0:
			c.heatPorts = append(c.heatPorts, p)
		case isInlet(n, rules[n]):
			inlets = append(inlets, p)
		default:
			outlets = append(outlets, p)
		}
	}
	orNothing := func(ports []Port) []Port { return append(ports, Port{})[:max(len(ports), 1)] }
	for _, from := range orNothing(inlets) {
		for _, to := range orNothing(outlets) {
			c.links = append(c.links, link{from: from, to: to, isTwoWay: action == "valve"})
		}
	}
}

func isInlet(n int, rule machine.PortRule) bool { return n == machine.From || rule&machine.Inlet != 0 }

func (c *compiler) newPipeGraph() *pipeGraph {
	g := &pipeGraph{
		parent: make([]int, len(c.Things)), uses: make([]pipeUse, len(c.Things)),
		owner: map[plenum.Port]int{}, isUsed: map[plenum.Port]bool{}, linked: map[[2]int]bool{}, tanks: map[plenum.Pos]int{},
	}
	var loops []int
	for i, t := range c.Things {
		g.parent[i] = i
		if t.Pipe != nil && g.lay(i, t.Pipe) {
			loops = append(loops, i)
		}
		if d := &c.declared[i]; d.Tank != nil || d.Vessel != nil {
			for at := range t.Region.Cells() {
				g.tanks[at] = i
			}
		}
	}
	for _, l := range c.links {
		a, b := g.setOf(l.from), g.setOf(l.to)
		switch {
		case !l.isJoin || a == noThing || b == noThing || l.from.Kind != plenum.PipePort || l.to.Kind != plenum.PipePort:
		case a == b:
			loops = append(loops, a)
		default:
			g.parent[a] = b
		}
	}
	for _, i := range loops {
		g.uses[g.root(i)].isLoop = true
	}
	for _, l := range c.links {
		g.addLink(l)
	}
	c.findOtherUses(g)
	return g
}

// lay adds a pipe, and reports whether it closes a loop.
func (g *pipeGraph) lay(thing int, p *Pipe) (isLoop bool) {
	wasShared := false // the cell before
	for _, at := range p.Path {
		port := plenum.PipeAt(at, p.def.Layer)
		first, isShared := g.owner[port]
		if isShared {
			isLoop = isLoop || !wasShared && g.root(first) == g.root(thing)
			g.parent[g.root(thing)], g.isUsed[port] = g.root(first), true
		} else {
			g.owner[port] = thing
		}
		wasShared = isShared
	}
	return isLoop
}

func (g *pipeGraph) root(thing int) int {
	for g.parent[thing] != thing {
		g.parent[thing] = g.parent[g.parent[thing]]
		thing = g.parent[thing]
	}
	return thing
}

// setOf returns the tank that a port names, or the root of its pipes, or else noThing.
func (g *pipeGraph) setOf(p Port) int {
	if p.Kind == plenum.ContainerPort {
		return p.thing
	}
	if thing, isLaid := g.owner[p.Port]; isLaid {
		return g.root(thing)
	}
	return noThing
}

// useOf returns that of a port's set, or a spare one if it has none.
func (g *pipeGraph) useOf(p Port) *pipeUse {
	if set := g.setOf(p); set != noThing {
		return &g.uses[set]
	}
	return &pipeUse{}
}

func (g *pipeGraph) addLink(l link) {
	g.isUsed[l.from.Port], g.isUsed[l.to.Port] = true, true
	a, b := g.setOf(l.from), g.setOf(l.to)
	if a == b && l.isJoin {
		return
	}
	g.linked[[2]int{a, b}], g.linked[[2]int{b, a}] = true, true
	from, to := g.useOf(l.from), g.useOf(l.to)
	from.isDrained, to.isFed = true, true
	if l.isTwoWay {
		from.isFed, to.isDrained = true, true
	}
}

// findOtherUses adds what pipes start with, and what heat devices, the timeline and an imported map's own pipes do with them.
func (c *compiler) findOtherUses(g *pipeGraph) {
	for i, t := range c.Things {
		if t.Pipe != nil && t.Pipe.isFilled {
			g.uses[g.root(i)].isFilled = true
		}
	}
	for _, p := range c.heatPorts {
		g.useOf(p).isHeated = true
	}
	for i := range c.file.Timeline.Items {
		action := &c.file.Timeline.Items[i]
		if action.AddGas == nil && action.AddLiquid == nil {
			continue
		}
		if t, err := c.target(action.Spot, &action.TargetKeys); err == nil && t.Pipes != nil {
			g.useOf(Port{Port: t.Pipes[0]}).isFilled = true
		}
	}
	for pipe := range c.allPipes {
		if pipe.thing == noThing {
			g.addLink(link{from: Port{Port: pipe.Port}, isTwoWay: true})
		}
	}
}
