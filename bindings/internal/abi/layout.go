package abi

import "reflect"

// A layout gives the shape of every struct in one version of the header. A host names the version that it
// was built with, and is read and written in that, so any struct can gain fields in a later one.
type layout map[reflect.Type]*shape

type shape struct {
	size   int
	fields []field
}

type field struct {
	name   string
	offset int
	index  []int // in the Go struct
}

func (l *layout) define(t reflect.Type, size int, names []string, offsets []int) {
	s := &shape{size: size}
	for i, name := range names {
		f, _ := t.FieldByName(name)
		s.fields = append(s.fields, field{name, offsets[i], f.Index})
	}
	if *l == nil {
		*l = layout{}
	}
	(*l)[t] = s
}

func layoutOf(version int) layout {
	if version < 1 || version > len(layouts) {
		refuse(ErrUnsupported, "the program has layout %d, and this library knows layouts up to %d", version, len(layouts))
	}
	return layouts[version-1]
}

// sizeOf returns the bytes that a Go type takes in C.
func (l layout) sizeOf(t reflect.Type) int {
	switch t.Kind() {
	case reflect.Struct:
		return l[t].size
	case reflect.Bool:
		return 1
	case reflect.Int, reflect.Uint8, reflect.Uint16, reflect.Uint32:
		return 4
	}
	return 8
}
