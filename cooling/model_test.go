package cooling

import (
	"math"
	"testing"
)

func TestTheDefaultUnit(t *testing.T) {
	u := must(New(Def{}))
	def, c, l := u.Save().Def, u.Coolant().Contents(), u.Lubricant().Contents()
	for what, pair := range map[string][2]float64{
		"kg": {def.Mass, 70}, "J/(kg·K)": {def.SpecificHeat, 100}, "target": {def.Target, zeroC + 60}, "overheat": {def.Overheat, zeroC + 100},
		"ml/s": {def.MaxFlow * 1e6, 5}, "step": {def.Step, 1}, "fans": {float64(len(def.Fans)), 1},
		"most RPM": {def.Fans[0].MaxSpeed * 60, 5000}, "least RPM": {def.Fans[0].MinSpeed * 60, 250}, "CFM": {def.Fans[0].MaxAirflow / CFM, 500},
		"L of coolant": {c.Coolant * 1e3, 1}, "kg of coolant": {c.Mass(), 1}, "J/K of coolant": {c.HeatCapacity(), 5000},
		"L of lubricant": {l.Lubricant * 1e3, 1}, "kg of lubricant": {l.Mass(), 0.9}, "J/K of lubricant": {l.HeatCapacity(), 2250},
		"J/(kg·K) of lubricant": {l.HeatCapacity() / l.Mass(), 2500}, "J/K in all": {u.StoredHeat() / 293.15, 7000 + 5000 + 2250},
	} {
		near(t, what, pair[0], pair[1], 1e-9)
	}
}

func TestFiveKilojoulesWarmTheBody(t *testing.T) {
	for _, idle := range []ReservoirDef{off, {Empty: true}} {
		u := loaded(Def{Temperature: zeroC + 70, Coolant: idle, Lubricant: idle}, 500)
		if account := must(u.Update(10, room)); account != (Account{Electrical: 5000}) {
			t.Errorf("with no fluids at work: %+v", account)
		}
		near(t, "K gained", celsius(u)-70, 0.7143, 5e-5)
	}
}

func TestBatteryLosses(t *testing.T) {
	for load, watts := range map[Load]float64{{Power: 100}: 100, {Discharge: 100}: 2, {Charge: 100}: 5, {300, 300, 1000}: 356} {
		u := must(New(Def{}))
		ok(t, u.SetLoad(load))
		near(t, "J", must(u.Update(2.5, room)).Electrical, 2.5*watts, 1e-12)
	}
}

func TestLubricantApproachesTheWeightedMean(t *testing.T) {
	for _, seconds := range []float64{1, 20, 500} {
		u := must(New(Def{Temperature: zeroC + 50, Lubricant: at(10, lubricant)}))
		must(u.Update(seconds, vacuum))
		equilibrium := (7000*50 + 2250*10.0) / 9250
		near(t, "body", celsius(u), 50+(equilibrium-50)*closes(0.05, seconds), 1e-10)
		near(t, "lubricant", u.Lubricant().Contents().Temperature-zeroC, 10+(equilibrium-10)*closes(0.05, seconds), 1e-10)
	}
}

func TestPassiveLossScalesWithDensity(t *testing.T) {
	for _, share := range []float64{0, 0.25, 1, 3} {
		u := must(New(Def{Temperature: zeroC + 50}))
		account := must(u.Update(1, Ambient{Density: share * AirDensity}))
		near(t, "J", account.Passive, 2250*30*closes(0.01*share, 1), 1e-8)
		if status := u.Status(); account.Fans != 0 || status.Flow != 0 || status.Airflow != 0 {
			t.Errorf("below the target: %+v and %+v", account, status)
		}
	}
}

func TestLimitedAirFollowsTheTwoLumpSolution(t *testing.T) {
	for _, capacity := range []float64{1e-3, 20, 2100, 1e9} {
		u := must(New(Def{Temperature: zeroC + 50}))
		account := must(u.Update(1, Ambient{Density: AirDensity, HeatCapacity: capacity}))
		both := inSeries(2250, capacity)
		near(t, "J", account.Passive, both*30*closes(0.01*2250/both, 1), 1e-8)
	}
}

// A vast body stays at its temperature, and at 100 °C or more the pump is at full flow.
func hotPlate(degrees float64, def Def) *Unit {
	def.Mass, def.SpecificHeat, def.Temperature = 1e9, 1e9, zeroC+degrees
	return must(New(def))
}

func TestOnlyTheCoolantThatCirculatesTakesPart(t *testing.T) {
	for _, c := range []struct{ held, seconds, circulated float64 }{{1000, 10, 50}, {20, 10, 20}, {1000, 0.2, 1}} {
		u := hotPlate(100, Def{Step: c.seconds, Lubricant: off, Coolant: ReservoirDef{Contents: Fluid{Coolant: c.held * Millilitre, Temperature: zeroC + 25}}})
		must(u.Update(c.seconds, vacuum))
		near(t, "°C", u.Coolant().Contents().Temperature-zeroC, (c.circulated*100+(c.held-c.circulated)*25)/c.held, 1e-9)
	}
}

