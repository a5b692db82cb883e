package plenum_test

import (
	"testing"

	. "github.com/plenum/plenum"
)

func TestSS13DrawsInWarmNeighboursAndStops(t *testing.T) {
	wall := func(kelvin float64) Tile { return Tile{Kind: Wall, Material: "wall", Temperature: kelvin} }
	w := ss13World("hwc~", legend{'h': wall(600), 'w': wall(400), 'c': wall(280)})
	w.Step()
	near(t, "K of the third after a tick", solidAt(w, 2), 280, 1e-9)
	second := solidAt(w, 1)
	w.Step()
	near(t, "K of the third after two", solidAt(w, 2), 280+0.03*(second-280)/2, 1e-6)
	runUntil(t, w, 100, asleep(w))
	if first := solidAt(w, 0); first > 303.15 || first < 270 || ledgerLine(w, "radiation").Energy >= 0 {
		t.Errorf("it stopped at %g K", first)
	}
	balanced(t, w)
}
