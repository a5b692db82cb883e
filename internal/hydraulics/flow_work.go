package hydraulics

import (
	"math"

	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/network"
	"github.com/plenum/plenum/internal/thermo"
)

// flowWork returns the J that push some contents out of a container.
func (s *Solver) flowWork(n int32, c *contents) float64 {
	return float64(s.g.PressureVolume(c.gas, s.nodes[n].kelvin)) + float64(c.volume*s.circuit.Vessels[n].Mean())
}

// doesWork reports whether a container pays for pushing its contents out. A line does not.
func (s *Solver) doesWork(n int32) bool {
	path := s.routes[s.nodes[n].first].path
	return s.Work && (path == pipeRoute || s.Paths[path].From.Packet == 0)
}

// unspent returns the quanta of energy in a container's mixture, less the flow work of its liquid and of the gas that left early.
func (s *Solver) unspent(n int32, mixed matter.Totals) float64 {
	own := &s.nodes[n]
	paid := float64(own.gasMixed*s.g.R*own.kelvin) + own.liquidOut*s.circuit.Vessels[n].Mean()/s.g.Joule
	return max(mixed.Energy-paid, mixed.Energy/16)
}

// passingKelvin returns the temperature of a container's mixture, once that has paid the flow work of its liquid
// and of the gas that only passes through.
func (s *Solver) passingKelvin(n int32, mixed matter.Totals) float64 {
	own := &s.nodes[n]
	if !s.doesWork(n) || mixed.Capacity == 0 {
		return mixed.Temperature()
	}
	passing := max(min(own.gasIn, own.gasOut)-own.gasMixed, 0)
	return thermo.Temperature(s.unspent(n, mixed), mixed.Capacity+float64(passing*s.g.R))
}

// payFlowWork returns the quanta that a container owes to what has left it. What stays was at some kelvin when that was
// taken, is at others once it has paid for what passed through, and then expands reversibly into the room of the rest.
func (s *Solver) payFlowWork(n int32, left, stays *contents, passing, mixed float64) float64 {
	own := &s.nodes[n]
	if !s.doesWork(n) || stays.capacity() <= 0 || mixed == 0 {
		return 0
	}
	cooling := 1 - passing/mixed
	if net := left.gas - max(min(own.gasIn, own.gasOut)-own.gasMixed, 0); net > 0 {
		capacity := left.gasCapacity * net / left.gas
		cooling -= float64((1 - cooling) * network.PowMinusOne(-capacity/(capacity+stays.capacity()), net*s.g.R/capacity))
	}
	return math.Trunc(own.container.Stock.Energy.Float() * min(cooling, 1-1e-9))
}
