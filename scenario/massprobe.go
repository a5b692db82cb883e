package scenario

import "github.com/plenum/plenum"

// weighWhole makes a probe read the mass of every substance together, for which the engine has no field.
func (c *compiler) weighWhole(p *probe) {
	for _, s := range c.rules.Substances {
		p.molarMasses = append(p.molarMasses, s.MolarMass)
	}
}

func (p *probe) weighCell(w *plenum.World, at plenum.Pos) float64 {
	if p.field == plenum.LiquidMoles {
		return w.Liquid(at).Mass()
	}
	return w.Gas(at).Mass()
}

// weighContents returns the kg of the gas, or of the liquid and ice, in a tank or a pipe.
func (p *probe) weighContents(contents plenum.Mixture) (kg float64) {
	for i, molarMass := range p.molarMasses {
		substance := plenum.Substance(i + 1)
		moles, _ := contents.Value(plenum.MolesOf(substance))
		if p.field == plenum.LiquidMoles {
			moles = max(contents.MolesOf(substance)-moles, 0)
		}
		kg += float64(moles * molarMass)
	}
	return kg
}
