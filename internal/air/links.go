package air

import "math"

// These are the sub-steps of a cluster's openings. Gas in one has inertia, and meets the resistance that
// the orifice law gives for the pressures at the start of the step. A group is one pressure.

// gaugeLinks reads a cluster's nodes, works out the figures of its links, and counts those in its gauge.
func (s *System) gaugeLinks(c *cluster) {
	nodes, links := c.nodes(s), c.links(s)
	for n := range nodes {
		if own := &nodes[n]; own.kind == singleNode {
			s.readGauged(own)
		} else {
			s.read(own)
			own.pressure, own.sound = own.pascals, s.soundIn(&own.gasState)
			own.inertia = (float64(own.gamma*own.pascals) + floorStiffness) / (own.sound * own.sound)
		}
		raise(&c.sound, nodes[n].sound)
	}
	for n := range links {
		s.gaugeLink(c, &links[n])
	}
}

// readGauged is a quicker read for a single cell, from what the kernels have just found.
func (s *System) readGauged(n *node) {
	a, i := &s.sound, n.cell
	compression, inertia := s.g.Gas.CompressionAt(int(i)), float64(a.TravelEast[i]) // that plane has the density
	stiffness := float64(a.Stiffness[i]) / compression
	n.pressure, n.density = float64(a.Pressure[i]), max(inertia-floorDensity, 1e-6*floorDensity)
	n.inertia = inertia
	n.capacity, n.sound = compression/s.g.CellVolume(), math.Sqrt(stiffness/inertia)
	n.squaredSpeed, n.gamma = n.pascals/n.density, clamped((stiffness-floorStiffness)/(n.pascals+1e-30), 1.01, 2)
}

// rounded keeps few enough bits that a sum of a few is exact, and so the same in any order.
func rounded(x float64) float64 { return float64(float32(x)) }

// soundIn returns the m/s of sound in some gas, as the kernels have it.
func (s *System) soundIn(gas *gasState) float64 {
	return min(math.Sqrt((float64(gas.gamma*gas.pascals)+floorStiffness)/(gas.density+floorDensity)), s.soundLimit())
}

// measureLink works out those of a link's figures that follow from its shape.
func (s *System) measureLink(l *link) {
	g, axis := s.g, l.ends[0].Axis
	l.face, l.throat = g.FaceArea(axis), l.area/l.squeeze
	l.reach = math.Sqrt(l.area*l.face) / (l.squeeze * g.Pitch(axis)) // a hole's inertia goes with its width
	for end, at := range l.nodes {
		// The orifice law already covers the way to an opening and from it, where the cells have friction of their own.
		const approach = 0.5 // cells of it on each side
		if own := &s.cells.nodes[at]; own.kind == singleNode && g.Map.Rooms[own.room].Cells > 2*patternCells {
			l.approach[end] = approach * friction * g.CellWidth / l.face
		}
		l.chunks[end] = int32(g.ChunkOf(l.cell(end)))
	}
}

func (s *System) gaugeLink(c *cluster, l *link) {
	end := s.cells.upstream(l)
	from, to := &s.cells.nodes[l.nodes[end]], &s.cells.nodes[l.nodes[1-end]]
	fastest := chokedMach * s.soundLimit() * l.throat
	l.flow = clamped(l.flow, -fastest, fastest) // liquid may have narrowed it
	density, fall, flow := float64((from.inertia+to.inertia)/2), from.pressure-to.pressure, math.Abs(l.flow)

	stiffness := from.sound * from.sound * from.inertia // γ·P: both ends feel the gas that passes
	l.stiffness[end], l.stiffness[1-end] = stiffness*from.capacity, stiffness*to.capacity
	l.mobility = l.reach / density

	// The flow that this fall would keep up through an ideal nozzle.
	high := from
	if fall < 0 {
		high = to
	}
	ideal := s.throughflow(&high.gasState, math.Abs(fall), l.throat)
	l.resistance, l.bias, l.drag = 0, 0, 0
	if discharge := l.discharge[end]; discharge > 0 {
		l.drag = from.density / (2 * discharge * l.throat * discharge * l.throat)
		l.resistance = float64(l.drag * flow)
		if fall > 0 && ideal > 0 {
			raise(&l.resistance, fall/(discharge*ideal))
		}
	}

	// What the flow may reach in this step, as a wind over the whole face.
	perFace, both := 1/l.face, from.pascals+to.pascals
	coming := clamped(flow+float64(2*math.Abs(fall)/(both+floorPascals)*c.sound*l.face), 0, ideal)
	raise(&coming, flow)
	speed := coming * perFace
	raise(&c.speed, speed*l.squeeze)
	raise(&c.draught, speed*density)

	const lag = 0.2 // of the loss, which is not known better while the flow changes
	loss := float64(l.resistance * flow)
	unresisted := (math.Abs(fall-loss) - float64(lag*loss) - s.frictionSlack(density*flow*perFace)) * l.throat * perFace
	raise(&c.contrast, unresisted/(both+2*thinPascals))
	for n, at := range l.nodes {
		if own := &s.cells.nodes[at]; own.kind == singleNode {
			raise(&c.filling, l.stiffness[n]*coming/(own.pascals+thinPascals))
			raise(&s.gauges[l.chunks[n]].imbalance, unresisted)
		}
	}
	credit := rounded(l.approach[end]*from.density) + rounded(l.approach[1-end]*to.density)
	l.resistance -= clamped(credit, 0, float64(l.resistance/2))
	l.drag *= 0.8 // so that it acts only on a flow that outgrows the resistance

	const jetFall, jetHaste = 0.05, 3 // relative; times
	if l.resistance == 0 || fall <= jetFall*from.pascals {
		return
	}
	// The cell that a jet fills is soon out of step with the sub-steps, so they end sooner.
	if to.kind == singleNode {
		raise(&c.jet, jetHaste*speed*l.squeeze)
	}
	// A steady jet follows the tangent to its law, which is flatter.
	if math.Abs(fall-loss) < lag*loss {
		steeper := 1 + float64(8*min(fall/from.pascals, 1))
		l.resistance, l.bias = l.resistance*(1+steeper), float64(steeper*fall*float64(1-2*end))
	}
}

