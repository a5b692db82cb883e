package scenario

import (
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/steady"
	"github.com/plenum/plenum/internal/units"
)

const (
	steadyHorizon   = 100 * units.Cycle // s over which a drift counts, and the default wait
	shortestStretch = 50                // ticks
)

const tooFewReadings = "there are too few readings to tell"

// Steadiness is how far a run under [Options.UntilSteady] has come.
type Steadiness struct {
	Reached bool
	Waiting string  // if not, for what
	Trends  []Trend // of the probes, in file order; none until there are readings enough
}

// A Trend is what a probe has lately been doing, in its SI unit.
type Trend struct {
	Probe             string
	Settled           bool
	Least, Most, Mean float64
	Period            float64 // s of a steady cycle; otherwise 0
	Drift             float64 // of the mean, in a second
}

// A steadyPlan says when a run may be taken as steady. Its times are in ticks.
type steadyPlan struct {
	quietFrom   int64 // after this the timeline only repeats itself
	ownDuration int64
}

// compileSteadiness turns the run's length into the longest wait.
func (c *compiler) compileSteadiness() error {
	if !c.opts.UntilSteady {
		return nil
	}
	if len(c.probes) == 0 {
		return c.wholeFile().Errorf("--until steady watches the probes, and there are none; add some under `probes`")
	}
	c.steady = &steadyPlan{ownDuration: c.ticks}
	for _, a := range c.actions {
		last := a.first
		if !math.IsInf(a.last, 1) {
			last += float64(math.Floor(snap((a.last-a.first)/a.every)) * a.every)
		}
		c.steady.quietFrom = max(c.steady.quietFrom, firstTickFrom(last))
	}
	if c.opts.Duration == "" {
		c.ticks = max(c.ticks, firstTickFrom(min(float64(c.steady.quietFrom)+steadyHorizon/c.def.Tick, maxTicks)))
	}
	return nil
}

// UntilSteady reports whether a run ends once it is steady. [Scenario.Ticks] is then the most that it takes.
func (s *Scenario) UntilSteady() bool { return s.steady != nil }

// settling is a run's search for its steady state.
type settling struct {
	watches  []steady.Watch // of the probes, and then of the controls' sensors
	findings []steady.Finding
	reached  bool
	waiting  string
}

// Steadiness is zero unless the scenario was loaded with [Options.UntilSteady].
func (r *Run) Steadiness() Steadiness {
	plan, tick := r.scenario.steady, r.scenario.def.Tick
	s := Steadiness{Reached: r.settling.reached, Waiting: r.settling.waiting}
	switch {
	case plan == nil:
	case plan.quietFrom > 0 && r.world.Ticks() <= plan.quietFrom:
		s.Waiting = "the timeline has yet to act, at " + units.Format(float64(plan.quietFrom)*tick, units.Time)
	case r.settling.findings == nil:
		s.Waiting = tooFewReadings
	default:
		for i, p := range r.probes {
			f := r.settling.findings[i]
			s.Trends = append(s.Trends, Trend{p.Name, f.State != steady.Changing, f.Least, f.Most, f.Mean, f.Period * tick, f.Drift / tick})
		}
	}
	return s
}

func (r *Run) watchForSteadiness() {
	s := &r.settling
	if r.scenario.steady == nil || s.reached || r.world.Ticks() <= r.scenario.steady.quietFrom {
		return
	}
	if s.watches == nil {
		r.startWatches()
	}
	news := false // the watches keep step
	for i := range s.watches {
		news = s.watches[i].Add(r.watched(i))
	}
	if !news || s.watches[0].Judged() < 2 {
		return
	}
	s.findings = s.findings[:0]
	for i := range s.watches {
		s.findings = append(s.findings, s.watches[i].Finding())
	}
	if s.waiting = r.obstacleToSteadiness(); s.waiting == "" {
		s.reached = true
		r.projectVerdicts()
	}
}

func (r *Run) watched(i int) float64 {
	if i < len(r.probes) {
		return r.probes[i].Last
	}
	value, _ := r.read(&r.scenario.sensors[i-len(r.probes)])
	return value
}

func (r *Run) startWatches() {
	shortest := max(shortestStretch, firstTickFrom(min(r.longestRepeat(), maxTicks)))
	for i := range len(r.probes) + len(r.scenario.sensors) {
		least, most := r.watched(i), r.watched(i)
		if i < len(r.probes) {
			least, most = r.probes[i].Min, r.probes[i].Max
		}
		r.settling.watches = append(r.settling.watches, steady.NewWatch(least, most, shortest, steadyHorizon/r.scenario.def.Tick))
	}
}

// longestRepeat is in ticks, among endless actions and devices such as geysers. A lull shorter than it proves nothing.
func (r *Run) longestRepeat() (ticks float64) {
	for _, a := range r.scenario.actions {
		if math.IsInf(a.last, 1) {
			ticks = max(ticks, a.every)
		}
	}
	for _, d := range r.world.AppendDevices(nil) {
		ticks = max(ticks, d.Period/r.scenario.def.Tick)
	}
	return ticks
}

// obstacleToSteadiness returns "" if there is none.
func (r *Run) obstacleToSteadiness() string {
	s := &r.settling
	if s.watches[0].Judged() < steady.Needed {
		return tooFewReadings
	}
	onlyTotals := !slices.ContainsFunc(r.probes, func(p Probe) bool { return !isRunningTotal(p) })
	for i, f := range s.findings {
		switch {
		case f.State != steady.Changing:
		case i >= len(r.probes):
			return "the " + r.scenario.sensors[i-len(r.probes)].reading.name + " at a control's sensor is still changing"
		case onlyTotals || !isRunningTotal(r.probes[i]):
			return r.probes[i].Name + " is still changing"
		}
	}
	moved := slices.ContainsFunc(s.watches, func(w steady.Watch) bool { return w.Moved() })
	if !moved && r.world.Ticks() < r.scenario.steady.ownDuration && r.isBusy() {
		return "nothing has reached the probes yet"
	}
	for i, v := range r.verdicts {
		if r.outlook(i) == NotReached {
			return "the settled readings do not decide " + v.Text
		}
	}
	return ""
}

// isRunningTotal reports whether a probe grows even in a steady state.
func isRunningTotal(p Probe) bool { return p.Reading == "energy" }

func (r *Run) isBusy() bool {
	return r.world.Stats().AwakeCells > 0 || slices.ContainsFunc(r.world.AppendDevices(nil), func(d plenum.Device) bool {
		return d.Report.Flow != 0 || d.Report.Heat != 0 || d.Report.Power != 0
	})
}
