package plenum

import (
	"errors"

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
