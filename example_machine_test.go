package plenum_test

import (
	"fmt"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/cooling"
)

func ExampleWorld_LayPipe() {
	w := corridor(5)
	fuel := plenum.PipeDef{Gas: plenum.Gas{Moles: plenum.Amounts{"hydrogen": 2}}} // in each cell
	check(w.LayPipe(fuel, plenum.Pos{X: 0}, plenum.Pos{X: 4}))
	west := plenum.PipeAt(plenum.Pos{X: 0}, 0)
	fmt.Printf("%.0f mol\n", w.Mixture(west).Moles())

	check(w.CutPipes(plenum.PipeAt(plenum.Pos{X: 1}, 0), plenum.PipeAt(plenum.Pos{X: 2}, 0)))
	fmt.Printf("%.0f mol west of the cut\n", w.Mixture(west).Moles())
	// Output:
	// 10 mol
	// 4 mol west of the cut
}

func ExampleWorld_AddDevice() {
	w := corridor(3)
	tank, err := w.AddContainer(plenum.ContainerDef{Volume: 0.05})
	check(err)
	def := plenum.DeviceDef{Model: "pump", From: plenum.GasAt(plenum.Pos{}), To: tank.Port()}
	def.Rate, def.Target = 0.01, 500e3
	pump, err := w.AddDevice(def)
	check(err)

	wait(w, 60)
	state, _ := w.Device(pump)
	fmt.Printf("%.0f kPa: %v\n", w.Contents(tank).Pressure()/1000, state.Report.Stall)
	// Output: 500 kPa: at its target
}

// A thermostat runs a heater while the air is under 300 K.
func ExampleWorld_SetControl() {
	w, here := corridor(1), plenum.Pos{}
	heater, err := w.AddHeater(plenum.HeaterDef{Cells: []plenum.Pos{here}, Power: 1000})
	check(err)
	cold := plenum.Condition{Port: plenum.GasAt(here), Field: plenum.Temperature, Below: true, Threshold: 300}
	check(w.SetControl(heater, plenum.Control{When: &cold}))

	wait(w, 60)
	fmt.Printf("%.0f K\n", w.Gas(here).Temperature())
	// Output: 300 K
}

func ExampleWorld_AddCustom() {
	w := corridor(3)
	_, err := w.AddCustom(plenum.CustomDef{Name: "algae", Run: func(b plenum.Workbench) plenum.DeviceReport {
		const rate = 0.2 // mol/s
		if b.Mixture(plenum.GasAt(plenum.Pos{})).AddGas(plenum.Gas{Moles: plenum.Amounts{"oxygen": rate * b.Seconds}}) != nil {
			return plenum.DeviceReport{Stall: plenum.Blocked}
		}
		return plenum.DeviceReport{Flow: rate}
	}})
	check(err)

	wait(w, 10)
	for _, line := range w.Ledger().Lines {
		fmt.Printf("%s: %.1f mol\n", line.Name, line.Moles["oxygen"])
	}
	// Output: algae: 2.0 mol
}

// In a vacuum, a robot's fans have nothing to blow.
func ExampleWorld_AddUnit() {
	w, err := plenum.NewWorld(plenum.WorldDef{Bounds: plenum.Box{Width: 1, Height: 1}})
	check(err)
	robot, err := cooling.New(cooling.Def{})
	check(err)
	check(robot.SetLoad(cooling.Load{Power: 5000}))
	_, err = w.AddUnit(plenum.UnitDef{Unit: robot})
	check(err)

	wait(w, 300)
	status := robot.Status()
	fmt.Println(status.Overheated, status.Trouble&cooling.NoAir != 0)
	// Output: true true
}