func TestMixing(t *testing.T) {
	r := must(New(Def{Coolant: ReservoirDef{Contents: Fluid{Coolant: 999 * Millilitre, Temperature: zeroC + 25}}})).Coolant()
	must(r.Fill(Fluid{Coolant: Millilitre, Temperature: zeroC + 100}))
	near(t, "°C", r.Contents().Temperature-zeroC, 25.075, 1e-9)
}

func TestAHundredMillilitresBufferLittle(t *testing.T) {
	rise := func(volume float64) float64 {
		u := hotPlate(100, Def{Lubricant: off, Coolant: ReservoirDef{Contents: Fluid{Coolant: volume, Temperature: zeroC}}})
		must(u.Update(60, vacuum))
		return u.Coolant().Contents().Temperature - zeroC
	}
	near(t, "K in 100 ml", rise(100*Millilitre), 100*(1-math.Pow(0.95, 60)), 1e-3)
	near(t, "K in a litre", rise(Litre), 100*(1-math.Pow(0.995, 60)), 1e-3)
}

func TestBlendsAreWeighted(t *testing.T) {
	for fluid, want := range map[Fluid]float64{
		{Coolant: 0.7, Other: 0.3}: 3800, {Coolant: 0.7, Organic: 0.3}: 0.76 * 5000, {Other: 1}: 1000,
		{Coolant: 0.9, Lubricant: 1}: (5000 + 2500) / 2,
	} {
		near(t, "J/(kg·K)", fluid.HeatCapacity()/fluid.Mass(), want, 1e-9)
	}
	taken := func(fluid Fluid) float64 {
		fluid.Temperature = zeroC + 20
		u := hotPlate(100, Def{Lubricant: off, Coolant: ReservoirDef{Contents: fluid}})
		must(u.Update(1, vacuum))
		return (u.Coolant().Contents().Temperature - fluid.Temperature) * fluid.HeatCapacity()
	}
	near(t, "share of the cooling", taken(Fluid{Coolant: 0.7 * Litre, Other: 0.3 * Litre})/taken(Fluid{Coolant: Litre}), 0.76, 1e-9)
}

func TestConductivities(t *testing.T) {
	near(t, "coolant, least", coolantConductivity(0), 5, 0)
	near(t, "coolant, most", coolantConductivity(1), 170, 0)
	for cfm, want := range map[float64]float64{1: 0.35, 10: 0.35, 25: 0.875, 500: 17.5, 2000: 70, 5000: 70} {
		near(t, "radiator", radiatorConductivity(cfm*CFM), want, 1e-12)
	}
}

func TestFansAddUpAndOnlyTheAirTheyMoveTakesPart(t *testing.T) {
	const seconds = 0.02 // short enough for the conductivities to show
	for fans, conductivity := range map[int]float64{1: 17.5, 2: 35, 4: 70, 9: 70} {
		for _, share := range []float64{0, 0.1, 1} {
			u := hotPlate(100, Def{Step: seconds, Fans: make([]FanDef, fans), Coolant: at(20, coolant)})
			account := must(u.Update(seconds, Ambient{Density: share * AirDensity}))
			gap := 80 * closes(170, seconds)
			near(t, "J", account.Fans, seconds*inSeries(25, share*float64(fans)*blownPerSecond)*gap*closes(conductivity, seconds), 1e-9)
			if share > 0 {
				near(t, "CFM", u.Status().Airflow/CFM, 500*float64(fans), 1e-9)
				near(t, "RPM", u.FanSpeed(fans-1)/RPM, 5000, 1e-9)
			}
		}
	}
}

func TestAirflowFollowsSpeed(t *testing.T) {
	// With no load and a long descent ahead, the boost alone sets the output.
	for degrees, rpm := range map[float64]float64{59: 0, 61: 250, 70: 1250, 80: 2500, 100: 5000} {
		u := must(New(Def{Mass: 1, Temperature: zeroC + degrees, Lubricant: off, Coolant: at(20, coolant)}))
		u.regulator.timeLeft = longestDescent
		must(u.Update(1, room))
		near(t, "output", u.Status().Output, max(degrees-60, 0)/40, 1e-9)
		near(t, "RPM", u.FanSpeed(0)/RPM, rpm, 1e-6)
		near(t, "CFM", u.Status().Airflow/CFM, rpm/10, 1e-6)
		near(t, "fans that are not there", u.FanSpeed(-1)+u.FanSpeed(1), 0, 0)
	}
}

