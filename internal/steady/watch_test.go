package steady

import (
	"math"
	"math/rand/v2"
	"testing"
)

// follow returns the first finding that is not Changing, or else the last.
func follow(shortest int64, signal func(t float64) float64) (f Finding) {
	const ticks = 200_000
	w := NewWatch(signal(0), signal(0), shortest, ticks)
	for t := 1.0; t <= ticks && f.State == Changing; t++ {
		if w.Add(signal(t)) {
			f = w.Finding()
		}
	}
	return f
}

func sine(t, period float64) float64 { return math.Sin(2 * math.Pi * t / period) }

func TestALevelIsFoundAtItsLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, signal := range map[string]func(float64) float64{
		"constant":    func(float64) float64 { return 300 },
		"exponential": func(t float64) float64 { return 300 - 20*math.Exp(-t/2000) },
		"two speeds":  func(t float64) float64 { return 300 - 19*math.Exp(-t/10) - math.Exp(-t/8000) },
		"overshoot":   func(t float64) float64 { return 300 - 21*math.Exp(-t/10) + math.Exp(-t/8000) },
		"ringing":     func(t float64) float64 { return 300 + 20*math.Exp(-t/5000)*sine(t, 70) },
		"jitter":      func(t float64) float64 { return 300 - 20*math.Exp(-t/100) + 0.005*random.Float64() },
		"spike":       func(t float64) float64 { return 300 + 1e6*math.Exp(-t) - 20*math.Exp(-t/5000) },
	} {
		if f := follow(50, signal); f.State != Level || math.Abs(f.Mean-300) > 0.1 {
			t.Errorf("%s: %+v, want a level of 300", name, f)
		}
	}
}

func TestADriftIsNeverSteady(t *testing.T) {
	for name, signal := range map[string]func(float64) float64{
		"slow":          func(t float64) float64 { return 300 + 1e-8*t },
		"after a rise":  func(t float64) float64 { return 300 - 20*math.Exp(-t/10) + 1e-6*t },
		"after a turn":  func(t float64) float64 { return 300 - 20*math.Exp(-t/30) - 1e-6*t },
		"under a cycle": func(t float64) float64 { return 300 + sine(t, 40) + 1e-5*t },
		"logarithmic":   math.Log1p,
		"swelling":      func(t float64) float64 { return 300 + 1e-3*t*sine(t, 40) },
	} {
		if f := follow(50, signal); f.State != Changing {
			t.Errorf("%s: %+v", name, f)
		}
	}
}

func TestACycleHasItsPeriodAndBand(t *testing.T) {
	for _, period := range []float64{2, 7, 333.3, 4000} {
		for name, signal := range map[string]func(float64) float64{
			"square": func(t float64) float64 { return 299 + 2*math.Floor(2*math.Mod(t/period, 1)) },
			"cosine": func(t float64) float64 { return 300 + sine(t+period/4, period) - 20*math.Exp(-t/100) },
		} {
			shortest := int64(50)
			if name == "square" { // until it falls, nothing tells it from a step
				shortest += int64(period)
			}
			f := follow(shortest, signal)
			if f.State != Cycling || math.Abs(f.Period/period-1) > 0.01 || math.Abs(f.Least-299) > 0.1 || math.Abs(f.Most-301) > 0.1 {
				t.Errorf("%s of %v: %+v", name, period, f)
			}
		}
	}
}
