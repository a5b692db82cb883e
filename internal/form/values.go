package form

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/plenum/plenum/internal/units"
)

// Raw accepts any value and keeps none of it.
type Raw struct{ Spot }

// Text is a scalar exactly as typed, so that ~, 1 and no are text like any other.
//
// Tags: `options:"a,b"` allows only those words, in any letter case, and Value is then the
// option as listed. `suggest:"a,b"` offers words to editors. `rows:"true"` refuses a > block.
type Text struct {
	Spot
	Value string

	inBlock bool
}

// SpotOfLine is the spot of one line of the text, counted from 0.
func (t Text) SpotOfLine(i int) Spot {
	spot := t.Spot
	if t.inBlock && t.from().via == "" {
		spot.Line += 1 + i
	}
	return spot
}

// Decode implements [Value].
func (t *Text) Decode(n Node, tag reflect.StructTag) error {
	if !n.IsScalar() || isBlank(n.yaml) {
		return n.Errorf("expected a single value, found %s", n.shape())
	}
	if tag.Get("rows") != "" && n.yaml.Style&yaml.FoldedStyle != 0 {
		return n.Errorf("> joins the rows into one line; write | in its place")
	}
	t.Value, t.inBlock = n.yaml.Value, n.yaml.Style&yaml.LiteralStyle != 0
	if options := tagList(tag, "options"); options != nil {
		i, err := Find("value", t.Value, options)
		if err != nil {
			return n.Wrap(err)
		}
		t.Value = options[i]
	}
	return nil
}

// Describe implements [Value].
func (*Text) Describe(_ *Schemas, tag reflect.StructTag) Schema {
	if options := tagList(tag, "options"); options != nil {
		return Schema{"enum": options}
	}
	s := Schema{"type": []string{"string", "number"}}
	if words := tagList(tag, "suggest"); words != nil {
		s["examples"] = words
	}
	return s
}

// A Quantity is a number with its unit, held in SI.
//
// Tags: `unit` is the SI symbol of its kind (none for a fraction). `above`, `min` and `max`
// bound it, in SI. `word:"sonic=200"` gives values names, separated by commas.
// `difference:"true"` reads it by [Text.Difference], and `head:"true"` by [Text.Head].
type Quantity struct {
	Spot
	Value float64
}

// Override stores the value in *dst, if it was given.
func (q Quantity) Override(dst *float64) {
	if q.Given() {
		*dst = q.Value
	}
}

// Decode implements [Value].
func (q *Quantity) Decode(n Node, tag reflect.StructTag) error {
	var text Text
	if err := n.Into(&text, ""); err != nil {
		return err
	}
	var words []string
	for _, named := range tagList(tag, "word") {
		word, value, _ := strings.Cut(named, "=")
		words = append(words, word)
		if Fold(text.Value) == word {
			q.Value = tagNumber(value)
			return nil
		}
	}
	kind := tagKind(tag)
	value, err := text.Quantity(kind)
	if tag.Get("difference") != "" {
		value, err = text.Difference(kind)
	}
	if tag.Get("head") != "" {
		value, err = text.Head()
	}
	if err != nil && words != nil && !strings.ContainsAny(text.Value, "0123456789$") {
		return text.Errorf("%.60q is not %s: write one such as %q, or %s", text.Value, kind, kind.Example(), strings.Join(words, " or "))
	} else if err != nil {
		return err
	}
	q.Value = value
	return checkRange(text, value, tag, func(bound float64) string {
		if kind == units.Temperature {
			return units.Number(bound) + " K"
		}
		if kind == units.Fraction && tag.Get("max") != "1" { // a multiplier
			return units.Number(bound)
		}
		return units.Format(bound, kind)
	})
}

// Quantity reads the text as a quantity, for values whose kind depends on other keys.
func (t Text) Quantity(kind units.Kind) (float64, error) {
	if strings.Contains(t.Value, "$") {
		return 0, t.Errorf("%.60q: a $param stands for a whole value, with its sign and unit", t.Value)
	}
	value, err := units.Parse(t.Value, kind)
	return value, t.Wrap(err)
}

// Difference is [Text.Quantity] for the gap between two values, in which 2 °C is 2 K.
func (t Text) Difference(kind units.Kind) (float64, error) {
	if _, err := t.Quantity(kind); err != nil {
		return 0, err
	}
	value, err := units.ParseDifference(t.Value, kind)
	return value, t.Wrap(err)
}

// Head reads the text as a pressure, which may be given as a height of water.
func (t Text) Head() (float64, error) {
	if pascals, err := units.ParseHead(t.Value); err == nil {
		return pascals, nil
	}
	return t.Quantity(units.Pressure)
}

// Describe implements [Value].
func (*Quantity) Describe(_ *Schemas, tag reflect.StructTag) Schema {
	kind := tagKind(tag)
	if kind.AllowsBare() {
		return Schema{"type": []string{"number", "string"}, "examples": []string{kind.Example()}}
	}
	pattern, examples := WithUnit, []string{kind.Example()}
	for _, named := range tagList(tag, "word") {
		word, _, _ := strings.Cut(named, "=")
		pattern, examples = pattern+"|^"+word+"$", append(examples, word)
	}
	return Schema{"type": "string", "pattern": pattern, "examples": examples}
}

// WithUnit is a schema's pattern for a number followed by a unit.
const WithUnit = `^[-+−]?[0-9.]+([eE][-+]?[0-9]+)?\s*[^-+0-9.,\s]`

// An Int is a whole number. Tags: `min` and `max`.
type Int struct {
	Spot
	Value int
}

