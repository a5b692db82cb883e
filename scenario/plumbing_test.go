package scenario

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// The rules' water is that of 25 °C.
const waterDensity, waterViscosity, gravity = 997.0, 0.89e-3, 9.81

// yard is five lines long: a strip of open air, 21 × 3 cells.
var yard = "map: |\n" + strings.Repeat("  "+strings.Repeat("o", 21)+"\n", 3) + "legend: {o: {outside: air}}\n"

// darcyFlow returns the m³/s of water that some Pa drive along a steel pipe, by Colebrook's equation solved for the speed.
func darcyFlow(pascals, length, diameter float64) float64 {
	const roughness = 45e-6
	root := math.Sqrt(2 * diameter * pascals / (waterDensity * length)) // the speed times √f
	speed := -2 * root * math.Log10(roughness/(3.7*diameter)+2.51*waterViscosity/(waterDensity*diameter*root))
	return speed * math.Pi / 4 * diameter * diameter
}

// dampAir takes up no water, and so stays at one atmosphere.
const dampAir = "{mix: air, humidity: 100 %}"

// reservoir is a tank so large that its level and the pressure of its air hold still.
func reservoir(name, elevation string) string {
	return fmt.Sprintf("  %s: {type: tank, volume: 1e5 m³, height: 4 m, elevation: %s, gas: %s, liquid: {mix: water, depth: 2 m}}\n", name, elevation, dampAir)
}

func TestPlumbingObeysPressure(t *testing.T) {
	for _, name := range []string{
		"filter-mass-rate", "friction-along-a-pipe", "geyser-in-a-sealed-box", "kettle-with-a-spout", "line-vent-jams",
		"liquid-relief-valve", "pump-pipe-valve", "side-spring-in-tunnel", "top-culvert-valve", "valve-out-of-a-room",
	} {
		t.Run(name, func(t *testing.T) {
			run := playFile(t, name)
			wantPassed(t, run)
			if warnings := run.run.Plan.Warnings; warnings != nil || !run.World().Ledger().Balanced {
				t.Errorf("warnings %q, ledger %+v", warnings, run.World().Ledger())
			}
		})
	}
}

func TestAPipeJoinsTwoTanksByItsEnds(t *testing.T) {
	run := play(t, yard+"duration: 3 s\nthings:\n"+reservoir("high", "5 m")+reservoir("low", "0 m")+`
  main: {type: pipe, path: [[0, 1], [20, 1]], from: high, to: low, diameter: 25 mm, liquid: water, material: inert}
probes:
  volume: {thing: main, read: volume_flow}
  mass: {pipe: [7, 1], read: mass_flow}
  speed: {pipe: [7, 1], read: speed}
  held: {thing: main, read: liquid_mass}
  inlet: {thing: main, read: pressure, take: max}
  mean: {thing: main, read: pressure}
  depth: {thing: high, read: depth}`)
	const area, metre = math.Pi / 4 * 0.025 * 0.025, waterDensity * gravity
	flow := darcyFlow(5*metre, 20, 0.025)
	wantWithin(t, run, 0.005, flow, flow*waterDensity, flow/area, 21*area*waterDensity, 101325+7*metre, 101325+4.5*metre, 2)
}

func TestThreeReservoirsShareAJunction(t *testing.T) {
	run := play(t, yard+"duration: 3 s\nrules: {pipes: {main: {like: pipe, diameter: 50 mm, material: inert}}}\nthings:\n"+
		reservoir("a", "10 m")+reservoir("b", "6 m")+reservoir("c", "0 m")+`
  west: {type: main, path: [[0, 0], [10, 0]], from: a, liquid: water}
  east: {type: main, path: [[10, 0], [20, 0]], to: b, liquid: water}
  south: {type: main, path: [[10, 0], [10, 2], [2, 2]], to: c, liquid: water}
probes:
  west: {pipe: [5, 0], read: volume_flow}
  south: {pipe: [5, 2], read: volume_flow}`)
	flow := func(metres float64) float64 {
		return math.Copysign(darcyFlow(math.Abs(metres)*waterDensity*gravity, 10, 0.05), metres)
	}
	low, high := 0.0, 10.0 // m: the junction's head, by bisection
	for range 50 {
		if head := (low + high) / 2; flow(10-head)+flow(6-head) > flow(head) {
			low = head
		} else {
			high = head
		}
	}
	wantWithin(t, run, 0.005, flow(10-low), flow(low))
}

func TestASiphonRunsOverAWall(t *testing.T) {
	run := play(t, `view: side
duration: 1 s
map: |
  ooooooo
  #w#...#
  #w#...#
  #w#www#
  #######
legend:
  "o": {outside: air}
  "#": {wall: inert}
  ".": {gas: air}
  "w": {liquid: {mix: water, fill: 1}}
things:
  hose: {type: pipe, path: [[1, 2], [1, 0], [4, 0], [4, 3]], from: [1, 2], to: [4, 3], diameter: 25 mm, liquid: water, material: inert}
probes:
  flow: {thing: hose, read: volume_flow}`)
	wantWithin(t, run, 0.005, darcyFlow(2*waterDensity*gravity, 8, 0.025)) // the surfaces are 2 m apart
}

