package ripple_test

import (
	"fmt"
	"log"

	"github.com/plenum/plenum/ripple"
)

func Example() {
	const side = 64
	pond, err := ripple.New(ripple.Def{Width: side, Height: side, Settings: ripple.Settings{Rain: 0.1}})
	if err != nil {
		log.Fatal(err)
	}
	if err := pond.SetVelocity(32, 32, 2); err != nil { // a pellet fired upward
		log.Fatal(err)
	}
	positions, normals := make([]float32, 3*side*side), make([]float32, 3*side*side)
	indices := make([]uint32, 6*(side-1)*(side-1))
	for range 100 { // frames
		pond.Step()
		if err := pond.Mesh(positions, normals, indices); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(len(indices)/3, "triangles at a mean level of", pond.Level())
	// Output: 7938 triangles at a mean level of 0
}
