package liquid

import (
	"math"

	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/store"
)

// face is one of a joint's, in a sub-step. It will pass flux, plus gain times the
// difference in pressure on the two stacks, within its limits.
type face struct{ flux, gain, minFlux, maxFlux, carried float64 }

// spread moves liquid between tubes for a sub-step.
func (v *side) spread(seconds float64) {
	g, stepOverWidth := v.g, seconds/v.g.CellWidth
	v.startPressures()
	v.faces = v.faces[:0]
	for n := range g.Count(len(v.joints)) {
		v.predict(&v.joints[n], seconds)
	}
	for n := range v.leakJoints {
		v.predictLeak(&v.leakJoints[n], seconds)
	}
	v.solvePressures()
	g.MayPause()
	v.updateFluxes()
	v.limitInflows()
	next := 0
	for n := range g.Count(len(v.joints)) {
		j := &v.joints[n]
		for row := range j.wet {
			i, f := j.bottom-row*g.Stride, &v.faces[next+row]
			flux, speed := float64(f.flux*v.tubes[j.east].admits), 0.0
			if f.flux < 0 {
				flux = float64(f.flux * v.tubes[j.west].admits)
			}
			if math.Abs(flux) > minFill/16 {
				speed = flux / (stepOverWidth * f.carried)
				if flux > 0 {
					v.plan(i, i+1, flux/v.fill[i])
				} else {
					v.plan(i+1, i, -flux/v.fill[i+1])
				}
			}
			v.current[store.East][i] = speed
			if math.Abs(speed)*min(f.carried/sideFilm, 1) > sideStill {
				v.keepActive(i)
			}
		}
		next += j.wet
		for side, n := range [2]int{j.west, j.east} {
			if t := &v.tubes[n]; j.wet > 0 {
				t.wet = max(t.wet, j.first[side]+j.wet)
			}
		}
	}
	v.commit()
	v.runLeaks(seconds)
}

// updateFluxes gives each face its flux, at the pressures that were found.
func (v *side) updateFluxes() {
	faces := v.faces
	for n := range v.joints {
		j := &v.joints[n]
		drop := v.tubes[j.west].lid.Pressure - v.tubes[j.east].lid.Pressure
		j.eastward, j.westward = 0, 0
		for row := range j.wet {
			f := &faces[row]
			f.flux = min(max(f.flux+float64(f.gain*drop), f.minFlux), f.maxFlux)
			j.eastward, j.westward = j.eastward+max(f.flux, 0), j.westward-min(f.flux, 0)
		}
		faces = faces[j.wet:]
	}
	for n := range v.leakJoints {
		l := &v.leakJoints[n]
		v.joints[l.joint].eastward, v.joints[l.joint].westward = l.liquidFrom(0), l.liquidFrom(1)
	}
}

// limitInflows cuts what flows into any tube that has no room for it, and then into those that
// were counting on losing that. The pressures knew nothing of the limits on each face.
func (v *side) limitInflows() {
	const maxPasses, slack = 200, 1e-6
	for n := range v.tubes {
		v.tubes[n].admits = 1
	}
	for pass, cut := 0, true; cut && pass < maxPasses; pass++ {
		v.g.MayPause()
		for n := range v.tubes {
			v.tubes[n].inflow, v.tubes[n].outflow = 0, 0
		}
		for n := range v.joints {
			j := &v.joints[n]
			west, east := &v.tubes[j.west], &v.tubes[j.east]
			eastward, westward := network.Rounded(j.eastward*east.admits), network.Rounded(j.westward*west.admits)
			west.inflow, west.outflow = west.inflow+westward, west.outflow+eastward
			east.inflow, east.outflow = east.inflow+eastward, east.outflow+westward
		}
		cut = false
		for n := range v.tubes {
			t := &v.tubes[n]
			if room := max(float64(v.compliance(t)*t.lid.Pressure)-t.excess+t.outflow, 0); t.inflow > room+slack {
				t.admits, cut = t.admits*room/t.inflow, true
			}
		}
		cut = v.limitCrushing(slack, pass > maxPasses/4) || cut
	}
	v.spendCrushLimits()
}

