package hydraulics

import (
	"math"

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
	takesGas := p.Gas && in.gas >= least && in.kelvin > 0 && !(takesLiquid && from.bottom != 0) // a tank's liquid lies over its outlet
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
	in.space *= ifElse(takesGas, 1, 0)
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

// limit lowers an arc's Cap, and notes why.
func (p *Path) limit(a *network.Arc, flow float64, why Stall) {
	if flow < a.Cap {
		a.Cap, p.why[network.ByCap] = max(flow, 0), why
	}
}

// setRates sets the limits on a path's flow that do not follow from pressure.
func (s *Solver) setRates(p *Path, a *network.Arc, in *intake, seconds float64) {
	g, fluid, source := s.g, &a.Fluids[0], s.sizeOf(p, 0)
	const endless = 1e4 // times its smaller end in a second or, in a game, its inlet in a step
	a.Sweep, a.Cap = endless*source/seconds, unlimited
	if s.Work {
		a.Sweep = endless * min(source, s.sizeOf(p, 1))
	}
	if p.Supply != nil {
		a.Sweep = 2 * in.volume / g.Tick
	}
	endlessSweep := a.Sweep
	if p.Rate > 0 {
		a.Sweep = min(a.Sweep, float64(p.Rate*ifElse(p.IsPart && in.space == 0, in.volume/in.all.volume, 1)))
	}
	switch {
	case p.Area > 0:
		a.Law, a.Area = network.Orifice, discharge*p.Area
		if in.space > 0 {
			a.Sweep = min(a.Sweep, float64(p.Area*network.ChokedSpeed(fluid.Pressure, fluid.Density)))
		}
	case p.Curve != nil:
		a.Law, a.Points, a.Speed = network.Curve, p.Curve, p.Speed
	}
	a.IsEndless = a.Sweep == endlessSweep && p.Supply == nil
	if min(a.Sweep, ifElse(p.Area > 0, p.Area, 1)) < 1e-100 { // it is shut
		p.limit(a, 0, NoDrive)
	}
	whole := &in.contents
	if p.IsPart {
		whole = &in.all
	}
	if p.MassRate > 0 {
		p.limit(a, p.MassRate*in.volume/whole.mass(), NoDrive)
	}
	if p.Throughput > 0 && in.gas > 0 {
		p.limit(a, p.Throughput*in.volume/g.PressureVolume(whole.gas, in.kelvin), NoDrive)
	}
	s.setSupply(p, a, in, source, seconds)
}

// setSupply limits a path to what its inlet can give, where its pressure does not see to that. A source has some m³.
func (s *Solver) setSupply(p *Path, a *network.Arc, in *intake, source, seconds float64) {
	from := &s.nodes[a.From]
	switch unselected := 1 - in.gas/max(in.all.gas, 1); {
	case p.Supply != nil:
		p.limit(a, in.volume/s.g.Tick, NoDrive)
	case from.kind == Pool:
		p.limit(a, from.pool.held/s.g.MaxSwelling()*in.volume/in.all.volume/seconds, Starved)
	case from.kind == Beyond && s.g.Map.IsOutside(int(p.From.Vessel.ID)):
	case from.kind == Cell || from.kind == Beyond || a.Pushed: // a game sweeps its cell in one go
		p.limit(a, min(a.Sweep, in.volume/seconds), Starved)
		a.Sweep *= 1e4
	case in.space == 0 && (!from.isFed || len(p.Only) > 0 && !p.IsPart):
		p.limit(a, in.volume/seconds, Starved)
	case in.gas > 0 && unselected > 0 && !p.IsPart: // what it selects thins faster than the pressure does
		swept := min(a.Sweep, a.Cap) * seconds / source * unselected
		if from.isFed {
			s.strain = max(s.strain, ifElse(s.Work, 2*min(swept, 8), 0))
		} else if swept > 1e-9 {
			a.Sweep = min(a.Sweep, source/seconds/unselected*matter.Decayed(a.Sweep*seconds/source*unselected))
		}
	}
}

// roomAt returns the m³ of a path's flow that its outlet can take, by all but its pressure, and why no more.
func (s *Solver) roomAt(p *Path, unit *contents) (volume float64, why Stall) {
	volume = unlimited
	fit := func(room, needed float64, reason Stall) {
		if needed > 0 && room < volume*needed {
			volume, why = max(room, 0)/needed, reason
		}
	}
	var held contents
	cells, liquid := 1.0, 0.0 // that share what comes; m³
	vessel := p.To.Vessel
	if vessel.Kind == state.InContainer {
		if p.To.Packet == 0 && p.Level == 0 && p.TargetMass == 0 {
			return volume, why
		}
		c := s.g.Containers.Get(vessel.ID)
		held = s.sumOf(&c.Stock, &everything)
		liquid = held.volume + held.iceVolume
		if p.To.Packet > 0 {
			fit(float64(p.To.Packet*(1-1e-9))-s.g.MassOf(&c.Stock), unit.mass(), Blocked)
			fit(float64(c.Volume*0.999)-liquid, unit.volume, Blocked)
		}
	} else {
		cells = s.fitInCell(p, unit, fit)
		liquid = s.g.Liquid.At(int(vessel.ID)).CondensedVolume
		if vessel.Kind = state.CellLiquid; unit.gas > 0 {
			vessel.Kind = state.CellGas
		}
		if p.TargetMass > 0 {
			held = s.sumIn(vessel, &everything)
		}
	}
	if p.Level > 0 {
		fit((float64(p.Level*(1-1e-9))-liquid)*cells, unit.volume, AtTarget)
	}
	if p.TargetMass > 0 {
		fit((float64(p.TargetMass*(1-pressureTolerance))-held.mass())*cells, unit.mass(), AtTarget)
	}
	return volume, why
}

// fitInCell fits a path's flow into the room at a cell, and returns how many cells will share it.
func (s *Solver) fitInCell(p *Path, unit *contents, fit func(room, needed float64, why Stall)) (cells float64) {
	g, i, end := s.g, int(p.To.Vessel.ID), &p.ends[1]
	if g.Map.IsWall(i) {
		fit(0, 1, Blocked)
	}
	if g.Map.IsOutside(i) || g.Map.IsWall(i) {
		return 1
	}
	const hottest = 1e4 // K, for the energy of what comes
	gas, room, cells := g.Gas.At(i), 0.0, 1.0
	fit(float64(state.MaxFluid/2)-max(gas.Moles, gas.Energy), max(unit.gas, unit.gasCapacity*min(s.kelvinOf(p), hottest)), Blocked)
	fit(float64(state.MaxFluid/2)-g.Liquid.At(i).Energy, unit.liquidCapacity*s.kelvinOf(p), Blocked)
	if floor := &s.nodes[end.floor]; floor.kind == Pool {
		room, cells = floor.pool.room, max(floor.pool.area/g.Footprint(), 1)
	} else if unit.volume > 0 {
		room = g.Liquid.PourRoom(i)
	}
	fit(room, unit.volume*g.MaxSwelling(), Blocked)
	if unit.gas > 0 {
		cells = ifElse(s.nodes[end.node].kind == Airspace && g.Gas.GroupOf(i) != nil, float64(g.Map.Rooms[g.Map.RoomOf[i]].Cells), 1)
	}
	return cells
}

// kelvinOf returns the temperature at a path's inlet.
func (s *Solver) kelvinOf(p *Path) float64 { return s.routes[p.route].kelvin }

func (s *Solver) setRoom(p *Path, a *network.Arc, seconds float64) {
	room, why := s.roomAt(p, &p.unit)
	p.limit(a, room/seconds, why)
	isSame := p.From.Vessel.ID == p.To.Vessel.ID && (p.From.Vessel.Kind == state.InContainer) == (p.To.Vessel.Kind == state.InContainer)
	if isSame && p.Supply == nil {
		p.limit(a, 0, NoDrive)
	}
}

// setPressures sets the limits on pressure, and finds whether a path is driven.
func (s *Solver) setPressures(p *Path, a *network.Arc, in *intake, seconds float64) {
	source, sink := s.circuit.Vessels[a.From].Start+a.Offsets[0], s.circuit.Vessels[a.To].Start+a.Offsets[1]
	if a.Pushed {
		source = a.Fluids[0].Pressure
	}
	share := 1.0 // of the inlet's pressure that is of what it takes
	if in.liquid == 0 {
		share = in.gas / in.all.gas
	}
	target, floor := p.bandLimits(source*share, sink)
	a.Head, a.Target, a.Floor = p.Head, target, 0
	if ceiling := s.ceiling(p, a, source); ceiling < target {
		a.Target, p.why[network.ByTarget] = ceiling, Blocked
	}
	if floor > 0 && share > 0.999 {
		a.Floor = floor / share
	} else if floor > 0 {
		p.limit(a, (1-floor/(source*share))*s.spaceOf(p, in)/(s.circuit.Vessels[a.From].Gamma*seconds), AtFloor)
	}

	head := p.Head
	if p.Curve != nil {
		head = min(head, float64(p.Curve[0].Head*p.Speed*p.Speed))
	}
	switch drive := source + a.Lift + head - sink; {
	case sink >= a.Target*(1-pressureTolerance):
		p.Stall = p.why[network.ByTarget]
	case floor > 0 && source*share <= floor*(1+pressureTolerance):
		p.Stall = AtFloor
	case a.Cap == 0:
		p.Stall = p.why[network.ByCap]
	case drive <= pressureTolerance*sink:
		p.Stall = NoDrive
	default:
		p.isDriven = true
	}

	// The circuit takes a gas as linear, so a step closes only most of a gap, and the next sees what is left.
	margin := ifElse(s.Work, 0.05, 1e-6)
	if a.Target < unlimited {
		a.Target -= float64(margin * max(a.Target-sink, 0))
	}
	if a.Floor > 0 {
		a.Floor += float64(margin * max(source-a.Floor, 0))
	}
	if in.liquid > 0 && (p.Area > 0 && head == 0 || p.Curve != nil && head < p.Head) { // its law stops it there
		a.Head = unlimited
	} else if head < unlimited && in.gas > 0 {
		held := ifElse(p.From.IsSized || p.To.IsSized, 0, pressureTolerance/4) // or rounding could throw gas back
		a.Head = head - max(float64(margin*(source+a.Lift+head-sink)), float64(held*sink))
	}
	const band, flushes = 1e-6, 100 // of the pressure, over which a limit closes it; of its smaller end in a second
	a.Steepness = min(a.Sweep, a.Cap, flushes*min(s.sizeOf(p, 0), s.sizeOf(p, 1))) / (band * (max(source, sink) + 1))
}

// sizeOf returns the m³ of the container or the airspace at one end of a path, or else of a cell.
func (s *Solver) sizeOf(p *Path, end int) float64 {
	switch own := &s.nodes[p.ends[end].node]; own.kind {
	case Container:
		return own.container.Volume
	case Airspace:
		return own.space
	}
	return s.g.CellVolume()
}

// spaceOf returns the m³ of gas whose make-up a path's inlet shows.
func (s *Solver) spaceOf(p *Path, in *intake) float64 {
	if i := int(p.From.Vessel.ID); s.nodes[p.ends[0].node].kind == Airspace && s.g.Gas.GroupOf(i) != nil {
		return s.roomVolume(s.g.Map.RoomOf[i])
	}
	return in.space
}

// bandLimits returns a path's target, or +Inf, and its floor, given the Pa at its ends. It stops within a tenth of
// its Hysteresis of either, and then keeps the whole of that away.
func (p *Path) bandLimits(source, sink float64) (target, floor float64) {
	target, floor = ifElse(p.Target > 0, p.Target, unlimited), p.Floor
	if p.Hysteresis == 0 {
		return target, floor
	}
	band := ifElse(p.IsResting, p.Hysteresis, float64(p.Hysteresis/10))
	p.IsResting = sink >= target-band || floor > 0 && source <= floor+band
	if p.IsResting {
		return target - p.Hysteresis, ifElse(floor > 0, floor+p.Hysteresis, 0)
	}
	return target, floor
}

// ceiling returns the Pa at its outlet at which a path that carries liquid stalls, whatever else it is set to.
func (s *Solver) ceiling(p *Path, a *network.Arc, source float64) float64 {
	to := p.ends[1].node
	isContainer, isUnlimited := s.nodes[to].kind == Container, p.Head == unlimited && p.Target == 0 && p.Curve == nil
	switch {
	case a.Fluids[0].Liquid == 0:
		return unlimited
	case !isUnlimited:
		return ifElse(isContainer, maxPascals, maxCellPascals)
	case !isContainer:
		return min(max(deadHead, 1.5*source), maxCellPascals)
	}
	const full = 1000 // times less room than its gas would have with no liquid
	return min(max(deadHead, 1.5*source, full*s.circuit.Vessels[to].Product/s.nodes[to].container.Volume), maxPascals)
}

// setWork sets what a path's flow costs, and what it does to the gas at each end.
func (s *Solver) setWork(p *Path, a *network.Arc, in *intake, seconds float64) {
	g := s.g
	product := g.PressureVolume(p.unit.gas, in.kelvin)
	a.Compressor, a.Power = network.Compressor{}, unlimited
	work := 0.0
	if s.Work && p.Head > 0 && p.Efficiency < unlimited {
		a.Compressor = network.Compressor{Efficiency: p.Efficiency, Product: product}
		if in.gas > 0 {
			a.Compressor.Exponent, a.Compressor.Share = in.gas*g.R/(in.gasCapacity+float64(in.gas*g.R)), in.gas/in.all.gas
		}
		s.setPower(p, a, in, seconds)
		work = s.workAt(a, s.circuit.Vessels[a.From].Start, s.circuit.Vessels[a.To].Start)
	}
	s.setGasEffects(&a.Fluids[0], &p.unit, p.ends[0].node, p.ends[1].node, in.kelvin, work)
}

func (s *Solver) workAt(a *network.Arc, source, sink float64) float64 {
	joules, _ := a.Work(ifElse(a.Pushed, a.Fluids[0].Pressure, source+a.Offsets[0]), sink+a.Offsets[1])
	return joules
}

func (s *Solver) setPower(p *Path, a *network.Arc, in *intake, seconds float64) {
	share := ifElse(p.Ratio > 0, p.Ratio, 1)
	if p.IsPart {
		share = (in.gas + in.liquid) / (in.all.gas + in.all.liquid)
	}
	if p.Power > 0 {
		a.Power = p.Power * share
	}
	if allowed := s.allowanceLeft(int(s.routes[p.route].path)) * s.g.Joule / s.left; allowed < a.Power {
		a.Power, p.why[network.ByPower] = allowed, Unpowered
	}
	a.Power = min(a.Power, state.MaxFluid/4*s.g.Joule/seconds*ifElse(p.To.Vessel.Kind == state.InContainer, math.Inf(1), 1))
}

// allowanceLeft returns the quanta of work that a path may yet do.
func (s *Solver) allowanceLeft(n int) float64 {
	p := &s.Paths[n]
	left := p.Allowance - p.Moved.Work
	if p.SharesAllowance {
		left -= s.Paths[n-1].Moved.Work
	} else if n+1 < len(s.Paths) && s.Paths[n+1].SharesAllowance {
		left -= s.Paths[n+1].Moved.Work
	}
	return max(left, 0)
}

// setGasEffects works out the P·V that a m³ of some flow takes from one node and adds to another. It is at some kelvin,
// and some J of work heat it on its way.
func (s *Solver) setGasEffects(fluid *network.Fluid, unit *contents, from, to int32, kelvin, work float64) {
	if unit.gas == 0 {
		return
	}
	g, sink := s.g, &s.nodes[to]
	product := g.PressureVolume(unit.gas, kelvin)
	fluid.Given = product * s.circuit.Vessels[from].Gamma
	ratio, sinkKelvin := sink.ratio, sink.kelvin
	switch {
	case sink.all.liquid > 0: // it takes that liquid's temperature
		fluid.Gained = g.PressureVolume(unit.gas, sinkKelvin)
		return
	case unit.liquid > 0:
		fluid.Gained = product
		return
	case s.circuit.Vessels[to].Start < 0.1*fluid.Pressure: // it will soon be most of what is there
		ratio, sinkKelvin = unit.gas*g.R/unit.gasCapacity, kelvin
	}
	heat := float64(unit.gasCapacity*(kelvin-sinkKelvin)*g.Joule) + work + ifElse(s.Work, product, 0)
	fluid.Gained = max(g.PressureVolume(unit.gas, sinkKelvin)+float64(ratio*heat), product/8)
}

// blend holds a mixer's two paths to its ratio.
func (s *Solver) blend(pair []Path) {
	total, steepness := unlimited, unlimited
	for n := range pair {
		p, a := &pair[n], &s.circuit.Arcs[pair[n].route]
		total, steepness = min(total, min(a.Sweep, a.Cap)*p.measure()), min(steepness, a.Steepness*p.measure())
	}
	for n := range pair {
		p, other, a := &pair[n], &pair[1-n], &s.circuit.Arcs[pair[n].route]
		if a.Cap > 0 {
			p.limit(a, total*p.Ratio/p.measure(), other.why[network.ByCap])
			a.Steepness = steepness * p.Ratio / p.measure()
		}
	}
	if pair[0].isDriven != pair[1].isDriven {
		for n := range pair {
			if pair[n].isDriven {
				pair[n].isDriven, pair[n].Stall = false, Running // the other says why
			}
		}
	}
}

// measure returns what a m³ of a mixer's path counts for in its ratio.
func (p *Path) measure() float64 { return ifElse(p.ByVolume, 1, max(p.unit.gas+p.unit.liquid, 1e-300)) }
