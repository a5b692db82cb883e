package abi

import (
	"reflect"
	"sync"
	"unsafe"
)

// table is all that threads share. It is locked only for look-ups, never while the engine works.
var table = struct {
	sync.Mutex
	last    uint64 // handles are never reused
	handles map[uint64]*handle
	objects map[any]*object
	threads map[uintptr]*thread
}{handles: map[uint64]*handle{}, objects: map[any]*object{}, threads: map[uintptr]*thread{}}

// A handle is a host's hold on an object. Several may name the same one.
type handle struct {
	*object
	layout  layout
	results results
	holds   int // one until it is freed, and one for each call that is using it
}

// An object is a pointer to a world, a pond or the like.
type object struct {
	value   any
	handles int
	group   *group
	customs *customs // of a world
}

// A group is objects that share state, such as a world and its units. One call may use it at a time.
type group struct {
	into  *group // that it was merged with
	owner *call
}

func (o *object) root() *group {
	for o.group.into != nil {
		o.group = o.group.into
	}
	return o.group
}

// A thread is what is kept for one of the host's.
type thread struct {
	idle    []*call // a custom device makes calls within a call
	results results // of the ops that take no handle
	notes   block
	message unsafe.Pointer
}

func begin(token uintptr) *call {
	table.Lock()
	defer table.Unlock()
	t := table.threads[token]
	if t == nil {
		t = &thread{results: results{}}
		table.threads[token] = t
	}
	if len(t.idle) == 0 {
		t.idle = append(t.idle, &call{thread: t})
	}
	c := t.idle[len(t.idle)-1]
	t.idle, c.layout = t.idle[:len(t.idle)-1], layouts[0]
	return c
}

func (c *call) end() {
	table.Lock()
	defer table.Unlock()
	for _, h := range c.handles {
		if g := h.root(); g.owner == c {
			g.owner = nil
		}
		h.release()
	}
	clear(c.handles)
	*c = call{thread: c.thread, handles: c.handles[:0]}
	c.thread.idle = append(c.thread.idle, c)
}

// enter returns what a handle names, and keeps other calls from it until this one ends.
func (c *call) enter(name string, id uint64, class reflect.Type) any {
	table.Lock()
	defer table.Unlock()
	h := lookUp(name, id, class)
	switch g := h.root(); {
	case g.owner == nil || g.owner == c:
		g.owner = c
	case g.owner.thread != c.thread:
		refuse(ErrBusy, "%s is in use on another thread", name)
	case !ops[c.index].inRun:
		refuse(ErrBusy, "%s is in the middle of a step: a custom device may only read cells and use mixtures", name)
	}
	if len(c.handles) == 0 {
		c.layout = h.layout
	}
	h.holds++
	c.handles = append(c.handles, h)
	return h.value
}

func lookUp(name string, id uint64, class reflect.Type) *handle {
	h := table.handles[id]
	if h == nil {
		refuse(ErrHandle, "%s: handle %d was freed, or never made", name, id)
	}
	if is := reflect.TypeOf(h.value); is != class {
		refuse(ErrHandle, "%s: handle %d names a %s, not a %s", name, id, is.Elem().Name(), class.Elem().Name())
	}
	return h
}

// register makes a new handle, with the layout of the call.
func (c *call) register(value any) uint64 {
	table.Lock()
	defer table.Unlock()
	o := table.objects[value]
	if o == nil {
		o = &object{value: value, group: &group{owner: c}, customs: new(customs)}
		table.objects[value] = o
	}
	o.handles++
	table.last++
	h := &handle{object: o, layout: c.layout, results: results{}, holds: 2}
	table.handles[table.last], c.handles = h, append(c.handles, h)
	return table.last
}

// join makes one group of all that a call has taken and made.
func (c *call) join() {
	table.Lock()
	defer table.Unlock()
	for _, h := range c.handles[1:] {
		if g, first := h.root(), c.handles[0].root(); g != first {
			g.into = first
		}
	}
}

// free takes a handle and ends it. It never waits and is never refused as busy, so that a finaliser can call it.
func (c *call) free(name string, class reflect.Type) {
	table.Lock()
	defer table.Unlock()
	id := c.word()
	lookUp(name, id, class).release()
	delete(table.handles, id)
}

func (h *handle) release() {
	if h.holds--; h.holds > 0 {
		return
	}
	for _, b := range h.results {
		b.reset()
	}
	if h.handles--; h.handles == 0 {
		h.customs.run.Store(nil)
		delete(table.objects, h.value)
	}
}

// block returns the memory for the call's results. They last until its op is next called on its first handle.
func (c *call) block() *block {
	if c.memory == nil && len(c.handles) > 0 {
		c.memory = c.handles[0].results.renew(c.index)
	} else if c.memory == nil {
		c.memory = c.thread.results.renew(c.index)
	}
	return c.memory
}
