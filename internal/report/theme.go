package report

import (
	"hash/crc32"
	"image/color"
	"math"
	"slices"
	"strings"
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

var (
	colourPage  = rgb(0x171b24)
	colourText  = rgb(0xe9edf4)
	colourMuted = rgb(0x98a2b6)
	colourRule  = rgb(0x2c3342)

	colourSpace   = rgb(0x07090f)
	colourStar    = rgb(0x4a5470)
	colourVacuum  = rgb(0x22242b)
	colourWall    = rgb(0x626a7a)
	colourSeam    = rgb(0x30353f)
	colourGlass   = rgb(0x8fa6ff)
	colourLiquid  = rgb(0x2f7fe0)
	colourIce     = rgb(0xcfeaf7)
	colourFlame   = rgb(0xff5a1f)
	colourCore    = rgb(0xffe45c)
	colourLagging = rgb(0xc9d6a3)
	colourDoor    = rgb(0xf2992e)
	colourAlarm   = rgb(0xff5a76)
	colourShadow  = rgb(0x082258)
	colourFoam    = rgb(0xf4fbff)
	colourTimber  = rgb(0xc98a4b)
	colourGrain   = rgb(0x5b3a1c)
	colourPipe    = rgb(0xd5dbe6)
	colourBlack   = rgb(0x000000)
	colourWhite   = rgb(0xffffff)

	// seriesColours are from Okabe and Ito's set for colour-blind readers.
	seriesColours = []color.RGBA{rgb(0x56b4e9), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xf0e442), rgb(0xd55e00)}
)

// rampSteps is few enough to leave room in a GIF's palette and to compress well.
const rampSteps = 64

// A ramp colours a scale. Lightness rises all along it, so it reads with any kind of colour vision.
type ramp [rampSteps]color.RGBA

var (
	rampAir   = newRamp(0x2b1d4f, 0x363b83, 0x2f66a3, 0x2f93ab, 0x5cc0b0, 0xb4e6c8)
	rampHeat  = newRamp(0x231651, 0x5f1f7d, 0xa12f75, 0xdb5350, 0xf79440, 0xfbe7a1)
	rampGas   = newRamp(0x2d1f52, 0x3a4c8a, 0x2a7d8e, 0x2fab7f, 0x86cf55, 0xe9ea6a)
	rampSpeed = newRamp(0x1f2a52, 0x4a3c8f, 0x8a4db0, 0xc668b4, 0xee9cb9, 0xfde3dc)
)

// These have few steps, which read as contours and leave a GIF's palette room to shade them. Deep water is dark.
var (
	rampWater = newRamp(0x5cc3d4, 0x3ba3d0, 0x2a82c2, 0x2165ae, 0x1b4c94).stepped(8)
	rampLand  = newRamp(0x3d414c, 0x6f6a58, 0xa8986c, 0xdccb9a).stepped(10)
	rampSteam = newRamp(0x1e2438, 0x4b4a7c, 0x918cc0, 0xdedbf2).stepped(12)
)

func (r *ramp) stepped(steps int) *ramp {
	var coarse ramp
	for i := range coarse {
		coarse[i] = r.at(float64(i*steps/rampSteps) / float64(steps-1))
	}
	return &coarse
}

// colours lists a ramp's steps.
func (r *ramp) colours() []color.RGBA { return slices.Compact(slices.Clone(r[:])) }

// liquidColours go by a word in a liquid's name. The first that fits wins.
var liquidColours = []struct {
	words  string
	colour color.RGBA
}{
	{"dirty polluted pollutant", rgb(0x8a9440)},
	{"salt_water brine", rgb(0x3fb5b0)},
	{"water", colourLiquid},
	{"magma lava molten", rgb(0xf4641e)},
	{"oil", rgb(0x8a5f2e)},
	{"petroleum naphtha propane", rgb(0xd9b23c)},
	{"ethanol", rgb(0x9fdcc0)},
	{"oxygen", rgb(0x9cc4f5)},
}

var otherLiquidColours = []color.RGBA{rgb(0xa678d8), rgb(0x58b86a), rgb(0xd877a8), rgb(0x7d8fb3), rgb(0xc7cf6a)}

// liquidColour gives a liquid the same colour in every picture.
func liquidColour(name string) color.RGBA {
	if name == "" { // a trace too slight to have a main liquid
		return colourLiquid
	}
	for _, known := range liquidColours {
		for word := range strings.FieldsSeq(known.words) {
			if strings.Contains("_"+name+"_", "_"+word+"_") {
				return known.colour
			}
		}
	}
	return otherLiquidColours[crc32.ChecksumIEEE([]byte(name))%uint32(len(otherLiquidColours))]
}

func newRamp(stops ...uint32) *ramp {
	var r ramp
	for i := range r {
		along := float64(i) / (rampSteps - 1) * float64(len(stops)-1)
		stop := min(int(along), len(stops)-2)
		r[i] = blend(rgb(stops[stop]), rgb(stops[stop+1]), along-float64(stop))
	}
	return &r
}

// at returns the colour at a fraction of the way up, clamped to the ends.
func (r *ramp) at(fraction float64) color.RGBA {
	return r[int(math.Round(min(max(fraction, 0), 1)*(rampSteps-1)))]
}

// blend moves a share of the way from one colour to another.
func blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// lightness runs from 0 to 1.
func lightness(c color.RGBA) float64 {
	return (0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)) / 255
}

// inkOn returns a colour for fine marks that shows on the ground without shouting.
func inkOn(ground color.RGBA) color.RGBA {
	if lightness(ground) > 0.55 {
		return blend(ground, colourBlack, 0.5)
	}
	return blend(ground, colourWhite, 0.55)
}
