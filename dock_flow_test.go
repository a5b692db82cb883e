package plenum_test

import (
	"fmt"
	"math"
	"testing"

	. "github.com/plenum/plenum"
)

var dockTicks = []float64{0.01, 0.1, 1, 10}

// hall is a square room with inert walls, and a shut hatch in each of its east and west walls.
func hall(def WorldDef, side int, gas Gas) *World {
	def.Bounds, def.EdgeSpace = Box{Width: side + 2, Height: side + 2}, true
	return paint(def, func(p Pos) Tile {
		switch isEnd := p.X == 0 || p.X > side; {
		case isEnd && p.Y == 1:
			return Tile{Kind: Door, Material: "inert", Gas: gas}
		case isEnd || p.Y == 0 || p.Y > side:
			return Tile{Kind: Wall, Material: "inert"}
		}
		return Tile{Kind: Floor, Material: "inert", Gas: gas}
	})
}

// dockHalls joins the east hatch of one to the west hatch of another, and opens both.
func dockHalls(t *testing.T, a, b *World) *Docking {
	east := at(a.Bounds().Width-1, 1)
	d := must(Dock(a, b, DockDef{Faces: []DockFace{{A: east, SideA: East, B: at(0, 1), SideB: West}}}))
	ok(t, a.SetDoor(east, true))
	ok(t, b.SetDoor(at(0, 1), true))
	return d
}

const argonGamma, argonMass = 5.0 / 3, 0.039948

// chokedLeft returns the share of some m³ of argon that is left after some seconds of choked, adiabatic flow through some effective m².
func chokedLeft(volume, area, seconds float64) float64 {
	const gamma = argonGamma
	speed := math.Sqrt(gamma*gasR*room/argonMass) * math.Pow(2/(gamma+1), (gamma+1)/(2*(gamma-1)))
	return math.Pow(1+(gamma-1)/2*speed*area/volume*seconds, -2/(gamma-1))
}

// eachDockTick runs a test with the definition of a world whose gases do not mix by themselves.
func eachDockTick(t *testing.T, name string, test func(t *testing.T, def WorldDef)) {
	for _, tick := range dockTicks {
		t.Run(fmt.Sprint(name, tick), func(t *testing.T) {
			test(t, WorldDef{Tick: tick, Rules: stateless("physical"), Settings: Settings{Mixing: 1e-9}})
		})
	}
}

// narrow leaves only some m² of a hall's east hatch.
func narrow(w *World, gap float64) {
	must(w.AddBarrier(BarrierDef{At: at(w.Bounds().Width-1, 1), Side: East, Gap: gap}))
}

func hallVolume(side int) float64 { return float64(side*side+1) * cellV }

func TestARoomBlowsDownAcrossADockAtAnyTick(t *testing.T) {
	const seconds = 10
	for _, c := range []struct {
		name      string
		sides     [2]int
		gap, area float64 // m²; that times its discharge coefficient and the pace
		speed     float64
		isVented  bool
	}{
		{"a gap", [2]int{8, 16}, 0.05, 0.61 * 0.05, Sonic, false},
		{"a gap to a small room that is open to space", [2]int{8, 2}, 0.05, 0.61 * 0.05, Sonic, true},
		{"a hatch", [2]int{40, 100}, 0, 0.7 * cellV, Sonic, false},
		{"a hatch in slow motion", [2]int{8, 16}, 0, 0.7 * cellV * 0.02, 0.02 * Sonic, false},
	} {
		eachDockTick(t, c.name, func(t *testing.T, def WorldDef) {
			def.Settings.AirSpeed = c.speed
			a, b := hall(def, c.sides[0], pure("argon", atm, room)), hall(def, c.sides[1], Gas{})
			if c.gap > 0 {
				narrow(a, c.gap)
			}
			ok(t, b.SetDoor(at(c.sides[1]+1, 1), c.isVented))
			runDocked(a, b, dockHalls(t, a, b), int(math.Round(seconds/def.Tick)))
			crossed, volume := ledgersAgree(t, a, b), hallVolume(c.sides[0])
			left := chokedLeft(volume, c.area, seconds)
			want := atm * volume / (gasR * room) * (1 - left)
			near(t, "the moles that crossed", crossed.Moles["argon"], want, 0.02*want)
			want = atm * volume / (argonGamma - 1) * (1 - math.Pow(left, argonGamma))
			near(t, "the energy that crossed", crossed.Energy, want, 0.02*want)
		})
	}
}

