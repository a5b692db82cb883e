package fire

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/grid"
)

// solids are the floors and bodies that are fuel. Walls and doors do not burn.
type solids struct {
	*System
	reactionOf []*reaction // by material
	present    bool        // some reaction that is in System.burning has a solid fuel

	indexed bool // bodies is up to date for this tick
	bodies  map[int]fuel
	spent   []int // floors
	burnt   []grid.ID
}

// fuel is a body as it was at the start of the tick, so that its cells can burn it in any order.
type fuel struct {
	id                   grid.ID
	kilograms, area      float64 // for each of its cells
	kelvin, specificHeat float64 // the second in quanta
}

const (
	// massGrain keeps what is taken from a mass exact.
	massGrain = 1.0 / (1 << 30)
	// ashes is the kg under which a solid is gone.
	ashes = 1e-3
	// A solid burns at its reaction's rate with this share of oxidiser, and more slowly under this pressure.
	usualOxygen, usualPascals = 0.21, 101325
)

func (f *solids) start(s *System) {
	*f = solids{System: s, reactionOf: make([]*reaction, len(s.g.Materials)), bodies: map[int]fuel{}}
	for _, r := range s.reactions {
		for _, material := range r.Materials {
			f.reactionOf[material] = r
		}
	}
}

func (f *solids) exist(r *reaction) bool {
	return slices.ContainsFunc(r.Materials, func(material int) bool { return f.g.Used[material] })
}

// index starts a tick. Bodies are not looked at until some cell needs them.
func (f *solids) index() {
	f.indexed, f.present = false, slices.ContainsFunc(f.burning, func(r *reaction) bool { return r.Materials != nil })
}

func (f *solids) bodyAt(i int) (fuel, bool) {
	g := f.g
	if !f.indexed {
		f.indexed = true
		clear(f.bodies)
		for id, b := range g.Bodies.All {
			if f.reactionOf[b.Material] == nil || b.Mass == 0 || b.Stored > 0 {
				continue
			}
			cells := float64(b.Box.Len())
			for p := range b.Box.Cells {
				f.bodies[g.Index(p)] = fuel{id, b.Mass / cells, b.Area / cells, b.Thermal().Temperature(), b.Capacity / b.Mass}
			}
		}
	}
	body, found := f.bodies[i]
	return body, found
}

// floorOf returns the reaction that would burn a cell's floor, if it has one that is dry.
func (f *solids) floorOf(i int) *reaction {
	if g := f.g; g.Flags[i].Kind() == grid.Floor && g.HasSolid(i) && !f.isSoaked(i) {
		return f.reactionOf[g.Material[i]]
	}
	return nil
}

func (f *solids) isSoaked(i int) bool {
	return f.g.DepthAt(i) > grid.WetDepth
}

// anyHot is isHot for a chunk.
func (f *solids) anyHot(c int) bool {
	if !f.present {
		return false
	}
	for i := range f.g.ChunkCells(c) {
		if f.isHot(i) {
			return true
		}
	}
	return false
}

// isHot reports whether a cell has a floor that could light by its own heat.
func (f *solids) isHot(i int) bool {
	return f.present && f.g.SolidEnergy != nil && f.g.SolidTemperature(i) >= f.coldest && f.floorOf(i) != nil
}

func (f *solids) hasFuel(i int, r *reaction) bool {
	if f.floorOf(i) == r {
		return true
	}
	body, found := f.bodyAt(i)
	return found && f.reactionOf[f.g.Bodies.Get(body.id).Material] == r && !f.isSoaked(i)
}

// burn consumes the solid fuel of the loaded cell for some seconds.
func (f *solids) burn(r *reaction, seconds float64) {
	g, site := f.g, &f.site
	i := site.cell
	perArea := r.Rate * seconds * site.amounts[r.Reactants[0].Substance] / site.moles / usualOxygen * min(g.PressureAt(i)*g.Pascal()/usualPascals, 1)
	// consume burns up to some kg, moves their heat to the gas, and returns both.
	consume := func(kilograms, energyPerKilogram, specificHeat float64) (mass, energy float64) {
		extent := site.react(r, min(kilograms/r.SolidMass/g.Mole, r.reach(site)/2))
		mass = math.Floor(extent*g.Mole*r.SolidMass/massGrain) * massGrain
		energy = math.Trunc(mass * energyPerKilogram)
		// The reaction's heat was worked out with no heat in the solid to start with.
		counted := math.Trunc(mass * specificHeat * standardKelvin)
		site.warm(energy - counted)
		r.released.add(-counted)
		return mass, energy
	}
	if f.floorOf(i) == r {
		held := g.SolidMass(i)
		mass, energy := consume(min(perArea*g.FaceArea(grid.Up), held/2), g.SolidEnergy[i]/held, 1/g.SolidWarming[i]/held)
		g.SolidEnergy[i] -= energy
		g.Rebuilt.Add(g.ChunkOf(i)) // it is thinner, and conducts otherwise
		if g.SolidWarming[i] *= held / (held - mass); held-mass < ashes {
			f.spent = append(f.spent, i)
		}
	}
	if body, found := f.bodyAt(i); found {
		if b := g.Bodies.Get(body.id); f.reactionOf[b.Material] == r {
			mass, energy := consume(min(perArea*body.area, body.kilograms/2), body.specificHeat*body.kelvin, body.specificHeat)
			b.Mass, b.Energy, b.Rested = b.Mass-mass, b.Energy-energy, 0
			if b.Capacity = b.Mass * body.specificHeat; b.Mass < ashes {
				f.burnt = append(f.burnt, body.id)
			}
		}
	}
}

// finish clears away what has burnt up.
func (f *solids) finish() {
	g := f.g
	for _, i := range f.spent {
		material := g.Material[i]
		g.Happenings = append(g.Happenings, grid.Happening{What: grid.SolidGone, At: g.Pos(i), Name: g.Materials[material].Name, Value: g.SolidTemperature(i)})
		g.Transform(i, &grid.Tile{}, f.reactionOf[material].line)
	}
	for _, id := range f.burnt {
		if b := g.Bodies.Get(id); b != nil {
			g.Consume(id, f.reactionOf[b.Material].line)
			f.indexed = false
		}
	}
	f.spent, f.burnt = f.spent[:0], f.burnt[:0]
}
