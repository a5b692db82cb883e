package phase

import "github.com/plenum/plenum/internal/archive"

// Keep stores or loads what is waiting to be looked at, after the grid.
func (s *System) Keep(a *archive.Archive) {
	s.g.KeepInbox(a, &s.inbox)
	switch law := s.changer.(type) {
	case *vapour:
		a.Keep("waiting", &law.waiting)
		a.Keep("pools", &law.pools)
		a.Keep("idling", &law.idling)
		a.Keep("judged", &law.judged)
	case *thresholds:
		a.Keep("checked", &law.checked)
	}
}
