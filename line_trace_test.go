package plenum_test

import (
	"testing"

	. "github.com/plenum/plenum"
)

// lineKind is a model of line, what it carries, and a trace of the other phase.
type lineKind struct {
	model, cargo string
	packet       float64 // kg
}

func eachLineKind(t *testing.T, test func(t *testing.T, w *World, k lineKind)) {
	for _, k := range []lineKind{{"line", "water", 1}, {"gas_line", "nitrogen", 0.1}} {
		t.Run(k.model, func(t *testing.T) { test(t, bench(WorldDef{Rules: stateless("physical"), Tick: 1}, 12, 4), k) })
	}
}

func (k lineKind) lay(t *testing.T, w *World, corners ...Pos) {
	ok(t, w.LayPipe(PipeDef{Model: k.model, PipeFigures: bare}, corners...))
}

// put adds some share of a packet to a cell of line: of what that carries or, if it is stray, of vapour or dew.
func (k lineKind) put(t *testing.T, w *World, p Port, share float64, isStray bool) {
	mass := Amounts{k.cargo: share * k.packet}
	if isStray {
		mass = Amounts{"water": share * k.packet}
	}
	if isStray == (k.model == "line") {
		ok(t, w.Mixture(p).AddGas(Gas{Mass: mass}))
	} else {
		ok(t, w.Mixture(p).AddLiquid(Liquid{Mass: mass}))
	}
}

func (k lineKind) packetsIn(w *World, p Port) float64 { return w.Mixture(p).Mass() / k.packet }

func TestAPacketSweepsUpATraceAndLosesNoTime(t *testing.T) {
	const trace = 1e-4
	for name, join := range map[string]func(t *testing.T, w *World, k lineKind){
		"plain":    func(t *testing.T, w *World, k lineKind) { k.lay(t, w, at(2, 0), at(3, 0)) },
		"a bridge": func(t *testing.T, w *World, _ lineKind) { ok(t, w.BridgePipes(pipe(2, 0), pipe(3, 0))) },
		"a gate":   func(_ *testing.T, w *World, _ lineKind) { link(w, "shutoff", pipe(2, 0), pipe(3, 0), DeviceFigures{}) },
		"a junction": func(t *testing.T, w *World, k lineKind) {
			k.lay(t, w, at(3, 1), at(3, 0)) // it has the right of way
			k.lay(t, w, at(2, 0), at(3, 0))
			k.put(t, w, pipe(3, 1), trace, true)
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachLineKind(t, func(t *testing.T, w *World, k lineKind) {
				k.lay(t, w, at(0, 0), at(2, 0))
				k.lay(t, w, at(3, 0), at(9, 0))
				join(t, w, k)
				k.put(t, w, pipe(0, 0), 1, false)
				k.put(t, w, pipe(2, 0), trace, true)
				k.put(t, w, pipe(3, 0), trace, true)
				run(w, 6)
				near(t, "the packet, six cells on", k.packetsIn(w, pipe(6, 0)), 1+2*trace, 1e-6)
				balanced(t, w)
			})
		})
	}
}

func TestPacketsThatDifferByATraceFillEachOtherOut(t *testing.T) {
	for tainted := range 2 {
		eachLineKind(t, func(t *testing.T, w *World, k lineKind) {
			k.lay(t, w, at(0, 0), at(1, 0))
			k.put(t, w, pipe(0, 0), 0.7, false)
			k.put(t, w, pipe(1, 0), 0.7, false)
			k.put(t, w, pipe(tainted, 0), 1e-3, true)
			run(w, 1)
			near(t, "the first", k.packetsIn(w, pipe(1, 0)), 1, 1e-6)
			near(t, "the second", k.packetsIn(w, pipe(0, 0)), 0.401, 1e-6)
		})
	}
}

func TestVapourOrDewThatWouldNotBreakALineMovesAlongIt(t *testing.T) {
	eachLineKind(t, func(t *testing.T, w *World, k lineKind) {
		k.lay(t, w, at(0, 0), at(4, 0))
		k.put(t, w, pipe(0, 0), 1, false)
		k.put(t, w, pipe(1, 0), 0.02, true)
		run(w, 4)
		near(t, "the last cell", k.packetsIn(w, pipe(4, 0)), 1, 1e-6)
		near(t, "the one before", k.packetsIn(w, pipe(3, 0)), 0.02, 1e-6)
	})
}

func TestTracesSwellNoPacketByMoreThanAHundredth(t *testing.T) {
	eachLineKind(t, func(t *testing.T, w *World, k lineKind) {
		k.lay(t, w, at(0, 0), at(9, 0))
		k.put(t, w, pipe(0, 0), 1, false)
		for x := 1; x <= 9; x++ {
			k.put(t, w, pipe(x, 0), 0.004, true)
		}
		for range 20 {
			w.Step()
			for x := range 10 {
				if packets := k.packetsIn(w, pipe(x, 0)); packets > 1.01 {
					t.Fatalf("%g packets in cell %d", packets, x)
				}
			}
		}
		near(t, "what has reached the end", k.packetsIn(w, pipe(9, 0))+k.packetsIn(w, pipe(8, 0)), 1+9*0.004, 1e-6)
	})
}

func TestALineFeedsADeviceThatLeavesATraceBehind(t *testing.T) {
	eachLineKind(t, func(t *testing.T, w *World, k lineKind) {
		k.lay(t, w, at(0, 0), at(6, 0))
		for x := range 6 {
			k.put(t, w, pipe(x, 0), 1, false)
		}
		k.put(t, w, pipe(6, 0), 1e-4, true)
		sink := must(w.AddContainer(ContainerDef{Volume: 100}))
		link(w, "pump", pipe(6, 0), sink.Port(), DeviceFigures{Rate: 100, Only: []string{k.cargo}})
		run(w, 7)
		near(t, "the packets delivered", k.packetsIn(w, sink.Port()), 6, 1.1e-4)
	})
}

func TestAPacketCrossesADockIntoATrace(t *testing.T) {
	eachLineKind(t, func(t *testing.T, a *World, k lineKind) {
		b := bench(WorldDef{Rules: stateless("physical"), Tick: 1}, 4, 1)
		k.lay(t, a, at(0, 0), at(1, 0))
		k.lay(t, b, at(0, 0), at(3, 0))
		k.put(t, a, pipe(0, 0), 1, false)
		k.put(t, b, pipe(0, 0), 1e-4, true)
		runDocked(a, b, must(Dock(a, b, DockDef{Pipes: []DockPipe{{pipe(1, 0), pipe(0, 0)}}})), 4)
		near(t, "the packet", k.packetsIn(b, pipe(3, 0)), 1+1e-4, 1e-6)
		ledgersAgree(t, a, b)
	})
}
