package plenum_test

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/plenum/plenum"
)

// leaking returns a corridor whose west end is open to space.
func leaking() *plenum.World {
	w := corridor(20)
	check(w.SetTile(plenum.Pos{}, plenum.Tile{Kind: plenum.Outside}))
	return w
}

func ExampleWorld_Save() {
	w := leaking()
	var file bytes.Buffer
	check(w.Save(&file))

	loaded, err := plenum.Load(bytes.NewReader(file.Bytes()), plenum.LoadDef{})
	check(err)
	w.Step()
	loaded.Step()
	fmt.Println("the same:", loaded.Hash() == w.Hash())

	_, err = plenum.Load(bytes.NewReader(file.Bytes()[:100]), plenum.LoadDef{})
	fmt.Println("damaged:", errors.Is(err, plenum.ErrDamaged))
	// Output:
	// the same: true
	// damaged: true
}

// An update of the game doubles the heat capacity of every gas.
func ExampleLoad_updatedRules() {
	w := corridor(1)
	w.Step()
	var file bytes.Buffer
	check(w.Save(&file))

	rules := w.Def().Rules
	for n := range rules.Substances {
		rules.Substances[n].GasHeatCapacity *= 2
	}
	loaded, err := plenum.Load(&file, plenum.LoadDef{Rules: rules})
	check(err)
	fmt.Printf("still %.2f K, paid for by %q\n", loaded.Gas(plenum.Pos{}).Temperature(), loaded.Ledger().Lines[0].Name)
	// Output: still 293.15 K, paid for by "new rules"
}

func ExampleWorld_Snapshot() {
	w := leaking()
	var confirmed plenum.Snapshot
	w.Snapshot(&confirmed)
	wait(w, 1)
	predicted := w.Hash()

	check(w.Restore(&confirmed))
	fmt.Println("back at tick", w.Ticks())
	wait(w, 1)
	fmt.Println("the same again:", w.Hash() == predicted)
	// Output:
	// back at tick 0
	// the same again: true
}

func ExampleReplay() {
	w := leaking()
	check(w.StartRecording(1))
	wait(w, 1)
	check(w.SetTile(plenum.Pos{X: 1}, plenum.Tile{Kind: plenum.Wall}))
	wait(w, 2)
	var file bytes.Buffer
	check(w.SaveRecording(&file))

	replayed, err := plenum.Replay(&file, plenum.LoadDef{}, nil)
	check(err) // a *plenum.Divergence names the first tick that differs
	fmt.Println(replayed.Ticks(), "ticks; the same:", replayed.Hash() == w.Hash())
	// Output: 20 ticks; the same: true
}

func ExampleWorld_Advance() {
	w, ticks := leaking(), 0
	for ticks < 10 { // once a frame
		progress, err := w.Advance(1.0/60, 4*time.Millisecond)
		check(err)
		ticks += progress.Ticks
		// Act on w.Events() and draw. Make edits unless progress.Paused.
	}

	stepped := leaking()
	hash := w.Hash() // which first ends any pause
	wait(stepped, w.Time())
	fmt.Println("as by Step:", stepped.Hash() == hash)
	// Output: as by Step: true
}

// A ship shares its air with an empty station of the same size.
func ExampleDock() {
	ship, station := corridor(2), corridor(2)
	check(station.SetTiles(station.Bounds(), []plenum.Tile{{Kind: plenum.Floor, Vacuum: true}}, nil))
	hatch, berth := plenum.Pos{X: 1}, plenum.Pos{X: 0}

	dock, err := plenum.Dock(ship, station, plenum.DockDef{
		Faces: []plenum.DockFace{{A: hatch, SideA: plenum.East, B: berth, SideB: plenum.West}},
	})
	check(err)
	for range 600 {
		ship.Step()
		station.Step()
		dock.Step()
	}
	dock.Undock()
	fmt.Printf("%.1f kPa and %.1f kPa\n", ship.Gas(hatch).Pressure()/1000, station.Gas(berth).Pressure()/1000)
	// Output: 50.7 kPa and 50.7 kPa
}
