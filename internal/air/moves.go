package air

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/kernel"
)

// These move gas along the links of a circuit, in whole quanta. All is worked out before any is moved, so that no link comes first.

// linkMove is the m³ that are to leave each end of a link.
type linkMove struct {
	*link
	volumes [2]float64
}

// greatestShare returns the most of any of some nodes that the moves take from it.
func (c *circuit) greatestShare(nodes []node) (share float64) {
	for _, m := range c.moves {
		c.nodes[m.nodes[0]].rise += rounded(m.volumes[0])
		c.nodes[m.nodes[1]].rise += rounded(m.volumes[1])
	}
	for n := range nodes {
		share, nodes[n].rise = max(share, nodes[n].rise*nodes[n].capacity), 0
	}
	return share
}

// swapThrough mixes gas through some links for some seconds, in as many parts as their smallest node needs.
func (s *System) swapThrough(c *circuit, nodes []node, links []link, seconds float64) {
	const maxMixed = 0.5
	c.moves = c.moves[:0]
	for n := range links {
		if l := &links[n]; l.swap > 0 {
			c.moves = append(c.moves, linkMove{l, [2]float64{l.swap * seconds, l.swap * seconds}})
		}
	}
	if len(c.moves) == 0 {
		return
	}
	parts := wholeSteps(c.greatestShare(nodes) / maxMixed)
	for range s.g.Count(parts) {
		s.planCarry(c, 1/float64(parts))
		s.carry(c)
	}
}

// planCarry works out what a share of each move holds now: its gas, with its enthalpy and its motion.
func (s *System) planCarry(c *circuit, share float64) {
	g, t := s.g, &s.transfer
	c.parcels, share = c.parcels[:0], share/g.CellVolume()
	for _, m := range c.moves {
		l := m.link
		a, b := l.cell(0), l.cell(1)
		g.Gas.Sample(a, &t.here)
		g.Gas.Sample(b, &t.there)
		out := m.volumes[0] * share * s.inverseVolume(a, t.here.Sums)
		in := m.volumes[1] * share * s.inverseVolume(b, t.there.Sums)
		for k, here := range t.here.Amounts {
			c.parcels = append(c.parcels, kernel.Cross(out, here, in, t.there.Amounts[k]))
		}
		c.parcels = append(c.parcels,
			kernel.Cross(out, t.here.Energy+g.Gas.Product(t.here.Sums), in, t.there.Energy+g.Gas.Product(t.there.Sums)),
			kernel.Cross(out, s.kineticAt(c, l, 0), in, s.kineticAt(c, l, 1)))
	}
}

func (s *System) kineticAt(c *circuit, l *link, end int) float64 {
	if c.nodes[l.nodes[end]].kind != singleNode {
		return 0
	}
	return s.g.Gas.KineticEnergy[l.cell(end)]
}

// carry moves what planCarry found. Where that is more than a node now holds, all that leaves it is scaled down alike.
func (s *System) carry(c *circuit) {
	size := len(s.g.Gas.Carried) + 2
	s.findShortfalls(c, size)
	for n, m := range c.moves {
		parcel := c.parcels[n*size:][:size]
		if share := min(c.nodes[m.nodes[0]].spare, c.nodes[m.nodes[1]].spare); share < 1 {
			for k := range parcel {
				parcel[k] = math.Trunc(parcel[k] * share)
			}
		}
		s.pass(c, m.link, parcel)
	}
	// A cell that a jet fills could not pay for all its outflow before the jet had come.
	for _, m := range c.moves {
		for _, at := range m.nodes {
			if own := &c.nodes[at]; own.kind == singleNode && s.g.Gas.KineticEnergy[own.cell] < 0 {
				s.g.Gas.BringToRest(int(own.cell))
			}
		}
	}
}

// findShortfalls sets, for each node of the moves, the share of what is asked of it that it can spare.
func (s *System) findShortfalls(c *circuit, size int) {
	c.demands = c.demands[:0]
	for _, m := range c.moves {
		c.nodes[m.nodes[0]].demand, c.nodes[m.nodes[1]].demand = -1, -1
	}
	for n, m := range c.moves {
		for end, sign := range [2]float64{1, -1} {
			own := &c.nodes[m.nodes[end]]
			if own.demand < 0 {
				own.demand, own.spare = len(c.demands), 1
				c.demands = append(c.demands, make([]float64, size-1)...)
			}
			if own.kind == outsideNode {
				continue
			}
			demands := c.demands[own.demand:][:size-1]
			for k, quanta := range c.parcels[n*size:][:size-1] {
				if sign*quanta <= 0 {
					continue
				}
				demands[k] += math.Abs(quanta)
				if held := s.available(own, k); demands[k] > held {
					own.spare = min(own.spare, held/demands[k])
				}
			}
		}
	}
}

// available returns the quanta that a single cell or a group can give: of one of Gas.Carried or, after those, of energy.
func (s *System) available(own *node, k int) float64 {
	const mostOfAGas, mostEnergy = 1 - 1e-9, 0.9
	gas, i := &s.g.Gas, int(own.cell)
	isEnergy := k == len(gas.Carried)
	if own.kind == singleNode && isEnergy {
		return mostEnergy * gas.Energy[i]
	} else if own.kind == singleNode {
		return mostOfAGas * gas.Carried[k].Cells[i]
	}
	cells := gas.Groups[own.room].Volume * gas.CompressionAt(i)
	if isEnergy {
		return mostEnergy * cells * gas.At(i).Energy
	}
	return mostOfAGas * cells * gas.AmountAt(i, k)
}

// pass moves one parcel along a link, and reports whether it was anything at all.
func (s *System) pass(c *circuit, l *link, parcel []float64) bool {
	g := s.g
	amounts, energy, kinetic := parcel[:len(parcel)-2], parcel[len(parcel)-2], parcel[len(parcel)-1]
	for end, sign := range [2]float64{1, -1} {
		if c.nodes[l.nodes[end]].kind == groupNode { // it has no motion, and may not lose by that more than it is given
			kinetic = float64(sign * min(sign*kinetic, max(-sign*energy, 0)))
		}
	}
	if energy == 0 && kinetic == 0 && !slices.ContainsFunc(amounts, func(quanta float64) bool { return quanta != 0 }) {
		return false
	}
	for end, sign := range [2]float64{-1, 1} {
		if i := l.cell(end); c.nodes[l.nodes[end]].kind == singleNode {
			g.Gas.Displace(i, amounts, energy, sign)
			g.Gas.KineticEnergy[i] += float64(sign * kinetic)
		} else {
			g.Gas.Shift(i, amounts, energy+kinetic, sign)
		}
	}
	return true
}
