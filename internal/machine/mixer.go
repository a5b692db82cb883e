package machine

import (
	"math"

	"github.com/plenum/plenum/internal/state"
)

func init() {
	Register(Kind{
		Name: "mixer", Ports: [3]PortRule{ForMatter, ForMatter, ForMatter | Inlet}, Aliases: [3]string{Other: "second"},
		Figures: pumpFigures + " Ratio ByVolume", Saved: SavedAs[Mixer]("mixer"),
		Build: func(b *Builder) Action { return &Mixer{Mover: b.pump(), Ratio: b.Ratio, ByVolume: b.ByVolume} },
	})
}

// Mixer takes from two ends in a fixed proportion. It stalls if either runs out.
type Mixer struct {
	Mover    `save:"mover"`
	Ratio    float64 `save:"ratio,0..inf"` // the share of From
	ByVolume bool    `save:"byvolume"`     // at each inlet's own pressure and temperature; or else by moles
}

// addPaths implements plumbed.
func (m *Mixer) addPaths(s *System, d *Device, pace float64) {
	shares := [2]float64{m.Ratio, 1 - m.Ratio}
	if min(shares[0], shares[1]) < 1e-12 {
		shares = [2]float64{math.Round(m.Ratio), 1 - math.Round(m.Ratio)}
	}
	for n, inlet := range [2]int{From, Other} {
		if shares[n] > 0 {
			p := s.addPath(&m.Mover, d, inlet, To, pace)
			p.Ratio, p.ByVolume, p.SharesAllowance = shares[n], m.ByVolume, n > 0 && shares[0] > 0
			s.solver.Connect()
		}
	}
}

// IsSound implements Checker.
func (m *Mixer) IsSound(_ *state.State) bool {
	return m.Ratio <= 1 && m.Chill == nil && len(m.Curve) == 0
}
