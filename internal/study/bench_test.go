package study

import (
	"os"
	"testing"

	"github.com/plenum/plenum/scenario"
)

// A sub-step of churn reads and writes three gases, energy, stir and two winds, and reads two planes of float32.
func BenchmarkCopyThePlanesOfChurn(b *testing.B) {
	const cells, bytesPerCell = StandardSize * StandardSize, 7*8 + 2*4
	from, to := make([]byte, cells*bytesPerCell), make([]byte, cells*bytesPerCell)
	for i := range from {
		from[i] = byte(i)
	}
	for b.Loop() {
		copy(to, from)
		from, to = to, from
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/cells, "ns/cell")
}

func BenchmarkLoadMetaStation(b *testing.B) {
	if _, err := os.Stat(metaStation); err != nil {
		b.Skip("the shared maps are absent")
	}
	for b.Loop() {
		s, err := scenario.Load(metaStation, scenario.Options{})
		if err == nil {
			_, err = s.Start()
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
