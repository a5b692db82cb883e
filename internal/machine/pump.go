package machine

import (
	"cmp"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/hydraulics"
)

// The figures of every Mover, and of one that can raise the pressure.
const (
	moverFigures = "Rate MassRate Throughput Target Floor Hysteresis Level TargetMass Only Phase"
	pumpFigures  = moverFigures + " Head Power Efficiency"
)

func init() {
	ports, saved := [3]PortRule{ForMatter, ForMatter}, SavedAs[Mover]("mover")
	Register(Kind{
		Name: "pump", Ports: ports, Figures: pumpFigures + " Curve", Main: "Rate", Saved: saved,
		Build: func(b *Builder) Action {
			m := b.pump()
			m.Curve = b.curve()
			return &m
		},
	})
	for name, twoWay := range map[string]bool{"valve": true, "one_way_valve": false} {
		Register(Kind{
			Name: name, Ports: ports, Figures: moverFigures + " Area", Saved: saved,
			Build: func(b *Builder) Action { return b.valve(twoWay) },
		})
	}
}

// mover has what valves and pumps share.
func (b *Builder) mover() Mover {
	m := Mover{
		Selector: hydraulics.Selector{Gas: b.Phase != defs.LiquidPhase, Liquid: b.Phase != defs.GasPhase},
		Rate:     b.Given.Rate, MassRate: b.Given.MassRate, Throughput: b.Given.Throughput, Efficiency: b.efficiency(),
		Target: b.Given.Target, Floor: b.Floor, Hysteresis: b.Hysteresis, Level: b.Given.Level, TargetMass: b.Given.TargetMass,
	}
	for _, name := range b.Only {
		index, err := b.s.Substance(name)
		b.Note(err)
		m.Only = append(m.Only, index)
	}
	return m
}

func (b *Builder) valve(twoWay bool) *Mover {
	m := b.mover()
	m.TwoWay = twoWay
	if b.Given.Area < unlimited {
		m.Area = b.Given.Area
	}
	return &m
}

func (b *Builder) pump() Mover {
	m := b.mover()
	m.Head, m.Power = defs.Exact(cmp.Or(b.Given.Head, unlimited)), b.Given.Power
	if !b.s.Work {
		b.drawPower()
	}
	return m
}

// drawPower makes Power a steady draw, and not a limit on work.
func (b *Builder) drawPower() {
	b.Between("Power", b.Power, 0, guard.Huge)
	b.Draw = b.Power
}
