package main

import (
	"image"
	"image/color"
	"math"
	"slices"
)

var (
	toEye = vector{0, 0.5, math.Sqrt(0.75)} // 30° up, so a pixel is two cells deep
	toSun = vector{-0.6, 0.78, 0.18}
)

const waterShades, rockShades = 32, 32

var palette = slices.Concat(
	ramp(waterShades, vector{6, 28, 40}, vector{16, 78, 98}, vector{62, 142, 160}, vector{160, 208, 214}, vector{255, 252, 238}),
	ramp(rockShades, vector{12, 26, 30}, vector{76, 84, 76}, vector{146, 142, 122}, vector{218, 208, 184}),
)

func ramp(shades int, stops ...vector) (colours color.Palette) {
	for i := range shades {
		stop, part := math.Modf(float64(i*(len(stops)-1)) / float64(shades))
		from, to := stops[int(stop)], stops[int(stop)+1]
		c := from.plus(to.plus(from, -1), part)
		colours = append(colours, color.RGBA{uint8(c.x), uint8(c.y), uint8(c.z), 255})
	}
	return colours
}

// waterLight is the sky that the surface mirrors, which is brightest low down.
func waterLight(at, normal vector) float64 {
	facing := normal.dot(toEye)
	mirrored := vector{}.plus(normal, 2*facing).plus(toEye, -1)
	grazing := 1 - facing
	light := 0.097 + 2.1*grazing*grazing*grazing + 0.9*(normal.dot(toSun)-toSun.y)
	if _, _, hit := lastRock(at, mirrored); hit {
		return 0.48 * light
	}
	return light
}

// rockLight is sunlight on a facet, darker where it is wet.
func rockLight(at, normal vector) float64 {
	return (0.24 + 0.66*max(normal.dot(toSun), 0)) * min(0.4+at.y/8, 1)
}

func draw(normals []float32) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, width, depth/2), palette)
	shade := func(light float64, shades int) int { return min(max(int(light*float64(shades)), 0), shades-1) }
	for i := range picture.Pix {
		x, y := i%width, i/width*2
		surface, n := vector{float64(x), 0, float64(y)}, normals[3*(y*width+x):]
		index := shade(waterLight(surface, vector{float64(n[0]), float64(n[1]), float64(n[2])}), waterShades)
		if at, normal, hit := lastRock(surface, toEye); hit {
			index = waterShades + shade(rockLight(at, normal), rockShades)
		}
		picture.Pix[i] = uint8(index)
	}
	return picture
}
