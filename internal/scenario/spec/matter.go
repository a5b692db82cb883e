package spec

import (
	"github.com/plenum/plenum/internal/form"
)

// MatterKeys holds the keys that gases and liquids share.
type MatterKeys struct {
	Mix         Shares                    `key:"mix" min:"0" alone:"1" doc:"Numbers in any scale, or percentages that add up. One may be rest."`
	Moles       form.Table[form.Quantity] `key:"moles" unit:"mol" min:"0" doc:"In place of mix: the amount of each substance."`
	Mass        form.Table[form.Quantity] `key:"mass" unit:"kg" min:"0" doc:"In place of mix: the mass of each substance."`
	Temperature form.Quantity             `key:"temperature" unit:"K" above:"0" doc:"Default 20 °C."`
}

// Gas is a gas by name, or a mixture.
type Gas struct {
	form.Spot
	Name form.Text `short:"true" suggest:"air,space"`
	MatterKeys
	Pressure form.Quantity `key:"pressure" unit:"Pa" min:"0" doc:"With mix. Default 101.325 kPa."`
	Humidity form.Quantity `key:"humidity" min:"0" max:"1" doc:"Relative humidity, such as 50 %. Its water is part of the pressure of a mix, and on top of moles or mass."`
}

// Liquid is a liquid or an ice, with its amount.
type Liquid struct {
	form.Spot
	MatterKeys
	Depth  form.Quantity `key:"depth" unit:"m" min:"0" doc:"With mix, in the top view or a tank with a height: how deep it stands."`
	Fill   form.Quantity `key:"fill" min:"0" max:"1" doc:"With mix: the share of the cell or tank that it fills."`
	Volume form.Quantity `key:"volume" unit:"m³" min:"0" doc:"With mix: its volume."`
	Frozen form.Bool     `key:"frozen" doc:"true for ice, which needs a temperature."`
}
