package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/grid"
)

// What bears on a stack is its gas or, once the tube is full, its lid. Both are far too
// stiff for a plain step. So their pressures are those of the end of the sub-step, which
// over-relaxed Jacobi turns find. Sums are of rounded parts, and so do not depend on order.

const (
	// soundSpeed, in m/s, sets how far liquid gives under a lid: 0.06 % for an atmosphere.
	soundSpeed = 400
	mostTurns  = 400
	tolerance  = 1e-6 // cells of volume
)

// node is one unknown pressure.
type node struct {
	pressure, step float64
	inflow, given  float64 // this turn's; and that which no unknown changes
	gain           float64 // of its faces together
}

// air is a pocket, which is taken to keep its temperature within a round.
type air struct {
	node
	product, volume float64 // the second is 0 if the pressure is fixed
}

// rounded returns a multiple of 2⁻⁴⁰.
func rounded(x float64) float64 {
	const shift = 1.5 * (1 << 12)
	return (float64(x) + shift) - shift
}

// advance takes a turn toward no error, given the volume by which a unit of pressure makes room.
func (n *node) advance(err, give, least float64) {
	radius := n.gain / (n.gain + give)
	over := 2 / (1 + math.Sqrt(1-float64(radius*radius)))
	next := max(n.pressure+float64(over*err/(n.gain+give))+float64((over-1)*n.step), least)
	n.pressure, n.step = next, next-n.pressure
}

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
		give := v.give(t)
		root := math.Sqrt(float64(t.over*t.over) + float64(4*give*t.bubble))
		if t.over > 0 {
			t.lid.pressure = max((t.over+root)/(2*give), t.lid.pressure)
		} else if t.bubble > 0 {
			t.lid.pressure = 2 * t.bubble / (root - t.over)
		}
	}
}

func (j *joint) passes(drop float64) float64 {
	return rounded(min(max(j.flux+float64(j.gain*drop), j.least), j.most))
}

// isTight reports whether a tube could reach its lid within a sub-step.
func (t *tube) isTight() bool { return t.over > -1 || t.bubble > 0 }

func (v *side) solvePressures() {
	v.live, v.tight = v.live[:0], v.tight[:0]
	for n := range v.joints {
		j := &v.joints[n]
		west, east := &v.tubes[j.west], &v.tubes[j.east]
		if j.gain > 0 && (west.air != east.air || west.isTight() || east.isTight()) {
			v.live = append(v.live, n)
			west.lid.gain += rounded(j.gain)
			east.lid.gain += rounded(j.gain)
		} else {
			west.lid.given -= j.passes(0)
			east.lid.given += j.passes(0)
		}
	}
	for n := range v.airs {
		v.airs[n].node = node{pressure: v.airs[n].pressure}
	}
	for n := range v.tubes {
		if t := &v.tubes[n]; t.lid.gain > 0 {
			v.tight = append(v.tight, n)
		} else {
			v.airs[t.air].given += t.lid.given
		}
	}
	for turn := 0; v.tally() > tolerance && turn < mostTurns; turn++ {
		v.advance()
	}
	for n := range v.airs {
		if a := &v.airs[n]; a.volume > 0 {
			a.volume = max(a.volume-a.inflow, 1.0/1024)
		}
	}
	for n := range v.tubes {
		if t := &v.tubes[n]; !t.isTight() {
			t.lid.pressure = v.airs[t.air].pressure
		}
	}
}

// isPressing reports whether a stack's lid, and not its gas, bears on it.
func (v *side) isPressing(t *tube) bool { return t.lid.pressure > v.airs[t.air].pressure }

// lidError returns the volume for which a tube has no room, and that which a unit more of pressure would make.
func (v *side) lidError(t *tube) (err, give float64) {
	give = v.give(t)
	err = t.over + t.lid.inflow - float64(give*t.lid.pressure)
	if t.bubble > 0 {
		gas := t.bubble / t.lid.pressure
		err, give = err+gas, give+gas/t.lid.pressure
	}
	if !t.isTight() || err < 0 && !v.isPressing(t) {
		return 0, give
	}
	return err, give
}

func (a *air) error() (err, give float64) {
	if a.volume == 0 || a.product == 0 {
		return 0, 1
	}
	gas := a.product / a.pressure
	return gas - max(a.volume-a.inflow, 1.0/2048), gas / a.pressure
}

// tally works out the flows at the present pressures, and returns the greatest error.
func (v *side) tally() (worst float64) {
	for n := range v.airs {
		v.airs[n].inflow, v.airs[n].gain = v.airs[n].given, 0
	}
	for _, n := range v.tight {
		v.tubes[n].lid.inflow = v.tubes[n].lid.given
	}
	for _, n := range v.live {
		j := &v.joints[n]
		west, east := &v.tubes[j.west], &v.tubes[j.east]
		flux := j.passes(west.lid.pressure - east.lid.pressure)
		west.lid.inflow -= flux
		east.lid.inflow += flux
		pressing := [2]bool{v.isPressing(west), v.isPressing(east)}
		for side, t := range [2]*tube{west, east} {
			if !pressing[side] && (pressing[1-side] || west.air != east.air) {
				v.airs[t.air].gain += rounded(j.gain)
			}
		}
	}
	for _, n := range v.tight {
		t := &v.tubes[n]
		v.airs[t.air].inflow += rounded(min(t.over+t.lid.inflow, 0) - min(t.over, 0))
		err, _ := v.lidError(t)
		worst = max(worst, math.Abs(err))
	}
	for n := range v.airs {
		err, _ := v.airs[n].error()
		worst = max(worst, math.Abs(err))
	}
	return worst
}

func (v *side) advance() {
	for _, n := range v.tight {
		t := &v.tubes[n]
		if err, give := v.lidError(t); err != 0 || v.isPressing(t) {
			t.lid.advance(err, give, float64(t.lid.pressure*0.25))
		} else {
			t.lid.pressure, t.lid.step = 0, 0 // it follows its gas
		}
	}
	for n := range v.airs {
		if a := &v.airs[n]; a.volume > 0 && a.product > 0 {
			err, give := a.error()
			a.advance(err, give, float64(a.pressure*0.25))
		}
	}
	for _, n := range v.tight {
		t := &v.tubes[n]
		if gas := v.airs[t.air].pressure; t.lid.pressure <= gas || t.bubble == 0 && t.lid.pressure < gas+tolerance {
			t.lid.pressure, t.lid.step = gas, 0
		}
	}
}
