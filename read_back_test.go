package plenum_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// survives checks that something reads the same after a save and a load, and after a replay of the world's recording.
func survives[T any](t *testing.T, w *World, read func(*World) T) {
	t.Helper()
	same(t, "loaded", read(reloaded(w, LoadDef{})), read(w))
	same(t, "replayed", read(must(Replay(recorded(w), LoadDef{}, nil))), read(w))
}

func TestAHeaterReadsBackAndChanges(t *testing.T) {
	w := bench(WorldDef{}, 2, 2)
	ok(t, w.StartRecording(1))
	def := HeaterDef{Cells: []Pos{at(0, 1)}, Immersed: true, Power: 700, Target: 400, Name: "stove", Tag: 3}
	id, tank := must(w.AddHeater(def)), vessel(w, 1, Air())
	same(t, "as made", must2(w.Heater(id)), def)

	def = HeaterDef{Port: tank, Power: -100, Name: "cooler"}
	ok(t, w.SetHeater(id, def))
	same(t, "as changed", must2(w.Heater(id)), def)
	d := must2(w.Device(id))
	near(t, "its Power as a device", d.Power, -100, 0)
	d.Power = 250
	ok(t, w.SetDevice(id, d.DeviceDef))
	run(w, 2)
	near(t, "joules", ledgerLine(w, "cooler").Energy, 500, 1e-3)
	survives(t, w, func(w *World) HeaterDef { return must2(w.Heater(id)) })

	d.Rate = 1
	before := w.Hash()
	errs := []error{w.SetDevice(id, d.DeviceDef), w.SetHeater(id, HeaterDef{Power: 1}), w.SetSpring(id, SpringDef{})}
	if slices.Contains(errs, nil) || w.Hash() != before {
		t.Error("a bad change was taken")
	}
}

func TestASpringReadsBackAndChanges(t *testing.T) {
	build := func() (*World, DeviceID) {
		w := paint(WorldDef{Bounds: Box{Width: 3, Height: 1}}, func(Pos) Tile { return floorWith(Air()) })
		ok(t, w.StartRecording(1))
		return w, must(w.AddSpring(SpringDef{Cells: []Pos{at(0, 0), at(2, 0)}, Rate: 0.01, Temperature: 310, Drop: 0.0003, Seed: 5, Tag: 8}))
	}
	w, id := build()
	untouched, _ := build()
	run(w, 1)
	def := must2(w.Spring(id))
	near(t, "kelvin", def.Temperature, 310, 1e-6)
	same(t, "as made", def, SpringDef{
		Cells: []Pos{at(0, 0), at(2, 0)}, Rate: 0.01, Mix: Amounts{"water": 1}, Temperature: def.Temperature, Pressure: 1e6,
		Drop: 0.0003, Seed: def.Seed, Name: "rain", Tag: 8,
	})
	ok(t, w.SetSpring(id, def))
	run(w, 1)
	run(untouched, 2)
	same(t, "water, after setting what was read", field(w, LiquidMoles), field(untouched, LiquidMoles))

	def.Drop = 0
	ok(t, w.SetSpring(id, def))
	d := must2(w.Device(id))
	near(t, "its Rate as a device", d.Rate, 0.01, 0)
	d.Rate = 0.05
	ok(t, w.SetDevice(id, d.DeviceDef))
	w.Step()
	near(t, "m³/s", report(w, id).VolumeFlow, 0.05, 1e-9)
	survives(t, w, func(w *World) SpringDef { return must2(w.Spring(id)) })
}

func TestBodiesContainersAndBondsAreListedAndChange(t *testing.T) {
	w := bench(WorldDef{}, 2, 2)
	ok(t, w.StartRecording(1))
	ok(t, w.LayPipe(PipeDef{PipeFigures: PipeFigures{Material: "inert"}}, at(0, 0))) // its container is not listed
	tank := must(w.AddContainer(ContainerDef{Volume: 2, Gas: airAt(1e5, 300), Cells: []Pos{at(1, 1)}, Conductance: 4, Tag: 7}))
	same(t, "containers", w.AppendContainers(nil),
		[]Container{{ID: tank, ContainerDef: ContainerDef{Volume: 2, Cells: []Pos{at(1, 1)}, Conductance: 4, Tag: 7}}})
	halved := ContainerDef{Volume: 1, Conductance: 9, Tag: 8}
	ok(t, w.SetContainer(tank, halved))
	same(t, "the container", must2(w.Container(tank)).ContainerDef, halved)
	near(t, "Pa, by Boyle's law", w.Contents(tank).Pressure(), 2e5, 1e-3)

	hot := must(w.AddBody(BodyDef{HeatCapacity: 1000, Temperature: 400, Stored: 400, Tag: 1}))
	cold := must(w.AddBody(BodyDef{HeatCapacity: 1000, Temperature: 300}))
	same(t, "bodies", w.AppendBodies(nil), []Body{{hot, must2(w.Body(hot))}, {cold, must2(w.Body(cold))}})
	def := BondDef{Body: hot, Other: cold}
	bond := must(w.AddBond(def))
	same(t, "bonds", w.AppendBonds(nil), []Bond{{bond, def}})
	run(w, 1)
	near(t, "the tank's kelvin, with no bond", w.Contents(tank).Temperature(), 300, 1e-6)
	def = BondDef{Body: hot, Container: tank, Conductance: 50}
	ok(t, w.SetBond(bond, def))
	same(t, "the bond", must2(w.Bond(bond)).BondDef, def)
	capacity := w.Contents(tank).HeatCapacity()
	w.Step()
	near(t, "joules in a tick", (w.Contents(tank).Temperature()-300)*capacity, 50*100*0.1, 5)
	survives(t, w, func(w *World) []any { return []any{w.AppendContainers(nil), w.AppendBodies(nil), w.AppendBonds(nil)} })

	full := must(w.AddContainer(ContainerDef{Volume: 1, Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.8}}))
	network := ContainerID(must2(w.Pipe(pipe(0, 0))).Network)
	before := w.Hash()
	for want, err := range map[string]error{
		"do not fit":  w.SetContainer(full, ContainerDef{Volume: 0.5}),
		"give no Gas": w.SetContainer(full, ContainerDef{Volume: 1, Gas: Air()}),
		"belongs to":  w.SetContainer(network, halved),
		"never made":  w.SetBond(bond+1, def),
		"to itself":   w.SetBond(bond, BondDef{Body: hot, Other: hot}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || w.Hash() != before {
			t.Errorf("got %v, want %q and no change", err, want)
		}
	}
}

