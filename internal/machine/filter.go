package machine

import (
	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/state"
)

func init() {
	Register(Kind{
		Name: "filter", Ports: [3]PortRule{ForMatter, ForMatter, ForMatter | Optional}, Aliases: [3]string{Other: "rest"},
		Figures: pumpFigures, Required: "Only", Main: "Rate", Saved: SavedAs[Filter]("filter"),
		Build: func(b *Builder) Action {
			guard.Require(&b.Checker, len(b.Only) > 0, "Only", b.Only, "give the substances that it takes, as Only")
			return &Filter{b.pump()}
		},
	})
}

// Filter takes what its Mover does to one end, and all the rest to another, if it has one.
type Filter struct {
	Mover `save:"mover"`
}

// addPaths implements plumbed.
func (f *Filter) addPaths(s *System, d *Device, pace float64) {
	hasRest := d.Ends[Other].Kind != NoPort
	s.addPath(&f.Mover, d, From, To, pace).IsPart = hasRest
	s.solver.Connect()
	if hasRest {
		rest := s.addPath(&f.Mover, d, From, Other, pace)
		rest.IsPart, rest.Rest, rest.SharesAllowance = true, true, true
		s.solver.Connect()
	}
}

// IsSound implements Checker.
func (f *Filter) IsSound(_ *state.State) bool { return f.Chill == nil && len(f.Curve) == 0 }