func TestFluidLosses(t *testing.T) {
	const base = 5.0 / 10000 // ml/s
	for _, c := range []struct {
		kind          int
		degrees, want float64
	}{
		{coolant, 140, 5.5e-6}, {coolant, 0, base * 0.01}, {coolant, 80, base * 0.01}, {coolant, 200, base * 0.012}, {coolant, 400, base * 0.012},
		{lubricant, 0, base * 0.1}, {lubricant, 20, base * 0.1}, {lubricant, 60, base * 0.2}, {lubricant, 140, base * 0.4},
		{organic, 0, base}, {organic, 20, base}, {organic, 60, base * 2.5}, {organic, 100, base * 4},
		{other, 20, base * 0.1}, {other, 100, base * 0.3},
	} {
		fluid := at(c.degrees, c.kind).Contents
		perMillilitre := fluid.lump().heat() / 1000
		near(t, "J", fluid.wear(5*Millilitre), c.want*perMillilitre, 1e-12)
		near(t, "ml lost", (Litre-fluid.Volume())/Millilitre, c.want, 1e-12)
	}
	blend := Fluid{Coolant: 0.75 * Litre, Organic: 0.25 * Litre, Temperature: zeroC}
	blend.wear(5 * Millilitre)
	near(t, "ml of coolant", 750-blend.Coolant/Millilitre, 0.75*base*0.01, 1e-12)
	near(t, "ml of organic", 250-blend.Organic/Millilitre, 0.25*base, 1e-12)
}

func TestBothReservoirsWearWhileThePumpRuns(t *testing.T) {
	u := hotPlate(140, Def{Coolant: at(139.99999, coolant)})
	must(u.Update(1, vacuum))
	near(t, "ml of coolant", 1000-u.Coolant().Contents().Volume()/Millilitre, 5.5e-6, 1e-12)
	near(t, "ml of lubricant", 1000-u.Lubricant().Contents().Volume()/Millilitre, 2e-4, 1e-12)
	near(t, "J lost at rest", must(must(New(Def{})).Update(3600, room)).LostFluid, 0, 0)
}

func TestFillDrainAndFilter(t *testing.T) {
	u := must(New(Def{}))
	r, before := u.Coolant(), u.StoredHeat()
	drained := must(r.Drain(0.3 * Litre))
	near(t, "J drained", before-u.StoredHeat(), 1500*293.15, 1e-8)
	near(t, "J/K drained", drained.HeatCapacity(), 1500, 1e-9)

	rest := must(r.Fill(Fluid{Organic: 0.2 * Litre, Other: 0.4 * Litre, Temperature: 400}))
	near(t, "L of organic left over", rest.Organic/Litre, 0.1, 1e-12)
	near(t, "L left over", rest.Volume()/Litre, 0.3, 1e-12)
	mixed := (3500*293.15 + 300*400) / 3800
	near(t, "K", r.Contents().Temperature, mixed, 1e-10)

	waste := r.Filter()
	near(t, "L filtered out", (waste.Organic+waste.Other)/Litre, 0.3, 1e-12)
	near(t, "coolant filtered out", waste.Coolant, 0, 0)
	near(t, "K of the waste", waste.Temperature, mixed, 1e-10)
	near(t, "L kept", r.Contents().Volume()/Litre, 0.7, 1e-12)

	must(r.Drain(math.Inf(1)))
	near(t, "L when emptied", r.Contents().Volume(), 0, 0)
	must(r.Fill(Fluid{Coolant: Millilitre, Temperature: 250}))
	near(t, "K when refilled", r.Contents().Temperature, 250, 0)
	near(t, "L filtered from pure lubricant", u.Lubricant().Filter().Volume(), 0, 0)
}

type sensor struct{ Part }

func TestComponentsTradeHeatWithTheBody(t *testing.T) {
	u := must(New(Def{Temperature: 300, Coolant: off, Lubricant: off}))
	hot, before := &sensor{Part{Mass: 2, SpecificHeat: 500, Temperature: 380, Conductivity: 0.2}}, u.StoredHeat()
	ok(t, u.Attach(hot))
	near(t, "J attached", u.StoredHeat()-before, 380e3, 1e-8)
	must(u.Update(7, room))
	near(t, "K of the part", hot.Temperature, 380-70*closes(0.2, 7), 1e-10)
	near(t, "K of the body", u.Status().Temperature, 300+10*closes(0.2, 7), 1e-10)
	if !u.Detach(hot) || u.Detach(hot) {
		t.Error("a component detaches once")
	}

	u = must(New(Def{Temperature: 300, Coolant: off, Lubricant: off}))
	motor := &Part{Mass: 10, Power: 80}
	ok(t, u.Attach(motor))
	near(t, "K when attached", motor.Temperature, 300, 0)
	near(t, "J", must(u.Update(100, room)).Electrical, 8000, 1e-9)
	near(t, "mean K", (1000*motor.Temperature+7000*u.Status().Temperature)/8000, 301, 1e-10)
}
