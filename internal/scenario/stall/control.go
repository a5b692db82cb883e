package stall

import (
	"fmt"
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/readings"
	"github.com/plenum/plenum/internal/units"
)

// ofControl names the sensor that holds a device off, if one does.
func (e *Explainer) ofControl(d *plenum.Device) string {
	control, _ := e.World.Control(d.ID)
	var found obstacle
	if control.When != nil {
		found = e.obstacleTo(control.When, true)
	}
	if pid := control.PID; pid != nil && found.certainty < certain {
		return fmt.Sprintf("held off by %s; its setpoint is %s", e.sensor(pid.Port, pid.Field), units.Format(pid.Setpoint, e.kindOf(pid.Field)))
	}
	return found.text
}

// An obstacle is a sensor that keeps a condition from being as it must be.
type obstacle struct {
	text      string
	certainty int
}

// A sensor's state is hidden, so its reading tells only so much.
const (
	cleared  = iota // it will have changed its state by the next tick
	possible        // it is within its hysteresis, or has nothing to read
	certain
)

// obstacleTo returns the likeliest reason that a condition does not have a wanted value.
func (e *Explainer) obstacleTo(when *plenum.Condition, wanted bool) obstacle {
	wanted = wanted != when.Not
	inputs := slices.Concat(when.All, when.Any)
	if len(inputs) == 0 {
		return e.sensorAsObstacle(when, wanted)
	}
	var each []obstacle
	for i := range inputs {
		each = append(each, e.obstacleTo(&inputs[i], wanted))
	}
	byCertainty := func(a, b obstacle) int { return a.certainty - b.certainty }
	if needsEvery := (len(when.All) > 0) == wanted; needsEvery {
		return slices.MaxFunc(each, byCertainty)
	}
	return slices.MinFunc(each, byCertainty)
}

func (e *Explainer) sensorAsObstacle(when *plenum.Condition, wanted bool) obstacle {
	value, isRead := e.World.Sense(when.Field, when.Port)
	sign := 1.0 // of the way past its threshold
	if when.Below {
		sign = -1
	}
	excess, bound := sign*(value-when.Threshold), when.Threshold
	if !wanted {
		bound -= float64(sign * when.Hysteresis)
	}
	side := "above"
	if when.Below == wanted {
		side = "below"
	}
	sensor, threshold := e.sensor(when.Port, when.Field), units.Format(bound, e.kindOf(when.Field))
	o := obstacle{fmt.Sprintf("held off by %s; it starts %s %s", sensor, side, threshold), possible}
	if isDecided := isRead && (excess > 0 || excess <= -math.Abs(when.Hysteresis)); isDecided {
		o.certainty = cleared
		if excess > 0 != wanted {
			o.certainty = certain
		}
	}
	return o
}

// sensor is such as "the sensor at [3, 4], which reads 12 °C".
func (e *Explainer) sensor(p plenum.Port, field plenum.Field) string {
	where := "on " + e.place(p)
	if p.Kind == plenum.GasPort || p.Kind == plenum.LiquidPort || p.Kind == plenum.SolidPort {
		where = "at " + e.place(p)
	}
	value, isRead := e.World.Sense(field, p)
	if !isRead {
		return "the sensor " + where + ", which has nothing to read"
	}
	return "the sensor " + where + ", which reads " + units.Format(value, e.kindOf(field))
}

func (e *Explainer) kindOf(field plenum.Field) units.Kind {
	return readings.KindOf(field, len(e.Rules.Substances))
}
