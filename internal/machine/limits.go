package machine

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
)

// The limits that cut the share of a planned flow.

// limit cuts the share, and notes why.
func (p *flow) limit(bound float64, why Stall) {
	if bound < p.share {
		p.share, p.stall = max(bound, 0), why
	}
}

func (m *Mover) limitByRates(s *System, p *flow, seconds float64) {
	// An orifice passes Cd·A·√(2·Δp/ρ), with Cd = 0.61. A gas chokes at 0.69·√(p/ρ), at the density of its inlet.
	const discharge, choked = 0.61, 0.69
	rate := math.Inf(1)
	if m.Rate > 0 {
		rate = m.Rate
	}
	if m.Area > 0 {
		density := p.mass / p.volume
		speed := discharge * math.Sqrt(2*max(p.source.pressure-p.sink.pressure, 0)/density)
		if p.all.Gas > 0 {
			speed = min(speed, choked*math.Sqrt(p.source.pressure/density))
		}
		rate = min(rate, m.Area*speed)
	}
	swept := rate * seconds / p.volume
	if p.all.Gas > 0 && !p.from.inCell() && !p.from.isLine() { // it thins as it goes, with none to take its place
		swept = matter.Decayed(swept)
	}
	p.limit(swept, NoDrive)
	if m.MassRate > 0 {
		p.limit(m.MassRate*seconds/p.mass, NoDrive)
	}
	if m.Throughput > 0 && p.all.Gas > 0 {
		p.limit(m.Throughput*seconds/s.pressure(p.all.Gas, p.all.Temperature(), 1), NoDrive)
	}
}

func (m *Mover) limitByRoom(s *System, p *flow) {
	g := s.g
	if p.from.Lump() == p.to.Lump() || p.from.inCell() && p.to.inCell() && p.from.cell == p.to.cell {
		p.limit(0, NoDrive)
	}
	p.limit(s.roomAt(p.to, p.all, p.mass), Blocked)
	if m.Level > 0 && p.all.CondensedVolume > 0 {
		held := p.sink.CondensedVolume
		if p.to.inCell() {
			held = g.Liquid.At(p.to.cell).CondensedVolume
		}
		p.limit((float64(m.Level*(1-1e-9))-held)/p.all.CondensedVolume, AtTarget)
	}
	if m.TargetMass > 0 {
		p.limit((float64(m.TargetMass*(1-pressureTolerance))-s.massIn(p.to.vesselFor(p.all.Gas > 0)))/p.mass, AtTarget)
	}
}

// limitByPressures cuts a share until it overshoots nothing.
func (m *Mover) limitByPressures(s *System, p *flow, partial, seconds float64) {
	source, sink := p.source.pressure, p.sink.pressure
	drive := source + m.Head - sink
	if drive <= pressureTolerance*sink && !math.IsInf(m.Head, 1) {
		p.limit(0, NoDrive)
	}
	if m.Target > 0 && sink >= m.Target-max(float64(m.Target*pressureTolerance), m.deadband()) {
		p.limit(0, AtTarget)
	}
	// utilisation returns the largest fraction that a share uses of any allowance, and which that is.
	utilisation := func(share float64) (bound float64, why Stall) {
		o := m.predict(s, p, share)
		within := func(allowed, used float64, reason Stall) {
			if used > bound*allowed {
				bound, why = used/allowed, reason
			}
		}
		if !math.IsInf(drive, 1) {
			within(drive, (source-o.source)+(o.sink-sink), NoDrive)
		}
		if m.Target > 0 {
			within(m.Target-sink, o.sink-sink, AtTarget)
		}
		if m.Floor > 0 {
			within(partial-m.Floor, source-o.source, AtTarget)
		}
		if m.Power > 0 {
			within(m.Power*seconds, o.work*s.g.Joule, NoDrive)
		}
		within(s.allowedQuanta(s.metered), o.work, Unpowered)
		within(state.MaxFluid/4, o.work, Blocked)
		return bound, why
	}
	if p.share == 0 {
		return
	}
	used, why := utilisation(p.share)
	if used <= 1 {
		return
	}
	// Utilisation is nearly in proportion to the share, so the first guess is usually close. If not, it is narrowed down.
	const closeEnough, maxIterations = 0.98, 30
	safe, unsafe := 0.0, p.share
	share := p.share / min(used, 1e12) * (1 - pressureTolerance/16)
	for range maxIterations {
		used, _ = utilisation(share)
		if used <= 1 {
			safe = share
		} else {
			unsafe = share
		}
		if used <= 1 && used > closeEnough {
			break
		}
		share *= (1 + closeEnough) / 2 / used
		if !(share > safe && share < unsafe) || safe > 0 {
			share = math.Sqrt(max(safe, unsafe*1e-6) * unsafe)
		}
	}
	p.limit(safe, why)
}
