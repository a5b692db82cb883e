package scenario

// A Limit is the range in which an expectation holds its probe, and the time over which it does.
type Limit struct {
	Above, Below float64 // in the probe's unit; infinite where there is no bound
	From, Until  float64 // s; equal for a single moment. With no end, Until is beyond any run.
}

// AppendLimits appends a limit for each expectation, in file order, to dst.
func (r *Run) AppendLimits(dst []Limit) []Limit {
	tick := r.world.Def().Tick
	for _, e := range r.scenario.expectations {
		dst = append(dst, Limit{e.above, e.below, float64(e.first) * tick, float64(e.last) * tick})
	}
	return dst
}
