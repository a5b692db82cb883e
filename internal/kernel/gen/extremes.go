package main

// This mirrors ../extremes.go.
func gasExtremes(k *kernel) {
	least := k.setting("Least")
	k.cells(func() {
		moles, capacity := sumGases(k)
		kelvin := k.load("Energy", below).div(capacity)
		coldest, hottest := k.load("Coldest", col), k.load("Hottest", col)
		k.store("Coldest", col, moles.ifLess(least, coldest, coldest.min(kelvin)))
		k.store("Hottest", col, moles.ifLess(least, hottest, hottest.max(kelvin)))
	})
}
