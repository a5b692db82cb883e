package machine

import (
	"math"
	"testing"

	"github.com/plenum/plenum/internal/defs"
	"github.com/plenum/plenum/internal/matter"
	"github.com/plenum/plenum/internal/state"
	"github.com/plenum/plenum/internal/store"
)

// The one gas of these tests is nitrogen, with a constant heat capacity.
const (
	gasConstant = 8.314462618
	molarMass   = 0.028
	molarHeat   = 2.5 * gasConstant
	tick        = 0.1
)

var nitrogen = matter.SpeciesOf(matter.Gas, 0)

// stillAir stands in for the system air, so that gas stays in the cell that it is put in.
type stillAir struct{ state.Flow }

func (stillAir) Flows() bool                                     { return false }
func (stillAir) JoinsRooms() bool                                { return false }
func (stillAir) RoomAdded(int32)                                 {}
func (stillAir) Upsets(int32, *state.Sample, *state.Sample) bool { return true }

// newSystem returns machines among some empty cells of 1 m³.
func newSystem(width, height int) *System {
	gas := matter.Substance{Name: "nitrogen", MolarMass: molarMass}
	gas.HeatCapacity[matter.Gas] = molarHeat
	table := matter.NewTable([]matter.Substance{gas}, []matter.Material{{Name: "inert"}}, gasConstant, 1, 0)
	g := state.New(state.Config{Geometry: store.Geometry{CellWidth: 1, CellHeight: 1}, Tick: tick, Slices: 1, MemoryLimit: 1 << 30}, table)
	g.Gas.Flow = stillAir{}
	s := New(g)
	s.Substance = func(string) (int, error) { return 0, nil }
	if err := g.Start(store.Box{Max: store.Pos{X: width, Y: height, Z: 1}}); err != nil {
		panic(err)
	}
	return s
}

func (s *System) gas(moles, kelvin float64) (stock matter.Stock) {
	s.makeParcel(&stock, nil, nitrogen, moles*molarMass, kelvin)
	return stock
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s = %.9g, want %.9g ± %.3g", what, got, want, within)
	}
}

func (s *System) addTank(volume, pascals, kelvin float64) Port {
	stock := s.gas(pascals*volume/(gasConstant*kelvin), kelvin)
	return Port{Kind: ContainerPort, ID: s.g.Containers.Install(state.Container{Volume: volume, Stock: stock})}
}

func (s *System) addBody(joulesPerKelvin, kelvin float64) Port {
	capacity := joulesPerKelvin / s.g.Joule
	return Port{Kind: BodyPort, ID: s.g.Bodies.Install(state.Body{Capacity: capacity, Energy: math.Round(capacity * kelvin)}, matter.LineEdit)}
}

func (s *System) addDevice(kind string, figures defs.DeviceFigures, from, to Port) *Device {
	d, err := s.Build(KindNamed(kind), &figures, store.Pos{})
	if err != nil {
		panic(err)
	}
	s.Add(d, [3]Port{from, to})
	return d
}

func (s *System) runFor(t *testing.T, seconds float64) {
	t.Helper()
	for range int(math.Round(seconds / tick)) {
		s.Step(nil)
		s.g.Ticks++
		if err := s.Validate(); err != nil {
			t.Fatal(err)
		}
	}
}

func (s *System) pascals(p Port) float64 { return s.read(&End{Port: p}).pressure }

func (s *System) kelvin(p Port) float64 { return s.g.Thermal(s.LumpAt(p)).Temperature() }
