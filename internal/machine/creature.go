package machine

import (
	"math"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
)

func init() {
	Register(Kind{
		Name: "creature", Ports: [3]PortRule{ForMatter, ForMatter | Optional},
		Figures: "Takes Gives MassRate Yield Moisture Floor Heat Period", Required: "Takes Gives MassRate", Saved: SavedAs[Creature]("creature"),
		Build: func(b *Builder) Action {
			b.Waste = 0 // its Heat goes into its air
			c := &Creature{
				Takes: b.species("Takes", b.Takes, defs.GasPhase), Gives: b.species("Gives", b.Gives, defs.GasPhase),
				MassRate: b.finite("MassRate", b.Given.MassRate), Yield: b.Yield, Floor: b.Floor, Warmth: b.Heat,
				Period: b.Period, Phase: int64(b.s.Devices.Len()),
			}
			if b.Moisture > 0 {
				c.Water, c.Moisture = b.species("Moisture", "water", defs.GasPhase), b.finite("Moisture", b.Moisture)
			}
			return c
		},
	})
}

// Creature breathes at From: it uses one gas, and gives another, its moisture and its warmth to To, or else to From.
type Creature struct {
	Takes    matter.Species `save:"takes"`
	Gives    matter.Species `save:"gives"`
	MassRate float64        `save:"massrate,0..inf"` // kg/s that it uses; the kg that it gives for each
	Yield    float64        `save:"yield,0..inf"`
	Water    matter.Species `save:"water"`
	Moisture float64        `save:"moisture,0.."`  // kg/s of Water
	Floor    float64        `save:"floor,0..inf"`  // Pa of what it uses, under which it suffocates
	Warmth   float64        `save:"warmth,0..inf"` // W
	Period   float64        `save:"period,0..inf"` // s between breaths
	Phase    int64          `save:"phase"`         // ticks by which it is out of step with the others
}

// Run implements Action. Each breath lasts until the next.
func (c *Creature) Run(s *System, d *Device, _ float64) {
	g, from, to := s.g, &d.Ends[From], &d.Ends[To]
	if to.Kind == NoPort {
		to = from
	}
	period := int64(max(math.Round(c.Period/g.Tick), 1))
	ticks := period - (g.Ticks+c.Phase)%period
	d.nextTick = g.Ticks + ticks
	seconds, air, quanta := float64(float64(ticks)*g.Tick), s.read(from), s.amountAt(from, c.Takes)
	if air.Gas == 0 || s.pressure(quanta, air.Temperature(), air.volume) <= c.Floor {
		d.stall(Starved)
		return
	}
	used := s.absorb(d, from, c.Takes, c.MassRate*seconds*d.Pace())
	s.emit(d, to, c.Gives, used*c.Yield, air.Temperature())
	if c.Moisture > 0 { // it is vapour already, so the air gains its latent heat only where it condenses
		s.emit(d, to, c.Water, c.Moisture*seconds*d.Pace(), air.Temperature())
	}
	s.count(d, c.Takes, used, seconds)
	if c.Warmth > 0 {
		warmth := g.Supply(to.Lump(), c.Warmth*seconds*d.Pace()/g.Joule, 0)
		g.Ledger.On(d.Line).Energy.Gain(warmth)
		d.Heat = warmth * g.Joule / seconds
	}
}

// IsSound implements Checker.
func (c *Creature) IsSound(g *state.State) bool {
	return isFluid(g, c.Takes) && isFluid(g, c.Gives) && (c.Moisture == 0 || isFluid(g, c.Water)) && c.Period <= 1e12
}

func (c *Creature) inherit(old Action) { c.Phase = old.(*Creature).Phase }
