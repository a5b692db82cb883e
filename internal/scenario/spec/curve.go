package spec

import (
	"reflect"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/units"
)

const maxCurvePoints = 64

// Curve is a pump's or a fan's, as a datasheet lists it.
type Curve struct {
	form.Spot
	Points []plenum.CurvePoint
}

// Decode implements [form.Value].
func (s *Curve) Decode(n form.Node, _ reflect.StructTag) error {
	var list form.List[curvePoint]
	if err := n.Into(&list, ""); err != nil {
		return err
	}
	if len(list.Items) == 0 || len(list.Items) > maxCurvePoints {
		return n.Errorf("needs from 1 to %d points, as in %s", maxCurvePoints, curveExample)
	}
	if lone := list.Items[0]; len(list.Items) == 1 && (lone.Rate == 0 || lone.Head == 0) {
		return lone.Errorf("a single point needs a flow and a head above 0; or give two points, as in %s", curveExample)
	}
	for i, point := range list.Items {
		if i > 0 {
			if err := point.checkAfter(s.Points[i-1]); err != nil {
				return err
			}
		}
		s.Points = append(s.Points, point.CurvePoint)
	}
	return nil
}

// Describe implements [form.Value].
func (*Curve) Describe(*form.Schemas, reflect.StructTag) form.Schema {
	point := form.Schema{"type": "array", "minItems": 2, "maxItems": 2, "items": form.Schema{"type": "string"}}
	return form.Schema{"type": "array", "minItems": 1, "maxItems": maxCurvePoints, "items": point}
}

const curveExample = "[[0 L/s, 300 kPa], [2 L/s, 250 kPa]]"

type curvePoint struct {
	form.Spot
	plenum.CurvePoint
}

// Decode implements [form.Value].
func (p *curvePoint) Decode(n form.Node, _ reflect.StructTag) error {
	var pair form.List[form.Text]
	if n.Into(&pair, "") != nil || len(pair.Items) != 2 {
		return n.Errorf("each point is a flow and then a head, in brackets of its own, as in %s", curveExample)
	}
	rate, err := pair.Items[0].Quantity(units.VolumeFlow)
	if err != nil {
		return err
	}
	head, err := pair.Items[1].Head()
	if err != nil {
		return err
	}
	if rate < 0 || head < 0 {
		return n.Errorf("a flow or a head cannot be negative")
	}
	p.CurvePoint = plenum.CurvePoint{Rate: rate, Head: head}
	return nil
}

// Describe implements [form.Value].
func (*curvePoint) Describe(*form.Schemas, reflect.StructTag) form.Schema { return nil }

func (p *curvePoint) checkAfter(last plenum.CurvePoint) error {
	rate, lastRate := units.Format(p.Rate, units.VolumeFlow), units.Format(last.Rate, units.VolumeFlow)
	switch {
	case p.Rate <= last.Rate:
		return p.Errorf("list the points by rising flow: %s comes after %s", rate, lastRate)
	case p.Head >= last.Head:
		return p.Errorf("the head must fall as the flow rises, but it is %s at %s and %s at %s; leave out a flat or rising part",
			units.Format(last.Head, units.Pressure), lastRate, units.Format(p.Head, units.Pressure), rate)
	}
	return nil
}