func TestWatchersFurnacesAndControlsAreListedAndChange(t *testing.T) {
	w := void(WorldDef{Rules: ruleSet("stationeers")})
	ok(t, w.StartRecording(1))
	tank := must(w.AddContainer(ContainerDef{Volume: 1, Gas: airAt(1e5, 300)}))
	other := must(w.AddContainer(ContainerDef{Volume: 1}))

	alarm := WatcherDef{Container: tank, Field: Pressure, Threshold: 2e5, Hysteresis: 10, Tag: 4}
	watcher := must(w.AddWatcher(alarm))
	same(t, "watchers", w.AppendWatchers(nil), []Watcher{{ID: watcher, WatcherDef: alarm}})
	run(w, 5)
	alarm.Threshold = 5e4
	ok(t, w.SetWatcher(watcher, alarm))
	w.Step()
	if events := w.Events(); len(events) != 1 || events[0].Kind != Rose || !must2(w.Watcher(watcher)).Above {
		t.Errorf("with a lower threshold: %v", events)
	}

	furnace, item := must(w.AddFurnace(FurnaceDef{Container: tank, Tag: 2})), w.Def().Rules.Items[0].Name
	same(t, "furnaces", w.AppendFurnaces(nil), []Furnace{{furnace, FurnaceDef{Container: tank, Name: "furnace", Tag: 2}}})
	ok(t, w.FeedFurnace(furnace, item, 5))
	pile := FurnaceDef{Container: other, Pile: true, Name: "heap"}
	ok(t, w.SetFurnace(furnace, pile))
	same(t, "the furnace", must2(w.Furnace(furnace)).FurnaceDef, pile)
	waiting, _ := w.FurnaceContents(furnace)
	same(t, "its items", waiting, Amounts{item: 5})

	sensor := Condition{Port: tank.Port(), Field: Temperature, Threshold: 350, Below: true, Hysteresis: 2}
	control := Control{
		When: &Condition{All: []Condition{{Any: []Condition{sensor, sensor}, Not: true}, sensor}},
		PID:  &PID{Port: other.Port(), Field: Pressure, Setpoint: 3, Lowers: true, P: 1, I: 2, D: 3},
	}
	free, pump := link(w, "pump", other.Port(), tank.Port(), DeviceFigures{}), link(w, "pump", tank.Port(), other.Port(), DeviceFigures{})
	ok(t, w.SetControl(pump, control))
	same(t, "controls", w.AppendControls(nil), []DeviceControl{{pump, control}})
	if _, has := w.Control(free); has {
		t.Error("a free device has a control")
	}
	survives(t, w, func(w *World) []any {
		return []any{w.AppendWatchers(nil), w.AppendFurnaces(nil), w.AppendControls(nil)}
	})
}

func TestAPipeReadsBackAndChanges(t *testing.T) {
	w := bench(WorldDef{}, 3, 1)
	ok(t, w.StartRecording(1))
	ok(t, w.LayPipe(PipeDef{Gas: airAt(1e6, room), PipeFigures: PipeFigures{Volume: 0.01}}, at(0, 0), at(2, 0)))
	run(w, 1)
	p := must2(w.Pipe(pipe(2, 0)))
	same(t, "its figures", [3]float64{p.Volume, p.Limit, p.Packet}, [3]float64{0.01, 5e6, 0})
	p.Volume, p.Limit = 0.04, 4e5
	ok(t, w.SetPipe(p))
	same(t, "the pipe", must2(w.Pipe(p.Port)), p)
	near(t, "Pa, by Boyle's law", w.Mixture(p.Port).Pressure(), 5e5, 50)
	w.Step()
	if events := w.Events(); len(events) == 0 || events[0].Kind != Burst || events[0].At != p.At {
		t.Errorf("past its new limit: %v", events)
	}
	survives(t, w, func(w *World) []Pipe { return w.AppendPipes(nil) })
	p.Packet = 1
	if w.SetPipe(p) == nil {
		t.Error("a network became a line")
	}
}

