// Package palette holds the colours that pictures, reports and the lab share.
package palette

import (
	"fmt"
	"image/color"
	"math"
	"strings"
)

//go:generate go test -run TestTheLabsCopiesAreFresh -update

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// The colours of a page, and of what stands on a map.
var (
	Page  = rgb(0x171b24)
	Text  = rgb(0xe9edf4)
	Muted = rgb(0x98a2b6)
	Rule  = rgb(0x2c3342)

	Space   = rgb(0x07090f)
	Star    = rgb(0x4a5470)
	Vacuum  = rgb(0x22242b)
	Wall    = rgb(0x626a7a)
	Seam    = rgb(0x30353f)
	Glass   = rgb(0x8fa6ff)
	Liquid  = rgb(0x2f7fe0)
	Ice     = rgb(0xcfeaf7)
	Flame   = rgb(0xff5a1f)
	Core    = rgb(0xffe45c)
	Lagging = rgb(0xc9d6a3)
	Door    = rgb(0xf2992e)
	Alarm   = rgb(0xff5a76)
	Good    = rgb(0x4fd6a8)
	Shadow  = rgb(0x082258)
	Foam    = rgb(0xf4fbff)
	Timber  = rgb(0xc98a4b)
	Grain   = rgb(0x5b3a1c)
	Pipe    = rgb(0xd5dbe6)
	Wire    = rgb(0xffd84d)
	Black   = rgb(0x000000)
	White   = rgb(0xffffff)

	// Series colours the lines of a chart. They are from Okabe and Ito's set for colour-blind readers.
	Series = []color.RGBA{rgb(0x56b4e9), rgb(0xe69f00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xf0e442), rgb(0xd55e00)}
)

// A Named is a colour under its name in style sheets and scripts.
type Named struct {
	Name   string
	Colour color.RGBA
}

// Theme lists the colours that web pages use.
var Theme = []Named{
	{"space", Space}, {"page", Page}, {"text", Text}, {"muted", Muted}, {"rule", Rule}, {"accent", Series[0]},
	{"good", Good}, {"warn", Door}, {"alarm", Alarm},
	{"wall", Wall}, {"door", Door}, {"pipe", Pipe}, {"wire", Wire}, {"liquid", Liquid}, {"foam", Foam}, {"timber", Timber}, {"grain", Grain},
}

// Hex spells a colour as in CSS, such as #2f7fe0.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// StyleSheet declares each colour of the [Theme] as a CSS variable.
func StyleSheet() string {
	var css strings.Builder
	for _, c := range Theme {
		fmt.Fprintf(&css, "  --%s: %s;\n", c.Name, Hex(c.Colour))
	}
	return ":root {\n" + css.String() + "}\n"
}

// Blend moves a share of the way from one colour to another.
func Blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// Lightness runs from 0 to 1.
func Lightness(c color.RGBA) float64 {
	return (0.299*float64(c.R) + 0.587*float64(c.G) + 0.114*float64(c.B)) / 255
}

// InkOn returns a colour for fine marks that shows on the ground without shouting.
func InkOn(ground color.RGBA) color.RGBA {
	if Lightness(ground) > 0.55 {
		return Blend(ground, Black, 0.5)
	}
	return Blend(ground, White, 0.55)
}
