package cooling_test

import (
	"fmt"
	"log"

	"github.com/plenum/plenum/cooling"
)

// A robot works for an hour in a room, and then for a quarter of an hour in space.
func Example() {
	robot, err := cooling.New(cooling.Def{})
	if err != nil {
		log.Fatal(err)
	}
	if err := robot.SetLoad(cooling.Load{Power: 900}); err != nil {
		log.Fatal(err)
	}
	work := func(seconds float64, ambient cooling.Ambient) {
		account, err := robot.Update(seconds, ambient)
		if err != nil {
			log.Fatal(err)
		}
		status := robot.Status()
		fmt.Printf("%.0f kJ in, overheated: %v, trouble: %v\n", account.Electrical/1000, status.Overheated, status.Trouble)
	}
	work(3600, cooling.Ambient{Temperature: 293.15, Density: cooling.AirDensity})
	fmt.Printf("%.0f °C\n", robot.Status().Temperature-273.15)
	work(900, cooling.Ambient{})
	// Output:
	// 3240 kJ in, overheated: false, trouble: none
	// 60 °C
	// 810 kJ in, overheated: true, trouble: no air
}

func ExampleReservoir_Fill() {
	robot, err := cooling.New(cooling.Def{Coolant: cooling.ReservoirDef{Capacity: 2 * cooling.Litre, Empty: true}})
	if err != nil {
		log.Fatal(err)
	}
	rest, err := robot.Coolant().Fill(cooling.Fluid{Coolant: 5 * cooling.Litre})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f L left in the can\n", rest.Volume()/cooling.Litre)
	// Output: 3 L left in the can
}
