package heat

import (
	"math"
	"slices"

	"github.com/plenum/plenum/internal/grid"
	"github.com/plenum/plenum/internal/kernel"
)

// appendGases lists the planes of gas for a kernel, which needs at least one.
func appendGases(gases []kernel.Stock, g *grid.Grid) []kernel.Stock {
	if len(g.Gas) == 0 {
		return append(gases, kernel.Stock{Plane: g.Stir}) // all zeros without gas
	}
	for _, plane := range g.Gas {
		conductivity := g.Substances[plane.Species.Substance()].Conductivity
		gases = append(gases, kernel.Stock{Plane: plane.Cells, Capacity: plane.Capacity, Conductivity: conductivity})
	}
	return gases
}

func fill(row []float64, value float64) {
	for x := range row {
		row[x] = value
	}
}

func isZero(row []float64) bool {
	return !slices.ContainsFunc(row, func(value float64) bool { return value != 0 })
}

// greatest returns the most, and at least 0, that a row buffer has in the columns of one chunk.
func greatest(row []float64, col int) float64 {
	most := int64(0) // bits are in the order of their numbers, and need no branch
	for _, value := range row[col:][:grid.ChunkSize] {
		most = max(most, int64(math.Float64bits(value)))
	}
	return math.Float64frombits(uint64(most))
}
