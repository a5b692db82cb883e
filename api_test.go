package plenum_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

const airMoles = atm * cellV / (gasR * room)

func TestAWallPushesGasAndLiquidAside(t *testing.T) {
	wet := legend{'w': {Kind: Floor, Gas: Gas{Moles: Amounts{"oxygen": 90}}, Liquid: Liquid{Moles: Amounts{"water": 30}}}}
	w := draw(WorldDef{}, "#_# _w_ ###", wet)
	ok(t, w.SetTile(at(1, 1), Tile{Kind: Wall}))
	for _, p := range []Pos{at(1, 0), at(0, 1), at(2, 1)} {
		near(t, "gas", w.Gas(p).Moles(), 30, 1e-8)
		near(t, "liquid", w.Liquid(p).Moles(), 10, 1e-8)
	}
	// With nowhere to go, it waits in the wall.
	ok(t, w.SetTile(at(1, 0), Tile{Kind: Wall}))
	near(t, "moles in the world", w.Ledger().Now.Moles["oxygen"], 90, 0)
	ok(t, w.SetTile(at(1, 0), Tile{Kind: Floor}))
	near(t, "gas", w.Gas(at(1, 0)).Moles(), 30, 1e-8)
}

func TestDisplacedLiquidNeverOverfills(t *testing.T) {
	w := draw(WorldDef{}, "ww", legend{'w': {Kind: Floor, Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.8}}})
	ok(t, w.SetTile(Pos{}, Tile{Kind: Wall}))
	near(t, "fill beside the wall", value(w, Fill, at(1, 0)), 1, 1e-9)
	ok(t, w.SetTile(Pos{}, Tile{Kind: Floor}))
	near(t, "fill where it stood", value(w, Fill, Pos{}), 0.6, 1e-9)
	ok(t, w.SetTile(Pos{}, Tile{Kind: Floor, Vacuum: true}))
	near(t, "fill once emptied", value(w, Fill, Pos{}), 0, 0)
}

func TestDepthIsAlongGravity(t *testing.T) {
	for sideView, want := range map[bool]float64{false: 1.25, true: 0.5} {
		w := draw(WorldDef{SideView: sideView}, "w", legend{'w': {Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.5}}})
		near(t, "m", value(w, Depth, Pos{}), want, 1e-9)
	}
}

func TestEveryWayOfOpeningAHullIsABreach(t *testing.T) {
	for name, c := range map[string]struct {
		edit     func(w *World) error
		breaches int
	}{
		"digging the hull":        {func(w *World) error { return w.SetTile(at(1, 1), Tile{Kind: Floor}) }, 1},
		"cracking it":             {func(w *World) error { return w.SetTile(at(1, 1), Tile{Kind: Wall, Crack: 1e-4}) }, 1},
		"opening its door":        {func(w *World) error { return w.SetDoor(at(1, 0), true) }, 1},
		"opening an inner door":   {func(w *World) error { return w.SetDoor(at(3, 0), true) }, 0},
		"digging an inner wall":   {func(w *World) error { return w.SetTile(at(3, 1), Tile{Kind: Floor}) }, 0},
		"opening an airless room": {func(w *World) error { return w.SetDoor(at(5, 0), true) }, 1},
	} {
		w := draw(WorldDef{}, "~+.+.+_ ~#.#.#_", nil)
		w.Step()
		ok(t, c.edit(w))
		w.Step()
		if len(w.Events()) != c.breaches {
			t.Errorf("%s: %+v", name, w.Events())
		}
	}
}

func TestAHeaterSharesItsPowerAmongCellsThatCanTakeIt(t *testing.T) {
	w := draw(WorldDef{}, "#.#_", nil)
	must(w.AddHeater(HeaterDef{Cells: slices.Collect(w.Bounds().Cells()), Power: 1000}))
	run(w, 1)
	near(t, "J", ledgerLine(w, "heater").Energy, 1000, 1e-3)
}

