package main

import (
	"math"
	"math/rand/v2"
)

type vector struct{ x, y, z float64 }

func (a vector) dot(b vector) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a vector) plus(b vector, times float64) vector {
	return vector{a.x + b.x*times, a.y + b.y*times, a.z + b.z*times}
}

// A rock is what lies behind all of its facets.
type rock []facet

type facet struct {
	normal   vector
	distance float64 // from the origin
}

var rocks = []rock{
	chip(vector{288, -6, 190}, 42), chip(vector{328, -6, 222}, 24), chip(vector{240, -3, 236}, 12),
	chip(vector{108, -6, 310}, 26), chip(vector{76, -3, 332}, 12),
}

// chip cuts a ball with facets that spiral down from its top.
func chip(centre vector, radius float64) (r rock) {
	const facets, goldenAngle = 44, 2.4
	random := rand.New(rand.NewPCG(uint64(centre.x), 0))
	for i := range facets {
		up := 1 - (2*float64(i)+1)/facets
		sin, cos := math.Sincos(goldenAngle*float64(i) + random.Float64())
		normal := vector{0, up, 0}.plus(vector{cos, 0, sin}, math.Sqrt(1-up*up))
		r = append(r, facet{normal, normal.dot(centre) + radius*(0.84+0.16*random.Float64())})
	}
	return r
}

// exit returns how far along a ray it leaves the rock, or 0 if it misses.
func (r rock) exit(from, along vector) (out float64, normal vector) {
	in, out := 0.0, math.Inf(1)
	for _, f := range r {
		toward := f.normal.dot(along)
		if distance := (f.distance - f.normal.dot(from)) / toward; toward < 0 {
			in = max(in, distance)
		} else if distance < out {
			out, normal = distance, f.normal
		}
		if out < in {
			return 0, vector{}
		}
	}
	return out, normal
}

// lastRock returns where a ray last leaves a rock, and the normal there.
func lastRock(from, along vector) (at, normal vector, hit bool) {
	farthest := 0.0
	for _, r := range rocks {
		if distance, n := r.exit(from, along); distance > farthest {
			farthest, normal = distance, n
		}
	}
	return from.plus(along, farthest), normal, farthest > 0
}
