package lab

import (
	"fmt"
	"hash/crc32"
	"image/color"
	"strings"
	"time"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/report"
)

// A palette colours names by a word in them. The first that fits wins.
type palette []struct {
	words  string
	colour uint32
}

var materialColours = palette{
	{"wood hardwood plywood cork", 0xb07c48},
	{"ice snow", 0xbfe3f2},
	{"glass window diamond polycarbonate", 0x8fc4f0},
	{"copper bronze cuprite", 0xc07850},
	{"brass gold sulfur", 0xc9a84c},
	{"brick clay", 0xb0644c},
	{"sand sandstone sedimentary limestone", 0xc2ab7c},
	{"dirt", 0x80613f},
	{"ceramic marble salt plasterboard", 0xb9bcb8},
	{"granite concrete pumice", 0x8f8d8a},
	{"basalt obsidian igneous mafic asphalt carbon rubber unobtanium", 0x5d5760},
	{"katairite insulator wool foam", 0x9488a8},
}

var gasColours = palette{
	{"contaminated pollutant polluted sour", 0xa3b345},
	{"carbon", 0x6f665f},
	{"water steam", 0xeef3f8},
	{"plasma", 0xd857e8},
	{"methane propane volatiles volatile ethanol", 0xf0a63c},
	{"hydrogen helium", 0xf08cb4},
	{"chlorine ammonia", 0xb5e04c},
	{"oxygen", 0x6cc4f5},
	{"nitrogen", 0x8892e8},
}

func (p palette) find(name string) (uint32, bool) {
	for _, known := range p {
		for word := range strings.FieldsSeq(known.words) {
			if strings.Contains("_"+name+"_", "_"+word+"_") {
				return known.colour, true
			}
		}
	}
	return 0, false
}

func materialColour(name string) uint32 {
	if colour, ok := materialColours.find(name); ok {
		return colour
	}
	return 0x8794a8 // steel
}

func gasColour(name string) uint32 {
	if colour, ok := gasColours.find(name); ok {
		return colour
	}
	others := [...]uint32{0x9d7bea, 0x4fd0b0, 0xe87a6a, 0xd9d060}
	return others[crc32.ChecksumIEEE([]byte(name))%uint32(len(others))]
}

func pack(c color.RGBA) uint32 { return uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B) }

func css(colour uint32) string { return fmt.Sprintf("#%06x", colour) }

func liquidCSS(name string) string { return css(pack(report.LiquidColour(name))) }

// A census lists the gases in a world, so that a frame need not ask each cell about all that the rules have.
type census struct {
	counted time.Time
	tinting []tintedGas
}

type tintedGas struct {
	field    plenum.Field
	colour   uint32
	strength float32
	inAir    float32 // the share that is clear
}

// take counts again after an edit, and once a second.
func (c *census) take(s *session, now time.Time) *census {
	if now.Sub(c.counted) < ledgerPeriod {
		return c
	}
	c.counted, c.tinting = now, nil
	present := s.world.Ledger().Now.Moles
	for i, def := range s.def.Rules.Substances {
		if def.GasHeatCapacity > 0 && present[def.Name] > 0 && s.def.Rules.Air[def.Name] < 1 {
			gas := tintedGas{plenum.MolesOf(plenum.Substance(i + 1)), gasColour(def.Name), 1, float32(s.def.Rules.Air[def.Name])}
			if def.Name == "water" { // damp air is clear
				gas.strength = 0.3
			}
			c.tinting = append(c.tinting, gas)
		}
	}
	return c
}
