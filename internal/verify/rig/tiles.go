package rig

import (
	"github.com/plenum/plenum"
)

// AirAt is air at a pressure and temperature.
func AirAt(pascals, kelvin float64) plenum.Gas {
	return plenum.Gas{Mix: plenum.Amounts{"air": 1}, Pressure: pascals, Temperature: kelvin}
}

// Pure is one gas at a pressure and temperature.
func Pure(name string, pascals, kelvin float64) plenum.Gas {
	return plenum.Gas{Mix: plenum.Amounts{name: 1}, Pressure: pascals, Temperature: kelvin}
}

// Water is water of some depth, or none.
func Water(depth float64) plenum.Liquid {
	if depth <= 0 {
		return plenum.Liquid{}
	}
	return plenum.Liquid{Mix: plenum.Amounts{"water": 1}, Depth: depth}
}

// Coolant is water to fill a pipe with.
func Coolant(kelvin float64) plenum.Liquid {
	return plenum.Liquid{Mix: plenum.Amounts{"water": 1}, Temperature: kelvin}
}

// FloorWith is an inert floor under a gas.
func FloorWith(gas plenum.Gas) plenum.Tile { return plenum.Tile{Kind: plenum.Floor, Gas: gas} }

// Pool is a floor under water and air.
func Pool(depth float64) plenum.Tile {
	return plenum.Tile{Kind: plenum.Floor, Gas: plenum.Air(), Liquid: Water(depth)}
}

// Filled is a cell with a share of liquid, and air above it.
func Filled(name string, fill float64) plenum.Tile {
	return plenum.Tile{Gas: plenum.Air(), Liquid: plenum.Liquid{Mix: plenum.Amounts{name: 1}, Fill: fill}}
}

// SolidOf is a wall of some mass.
func SolidOf(element string, kg, kelvin float64) plenum.Tile {
	return plenum.Tile{Kind: plenum.Wall, Material: element, Mass: kg, Temperature: kelvin}
}

// GasOf is a cell with some mass of one gas.
func GasOf(element string, kg, kelvin float64) plenum.Tile {
	return plenum.Tile{Gas: plenum.Gas{Mass: plenum.Amounts{element: kg}, Temperature: kelvin}}
}
