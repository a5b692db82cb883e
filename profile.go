package plenum

import "time"

// Profile is the time on the clock that each system has taken in [World.Step]. A pause of
// [World.Advance] counts against the system in which it fell.
type Profile struct{ Air, Heat, Fire, States, Liquid, Machines time.Duration }

// Profile returns the time taken since it was last called. Until the first call, a world does not read the clock.
// Like an edit, it must not run beside any other call, but it changes no result.
func (w *World) Profile() Profile {
	taken := w.stopwatch.Profile
	w.stopwatch.on, w.stopwatch.Profile = true, Profile{}
	return taken
}

type stopwatch struct {
	Profile
	on   bool
	last time.Time
}

func (s *stopwatch) start() {
	if s.on {
		s.last = time.Now()
	}
}

// lap adds the time since the start, or the last lap, to a system's.
func (s *stopwatch) lap(system *time.Duration) {
	if s.on {
		before := s.last
		s.last = time.Now()
		*system += s.last.Sub(before)
	}
}
