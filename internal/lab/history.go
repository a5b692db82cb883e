package lab

import (
	"maps"
	"slices"

	"github.com/plenum/plenum/scenario"
)

const maxSamples = 1024

// A history is the probes through a whole run, for charts. When it is full, it keeps every other sample.
type history struct {
	halvings int
	times    []float64
	series   map[string]*series
	probes   []scenario.Probe
}

// A series has the last of the samples, as a probe may be pinned late.
type series struct{ values []float32 }

func (h *history) record(run *scenario.Run) {
	if run.World().Ticks()%(1<<h.halvings) != 0 {
		return
	}
	h.probes, h.times = run.AppendProbes(h.probes[:0]), append(h.times, rounded(run.World().Time()))
	maps.DeleteFunc(h.series, func(name string, _ *series) bool {
		return !slices.ContainsFunc(h.probes, func(p scenario.Probe) bool { return p.Name == name })
	})
	for _, p := range h.probes {
		if h.series[p.Name] == nil {
			h.series[p.Name] = &series{}
		}
		h.series[p.Name].values = append(h.series[p.Name].values, float32(p.Last))
	}
	if len(h.times) > maxSamples {
		h.halvings, h.times = h.halvings+1, everyOther(h.times)
		for _, s := range h.series {
			s.values = everyOther(s.values)
		}
	}
}

// everyOther keeps the last value, and every second one before it.
func everyOther[T any](values []T) (kept []T) {
	for i := (len(values) + 1) % 2; i < len(values); i += 2 {
		kept = append(kept, values[i])
	}
	return kept
}

// A chartCursor is how much of a history a tab has.
type chartCursor struct {
	history         *history
	halvings, count int
}

// next returns the samples that are new to the tab, or nil.
func (c *chartCursor) next(h *history) object {
	if c.history != h || c.halvings != h.halvings {
		*c = chartCursor{h, h.halvings, 0}
	}
	fresh := len(h.times) - c.count
	if fresh == 0 {
		return nil
	}
	values := map[string][]float32{}
	for name, s := range h.series {
		values[name] = s.values[max(len(s.values)-fresh, 0):]
	}
	samples := object{"from": c.count, "times": h.times[c.count:], "values": values}
	c.count = len(h.times)
	return samples
}
