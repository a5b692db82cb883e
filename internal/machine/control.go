package machine

import "math"

// Sensor reads a field at a port. ok is false if there is nothing to read.
type Sensor func(field uint32, at Port) (value float64, ok bool)

// Control sets a device's throttle before each tick: 0 while its condition does not hold, and otherwise 1 or what its PID asks for.
type Control struct {
	When   []Term `save:"when"` // a tree, in prefix order; none for a condition that always holds
	PID    PID    `save:"pid"`
	HasPID bool   `save:"haspid"`

	hasLastError bool    `save:"primed"`
	integral     float64 `save:"integral"` // the PID's term, from 0 to 1
	lastError    float64 `save:"last,any"`
}

// MaxTerms bounds the cost of a condition.
const MaxTerms = 256

// Term is one node of a condition: a comparison or, if it has inputs, all or any of those that follow it.
type Term struct {
	Comparison `save:"condition"`
	Inputs     int  `save:"inputs,0..256"`
	All        bool `save:"all"`
	on         bool `save:"on"`
}

// Comparison is a Schmitt trigger on a reading.
type Comparison struct {
	Port       Port    `save:"port"`
	Field      uint32  `save:"field"`
	Threshold  float64 `save:"threshold"`
	Below      bool    `save:"below"`
	Hysteresis float64 `save:"hysteresis"`
	Not        bool    `save:"not"` // inverts the whole Term
}

// PID gives the throttle P·e + I·∫e dt + D·de/dt, where e is the setpoint less the reading.
type PID struct {
	Port     Port    `save:"port"`
	Field    uint32  `save:"field"`
	Setpoint float64 `save:"setpoint"`
	Lowers   bool    `save:"lowers"` // reverses the sign of e
	P        float64 `save:"p"`
	I        float64 `save:"i"`
	D        float64 `save:"d"`
}

// SetControl puts a device under a control. One with no condition and no PID frees it, at full throttle.
func (s *System) SetControl(d *Device, c Control) {
	place := d.id.Place()
	if len(c.When) == 0 && !c.HasPID {
		s.removeControl(d)
		s.SetThrottle(d, 1)
		return
	}
	for len(s.controls) <= place {
		s.controls = append(s.controls, Control{})
	}
	s.controls[place], s.sensed = c, 0
	s.controlled.Add(place)
}

// Control returns a device's, or nil.
func (s *System) Control(d *Device) *Control {
	if !s.controlled.Has(d.id.Place()) {
		return nil
	}
	return &s.controls[d.id.Place()]
}

func (s *System) removeControl(d *Device) {
	if c := s.Control(d); c != nil {
		*c = Control{}
		s.controlled.Remove(d.id.Place())
	}
}

// runControls skips them all if every PID is steady, and nothing that they could read has changed.
func (s *System) runControls(sense Sensor) {
	if s.sensed == s.g.Version {
		return
	}
	s.sensed, s.readsDevices = s.g.Version, false
	for place := range s.controlled.All {
		d, c := *s.Devices.At(place), &s.controls[place]
		s.readsDevices = s.readsDevices || c.readsDevice()
		primed, integral, lastError := c.hasLastError, c.integral, c.lastError
		s.SetThrottle(d, c.throttle(sense, d.Throttle, s.g.Tick))
		if primed != c.hasLastError || integral != c.integral || lastError != c.lastError {
			s.sensed = 0
		}
	}
}

// readsDevice reports whether one of a control's sensors is on a device.
func (c *Control) readsDevice() bool {
	for n := range c.When {
		if c.When[n].Port.Kind == DevicePort {
			return true
		}
	}
	return c.PID.Port.Kind == DevicePort
}

// throttle advances a control by some seconds. A PID that has nothing to read keeps the present throttle.
func (c *Control) throttle(sense Sensor, present, seconds float64) float64 {
	if holds, _ := evaluate(c.When, sense); !holds {
		c.hasLastError = false
		return 0
	}
	if !c.HasPID {
		return 1
	}
	if reading, ok := sense(c.PID.Field, c.PID.Port); ok && !math.IsInf(reading, 0) {
		return c.updatePID(reading, seconds)
	}
	return present
}

// evaluate updates the first condition of some terms, and returns the terms after it. It reads every sensor, to keep their states.
func evaluate(terms []Term, sense Sensor) (holds bool, rest []Term) {
	if len(terms) == 0 {
		return true, nil
	}
	t, rest := &terms[0], terms[1:]
	if t.Inputs > 0 {
		t.on = t.All
		for range t.Inputs {
			holds, rest = evaluate(rest, sense)
			if holds != t.All {
				t.on = holds
			}
		}
	} else if reading, ok := sense(t.Field, t.Port); ok {
		excess := reading - t.Threshold
		if t.Below {
			excess = -excess
		}
		t.on = excess > 0 || t.on && excess > -t.Hysteresis
	}
	return t.on != t.Not, rest
}

// updatePID returns the throttle. The integral stands still while the throttle is saturated, so it does not wind up.
func (c *Control) updatePID(reading, seconds float64) float64 {
	pid := &c.PID
	e, derivative := pid.Setpoint-reading, 0.0
	if pid.Lowers {
		e = -e
	}
	if c.hasLastError {
		derivative = (e - c.lastError) / seconds
	}
	c.lastError, c.hasLastError = e, true
	direct := float64(pid.P*e) + float64(pid.D*derivative)
	if total := direct + c.integral; (total < 1 || e < 0) && (total > 0 || e > 0) {
		c.integral = min(max(c.integral+float64(pid.I*e*seconds), 0), 1)
	}
	return min(max(direct+c.integral, 0), 1)
}

// isSound reports whether a control that was loaded has a whole tree of terms.
func (c *Control) isSound() bool {
	awaited := min(len(c.When), 1)
	for _, t := range c.When {
		if awaited == 0 {
			return false
		}
		awaited += t.Inputs - 1
	}
	return awaited == 0
}
