package report

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"github.com/plenum/plenum/scenario"
)

const plumbed = `duration: 3 s
settings: {tick: 1 s, air_speed: 1 m/s}
map: |
  ......
  ......
legend: {".": {floor: inert, gas: air}}
things:
  weak: {type: pipe, cells: [0, 0, 2, 0], limit: 200 kPa, gas: {mix: argon, pressure: 300 kPa}}
  hose: {type: line, cells: [0, 1, 3, 1], liquid: {mix: water, temperature: 80 °C}}
  back: {type: bridge, from: hose, to: hose}
  empty: {type: tank, volume: 1 L}
  idle: {type: pump, from: empty, to: [5, 0]}
  stove: {type: heater, cells: [5, 1], power: 2 kW, throttle: 50 %}
`

func TestPipesAndDevicesAreReportedAndDrawn(t *testing.T) {
	s, err := scenario.Parse("test.yaml", []byte(plumbed), scenario.Options{})
	if err != nil {
		t.Fatal(err)
	}
	run := must(s.Start())
	film := must(NewFilm(s, run, "temperature", false))
	for !run.Done() {
		if err := run.Step(); err != nil || film.Record() != nil {
			t.Fatal(err)
		}
	}
	var out bytes.Buffer
	sum := Summarise(s, run, 0)
	if err := sum.WriteText(&out); err != nil || !sum.FailedByBursting() || sum.Passed {
		t.Errorf("got %v, %+v", err, sum.Burst)
	}
	for _, want := range []string{"BURST", "starved: no gas or liquid at its inlet (empty)", "running at 50 %", "They draw 1 kW."} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
	p := newPage(film, film.frames, film.frames).plan
	if !p.networks || !p.lines || !p.bridges || !p.burst || p.spread.highest < 350 {
		t.Errorf("the key lacks some plumbing, or the scale its packets: %+v", p.spread)
	}
	out.Reset()
	if err := film.WritePNG(&out); err != nil {
		t.Fatal(err)
	}
	must(png.Decode(&out))
}
