package archive

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// The kinds of column.
const (
	signed   = 'i'
	unsigned = 'u'
	double   = 'd'
	single   = 'f'
	text     = 's'
)

// mostDepth bounds how far values lie within one another.
const mostDepth = 1024

// column is every value that is kept under one name, in order, and the names that begin with its own.
type column struct {
	name     string
	kind     byte // 0 if it has no values
	data     []byte
	children map[string]*column
}

// Columns is state by name. A name that is absent loads as zeros, so a later version can add members.
type Columns struct {
	root column
	size int // bytes, of those that were read from a file
}

// Store starts a pass that adds to the columns.
func (c *Columns) Store() *Archive { return &Archive{column: &c.root} }

// Load starts a pass that takes from the columns, and allocates at most some bytes.
func (c *Columns) Load(limit int64) *Archive {
	const mostGrowth = 4096 // far more than any struct's size over that of its values
	return &Archive{column: &c.root, Loading: true, spare: min(limit, mostGrowth*int64(c.size+1))}
}

// Drop forgets every column under a name.
func (c *Columns) Drop(name string) { delete(c.root.children, name) }

// Finish checks that loading has taken every value, so that nothing is lost unseen.
func (c *Columns) Finish() (err error) {
	c.root.each(func(left *column) {
		if err == nil && len(left.data) > 0 {
			err = fmt.Errorf("%w: it has values for %s that have no place", ErrDamaged, left.name)
		}
	})
	return err
}

func (c *column) child(name string) *column {
	found := c.children[name]
	if found == nil {
		if c.children == nil {
			c.children = map[string]*column{}
		}
		found = &column{name: strings.TrimPrefix(c.name+"."+name, ".")}
		c.children[name] = found
	}
	return found
}

// each visits the columns that have values, in order of name.
func (c *column) each(visit func(*column)) {
	if c.kind != 0 {
		visit(c)
	}
	for _, name := range slices.Sorted(maps.Keys(c.children)) {
		c.children[name].each(visit)
	}
}

// take moves past a value that is being loaded, and reports whether it was whole.
func (c *column) take(a *Archive, kind byte, size int) bool {
	if c.kind == kind && size > 0 && size <= len(c.data) {
		c.data = c.data[size:]
		return true
	}
	if c.kind != 0 && a.err == nil {
		a.Require(false, c.name+" is too short, or of the wrong kind")
	}
	return false
}

func (c *column) integer(a *Archive, n int64) int64 {
	if !a.Loading {
		c.kind, c.data = signed, binary.AppendVarint(c.data, n)
		return n
	}
	if n, size := binary.Varint(c.data); c.take(a, signed, size) {
		return n
	}
	return 0
}

func (c *column) natural(a *Archive, n uint64) uint64 {
	if !a.Loading {
		c.kind, c.data = unsigned, binary.AppendUvarint(c.data, n)
		return n
	}
	if n, size := binary.Uvarint(c.data); c.take(a, unsigned, size) {
		return n
	}
	return 0
}

func (c *column) double(a *Archive, f float64) float64 {
	if !a.Loading {
		c.kind, c.data = double, binary.LittleEndian.AppendUint64(c.data, math.Float64bits(f))
		return f
	}
	if data := c.data; c.take(a, double, 8) {
		return math.Float64frombits(binary.LittleEndian.Uint64(data))
	}
	return 0
}

func (c *column) single(a *Archive, f float32) float32 {
	if !a.Loading {
		c.kind, c.data = single, binary.LittleEndian.AppendUint32(c.data, math.Float32bits(f))
		return f
	}
	if data := c.data; c.take(a, single, 4) {
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	}
	return 0
}

func (c *column) text(a *Archive, s string) string {
	if !a.Loading {
		c.kind, c.data = text, appendText(c.data, s)
		return s
	}
	if found, size := cutText(c.data); c.take(a, text, size) {
		return string(found)
	}
	return ""
}

func appendText[T string | []byte](data []byte, s T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(s))), s...)
}

// cutText is the inverse of appendText. size is 0 if the data ends too soon.
func cutText(data []byte) (found []byte, size int) {
	length, n := binary.Uvarint(data)
	if n <= 0 || length > uint64(len(data)-n) {
		return nil, 0
	}
	return data[n : n+int(length)], n + int(length)
}

