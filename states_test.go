package plenum_test

import (
	"encoding/csv"
	"math"
	"os"
	"slices"
	"strconv"
	"testing"

	. "github.com/plenum/plenum"
)

// reference reads a table of the shared material: for each row, its first column and its figures by heading.
func reference(t *testing.T, name string) (names []string, rows []map[string]float64) {
	file, err := os.Open("../shared/reference/" + name)
	if err != nil {
		t.Skip("the shared reference tables are absent")
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comment = '#'
	lines := must(reader.ReadAll())
	for _, line := range lines[1:] {
		row := map[string]float64{}
		for n, text := range line {
			row[lines[0][n]], _ = strconv.ParseFloat(text, 64)
		}
		names, rows = append(names, line[0]), append(rows, row)
	}
	return names, rows
}

func substanceDef(name string) SubstanceDef {
	list := ruleSet("physical").Substances
	return list[slices.IndexFunc(list, func(s SubstanceDef) bool { return s.Name == name })]
}

func tank(w *World, def ContainerDef) Mixture { return w.Contents(must(w.AddContainer(def))) }

func reading(m Mixture, f Field) float64 {
	v, _ := m.Value(f)
	return v
}

func TestASealedTankSettlesAtSaturation(t *testing.T) {
	names, rows := reference(t, "saturation.csv")
	w, worst := must(NewWorld(WorldDef{Tick: 1})), 0.0
	for n, row := range rows {
		if row["T_K"] > 0.9*substanceDef(names[n]).CriticalTemperature {
			continue
		}
		id := must(w.AddContainer(ContainerDef{Volume: 1, Liquid: Liquid{Mix: Amounts{names[n]: 1}, Fill: 0.5, Temperature: row["T_K"]}}))
		m := w.Contents(id)
		for range 30 { // put back what evaporation takes, to end at the row's temperature
			w.Step()
			must(m.AddHeat((row["T_K"] - m.Temperature()) * m.HeatCapacity()))
		}
		worst = max(worst, math.Abs(m.Pressure()/row["Psat_Pa"]-1))
		near(t, names[n]+": Pa", m.Pressure(), row["Psat_Pa"], 0.03*row["Psat_Pa"])
		ok(t, w.RemoveContainer(id))
	}
	t.Logf("at worst %.2f %% off", 100*worst)
	balanced(t, w)
}

// These are from steam tables, and are not among the rows that the curves were fitted to.
func TestWaterAndIceAtOtherTemperatures(t *testing.T) {
	w := must(NewWorld(WorldDef{}))
	for kelvin, want := range map[float64]float64{253.15: 103.3, 293.15: 2339, 323.15: 12352, 423.15: 476160, 573.15: 8587900} {
		got, _ := w.SaturationPressure(must(w.Substance("water")), kelvin)
		near(t, "Pa", got, want, 0.01*want)
	}
	dryIce, _ := w.SaturationPressure(must(w.Substance("carbon_dioxide")), 194.7)
	near(t, "Pa over dry ice", dryIce, atm, 0.05*atm)
}

func TestLatentHeatAtTheBoilingPoint(t *testing.T) {
	names, rows := reference(t, "fluids.csv")
	for n, row := range rows {
		kelvin := row["T_boil_K"]
		if kelvin == 0 {
			continue
		}
		w := must(NewWorld(WorldDef{Tick: 1}))
		m, heat := tank(w, ContainerDef{Volume: 1, Liquid: Liquid{Mix: Amounts{names[n]: 1}, Fill: 0.1, Temperature: kelvin}}), 0.0
		for range 40 {
			w.Step()
			heat += must(m.AddHeat((kelvin - m.Temperature()) * m.HeatCapacity()))
		}
		want := row["latent_boil_J_kg"] * row["molar_mass_kg_mol"]
		near(t, names[n]+": J/mol", heat/reading(m, Moles)+gasR*kelvin, want, 0.002*want)
	}
}

func TestIceHoldsAtItsMeltingPoint(t *testing.T) {
	ice := Liquid{Mass: Amounts{"water": 1}, Temperature: 263, Frozen: true}
	for _, inCell := range []bool{false, true} {
		w := draw(WorldDef{Settings: Settings{BoilSpeed: 1}, CellWidth: 0.2, CellHeight: 0.1}, "i", legend{'i': {Kind: Floor, Liquid: ice}})
		m := w.Liquid(Pos{})
		if !inCell {
			m = tank(w, ContainerDef{Volume: 0.002, Liquid: ice})
		}
		held := 0.0
		for m.Temperature() < 280 {
			must(m.AddHeat(100))
			if w.Step(); math.Abs(m.Temperature()-273.16) < 0.02 {
				held += 0.1
			}
		}
		near(t, "seconds at 1 kW", held, 334, 2)
		balanced(t, w)
	}
}

func TestIceToSteamAndBackNetsNoHeat(t *testing.T) {
	w := must(NewWorld(WorldDef{Tick: 4}))
	m := tank(w, ContainerDef{Volume: 1, Liquid: Liquid{Mass: Amounts{"water": 1}, Temperature: 230, Frozen: true}})
	bringTo := func(kelvin float64) (heat float64) {
		for w.Step(); math.Abs(m.Temperature()-kelvin) > 1e-6; w.Step() {
			heat += must(m.AddHeat((kelvin - m.Temperature()) * m.HeatCapacity()))
		}
		return heat
	}
	bringTo(230)
	net, once := 0.0, 0.0
	for range 100 {
		if once = bringTo(450); reading(m, LiquidMoles) > 0 {
			t.Fatal("some did not boil")
		}
		if net += once + bringTo(230); reading(m, IceMoles) < 0.999*m.Moles() {
			t.Fatal("some did not freeze")
		}
	}
	near(t, "J to make steam", once, (2620+417)*kJ, 30*kJ) // from steam tables
	near(t, "net J", net, 0, 1)
	balanced(t, w)
}

func TestALiquidGivenBelowItsMeltingPointIsIce(t *testing.T) {
	for kelvin, ice := range map[float64]float64{100: 10, 263: 10, 273.15: 0} {
		w := must(NewWorld(WorldDef{}))
		m := tank(w, ContainerDef{Volume: 1e-3, Liquid: Liquid{Moles: Amounts{"water": 10}, Temperature: kelvin}})
		run(w, 1)
		near(t, "moles of ice", reading(m, IceMoles), ice, 0.01)
		near(t, "K", m.Temperature(), kelvin, 0.05)
	}
}

func TestATankWarmsSteadilyThroughItsCriticalPoint(t *testing.T) {
	w := must(NewWorld(WorldDef{}))
	m := tank(w, ContainerDef{Volume: 0.01, Liquid: Liquid{Mass: Amounts{"water": 5}, Temperature: 600}})
	run(w, 10)
	for was := m.Temperature(); was < 800; was = m.Temperature() {
		must(m.AddHeat(1000))
		if w.Step(); m.Temperature() < was-0.01 {
			t.Fatalf("it fell from %g to %g K", was, m.Temperature())
		}
	}
	near(t, "moles of liquid", reading(m, LiquidMoles), 0, 0)
}

func TestVapourIsNoHotterThanItsLiquid(t *testing.T) {
	for _, tick := range []float64{0.1, 10} {
		w := draw(WorldDef{Tick: tick}, "w", legend{'w': {Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.3, Temperature: 450}}})
		for w.Time() < 60 {
			if w.Step(); w.Gas(Pos{}).Temperature() > 451 {
				t.Fatalf("%g K", w.Gas(Pos{}).Temperature())
			}
		}
		want, _ := w.SaturationPressure(must(w.Substance("water")), w.Liquid(Pos{}).Temperature())
		near(t, "Pa", w.Gas(Pos{}).Pressure(), want, 0.01*want)
	}
}

