package plenum_test

import (
	"fmt"
	"testing"

	. "github.com/plenum/plenum"
)

// wired has a comb of wire, with a device on each cell: eight loads to each generator and battery. Their heat has nowhere to go.
func wired(cells int, throttle float64) *World {
	const width = 250
	rows := cells / width
	w := must(NewWorld(WorldDef{Bounds: Box{Width: width, Height: rows}, Settings: Settings{Threads: 1}}))
	must(0, w.LayWire(WireDef{}, at(0, 0), at(0, rows-1)))
	for y := range rows {
		must(0, w.LayWire(WireDef{}, at(0, y), at(width-1, y)))
		for x := range width {
			switch wire := WireAt(at(x, y), 0); x % 10 {
			case 0:
				plugged(w, "generator", wire, 0, watts(500))
			case 1:
				plugged(w, "battery", wire, 0, watts(200))
			default:
				must(0, w.SetThrottle(plugged(w, "load", wire, x%3, watts(100)), throttle))
			}
		}
	}
	run(w, 1)
	return w
}

func BenchmarkCircuits(b *testing.B) {
	for _, cells := range []int{1000, 10_000, 100_000} {
		for name, throttle := range map[string]float64{"running": 1, "resting": 0} {
			b.Run(fmt.Sprint(name, "-", cells), func(b *testing.B) {
				w := wired(cells, throttle)
				for b.Loop() {
					w.Step()
				}
			})
		}
		b.Run(fmt.Sprint("cut-and-join-", cells), func(b *testing.B) {
			w, from, to := wired(cells, 1), WireAt(at(0, 1), 0), WireAt(at(1, 1), 0)
			for b.Loop() {
				must(0, w.CutWires(from, to))
				must(0, w.BridgeWires(from, to))
			}
		})
		b.Run(fmt.Sprint("tick-after-an-edit-", cells), func(b *testing.B) {
			w, from, to := wired(cells, 1), WireAt(at(0, 1), 0), WireAt(at(1, 1), 0)
			for b.Loop() {
				must(0, w.CutWires(from, to))
				must(0, w.BridgeWires(from, to))
				w.Step()
			}
		})
	}
}
