package plenum_test

import (
	"fmt"
	"log"

	"github.com/plenum/plenum"
)

// The examples stop at any error, where a game would handle it.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// corridor returns a row of cells, each of 2.5 m³ and full of air, between walls that pass no heat.
func corridor(cells int) *plenum.World {
	w, err := plenum.NewWorld(plenum.WorldDef{Bounds: plenum.Box{Width: cells, Height: 1}})
	check(err)
	check(w.SetTiles(w.Bounds(), []plenum.Tile{{Kind: plenum.Floor, Gas: plenum.Air()}}, nil))
	return w
}

// wait steps a world until its clock shows some seconds.
func wait(w *plenum.World, seconds float64) {
	for w.Time() < seconds {
		w.Step()
	}
}

func ExampleNewWorld() {
	rules, err := plenum.RuleSet("physical")
	check(err)
	rules.Materials = append(rules.Materials, plenum.MaterialDef{Name: "hull_foam", Density: 40, SpecificHeat: 1400, Conductivity: 0.03})

	w, err := plenum.NewWorld(plenum.WorldDef{Bounds: plenum.Box{Width: 64, Height: 64}, Rules: &rules, CellHeight: 3})
	check(err)
	check(w.SetTile(plenum.Pos{}, plenum.Tile{Kind: plenum.Wall, Material: "hull_foam"}))
	fmt.Printf("a wall of 3 m³ weighs %.0f kg\n", w.Tile(plenum.Pos{}).Mass)
	// Output: a wall of 3 m³ weighs 120 kg
}

func ExampleWorld_SetTiles() {
	w, err := plenum.NewWorld(plenum.WorldDef{Bounds: plenum.Box{Width: 5, Height: 3}, EdgeSpace: true})
	check(err)
	palette := []plenum.Tile{{Kind: plenum.Wall, Material: "steel"}, {Kind: plenum.Floor, Gas: plenum.Air()}}
	check(w.SetTiles(w.Bounds(), palette, []uint16{
		0, 0, 0, 0, 0,
		0, 1, 1, 0, 1,
		0, 0, 0, 0, 0,
	}))
	for _, room := range w.AppendRooms(nil) {
		fmt.Printf("%.1f m³ at %v, open to space: %v\n", room.Volume, room.Cell, room.OpenToSpace)
	}
	// Output:
	// 5.0 m³ at (1, 1, 0), open to space: false
	// 2.5 m³ at (4, 1, 0), open to space: true
}

// One cell of air spreads over four.
func ExampleWorld_SetDoor() {
	w, door := corridor(4), plenum.Pos{X: 1}
	check(w.SetTiles(plenum.Box{X: 1, Width: 3, Height: 1}, []plenum.Tile{{Kind: plenum.Floor, Vacuum: true}}, nil))
	check(w.SetTile(door, plenum.Tile{Kind: plenum.Door}))

	check(w.SetDoor(door, true))
	wait(w, 30)
	fmt.Printf("%.0f kPa\n", w.Gas(plenum.Pos{X: 3}).Pressure()/1000)
	// Output: 25 kPa
}

func ExampleWorld_Dig() {
	w := corridor(3)
	check(w.SetTile(plenum.Pos{}, plenum.Tile{Kind: plenum.Wall, Material: "steel", Mass: 400, Temperature: 350}))

	item, err := w.Dig(plenum.Pos{})
	check(err)
	check(w.Build(plenum.Pos{X: 2}, plenum.Tile{Kind: plenum.Wall}, item))
	wall := w.Tile(plenum.Pos{X: 2})
	fmt.Printf("%.0f kg of %s at %.0f K\n", wall.Mass, wall.Material, wall.Temperature)
	// Output: 400 kg of steel at 350 K
}

func ExampleWorld_Read32() {
	w := corridor(3)
	check(w.SetTile(plenum.Pos{X: 1}, plenum.Tile{Kind: plenum.Wall, Vacuum: true}))

	// Keep the version from frame to frame, to be told only of what has changed since.
	blocks, _ := w.AppendChanged(nil, 0)
	for _, block := range blocks {
		texture := make([]float32, block.Len())
		check(w.Read32(plenum.Pressure, block, texture))
		fmt.Printf("%.0f\n", texture)
	}
	// Output: [101325 0 101325]
}

func ExampleWorld_AddWatcher() {
	const cabinAlarm = 7
	w := corridor(1)
	_, err := w.AddWatcher(plenum.WatcherDef{Field: plenum.Pressure, Threshold: 60e3, Tag: cabinAlarm})
	check(err)

	_, err = w.Gas(plenum.Pos{}).Remove(plenum.Portion{Share: 0.5})
	check(err)
	w.Step()
	for _, e := range w.Events() {
		if e.Kind == plenum.Fell && e.Tag == cabinAlarm {
			fmt.Printf("down to %.1f kPa\n", e.Value/1000)
		}
	}
	// Output: down to 50.7 kPa
}

func ExampleWorld_Ledger() {
	w := corridor(3)
	w.Step() // what is there before the first step is the ledger's Start

	check(w.Gas(plenum.Pos{}).As("candles").AddGas(plenum.Gas{Moles: plenum.Amounts{"oxygen": 12}}))
	ledger := w.Ledger()
	for _, line := range ledger.Lines {
		fmt.Println(line.Name, line.Moles)
	}
	fmt.Println("balanced:", ledger.Balanced)
	// Output:
	// candles map[oxygen:12]
	// balanced: true
}