func TestPortions(t *testing.T) {
	w := must(NewWorld(WorldDef{}))
	oxygen := must(w.Substance("oxygen"))
	full := ContainerDef{
		Volume: 2, Gas: Gas{Moles: Amounts{"oxygen": 20, "nitrogen": 60}, Temperature: 350},
		Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.5, Temperature: 350},
	}
	const water = 997.0034 / 0.01801527
	// The m³ of water gives by p/K, so the gas has V = 1 + p/K, with p·V = n·R·T.
	const modulus = 2e9
	space := (1 + math.Sqrt(1+4*80*gasR*350/modulus)) / 2
	for _, c := range []struct {
		portion       Portion
		moles, oxygen float64
	}{
		{Portion{}, 0, 0},
		{Portion{Share: 1}, 80 + water, 20},
		{Portion{Moles: 8, Phase: GasPhase}, 8, 2},
		{Portion{Moles: 1e9, Only: oxygen}, 20, 20},
		{Portion{Share: 0.25, Only: oxygen}, 5, 5},
		{Portion{Volume: space / 2, Phase: GasPhase}, 40, 10},
		{Portion{Volume: 0.1, Phase: LiquidPhase}, water / 10, 0},
		{Portion{Share: 1, Phase: IcePhase}, 0, 0},
	} {
		from, to := w.Contents(must(w.AddContainer(full))), w.Contents(must(w.AddContainer(ContainerDef{Volume: 3})))
		near(t, "Pa", from.Pressure(), 80*gasR*350/space, 1e-3)
		near(t, "moles moved", must(from.MoveTo(to, c.portion)), c.moles, 1e-6)
		near(t, "oxygen moved", to.MolesOf(oxygen), c.oxygen, 1e-6)
		near(t, "K", to.Temperature(), min(c.moles, 1)*350, 1e-4)
		balanced(t, w)
	}
}

func TestTheLedgerNamesEverySourceAndSink(t *testing.T) {
	w := draw(WorldDef{EdgeSpace: true}, "### #.# ###", nil)
	heater := must(w.AddHeater(HeaterDef{Cells: []Pos{at(1, 1)}, Power: 1000.123, Name: "start"}))
	run(w, 2)
	near(t, "W", report(w, heater).Power, 1000.123, 1e-3)
	ok(t, w.RemoveDevice(heater))
	ok(t, w.Gas(at(1, 1)).As("vent").AddGas(Gas{Mass: Amounts{"helium": 0.04002602}}))
	ok(t, w.SetTile(at(0, 1), Tile{}))
	run(w, 10)
	near(t, "moles at the start", total(w.Ledger().Start.Moles), airMoles, 1e-6)
	near(t, "J from the heater", ledgerLine(w, "start").Energy, 2000.246, 1e-4)
	near(t, "moles from the vent", ledgerLine(w, "vent").Moles["helium"], 10, 1e-8)
	near(t, "moles to space", total(ledgerLine(w, "space").Moles), -airMoles-10, 1e-3)
	balanced(t, w)
}

func TestHeatStopsAtVacuumAndAtAbsoluteZero(t *testing.T) {
	w := draw(WorldDef{Rules: stateless("physical")}, "_#.", nil)
	near(t, "J into vacuum", must(w.AddHeat(at(0, 0), 1e3)), 0, 0)
	held := w.Gas(at(2, 0)).HeatCapacity() * room
	near(t, "J taken", must(w.AddHeat(at(2, 0), -1e12)), -held, 1e-4*held)
	if kelvin := w.Gas(at(2, 0)).Temperature(); kelvin <= 0 {
		t.Errorf("%g K", kelvin)
	}
}

func TestLevelsShareAirOnlyThroughHoles(t *testing.T) {
	w := must(NewWorld(WorldDef{Bounds: Box{Width: 4, Height: 4, Levels: 3}, Rules: perfect(ruleSet("physical"))})) // so that pressure follows energy
	ok(t, w.SetTiles(w.Bounds(), []Tile{{Kind: Floor}}, nil))
	ok(t, w.SetTiles(Box{Width: 4, Height: 4}, []Tile{floorWith(Air())}, nil))
	ok(t, w.SetTile(Pos{X: 1, Y: 1, Z: 1}, Tile{Kind: Floor, Hole: true}))
	ok(t, w.SetTile(Pos{X: 2, Y: 2, Z: 2}, Tile{}))
	hatch := must(w.AddBarrier(BarrierDef{At: Pos{X: 2, Y: 2, Z: 2}, Side: Down}))
	w.Step()
	runUntil(t, w, 600, asleep(w))
	near(t, "Pa on the second level", w.Gas(Pos{Z: 1}).Pressure(), atm/2, 10)
	near(t, "Pa on the third", w.Gas(Pos{Z: 2}).Pressure(), 0, 0)
	ok(t, w.SetBarrierOpen(hatch, true))
	run(w, 60)
	near(t, "Pa on the third", w.Gas(Pos{Z: 2}).Pressure(), atm/3, 10)
}