// maxPressureFlux is the cells of flux that pressure counts for at a face that is at its limit. With much less, trapped bubbles ring for ever.
const maxPressureFlux = 2

// predict works out a joint's faces.
func (v *side) predict(j *joint, seconds float64) {
	g, current, west, east := v.g, v.current[store.East], &v.tubes[j.west], &v.tubes[j.east]
	j.wet = min(max(west.wet-j.first[0], east.wet-j.first[1], 0), j.rows)
	j.flux, j.gain = 0, 0
	drop := west.lid.Pressure - east.lid.Pressure
	stepOverWidth, filmDepth, friction := seconds/g.CellWidth, v.filmDepth()/g.CellWidth, float64(v.settings.Friction*seconds)
	courant := min(maxCurrent*stepOverWidth, sideCourant)
	for row := range j.wet {
		a := j.bottom - row*g.Stride
		b := a + 1
		carriedA, carriedB := max(v.fill[a]-filmDepth, 0), max(v.fill[b]-filmDepth, 0)
		if carriedA+carriedB == 0 {
			v.faces = append(v.faces, face{})
			continue
		}
		u, upstream := current[a], current[a-1]
		if u < 0 {
			upstream = current[b]
		}
		_, viscosityA := v.properties(a)
		_, viscosityB := v.properties(b)
		fill := v.fill[a] + v.fill[b]
		viscosity := (float64(viscosityA*v.fill[a]) + float64(viscosityB*v.fill[b])) / fill
		density := (float64(v.density[a]*v.fill[a]) + float64(v.density[b]*v.fill[b])) / fill
		depth := float64(max(v.fill[a], v.fill[b]) * g.CellWidth)
		damping := 1 / (1 + float64(friction*(sideDrag+(float64(bedDrag*math.Abs(u))+3*viscosity/depth)/depth)))
		pull := v.settings.Gravity * seconds / density * damping
		u = float64((u+float64((upstream-u)*min(math.Abs(u)*stepOverWidth, 1)))*damping) + float64((v.weight[a]-v.weight[b])*pull)

		f := face{carried: max(carriedA, carriedB)}
		if expected := u + float64(drop*pull); expected > 0 && carriedA > 0 {
			f.carried = carriedA
		} else if expected < 0 && carriedB > 0 {
			f.carried = carriedB
		}
		f.flux, f.gain = float64(u*stepOverWidth*f.carried), float64(pull*stepOverWidth*f.carried)
		f.maxFlux = min(float64(courant*min(carriedA, f.carried)), v.accepts(east, j.first[1]+row, b))
		f.minFlux = -min(float64(courant*min(carriedB, f.carried)), v.accepts(west, j.first[0]+row, a))
		if expected := f.flux + float64(f.gain*drop); expected > f.maxFlux || expected < f.minFlux {
			// At its full gain, a face that is far past its limit would hold a spike of pressure up, like a pump.
			f.gain /= max(math.Abs(f.gain*drop)/maxPressureFlux, 1)
			f.flux = min(max(expected, f.minFlux), f.maxFlux) - float64(f.gain*drop)
		}
		v.faces = append(v.faces, f)
		j.flux, j.gain = j.flux+f.flux, j.gain+f.gain
	}
}

// accepts returns the maximum that a cell takes from one side. A stack rises, but falling liquid has no pressure to lift anything.
func (v *side) accepts(t *tube, row, i int) float64 {
	if row <= t.surface {
		return 1
	}
	room := max(v.free[i]-v.fill[i], 0)
	if v.tubeOf[i-1] != 0 && v.tubeOf[i+1] != 0 && min(v.fill[i-1], v.fill[i+1]) > 0 {
		return float64(room / 2)
	}
	return room
}
