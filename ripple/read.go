package ripple

// Cell is the state of one cell.
type Cell struct {
	Height   float64
	Velocity float64 // cells a step, upward
	Obstacle bool
}

// At returns the state of a cell.
func (p *Pond) At(x, y int) (Cell, error) {
	if err := p.checkCell(x, y); err != nil {
		return Cell{}, err
	}
	i := p.index(x, y)
	velocity := p.velocity(i)
	return Cell{
		Height:   float64(shown(*p.water(i), velocity, float32(p.lead))),
		Velocity: float64(whole(float64(velocity))) / quanta,
		Obstacle: p.blocked(i),
	}, nil
}

// Heights writes the height of each cell at y·Width + x.
func (p *Pond) Heights(heights []float32) error {
	if err := checkLength("heights", heights, p.width*p.height); err != nil {
		return err
	}
	for y := range p.height {
		row := heights[y*p.width:][:p.width]
		p.readRow(y, row)
		for x, height := range row {
			row[x] = p.orHeld(height, x, y)
		}
	}
	return nil
}

// Level returns the mean height, counted afresh over every cell, obstacles included.
// Only [Pond.SetHeight] changes it.
func (p *Pond) Level() float64 {
	var sum float64
	for y := range p.height {
		for x := range p.width {
			sum += float64(*p.water(p.index(x, y)))
		}
	}
	return sum / quanta / float64(p.width*p.height)
}

// water returns where a cell's quanta are kept.
func (p *Pond) water(i int) *float32 {
	if p.blocked(i) {
		return &p.held[i]
	}
	return &p.planes.Height[i]
}

// velocity returns the quanta that a cell gained in the last step.
func (p *Pond) velocity(i int) float32 {
	east, south := p.planes.East, p.planes.South
	return (east[i-1] - east[i]) + (south[i-p.stride] - south[i])
}

// shown takes a height in quanta back by a part of its last step, and returns it in cells.
func shown(height, velocity, lead float32) float32 {
	return float32((height - float32(lead*velocity)) / quanta)
}

// readRow writes the heights shown along a row, with obstacles still marked.
func (p *Pond) readRow(y int, row []float32) {
	start, n, lead := p.index(0, y), len(row), float32(p.lead)
	west, east := p.planes.East[start-1:][:n], p.planes.East[start:][:n]
	north, south := p.planes.South[start-p.stride:][:n], p.planes.South[start:][:n]
	for x, height := range p.planes.Height[start:][:n] {
		row[x] = shown(height, (west[x]-east[x])+(north[x]-south[x]), lead)
	}
}

// orHeld replaces an obstacle's mark by the height that it holds.
func (p *Pond) orHeld(height float32, x, y int) float32 {
	if isObstacle(height) {
		return p.held[p.index(x, y)] / quanta
	}
	return height
}