func (a *Archive) inColumn(c *column, s *shape, p unsafe.Pointer, cell bool) {
	switch s.kind {
	case reflect.Float64:
		set(a, p, c.double(a, *(*float64)(p)))
	case reflect.Float32:
		set(a, p, c.single(a, *(*float32)(p)))
	case reflect.String:
		set(a, p, c.text(a, *(*string)(p)))
	case reflect.Bool, reflect.Uint8:
		n := c.natural(a, uint64(*(*uint8)(p)))
		if s.kind == reflect.Bool {
			n = min(n, 1)
		}
		set(a, p, uint8(n))
	case reflect.Uint16:
		set(a, p, uint16(c.natural(a, uint64(*(*uint16)(p)))))
	case reflect.Uint32:
		set(a, p, uint32(c.natural(a, uint64(*(*uint32)(p)))))
	case reflect.Uint64:
		set(a, p, c.natural(a, *(*uint64)(p)))
	case reflect.Int8:
		keepInteger[int8](a, c, p, cell)
	case reflect.Int16:
		keepInteger[int16](a, c, p, cell)
	case reflect.Int32:
		keepInteger[int32](a, c, p, cell)
	case reflect.Int64:
		keepInteger[int64](a, c, p, cell)
	case reflect.Int:
		keepInteger[int](a, c, p, cell)
	case reflect.Struct:
		for n := range s.fields {
			f := &s.fields[n]
			a.inColumn(c.child(f.name), f.shape, unsafe.Add(p, f.offset), f.cell)
		}
	case reflect.Array:
		for n := range s.Len() {
			a.inColumn(c, s.elem, unsafe.Add(p, n*s.elem.size), cell)
		}
	case reflect.Slice, reflect.Pointer, reflect.Map:
		a.listInColumn(c, s, p, cell)
	default:
		panic("archive: cannot keep a " + s.String())
	}
}

// set writes only while loading, so that storing is a read.
func set[T any](a *Archive, p unsafe.Pointer, value T) {
	if a.Loading {
		*(*T)(p) = value
	}
}

func keepInteger[T int8 | int16 | int32 | int64 | int](a *Archive, c *column, p unsafe.Pointer, cell bool) {
	n := int64(*(*T)(p))
	if cell && !a.Loading {
		n = int64(a.CellOut(int(n)))
	}
	if n = c.integer(a, n); cell && a.Loading {
		n = int64(a.CellIn(int(n)))
	}
	set(a, p, T(n))
}

func (a *Archive) listInColumn(c *column, s *shape, p unsafe.Pointer, cell bool) {
	counts := c.child("#")
	if s.kind == reflect.Pointer {
		counts = c.child("?")
	}
	extent := counts.natural(a, uint64(s.extent(p)))
	a.depth++
	if a.Loading {
		each := uint64(max(s.elem.size, 1))
		fits := extent <= uint64(max(a.spare, 0))/each+1 && (s.kind != reflect.Pointer || extent == 0 || extent == 2)
		if !a.Require(fits && a.depth < mostDepth, "a list is longer than the file or the memory limit allows") {
			extent = 0
		}
		a.spare -= int64(max(extent, 1)-1) * int64(each)
		s.resize(p, int(extent))
	}
	if count := int(extent) - 1; s.kind == reflect.Map {
		a.eachEntry(s, p, count, func(key string, value unsafe.Pointer) string {
			a.inColumn(c, s.elem, value, false)
			return c.child("key").text(a, key)
		})
	} else {
		for n := 0; n < count && a.err == nil; n++ {
			a.inColumn(c, s.elem, unsafe.Add(*(*unsafe.Pointer)(p), n*s.elem.size), cell)
		}
	}
	a.depth--
}

// eachEntry keeps the entries of a map from strings, in order.
func (a *Archive) eachEntry(s *shape, p unsafe.Pointer, count int, keep func(key string, value unsafe.Pointer) string) {
	if count <= 0 {
		return
	}
	entries := s.valueAt(p)
	keys := entries.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for n := 0; n < count && a.err == nil; n++ {
		if value := reflect.New(s.elem.Type); a.Loading {
			entries.SetMapIndex(reflect.ValueOf(keep("", value.UnsafePointer())), value.Elem())
		} else {
			value.Elem().Set(entries.MapIndex(keys[n]))
			keep(keys[n].String(), value.UnsafePointer())
		}
	}
}
