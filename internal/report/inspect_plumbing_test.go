package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/plenum/plenum/scenario"
)

// A tank feeds the vent at (3, 1). The vent at (4, 1) faces away from it, and the scrubber is off.
const plumbedMap = `"a" = (A/components/tank/air{dir = 4},/turf/open/floor,/area/hold)
"b" = (A/pipe/smart/manifold4w,/obj/machinery/portable_atmospherics/canister,/turf/open/floor,/area/hold)
"c" = (A/components/unary/vent_pump/on{dir = 8},/turf/open/floor,/area/hold)
"d" = (A/components/unary/vent_pump/on,A/components/unary/cryo_cell,/turf/open/floor,/area/hold)
"e" = (A/components/unary/vent_scrubber,/turf/open/floor,/area/hold)

(1,1,1) = {"
abcde
"}
`

func TestInspectingPlumbing(t *testing.T) {
	s, err := scenario.Parse("hold.dmm", []byte(strings.ReplaceAll(plumbedMap, "A/", "/obj/machinery/atmospherics/")), scenario.Options{})
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	in := Inspect(s, run.World())
	const wantJSON = `{"pipes":1,"networks":3,"networks_with_gas":1,"devices":[{"kind":"vent","count":2,"on":2},` +
		`{"kind":"scrubber","count":1,"on":0},{"kind":"tank","count":1,"on":1}],"loose_canisters":1,"dry_vents":1,` +
		`"unconnected":[{"kind":"vent","cell":[4,1,1],"area":"/area/hold"},{"kind":"scrubber","cell":[5,1,1],"area":"/area/hold"}]}`
	if got, err := json.Marshal(in.Plumbing); err != nil || string(got) != wantJSON {
		t.Errorf("got %s, %v", got, err)
	}
	var out strings.Builder
	if err := in.WriteText(&out, false); err != nil {
		t.Fatal(err)
	}
	words := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		"Pipes: 1 cell; 3 networks, of which 1 with gas vent 2 scrubber 1 1 off tank 1 loose canister 1",
		"have no supply: 1", "connected to nothing: 2 vent [4, 1] /area/hold scrubber [5, 1]", "unary/cryo_cell",
	} {
		if !strings.Contains(words, want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}
