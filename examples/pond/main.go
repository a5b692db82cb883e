// Command pond draws rain on a pond as a looping GIF.
//
//	go run ./examples/pond -o pond.gif
package main

import (
	"bytes"
	"flag"
	"image/gif"
	"log"
	"math/rand/v2"
	"os"

	"github.com/plenum/plenum/ripple"
)

const (
	width, depth = 420, 440 // cells
	frames       = 48
)

func main() {
	path := flag.String("o", "pond.gif", "the file to write")
	flag.Parse()

	pond, err := ripple.New(ripple.Def{Width: width, Height: depth, Settings: ripple.Settings{Speed: 5, Dissipation: 0.018}})
	check(err)
	for i := range width * depth {
		x, y := i%width, i/width
		_, _, underRock := lastRock(vector{float64(x), 0, float64(y)}, vector{y: 1})
		check(pond.SetObstacle(x, y, underRock))
	}

	// The same shower falls in every round, so by the last the ripples repeat and the film loops.
	const rounds = 4
	var film gif.GIF
	normals := make([]float32, 3*width*depth)
	for round := 1; round <= rounds; round++ {
		shower := rand.New(rand.NewPCG(3, 0))
		for frame := range frames {
			if frame%3 == 0 {
				check(pond.Drop(shower.IntN(width), shower.IntN(depth), 7+4*shower.Float64(), 4+3*shower.Float64()))
			}
			pond.Step()
			if round == rounds {
				check(pond.Mesh(nil, normals, nil))
				film.Image, film.Delay = append(film.Image, draw(normals)), append(film.Delay, 5)
			}
		}
	}

	var file bytes.Buffer
	check(gif.EncodeAll(&file, &film))
	check(os.WriteFile(*path, file.Bytes(), 0o644))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