func TestAPuddleDriesAndRaisesTheHumidity(t *testing.T) {
	w := station(WorldDef{Tick: 4}, 9, "steel")
	ok(t, w.Liquid(at(4, 4)).AddLiquid(Liquid{Mass: Amounts{"water": 0.5}}))
	seconds := runUntil(t, w, 86400, func() bool { return w.Liquid(at(4, 4)).Moles() == 0 })
	const saturated = 0.0173 // kg/m³ at 20 °C
	near(t, "humidity", value(w, Humidity, at(1, 1)), 0.5/(49*cellV)/saturated, 0.02)
	if t.Logf("dry after %.1f h", seconds/3600); w.WhyAwake(at(1, 1)) > Conducting || seconds < 1800 {
		t.Errorf("the room is %v", w.WhyAwake(at(1, 1)))
	}
	balanced(t, w)
}

func TestAPondStopsAtSaturation(t *testing.T) {
	w := draw(WorldDef{Tick: 4}, "pp", legend{'p': {Kind: Floor, Gas: Air(), Liquid: Liquid{Mix: Amounts{"water": 1}, Depth: 0.5}}})
	run(w, 4*3600)
	near(t, "humidity", value(w, Humidity, Pos{}), 1, 0.002)
}

func TestDewAndFrostFormOnlyOnColdWalls(t *testing.T) {
	humid := Gas{Mix: Amounts{"air": 0.985, "water": 0.015}, Pressure: atm} // its dew point is 13 °C
	for kelvin, want := range map[float64][2]bool{288: {false, false}, 278: {true, false}, 250: {true, true}} {
		w := draw(WorldDef{}, "chhh", legend{'h': floorWith(humid), 'c': {Kind: Wall, Material: "copper", Temperature: kelvin}})
		run(w, 30)
		if got := [2]bool{value(w, LiquidMoles, at(1, 0)) > 0, value(w, IceMoles, at(1, 0)) > 0}; got != want || value(w, LiquidMoles, at(3, 0)) > 0 {
			t.Errorf("at %g K, wet and icy: %v", kelvin, got)
		}
		balanced(t, w)
	}
}

// rim keeps a puddle in its cell.
var rim = Tile{Kind: Floor, Gas: Air(), Elevation: 0.1}

