// Game is Damage Control, a small game on Plenum and Ebitengine. It is described in docs/game.md.
package main

import (
	"bytes"
	"log"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/plenum/plenum"
)

const frame = 1.0 / ebiten.DefaultTPS // s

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
	held   keys
	budget time.Duration // for the world, in each frame

	saved      level
	savedWorld []byte
}

func (g *game) Update() error { return g.play(readKeyboard()) }

func (g *game) play(k keys) error {
	before := g.held
	g.held = k
	switch enter := k.enter && !before.enter; {
	case k.end:
		return ebiten.Termination
	case k.save && !before.save && g.stage == playing:
		g.save()
	case k.load && !before.load && g.savedWorld != nil:
		g.load()
	case g.stage == playing:
		g.update(k, g.budget)
	case enter && g.stage == briefing:
		g.stage = playing
	case enter && g.stage == won:
		g.level = loadLevel((g.number + 1) % len(levelFiles))
	case enter:
		g.level = loadLevel(g.number)
	}
	return nil
}

func (g *game) save() {
	var file bytes.Buffer
	check(g.world.Save(&file))
	g.saved, g.savedWorld = g.with(nil), file.Bytes()
}

// load has nothing to reconnect: the IDs of the lung and the leaks are good in the new world.
func (g *game) load() {
	g.level = g.saved.with(must(plenum.Load(bytes.NewReader(g.savedWorld), plenum.LoadDef{})))
}

// with copies the game's own state, to go with another world.
func (l level) with(w *plenum.World) level {
	l.world, l.jobs, l.drops = w, slices.Clone(l.jobs), slices.Clone(l.drops)
	return l
}

func (g *game) Layout(int, int) (width, height int) { return screenWidth, screenHeight }

func main() {
	g := &game{level: loadLevel(0), budget: 4 * time.Millisecond}
	ebiten.SetWindowTitle("Damage Control")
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
