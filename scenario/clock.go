package scenario

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

const (
	defaultDuration = 60  // s
	maxTicks        = 1e9 // three years of 0.1 s
)

// A span is a time from the start or between repeats, such as "2 min" or "40 ticks".
type span struct {
	form.Spot
	text    string
	value   float64
	inTicks bool // else in seconds
}

func (s *span) Decode(n form.Node, _ reflect.StructTag) error {
	var text form.Text
	if err := n.Into(&text, ""); err != nil {
		return err
	}
	return s.parse(text)
}

func (s *span) parse(text form.Text) (err error) {
	s.Spot, s.text = text.Spot, strings.TrimSpace(text.Value)
	var count string
	if count, s.inTicks = strings.CutSuffix(strings.TrimSuffix(strings.ToLower(s.text), "s"), "tick"); s.inTicks {
		if s.value, err = strconv.ParseFloat(strings.TrimSpace(count), 64); err != nil || s.value != math.Trunc(s.value) {
			return s.Errorf("%.60q is not a whole number of ticks", s.text)
		}
	} else if s.value, err = text.Quantity(units.Time); err != nil {
		return err
	}
	if s.value < 0 {
		return s.Errorf("must be at least 0 s, not %s", s.text)
	}
	return nil
}

func (*span) Describe(*form.Schemas, reflect.StructTag) form.Schema {
	return form.Schema{"type": "string", "pattern": form.WithUnit, "examples": []string{"60 s", "2 min", "40 ticks"}}
}

// ticksIn measures spans in ticks, which need not come out whole.
func (c *compiler) ticksIn(s span) (float64, error) {
	ticks := s.value
	if !s.inTicks {
		ticks /= c.def.Tick
	}
	if snap(ticks) > maxTicks {
		return 0, s.Errorf("%s is %s ticks of %s, past the limit of %.0f; lengthen `tick`",
			s.text, units.Number(ticks), units.Format(c.def.Tick, units.Time), maxTicks)
	}
	return ticks, nil
}

// snap rounds to 2^-16 of a tick. That absorbs the error in 0.3 / 0.1, up to maxTicks.
func snap(ticks float64) float64 { return math.Round(ticks*65536) / 65536 }

// firstTickFrom is the first reading of the clock that is not before the given one.
func firstTickFrom(ticks float64) int64 { return int64(math.Ceil(snap(ticks))) }

func (c *compiler) compileDuration() error {
	duration := c.spec.Duration
	c.countsFromSave = c.opts.Duration != "" || c.opts.UntilSteady
	if c.opts.Duration != "" {
		spot := c.wholeFile()
		spot.Key = "--for"
		if err := duration.parse(form.Text{Spot: spot, Value: c.opts.Duration}); err != nil {
			return err
		}
	}
	if !duration.Given() {
		c.ticks = firstTickFrom(min(defaultDuration/c.def.Tick, maxTicks))
		for _, e := range c.expectations {
			c.ticks = max(c.ticks, e.needed)
		}
		return nil
	}
	ticks, err := c.ticksIn(duration)
	if err != nil {
		return err
	}
	c.ticks = firstTickFrom(ticks)
	for _, e := range c.expectations {
		if e.needed > c.ticks && c.opts.Duration == "" {
			return e.spot.Errorf("%q is never reached, as the duration is %s", e.text, duration.text)
		}
	}
	return nil
}
