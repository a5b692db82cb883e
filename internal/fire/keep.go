package fire

import "github.com/plenum/plenum/internal/archive"

// Keep stores or loads what is waiting to be looked at, after the grid.
func (s *System) Keep(a *archive.Archive) { s.g.KeepInbox(a, &s.inbox) }

// Reload must follow the loading of the grid, whose ledger and planes may now be others.
func (s *System) Reload() {
	for _, r := range s.reactions {
		r.line = s.g.Ledger.Line(r.Name)
	}
	s.site.foreign = true
}
