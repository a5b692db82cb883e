// Package study runs the engine many times: to time the benchmark scenes, and to solve and sweep scenarios.
package study

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/plenum/plenum"
)

const (
	// StandardSize is the side of a scene, in cells, for figures that are to be compared.
	StandardSize = 255
	// roomPitch is the distance from one inner wall to the next, and the smallest size.
	roomPitch = 16
)

type scene struct {
	name          string
	warmUp, timed int  // ticks
	everyCell     bool // every open cell is computed in every sub-step
	build         func(w *plenum.World, size int) error
}

var scenes = []scene{
	{"churn", 0, 50, true, buildChurn},
	{"idle", 5, 50, false, func(w *plenum.World, size int) error { return buildRooms(w, size, false) }},
	{"breach", 0, 200, false, func(w *plenum.World, size int) error { return buildRooms(w, size, true) }},
}

// Scenes lists the names that [Scene] accepts.
func Scenes() []string {
	var names []string
	for _, s := range scenes {
		names = append(names, s.name)
	}
	return names
}

func findScene(name string) (scene, error) {
	for _, s := range scenes {
		if strings.EqualFold(s.name, name) {
			return s, nil
		}
	}
	return scene{}, fmt.Errorf("no scene is named %q; choose from %s", name, strings.Join(Scenes(), ", "))
}

// Scene builds a benchmark scene of size × size cells, which replace def.Bounds. Every solid is inert, a wall
// runs round the border, and there are three gases. The same arguments always give the same world.
//
//   - churn: an open floor whose every cell has a random pressure, temperature and mixture.
//   - idle: rooms of 15 × 15 cells full of air, with a shut door in each inner wall.
//   - breach: the same with the doors open, and three cells of the west border turned to space.
func Scene(name string, size int, def plenum.WorldDef) (*plenum.World, error) {
	s, err := findScene(name)
	if err != nil {
		return nil, err
	}
	if size < roomPitch {
		return nil, fmt.Errorf("a scene's size must be at least %d cells, not %d", roomPitch, size)
	}
	def.Bounds = plenum.Box{Width: size, Height: size, Levels: 1}
	w, err := plenum.NewWorld(def)
	if err != nil {
		return nil, err
	}
	if err := s.build(w, size); err != nil {
		return nil, err
	}
	return w, nil
}

func buildChurn(w *plenum.World, size int) error {
	if err := w.SetTiles(w.Bounds(), []plenum.Tile{{Kind: plenum.Wall}}, nil); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return low + float64((high-low)*random.Float64()) } // unfused
	palette, cells := make([]plenum.Tile, size-2), make([]uint16, size-2)
	for y := 1; y < size-1; y++ {
		for i := range palette {
			cells[i] = uint16(i)
			palette[i] = plenum.Tile{Kind: plenum.Floor, Gas: plenum.Gas{
				Pressure:    between(50e3, 200e3),
				Temperature: between(250, 350),
				Mix:         plenum.Amounts{"oxygen": between(0.01, 1), "nitrogen": between(0.01, 1), "carbon_dioxide": between(0.01, 1)},
			}}
		}
		if err := w.SetTiles(plenum.Box{X: 1, Y: y, Width: size - 2, Height: 1}, palette, cells); err != nil {
			return err
		}
	}
	return nil
}

func buildRooms(w *plenum.World, size int, breached bool) error {
	const floor, wall, door, space = 0, 1, 2, 3
	// The trace of carbon dioxide makes these scenes carry as many gases as churn.
	air := plenum.Gas{Mix: plenum.Amounts{"oxygen": 0.21, "nitrogen": 0.7896, "carbon_dioxide": 0.0004}, Pressure: 101325}
	palette := []plenum.Tile{
		floor: {Kind: plenum.Floor, Gas: air},
		wall:  {Kind: plenum.Wall},
		door:  {Kind: plenum.Door},
		space: {Kind: plenum.Outside},
	}
	if breached {
		palette[door] = plenum.Tile{Kind: plenum.Door, Open: true, Gas: air}
	}
	const middle = roomPitch / 2
	holeY := size/2/roomPitch*roomPitch + middle
	cells := make([]uint16, 0, size*size)
	for at := range w.Bounds().Cells() {
		x, y := at.X%roomPitch, at.Y%roomPitch
		switch {
		case breached && at.X == 0 && holeY-1 <= at.Y && at.Y <= holeY+1:
			cells = append(cells, space)
		case at.X == 0 || at.Y == 0 || at.X == size-1 || at.Y == size-1:
			cells = append(cells, wall)
		case x == 0 && y == middle || y == 0 && x == middle:
			cells = append(cells, door)
		case x == 0 || y == 0:
			cells = append(cells, wall)
		default:
			cells = append(cells, floor)
		}
	}
	return w.SetTiles(w.Bounds(), palette, cells)
}
