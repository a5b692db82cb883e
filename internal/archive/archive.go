// Package archive keeps state. Each owner of some describes it once, in a method that names its
// members, and that one method both stores and loads it: on a Tape, which is quick and stays in
// memory, or in Columns, which are named and go in a file. docs/saves.md describes the file.
//
// A struct is kept field by field, under its fields' names. The tag keep:"-" leaves a field out,
// keep:"cell" marks indices of cells, and any other tag is the name that files have for the field.
package archive

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Archive is one pass over some state, storing it or loading it.
type Archive struct {
	Loading bool
	// CellOut and CellIn turn the index of a cell into its number in a file, and back.
	CellOut, CellIn func(int) int

	tape *Tape
	at   Mark // on the tape, while loading

	column *column // where in the tree of names it is; nil on a tape
	spare  int64   // bytes that loading may still allocate
	depth  int

	err error
}

// Err returns the first fault that was found.
func (a *Archive) Err() error { return a.err }

// Require notes a fault in what was loaded, and reports whether there has been none.
func (a *Archive) Require(holds bool, what string) bool {
	if !holds && a.err == nil {
		a.err = fmt.Errorf("%w: %s", ErrDamaged, what)
	}
	return a.err == nil
}

// Fail notes an error, unless it is nil or there has been one.
func (a *Archive) Fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// OnTape reports whether this is a pass over a Tape, which only its own process can have written.
func (a *Archive) OnTape() bool { return a.column == nil }

// In puts a name before those that keep uses.
func (a *Archive) In(name string, keep func()) {
	outer := a.column
	if outer != nil {
		a.column = outer.child(name)
	}
	keep()
	a.column = outer
}

// Keep stores or loads whatever is pointed to. Loading reuses the memory of its slices and pointers.
func (a *Archive) Keep(name string, pointer any) {
	v := reflect.ValueOf(pointer)
	if a.OnTape() {
		a.onTape(a.tape.shapeOf(v.Type()).elem, v.UnsafePointer())
	} else {
		a.inColumn(a.column.child(name), shapeOf(v.Type()).elem, v.UnsafePointer(), false)
	}
}

// Number stores one, or returns the one that was stored.
func (a *Archive) Number(name string, n int) int {
	if a.OnTape() {
		return a.length(n)
	}
	return int(a.column.child(name).integer(a, int64(n)))
}

// Flag is Number for a bool.
func (a *Archive) Flag(name string, set bool) bool {
	if set {
		return a.Number(name, 1) != 0
	}
	return a.Number(name, 0) != 0
}

// Text is Number for a string.
func (a *Archive) Text(name, text string) string {
	if a.OnTape() {
		return keepOn(a, &a.tape.texts, &a.at.texts, text)
	}
	return a.column.child(name).text(a, text)
}

// Object is Number for something that only a tape can keep, by reference. A file gives back nil.
func (a *Archive) Object(object any) any {
	switch {
	case a.OnTape():
		return keepOn(a, &a.tape.objects, &a.at.objects, object)
	case a.Loading:
		return nil
	}
	return object
}

// Rows keeps a slice of plain values whose length is known. A file has only the runs that rows yields.
func Rows[T any](a *Archive, name string, values []T, rows func(yield func(start, length int) bool)) {
	size := int(unsafe.Sizeof(*new(T)))
	if a.OnTape() {
		a.raw(unsafe.Pointer(unsafe.SliceData(values)), len(values)*size)
		return
	}
	c, s := a.column.child(name), shapeOf(reflect.TypeFor[T]())
	for start, length := range rows {
		row := values[start : start+length]
		for n := range row {
			a.inColumn(c, s, unsafe.Pointer(&row[n]), false)
		}
	}
}
