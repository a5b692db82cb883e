package machine

import "slices"

// portIndex lists the ports of the devices that take part in flows, by where they are. It is made afresh when a pass needs it.
type portIndex struct {
	byContainer, byRoom []int32 // the first of each list, or 0; drowned cells are of room 0
	ports               []indexedPort
}

type indexedPort struct {
	device *Device
	end    int
	next   int32
}

// portsAt returns the first port in one of the index's lists.
func (s *System) portsAt(lists *[]int32, at int) int32 {
	if s.indexed != s.pass {
		s.indexed = s.pass
		s.indexPorts()
	}
	if at >= len(*lists) {
		return 0
	}
	return (*lists)[at]
}

func (s *System) indexPorts() {
	g, x := s.g, &s.index
	x.byContainer = zeroed(x.byContainer, g.Containers.Places())
	x.byRoom = zeroed(x.byRoom, len(g.Map.Rooms))
	x.ports = append(x.ports[:0], indexedPort{})
	for _, d := range slices.Backward(s.flowing()) { // so that each list is in the order of making
		for end := range d.Ends {
			var first *int32
			switch e := &d.Ends[end]; {
			case e.Kind == PipePort && e.pipe != nil:
				first = &x.byContainer[e.pipe.Container().Place()]
			case e.Kind == ContainerPort && g.Containers.Get(e.ID) != nil:
				first = &x.byContainer[e.ID.Place()]
			case d.role == ridesFlow:
				continue
			case e.inCell() && (g.Map.RoomOf[e.cell] != 0 || g.Map.IsFlooded(e.cell)):
				first = &x.byRoom[g.Map.RoomOf[e.cell]]
			default:
				continue
			}
			x.ports = append(x.ports, indexedPort{d, end, *first})
			*first = int32(len(x.ports) - 1)
		}
	}
}

func zeroed(list []int32, n int) []int32 {
	list = slices.Grow(list[:0], n)[:n]
	clear(list)
	return list
}

// role is how a device takes its turn.
type role uint8

const (
	runsAlone  role = iota // in the order of making
	runsInFlow             // it is plumbed
	ridesFlow              // see riders.go
)

// flowing returns the devices that do not run alone, and gives every device its role.
func (s *System) flowing() []*Device {
	if s.rolesRevision == s.wiringRevision && s.hasRoles {
		return s.flowingDevices
	}
	s.rolesRevision, s.hasRoles, s.flowingDevices = s.wiringRevision, true, s.flowingDevices[:0]
	for _, entry := range s.Devices.All {
		d := *entry
		_, moves := d.Action.(plumbed)
		switch d.role = runsAlone; {
		case moves && d.gated == nil:
			d.role = runsInFlow
		case s.canRide(d):
			d.role = ridesFlow
		}
		if d.role != runsAlone {
			s.flowingDevices = append(s.flowingDevices, d)
		}
	}
	return s.flowingDevices
}