func TestWallsReportThePressureAcrossThem(t *testing.T) {
	w := draw(WorldDef{}, "h#.+.##~", legend{'h': floorWith(airAt(3*atm, room))})
	for x, want := range map[int]float64{1: 2 * atm, 3: 0, 5: atm, 6: atm} {
		near(t, "Pa", value(w, WallPressure, at(x, 0)), want, 1e-3)
	}
	if _, has := w.Value(WallPressure, at(0, 0)); has {
		t.Error("a floor has a pressure across it")
	}
}

func TestEventsComeWhileCellsSleep(t *testing.T) {
	w := station(WorldDef{EdgeSpace: true}, 9, "")
	alarm := must(w.AddWatcher(WatcherDef{At: at(7, 7), Field: Pressure, Threshold: 102e3, Hysteresis: 1e3, Tag: 42}))
	crate := must(w.AddWatcher(WatcherDef{At: at(1, 4), Field: Push, Threshold: 1e3}))
	w.Step()
	var seen []Event
	step := func() { w.Step(); seen = append(seen, w.Events()...) }
	for range 200 {
		ok(t, w.Gas(at(4, 4)).AddGas(Gas{Moles: Amounts{"air": 0.3}}))
		step()
	}
	if len(seen) != 1 || seen[0].Kind != Rose || seen[0].Tag != 42 || seen[0].Watcher != alarm || w.Stats().AwakeCells > 0 {
		t.Fatalf("%+v with %+v", seen, w.Stats())
	}
	seen = nil
	ok(t, w.SetTile(at(0, 4), Tile{Kind: Outside}))
	for range 20 {
		step()
	}
	if seen[0] != (Event{Kind: Breached, At: at(1, 4)}) {
		t.Errorf("first came %+v", seen[0])
	}
	if !slices.ContainsFunc(seen, func(e Event) bool { return e.Kind == Pushed && e.Watcher == crate && e.X < -1e3 }) ||
		!slices.ContainsFunc(seen, func(e Event) bool { return e.Kind == Fell && e.Value <= 101e3 }) {
		t.Errorf("then came %+v", seen)
	}
}

func TestGrowingKeepsTheStateAndItsCoordinates(t *testing.T) {
	build := func() *World {
		return draw(WorldDef{Settings: Settings{NoSleep: true}}, "..__ s.__", legend{'s': {Kind: Wall, Material: "steel", Temperature: 900}})
	}
	grown, same := build(), build()
	run(grown, 0.2)
	ok(t, grown.Grow(Box{X: -40, Y: -3, Width: 1, Height: 1}))
	run(grown, 0.3)
	run(same, 0.5)
	got := make([]float64, same.Bounds().Len())
	ok(t, grown.Read(Pressure, same.Bounds(), got))
	if !slices.Equal(got, field(same, Pressure)) || grown.Bounds() != (Box{X: -40, Y: -3, Width: 44, Height: 5, Levels: 1}) {
		t.Errorf("%v in %+v, want %v", got, grown.Bounds(), field(same, Pressure))
	}
}

