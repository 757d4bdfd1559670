package random

import (
	"encoding/json"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

var (
	scalars = []reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[string](), reflect.TypeFor[string](), reflect.TypeFor[string](),
		reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[[]byte](), reflect.TypeFor[any](),
	}
	integers = []reflect.Type{
		reflect.TypeFor[int](), reflect.TypeFor[int8](), reflect.TypeFor[int16](), reflect.TypeFor[int32](), reflect.TypeFor[int64](),
		reflect.TypeFor[uint](), reflect.TypeFor[uint8](), reflect.TypeFor[uint16](), reflect.TypeFor[uint32](), reflect.TypeFor[uint64](),
		reflect.TypeFor[uintptr](),
	}
	unsupported = []reflect.Type{reflect.TypeFor[chan int](), reflect.TypeFor[func()](), reflect.TypeFor[complex128]()}

	// Few names, so that they collide, exactly or by folding.
	fieldNames = []string{"A", "B", "C", "Name", "NAME", "Kind", "Ks", "Ünit", "A_b", "Ab", "private"}
	tagNames   = []string{"a", "A", "b", "B", "name", "Name", "kind", "ks", "\u212as", "ünit", "a_b", "a-b", "世界", "0", "a b", "<&>", "x.y", "a/b~"}
	oddNames   = []string{"-", "€", "😀", "a'b", `a"b`, `a\b`, "'a'", "'a,b'", "a\tb", " ", "%d", "a`b", "\u2028", "\xff"}
	oddOptions = []string{
		"", "embed", "embed", "inline", "unknown", "case:strict", "case:ignore", "case:strict,case:ignore", "case", "omitempty;x", "string:x",
		" omitempty", "OmitEmpty", "nosuchoption", "string,string",
	}
	oddTags = []string{`json:""`, `json:","`, `json:"-,"`, `json:"-,omitempty"`, `json:a`, `JSON:"a"`, `xml:"x" json:"b"`, `json:"a" json:"b"`}
)

// Type returns a type built by reflection, most often a struct.
func (s Source) Type() reflect.Type {
	b := builder{Source: s}
	if s.OneIn(4) {
		return b.any(3).typ
	}
	return b.structure(Pick(s, 1, 2, 2, 3)).typ
}

// An expr is a type as Go source and, unless it mentions a declared name, as a reflect.Type.
type expr struct {
	source string
	typ    reflect.Type
}

func known(t reflect.Type) expr {
	// Reflection does not know these aliases, some of which depend on the toolchain.
	switch t {
	case reflect.TypeFor[any]():
		return expr{"any", t}
	case reflect.TypeFor[json.RawMessage]():
		return expr{"json.RawMessage", t}
	case reflect.TypeFor[json.Marshaler]():
		return expr{"json.Marshaler", t}
	case reflect.TypeFor[json.Unmarshaler]():
		return expr{"json.Unmarshaler", t}
	}
	return expr{t.String(), t}
}

func (e expr) wrap(prefix string, build func(reflect.Type) reflect.Type) expr {
	if e.typ == nil {
		return expr{source: prefix + e.source}
	}
	return expr{prefix + e.source, build(e.typ)}
}

func (e expr) pointer() expr { return e.wrap("*", reflect.PointerTo) }
func (e expr) slice() expr   { return e.wrap("[]", reflect.SliceOf) }

func (e expr) array(n int) expr {
	return e.wrap(fmt.Sprintf("[%d]", n), func(t reflect.Type) reflect.Type { return reflect.ArrayOf(n, t) })
}

func (e expr) keyedBy(key reflect.Type) expr {
	return e.wrap("map["+known(key).source+"]", func(t reflect.Type) reflect.Type { return reflect.MapOf(key, t) })
}

// A builder makes types. With a family it makes source, and uses the family's names.
type builder struct {
	Source
	family *family
}

func (b builder) oneOf(types []reflect.Type) expr { return known(Pick(b.Source, types...)) }

func (b builder) any(depth int) expr {
	if depth <= 0 || b.OneIn(2) {
		return b.leaf()
	}
	switch b.IntN(9) {
	case 0, 1:
		return b.any(depth - 1).pointer()
	case 2, 3:
		return b.any(depth - 1).slice()
	case 4:
		return b.any(depth - 1).array(b.IntN(4))
	case 5, 6:
		return b.any(depth - 1).keyedBy(b.key())
	}
	return b.structure(depth - 1)
}

