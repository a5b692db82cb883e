package air

import (
	"slices"

	"github.com/plenum/plenum/internal/kernel"
	"github.com/plenum/plenum/internal/store"
)

// The kernels of a cluster skip the gases that it lacks, so a gas costs time only where it is.

// gasSet has a bit for each of the first 63 of Gas.Carried. The last bit stands for all the rest.
type gasSet uint64

const everyGas = ^gasSet(0)

func bitOf(plane int) gasSet { return 1 << min(plane, 63) }

// gasesInCells returns those that the cells of a cluster hold. It always has the first, as the kernels need one.
func (s *System) gasesInCells(c *cluster) gasSet {
	present := bitOf(0)
	for k := range s.g.Gas.Carried {
		holds := func(chunk int) bool { return s.holdsAny(s.g.Gas.Carried[k].Cells, chunk) }
		if present&bitOf(k) == 0 && slices.ContainsFunc(c.chunks(s), holds) {
			present |= bitOf(k)
		}
	}
	return present
}

// holdsAny reports whether a plane is above 0 in a row of a chunk that has single cells.
func (s *System) holdsAny(plane []float64, chunk int) bool {
	type row = [store.ChunkSize]float64
	start := s.g.ChunkStart(chunk)
	for y := range store.ChunkSize {
		if s.chunks[chunk].singles.Row(y) != 0 && row(plane[start+y*s.g.Stride:]) != (row{}) {
			return true
		}
	}
	return false
}

// gasesAround returns those that a cluster's openings could let in.
func (s *System) gasesAround(c *cluster) (present gasSet) {
	nodes := c.nodes(s)
	for n := range nodes {
		for k := 0; k < len(s.g.Gas.Carried) && nodes[n].kind != singleNode; k++ {
			if s.g.Gas.AmountAt(int(nodes[n].cell), k) != 0 {
				present |= bitOf(k)
			}
		}
	}
	return present
}

// selectGases gives some to the kernels of every band.
func (s *System) selectGases(present gasSet) {
	for n := range s.bands {
		if b := &s.bands[n]; b.selected != present {
			b.selectGases(present, len(s.g.Gas.Planes))
		}
	}
}

func (b *band) selectGases(present gasSet, gases int) {
	pick := func(picked, from []kernel.Stock, first int) []kernel.Stock {
		for k, stock := range from {
			if present&bitOf(first+k) != 0 {
				picked = append(picked, stock)
			}
		}
		return picked
	}
	energy := len(b.allStocks) - 1
	b.Gases = pick(b.Stocks[:0], b.allStocks[:gases], 0)
	b.Stocks = append(pick(b.Gases, b.allStocks[gases:energy], gases), b.allStocks[energy])
	b.sound.Gases, b.selected = b.Gases, present
}
