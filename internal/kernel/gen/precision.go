package main

import "math"

// precision is the type of a kernel's lanes, planes and settings.
type precision int

const (
	double precision = iota // float64
	single                  // float32, with twice the lanes
)

// size returns the bytes in a lane.
func (p precision) size() int {
	if p == single {
		return 4
	}
	return 8
}

// bits returns n as a lane holds it.
func (p precision) bits(n float64) uint64 {
	if p == single {
		return uint64(math.Float32bits(float32(n)))
	}
	return math.Float64bits(n)
}

// signBit returns the bit of a lane that holds its sign.
func (p precision) signBit() uint64 { return 1 << (8*p.size() - 1) }
