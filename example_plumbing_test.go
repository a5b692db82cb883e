package plenum_test

import (
	"fmt"

	"github.com/plenum/plenum"
)

// A pump with a curve lifts water 10 m, through 40 m of pipe.
func Example_plumbing() {
	w := corridor(41)
	start, end := plenum.Pos{X: 0}, plenum.Pos{X: 40}
	water := plenum.Amounts{"water": 1}
	cistern, err := w.AddContainer(plenum.ContainerDef{Volume: 100, Gas: plenum.Air(), Liquid: plenum.Liquid{Mix: water, Fill: 0.5}})
	check(err)
	tower, err := w.AddContainer(plenum.ContainerDef{Volume: 100, Gas: plenum.Air(), Height: 4, Elevation: 10})
	check(err)

	pipe := plenum.PipeDef{Gas: plenum.Air(), Liquid: plenum.Liquid{Mix: water, Fill: 1}}
	pipe.Diameter = 0.025
	check(w.LayPipe(pipe, start, end))

	pump := plenum.DeviceDef{Model: "pump", From: cistern.Port(), To: plenum.PipeAt(start, 0)}
	pump.Phase = plenum.LiquidPhase
	pump.Curve = []plenum.CurvePoint{{Rate: 0, Head: 300e3}, {Rate: 0.002, Head: 0}}
	_, err = w.AddDevice(pump)
	check(err)
	_, err = w.AddDevice(plenum.DeviceDef{Model: "valve", From: plenum.PipeAt(end, 0), To: tower.Port()})
	check(err)

	wait(w, 5)
	middle, _ := w.Pipe(plenum.PipeAt(plenum.Pos{X: 20}, 0))
	fmt.Printf("%.1f L/s\n", middle.VolumeFlow*1000)
	// Output: 1.1 L/s
}