func TestWaterBoilsAndThenFreezesInABreach(t *testing.T) {
	w := draw(WorldDef{}, "wr#~", legend{'r': rim, 'w': {Kind: Floor, Gas: Air(), Liquid: Liquid{Mass: Amounts{"water": 10}}}})
	run(w, 10)
	start := w.Liquid(Pos{}).Mass()
	ok(t, w.SetTile(at(2, 0), Tile{Kind: Outside}))
	runUntil(t, w, 600, func() bool { return value(w, IceMoles, Pos{}) == value(w, LiquidMoles, Pos{}) })
	// What boils away takes the heat of cooling to 0 °C and of freezing.
	want := 1 - math.Exp(-4.18*20/2400)*2400/(2400+334)
	near(t, "share lost", 1-w.Liquid(Pos{}).Mass()/start, want, 0.01)
	balanced(t, w)
}

func TestAnOpenPotBoilsAtOneHundredDegrees(t *testing.T) {
	w := draw(WorldDef{}, "wro", legend{'r': rim, 'w': {Kind: Floor, Gas: Air(), Liquid: Liquid{Mass: Amounts{"water": 20}, Temperature: 370}}, 'o': {Kind: Outside, Gas: Air()}})
	must(w.AddHeater(HeaterDef{Cells: []Pos{{}}, Immersed: true, Power: 50e3}))
	run(w, 100)
	near(t, "K", w.Liquid(Pos{}).Temperature(), 373.12, 0.5)
	near(t, "kg boiled", 20-w.Liquid(Pos{}).Mass(), (5e6-20*4182*3.12)/2.2565e6, 0.1)
}

func TestElementsChangePastTheirThresholds(t *testing.T) {
	type outcome struct {
		kind     TileKind
		material string
		fluid    string
		kg       float64
		kelvin   float64
		debris   map[string]float64
	}
	for name, c := range map[string]struct {
		tile Tile
		want outcome
	}{
		"within the overshoot": {liquidOf("water", 500, 375.4), outcome{fluid: "water", kg: 500, kelvin: 375.4}},
		"boiling":              {liquidOf("water", 500, 375.6), outcome{fluid: "steam", kg: 500, kelvin: 374.1}},
		"condensing":           {gasOf("steam", 20, 369.4), outcome{fluid: "water", kg: 20, kelvin: 370.9}},
		"with a by-product":    {liquidOf("salt_water", 100, 380), outcome{fluid: "steam", kg: 93, kelvin: 378.5, debris: map[string]float64{"salt": 7}}},
		"freezing to debris":   {liquidOf("water", 799, 269), outcome{debris: map[string]float64{"ice": 799}}},
		"freezing to a tile":   {liquidOf("water", 801, 269), outcome{kind: Wall, material: "ice", kg: 801, kelvin: 270.5}},
		"melting":              {solidOf("ice", 1000, 276), outcome{fluid: "water", kg: 1000, kelvin: 274.5}},
		"cooking":              {solidOf("dirt", 1000, 604), outcome{kind: Wall, material: "sand", kg: 1000, kelvin: 602.5}},
		"liquid to liquid":     {liquidOf("crude_oil", 700, 677), outcome{fluid: "petroleum", kg: 700, kelvin: 675.5}},
	} {
		w := draw(WorldDef{Rules: ruleSet("oni"), SideView: true}, "x", legend{'x': c.tile})
		w.Step()
		tile, main := w.Tile(Pos{}), Substance(max(value(w, MainGas, Pos{}), value(w, MainLiquid, Pos{})))
		if tile.Kind != c.want.kind || tile.Material != c.want.material || w.SubstanceName(main) != c.want.fluid {
			t.Errorf("%s: %+v with %q", name, tile, w.SubstanceName(main))
		}
		near(t, name+": kg", tile.Mass+w.Gas(Pos{}).Mass()+w.Liquid(Pos{}).Mass(), c.want.kg, 1e-6)
		near(t, name+": K", kelvinAt(w, Pos{}), c.want.kelvin, 1e-6)
		left := len(c.want.debris)
		for _, e := range w.Events() {
			if item, isBody := w.Body(e.Body); isBody {
				near(t, name+": kg of "+item.Material, item.Mass, c.want.debris[item.Material], 1e-6)
				left--
			}
		}
		if balanced(t, w); left != 0 {
			t.Errorf("%s: %+v", name, w.Events())
		}
	}
}

func TestTheJumpInEnergyIsBookedAndDebrisMelts(t *testing.T) {
	w := draw(WorldDef{Rules: ruleSet("oni")}, "x", legend{'x': {}})
	ice := must(w.AddBody(BodyDef{Material: "ice", Mass: 10, Temperature: 280}))
	w.Step()
	near(t, "kJ", ledgerLine(w, "changes of state").Energy/kJ, 10*(4.179*278.5-2.05*280), 1e-3)
	near(t, "kg of water", w.Liquid(Pos{}).Mass(), 10, 1e-6)
	if e := w.Events(); len(e) != 1 || e[0].Kind != SolidGone || e[0].Body != ice {
		t.Errorf("%+v", e)
	}
}
