package main

import "math"

const gasPaths, solidPaths = 5, 8

// These mirror ../fourier.go, operation for operation.
func fourierKernels() []*kernel {
	bodies := conductionKernels("Fourier", fourierGauge, fourierBodies)[1]
	bodies.name = "FourierBodies"
	return append(conductionKernels("Fourier", fourierGauge, fourierConduct), bodies)
}

func fourierGauge(k *kernel) {
	zero, trace := k.number(0), k.setting("Trace")
	k.cells(func() {
		moles, capacity := sumGases(k)
		moles = moles.add(k.load("GroupMoles", col))
		gasWarming := k.number(1).div(capacity.add(k.load("GroupCapacity", col)))
		warming, floor := k.load("SolidWarming", below), k.load32("Floor", below)
		solid := warming.mul(k.load("SolidEnergy", below))
		k.store("Next.Solid", col, solid)
		choose := func(buffer string, wall, vacuum, gas value) {
			k.store(buffer, col, floor.ifLess(zero, wall, moles.ifLess(trace, vacuum, gas)))
		}
		swing := gasWarming.mul(k.number(gasPaths))
		choose("Next.Body", solid, zero, k.load("GasEnergy", below).add(k.load("GroupEnergy", col)).mul(gasWarming))
		choose("Next.Swing", warming.mul(k.number(solidPaths)), zero, swing)
		choose("Next.Felt", warming.mul(k.number(solidPaths)), zero, zero.ifLess(k.load("GroupMoles", col), zero, swing))
		choose("Next.Film", zero, k.number(math.Inf(1)), swing.sqrt().mul(k.setting("Film")))
	})
}

// conduct raises most to the size of the flow, and returns the whole flow.
func conduct(gap, resistance, pace, swing, most value) value {
	size := gap.abs().div(resistance.mul(pace).max(swing))
	most.assign(most.max(size))
	return dithered(size, gap, swing)
}

func dithered(size, gap, swing value) value {
	k := size.k
	zero := k.number(0)
	whole := size.add(k.number(1)).mul(swing).ifLess(gap.abs(), k.setting("Dither"), zero).add(size).trunc()
	return gap.ifLess(zero, zero.sub(whole), whole)
}

// measuredInflow is kernel.inflow that also raises most to the size of what comes in.
func measuredInflow(east, south value, carry string, most value) value {
	west, north := east.k.west(east), east.k.carry(carry, south)
	most.assign(most.max(west.abs()).max(north.abs()))
	return west.sub(east).add(north.sub(south))
}

func fourierConduct(k *kernel) {
	k.cells(func() {
		bodyMost := k.number(0)
		solidSwing := func() value { return k.number(solidPaths).mul(k.load("SolidWarming", at)) }
		resistance := k.load32("Floor", at).abs().add(k.setting("FloorFilm").mul(k.load("Here.Film", col)))
		swing := solidSwing().add(k.load("Here.Swing", col))
		down := conduct(k.load("Here.Body", col).sub(k.load("Here.Solid", col)), resistance, k.load("PaceWithin", col), swing, bodyMost)
		solidMost := bodyMost.max(bodyMost)

		solidPath := func(side string, beyond, warmingBeyond value) value {
			swing := warmingBeyond.add(k.load("SolidWarming", at)).mul(k.number(solidPaths))
			return conduct(k.load("Here.Solid", col).sub(beyond), k.load32("Solid"+side, at), k.load("Pace"+side, col), swing, solidMost)
		}
		se := solidPath("East", k.loadEast("Here.Solid", col), k.loadEast("SolidWarming", at))
		ss := solidPath("South", k.load("Next.Solid", col), k.load("SolidWarming", below))
		toSolid := measuredInflow(se, ss, "SolidCarry", solidMost).add(down)

		toBody := betweenBodies(k, bodyMost).sub(down)

		measure(k, bodyMost.max(solidMost), bodyMost.mul(k.load("Here.Felt", col)).max(solidMost.mul(solidSwing())))
		k.store("SolidEnergy", at, toSolid.add(warmGas(k, toBody)).add(k.load("SolidEnergy", at)))
	})
}

// fourierBodies is fourierConduct without the three paths of a floor.
func fourierBodies(k *kernel) {
	k.cells(func() {
		most := k.number(0)
		toBody := betweenBodies(k, most)
		measure(k, most, most.mul(k.load("Here.Felt", col)))
		k.store("SolidEnergy", at, warmGas(k, toBody).add(k.load("SolidEnergy", at)))
	})
}

// betweenBodies returns what a cell's body gains across its sides.
func betweenBodies(k *kernel, bodyMost value) value {
	// beyond reads a row buffer on the far side of a face.
	bodyPath := func(side string, beyond func(buffer string) value) value {
		films := beyond("Film").add(k.load("Here.Film", col))
		resistance := k.load32("Body"+side, at).add(films)
		swing := beyond("Swing").add(k.load("Here.Swing", col))
		return conduct(k.load("Here.Body", col).sub(beyond("Body")), resistance, k.load("Pace"+side, col), swing, bodyMost)
	}
	be := bodyPath("East", func(buffer string) value { return k.loadEast("Here."+buffer, col) })
	bs := bodyPath("South", func(buffer string) value { return k.load("Next."+buffer, col) })
	return measuredInflow(be, bs, "BodyCarry", bodyMost)
}

func measure(k *kernel, most, change value) {
	k.store("Flow", col, most.mul(k.load("PaceWithin", col)).max(k.load("Flow", col)))
	k.store("Thinnest", col, k.load("Here.Film", col).max(k.load("Thinnest", col)))
	k.store("Change", col, change.max(k.load("Change", col)))
}

// warmGas gives a body its gain if it is gas, and otherwise returns that.
func warmGas(k *kernel, toBody value) (toWall value) {
	zero := k.number(0)
	toWall = k.load32("Floor", at).ifLess(zero, toBody, zero)
	k.store("GasEnergy", at, toBody.sub(toWall).add(k.load("GasEnergy", at)))
	return toWall
}
