package fire

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
	"github.com/plenum/plenum/internal/thermo"
	"github.com/plenum/plenum/internal/topology"
)

// solids are the floors and bodies that are fuel. Walls and doors do not burn.
type solids struct {
	*System
	reactionOf []*reaction // by material
	present    bool        // some reaction that is in System.combustion has a solid fuel

	bodies   fuelBodies
	checked  uint64  // the Version at which hot bodies were last looked for
	proposed []spark // flames that heat is about to start
	demands  []demand

	burntFloors []int
	burntBodies []store.ID
}

// demand is what one solid in a cell would burn in a tick, with no other to share the oxidiser.
type demand struct {
	body   *fuelBody // nil for the floor
	extent float64   // whole quanta, so that a sum of them is the same in any order
}

const (
	// massStep keeps what is taken from a mass exact.
	massStep = 1.0 / (1 << 30)
	// minSolidMass is the kg under which a solid is gone.
	minSolidMass = 1e-3
	// A solid burns at its reaction's rate with this share of oxidiser, and more slowly under this pressure.
	standardOxygen, standardPascals = 0.21, 101325
)

func (f *solids) init(s *System) {
	*f = solids{System: s, reactionOf: make([]*reaction, len(s.g.Materials))}
	for _, r := range s.reactions {
		for _, material := range r.Materials {
			f.reactionOf[material] = r
		}
	}
}

// exist reports whether some tile or body has been made of a reaction's fuel.
func (f *solids) exist(r *reaction) bool {
	return slices.ContainsFunc(r.Materials, func(material int) bool { return f.g.Solid.Used[material] })
}

// beginTick follows the selection of the reactions for cells.
func (f *solids) beginTick() {
	f.present = slices.ContainsFunc(f.combustion, func(r *reaction) bool { return r.Materials != nil })
	if f.present {
		f.bodies.update(f.g, f.reactionOf)
	}
}

// floorOf returns the reaction that would burn a cell's floor, if it has one that is dry.
func (f *solids) floorOf(i int) *reaction {
	if g := f.g; g.Map.Flags[i].Kind() == topology.Floor && g.Solid.Has(i) && !f.isWet(i) {
		return f.reactionOf[g.Map.Material[i]]
	}
	return nil
}

func (f *solids) isWet(i int) bool {
	return f.g.Liquid.DepthAt(i) > state.WetDepth
}

func (f *solids) hasFuel(i int, r *reaction) bool {
	if f.floorOf(i) == r {
		return true
	}
	burns := func(place fuelPlace) bool { return f.bodies.all[place.body].reaction == r }
	return slices.ContainsFunc(f.bodies.at(i), burns) && !f.isWet(i)
}

// burn consumes the solid fuels of the loaded cell for some seconds. Together they take at most half of its
// oxidiser, and stop once they are smothered. If that leaves too little, each gets the same share of its demand.
func (f *solids) burn(r *reaction, seconds float64) {
	g, site := f.g, &f.site
	oxygen := site.amounts[r.Reactants[0].Substance] / site.moles / standardOxygen
	wanted := f.listDemands(r, r.Rate*seconds*oxygen*min(g.Gas.PascalsAt(site.cell)/standardPascals, 1))
	extent := site.react(r, min(wanted, r.maxExtent(site)/2, r.smotheringExtent(site)))
	if extent == 0 {
		return
	}
	for _, d := range f.demands {
		kilograms := math.Floor(d.extent*(extent/wanted)*g.Mole*r.SolidMass/massStep) * massStep
		if d.body == nil {
			f.burnFloor(r, kilograms)
		} else {
			f.burnBody(r, d.body, kilograms)
		}
	}
}

// smotheringExtent returns the extent that takes a site just under a reaction's minimum oxidiser, so that a long tick burns no further.
// It solves oxidiser − used·extent = limit·(moles + gained·extent).
func (r *reaction) smotheringExtent(site *site) float64 {
	limit, used, gained := float64(0.99*r.LeastOxidiser), r.Reactants[len(r.Reactants)-1].Amount, 0.0
	for n := range r.terms {
		gained += r.terms[n].nominal
	}
	fall := used + float64(limit*gained)
	if fall <= 0 { // the other gases go faster
		return math.Inf(1)
	}
	return (site.oxidiser(r) - float64(limit*site.moles)) / fall
}

// listDemands fills in demands for the loaded cell, at some kg from each m², and returns their sum.
func (f *solids) listDemands(r *reaction, perArea float64) (sum float64) {
	g, i := f.g, f.site.cell
	f.demands = f.demands[:0]
	add := func(body *fuelBody, area, kilograms float64) {
		extent := math.Floor(min(perArea*area, kilograms/2) / r.SolidMass / g.Mole)
		f.demands, sum = append(f.demands, demand{body, extent}), sum+extent
	}
	if f.floorOf(i) == r {
		add(nil, g.FaceArea(store.Up), g.Solid.MassAt(i))
	}
	for _, place := range f.bodies.at(i) {
		if body := &f.bodies.all[place.body]; body.reaction == r {
			body.measure(g, f.steps)
			add(body, body.area, body.kilograms)
		}
	}
	return sum
}

func (f *solids) burnFloor(r *reaction, kilograms float64) {
	solid, i := &f.g.Solid, f.site.cell
	held := solid.MassAt(i)
	energy := f.releaseHeat(r, kilograms, solid.Energy[i]/held, 1/solid.InverseCapacity[i]/held)
	left := solid.Burn(i, kilograms, energy)
	if left < minSolidMass {
		f.burntFloors = append(f.burntFloors, i)
	}
}

func (f *solids) burnBody(r *reaction, body *fuelBody, kilograms float64) {
	energy := f.releaseHeat(r, kilograms, thermo.Energy(body.specificHeat, body.kelvin), body.specificHeat)
	b := f.g.Bodies.Get(body.id)
	b.Burn(kilograms, energy, body.specificHeat)
	if b.Mass < minSolidMass {
		f.burntBodies = append(f.burntBodies, body.id)
	}
}

// releaseHeat gives the gas the heat that was in some kg of burnt solid, and returns those quanta.
func (f *solids) releaseHeat(r *reaction, kilograms, energyPerKilogram, specificHeat float64) float64 {
	energy := math.Trunc(kilograms * energyPerKilogram)
	// The reaction's heat was worked out with no heat in the solid to start with.
	counted := math.Trunc(thermo.Energy(kilograms*specificHeat, standardKelvin))
	f.site.addEnergy(energy - counted)
	r.released.add(-counted)
	return energy
}

// removeBurnt clears away what has burnt up.
func (f *solids) removeBurnt() {
	g := f.g
	for _, i := range f.burntFloors {
		material := g.Map.Material[i]
		g.Events.Add(state.Event{Kind: state.SolidGone, At: g.Pos(i), Name: g.Materials[material].Name, Value: g.Solid.TemperatureAt(i)})
		g.Transform(i, &state.Tile{}, f.reactionOf[material].line)
	}
	for _, id := range f.burntBodies {
		if b := g.Bodies.Get(id); b != nil {
			g.Bodies.Consume(id, f.reactionOf[b.Material].line)
		}
	}
	if len(f.burntBodies) > 0 {
		f.bodies.update(g, f.reactionOf)
	}
	f.burntFloors, f.burntBodies = f.burntFloors[:0], f.burntBodies[:0]
}
