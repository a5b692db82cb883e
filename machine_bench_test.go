package plenum_test

import (
	"fmt"
	"testing"

	. "github.com/plenum/plenum"
)

// plant has rings of a pump, a valve, a heat pump and an exchanger between two tanks, all running.
func plant(devices int) *World {
	w := must(NewWorld(WorldDef{Settings: Settings{Threads: 1}}))
	for range devices / 4 {
		a, b := vessel(w, 10, Air()), vessel(w, 10, Air())
		link(w, "pump", a, b, DeviceFigures{Rate: 0.01})
		link(w, "valve", b, a, DeviceFigures{Area: 1e-4})
		link(w, "heat_pump", a, b, DeviceFigures{Power: 10})
		link(w, "heat_exchanger", a, b, DeviceFigures{})
	}
	run(w, 1)
	return w
}

func BenchmarkDevices(b *testing.B) {
	counts := []int{1000, 3000, 10000}
	var worlds []*World
	for _, count := range counts {
		worlds = append(worlds, plant(count))
	}
	for range b.N {
		for n, ms := range timeInTurn(100, worlds...) {
			b.ReportMetric(ms*1e6/float64(counts[n]), fmt.Sprint("ns/device-of-", counts[n]))
		}
		b.ReportMetric(0, "ns/op")
	}
}
