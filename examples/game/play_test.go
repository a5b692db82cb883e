package main

import (
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/plenum/plenum"
)

var shots = flag.String("shots", "", "a folder for screenshots")

// A window shows the game of the test that is running, and does its bidding between frames.
type window struct {
	*game
	orders chan func()
}

var shown = window{&game{}, make(chan func())}

func (w window) Update() error {
	order, more := <-w.orders
	if !more {
		return ebiten.Termination
	}
	order()
	return nil
}

func TestMain(m *testing.M) {
	go func() {
		defer close(shown.orders)
		m.Run()
	}()
	shown.start(0)
	ebiten.SetWindowSize(screenWidth, screenHeight)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	check(ebiten.RunGame(shown))
}

// A script presses keys, as fast as the game can take them. Only some frames are drawn.
type script struct {
	*testing.T
	game
	frames int
}

func begin(t *testing.T, number int) *script {
	s := &script{T: t}
	s.game = game{level: loadLevel(levelFiles[number]), number: number}
	s.press(keys{enter: true})
	return s
}

func (s *script) press(k keys) {
	check(s.play(k))
	if s.frames++; s.frames%120 == 0 {
		s.show(func() {})
	}
}

// show draws the game as it stands, and then runs a function on the window's side.
func (s *script) show(then func()) {
	done := make(chan struct{})
	shown.orders <- func() { *shown.game = s.game }
	shown.orders <- func() { then(); close(done) }
	<-done
	// The window draws once more after that order, so leave it a world that is not changing.
	idle := make(chan struct{})
	shown.orders <- func() { *shown.game = still; close(idle) }
	<-idle
}

var still = game{level: loadLevel(levelFiles[0])}

func (s *script) shoot(name string) {
	picture := image.NewRGBA(image.Rect(0, 0, screenWidth, screenHeight))
	s.show(func() {
		screen := ebiten.NewImage(screenWidth, screenHeight)
		shown.Draw(screen)
		screen.ReadPixels(picture.Pix)
	})
	air := s.world.Gas(s.at.cell())
	s.Logf("%-10s %3.0f s: %3.0f kPa, %3.0f K, health %.2f, breath %.2f, %d fires", name, s.world.Time(), air.Pressure()/1000, air.Temperature(), s.health, s.breath, s.fires)
	if *shots != "" {
		file := must(os.Create(filepath.Join(*shots, name+".png")))
		check(png.Encode(file, picture))
		check(file.Close())
	}
}

func (s *script) expect(holds bool, format string, args ...any) {
	s.Helper()
	if !holds {
		s.shoot("failure")
		s.Fatalf(format, args...)
	}
}

func (s *script) hold(k keys, seconds float64) {
	for range int(seconds / frame) {
		s.press(k)
	}
}

// until holds the keys that a function gives until something is so, for 30 s at most.
func (s *script) until(what string, done func() bool, next func() keys) {
	s.Helper()
	for end := s.frames + 30/frame; !done(); s.press(next()) {
		s.expect(s.frames < end && s.stage == playing, "never %s; at %.1f. %s", what, s.at, s.fate)
	}
}

// arrows are those that lead toward a cell.
func (s *script) arrows(to plenum.Pos) vec {
	way := middle(to).minus(s.at)
	sign := func(v float64) float64 { return clamp(math.Trunc(v/0.15), -1, 1) }
	return vec{sign(way.x), sign(way.y)}
}

// walk goes through cells, given as x, y, x, y and so on.
func (s *script) walk(path ...int) {
	s.Helper()
	for ; len(path) > 0; path = path[2:] {
		to := plenum.Pos{X: path[0], Y: path[1]}
		s.until("reached "+to.String(), func() bool { return s.distance(to) < 0.3 || s.stage == won }, func() keys { return keys{move: s.arrows(to)} })
	}
}

func (s *script) repair() {
	s.Helper()
	jobs := len(s.jobs)
	s.until("mended it", func() bool { return len(s.jobs) < jobs }, func() keys { return keys{work: true} })
}

// fight plays the hose on the nearest flame, from a little way off, until none is left.
func (s *script) fight(picture string) {
	s.Helper()
	start, fires := s.frames, s.fires
	s.expect(fires >= 3, "the fire has spread to only %d cells", fires)
	s.until("put out the fire", func() bool { return s.fires == 0 }, func() keys {
		nearest := plenum.Pos{X: 1000}
		for p := range s.world.Bounds().Cells() {
			if s.read(plenum.Flame, p) > 0 && s.distance(p) < s.distance(nearest) {
				nearest = p
			}
		}
		if s.frames == start+20 {
			s.shoot(picture)
		}
		if s.distance(nearest) < 2.5 && s.frames%8 != 0 {
			return keys{hose: true}
		}
		return keys{hose: true, move: s.arrows(nearest)}
	})
	s.Logf("%d fires took %.1f s", fires, float64(s.frames-start)*frame)
}

// booked is the moles of a substance on a line of the ledger, which must balance.
func (s *script) booked(line, substance string) float64 {
	ledger := s.world.Ledger()
	s.expect(ledger.Balanced, "the ledger does not balance")
	for _, l := range ledger.Lines {
		if l.Name == line {
			return l.Moles[substance]
		}
	}
	return 0
}

