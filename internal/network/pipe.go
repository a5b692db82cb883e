package network

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
)

// Duct is a length of round pipe, in metres.
type Duct struct {
	Diameter, Roughness, Length float64
	// Rising is the Pa by which a free surface in it rises for each m³ that passes.
	Rising float64
}

// Area returns its m².
func (d *Duct) Area() float64 { return math.Pi / 4 * d.Diameter * d.Diameter }

// speed returns the m/s that some Pa drive through a duct, and the power of those that it grows by. Given the fall,
// Colebrook's equation needs no iteration: it is explicit in Kármán's number, Re·√f.
func (d *Duct) speed(fall, density, viscosity float64) (speed, power float64) {
	const (
		laminarKarman, laminarReynolds = 357.771, 2000 // f = 64/Re
		turbulentKarman                = 800           // Re is about 4,000
	)
	scale := viscosity / (density * d.Diameter) // m/s for each unit of Re
	karman := math.Sqrt(2*d.Diameter*fall/(density*d.Length)) / scale
	if karman <= laminarKarman {
		return karman * karman / 64 * scale, 1
	}
	turbulent := max(karman, turbulentKarman)
	smooth := 2.51 / turbulent
	wall := d.Roughness/(3.7*d.Diameter) + smooth
	log := -matter.Log(wall)
	reynolds := float64(2 / math.Ln10 * log * turbulent)
	if karman >= turbulentKarman {
		return reynolds * scale, (1 + smooth/(wall*log)) / 2
	}
	slope := (max(reynolds, 1.1*laminarReynolds) - laminarReynolds) / (turbulentKarman - laminarKarman)
	reynolds = laminarReynolds + float64(slope*(karman-laminarKarman))
	return reynolds * scale, slope * karman / (2 * reynolds)
}

// ChokedSpeed returns the most m/s of a gas at some Pa and kg/m³ that a passage takes in.
func ChokedSpeed(pascals, density float64) float64 { return 0.69 * math.Sqrt(pascals/density) }

// linearisePipe works downstream, whichever way that is.
func (c *Circuit) linearisePipe(a *Arc, from, to *Vessel, first bool) (flow float64) {
	rising := float64(a.Duct.Rising * c.seconds)
	fall, solved, sign := from.Mean()-to.Mean()+a.Lift, a.Flow, 1.0
	if a.backward = fall < 0; a.backward {
		from, fall, solved, sign = to, -fall, -solved, -1
	}
	fluid, in := a.fluid(), c.inletOf(a, from, 0)
	if fluid.Density == 0 { // ice blocks it
		a.tangent, a.conductance, a.sweepSlope = tangent{}, 0, 0
		return 0
	}
	size := max(fall, leastFall(in.mean))
	// Gas thins along the pipe, and friction goes by its mean density.
	density := in.density * (1 - float64(fluid.Void*min(size/in.mean, 1)*0.5))
	speed, power := a.Duct.speed(size, density*fluid.Density, fluid.Viscosity)
	flow = speed * a.Duct.Area() * density
	if rising > 0 { // in series with the friction
		flow, power = size/(size/flow+rising), (float64(power*size/flow)+rising)/(size/flow+rising)
	}
	a.conductance, a.sweepSlope = flow/size, 0
	a.tangent, a.Bound = resisted(flow, size, power, solved, first, in), ByLaw
	if size > fall {
		flow = float64(a.conductance * fall)
		a.tangent = tangent{value: flow, slopes: [2]float64{a.conductance, -a.conductance}}
	}
	if fluid.Void > 0.5 {
		choked := a.Duct.Area() * ChokedSpeed(fluid.Pressure, fluid.Density)
		if choked*in.density < flow {
			flow, a.Bound = choked*in.density, BySweep
			a.tangent = tangent{value: flow, slopes: [2]float64{choked * in.slope}}
		}
	}
	if a.backward {
		a.value, a.slopes = -a.value, [2]float64{-a.slopes[1], -a.slopes[0]}
	}
	return sign * flow
}
