package scenario

import (
	"errors"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// onPipes makes an action on the set of cells of pipe that a target names.
func onPipes(wanted form.Bool, t target, act func(r *Run, picked map[plenum.Port]bool) error) (func(*Run) error, error) {
	if t.pipes == nil {
		return nil, errors.New("needs `pipe`, with its cells, or a `thing` that is a pipe")
	}
	picked := map[plenum.Port]bool{}
	for _, at := range t.pipes {
		picked[at] = true
	}
	return func(r *Run) error {
		if !wanted.Value {
			return nil
		}
		return act(r, picked)
	}, nil
}

type removeSpec struct{ form.Bool }

func (s *removeSpec) compile(_ *compiler, t target) (func(*Run) error, error) {
	return onPipes(s.Bool, t, func(r *Run, _ map[plenum.Port]bool) (err error) {
		for _, at := range t.pipes {
			if r.hasPipe(at) {
				err = errors.Join(err, r.world.RemovePipe(at))
			}
		}
		return err
	})
}

type cutSpec struct{ form.Bool }

func (s *cutSpec) compile(_ *compiler, t target) (func(*Run) error, error) {
	if len(t.pipes) == 1 {
		return nil, errors.New("needs the two cells to part, as in pipe: [3, 1, 4, 1]")
	}
	return onPipes(s.Bool, t, func(r *Run, picked map[plenum.Port]bool) (err error) {
		for _, join := range r.world.AppendJoins(nil) {
			if picked[join.From] && picked[join.To] {
				err = errors.Join(err, r.world.CutPipes(join.From, join.To))
			}
		}
		return err
	})
}

type mendSpec struct{ form.Bool }

func (s *mendSpec) compile(_ *compiler, t target) (func(*Run) error, error) {
	return onPipes(s.Bool, t, (*Run).mend)
}

// mend makes burst pipe whole, and lays what the file laid again, empty, with its joins and bridges.
func (r *Run) mend(picked map[plenum.Port]bool) (err error) {
	for _, p := range r.world.AppendPipes(nil) {
		if p.Broken && picked[p.Port] {
			err = errors.Join(err, r.world.LayPipe(r.scenario.defOf(p), p.At))
		}
	}
	joins := func(a, b plenum.Port) bool { return (picked[a] || picked[b]) && r.hasPipe(a) && r.hasPipe(b) }
	for n, t := range r.scenario.things {
		if t.pipe == nil || r.things[n].unbuilt {
			continue
		}
		def, path := t.pipe.def, t.pipe.path
		for i, at := range path {
			if picked[plenum.PipeAt(at, def.Layer)] {
				err = errors.Join(err, r.world.LayPipe(def, at))
			}
			if i > 0 && joins(plenum.PipeAt(path[i-1], def.Layer), plenum.PipeAt(at, def.Layer)) {
				err = errors.Join(err, r.world.LayPipe(def, path[i-1], at))
			}
		}
	}
	for n, t := range r.scenario.things {
		if t.typeName == "bridge" && !r.things[n].unbuilt && joins(t.ports[0].Port, t.ports[1].Port) {
			err = errors.Join(err, t.connect(r, nil))
		}
	}
	return err
}

// defOf returns a def that can be laid over a cell of pipe.
func (s *Scenario) defOf(p plenum.Pipe) plenum.PipeDef {
	if t := s.pipeAt(p.Tag, p.At); t != nil {
		return t.pipe.def
	}
	return plenum.PipeDef{Model: p.Model, Layer: p.Layer}
}
