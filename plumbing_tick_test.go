package plenum_test

import (
	"fmt"
	"math"
	"testing"

	. "github.com/plenum/plenum"
)

func atShortAndLongTicks(t *testing.T, test func(t *testing.T, tick float64)) {
	t.Parallel()
	for _, tick := range []float64{0.05, 1, 10} {
		t.Run(fmt.Sprint(tick, " s"), func(t *testing.T) { test(t, tick) })
	}
}

// shed is a shut room of 4 by 4 cells from (2, 2), in the open air.
func shed(tick float64) *World {
	def := WorldDef{Bounds: Box{Width: 8, Height: 8}, Tick: tick, Rules: stateless("physical")}
	return paint(def, func(p Pos) Tile {
		switch min(p.X, p.Y, 7-p.X, 7-p.Y) {
		case 0:
			return Tile{Kind: Outside, Gas: Air()}
		case 1:
			return Tile{Kind: Wall}
		}
		return Tile{Gas: Air()}
	})
}

func TestAFanMeetsAVentOnItsCurve(t *testing.T) {
	atShortAndLongTicks(t, func(t *testing.T, tick float64) {
		const shutOff, runOut, area, density = 300, 0.5, 0.02, 1.204 // Pa, m³/s, m², kg/m³
		w := shed(tick)
		link(w, "pump", GasAt(at(0, 3)), GasAt(at(2, 3)), DeviceFigures{Curve: []CurvePoint{{Head: shutOff}, {Rate: runOut}}})
		link(w, "valve", GasAt(at(5, 4)), GasAt(at(7, 4)), DeviceFigures{Area: area})
		run(w, 40)
		resistance := density / (2 * 0.61 * area * 0.61 * area) // Pa for each (m³/s)²
		want := resistance * shutOff / (resistance + shutOff/(runOut*runOut))
		near(t, "Pa in the room", w.Gas(at(4, 3)).Pressure()-atm, want, 0.02*want)
	})
}

func TestARestingPipeCarriesTheHeadOfItsTank(t *testing.T) {
	atShortAndLongTicks(t, func(t *testing.T, tick float64) {
		const elevation, depth, weight = 5, 2, 997 * 9.80665 // m, m, N/m³
		w, water := shed(tick), Amounts{"water": 1}
		tower := must(w.AddContainer(ContainerDef{Volume: 100, Height: 2 * depth, Elevation: elevation, Gas: Air(), Liquid: Liquid{Mix: water, Fill: 0.5}}))
		ok(t, w.LayPipe(PipeDef{Liquid: Liquid{Mix: water, Fill: 1}, PipeFigures: PipeFigures{Diameter: 0.025}}, at(2, 2), at(5, 2)))
		link(w, "valve", tower.Port(), PipeAt(at(2, 2), 0), DeviceFigures{Area: 1e-3})
		run(w, 20)
		want := weight * (elevation + depth)
		near(t, "Pa at the far end", w.Mixture(PipeAt(at(5, 2), 0)).Pressure()-atm, want, 0.002*want)
		if !isPlumbingAtRest(w) {
			t.Error("it still flows")
		}
	})
}

func TestAFlushedPipePassesOnTheHeatOfItsHeater(t *testing.T) {
	atShortAndLongTicks(t, func(t *testing.T, tick float64) {
		const rate, watts, heatCapacity = 1e-3, 2e4, 997 * 4184 // m³/s, W, J/(m³·K)
		w, water := shed(tick), Amounts{"water": 1}
		supply := must(w.AddContainer(ContainerDef{Volume: 100, Gas: Air(), Liquid: Liquid{Mix: water, Fill: 0.5}})).Port()
		drum := vessel(w, 100, Air())
		ok(t, w.LayPipe(PipeDef{Liquid: Liquid{Mix: water, Fill: 1}, PipeFigures: PipeFigures{Material: "inert", Diameter: 0.03}}, at(2, 2), at(5, 2)))
		link(w, "pump", supply, PipeAt(at(2, 2), 0), DeviceFigures{Phase: LiquidPhase, Rate: rate})
		link(w, "valve", PipeAt(at(5, 2), 0), drum, DeviceFigures{Area: 1e-3})
		must(w.AddHeater(HeaterDef{Port: PipeAt(at(3, 2), 0), Power: watts}))
		run(w, 30)
		want := watts / (rate * heatCapacity)
		near(t, "K gained", w.Mixture(PipeAt(at(5, 2), 0)).Temperature()-room, want, 0.02*want)
	})
}

func TestAFlushedTankIsAsWarmAsWhatLeavesIt(t *testing.T) {
	atShortAndLongTicks(t, func(t *testing.T, tick float64) {
		const rate, watts, heatCapacity = 1e-3, 2e4, 997 * 4184 // m³/s, W, J/(m³·K)
		w, water := shed(tick), Amounts{"water": 1}
		supply := must(w.AddContainer(ContainerDef{Volume: 100, Gas: Air(), Liquid: Liquid{Mix: water, Fill: 0.5}})).Port()
		jacket := must(w.AddContainer(ContainerDef{Volume: 0.005, Gas: Air(), Liquid: Liquid{Mix: water, Fill: 1}}))
		link(w, "pump", supply, jacket.Port(), DeviceFigures{Phase: LiquidPhase, Rate: rate})
		link(w, "valve", jacket.Port(), vessel(w, 100, Air()), DeviceFigures{Area: 1e-3})
		must(w.AddHeater(HeaterDef{Port: jacket.Port(), Power: watts}))
		run(w, 60)
		want := watts / (rate * heatCapacity)
		near(t, "K gained", w.Contents(jacket).Temperature()-room, want, 0.02*want)
	})
}

func TestTheOpenAirTakesAllTheHeatThatAnExchangerPasses(t *testing.T) {
	atShortAndLongTicks(t, func(t *testing.T, tick float64) {
		const volume, conductance, excess, seconds = 200, 1e3, 50, 100 // m³, W/K, K
		capacity := 1.5 * atm * volume / (room + excess)               // J/K, of argon
		w := shed(tick)
		block := vessel(w, volume, pure("argon", atm, room+excess))
		link(w, "heat_exchanger", block, GasAt(at(0, 0)), DeviceFigures{Conductance: conductance})
		run(w, seconds)
		kelvin, _ := w.Sense(Temperature, block)
		near(t, "K left", kelvin-room, excess*math.Exp(-conductance*seconds/capacity), 0.01)
		balanced(t, w)
	})
}

func TestUnderOniWaterRunsIntoASteamRoomAtAnyPressure(t *testing.T) {
	const kilograms, seconds = 500, 6 // in each cell, which is 100 MPa
	def := WorldDef{Bounds: Box{Width: 3, Height: 2}, SideView: true, Rules: stateless("oni")}
	w := paint(def, func(Pos) Tile { return Tile{Gas: Gas{Mass: Amounts{"steam": kilograms}, Temperature: 430}} })
	supply := must(w.AddContainer(ContainerDef{Volume: 1, Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.5}})).Port()
	link(w, "liquid_vent", supply, GasAt(at(0, 0)), DeviceFigures{MassRate: 10})
	run(w, seconds)
	for x := range 3 {
		if w.Liquid(at(x, 1)).Mass() == 0 {
			t.Errorf("no water has reached column %d", x)
		}
	}
	near(t, "kg left", w.Mixture(supply).Mass(), 0.5*997-10*seconds, 2)
}
