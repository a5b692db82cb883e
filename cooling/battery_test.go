package cooling

import (
	"errors"
	"math"
	"testing"
)

func TestAUnitRunsOnItsBatteryUntilThatIsEmpty(t *testing.T) {
	const capacity = 51e3
	for _, updates := range []int{1, 7, 3000} {
		u := loaded(Def{Battery: BatteryDef{Capacity: capacity}}, 150)
		ok(t, u.Attach(&Part{Mass: 1, Power: 50}))
		before := u.StoredHeat()
		var unmet, heat, net float64
		for range updates {
			a := must(u.Update(300/float64(updates), Ambient{}))
			unmet, heat, net = unmet+a.Unmet, heat+a.Electrical, net+a.Net()
		}
		near(t, "s without power", unmet/200, 300-capacity/(1.02*200), 1e-9)
		near(t, "J of heat", heat, capacity, 1e-6)
		near(t, "J stored as heat", u.StoredHeat()-before, net, 1e-5)
	}
}

func TestASupplyMeetsTheLoadAndThenCharges(t *testing.T) {
	u := loaded(Def{Battery: BatteryDef{Capacity: 1e4, ChargePower: 400}}, 100)
	ok(t, u.SetCharge(0))
	near(t, "W asked", u.Demand(1), 500, 0)
	a := must(u.UpdateWithSupply(10, Ambient{}, 300))
	stored, _ := u.Battery()
	near(t, "J stored", stored, 0.95*200*10, 1e-9)
	near(t, "J of heat", a.Electrical, 100*10+0.05*200*10, 1e-9)

	var restored Unit
	ok(t, restored.Restore(u.Save()))
	a = must(restored.UpdateWithSupply(100, Ambient{}, math.Inf(1)))
	near(t, "J drawn until it is full", a.Drawn, 100*100+(1e4-stored)/0.95, 1e-6)
	near(t, "W asked when it is full", restored.Demand(1), 100, 0)
}

func TestABadBatteryIsRefused(t *testing.T) {
	with, without := loaded(Def{Battery: BatteryDef{Capacity: 1}}, 0), loaded(Def{}, 0)
	for argument, err := range map[string]error{
		"Capacity":  second(New(Def{Battery: BatteryDef{Power: 5}})),
		"Used":      second(New(Def{Battery: BatteryDef{Capacity: 1, Used: 2}})),
		"Discharge": with.SetLoad(Load{Discharge: 1}),
		"share":     without.SetCharge(1),
		"watts":     second(with.UpdateWithSupply(1, Ambient{}, -1)),
	} {
		if bad, isValue := errors.AsType[*ValueError](err); !isValue || bad.Argument != argument {
			t.Errorf("a bad %s gave %v", argument, err)
		}
	}
}
