package cooling

import (
	"fmt"

	"github.com/plenum/plenum/internal/guard"
	"github.com/plenum/plenum/internal/serial"
)

// State is all of a unit, as plain data for any encoding that keeps numbers exactly.
// It shares no memory with the unit. Do not edit it.
type State struct {
	Version    int       // of this format
	Def        Def       // with present temperatures and contents, and defaults filled in
	Load       Load      // as last set
	Components []float64 // their K, in the order attached
	Memory     []float64 // the step under way and the regulator, laid out as Version says
	Checksum   uint64    // of the rest, so it also serves as the unit's hash
}

const stateVersion = 1

// remembered is an entry of State.Memory.
type remembered struct {
	name  string
	field *float64
	limit float64
}

// memory lays out State.Memory. Changing it needs a new stateVersion.
func (u *Unit) memory(trouble *float64) []remembered {
	r := &u.regulator
	return []remembered{
		{"the time carried", &u.carried, u.step},
		{"the heat pending", &u.pending, 4 * huge * u.step},
		{"the time left to cool", &r.timeLeft, maxDescentTime},
		{"the output", &r.output, 1},
		{"the pump's drive", &r.pump, 1},
		{"the fans' drive", &r.fans, 1},
		{"the trouble", trouble, float64(everyTrouble)},
	}
}

// Save returns the unit's state. Of each component, it holds only the temperature.
func (u *Unit) Save() State {
	s, trouble := State{Version: stateVersion, Def: u.def(), Load: u.load}, float64(u.trouble)
	for _, a := range u.components {
		part, _ := u.read(a.Component) // Update and Restore report bad figures
		s.Components = append(s.Components, part.temperature)
	}
	for _, entry := range u.memory(&trouble) {
		s.Memory = append(s.Memory, *entry.field)
	}
	s.Checksum = s.checksum()
	return s
}

// Restore makes the unit what was saved, definition included, so that it goes on bit for bit as that one did.
// First attach the same components, in the same order. It refuses a state that is corrupt, or of a newer version.
func (u *Unit) Restore(s State) error {
	if s.Version > stateVersion {
		return guard.Refuse("Version", s.Version, "state: its Version is %d, which is newer than this library's %d",
			s.Version, stateVersion)
	}
	restored, err := s.unit()
	if err != nil {
		return fmt.Errorf("state is corrupt: %w", err)
	}
	if len(s.Components) != len(u.components) {
		return guard.Refuse("Components", len(s.Components), "state: it has %d Components, but %d are attached",
			len(s.Components), len(u.components))
	}
	restored.components = u.components
	*u = restored
	for n, part := range u.components {
		part.SetTemperature(s.Components[n])
	}
	return nil
}

// unit checks a state, and builds it without its components.
func (s State) unit() (Unit, error) {
	var c guard.Checker
	c.Between("Version", float64(s.Version), 1, stateVersion)
	intact := s.Checksum == s.checksum()
	c.Note(s.Def.complete())
	c.Note(s.Load.check(s.Def.Battery.Capacity > 0))
	for _, kelvin := range s.Components {
		c.Between("each of Components", kelvin, tiny, hottest)
	}
	u, trouble := build(s.Def), 0.0
	memory := u.memory(&trouble)
	guard.Require(&c, len(s.Memory) == len(memory), "Memory", s.Memory, "Memory must be as long as when it was saved")
	if c.Err != nil {
		return Unit{}, c.Err
	}
	for n, entry := range memory {
		c.Between(entry.name, s.Memory[n], 0, entry.limit)
		*entry.field = s.Memory[n]
	}
	guard.Require(&c, intact, "Checksum", s.Checksum, "Checksum does not match the rest")
	u.load, u.trouble = s.Load, Trouble(trouble)
	return u, c.Err
}

func (s State) checksum() uint64 {
	var h serial.Digest
	list := func(figures ...float64) {
		h.Word(uint64(len(figures)))
		for _, figure := range figures {
			h.Float(figure)
		}
	}
	flag := func(set bool) float64 {
		if set {
			return 1
		}
		return 0
	}
	d := s.Def
	list(float64(s.Version), d.Mass, d.SpecificHeat, d.Temperature, d.Target, d.Overheat, d.MaxFlow, d.Step, flag(d.NoFans))
	for _, r := range [...]ReservoirDef{d.Coolant, d.Lubricant} {
		f := r.Contents
		list(r.Capacity, flag(r.Empty), flag(r.Disabled), f.Coolant, f.Lubricant, f.Organic, f.Other, f.Temperature)
	}
	h.Word(uint64(len(d.Fans)))
	for _, fan := range d.Fans {
		list(fan.MaxSpeed, fan.MinSpeed, fan.MaxAirflow)
	}
	list(s.Load.Power, s.Load.Discharge, s.Load.Charge)
	list(s.Components...)
	list(s.Memory...)
	if b := d.Battery; b != (BatteryDef{}) { // a state from before units had batteries keeps its checksum
		list(b.Capacity, b.Used, b.Power, b.ChargePower, b.SelfDischarge)
	}
	return h.Sum()
}