func TestAPumpRunsOnItsCurveInAnyUnits(t *testing.T) {
	// Each is the parabola 196.133 kPa × (1 − (Q / 2 L/s)²), against 5 m of water.
	rise := 5 * waterDensity * gravity
	flow := 2e-3 * math.Sqrt(1-rise/196133)
	const probes = "probes: {q: {thing: p, read: volume_flow}, rise: {thing: p, read: pressure_rise}}\n"
	for _, text := range []string{
		"  p: {type: pump, from: low, to: high, curve: [[0 L/s, 196.133 kPa], [2 L/s, 0 kPa]]}\n",
		"  p: {type: pump, from: low, to: high, curve: [[30 L/min, 18.75 m], [3.6 m³/h, 15 mH2O]]}\n",
		"  p: {type: pump, from: low, to: high, curve: [[1 L/s, 15 m]]}\n",
		"  p: {type: pump, from: low, to: high, rate: 1 mL/s}\ntimeline: [{at: 0.5 s, thing: p, set: {curve: [[1 L/s, 15 m]]}}]\n",
		"  p: {type: lifter, from: low, to: high}\nrules: {devices: {lifter: {like: fan, phase: liquid, curve: [[1 L/s, 15 m]]}}}\n",
	} {
		wantWithin(t, play(t, "duration: 1 s\n"+probes+"things:\n"+reservoir("low", "0 m")+
			"  high: {type: tank, volume: 1e5 m³, height: 8 m, elevation: 0 m, liquid: {mix: water, depth: 7 m}, gas: "+dampAir+"}\n"+text), 0.002, flow, rise)
	}
}

func TestAGasViscositySetsALaminarFlow(t *testing.T) {
	run := play(t, yard+`duration: 5 s
rules: {substances: {argon: {gas_viscosity: 50 µPa s}}}
things:
  a: {type: tank, volume: 1000 m³, gas: {mix: argon, pressure: 100.1 kPa, temperature: 300 K}}
  b: {type: tank, volume: 1000 m³, gas: {mix: argon, pressure: 100 kPa, temperature: 300 K}}
  tube: {type: pipe, cells: [0, 0, 10, 0], from: a, to: b, diameter: 1 cm, material: inert, gas: {mix: argon, pressure: 100 kPa, temperature: 300 K}}
probes:
  speed: {pipe: [5, 0], read: speed}`)
	wantWithin(t, run, 0.005, 100*0.01*0.01/(32*50e-6*10)) // Hagen and Poiseuille
}

func TestATanksElevationCountsFromTheBottomOfASideView(t *testing.T) {
	run := play(t, "view: side\n"+yard+"duration: 1 s\nthings:\n"+reservoir("tower", "5 m")+`
  leg: {type: pipe, cells: [0, 2, 5, 2], from: tower, to: [5, 2], diameter: 25 mm, liquid: water, material: inert}
probes:
  flow: {thing: leg, read: volume_flow}`)
	wantWithin(t, run, 0.005, darcyFlow(7*waterDensity*gravity, 5, 0.025))
}

func TestAFullPipeStartsAtOneAtmosphere(t *testing.T) {
	run := start(t, parse(t, yard+`things:
  wet: {type: pipe, cells: [0, 0, 3, 0], diameter: 10 cm, liquid: water}
  plain: {type: pipe, cells: [0, 2, 3, 2], liquid: water}
  dry: {type: pipe, cells: [9, 0, 12, 0], diameter: 10 cm, gas: air}
probes:
  wet: {thing: wet, read: pressure}
  plain: {thing: plain, read: fill}
  dry: {thing: dry, read: moles}`, Options{}))
	wantWithin(t, run, 0.001, 101325, 1, 4*math.Pi/4*0.01/2.5*cellMoles)
}

func TestAModelsWallFollowsItsDiameter(t *testing.T) {
	run := start(t, parse(t, yard+`rules: {pipes: {tube: {like: pipe, diameter: 20 mm}}}
things:
  a: {type: tube, cells: [0, 0]}
  b: {type: pipe, cells: [2, 0], diameter: 20 mm}
  c: {type: tube, cells: [4, 0], diameter: 40 mm}
probes: {a: {thing: a, read: solid_mass}, b: {thing: b, read: solid_mass}, c: {thing: c, read: solid_mass}}`, Options{}))
	kilograms := 10 * 0.02 / math.Sqrt(0.008*4/math.Pi) // a plain pipe has 10 kg round 8 L
	wantLast(t, run, kilograms, kilograms, 2*kilograms)
}

func TestSensorsReadADepthAndAFlow(t *testing.T) {
	run := play(t, yard+"duration: 30 s\nthings:\n"+reservoir("store", "0 m")+`
  butt: {type: tank, volume: 100 L, height: 1 m}
  main: {type: pipe, cells: [0, 0, 4, 0], from: store, diameter: 25 mm, liquid: water, material: inert}
  fill: {type: pump, from: main, to: butt, rate: 1 L/s, when: {thing: butt, read: depth, below: 20 cm}}
  lamp: {type: load, power: 10 W, when: {thing: main, read: speed, above: 1 m/s}}
probes:
  depth: {thing: butt, read: depth}
  flow: {thing: main, read: mass_flow}
  lit: {thing: lamp, read: energy}`)
	wantWithin(t, run, 0.011, 0.2, 0, 10*20) // two ticks in 20 s
}

