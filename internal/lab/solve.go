package lab

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/plenum/plenum/internal/study"
	"github.com/plenum/plenum/scenario"
)

type solveRequest struct{ Param, Low, High string }

// A solver looks for the value of a param at which the limits start or stop holding, while the world runs on.
type solver struct {
	cancel context.CancelFunc // nil unless it is at work
	runs   *atomic.Int64
	answer object
}

func (s *solver) stop() {
	if s.cancel != nil {
		s.cancel()
	}
	*s = solver{}
}

func (s *solver) state() object {
	if s.cancel != nil {
		return object{"runs": s.runs.Load()}
	}
	return s.answer
}

func (l *lab) solve(request *solveRequest) error {
	r, err := study.ParseRange(request.Param + "=" + request.Low + ".." + request.High)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), errors.New("give both ends of the range, such as 0 W and 5 kW"))
	}
	src, text, runs := l.session.doc.source, l.session.text, new(atomic.Int64)
	load := func(set map[string]string) (*scenario.Scenario, error) {
		return src.parse(text, scenario.Options{Set: set, Threads: 1})
	}
	ctx, cancel := context.WithCancel(context.Background())
	l.solver.stop()
	l.solver = solver{cancel: cancel, runs: runs}
	go func() {
		solution, err := study.Solve(ctx, load, r, study.SolveOptions{Progress: func(study.Progress) { runs.Add(1) }})
		l.mu.Lock()
		defer l.mu.Unlock()
		if ctx.Err() != nil {
			return
		}
		l.solver.stop()
		l.solver.answer = describeSolution(r, solution, err)
	}()
	return nil
}

func describeSolution(r study.Range, solution *study.Solution, err error) object {
	if err != nil {
		return object{"text": err.Error()}
	}
	answer := object{"text": solution.String()}
	if solution.Value != nil {
		answer["param"], answer["value"] = r.Name, r.Text((*solution.Value-r.SI(0))/(r.SI(1)-r.SI(0)))
	}
	return answer
}
