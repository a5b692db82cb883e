package state

import "github.com/plenum/plenum/internal/store"

// Water swells as it freezes. What a cell then has no room for waits there until the flow pushes it aside.
// Volumes here are in cells.

const (
	// MinSwelling is the least that is worth waking the flow for.
	MinSwelling = 2.5e-4
	// maxSwelling is the most that can wait. In a sealed, full box, freezing stops there.
	maxSwelling = 5e-3
)

// SwellingAt returns the volume by which freezing has overfilled a cell.
func (l *Liquid) SwellingAt(i int) float64 {
	if l.swelling == nil || l.swelling[i] == 0 {
		return 0
	}
	return min(l.swelling[i], max(l.FillAt(i)+l.BedAt(i)-1, 0)) // some may since have flowed away, or melted
}

// HasSwollen reports whether any cell ever has.
func (l *Liquid) HasSwollen() bool { return l.swelling != nil }

// RoomToSwell returns the volume that a cell's liquid and ice can still gain.
func (l *Liquid) RoomToSwell(i int) float64 {
	return max(1-l.FillAt(i)-l.BedAt(i), 0) + max(maxSwelling-l.SwellingAt(i), 0)
}

// SetSwelling changes SwellingAt.
func (l *Liquid) SetSwelling(i int, volume float64) {
	if volume == 0 && l.swelling == nil {
		return
	}
	store.Allocate(&l.g.Store, &l.swelling)
	l.swelling[i] = volume
	if volume >= MinSwelling {
		l.g.LogChunk(l.g.ChunkOf(i), store.LiquidLevel)
	}
}
