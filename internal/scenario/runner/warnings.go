package runner

import (
	"cmp"
	"math"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/scenario/builder"
	"github.com/plenum/plenum/internal/units"
)

// Warnings lists what the run has shown, so far, to be probably not meant.
func (r *Run) Warnings() (warnings []string) {
	const enough = 0.99 // of a heater's power
	warn := func(placed error) { warnings = builder.AppendWarning(warnings, placed) }
	if r.rebuilt {
		warnings = append(warnings, "the map or the things are not as when the saved run began; those of the save stand")
	}
	for i, h := range r.Things {
		m, spot := h.Meter, r.Plan.Things[i].Spot
		if m.Delivered >= enough*m.Asked {
			continue
		}
		if share := units.Format(m.Delivered/m.Asked, units.Fraction); h.Body != 0 {
			warn(spot.Errorf("delivered %s of its exhaust, which needs gas, liquid or a solid in its cells; `power` heats the body itself", share))
		} else {
			warn(spot.Errorf("delivered %s of its power; a heater needs matter that it can heat, and a cooler heat to take", share))
		}
	}
	for _, m := range r.Misses {
		if m.Times > 1 {
			warn(m.Spot.Errorf("at %s, the first of %d times: %w", m.Clock, m.Times, m.Cause))
		} else {
			warn(m.Spot.Errorf("at %s: %w", m.Clock, m.Cause))
		}
	}
	if r.World.Stats().TickTooLong {
		warn(r.Plan.TickSpot.Errorf("liquid, heat or the contents of a line moved too slowly, as a tick of %s is too long for these cells; "+
			"shorten `tick`", units.Format(r.Plan.Def.Tick, units.Time)))
	}
	for i, p := range r.Plan.Probes {
		if !r.Probes[i].Found {
			warn(p.Spot.Errorf("reads 0, as there was never %s to read %s from", cmp.Or(p.Needs, "an open cell"), p.Reading.Name))
		}
	}
	return warnings
}

func (r *Run) readMeters() {
	for i := range r.Things {
		if h := &r.Things[i]; h.Device != 0 && h.Meter.Power != 0 {
			heater, _ := r.World.Device(h.Device)
			h.Meter.Delivered += heater.Report.Power
			if h.Meter.HasTarget && heater.Report.Stall != plenum.Starved { // it is meant to hold back
				h.Meter.Asked += heater.Report.Power
			} else {
				h.Meter.Asked += float64(math.Abs(h.Meter.Power) * heater.Throttle * heater.Supply)
			}
		} else if h.Body != 0 && h.Meter.Power != 0 {
			r.meterExhaust(h)
		}
	}
}

// meterExhaust counts as lost the share of each cell that has nothing to heat.
func (r *Run) meterExhaust(h *builder.Handle) {
	body, exists := r.World.Body(h.Body)
	if !exists {
		return
	}
	for p := range body.Cells.Cells() {
		h.Meter.Asked += math.Abs(h.Meter.Power)
		for _, field := range [...]plenum.Field{plenum.Temperature, plenum.LiquidTemperature, plenum.SolidTemperature} {
			if _, ok := r.World.Value(field, p); ok {
				h.Meter.Delivered += math.Abs(h.Meter.Power)
				break
			}
		}
	}
}
