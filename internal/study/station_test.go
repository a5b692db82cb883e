package study

import (
	"math"
	"os"
	"testing"
	"time"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/scenario"
)

const metaStation = "../../../shared/maps/dmm/tg-metastation.dmm"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sealedMetaStation has walls where the map leaks, as its vents would feed those leaks for ever.
func sealedMetaStation(t testing.TB, rules string) *plenum.World {
	t.Helper()
	if _, err := os.Stat(metaStation); err != nil {
		t.Skip("the shared maps are absent")
	}
	s, err := scenario.Parse("station.yaml", []byte("map: {file: "+metaStation+"}\nrules: "+rules), scenario.Options{Threads: 1})
	must(t, err)
	run, err := s.Start()
	must(t, err)
	w := run.World()
	for leaking := true; leaking; {
		leaking = false
		for _, room := range w.AppendRooms(nil) {
			if room.OpenToSpace && room.Pressure > 0 {
				leaking = true
				must(t, w.SetTile(room.Leak, plenum.Tile{Kind: plenum.Wall}))
			}
		}
	}
	return w
}

// addCrew spreads creatures evenly over the vents that hold rooms at one atmosphere.
func addCrew(t testing.TB, w *plenum.World, crew int) {
	t.Helper()
	var places []plenum.Port
	for _, d := range w.AppendDevices(nil) {
		if pressure, _ := w.Sense(plenum.Pressure, d.To); d.Model == "vent" && d.To.Kind == plenum.GasPort && math.Abs(pressure-101325) < 1000 {
			places = append(places, d.To)
		}
	}
	for n := range crew {
		_, err := w.AddDevice(plenum.DeviceDef{Model: "creature", From: places[n*len(places)/crew]})
		must(t, err)
	}
}

// timeTicks returns the seconds that a tick takes.
func timeTicks(w *plenum.World, ticks int) float64 {
	start := time.Now()
	for range ticks {
		w.Step()
	}
	return time.Since(start).Seconds() / float64(ticks)
}

func runningDevices(w *plenum.World) (running []plenum.Device) {
	for _, d := range w.AppendDevices(nil) {
		if d.Report.Stall == plenum.Running {
			running = append(running, d)
		}
	}
	return running
}

func TestSealedMetaStationStaysAtRest(t *testing.T) {
	w := sealedMetaStation(t, "ss13")
	timeTicks(w, 600) // the rooms that were sealed must even out
	if running, awake := runningDevices(w), w.Stats().AwakeCells; len(running) > 0 || awake > 0 {
		t.Errorf("%d cells are awake, and these devices run: %+v", awake, running)
	}
}

// The target is a share of under 0.05. The two take turns, and each is given its fastest.
func BenchmarkCrewedMetaStation(b *testing.B) {
	const crew, settling, timed = 100, 600, 200 // creatures; ticks; ticks
	for _, rules := range []string{"ss13", "physical"} {
		b.Run(rules, func(b *testing.B) {
			w := sealedMetaStation(b, rules)
			addCrew(b, w, crew)
			def := w.Def()
			timeTicks(w, settling)
			churn, err := findScene("churn")
			must(b, err)
			station, busy := math.Inf(1), math.Inf(1)
			for b.Loop() {
				t, err := churn.measure(b.Context(), StandardSize, plenum.WorldDef{Rules: def.Rules, Settings: plenum.Settings{Threads: 1}})
				must(b, err)
				station, busy = min(station, timeTicks(w, timed)), min(busy, t.SecondsPerTick)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(station*1e6, "µs/tick")
			b.ReportMetric(busy*1e6, "µs/churn-tick")
			b.ReportMetric(station/busy, "share-of-churn")
			b.ReportMetric(float64(w.Stats().AwakeCells), "awake-cells")
			b.ReportMetric(float64(len(runningDevices(w))-crew), "running-machines")
		})
	}
}
