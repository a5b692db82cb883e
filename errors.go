package plenum

import (
	"errors"
	"fmt"

	"github.com/plenum/plenum/internal/archive"
	"github.com/plenum/plenum/internal/grid"
)

// Errors to test for with [errors.Is].
var (
	ErrBounds      = errors.New("outside the world's bounds")
	ErrNotFound    = errors.New("it was removed, or never made")
	ErrSolid       = grid.ErrSolid       // matter cannot go into a wall or a shut door
	ErrFull        = grid.ErrFull        // more liquid than there is room for
	ErrRange       = grid.ErrRange       // too much matter or energy for one cell
	ErrMemoryLimit = grid.ErrMemoryLimit // see WorldDef.MemoryLimit
	ErrDamaged     = archive.ErrDamaged  // a save or a recording is cut off or corrupt
	ErrNewer       = archive.ErrNewer    // or is of a format that this version does not know
)

// Bounds on figures that users give. They are far past any real use, and keep
// every product of them finite.
const (
	tiny, huge = 1e-15, 1e24
	hottest    = 1e9 // K
)

// checker keeps the first fault among some figures. NaN is always one.
type checker struct{ err error }

func (c *checker) between(name string, value, least, most float64) {
	if c.err == nil && !(value >= least && value <= most) {
		c.err = fmt.Errorf("%s must be from %g to %g, not %g", name, least, most, value)
	}
}

// optional is between for a figure that may also be zero.
func (c *checker) optional(name string, value, least, most float64) {
	if value != 0 {
		c.between(name, value, least, most)
	}
}

func (c *checker) require(holds bool, fault string) {
	if c.err == nil && !holds {
		c.err = errors.New(fault)
	}
}

func (c *checker) note(err error) {
	if c.err == nil {
		c.err = err
	}
}

// about returns the fault, if any, under the name of what was checked.
func (c *checker) about(subject string) error {
	if c.err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", subject, c.err)
}
