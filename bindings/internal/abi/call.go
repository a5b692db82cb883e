// Package abi is the one layer under the C library and the WebAssembly module. It turns handles and
// C structs into Go values, calls the engine, and turns results, errors and panics back.
//
// Both hosts lay structs out as 64-bit C does. The files named *_gen.go are written by bindings/gen.
package abi

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/plenum/plenum"
)

//go:generate go run -C ../../gen . ..

// An op is one function of the library.
type op struct {
	run   func(*call)
	inRun bool // a custom device may call it on the world that is stepping
}

// A call is an op under way. Its arguments are 8-byte slots, each with a C value at its start: a list
// takes two, and a struct is given by its address. A pointer to each result follows them.
type call struct {
	thread *thread
	index  int // in ops
	args   unsafe.Pointer
	used   int // slots

	layout  layout    // that the host was built with
	handles []*handle // that it has entered
	owned   []*object // that it keeps other calls from
	memory  *block    // for its results, once one needs any
	depth   int       // of the pointers being followed

	// So that the commonest calls do not allocate.
	pos  plenum.Pos
	box  plenum.Box
	port plenum.Port
	ref  Mixture
}

// Call runs an op. The token is any number that is the calling thread's alone.
func Call(token uintptr, index int, args unsafe.Pointer) (code ErrorCode) {
	c := begin(token)
	defer func() {
		if fault := recover(); fault != nil {
			code = c.thread.report(fault)
		}
		c.end()
	}()
	c.index, c.args = index, args
	if ops[index].run == nil {
		refuse(ErrUnsupported, "this build has no scenario or rules files")
	}
	ops[index].run(c)
	return OK
}

// slots takes the next arguments.
func (c *call) slots(n int) unsafe.Pointer {
	c.used += n
	return unsafe.Add(c.args, 8*(c.used-n))
}

func (c *call) float() float64 { return *(*float64)(c.slots(1)) }
func (c *call) word() uint64   { return *(*uint64)(c.slots(1)) }
func (c *call) int() int       { return int(*(*int32)(c.slots(1))) }
func (c *call) bool() bool     { return *(*byte)(c.slots(1)) != 0 }

// enum takes a constant whose Go type has some bits.
func (c *call) enum(name string, bits int) int {
	return checkEnum(name, c.int(), bits)
}

func checkEnum(name string, value, bits int) int {
	if value < 0 || value>>bits != 0 {
		refuse(ErrInvalid, "%s cannot be %d", name, value)
	}
	return value
}

// pointer takes an address that must not be null.
func (c *call) pointer(name string) unsafe.Pointer {
	p := *(*unsafe.Pointer)(c.slots(1))
	if p == nil {
		refuse(ErrNull, "%s is null", name)
	}
	return p
}

func (c *call) string(name string) string { return text(c.pointer(name)) }

// version takes the host's layout, in a call that has no handle to tell it.
func (c *call) version() {
	c.layout = layoutOf(c.int())
}

// handle takes a handle, and returns what it names.
func (c *call) handle(name string, class reflect.Type) any { return c.enter(name, c.word(), class) }

// value takes a struct or a list into the variable that to points at.
func (c *call) value(name string, to any) {
	if v := reflect.ValueOf(to).Elem(); v.Kind() == reflect.Struct {
		c.decode(name, c.pointer(name), v)
	} else {
		c.decode(name, c.slots(2), v)
	}
}

func (c *call) takePos(name string) plenum.Pos   { c.value(name, &c.pos); return c.pos }
func (c *call) takeBox(name string) plenum.Box   { c.value(name, &c.box); return c.box }
func (c *call) takePort(name string) plenum.Port { c.value(name, &c.port); return c.port }

// buffer takes an array of numbers where it lies, in the host's memory.
func buffer[T any](c *call, name string) []T {
	items, count := (*list)(c.slots(2)).check(name, math.MaxUint32)
	return unsafe.Slice((*T)(items), count)
}

// give writes a struct, a string or a handle to the host.
func (c *call) give(to unsafe.Pointer, from any) { c.encode(to, reflect.ValueOf(from).Elem()) }

// giveList writes a list's address and its length to the host.
func (c *call) giveList(items, count unsafe.Pointer, from any) {
	address, n := c.encodeList(reflect.ValueOf(from).Elem())
	store(items, address)
	*(*uint64)(count) = uint64(n)
}

// found fails a call that looked up an ID in vain.
func found(ok bool, id uint64) {
	if !ok {
		check(fmt.Errorf("ID %#x: %w", id, plenum.ErrNotFound))
	}
}