// Under a slight difference, q = Cd·A·√(2·Δp/ρ), so √Δp falls at a steady rate until it is 0.
func TestASlightPressureEvensOutAcrossADockByTheOrificeLaw(t *testing.T) {
	const side, gap, excess, seconds = 8, 0.002, 500.0, 10
	eachDockTick(t, "", func(t *testing.T, def WorldDef) {
		a, b := hall(def, side, pure("argon", atm+excess, room)), hall(def, side, pure("argon", atm, room))
		narrow(a, gap)
		d := dockHalls(t, a, b)
		stiffness := 2 * argonGamma * atm / hallVolume(side) // Pa for each m³ that crosses
		root := math.Sqrt(excess) - seconds*stiffness/2*0.61*gap*math.Sqrt(2*gasR*room/(atm*argonMass))
		for _, pascals := range []float64{excess - root*root, excess} { // after 10 s, and 20
			runDocked(a, b, d, int(math.Round(seconds/def.Tick)))
			want := pascals / stiffness * atm / (gasR * room)
			near(t, "the moles that crossed", ledgersAgree(t, a, b).Moles["argon"], want, 0.02*want)
		}
	})
}

func TestGasesMixAcrossADockAtAnyTick(t *testing.T) {
	const side, seconds, speed = 4, 10, 2
	eachDockTick(t, "", func(t *testing.T, def WorldDef) {
		def.Settings.Mixing, def.Settings.NoLayering = speed, true
		a, b := hall(def, side, pure("oxygen", atm, room)), hall(def, side, pure("nitrogen", atm, room))
		narrow(a, 0.05)
		runDocked(a, b, dockHalls(t, a, b), int(math.Round(seconds/def.Tick)))
		volume := hallVolume(side)
		want := atm * volume / (gasR * room) / 2 * (1 - math.Exp(-2*speed*0.05*seconds/volume))
		near(t, "the oxygen that crossed", ledgerLine(b, "dock").Moles["oxygen"], want, 0.02*want)
	})
}

func TestRoomsInARowEvenOutAcrossADockAndSleep(t *testing.T) {
	for _, tick := range dockTicks[1:] {
		def, plan := WorldDef{Tick: tick, EdgeSpace: true}, "########### #..#...#..# +..+...+..+ #..#...#..# ###########"
		a, b := draw(def, plan, legend{'.': floorWith(airAt(1.2*atm, room))}), draw(def, plan, legend{'.': floorWith(Air())})
		d := must(Dock(a, b, DockDef{Faces: []DockFace{{A: at(10, 2), SideA: East, B: at(0, 2), SideB: West}}}))
		ok(t, a.SetDoors([]Pos{at(3, 2), at(7, 2), at(10, 2)}, true))
		ok(t, b.SetDoors([]Pos{at(0, 2), at(3, 2), at(7, 2)}, true))
		runDocked(a, b, d, int(10/tick))
		near(t, "the pressure at the far end", b.Gas(at(9, 1)).Pressure(), a.Gas(at(1, 1)).Pressure(), 0.002*atm)
		runDocked(a, b, d, int(3000/tick))
		ledgersAgree(t, a, b)
		if awake := a.Stats().AwakeCells + b.Stats().AwakeCells; awake > 0 {
			t.Errorf("at a tick of %g s, %d cells are awake", tick, awake)
		}
	}
}

func TestGasCrossesADockUnderEveryRuleSet(t *testing.T) {
	for _, name := range []string{"physical", "stationeers", "ss13", "oni"} {
		a, b := ship(floorWith(pure("oxygen", atm, room)), ruleSet(name)), ship(Tile{Kind: Floor}, ruleSet(name))
		d := must(Dock(a, b, DockDef{Faces: hatches}))
		openHatches(t, a, b)
		before := 9*a.Gas(at(2, 2)).Moles() + a.Gas(at(4, 2)).Moles()
		runDocked(a, b, d, 6000)
		near(t, name+": the oxygen that crossed", ledgersAgree(t, a, b).Moles["oxygen"], before/2, 0.01*before)
	}
}

// A rigid room that is filled from a reservoir gains its enthalpy, so it ends with 1/γ of the moles that the reservoir's temperature would give.
func TestTheOpenAirFillsARoomAcrossADock(t *testing.T) {
	const side, pascals = 60, 10 * atm
	for _, tick := range dockTicks[1:] {
		def := WorldDef{Tick: tick, Rules: stateless("physical"), Settings: Settings{Mixing: 1e-9}}
		gas := pure("argon", pascals, room)
		a, b := hall(def, 2, gas), hall(def, side, Gas{})
		ok(t, a.SetTile(at(0, 1), Tile{Kind: Outside, Gas: gas}))
		ok(t, a.StartRecording(1))
		d := dockHalls(t, a, b)
		runDocked(a, b, d, int(60/tick))
		want := pascals * hallVolume(side) / (argonGamma * gasR * room)
		near(t, fmt.Sprint("the moles at a tick of ", tick), ledgersAgree(t, a, b).Moles["argon"], want, 0.02*want)
		sameWorlds(t, must(Replay(recorded(a), LoadDef{}, nil)), a)
	}
}
