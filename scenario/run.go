package scenario

import (
	"fmt"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/units"
)

// A Run is one playing of a scenario. It is not safe for concurrent use.
//
//	for !run.Done() {
//		if err := run.Step(); err != nil { ... }
//	}
type Run struct {
	scenario   *Scenario
	world      *plenum.World
	things     []handle
	mapDevices []mapDevice
	barriers   map[plenum.Pos][]placedBarrier
	agenda     agenda
	probes     []Probe
	verdicts   []Expectation
	failure    error
	settling   settling

	first, last int64 // ticks
	stopped     bool
	rebuilt     bool // it was resumed, and the scenario would not now build what the save began with

	misses    []miss
	flows     []plenum.HeatFlow
	spray     []plenum.Droplet
	overheats []Overheat
	buildings []building
	bursts    []Burst
	pipes     []plenum.Pipe
}

type placedBarrier struct {
	id     plenum.BarrierID
	isDoor bool
}

// Start builds the world and takes the probes' first reading. No action has been applied yet.
func (s *Scenario) Start() (*Run, error) {
	r := &Run{scenario: s, last: s.ticks, barriers: map[plenum.Pos][]placedBarrier{}, agenda: newAgenda(s.actions)}
	for _, build := range []func() error{r.buildWorld, r.layImportedPlumbing, r.buildTemplate, r.buildThings, r.traceHeat} {
		if err := build(); err != nil {
			return nil, s.layout.public(s.layout.spot.Wrap(err))
		}
	}
	r.startProbes()
	r.startExpectations()
	return r, nil
}

func (r *Run) buildWorld() (err error) {
	l := &r.scenario.layout
	if r.world, err = plenum.NewWorld(r.scenario.def); err != nil || l.cells == nil {
		return err
	}
	palette := make([]plenum.Tile, len(l.palette))
	for i, t := range l.palette {
		palette[i] = t.Tile
	}
	if err := r.world.SetTiles(l.bounds, palette, l.cells); err != nil {
		return err
	}
	if err := r.laySlopes(); err != nil {
		return err
	}
	for i, index := range l.cells {
		if barriers := l.palette[index].barriers; barriers != nil {
			if err := r.replaceBarriers(l.pos(i), barriers); err != nil {
				return err
			}
		}
	}
	return nil
}

// World is the world being run. A game that wants only a level can keep the world, step it itself and
// drop the run: the timeline, probes and expectations need [Run.Step], but the things do not.
func (r *Run) World() *plenum.World { return r.world }

// Done reports whether the scenario's duration has passed, or the steady state that was
// asked for is reached, or it has been stopped. A run may be stepped further.
func (r *Run) Done() bool { return r.world.Ticks() >= r.last || r.settling.reached || r.stopped }

// Stop makes the run Done before its time.
func (r *Run) Stop() { r.stopped = true }

// Span returns the world's tick count at the start of the run, which is 0 unless it was resumed, and that by which it is Done.
func (r *Run) Span() (first, last int64) { return r.first, max(r.last, r.first) }

// Step applies the actions that are due, advances one tick, reads the probes and judges
// the expectations. It fails only if an action cannot be carried out, and then keeps failing.
func (r *Run) Step() error {
	if r.failure == nil {
		r.failure = r.scenario.layout.public(r.applyDue())
	}
	if r.failure != nil {
		return r.failure
	}
	r.world.Step()
	r.noteOverheats()
	r.noteBursts()
	r.readMeters()
	r.readProbes()
	r.judge()
	r.watchForSteadiness()
	return nil
}

// AppendProbes appends the probes, in file order, to dst.
func (r *Run) AppendProbes(dst []Probe) []Probe { return append(dst, r.probes...) }

// AppendExpectations appends the expectations, in file order and as judged so far, to dst.
func (r *Run) AppendExpectations(dst []Expectation) []Expectation { return append(dst, r.verdicts...) }

// Passed reports whether every expectation has been checked and has [Held], and nothing
// has overheated or burst without leave.
func (r *Run) Passed() bool {
	for _, e := range r.verdicts {
		if e.Verdict != Held {
			return false
		}
	}
	return (len(r.overheats) == 0 || r.scenario.mayOverheat) && (len(r.bursts) == 0 || r.scenario.mayBurst)
}

func (r *Run) replaceBarriers(p plenum.Pos, barriers []barrier) error {
	for _, old := range r.barriers[p] {
		if err := r.world.RemoveBarrier(old.id); err != nil {
			return r.inCell(p, err)
		}
	}
	delete(r.barriers, p)
	for _, b := range barriers {
		b.At = p
		id, err := r.world.AddBarrier(b.BarrierDef)
		if err != nil {
			return r.inCell(p, err)
		}
		r.barriers[p] = append(r.barriers[p], placedBarrier{id, b.isDoor})
	}
	return nil
}

// setDoors opens or shuts every door among some cells, at one moment.
func (r *Run) setDoors(cells region, open bool) error {
	var doors []plenum.Pos
	found := false
	for p := range cells.cells() {
		if r.world.Tile(p).Kind == plenum.Door {
			doors, found = append(doors, p), true
		}
		for _, b := range r.barriers[p] {
			if !b.isDoor {
				continue
			}
			if err := r.world.SetBarrierOpen(b.id, open); err != nil {
				return r.inCell(p, err)
			}
			found = true
		}
	}
	if !found {
		return errNoDoor
	}
	return r.world.SetDoors(doors, open)
}

func (r *Run) inCell(p plenum.Pos, err error) error {
	return fmt.Errorf("cell %s: %w", r.scenario.layout.describe(p), err)
}

func (r *Run) clock() string { return units.Format(r.world.Time(), units.Time) }
