package machine

import (
	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
)

func init() {
	Register(Kind{
		Name: "generator", Ports: [3]PortRule{ForMatter | Optional, ForHeat | Optional, ForMatter | Optional},
		Aliases: [3]string{Other: "exhaust"},
		Figures: "Power Efficiency Takes Phase MassRate Gives Yield", Required: "Power", Main: "Power",
		Build: buildGenerator, Saved: SavedAs[Generator]("generator"),
	})
}

func buildGenerator(b *Builder) Action {
	n := &Generator{Power: b.finite("Power", b.Given.Power), Efficiency: b.efficiency()}
	if b.Takes == "" && b.Given.MassRate == 0 {
		guard.Require(&b.Checker, b.Gives == "", "Gives", b.Gives, "it gives an exhaust only if it Takes a fuel")
		return n
	}
	n.Takes = b.species("Takes", b.Takes, b.Phase)
	guard.Require(&b.Checker, b.MassRate > 0, "MassRate", b.MassRate, "give the fuel that it burns at full power, as MassRate")
	n.MassRate = b.finite("MassRate", b.Given.MassRate)
	if b.Gives != "" {
		guard.Require(&b.Checker, b.Given.Yield > 0, "Yield", b.Yield, "give the kg of exhaust for each kg of fuel, as Yield")
		n.Gives, n.Yield = b.species("Gives", b.Gives, defs.AnyPhase), b.Yield
	}
	return n
}

// Generator gives its circuit what that needs, up to a rating. It may burn a fuel from From, and give an exhaust to Other.
type Generator struct {
	Power      float64        `save:"power,0..1e15"`      // W at most
	Efficiency float64        `save:"efficiency,1e-6..1"` // its power, over that and its heat together
	Takes      matter.Species `save:"takes"`
	MassRate   float64        `save:"massrate,0..1e15"` // kg/s of fuel at full power; 0 if it needs none
	Gives      matter.Species `save:"gives"`
	Yield      float64        `save:"yield,0..1e6"` // kg of exhaust for each of fuel

	// It takes its fuel a tick ahead, so that what it offers cannot be taken by another first.
	reserve    float64 `save:"reserve,0.."` // kg
	choked     bool    `save:"choked"`      // its exhaust has no room
	dissipator `save:"heat"`
}

// Run implements Action. It is called only for a generator that is on no circuit.
func (*Generator) Run(_ *System, d *Device, _ float64) { d.stall(Unconnected, To) }

// refuel tops its reserve up to what a tick can burn.
func (n *Generator) refuel(s *System, d *Device) {
	g, from, exhaust := s.g, &d.Ends[From], &d.Ends[Other]
	needed := float64(n.MassRate * g.Tick * d.Throttle)
	n.choked = false
	if n.reserve >= needed || from.Kind == NoPort || s.outage(d) != Running {
		return
	}
	const margin = 4 // quanta, as whole ones are taken
	wanted := needed - n.reserve + float64(margin*g.Mass(n.Takes))
	kelvin := g.Thermal(from.Lump()).Temperature()
	if !(kelvin > 0) {
		return
	}
	hasExhaust := n.Yield > 0 && exhaust.Kind != NoPort
	if hasExhaust {
		room := min(s.roomFor(exhaust, n.Gives, wanted*n.Yield, kelvin), 1)
		wanted, n.choked = float64(wanted*room), room < 1e-6
	}
	if n.choked || s.amountAt(from, n.Takes) < 1 {
		return
	}
	taken := s.absorb(d, from, n.Takes, wanted)
	n.reserve += taken
	if hasExhaust && taken > 0 {
		s.emit(d, exhaust, n.Gives, taken*n.Yield, kelvin)
	}
}

// amountAt returns the quanta of a species at an end.
func (s *System) amountAt(e *End, species matter.Species) (quanta float64) {
	s.g.EachAmount(e.vessel(), func(other matter.Species, n float64) {
		if other == species {
			quanta = n
		}
	})
	return quanta
}

// output returns what it can give in this tick.
func (n *Generator) output(s *System, d *Device) offer {
	limit := unlimited
	if n.MassRate > 0 && n.reserve < float64(n.MassRate*s.g.Tick*d.Throttle) {
		limit = n.Power * n.reserve / (n.MassRate * s.g.Tick)
	}
	return s.throttled(d, n.Power, limit)
}

// generate is its turn on a circuit, to which it gives some W. If it runs out, it burns whatever fuel that leaves.
func (n *Generator) generate(s *System, d *Device, power float64, runsOut bool) {
	d.Report, d.wakeMask = Report{Stall: s.outage(d)}, 0
	share := 0.0
	switch {
	case d.Stall != Running:
	case power > 0:
		share, d.Power = power/n.Power, -power
		n.burn(s, d, share, runsOut)
		n.warm(s, d, float64(power*(1/n.Efficiency-1))*s.g.Tick)
	case n.MassRate == 0 || n.reserve > 0:
		d.stall(NoDrive, From, Other)
	case n.choked:
		d.stall(Blocked, From, Other)
	default:
		d.stall(Starved, From, Other)
	}
	s.endSourceTurn(d, share)
}

// burn uses the fuel for a tick at some share of full power.
func (n *Generator) burn(s *System, d *Device, share float64, runsOut bool) {
	if n.MassRate == 0 {
		return
	}
	kilograms := float64(n.MassRate * s.g.Tick * share)
	if runsOut || kilograms > n.reserve*(1-rounding) {
		kilograms = n.reserve
	}
	n.reserve -= kilograms
	s.count(d, n.Takes, kilograms, s.g.Tick)
}

// CheckPorts refuses a fuel or an exhaust with no port, and the reverse.
func (n *Generator) CheckPorts(ports [3]Port) error {
	var c guard.Checker
	hasFuel, hasExhaust := ports[From].Kind != NoPort, ports[Other].Kind != NoPort
	guard.Require(&c, hasFuel || n.MassRate == 0, "From", "", "give a port for its fuel, as From")
	guard.Require(&c, !hasFuel || n.MassRate > 0, "Takes", "", "give the fuel that it Takes, and its MassRate at full power")
	guard.Require(&c, hasExhaust || n.Yield == 0, "Other", "", "give a port for its exhaust, as Other")
	guard.Require(&c, !hasExhaust || n.Yield > 0, "Gives", "", "give the exhaust that it Gives, and its Yield")
	return c.Err
}

// IsSound implements Checker.
func (n *Generator) IsSound(g *state.State) bool {
	return n.Efficiency > 0 && (n.MassRate == 0 || isFluid(g, n.Takes)) && (n.Yield == 0 || isFluid(g, n.Gives))
}

func (n *Generator) inherit(old Action) {
	was := old.(*Generator)
	n.dissipator = was.dissipator
	if n.Takes == was.Takes {
		n.reserve = was.reserve
	}
}
