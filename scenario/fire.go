package scenario

import (
	"errors"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

var errNothingLit = errors.New("the spark lit nothing: it needs fuel and oxidiser in a flammable mixture, and must be at the fuel's ignition temperature")

type igniteSpec struct{ form.Quantity }

func (s *igniteSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	if _, err := c.trial.Ignite(plenum.Pos{}, s.Value); err != nil {
		return nil, err
	}
	return func(r *Run) error {
		lit := false
		err := r.eachMixture(t, func(m plenum.Mixture) error {
			alight, err := m.Ignite(s.Value)
			lit = lit || alight
			return err
		})
		if !lit {
			r.noteMiss(s.Spot, errNothingLit)
		}
		return err
	}, c.needTank(s.Spot, t)
}

type extinguishSpec struct{ form.Bool }

func (s *extinguishSpec) compile(c *compiler, t target) (func(*Run) error, error) {
	return func(r *Run) error {
		if !s.Value {
			return nil
		}
		return r.eachMixture(t, plenum.Mixture.Extinguish)
	}, c.needTank(s.Spot, t)
}

// eachMixture acts on what a tank holds, or on the gas of each open cell.
func (r *Run) eachMixture(t target, act func(plenum.Mixture) error) error {
	if t.region == nil {
		return act(r.contents(t))
	}
	for p := range t.region.cells() {
		if !r.isOpen(p) {
			continue
		}
		if err := act(r.world.Gas(p)); err != nil {
			return r.inCell(p, err)
		}
	}
	return nil
}