func TestATankBurstsAtItsBottomAndFailsTheRun(t *testing.T) {
	const tank = "duration: 1 s\nthings:\n" +
		"  butt: {type: tank, volume: 5 m³, height: 5 m, gas: {mix: air, humidity: 100 %%}, liquid: {mix: water, depth: 4 m}, limit: $limit%s}\n"
	bottom := 101325 + 4*waterDensity*gravity // 140.5 kPa
	if run := play(t, fmt.Sprintf(tank, "")+"params: {limit: 141 kPa}"); !run.Passed() {
		t.Errorf("it burst under its limit: %+v", run.AppendBursts(nil))
	}
	run := play(t, fmt.Sprintf(tank, "")+"params: {limit: 140 kPa}")
	bursts := run.AppendBursts(nil)
	if run.Passed() || len(bursts) != 1 || !run.AppendThings(nil)[0].Burst {
		t.Fatalf("passed %v, with %+v", run.Passed(), bursts)
	}
	if b := bursts[0]; b.Thing != "butt" || b.Line != 3 || !b.IsTank || !b.OffMap || b.Limit != 140e3 || math.Abs(b.Pressure/bottom-1) > 1e-3 {
		t.Errorf("got %+v", b)
	}
	run = play(t, fmt.Sprintf(tank, "")+"params: {limit: 140 kPa}\nallow: [bursting]\ntimeline: [{at: 0.5 s, thing: butt, mend: true}]")
	if !run.Passed() || run.AppendThings(nil)[0].Burst {
		t.Errorf("passed %v, with %+v", run.Passed(), run.AppendThings(nil))
	}
}

func TestMendingAPipeRestoresItsJoints(t *testing.T) {
	run := play(t, yard+`duration: 4 s
rules: {laws: {pumping: free}}
things:
  store: {type: tank, volume: 1000 m³, gas: air}
  a: {type: pipe, cells: [0, 0, 1, 0], from: store, to: b, material: inert}
  b: {type: pipe, cells: [5, 0, 6, 0], material: inert}
timeline:
  - {at: 0 s, thing: a, remove: true}
  - {at: 1 s, thing: a, mend: true}
probes: {b: {thing: b, read: pressure}}`)
	wantWithin(t, run, 0.001, 101325)
}

func TestBadPlumbingIsRefused(t *testing.T) {
	const pump, pipe = "x: {type: pump, from: [0, 0], to: [1, 0], curve: %s}", "x: {type: pipe, cells: [0, 0, 3, 0], %s}"
	const tank = "x: {type: tank, volume: 1 m³, %s}"
	for _, c := range []struct{ thing, keys, cause string }{
		{pump, "[]", "needs from 1 to 64 points"},
		{pump, "[2 L/s, 30 m]", "in brackets of its own"},
		{pump, "[[30 m, 2 L/s]]", "a volume flow is needed"},
		{pump, "[[2 L/s, 30]]", "needs a unit"},
		{pump, "[[0 L/s, 30 m]]", "a single point needs"},
		{pump, "[[2 L/s, 10 m], [1 L/s, 20 m]]", "1 L/s comes after 2 L/s"},
		{pump, "[[0 L/s, 1 bar], [1 L/s, 1 bar]]", "the head must fall"},
		{pump, "[[0 L/s, 1 bar], [1 L/s, -1 bar]]", "cannot be negative"},
		{"x: {type: valve, from: [0, 0], to: [1, 0], curve: %s}", "[[1 L/s, 1 m]]", "does not use this"},
		{pipe, "roughness: 1 mm", "needs `diameter`"},
		{pipe, "diameter: 1 cm, volume: 1 L", "follows from the pipe's `diameter`"},
		{pipe, "diameter: 1 cm, roughness: 5 mm", "more than a quarter"},
		{pipe, "diameter: 1 cm, packet: 1 kg", "a line carries packets"},
		{pipe, "from: nowhere", "nowhere"},
		{"x: {type: line, cells: [0, 0, 3, 0], %s}", "to: [5, 0]", "a line joins only another line"},
		{tank, "liquid: {mix: water, depth: 1 m}", "needs the tank's `height`"},
		{tank, "height: 1 m, liquid: {mix: water, depth: 2 m}", "more than the tank's `height`"},
		{tank, "}, y: {type: load, when: {thing: x, read: depth, above: 1 m}", "needs a `height`"},
		{pipe, "}, y: {type: load, when: {thing: x, read: speed, above: 1 m/s}", "only a pipe with a `diameter`"},
	} {
		_, err := Parse("test.yaml", []byte(yard+"things: {"+fmt.Sprintf(c.thing, c.keys)+"}"), Options{})
		wantError(t, err, 6, c.cause)
	}
}
