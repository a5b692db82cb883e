package lab

import (
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/readings"
	"github.com/plenum/plenum/internal/units"
)

// A pumpChart is a pump's curve at its throttle, and where it is working. Each point is m³/s and Pa.
type pumpChart struct {
	Points  [][2]float64 `json:"points"`
	Working [2]float64   `json:"working"`
}

// addBore describes the flow in a cell of a pipe with a diameter.
func (c *card) addBore(s *session, p plenum.Pipe) {
	speed, _ := s.world.Sense(plenum.FlowSpeed, p.Port)
	c.Status = "It has a diameter: each cell has its own mixture and pressure."
	c.group("Flow",
		reading("Diameter", "", units.Length, p.Diameter, true),
		reading("Roughness", "", units.Length, p.Roughness, true),
		reading("Volume flow", "volume_flow", units.VolumeFlow, p.VolumeFlow, true),
		reading("Mass flow", "mass_flow", units.MassFlow, p.MassFlow, true),
		reading("Speed", "speed", units.Speed, speed, true))
}

// addTank gives a tank's shape and strength, if it has any.
func (c *card) addTank(s *session, tank *plenum.Container) {
	port := tank.ID.Port()
	depth, isUpright := s.world.Sense(plenum.Depth, port)
	c.group("Tank",
		reading("Height", "", units.Length, tank.Height, isUpright),
		reading("Depth", "depth", units.Length, depth, isUpright),
		reading("Pressure at its bottom", "", units.Pressure, readings.NewManometer(s.world, s.def).At(port), isUpright),
		reading("Limit", "", units.Pressure, tank.Limit, tank.Limit > 0 && !math.IsInf(tank.Limit, 1)))
	if tank.Broken {
		c.Status, c.Mood = "Burst: it leaks until it is mended.", "trouble"
		c.Buttons = append(c.Buttons, button{"Mend it", object{"mend": true}})
	}
}

// chartOf returns nil for a device that has no curve, or is off.
func chartOf(d *plenum.Device, rise float64) *pumpChart {
	curve := readings.CurveOf(d)
	if curve == nil || d.Throttle == 0 {
		return nil
	}
	const steps = 8 // between two points, to draw the parabola
	chart := &pumpChart{Points: [][2]float64{{0, curve[0].Head}}, Working: [2]float64{d.Report.VolumeFlow, rise}}
	for i, to := range curve[1:] {
		from := curve[i]
		for step := 1; step <= steps; step++ {
			rate := from.Rate + (to.Rate-from.Rate)*float64(step)/steps
			share := (rate*rate - from.Rate*from.Rate) / (to.Rate*to.Rate - from.Rate*from.Rate)
			chart.Points = append(chart.Points, [2]float64{rate, from.Head + (to.Head-from.Head)*share})
		}
	}
	if math.IsNaN(chart.Points[len(chart.Points)-1][1]) { // its throttle is too slight to square
		return nil
	}
	return chart
}
