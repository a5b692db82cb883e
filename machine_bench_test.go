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
	counts := []int{1000, 10000, 100000}
	var worlds []*World
	for _, count := range counts {
		worlds = append(worlds, plant(count))
	}
	for range b.N {
		for n, ms := range timeInTurn(20, worlds...) {
			b.ReportMetric(ms*1e6/float64(counts[n]), fmt.Sprint("ns/device-of-", counts[n]))
		}
		b.ReportMetric(0, "ns/op")
	}
}

// mains has a ladder of pipe with a diameter, 100 cells wide, through which a pump drives water back to its tank.
func mains(cells int) (*World, DeviceID) {
	const width = 100
	height := 2 * cells / width
	w := must(NewWorld(WorldDef{Bounds: Box{Width: width, Height: height}, Settings: Settings{Threads: 1}}))
	def := PipeDef{Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 1}, PipeFigures: PipeFigures{Material: "inert", Diameter: 0.05}}
	for y := 0; y < height; y += 2 {
		must(0, w.LayPipe(def, at(0, y), at(width-1, y)))
	}
	must(0, w.LayPipe(def, at(0, 0), at(0, height-2)))
	must(0, w.LayPipe(def, at(width-1, 0), at(width-1, height-2)))
	sump := must(w.AddContainer(ContainerDef{Volume: 10, Gas: Air(), Liquid: Liquid{Mix: Amounts{"water": 1}, Fill: 0.5}})).Port()
	link(w, "valve", PipeAt(at(width-1, height-2), 0), sump, DeviceFigures{Phase: LiquidPhase, Area: 1e-3})
	pump := link(w, "pump", sump, PipeAt(at(0, 0), 0), DeviceFigures{Phase: LiquidPhase, Rate: 0.003})
	run(w, 2)
	return w, pump
}

func BenchmarkMains(b *testing.B) {
	for _, cells := range []int{1000, 10000, 100000} {
		b.Run(fmt.Sprint(cells), func(b *testing.B) {
			for range b.N {
				w, pump := mains(cells)
				b.ReportMetric(timeInTurn(10, w)[0]*1e6/float64(cells), "ns/cell")
				must(0, w.SetThrottle(pump, 0))
				run(w, 10)
				b.ReportMetric(timeInTurn(10, w)[0]*1e3, "µs/settled")
				b.ReportMetric(0, "ns/op")
			}
		})
	}
}
