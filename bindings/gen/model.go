package main

import (
	"regexp"
	"slices"
	"strings"
)

// A kind is how a type crosses the boundary.
type kind int

const (
	float    kind = iota
	integer       // 32 bits
	long          // 64 bits, signed
	word          // 64 bits, unsigned
	boolean       // a byte
	text          // a C string
	enum          // 32 bits
	id            // a word with a name
	class         // a handle
	record        // a struct
	optional      // a pointer to a record
	list          // of elem
	table         // a map, which is a list of the record elem
	array         // of length elems, in place
	buffer        // numbers that are used where they lie
	callback      // for custom devices
)

type typ struct {
	kind   kind
	name   string // in the bindings; of a buffer, its Go element
	goName string
	doc    string
	files  bool // see section.files

	elem   *typ
	length int // of an array; the bits of an enum in Go

	fields    []*member // of a record
	constants []*constant
	frozen    bool

	input, output bool // a host may pass one in; it may be given one
}

// A member is a field, a parameter or a result.
type member struct {
	name      string
	typ       *typ
	doc, note string // above it and beside it
	since     int    // the first layout that has a field
	goName    string // of a field
}

type constant struct {
	name, value string
	doc, note   string
}

type function struct {
	index   int
	section *section
	class   *typ // nil for a plain function
	name    string
	doc     string

	params, results      []*member // without the receiver, and without an error
	variadic             bool
	maybe                bool // its last result says whether the first is there
	versioned            bool // the host must say its layout
	frees                bool
	inRun, joins, native bool

	// How Go calls it.
	target                   string
	method, wantsCall        bool
	appends, looksUp, errors bool
}

type api struct {
	types     []*typ // those with names, each after what it contains
	functions []*function
	figures   []*constant
	layout    int // the latest
}

func (a *api) typesOf(k kind) (types []*typ) {
	for _, t := range a.types {
		if t.kind == k {
			types = append(types, t)
		}
	}
	return types
}

// inputs returns a function's receiver, if any, and its parameters.
func (f *function) inputs() []*member {
	if f.class == nil {
		return f.params
	}
	return append([]*member{{name: camel(f.class.name), typ: f.class}}, f.params...)
}

// constructs reports whether a function is its result's constructor, in a language that has them.
func (f *function) constructs() bool {
	return f.class == nil && len(f.results) == 1 && f.name == "New"+f.results[0].typ.name
}

// mayOmit reports whether a wrapper's caller may leave a parameter out.
func (f *function) mayOmit(m *member) bool {
	return slices.Contains([]string{"choices", "options", "normals", "indices", "budget"}, m.name) || m.typ.name == "LoadDef" || f.constructs()
}

var notOK = regexp.MustCompile(`ok is false(, and the value 0,)?`)

// wrapperDoc is a function's comment in a language that returns some word for nothing, in place of ok.
func (f *function) wrapperDoc(nothing string) string {
	return notOK.ReplaceAllString(strings.ReplaceAll(f.doc, "ok is\nfalse", "ok is false"), "It returns "+nothing)
}

// counted reports whether C gives a type as a pointer and a count.
func (t *typ) counted() bool { return t.kind == list || t.kind == table || t.kind == buffer }

// written reports whether the library fills a buffer, and does not read it.
func (t *typ) written() bool { return t.kind == buffer && t.name != "byte" && t.name != "uint16" }

// measure returns the size and alignment that 64-bit C gives a type in a layout, and the offsets of a record's fields.
func (t *typ) measure(layout int) (size, align int, offsets []int) {
	switch t.kind {
	case boolean:
		return 1, 1, nil
	case integer, enum:
		return 4, 4, nil
	case list, table, buffer:
		return 16, 8, nil
	case array:
		size, align, _ = t.elem.measure(layout)
		return size * t.length, align, nil
	case record:
		align = 1
		for _, f := range t.fields {
			if f.since <= layout {
				own, alignment, _ := f.typ.measure(layout)
				offsets = append(offsets, roundUp(size, alignment))
				size, align = roundUp(size, alignment)+own, max(align, alignment)
			}
		}
		return roundUp(size, align), align, offsets
	}
	return 8, 8, nil
}

func (t *typ) size(layout int) int {
	size, _, _ := t.measure(layout)
	return size
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