func (b builder) leaf() expr {
	if b.family != nil && b.OneIn(4) {
		return b.family.reference()
	}
	switch n := b.IntN(200); {
	case n == 0:
		return b.oneOf(unsupported)
	case n < 6:
		return b.oneOf(specimen.Interfaces)
	case n < 22:
		return b.oneOf(specimen.Plain)
	case n < 40:
		return b.oneOf(specimen.Standard)
	case n < 70:
		return b.oneOf(specimen.WithMethods)
	case n < 115:
		return b.oneOf(integers)
	}
	return b.oneOf(scalars)
}

func (b builder) key() reflect.Type {
	switch n := b.IntN(20); {
	case n == 0:
		return Pick(b.Source, specimen.OddKeys...)
	case n < 6:
		return Pick(b.Source, specimen.Keys...)
	case n < 10:
		return Pick(b.Source, integers...)
	}
	return reflect.TypeFor[string]()
}

type field struct {
	expr
	name, tag string
	embedded  bool
}

func (b builder) structure(depth int) expr {
	count := b.IntN(7)
	if depth > 1 && b.OneIn(30) { // Wider than a word of flags.
		count, depth = 20+b.IntN(70), 1
	}
	odd := b.OneIn(8)
	var fields []field
	for i := range count {
		var f field
		if depth > 0 && b.OneIn(6) {
			f = b.embedded(depth, i)
		} else {
			f = field{expr: b.any(depth), name: b.fieldName(i)}
		}
		if !f.embedded || b.OneIn(5) {
			f.tag = b.tag(odd)
		}
		if !slices.ContainsFunc(fields, func(other field) bool { return other.name == f.name }) {
			fields = append(fields, f)
		}
	}
	if b.family != nil && b.family.extended {
		fields = b.family.extend(fields)
	}
	if b.family != nil {
		return expr{source: structSource(fields)}
	}
	return expr{typ: structType(fields)}
}

func (b builder) fieldName(i int) string {
	if i > 6 || b.OneIn(5) {
		return "F" + b.longName()
	}
	return Pick(b.Source, fieldNames...)
}

// longName gives names of every length that differ only near one end.
func (b builder) longName() string {
	stem := "ield_with_a_long_name_that_spans_several_words"[:b.IntN(Pick(b.Source, 12, 46))]
	mark := b.draw("abcdef", 1)
	return Pick(b.Source, stem+mark, mark+stem)
}

func (b builder) embedded(depth, i int) field {
	if b.family != nil {
		return b.family.embedded()
	}
	// Reflection cannot promote methods, so it embeds only types that have none.
	inner := b.structure(depth - 1)
	if b.OneIn(4) {
		inner = b.oneOf([]reflect.Type{
			reflect.TypeFor[specimen.Point](), reflect.TypeFor[specimen.Chain](), reflect.TypeFor[specimen.Word](),
			reflect.TypeFor[specimen.Words](), reflect.TypeFor[specimen.HiddenByPointer](),
		})
	}
	if b.OneIn(2) {
		inner = inner.pointer()
	}
	return field{expr: inner, name: "E" + strconv.Itoa(i), embedded: true}
}

func (b builder) tag(odd bool) string {
	switch {
	case b.OneIn(4):
		return ""
	case b.OneIn(25):
		return `json:"-"`
	case odd && b.OneIn(6):
		return Pick(b.Source, oddTags...)
	}
	text := Pick(b.Source, "", "", Pick(b.Source, tagNames...), b.longName())
	if odd && b.OneIn(4) {
		text = Pick(b.Source, oddNames...)
	}
	for _, option := range []string{",omitempty", ",omitzero", ",string"} {
		if b.OneIn(5) {
			text += option
		}
	}
	if odd && b.OneIn(3) {
		text += "," + Pick(b.Source, oddOptions...)
	}
	if b.family == nil && b.OneIn(30) { // Only generated code heeds these.
		text += Pick(b.Source, ",required", ",nocopy", ",intern")
	}
	return "json:" + strconv.Quote(text)
}

func structType(fields []field) reflect.Type {
	described := make([]reflect.StructField, len(fields))
	for i, f := range fields {
		described[i] = reflect.StructField{Name: f.name, Type: f.typ, Tag: reflect.StructTag(f.tag), Anonymous: f.embedded}
		if !token.IsExported(f.name) {
			described[i].PkgPath = "random"
		}
	}
	return reflect.StructOf(described)
}

func structSource(fields []field) string {
	var text strings.Builder
	text.WriteString("struct {\n")
	for _, f := range fields {
		if !f.embedded {
			text.WriteString(f.name + " ")
		}
		text.WriteString(f.source)
		switch {
		case f.tag == "":
		case strconv.CanBackquote(f.tag):
			text.WriteString(" `" + f.tag + "`")
		default:
			text.WriteString(" " + strconv.Quote(f.tag))
		}
		text.WriteString("\n")
	}
	return text.String() + "}"
}