func TestReadsBeyondTheEdgeGiveZero(t *testing.T) {
	w := draw(WorldDef{}, ".o", legend{'o': floorWith(pure("oxygen", atm, room))})
	got := []float32{9, 9, 9, 9, 9, 9}
	ok(t, w.Read32(MainGas, Box{X: -1, Y: -1, Width: 3, Height: 2}, got))
	if want := []float32{0, 0, 0, 0, float32(must(w.Substance("nitrogen"))), float32(must(w.Substance("oxygen")))}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestManyGasesFlowTogether(t *testing.T) {
	rules, mix := ruleSet("physical"), Amounts{}
	for len(rules.Substances) < MaxSubstances {
		name := strings.Repeat("x", len(rules.Substances))
		rules.Substances, mix[name] = append(rules.Substances, SubstanceDef{Name: name, MolarMass: 0.03, GasHeatCapacity: 20}), 1
	}
	w := draw(WorldDef{Rules: rules}, "m_", legend{'m': floorWith(Gas{Moles: mix})})
	run(w, 10)
	near(t, "moles of the last", w.Gas(at(1, 0)).MolesOf(MaxSubstances), 0.5, 1e-3)
	balanced(t, w)
}

func second[T any](_ T, err error) error { return err }

func TestBadValuesAreRefusedByName(t *testing.T) {
	w := draw(WorldDef{MemoryLimit: 1 << 20}, ".#", nil)
	gone := must(w.AddContainer(ContainerDef{Volume: 1}))
	ok(t, w.RemoveContainer(gone))
	must(w.AddContainer(ContainerDef{Volume: 1}))
	before, nan, here := w.Hash(), math.NaN(), w.Gas(Pos{})
	twice := ruleSet("ss13")
	twice.Substances = append(twice.Substances, twice.Substances[0])
	for want, err := range map[string]error{
		"Tick must be":            second(NewWorld(WorldDef{Tick: nan})),
		"32768 a side":            second(NewWorld(WorldDef{Bounds: Box{Width: 1 << 30, Height: 1}})),
		"the limit is 4096 MiB":   second(NewWorld(WorldDef{Bounds: Box{Width: 8192, Height: 8192}})),
		"defined twice":           second(NewWorld(WorldDef{Rules: twice})),
		"the limit is 1 MiB":      w.Grow(Box{Width: 500, Height: 500}),
		"AirSpeed must be":        w.SetSettings(Settings{AirSpeed: 201}),
		`a kernel "mmx"`:          w.SetSettings(Settings{Kernel: "mmx"}),
		"(2, 0, 0): outside":      w.SetTile(at(2, 0), Tile{}),
		`no material "cheese"`:    w.SetTile(Pos{}, Tile{Kind: Wall, Material: "cheese"}),
		"a wall holds no gas":     w.SetTile(Pos{}, Tile{Kind: Wall, Gas: Air()}),
		"choice 1 is 7":           w.SetTiles(w.Bounds(), []Tile{{}}, []uint16{0, 7}),
		"has no door":             w.SetDoor(Pos{}, true),
		`no substance "oxygn"`:    here.AddGas(Gas{Moles: Amounts{"oxygn": 1}}),
		"oxygen must be":          here.AddGas(Gas{Moles: Amounts{"oxygen": nan}}),
		"Temperature must be":     here.AddGas(airAt(atm, -5)),
		"only one of Mix":         here.AddGas(Gas{Mix: Amounts{"air": 1}, Mass: Amounts{"air": 1}}),
		"can count exactly":       here.AddGas(airAt(1e15, room)),
		"do not fit":              here.AddLiquid(Liquid{Mix: Amounts{"water": 1}, Depth: 3}),
		"need Mix":                here.AddLiquid(Liquid{Depth: 1}),
		"is a wall":               w.Gas(at(1, 0)).AddGas(Air()),
		"heat must be":            second(here.AddHeat(math.Inf(1))),
		"Share must be":           second(here.Remove(Portion{Share: -1})),
		"removed, or never made":  second(here.MoveTo(w.Contents(gone), Portion{Share: 1})),
		"different worlds":        second(here.MoveTo(draw(WorldDef{}, "..", nil).Gas(at(1, 0)), Portion{Share: 1})),
		"room for 1 values":       w.Read(Pressure, w.Bounds(), make([]float64, 1)),
		"not a field":             w.Read(MolesOf(200), w.Bounds(), make([]float64, 2)),
		"Volume must be":          second(w.AddContainer(ContainerDef{})),
		"either Cells or":         second(w.AddHeater(HeaterDef{Power: 1})),
		"zero Mixture names noth": Mixture{}.AddGas(Air()),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if w.Hash() != before || !errors.Is(w.RemoveContainer(gone), ErrNotFound) {
		t.Error("a refusal changed the world, or a stale ID still works")
	}
}

func TestConcurrentReadersAgree(t *testing.T) {
	p := newPlayer(0, 20, view{}, Settings{})
	p.play(20, func() {})
	read := func() string {
		changed, _ := p.w.AppendChanged(nil, 1)
		all := []any{p.w.Hash(), p.w.Ledger(), p.w.Stats(), p.w.AppendRooms(nil), changed, p.w.Gas(Pos{}).Mass()}
		for _, f := range scalarFields {
			all = append(all, field(p.w, f))
		}
		return fmt.Sprint(all...)
	}
	other := make(chan string)
	go func() { other <- read() }()
	if read() != <-other {
		t.Error("two readers saw different worlds")
	}
}
