package spec

import (
	"reflect"
	"slices"
	"testing"

	"github.com/plenum/plenum"
	"github.com/plenum/plenum/internal/form"
	"github.com/plenum/plenum/internal/machine"
)

func TestEveryFigureAndActionHasItsKeys(t *testing.T) {
	for spec, figures := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[DeviceFigures](): reflect.TypeFor[plenum.DeviceFigures](),
		reflect.TypeFor[PipeFigures]():   reflect.TypeFor[plenum.PipeFigures](),
		reflect.TypeFor[WireFigures]():   reflect.TypeFor[plenum.WireFigures](),
	} {
		for field := range figures.Fields() {
			if _, ok := spec.FieldByName(field.Name); !ok {
				t.Errorf("no key sets %s", field.Name)
			}
		}
	}
	for _, set := range plenum.RuleSets() {
		rules, _ := plenum.RuleSet(set)
		for _, m := range rules.Devices {
			if machine.KindNamed(m.Action) == nil || m.Name != "radiator" && slices.Contains(form.Cases[Thing](), m.Name) {
				t.Errorf("%s: no thing can be a %s", set, m.Name)
			}
		}
	}
}
