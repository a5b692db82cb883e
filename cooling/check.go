package cooling

import (
	"errors"
	"fmt"
)

// Bounds on figures that users give. They are far past any real use, and keep every product finite.
const (
	tiny, huge = 1e-15, 1e12
	lightest   = 1e-3 // kg, and J/(kg·K)
	// hottest is so high that a step's heat rounds away there, so a unit never outgrows it.
	hottest = 1e40 // K
)

// checker keeps the first fault among some figures. NaN is always one.
type checker struct{ err error }

func (c *checker) between(name string, value, least, most float64) {
	if c.err == nil && !(value >= least && value <= most) {
		c.err = fmt.Errorf("%s must be from %g to %g, not %g", name, least, most, value)
	}
}

// optional is between for a field whose zero means a default, which it fills in.
func (c *checker) optional(name string, field *float64, standard, least, most float64) {
	if *field == 0 {
		*field = standard
	}
	c.between(name, *field, least, most)
}

func (c *checker) require(holds bool, fault string) {
	if c.err == nil && !holds {
		c.err = errors.New(fault)
	}
}

func (c *checker) note(err error) {
	if c.err == nil {
		c.err = err
	}
}

// about returns the fault, if any, under the name of what was checked.
func (c *checker) about(subject string) error {
	if c.err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", subject, c.err)
}
