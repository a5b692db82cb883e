package builder

import (
	"errors"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

// onPipes makes an action on the set of cells of pipe that a target names.
func onPipes(wanted form.Bool, t Target, act func(in *Instance, picked map[plenum.Port]bool) error) (func(*Instance) error, error) {
	if t.Pipes == nil {
		return nil, errors.New("needs `pipe`, with its cells, or a `thing` that is a pipe or a wire")
	}
	picked := map[plenum.Port]bool{}
	for _, at := range t.Pipes {
		picked[at] = true
	}
	return func(in *Instance) error {
		if !wanted.Value {
			return nil
		}
		return act(in, picked)
	}, nil
}

func compileRemove(s *form.Bool, t Target) (func(*Instance) error, error) {
	return onPipes(*s, t, func(in *Instance, _ map[plenum.Port]bool) (err error) {
		for _, at := range t.Pipes {
			if in.hasPipe(at) {
				err = errors.Join(err, in.World.RemovePipe(at))
			}
		}
		return err
	})
}

func compileCut(s *form.Bool, t Target) (func(*Instance) error, error) {
	if len(t.Pipes) == 1 {
		return nil, errors.New("needs the two cells to part, as in pipe: [3, 1, 4, 1]")
	}
	return onPipes(*s, t, func(in *Instance, picked map[plenum.Port]bool) (err error) {
		for _, join := range in.World.AppendJoins(nil) {
			if picked[join.From] && picked[join.To] {
				err = errors.Join(err, in.World.CutPipes(join.From, join.To))
			}
		}
		return err
	})
}

func (c *compiler) compileMend(s *form.Bool, t Target) (func(*Instance) error, error) {
	if c.specOf(t).Tank != nil {
		return func(in *Instance) error {
			if !s.Value {
				return nil
			}
			return in.mendTank(t.Thing)
		}, nil
	}
	return onPipes(*s, t, (*Instance).mend)
}

// mend makes burst pipe whole, and lays what the file laid again, empty, with its joins and bridges.
func (in *Instance) mend(picked map[plenum.Port]bool) (err error) {
	for _, p := range in.World.AppendPipes(nil) {
		if p.Broken && picked[p.Port] {
			err = errors.Join(err, in.World.LayPipe(in.Plan.defOf(p), p.At))
		}
	}
	joins := func(a, b plenum.Port) bool { return (picked[a] || picked[b]) && in.hasPipe(a) && in.hasPipe(b) }
	for n, t := range in.Plan.Things {
		if t.Pipe == nil || in.Things[n].Unbuilt {
			continue
		}
		def, path := t.Pipe.def, t.Pipe.Path
		for i, at := range path {
			if picked[plenum.PipeAt(at, def.Layer)] {
				err = errors.Join(err, in.World.LayPipe(def, at))
			}
			if i > 0 && joins(plenum.PipeAt(path[i-1], def.Layer), plenum.PipeAt(at, def.Layer)) {
				err = errors.Join(err, in.World.LayPipe(def, path[i-1], at))
			}
		}
	}
	for n, t := range in.Plan.Things {
		if t.TypeName == "bridge" && !in.Things[n].Unbuilt && joins(t.Ports[0].Port, t.Ports[1].Port) {
			err = errors.Join(err, t.connect(in, nil))
		}
		if t.Pipe == nil || in.Things[n].Unbuilt {
			continue
		}
		for _, j := range t.Pipe.joints {
			if j.valve == nil && joins(j.from.Port, j.to.Port) {
				err = errors.Join(err, j.connect(in))
			}
		}
	}
	return err
}

// defOf returns a def that can be laid over a cell of pipe.
func (plan *Plan) defOf(p plenum.Pipe) plenum.PipeDef {
	if t := plan.PipeAt(p.Tag, p.At); t != nil {
		return t.Pipe.def
	}
	return plenum.PipeDef{Model: p.Model, Layer: p.Layer}
}
