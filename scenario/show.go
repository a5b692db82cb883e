package scenario

import (
	"slices"
	"strings"

	"github.com/plenum/plenum/internal/form"
)

// pictureFields are what a picture can show, besides a gas. The first is the default.
var pictureFields = []string{"pressure", "temperature", "wind", "awake", "flame", "humidity", "water", "depth"}

// Show is what pictures of the scenario show: "pressure",
// "temperature", "wind", "awake", "flame", "humidity", "water" or the name of a gas.
// A gas that has a field's name is written as in "moles.water".
func (s *Scenario) Show() string { return s.show }

func (c *compiler) compileShow() error {
	c.show = pictureFields[0]
	option := form.Text{Value: c.opts.Show}
	if c.opts.Show != "" {
		option.Spot = c.wholeFile()
		option.Key = "--show"
	}
	for _, show := range []form.Text{c.spec.Show, option} {
		if !show.Given() {
			continue
		}
		name, isGas := strings.CutPrefix(form.Fold(show.Value), "moles.")
		fields := pictureFields
		if isGas {
			fields = nil
		}
		if !slices.Contains(fields, name) {
			if _, err := findElement(&c.rules, "field or gas", name, asGas, fields...); err != nil {
				return show.Wrap(err)
			}
		}
		switch c.show = name; {
		case isGas && slices.Contains(pictureFields, name):
			c.show = "moles." + name
		case name == "depth":
			c.show = "water"
		}
	}
	return nil
}
