package ripple

import (
	"cmp"
	"math"
)

// Mesh writes the surface as one mesh, without allocating. It skips any slice that is nil.
//
// Vertex y·Width + x lies at (x, height, y), so the second axis is up. positions and
// normals take 3·Width·Height numbers each. Normals have unit length, and point
// straight up on obstacles. indices takes 6·(Width−1)·(Height−1): triangles that
// run anticlockwise seen from above, in right-handed axes. They never change.
func (p *Pond) Mesh(positions, normals []float32, indices []uint32) error {
	numbers, corners := 3*p.width*p.height, 6*(p.width-1)*(p.height-1)
	if err := cmp.Or(
		checkOptional("positions", positions, numbers),
		checkOptional("normals", normals, numbers),
		checkOptional("indices", indices, corners),
	); err != nil {
		return err
	}
	if positions != nil || normals != nil {
		p.writeVertices(positions, normals)
	}
	if indices != nil {
		p.writeIndices(indices)
	}
	return nil
}

func checkOptional[T any](name string, slice []T, need int) error {
	if slice == nil {
		return nil
	}
	return checkLength(name, slice, need)
}

func (p *Pond) writeVertices(positions, normals []float32) {
	north, here, south := p.rows[0], p.rows[1], p.rows[2]
	for i := range here {
		north[i], here[i], south[i] = obstacle(), obstacle(), obstacle()
	}
	p.readRow(0, south[1:][:p.width])
	for y := range p.height {
		north, here, south = here, south, north
		p.readRow(y+1, south[1:][:p.width])
		if positions != nil {
			row := positions[3*p.width*y:]
			for x, height := range here[1:][:p.width] {
				position := row[3*x : 3*x+3]
				position[0], position[1], position[2] = float32(x), p.orHeld(height, x, y), float32(y)
			}
		}
		if normals != nil {
			writeNormals(normals[3*p.width*y:], north, here, south)
		}
	}
}

func writeNormals(normals, north, here, south []float32) {
	for i := 1; i < len(here)-1; i++ {
		x, z := float32((here[i-1]-here[i+1])/2), float32((north[i]-south[i])/2)
		if isObstacle(x + z + here[i]) { // the mark survives a sum
			x, z = fall(here[i-1], here[i], here[i+1]), fall(north[i], here[i], south[i])
		}
		up := 1 / float32(math.Sqrt(float64(float32(x*x)+float32(z*z)+1)))
		normal := normals[3*i-3 : 3*i]
		normal[0], normal[1], normal[2] = x*up, up, z*up
	}
}

// fall returns how far the surface drops in one cell, from whichever neighbours are water.
func fall(before, here, after float32) float32 {
	switch {
	case isObstacle(here), isObstacle(before) && isObstacle(after):
		return 0
	case isObstacle(before):
		return here - after
	case isObstacle(after):
		return before - here
	}
	return (before - after) / 2
}

func (p *Pond) writeIndices(indices []uint32) {
	width := uint32(p.width)
	for y := range uint32(p.height - 1) {
		for x := range width - 1 {
			corner := y*width + x
			below := corner + width
			*(*[6]uint32)(indices) = [6]uint32{corner, below, corner + 1, corner + 1, below, below + 1}
			indices = indices[6:]
		}
	}
}
