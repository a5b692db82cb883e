package machine

import "slices"

// A pipe or a tank may be flushed many times in a tick. A device that heats or cools one therefore rides along with
// the flow: it runs in each step of that, half before the contents move and half after.

// canRide reports whether a device trades heat with a tank, or a pipe that is no line.
func (s *System) canRide(d *Device) bool {
	switch action := d.Action.(type) {
	case *Exchanger, *HeatPump:
	case *Heater:
		if len(action.Cells) > 0 {
			return false
		}
	default:
		return false
	}
	return s.Work && slices.ContainsFunc(d.Ends[:], func(e End) bool { return e.inContainer() }) &&
		!slices.ContainsFunc(d.Ends[:], func(e End) bool { return e.isLine() })
}

func (s *System) addRider(d *Device) {
	s.riders, d.ridden = append(s.riders, d), 0
	for n := range d.Ends {
		if e := &d.Ends[n]; e.inContainer() {
			s.solver.Heat(s.portOf(e))
		}
	}
}

// ride implements hydraulics.Solver.Ride. Where a loop starts, the outflow is what was there before the step, so all the heat comes after.
func (s *System) ride(seconds float64, hasMoved bool) {
	startsLoop := func(e End) bool {
		return e.inContainer() && s.solver.StartsLoop(e.vessel().ID)
	}
	for _, d := range s.riders {
		if !slices.ContainsFunc(d.Ends[:], startsLoop) {
			s.rideFor(d, seconds/2)
		} else if hasMoved {
			s.rideFor(d, seconds)
		}
	}
}

// rideFor runs a rider for some seconds more. It is running if it ever has been in this tick.
func (s *System) rideFor(d *Device, seconds float64) {
	before := d.Report
	d.Report, d.wakeMask = Report{}, 0
	s.isRiding = seconds < s.g.Tick
	d.Action.Run(s, d, float64(seconds*d.pace))
	s.isRiding = false
	if d.ridden > 0 && before.Stall == Running {
		d.Stall = Running
	}
	d.add(&before, 1)
	d.ridden += seconds
}

// finishRiders runs them for whatever is left of the tick.
func (s *System) finishRiders() {
	for _, d := range s.riders {
		if left := s.g.Tick - d.ridden; left > 1e-9*s.g.Tick {
			s.rideFor(d, left)
		}
	}
}