func listings(w *World) []any {
	return []any{
		w.AppendContainers(nil), w.AppendBodies(nil), w.AppendBonds(nil), w.AppendPipes(nil),
		w.AppendControls(nil), w.AppendFurnaces(nil), w.AppendWatchers(nil), w.Ledger(),
		w.AppendWires(nil), w.AppendCircuits(nil),
	}
}

func TestWhateverIsReadBackCanBeSetAgain(t *testing.T) {
	playerSeeds(t, 5, func(t *testing.T, seed uint64) {
		p := newPlayer(seed, 10, view{}, Settings{})
		p.play(25, func() {})
		addOneOfEverything(p)
		w := p.w
		ok(t, w.StartRecording(1))
		before := listings(w)
		set := func(err error) {
			t.Helper()
			if err != nil && !errors.Is(err, ErrNotFound) { // it may name a thing that has gone
				t.Error(err)
			}
		}
		for _, d := range w.AppendDevices(nil) {
			if d.Model != "unit" && d.Model != "custom" {
				set(w.SetDevice(d.ID, d.DeviceDef))
			}
		}
		for _, c := range w.AppendControls(nil) {
			set(w.SetControl(c.Device, c.Control))
		}
		for _, c := range w.AppendContainers(nil) {
			set(w.SetContainer(c.ID, c.ContainerDef))
		}
		for _, b := range w.AppendBodies(nil) {
			set(w.SetBody(b.ID, b.BodyDef))
		}
		for _, b := range w.AppendBonds(nil) {
			set(w.SetBond(b.ID, b.BondDef))
		}
		for _, pipe := range w.AppendPipes(nil) {
			set(w.SetPipe(pipe))
		}
		for _, wire := range w.AppendWires(nil) {
			set(w.SetWire(wire))
		}
		for _, f := range w.AppendFurnaces(nil) {
			set(w.SetFurnace(f.ID, f.FurnaceDef))
		}
		for _, watcher := range w.AppendWatchers(nil) {
			set(w.SetWatcher(watcher.ID, watcher.WatcherDef))
		}
		for n, after := range listings(w) {
			same(t, "afterwards", after, before[n])
		}
		p.play(5, func() {})
		sameWorlds(t, must(Replay(recorded(w), LoadDef{}, nil)), w)
	})
}

func TestSettingAPumpAgainDoesNotStartIt(t *testing.T) {
	w := must(NewWorld(WorldDef{}))
	supply, tank := vessel(w, 100, airAt(atm, room)), vessel(w, 0.1, Gas{})
	id := must(w.AddDevice(DeviceDef{Model: "pump", From: supply, To: tank, DeviceFigures: DeviceFigures{Target: 2e5, Hysteresis: 5e4}}))
	run(w, 10)
	must(w.Mixture(tank).Remove(Portion{Share: 0.1}))
	want := w.Mixture(tank).Moles()
	ok(t, w.SetDevice(id, device(w, id).DeviceDef))
	run(w, 10)
	near(t, "mol in the tank", w.Mixture(tank).Moles(), want, 0)
}

func TestARefusedChangeNamesItsField(t *testing.T) {
	w := buildOneOfEach(func(*oneOfEach) {})
	radiator := DeviceDef{Model: "radiator", From: pipe(0, 2)}
	add := func(change func(*DeviceDef)) error {
		def := radiator
		change(&def)
		return second(w.AddDevice(def))
	}
	set := func(id DeviceID, change func(*DeviceDef)) error {
		def := device(w, id).DeviceDef
		change(&def)
		return w.SetDevice(id, def)
	}
	pump, heater, built := w.AppendDevices(nil)[0].ID, w.AppendDevices(nil)[1].ID, must(w.AddDevice(radiator))
	line := w.AppendPipes(nil)[0]
	line.Packet = 1
	for argument, err := range map[string]error{
		"StartTemperature": set(pump, func(d *DeviceDef) { d.StartTemperature = math.NaN() }),
		"Surface":          add(func(d *DeviceDef) { d.Surface = Zero }),
		"Emissivity":       set(built, func(d *DeviceDef) { d.Emissivity = 0.123 }),
		"Target":           set(heater, func(d *DeviceDef) { d.Target = 300 }),
		"Packet":           w.SetPipe(line),
		"Liquid":           w.SetContainer(must(w.AddContainer(ContainerDef{Volume: 1})), ContainerDef{Volume: 1, Liquid: coolant(room)}),
	} {
		if bad, ok := errors.AsType[*ValueError](err); !ok || bad.Argument != argument || strings.Contains(err.Error(), "e-100") {
			t.Errorf("%s: %v", argument, err)
		}
	}
	ok(t, set(pump, func(d *DeviceDef) { d.Mass = Zero }))
}
