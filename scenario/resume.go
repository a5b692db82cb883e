package scenario

import (
	"bufio"
	"cmp"
	"container/heap"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/archive"
)

var runFormat = archive.Format{Name: "saved run", Tag: "PLAY", Version: 1}

// savedRun is what a run has besides its world.
type savedRun struct {
	Origin    uint64
	Names     []string // of the things
	Things    []handle
	Barriers  []cellBarriers
	Verdicts  []Expectation
	Overheats []Overheat
	Bursts    []Burst
}

type cellBarriers struct {
	At       plenum.Pos
	Barriers []placedBarrier
}

func (s *Scenario) thingNames() (names []string) {
	for _, t := range s.things {
		names = append(names, t.name+" ("+t.typeName+")")
	}
	return names
}

// Save writes the world, as [plenum.World.Save] does, and after it what [Scenario.Resume] needs besides.
func (r *Run) Save(out io.Writer) error {
	fresh, err := r.scenario.Start()
	if err != nil {
		return err
	}
	saved := savedRun{fresh.world.Hash(), r.scenario.thingNames(), r.things, nil, r.verdicts, r.overheats, r.bursts}
	for _, at := range slices.SortedFunc(maps.Keys(r.barriers), func(a, b plenum.Pos) int {
		return cmp.Or(a.Z-b.Z, a.Y-b.Y, a.X-b.X)
	}) {
		saved.Barriers = append(saved.Barriers, cellBarriers{at, r.barriers[at]})
	}
	var columns archive.Columns
	columns.Store().Keep("run", &saved)
	if err := r.world.Save(out); err != nil {
		return err
	}
	return runFormat.Write(out, &columns)
}

// Resume goes on from what [Run.Save] wrote. The world and its things are the save's. The rules, settings, timeline,
// probes and expectations are the scenario's, and so may have been changed. Probes start afresh, verdicts carry
// over, and [Options.Duration] counts from the save. A scenario with no things can also resume a bare world's save.
func (s *Scenario) Resume(in io.Reader) (*Run, error) {
	r, err := s.Start()
	if err != nil {
		return nil, err
	}
	rest, fresh, def := bufio.NewReader(in), r.world, r.world.Def()
	if r.world, err = plenum.Load(rest, plenum.LoadDef{
		Rules: def.Rules, Threads: s.def.Settings.Threads, Kernel: s.def.Settings.Kernel, MemoryLimit: def.MemoryLimit,
	}); err != nil {
		return nil, err
	}
	saved := savedRun{Origin: fresh.Hash()}
	if _, err := rest.Peek(1); !errors.Is(err, io.EOF) || len(s.things) > 0 {
		if saved, err = readSavedRun(rest, def.MemoryLimit); err != nil {
			return nil, err
		}
	}
	if err := s.checkFits(&saved, def, r.world.Def()); err != nil {
		return nil, fmt.Errorf("it is a save of another scenario: %w", err)
	}
	if fresh.Settings() != r.world.Settings() {
		if err := r.world.SetSettings(fresh.Settings()); err != nil {
			return nil, err
		}
	}
	r.rebuilt = saved.Origin != fresh.Hash()
	return r, r.adopt(&saved)
}

func readSavedRun(in io.Reader, limit int64) (saved savedRun, err error) {
	columns, err := runFormat.Read(in, limit, plenum.ErrMemoryLimit)
	if err != nil {
		return saved, fmt.Errorf("it has a world, but no whole run of a scenario after that: %w", err)
	}
	a := columns.Load(limit)
	a.Keep("run", &saved)
	a.Require(len(saved.Things) == len(saved.Names), "its things do not match their names")
	return saved, cmp.Or(a.Err(), columns.Finish())
}

func (s *Scenario) checkFits(saved *savedRun, own, loaded plenum.WorldDef) error {
	switch names := s.thingNames(); {
	case own.Bounds != loaded.Bounds:
		return fmt.Errorf("its map is %d × %d cells, and this one's is %d × %d",
			loaded.Bounds.Width, loaded.Bounds.Height, own.Bounds.Width, own.Bounds.Height)
	case own.Tick != loaded.Tick || own.CellWidth != loaded.CellWidth || own.CellHeight != loaded.CellHeight ||
		own.SideView != loaded.SideView || own.EdgeSpace != loaded.EdgeSpace:
		return errors.New("its view, tick, edge or size of cell is different")
	case !slices.Equal(names, saved.Names):
		return fmt.Errorf("its things are %q, and this one's are %q", saved.Names, names)
	}
	return nil
}

// adopt makes a run that has just started into one that has got as far as its world.
func (r *Run) adopt(saved *savedRun) error {
	r.things, r.overheats, r.bursts = saved.Things, saved.Overheats, saved.Bursts
	for i := range r.things {
		r.things[i].unit, _ = r.world.Unit(r.things[i].device)
	}
	clear(r.barriers)
	for _, cell := range saved.Barriers {
		r.barriers[cell.At] = cell.Barriers
	}
	if r.first = r.world.Ticks(); r.scenario.countsFromSave {
		r.last += r.first
	}
	for i := range r.agenda {
		r.agenda[i].skipTo(&r.scenario.actions[r.agenda[i].action], float64(r.first-1))
	}
	heap.Init(&r.agenda)
	if err := r.traceHeat(); err != nil {
		return r.scenario.layout.public(err)
	}
	r.probes = nil
	r.startProbes()
	for i := range r.verdicts {
		v := &r.verdicts[i]
		v.Verdict, v.Time, v.Value = NotReached, r.world.Time(), r.probes[r.scenario.expectations[i].probe].Last
		if at := slices.IndexFunc(saved.Verdicts, func(old Expectation) bool { return old.Text == v.Text && !old.Projected }); at >= 0 {
			v.Verdict, v.Time, v.Value = saved.Verdicts[at].Verdict, saved.Verdicts[at].Time, saved.Verdicts[at].Value
		}
	}
	r.judge()
	return nil
}

// skipTo passes over the times that an action has fallen, up to and including a tick.
func (o *occurrence) skipTo(a *action, tick float64) {
	if a.every > 0 && o.due <= tick {
		o.repeats = max(math.Floor((tick-a.first)/a.every)-1, 0)
	}
	for o.due <= tick {
		o.advance(a)
	}
}
