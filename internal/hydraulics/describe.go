package hydraulics

import (
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/state"
)

// These turn a path into an arc for one step: what it carries, and its law and limits.

const (
	// discharge is the share of a valve's or a crack's area that its jet fills.
	discharge = 0.61
	// pressureTolerance is the relative gap in pressure that is not worth closing, so that a device can rest.
	pressureTolerance = 1e-5
	// minQuanta is the least that is worth taking.
	minQuanta = 1000
	// deadHead is the Pa at which a pump with no other limit stalls, once liquid has filled its outlet. The usual pipes hold that.
	deadHead = 4e6
	// maxCellPascals is the most against which anything puts liquid into a cell.
	maxCellPascals = 5e7
	// maxPascals is the most against which anything puts liquid into a container.
	maxPascals = 1e9
)

// describePath readies one for a step of some seconds.
func (s *Solver) describePath(p *Path, seconds float64) {
	a := &s.circuit.Arcs[p.route]
	p.isDriven, p.Stall = false, Starved
	a.Cap, a.Law, a.Fluids[0] = 0, network.Free, network.Fluid{}
	var intake intake
	if !s.findIntake(p, a, &intake) {
		return
	}
	s.routes[p.route].kelvin = intake.kelvin
	s.findEnds(p, a)
	p.why = [...]Stall{network.ByLaw: NoDrive, NoDrive, NoDrive, NoDrive, AtTarget, AtFloor, NoDrive}
	s.setRates(p, a, &intake, seconds)
	s.setRoom(p, a, seconds)
	s.setPressures(p, a, &intake, seconds)
	s.setWork(p, a, &intake, seconds)
}

// intake is all that a path could take at its inlet.
type intake struct {
	contents
	all     contents // with what it does not select
	kelvin  float64
	pascals float64
	volume  float64 // m³, with the gas as it is
	space   float64 // m³ of that gas
}

// findIntake sets what a m³ of a path's flow holds, and reports whether there is any.
func (s *Solver) findIntake(p *Path, a *network.Arc, in *intake) bool {
	g, end := s.g, &p.ends[0]
	from, vessel := &s.nodes[end.node], p.From.Vessel
	in.pascals = s.circuit.Vessels[end.node].Start + end.offset
	least := float64(minQuanta)
	switch {
	case p.Supply != nil:
		const atmosphere = 101325 // Pa, for the size of its m³
		in.all, in.kelvin, in.pascals, least = s.sumOf(p.Supply, &everything), g.Sum(p.Supply).Temperature(), atmosphere, 1
		in.space = g.PressureVolume(in.all.gas, in.kelvin) / atmosphere
	case from.kind == Container:
		in.all, in.kelvin, in.space = from.all, from.kelvin, from.space
	case end.isLiquid:
		vessel.Kind = state.CellLiquid
		in.all, in.kelvin = s.sumIn(vessel, &everything), g.Liquid.At(int(vessel.ID)).Temperature()
	case in.pascals > 0 && !g.Map.IsFlooded(int(vessel.ID)):
		in.all, in.kelvin, least = s.sumIn(vessel, &everything), g.Gas.Temperature(g.Gas.At(int(vessel.ID))), max(g.Trace, minQuanta)
		in.space = g.PressureVolume(in.all.gas, in.kelvin) / in.pascals
	}
	in.contents = in.all
	if len(p.Only) > 0 {
		in.contents = s.sumIn(vessel, &p.Selector)
	}
	takesLiquid := p.Liquid && in.liquid >= least
	isUnder := from.bottom != 0 || from.kind == Container && from.hasSpeck() // only liquid is at its outlet
	takesGas := p.Gas && in.gas >= least && in.kelvin > 0 && (!takesLiquid || !isUnder)
	if !takesGas && !takesLiquid {
		return false
	}
	if p.To.Packet > 0 {
		p.Stall, takesGas, takesLiquid = Blocked, takesGas && p.Carries[matter.Gas], takesLiquid && p.Carries[matter.Liquid]
	}
	if p.From.Packet > 0 && takesLiquid { // its vapour goes with it
		takesGas = false
	}
	if !takesGas && !takesLiquid {
		return false
	}
	in.contents, in.all = in.scaled(ifElse(takesGas, 1, 0), ifElse(takesLiquid, 1, 0)), in.all.scaled(ifElse(p.Gas, 1, 0), ifElse(p.Liquid, 1, 0))
	in.space = ifElse(takesGas, in.space, 0)
	in.volume = in.space + in.contents.volume
	p.unit = in.scaled(1/in.volume, 1/in.volume)

	a.Pushed = p.Supply != nil || p.From.Packet > 0
	if p.From.Packet > 0 && takesGas { // a line pushes its packet out, so that the last of it leaves as the first
		in.pascals *= p.From.Packet / from.all.mass()
	}
	a.Fluids[0] = network.Fluid{Density: p.unit.mass(), Liquid: p.unit.volume, Void: in.space / in.volume, Pressure: max(in.pascals, leastPascals)}
	return true
}

// leastPascals is the pressure that a vacuum's gas is described at.
const leastPascals = 1e-6

func ifElse(condition bool, then, otherwise float64) float64 {
	if condition {
		return then
	}
	return otherwise
}

// findEnds joins a path's arc to the liquid or the gas at each end, and works out what gravity adds.
func (s *Solver) findEnds(p *Path, a *network.Arc) {
	fluid := &a.Fluids[0]
	var nodes [2]int32
	for end := range p.ends {
		t := &p.ends[end]
		nodes[end], a.Offsets[end] = t.node, t.offset
		if fluid.Liquid > 0.5 || fluid.Liquid > 0 && end == 0 {
			nodes[end], a.Offsets[end] = t.floor, t.floorOffset
		} else if end == 1 && (fluid.Liquid > 0 || s.isDrowned(p)) {
			a.Offsets[end] += s.headAt(t)
		}
	}
	s.replan = s.replan || a.From != nodes[0] || a.To != nodes[1]
	a.From, a.To, a.Lift = nodes[0], nodes[1], 0
	if fluid.Liquid == 0 { // the pressure of gas does not change with height
		return
	}
	s.isWet = true
	if !s.arePlaced {
		s.placeRest()
	}
	from, hasFrom := s.elevationOf(p, 0)
	to, hasTo := s.elevationOf(p, 1)
	if hasFrom && hasTo {
		a.Lift = float64(p.unit.liquidMass * s.Gravity * (from - to))
	}
}

// isDrowned reports whether gas that a path gives must push liquid aside.
func (s *Solver) isDrowned(p *Path) bool {
	kind := s.nodes[p.ends[1].floor].kind
	return kind == Bottom && p.Liquid || kind == Pool && s.g.Map.IsFlooded(int(p.To.Vessel.ID))
}
