package palette

import "math"

// BoreScale returns how many times wider than a plain pipe one of some diameter, in m, is drawn. A plain one, with
// a diameter of 0, stands for 10 cm. The square root keeps both a capillary and a culvert in sight.
func BoreScale(diameter float64) float64 {
	const plain, thinnest, widest = 0.1, 0.4, 2.5
	if diameter == 0 {
		return 1
	}
	return min(max(math.Sqrt(diameter/plain), thinnest), widest)
}