// Decode implements [Value].
func (i *Int) Decode(n Node, tag reflect.StructTag) error {
	var text Text
	if err := n.Into(&text, ""); err != nil {
		return err
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(text.Value), 64)
	if err != nil && severalNumbers.MatchString(text.Value) {
		return n.Errorf("%.60q is not one number; put commas between those of a list, as in [2, 1]", text.Value)
	}
	if err != nil || value != math.Trunc(value) {
		return n.Errorf("%.60q is not a whole number", text.Value)
	}
	if math.Abs(value) > 1e9 {
		return n.Errorf("%.60q is out of range", text.Value)
	}
	i.Value = int(value)
	return checkRange(text, value, tag, units.Number)
}

// Describe implements [Value].
func (*Int) Describe(_ *Schemas, tag reflect.StructTag) Schema {
	s := Schema{"type": "integer"}
	for name, keyword := range map[string]string{"min": "minimum", "max": "maximum"} {
		if bound := tag.Get(name); bound != "" {
			s[keyword] = tagNumber(bound)
		}
	}
	return s
}

// A Bool is true or false, also spelt yes, no, on or off.
type Bool struct {
	Spot
	Value bool
}

// IsFalse reports whether the file says false, as opposed to nothing.
func (b Bool) IsFalse() bool { return b.Given() && !b.Value }

// Decode implements [Value].
func (b *Bool) Decode(n Node, _ reflect.StructTag) error {
	switch Fold(n.yaml.Value) {
	case "true", "yes", "on":
		b.Value = true
	case "false", "no", "off":
	default:
		return n.Errorf("expected true or false, found %s", n.shape())
	}
	return nil
}

// Describe implements [Value].
func (*Bool) Describe(*Schemas, reflect.StructTag) Schema { return Schema{"type": "boolean"} }

// A List is a sequence. Its tags apply to the items.
type List[T any] struct {
	Spot
	Items []T
}

// Decode implements [Value].
func (l *List[T]) Decode(n Node, tag reflect.StructTag) error {
	if wholeTuple.MatchString(n.yaml.Value) {
		return n.Errorf("%s", tupleAdvice(n.yaml.Value))
	}
	if n.yaml.Kind != yaml.SequenceNode && !isBlank(n.yaml) {
		return n.Errorf("expected a list, as in [a, b] or lines that start with -, found %s", n.shape())
	}
	items := n.items()
	n.release()
	l.Items = make([]T, len(items))
	for i := range items {
		if err := items[i].Into(&l.Items[i], tag); err != nil {
			return err
		}
		items[i] = Node{}
	}
	return nil
}

// Describe implements [Value].
func (*List[T]) Describe(s *Schemas, tag reflect.StructTag) Schema {
	return Schema{"type": "array", "items": s.of(reflect.TypeFor[T](), tag)}
}

// A Table is a mapping whose keys the user chooses, in file order. Its tags apply to the
// values. With `alone:"1"`, a lone name stands for {name: 1}.
type Table[T any] struct {
	Spot
	Names  []string
	Values []T
}

// Decode implements [Value].
func (t *Table[T]) Decode(n Node, tag reflect.StructTag) error {
	pairs, err := n.pairs()
	if alone := tag.Get("alone"); alone != "" && err != nil && n.IsScalar() {
		pairs, err = []pair{{n.yaml.Value, n.child(&yaml.Node{Kind: yaml.ScalarNode, Value: alone, Line: n.Line})}}, nil
	}
	if err != nil {
		return err
	}
	n.release()
	t.Names, t.Values = make([]string, len(pairs)), make([]T, len(pairs))
	for i, p := range pairs {
		if isBlank(p.yaml) && strings.Contains(p.name, ":") && len(p.name) > 1 {
			return n.Errorf("%.60q needs a space after its colon", p.name)
		} else if isBlank(p.yaml) {
			return p.Errorf("expected a value, found %s", p.shape())
		}
		if err := p.Into(&t.Values[i], tag); err != nil {
			return err
		}
		t.Names[i], pairs[i] = p.name, pair{}
	}
	return nil
}

// Describe implements [Value].
func (*Table[T]) Describe(s *Schemas, tag reflect.StructTag) Schema {
	schema := Schema{"type": "object", "additionalProperties": s.of(reflect.TypeFor[T](), tag)}
	if tag.Get("alone") != "" {
		schema["type"] = []string{"object", "string"}
	}
	return schema
}

func checkRange(text Text, value float64, tag reflect.StructTag, show func(float64) string) error {
	for _, limit := range []struct {
		tag, words string
		holds      func(bound float64) bool
	}{
		{"above", "above", func(bound float64) bool { return value > bound }},
		{"min", "at least", func(bound float64) bool { return value >= bound }},
		{"max", "at most", func(bound float64) bool { return value <= bound }},
	} {
		if bound := tag.Get(limit.tag); bound != "" && !limit.holds(tagNumber(bound)) {
			return text.Errorf("must be %s %s, not %s", limit.words, show(tagNumber(bound)), text.Value)
		}
	}
	return nil
}

func tagList(tag reflect.StructTag, name string) []string {
	if list := tag.Get(name); list != "" {
		return strings.Split(list, ",")
	}
	return nil
}

func tagKind(tag reflect.StructTag) units.Kind {
	kind, ok := units.KindOf(tag.Get("unit"))
	if !ok {
		panic("form: unknown unit in tag " + string(tag))
	}
	return kind
}

func tagNumber(text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("form: bad number in a tag: " + text)
	}
	return value
}
