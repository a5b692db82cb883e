package main

// These mirror ../air.go, operation for operation.
func airKernels() []*kernel {
	return []*kernel{
		build("AirGauge", "Air", airGauge),
		build("AirBlow", "Air", airGauge, airAccelerate, airShares, moveStocks, moveStir),
		build("AirShare", "Air", airGauge, airFixedShares, moveStocks),
		build("AirWeigh", "Air", airWeigh),
		build("AirSpread", "Air", airWeigh, airDriftShares, moveStocks),
		build("AirSettle", "Air", airSettle),
		build("GasExtremes", "Extremes", gasExtremes),
	}
}

// build describes a kernel as some parts in turn.
func build(name, args string, parts ...func(*kernel)) *kernel {
	k := &kernel{name: name, args: args}
	for _, part := range parts {
		part(k)
	}
	return k
}

func sumGases(k *kernel) (moles, capacity value) {
	moles, capacity = k.number(0), k.number(0)
	k.each("Gases", func() {
		n := k.load(".Plane", below)
		moles.assign(moles.add(n))
		capacity.assign(capacity.add(n.mul(k.setting(".Capacity"))))
	})
	return moles, capacity
}

func airGauge(k *kernel) {
	r, trace, zero := k.setting("R"), k.setting("Trace"), k.number(0)
	k.cells(func() {
		moles, capacity := sumGases(k)
		product := moles.mul(r).mul(k.load("Energy", below)).div(capacity)
		k.store("ProductNext", col, moles.ifLess(trace, zero, product))
		k.store("GiveNext", col, moles.ifLess(trace, zero, k.load("Squeeze", col)))
	})
}

func airAccelerate(k *kernel) {
	keep, gain, floor, zero := k.setting("Keep"), k.setting("Gain"), k.setting("Floor"), k.number(0)
	most := k.setting("Limit")
	least := zero.sub(most)
	k.cells(func() {
		p := k.load("Product", col).mul(k.load("Give", col))
		face := func(side string, beyond value) {
			push := p.sub(beyond).mul(gain).div(p.add(beyond).add(floor))
			wind := keep.mul(k.load("Wind"+side, at)).add(push).max(least).min(most)
			k.store("Wind"+side, at, zero.ifLess(k.load32("Open"+side, at), wind, zero))
		}
		face("East", k.loadEast("Product", col).mul(k.loadEast("Give", col)))
		face("South", k.load("ProductNext", col).mul(k.load("GiveNext", col)))
	})
}

func mixes(k *kernel) map[string]value {
	return map[string]value{"East": k.setting("MixEast"), "South": k.setting("MixSouth")}
}

// upwindShares returns what stores a face's two shares, given its wind.
func upwindShares(k *kernel) func(side string, wind, open, give, giveBeyond value) {
	mix, zero := mixes(k), k.number(0)
	return func(side string, wind, open, give, giveBeyond value) {
		k.store("To"+side, col, wind.max(zero).add(mix[side]).mul(open).mul(give))
		k.store("From"+side, col, mix[side].sub(wind.min(zero)).mul(open).mul(giveBeyond))
	}
}

func airWeigh(k *kernel) {
	trace, zero := k.setting("Trace"), k.number(0)
	k.cells(func() {
		moles, mass := sumGases(k)
		give := moles.ifLess(trace, zero, k.load("Squeeze", col))
		k.store("GiveNext", col, give)
		k.store("ProductNext", col, mass.mul(give))
	})
}

func airDriftShares(k *kernel) {
	shares, gain, floor := upwindShares(k), k.setting("Gain"), k.setting("Floor")
	k.cells(func() {
		mass, give := k.load("Product", col), k.load("Give", col)
		face := func(side string, massBeyond, giveBeyond value) {
			drift := mass.sub(massBeyond).mul(gain).div(mass.max(massBeyond).max(floor))
			shares(side, drift, k.load32("Open"+side, at), give, giveBeyond)
		}
		face("East", k.loadEast("Product", col), k.loadEast("Give", col))
		face("South", k.load("ProductNext", col), k.load("GiveNext", col))
	})
}

func airShares(k *kernel) {
	shares := upwindShares(k)
	k.cells(func() {
		give := k.load("Give", col)
		face := func(side string, giveBeyond value) (volume value) {
			wind, open := k.load("Wind"+side, at), k.load32("Open"+side, at)
			shares(side, wind, open, give, giveBeyond)
			return wind.mul(open)
		}
		east, south := face("East", k.loadEast("Give", col)), face("South", k.load("GiveNext", col))
		k.store("Work", col, give.mul(k.load("Product", col)).mul(k.inflow(east, south, "VolumeCarry")))
	})
}

func airFixedShares(k *kernel) {
	mix := mixes(k)
	k.cells(func() {
		give := k.load("Give", col)
		face := func(side string, giveBeyond value) {
			share := mix[side].mul(k.load32("Open"+side, at))
			k.store("To"+side, col, share.mul(give))
			k.store("From"+side, col, share.mul(giveBeyond))
		}
		face("East", k.loadEast("Give", col))
		face("South", k.load("GiveNext", col))
	})
}

func cross(k *kernel, side string, here, there value) value {
	return here.mul(k.load("To"+side, col)).sub(there.mul(k.load("From"+side, col))).trunc()
}

func moveStocks(k *kernel) {
	k.each("Stocks", func() {
		k.cells(func() {
			here := k.load(".Plane", at)
			east := cross(k, "East", here, k.loadEast(".Plane", at))
			south := cross(k, "South", here, k.load(".Plane", below))
			k.store(".Plane", at, here.add(k.inflow(east, south, ".Carry")))
		})
	})
}

func moveStir(k *kernel) {
	minusHalf := k.number(-0.5)
	k.cells(func() {
		stir := k.load("Stir", at)
		here := stir.add(k.load("Product", col))
		east := cross(k, "East", here, k.loadEast("Product", col).add(k.loadEast("Stir", at)))
		south := cross(k, "South", here, k.load("ProductNext", col).add(k.load("Stir", below)))
		energy := k.load("Energy", at)
		own := energy.mul(minusHalf).max(k.load("Work", col)).trunc()
		k.store("Energy", at, energy.add(own))
		k.store("Stir", at, stir.add(k.inflow(east, south, "StirCarry").sub(own)))
	})
}

func airSettle(k *kernel) {
	one, zero, ample := k.number(1), k.number(0), k.number(1.5)
	unrest, ceiling, rate := k.setting("Unrest"), k.setting("Ceiling"), k.setting("Rate")
	k.cells(func() {
		across := k.loadShifted("WindEast", at, -1).add(k.load("WindEast", at)).abs()
		wind := across.add(k.load("WindSouth", below).add(k.load("WindSouth", at)).abs())
		calm := one.sub(wind.mul(unrest)).max(zero)
		stir, energy := k.load("Stir", at), k.load("Energy", at)
		heat := stir.mul(rate).clamp(energy.max(stir.mul(ample)).mul(ceiling)).mul(calm).trunc()
		k.store("Energy", at, energy.add(heat))
		k.store("Stir", at, stir.sub(heat))
	})
}