// covers is how far some keys move the player in half a second.
func (s *script) covers(k keys) vec {
	from := s.at
	s.hold(k, 0.5)
	return s.at.minus(from)
}

func TestWalkingStopsAtAWall(t *testing.T) {
	s := begin(t, 0)
	step := s.covers(keys{move: vec{1, 0}})
	s.expect(step.x > 1.5 && math.Abs(step.y) < 0.01, "half a second covered %.2f", step)
	s.hold(keys{move: vec{1, 0}}, 2)
	s.expect(s.at.cell() == plenum.Pos{X: 15, Y: 4}, "the cabin's wall is at x = 16, but the player is at %.1f", s.at)
}

func TestBreathingUsesTheCabinsOxygen(t *testing.T) {
	s := begin(t, 0)
	s.hold(keys{}, 5)
	want := 5 * inhaled * oxygenUsed * 0.21 * 101325 / (8.314 * 293.15) // PV = nRT
	used, exhaled := -s.booked("breathing", "oxygen"), s.world.Gas(s.at.cell()).MolesOf(must(s.world.Substance("carbon_dioxide")))
	s.expect(math.Abs(used/want-1) < 0.02 && exhaled > 0 && s.breath == 1, "used %g mol, want %g; %g mol exhaled here", used, want, exhaled)
}

func TestABreachPullsAnIdlePlayerIntoSpace(t *testing.T) {
	s := begin(t, 0)
	s.walk(13, 7, 19, 7, 19, 3)
	s.until("left the ship", func() bool { return s.stage == lost }, func() keys { return keys{} })
	s.shoot("lost")
	s.expect(s.at.cell() == plenum.Pos{X: 19, Y: 1} && s.booked("space", "oxygen") < 0, "%s At %.1f", s.fate, s.at)
	s.press(keys{enter: true})
	s.shoot("briefing")
	s.expect(s.stage == briefing && s.world.Ticks() == 0, "Enter does not start again")
}

func TestAFireLeftAloneKeepsBurning(t *testing.T) {
	for number := range levelFiles {
		s := begin(t, number)
		for range 6 {
			s.hold(keys{}, 10)
			s.Log(s.fires, s.world.Gas(plenum.Pos{X: 20, Y: 6}).Temperature(), s.world.Gas(plenum.Pos{X: 14, Y: 12}).Temperature(), s.world.Gas(plenum.Pos{X: 14, Y: 12}).Pressure())
		}
		s.shoot("idle" + s.plan.Title()[4:])
		s.expect(s.fires > 3, "%s has %d fires", s.plan.Title(), s.fires)
	}
}

func TestSavingTheFreighter(t *testing.T) {
	s := begin(t, 0)
	s.walk(13, 7, 19, 7, 19, 3)
	s.hold(keys{move: vec{0, 1}}, 0.2)
	pull := s.covers(keys{})
	s.shoot("breach")
	s.expect(pull.y < -0.2, "with no key held, the breach moved the player by %.2f", pull)
	s.until("got to the breach", func() bool { return s.distance(plenum.Pos{X: 19, Y: 1}) < reach }, func() keys { return keys{} })
	s.repair()
	s.shoot("patched")

	s.walk(19, 8)
	dry := s.covers(keys{move: vec{-1, 0}})
	s.walk(13, 8, 7, 8, 7, 7)
	s.shoot("flood")
	wading := s.covers(keys{move: vec{0, -1}})
	s.expect(s.wet() > 0.15 && wading.length() < 0.8*dry.length(), "%.2f under water, a stride is %.2f against %.2f", s.wet(), wading, dry)
	s.walk(5, 3)
	s.repair()

	s.walk(8, 8, 14, 8, 14, 10)
	s.fight("fire")
	s.expect(s.booked("hose", "water") > 0 && s.booked("burning wood", "oxygen") < 0, "no water met a fire")
	s.walk(14, 11, 14, 8, 27, 8)
	s.shoot("won")
	s.expect(s.stage == won, "the helm does not end the level")
	s.press(keys{enter: true})
	s.expect(s.side, "the next level is not seen from the side")
}

func TestSavingTheSubmarine(t *testing.T) {
	s := begin(t, 1)
	s.walk(15, 7, 15, 13, 9, 13, 6, 13)
	s.shoot("dive")
	s.walk(6, 14)
	s.repair()
	held := s.breath
	s.expect(held < 0.7, "a dive left %.2f of a breath", held)
	s.until("breathed the trapped air", func() bool { return s.breath == 1 }, func() keys { return keys{move: vec{0, -1}} })
	s.shoot("pocket")
	s.walk(6, 13, 23, 13)
	s.repair()
	s.walk(26, 13, 26, 7)
	s.fight("stores")
	s.walk(15, 7, 15, 3, 12, 3)
	s.shoot("surfaced")
	s.expect(s.stage == won, "the helm does not end the level")
}

func TestDrowning(t *testing.T) {
	s := begin(t, 1)
	s.walk(15, 7, 15, 13)
	s.until("drowned", func() bool { return s.stage == lost }, func() keys { return keys{move: vec{0, 1}} })
	s.expect(s.breath == 0, "%s", s.fate)
}
