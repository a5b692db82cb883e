package main

import (
	"math"

	"github.com/plenum/plenum"
)

// A vec is metres or m/s, rightward and downward. A cell is 1 m wide.
type vec struct{ x, y float64 }

func (v vec) plus(o vec) vec      { return vec{v.x + o.x, v.y + o.y} }
func (v vec) minus(o vec) vec     { return vec{v.x - o.x, v.y - o.y} }
func (v vec) times(k float64) vec { return vec{v.x * k, v.y * k} }
func (v vec) length() float64     { return math.Hypot(v.x, v.y) }
func (v vec) unit() vec           { return v.times(1 / max(v.length(), 1e-9)) }
func (v vec) cell() plenum.Pos    { return plenum.Pos{X: int(math.Floor(v.x)), Y: int(math.Floor(v.y))} }

func corner(p plenum.Pos) vec { return vec{float64(p.X), float64(p.Y)} }
func middle(p plenum.Pos) vec { return corner(p).plus(vec{0.5, 0.5}) }

func around(p plenum.Pos) plenum.Box { return plenum.Box{X: p.X - 1, Y: p.Y - 1, Width: 3, Height: 3} }

func clamp(v, low, high float64) float64 { return min(max(v, low), high) }
