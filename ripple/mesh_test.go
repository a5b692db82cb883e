package ripple_test

import (
	"math"
	"testing"

	. "github.com/plenum/plenum/ripple"
)

func mesh(p *Pond) (positions, normals []float32, indices []uint32) {
	width, height := p.Size()
	positions, normals = make([]float32, 3*width*height), make([]float32, 3*width*height)
	indices = make([]uint32, 6*(width-1)*(height-1))
	check(p.Mesh(positions, normals, indices))
	return positions, normals, indices
}

func TestNormalsMatchASlope(t *testing.T) {
	const alongX, alongY = 0.75, -0.25
	p := pond(9, 7, Settings{})
	eachCell(p, func(x, y int) { check(p.SetHeight(x, y, alongX*float64(x)+alongY*float64(y))) })
	check(p.SetObstacle(4, 3, true))
	check(p.SetHeight(4, 3, -9))
	_, normals, _ := mesh(p)
	eachCell(p, func(x, y int) {
		up := 1 / math.Sqrt(1+alongX*alongX+alongY*alongY)
		want := []float64{-alongX * up, up, -alongY * up}
		if x == 4 && y == 3 {
			want = []float64{0, 1, 0}
		}
		for axis := range want {
			near(t, "normal", float64(normals[3*(y*9+x)+axis]), want[axis], 1e-6)
		}
	})
}

func TestTheMeshCoversThePondFacingUp(t *testing.T) {
	for seed, size := range [][2]int{{1, 1}, {1, 5}, {5, 1}, {2, 2}, {16, 3}, {19, 23}} {
		width, height, r := size[0], size[1], seeded(seed)
		p := pond(width, height, Settings{Rain: 1})
		for range 40 {
			disturb(p, r, r.IntN(width), r.IntN(height))
			p.Step()
		}
		positions, normals, indices := mesh(p)
		eachCell(p, func(x, y int) {
			i := 3 * (y*width + x)
			if got, want := [3]float32(positions[i:]), [3]float32{float32(x), float32(heightAt(p, x, y)), float32(y)}; got != want {
				t.Fatalf("a vertex is at %v, want %v", got, want)
			}
			n := normals[i:]
			near(t, "a normal's length squared", float64(n[0]*n[0]+n[1]*n[1]+n[2]*n[2]), 1, 1e-6)
		})
		edges := map[[2]uint32]bool{}
		for ; len(indices) > 0; indices = indices[3:] {
			a, b, c := positions[3*indices[0]:][:3], positions[3*indices[1]:][:3], positions[3*indices[2]:][:3]
			near(t, "the upward part of AB × AC", float64((b[2]-a[2])*(c[0]-a[0])-(b[0]-a[0])*(c[2]-a[2])), 1, 0)
			for n := range 3 {
				edge := [2]uint32{indices[n], indices[(n+1)%3]}
				if edges[edge] {
					t.Fatalf("two triangles overlap along %v", edge)
				}
				edges[edge] = true
			}
		}
	}
}
