package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
)

// What bears on a stack is its gas or, once the tube is full, its lid. Both are far too stiff
// for a plain step, so their pressures are those of the end of the sub-step. Each turn
// guesses which stacks press on their lids, and solves the linear system that follows.

const (
	// soundSpeed, in m/s, sets how far liquid gives under a lid: 0.06 % for an atmosphere.
	soundSpeed = 400
	mostTurns  = 12
	tolerance  = 1e-8 // cells of volume
	leastGas   = 1.0 / 1024
)

// air is a pocket, which is taken to keep its temperature within a round.
type air struct {
	node
	product, volume float64 // the second is 0 if the pressure is fixed
	inflow          float64
}

func (a *air) isFixed() bool { return a.volume == 0 || a.product == 0 }

// findAirs gives each tube the gas that bears on it.
func (v *side) findAirs() {
	g := v.g
	v.weighPockets()
	v.airs = v.airs[:0]
	for n := range v.pockets.list {
		p := &v.pockets.list[n]
		v.airs = append(v.airs, air{product: p.product.Float() / 1024 / v.unit, volume: float64(p.was) / grains})
		v.airs[n].pressure = v.airs[n].product / v.airs[n].volume
	}
	vacuum := v.fixedAir(0)
	for n := range v.tubes {
		g.MayPauseAt(n)
		t, row := &v.tubes[n], 0
		for row < t.rows && g.Flags[v.at(t, row)]&grid.Flooded != 0 {
			row++
		}
		if row < t.rows {
			t.air = v.airIn(v.at(t, row))
			continue
		}
		// A flooded tube lets gas in at its top, from either side.
		top := v.at(t, t.rows-1)
		switch west, east := v.isVent(top, top-1), v.isVent(top, top+1); {
		case west && east:
			if a, b := v.airIn(top-1), v.airIn(top+1); a != b {
				t.air = v.fixedAir(max(v.airs[a].pressure, v.airs[b].pressure))
			} else {
				t.air = a
			}
		case west:
			t.air = v.airIn(top - 1)
		case east:
			t.air = v.airIn(top + 1)
		default:
			t.air, t.bubble = vacuum, v.law.push(g, top)/g.Squeeze[top]/v.unit
		}
	}
}

// isVent reports whether a cell beside a flooded one has gas that could get in.
func (v *side) isVent(i, beside int) bool {
	return v.tubeOf[beside] != 0 && v.g.Flags[beside]&grid.Flooded == 0 && v.g.LiquidOpening(min(i, beside), grid.East) == 1
}

func (v *side) airIn(i int) int {
	if v.g.RoomOf[i] == 0 {
		return v.fixedAir(v.law.push(v.g, i) / v.unit)
	}
	return int(v.pockets.of(v.g.RoomOf[i]))
}

func (v *side) fixedAir(pressure float64) int {
	v.airs = append(v.airs, air{node: node{pressure: pressure}})
	return len(v.airs) - 1
}

// give returns the volume by which a full tube's liquid shrinks under a unit of pressure.
func (v *side) give(t *tube) float64 {
	return float64(t.rows) * v.settings.Gravity * v.g.CellWidth / (soundSpeed * soundSpeed * v.density[t.bottom])
}

// startPressures gives each stack the pressure that it has now.
func (v *side) startPressures() {
	for n := range v.tubes {
		t := &v.tubes[n]
		t.lid = node{pressure: v.airs[t.air].pressure}
		t.pressing = t.over > -speck || t.bubble > 0
		give := v.give(t)
		root := math.Sqrt(float64(t.over*t.over) + float64(4*give*t.bubble))
		if t.over > 0 {
			t.lid.pressure = max((t.over+root)/(2*give), t.lid.pressure)
		} else if t.bubble > 0 {
			t.lid.pressure = 2 * t.bubble / (root - t.over)
		}
	}
}

func (v *side) solvePressures() {
	for turn := 0; v.tally(turn > 0) > tolerance && turn < mostTurns; turn++ {
		v.connect()
		v.network.solve(&v.g.Pacer)
		for n := range v.airs {
			a := &v.airs[n]
			a.pressure = max(a.pressure+a.change, float64(a.pressure*0.25))
		}
		for n := range v.tubes {
			switch t := &v.tubes[n]; {
			case t.bubble > 0:
				t.lid.pressure = max(t.lid.pressure+t.lid.change, float64(t.lid.pressure*0.25))
			case t.pressing:
				t.lid.pressure += t.lid.change
			default:
				t.lid.pressure = v.airs[t.air].pressure
			}
		}
	}
	for n := range v.airs {
		if a := &v.airs[n]; a.volume > 0 {
			a.volume = max(a.volume-a.inflow, leastGas)
		}
	}
}

// tally works out the volume for which each node has no room, and returns the greatest.
func (v *side) tally(release bool) (worst float64) {
	for n := range v.airs {
		v.airs[n].inflow = 0
	}
	for n := range v.tubes {
		t := &v.tubes[n]
		if gas := v.airs[t.air].pressure; release && t.pressing && t.lid.pressure < gas {
			t.pressing, t.lid.pressure = false, gas
		}
		t.inflow = 0
	}
	for n := range v.joints {
		if j := &v.joints[n]; j.gain > 0 {
			west, east := &v.tubes[j.west], &v.tubes[j.east]
			flux := rounded(j.flux + float64(j.gain*(west.lid.pressure-east.lid.pressure)))
			west.inflow, east.inflow = west.inflow-flux, east.inflow+flux
		}
	}
	for n := range v.tubes {
		t := &v.tubes[n]
		lid, give := &t.lid, v.give(t)
		lid.excess, lid.give, lid.change = t.over+t.inflow-float64(give*lid.pressure), give, 0
		if t.bubble > 0 {
			gas := t.bubble / lid.pressure
			lid.excess, lid.give = lid.excess+gas, lid.give+gas/lid.pressure
		}
		if t.pressing = t.pressing || lid.excess > tolerance; t.pressing {
			worst = max(worst, math.Abs(lid.excess))
		}
		v.airs[t.air].inflow += rounded(min(t.over+t.inflow, 0) - min(t.over, 0))
	}
	for n := range v.airs {
		if a := &v.airs[n]; !a.isFixed() {
			gas := a.product / a.pressure
			a.excess, a.give, a.change = gas-max(a.volume-a.inflow, leastGas), gas/a.pressure, 0
			worst = max(worst, math.Abs(a.excess))
		}
	}
	return worst
}

// connect lists the unknowns, and the joints between them.
func (v *side) connect() {
	w := &v.network
	w.nodes, w.edges = w.nodes[:0], w.edges[:0]
	for n := range v.airs {
		if a := &v.airs[n]; !a.isFixed() {
			w.nodes = append(w.nodes, &a.node)
		}
	}
	for n := range v.tubes {
		if t := &v.tubes[n]; t.pressing {
			w.nodes = append(w.nodes, &t.lid)
		}
	}
	bearing := func(t *tube) *node {
		switch {
		case t.pressing:
			return &t.lid
		case v.airs[t.air].isFixed():
			return &w.ground
		}
		return &v.airs[t.air].node
	}
	for n := range v.joints {
		j := &v.joints[n]
		if a, b := bearing(&v.tubes[j.west]), bearing(&v.tubes[j.east]); a != b && j.gain > 0 {
			w.edges = append(w.edges, edge{a, b, j.gain})
		}
	}
}
