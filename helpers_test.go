package plenum_test

import (
	"flag"
	"math"
	"strings"
	"testing"

	. "github.com/plenum/plenum"
)

const (
	atm   = 101325.0
	room  = 293.15
	gasR  = 8.314462618
	cellV = 2.5
)

var soak = flag.Int("soak", 1, "multiplies the seeds that property tests try")

type legend map[rune]Tile

func floorWith(gas Gas) Tile { return Tile{Kind: Floor, Gas: gas} }

func airAt(pascals, kelvin float64) Gas {
	return Gas{Mix: Amounts{"air": 1}, Pressure: pascals, Temperature: kelvin}
}

func pure(name string, pascals, kelvin float64) Gas {
	return Gas{Mix: Amounts{name: 1}, Pressure: pascals, Temperature: kelvin}
}

var usualLegend = legend{
	'#': {Kind: Wall}, '~': {Kind: Outside}, '.': floorWith(Air()), '_': {Kind: Floor},
	'+': {Kind: Door}, '/': {Kind: Door, Open: true, Gas: Air()},
}

func at(x, y int) Pos { return Pos{X: x, Y: y} }

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must unwraps a result that the test has no reason to expect an error from.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func ruleSet(name string) *Rules { return new(must(RuleSet(name))) }

// stateless returns rules under which nothing melts, boils or condenses.
func stateless(name string) *Rules {
	rules := ruleSet(name)
	rules.States = "none"
	return rules
}

// paint makes a world of def.Bounds with a tile for each cell.
func paint(def WorldDef, tile func(Pos) Tile) *World {
	w := must(NewWorld(def))
	var palette []Tile
	var choices []uint16
	for p := range def.Bounds.Cells() {
		palette, choices = append(palette, tile(p)), append(choices, uint16(len(palette)))
	}
	must(0, w.SetTiles(def.Bounds, palette, choices))
	return w
}

// draw makes a world from rows of characters, with its top left at (0, 0).
func draw(def WorldDef, picture string, extra legend) *World {
	rows := strings.Fields(picture)
	def.Bounds = Box{Width: len(rows[0]), Height: len(rows)}
	return paint(def, func(p Pos) Tile {
		character := rune(rows[p.Y][p.X])
		if tile, given := extra[character]; given {
			return tile
		}
		return usualLegend[character]
	})
}

func run(w *World, seconds float64) {
	for end := w.Time() + seconds*(1-1e-9); w.Time() < end; {
		w.Step()
	}
}

// runUntil returns the time at which a condition first holds.
func runUntil(t testing.TB, w *World, seconds float64, done func() bool) float64 {
	t.Helper()
	for end := w.Time() + seconds; !done(); w.Step() {
		if w.Time() > end {
			t.Fatalf("not done after %g s", seconds)
		}
	}
	return w.Time()
}

func value(w *World, f Field, p Pos) float64 {
	v, _ := w.Value(f, p)
	return v
}

func field(w *World, f Field) []float64 {
	values := make([]float64, w.Bounds().Len())
	must(0, w.Read(f, w.Bounds(), values))
	return values
}

func total(a Amounts) (moles float64) {
	for _, n := range a {
		moles += n
	}
	return moles
}

func near(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %.9g, want %.9g ± %.3g", what, got, want, within)
	}
}

func balanced(t testing.TB, w *World) {
	t.Helper()
	if l := w.Ledger(); !l.Balanced {
		t.Fatalf("tick %d: the ledger is not balanced: %+v", w.Ticks(), l)
	}
}

func ledgerLine(w *World, name string) LedgerLine {
	for _, line := range w.Ledger().Lines {
		if line.Name == name {
			return line
		}
	}
	return LedgerLine{}
}

func report(w *World, id DeviceID) DeviceReport {
	d, _ := w.Device(id)
	return d.Report
}
