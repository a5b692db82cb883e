package grid

import "github.com/plenum/plenum/internal/archive"

// Edition tells whether loading a tape left something as it was, so that what follows from it still holds.
type Edition struct{ now, last int }

// Raise follows a change.
func (e *Edition) Raise() { e.last++; e.now = e.last }

// Keep reports whether what was loaded is of the edition that it replaced.
func (e *Edition) Keep(a *archive.Archive) (same bool) {
	if !a.OnTape() {
		return !a.Loading
	}
	was := e.now
	e.now = a.Number("", was)
	return e.now == was
}