// frictionSlack returns the Pa across a face that friction could account for, at some kg/(m²·s). They are no wave.
func (s *System) frictionSlack(momentum float64) float64 {
	return float64(3 * friction * s.g.CellWidth * momentum)
}

// raise makes a maximum at least x. Like clamped, it is quicker than max.
func raise(maximum *float64, x float64) {
	if x > *maximum {
		*maximum = x
	}
}

// beginLinks starts the sub-steps, with some seconds of the round left.
func (s *System) beginLinks(c *cluster, sub *subStep, left float64) {
	nodes, links := c.nodes(s), c.links(s)
	for n := range nodes {
		own := &nodes[n]
		own.lift, own.inverseLift, own.inverseStart = 1, 1, 1/(own.pressure+thinPascals)
		own.pressure, own.outflow = rounded(own.pascals), 0
		if own.kind == groupNode { // the network has already given it what this cluster is expected to take
			own.outflow = s.rooms[own.room].draw
			own.pressure *= max(1-float64(own.gamma*own.outflow*own.capacity*left*s.pace), 0)
		}
	}
	for n := range links {
		l := &links[n]
		l.travel, l.push = 0, float64(l.mobility*sub.pushing)
		l.kept = 1 / (1 + float64(l.push*l.resistance))
		if l.resistance == 0 && !l.doorway {
			l.kept = sub.damping
		}
		l.limit = sub.limit * l.throat
	}
}

func (s *System) accelerateLinks(c *cluster) {
	nodes, links := s.cells.nodes, c.links(s)
	for n := range links {
		l := &links[n]
		if resistance := l.drag * math.Abs(l.flow); resistance > l.resistance {
			l.resistance, l.kept = resistance, 1/(1+float64(l.push*resistance))
		}
		flow := clamped(float64((l.flow+float64(l.push*(nodes[l.nodes[0]].stress-nodes[l.nodes[1]].stress+l.bias)))*l.kept), -l.limit, l.limit)
		l.flow, l.travel = flow, l.travel+flow
	}
}

// clamped is quicker than min and max, which must look for NaN.
func clamped(x, low, high float64) float64 {
	switch {
	case x < low:
		return low
	case x > high:
		return high
	}
	return x
}

// compressNodes follows the kernel, and adds what the links bring in some seconds.
func (s *System) compressNodes(c *cluster, sub *subStep, seconds float64) {
	all, links, a := s.cells.nodes, c.links(s), &s.sound
	for n := range links {
		l := &links[n]
		a, b, out, in := &all[l.nodes[0]], &all[l.nodes[1]], l.flow, l.flow
		if l.flow > 0 { // gas arrives in a volume that follows the pressures as they now are
			in *= a.lift * b.inverseLift
		} else {
			out *= b.lift * a.inverseLift
		}
		a.rise -= rounded(l.stiffness[0] * out)
		b.rise += rounded(l.stiffness[1] * in)
	}
	nodes := c.nodes(s)
	for n := range nodes {
		own := &nodes[n]
		if i := own.cell; own.kind == singleNode {
			a.Pressure[i] += float32(own.rise * seconds)
			a.Stress[i] += float32(own.rise * (seconds + sub.viscosity))
			own.stress = float64(a.Stress[i])
			own.lift = clamped((float64(a.Pressure[i])+thinPascals)*own.inverseStart, 0.5, 2)
			own.inverseLift = 1 / own.lift
		} else {
			supply := float64(own.gamma * own.pascals * own.capacity * own.outflow)
			own.pressure += float64((own.rise + supply) * seconds)
			own.stress = own.pressure
		}
		own.rise = 0
	}
}
