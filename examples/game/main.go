// Game is Damage Control, a small game on Plenum and Ebitengine. It is described in docs/game.md.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
)

const frame = 1.0 / ebiten.DefaultTPS // s

var levelFiles = []string{"levels/freighter.yaml", "levels/submarine.yaml"}

// keys are those that are held down.
type keys struct {
	move                   vec
	work, hose             bool
	enter, save, load, end bool
}

func readKeyboard() (k keys) {
	down := ebiten.IsKeyPressed
	for _, way := range []struct {
		arrow, letter ebiten.Key
		vec
	}{
		{ebiten.KeyLeft, ebiten.KeyA, vec{-1, 0}}, {ebiten.KeyRight, ebiten.KeyD, vec{1, 0}},
		{ebiten.KeyUp, ebiten.KeyW, vec{0, -1}}, {ebiten.KeyDown, ebiten.KeyS, vec{0, 1}},
	} {
		if down(way.arrow) || down(way.letter) {
			k.move = k.move.plus(way.vec)
		}
	}
	k.work, k.hose = down(ebiten.KeySpace), down(ebiten.KeyF)
	k.enter, k.save, k.load, k.end = down(ebiten.KeyEnter), down(ebiten.KeyF5), down(ebiten.KeyF9), down(ebiten.KeyEscape)
	return k
}

type game struct {
	level
	number int // of the level
	held   keys
}

func (g *game) Update() error { return g.play(readKeyboard()) }

func (g *game) play(k keys) error {
	enter := k.enter && !g.held.enter
	g.held = k
	switch {
	case k.end:
		return ebiten.Termination
	case g.stage == playing:
		g.update(k)
	case enter && g.stage == briefing:
		g.stage = playing
	case enter && g.stage == won:
		g.start((g.number + 1) % len(levelFiles))
	case enter:
		g.start(g.number)
	}
	return nil
}

func (g *game) start(number int) {
	g.level, g.number = loadLevel(levelFiles[number]), number
	ebiten.SetWindowTitle("Damage Control: " + g.plan.Title())
}

func (g *game) Layout(int, int) (width, height int) { return screenWidth, screenHeight }

func main() {
	g := &game{}
	g.start(0)
	ebiten.SetWindowSize(screenWidth, screenHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	check(ebiten.RunGame(g))
}

// check ends the game on a fault in its own code or levels.
func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
