package scenario

import (
	"testing"

	"github.com/plenum/plenum"
)

func TestShowNamesAFieldOrAGas(t *testing.T) {
	for text, want := range map[string]string{
		"": "pressure", "show: Wind": "wind", "show: carbon dioxide": "carbon_dioxide", "show: moles.oxygen": "oxygen",
		"show: water": "water", "show: Depth": "water", "show: moles.water": "moles.water",
	} {
		if got := parse(t, room+text, Options{}).Show(); got != want {
			t.Errorf("%q shows %q, want %q", text, got, want)
		}
	}
	_, err := Parse("test.yaml", []byte(room+"show: oxigen"), Options{})
	wantError(t, err, 10, `did you mean "oxygen"`)
}

func TestTheMiddleOfABentRegionIsOneOfItsCells(t *testing.T) {
	// The centre of this U is (2, 2.3), between its arms.
	u := region{{Width: 1, Height: 4, Levels: 1}, {X: 4, Width: 1, Height: 4, Levels: 1}, {Y: 4, Width: 5, Height: 1, Levels: 1}}
	if got := u.middle(); got != (plenum.Pos{X: 2, Y: 4}) {
		t.Errorf("got %v", got)
	}
}
