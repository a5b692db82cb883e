package scenario

import (
	"slices"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
)

var (
	cellPaths = []plenum.HeatPath{
		plenum.ViaNorth, plenum.ViaSouth, plenum.ViaEast, plenum.ViaWest, plenum.ViaUp, plenum.ViaDown,
		plenum.ViaRadiation, plenum.ViaAir, plenum.ViaBodies, plenum.ViaDevices, plenum.ViaGameRule,
		plenum.ViaReactions, plenum.ViaChanges, plenum.ViaLiquid,
	}
	bodyPaths = []plenum.HeatPath{
		plenum.ViaContact, plenum.ViaRadiation, plenum.ViaPower, plenum.ViaStorage, plenum.ViaContents, plenum.ViaBonds,
	}
)

func pathNames(paths []plenum.HeatPath) (names []string) {
	for _, path := range paths {
		names = append(names, form.Fold(path.String()))
	}
	return names
}

// choosePath narrows a probe of heat to one path.
func (c *compiler) choosePath(p *probe, read form.Text, name string) error {
	paths, what := cellPaths, "path for a cell's heat"
	if p.region == nil {
		paths, what = bodyPaths, "path for a body's heat"
	}
	names := pathNames(paths)
	i, err := form.Find(what, name, names)
	if err != nil {
		return read.Wrap(err)
	}
	if (paths[i] == plenum.ViaUp || paths[i] == plenum.ViaDown) && c.layout.bounds.Levels == 1 {
		return read.Errorf("up and down lead to other levels, and the map has one; its top is north and its bottom south")
	}
	p.reading.name, p.paths = p.reading.name+"."+names[i], paths[i:i+1]
	return nil
}

// traceHeat traces the least box that holds every cell whose heat is read.
func (r *Run) traceHeat() error {
	var traced region
	var spot form.Spot
	for _, p := range r.scenario.probes {
		if p.isHeat() && p.region != nil {
			traced, spot = append(traced, p.region...), p.spot
		}
	}
	if traced == nil {
		return nil
	}
	return spot.Wrap(r.world.TraceHeat(traced.bounds()))
}

// watts sums the flows that a probe reads, and keeps their slice for the next.
func (r *Run) watts(p *probe, flows []plenum.HeatFlow, err error) (sum float64, ok bool) {
	for _, flow := range flows {
		if p.paths == nil || slices.Contains(p.paths, flow.Path) {
			sum += flow.Watts
		}
	}
	r.flows = flows[:0]
	return sum, err == nil
}
