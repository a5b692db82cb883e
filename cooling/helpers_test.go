package cooling

import (
	"math"
	"testing"
)

const zeroC = 273.15

var (
	room   = Ambient{Density: AirDensity, Temperature: zeroC + 20}
	vacuum = Ambient{}
	off    = ReservoirDef{Disabled: true}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s: got %.12g, want %.12g ± %g", what, got, want, within)
	}
}

func loaded(def Def, watts float64) *Unit {
	u := must(New(def))
	must(0, u.SetLoad(Load{Power: watts}))
	return u
}

func celsius(u *Unit) float64 { return u.Status().Temperature - zeroC }

// at is a litre of one fluid in a reservoir.
func at(degrees float64, kind int) ReservoirDef {
	def := ReservoirDef{Contents: Fluid{Temperature: zeroC + degrees}}
	*def.Contents.volumes()[kind] = Litre
	return def
}

// closes is the share of a gap closed, by the standard library.
func closes(conductivity, seconds float64) float64 { return -math.Expm1(-conductivity * seconds) }
