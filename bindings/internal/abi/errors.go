package abi

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/plenum/plenum"
)

// ErrorCode says why a call failed. Later versions will add codes.
type ErrorCode uint8

// The codes.
const (
	OK             ErrorCode = iota
	ErrInvalid               // a value or a file breaks a rule, which the message names
	ErrNull                  // a pointer is null
	ErrHandle                // a handle was freed, was never made, or is of another kind
	ErrBusy                  // another thread is using it, or a custom device made a call that it may not
	ErrUnsupported           // the program is newer than the library, or this build lacks the call
	ErrInternal              // a fault in Plenum; free the handle that it was called on
	ErrBounds                // a cell is outside the world
	ErrNotFound              // what an ID or a port names was removed, or never made
	ErrSolid                 // matter cannot go into a wall or a shut door
	ErrFull                  // more liquid than there is room for
	ErrRange                 // too much matter or energy for one cell
	ErrMemoryLimit           // see [WorldDef.MemoryLimit]
	ErrNoRecipe              // a furnace's reagents, temperature and pressure make nothing
	ErrDamaged               // a save or a recording is cut off or corrupt
	ErrNewer                 // a save or a recording is of a format that this version does not know
)

var causes = []struct {
	err  error
	code ErrorCode
}{
	{plenum.ErrBounds, ErrBounds},
	{plenum.ErrNotFound, ErrNotFound},
	{plenum.ErrSolid, ErrSolid},
	{plenum.ErrFull, ErrFull},
	{plenum.ErrRange, ErrRange},
	{plenum.ErrMemoryLimit, ErrMemoryLimit},
	{plenum.ErrNoRecipe, ErrNoRecipe},
	{plenum.ErrDamaged, ErrDamaged},
	{plenum.ErrNewer, ErrNewer},
}

// A failure ends a call early. It is thrown as a panic, as [Call] must catch those anyway.
type failure struct {
	code    ErrorCode
	message string
}

func refuse(code ErrorCode, format string, args ...any) {
	panic(failure{code, fmt.Sprintf(format, args...)})
}

// check fails the call if the engine gave an error.
func check(err error) {
	if err == nil {
		return
	}
	for _, cause := range causes {
		if errors.Is(err, cause.err) {
			panic(failure{cause.code, err.Error()})
		}
	}
	panic(failure{ErrInvalid, err.Error()})
}

// report keeps the message of whatever ended a call, and returns its code.
func (t *thread) report(fault any) ErrorCode {
	f, ok := fault.(failure)
	if !ok {
		f = failure{ErrInternal, fmt.Sprint("internal error: ", fault)}
	}
	t.notes.reset()
	t.message = t.notes.text(f.message)
	return f.code
}

// Message returns, as a C string, why a thread's last failed call failed, or nil if none has.
func Message(token uintptr) unsafe.Pointer {
	c := begin(token)
	defer c.end()
	return c.thread.message
}
