package random

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
)

// Preamble holds the imports that the source of a [Family] needs.
const Preamble = `
import (
	"encoding"
	"encoding/json"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"time"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"
	"github.com/briskjson/briskjson/internal/test/conformance/specimen"
	"github.com/briskjson/briskjson/opt"
	"github.com/briskjson/briskjson/wire"
)

var _ = []any{
	encoding.TextMarshaler(nil), json.Valid, fmt.Sprint, big.NewInt, net.IPv4len, netip.Addr{}, time.Now,
	jlexer.Lexer{}, jwriter.Writer{}, fflib.EncodingBuffer(nil), specimen.FailureFor, opt.Set, (*wire.Writer)(nil),
}
`

// A Family is a few declarations that refer only to each other, so that it can
// be read and compiled alone.
type Family struct {
	Declarations []string // each type's, with its methods
	Types        []string // each declared type, with arguments if it is generic
}

// Family declares size types, whose names end in the suffix and a letter.
func (s Source) Family(suffix string, size int) Family { return s.family(&family{}, suffix, size) }

// ExtendedFamily is like [Source.Family], but also has the tags and methods that encoding/json does not know.
func (s Source) ExtendedFamily(suffix string, size int) Family {
	return s.family(&family{extended: true}, suffix, size)
}

func (s Source) family(f *family, suffix string, size int) Family {
	f.builder = builder{s, f}
	for i := range size {
		f.planned = append(f.planned, declaration{
			name: Pick(s, "T", "T", "T", "t") + suffix + string(rune('a'+i)),
			form: Pick(s, structForm, structForm, structForm, structForm, structForm, genericForm, aliasForm, otherForm, otherForm),
		})
	}
	var result Family
	for _, d := range f.planned {
		result.Declarations = append(result.Declarations, f.declare(d))
		f.done++
		result.Types = append(result.Types, f.instance(d))
	}
	return result
}

type form int

const (
	structForm  form = iota // type T struct{...}
	genericForm             // type T[P any] ...
	aliasForm               // type T = ...
	otherForm               // type T ...
)

type declaration struct {
	name   string
	form   form
	opaque bool // a pointer or interface, which can have no methods and cannot be embedded
}

type family struct {
	builder
	planned  []declaration
	done     int  // how many of the planned are declared
	generic  bool // whether the type parameter P is in scope
	extended bool
}

func (f *family) declare(d declaration) string {
	switch d.form {
	case structForm:
		return fmt.Sprintf("type %s %s\n\n%s", d.name, f.structure(2).source, f.methods(d.name))
	case genericForm:
		f.generic = true
		defer func() { f.generic = false }()
		body := strings.TrimSuffix(f.structure(1).source, "}") +
			"Item " + Pick(f.Source, "P", "*P", "[]P", "map[string]P") + " `json:\"item" + Pick(f.Source, "", ",omitempty", ",omitzero", ",string") + "\"`\n" +
			Pick(f.Source, "", "More *"+d.name+"[P]\n") + "}"
		body = Pick(f.Source, body, body, body, "[]P", "map[string]*P")
		return fmt.Sprintf("type %s[P any] %s\n\n%s", d.name, body, f.methods(d.name+"[P]"))
	}
	body, opaque := f.underlying()
	f.planned[f.done].opaque = opaque
	switch {
	case d.form == aliasForm:
		return fmt.Sprintf("type %s = %s\n\n", d.name, body)
	case opaque:
		return fmt.Sprintf("type %s %s\n\n", d.name, body)
	}
	return fmt.Sprintf("type %s %s\n\n%s", d.name, body, f.methods(d.name))
}

func (f *family) underlying() (source string, opaque bool) {
	switch f.IntN(8) {
	case 0:
		return f.any(1).pointer().source, true
	case 1, 2:
		return f.any(1).slice().source, false
	case 3:
		return f.any(1).keyedBy(f.key()).source, false
	case 4:
		return Pick(f.Source, f.any(1).array(2), f.structure(1)).source, false
	case 5, 6:
		if f.done > 0 {
			earlier := f.planned[f.IntN(f.done)]
			return f.instance(earlier), earlier.opaque
		}
	}
	t := Pick(f.Source, slices.Concat(scalars, integers, specimen.Standard)...)
	return known(t).source, t.Kind() == reflect.Interface
}

func (f *family) instance(d declaration) string {
	if d.form != genericForm {
		return d.name
	}
	// The argument names no type of the family, which rules out endless instantiation.
	return d.name + "[" + builder{Source: f.Source}.leaf().source + "]"
}

// reference names an earlier type, or reaches a later struct indirectly.
func (f *family) reference() expr {
	if f.generic && f.OneIn(2) {
		return expr{source: "P"}
	}
	i := f.IntN(len(f.planned))
	switch d := f.planned[i]; {
	case i < f.done:
		return expr{source: f.instance(d)}
	case d.form == structForm:
		return expr{source: Pick(f.Source, "*", "[]", "[]*", "map[string]") + d.name}
	}
	return f.oneOf(scalars)
}

func (f *family) embedded() field {
	star := Pick(f.Source, "", "*")
	i := f.IntN(len(f.planned))
	switch d := f.planned[i]; {
	case i < f.done && !d.opaque:
		return field{expr: expr{source: star + f.instance(d)}, name: d.name, embedded: true}
	case i >= f.done && d.form == structForm:
		return field{expr: expr{source: "*" + d.name}, name: d.name, embedded: true}
	}
	t := Pick(f.Source, Pick(f.Source, specimen.Plain, specimen.Plain, specimen.Plain, specimen.Concrete, specimen.Interfaces)...)
	switch t.Kind() {
	case reflect.Pointer:
		t = reflect.TypeFor[specimen.Point]()
	case reflect.Interface:
		star = ""
	}
	source := known(t).source
	_, name, _ := strings.Cut(source, ".")
	return field{expr: expr{source: star + source}, name: name, embedded: true}
}

// methodTemplates suit any type $T. $R is $T or *$T.
var methodTemplates = []string{
	"func ($R) MarshalJSON() ([]byte, error) { return []byte(`[ \"<$T>\" ]`), nil }",
	"func ($R) MarshalText() ([]byte, error) { return []byte(`<$T>`), nil }",
	"func ($R) AppendText(b []byte) ([]byte, error) { return append(b, `appended $T`...), nil }",
	"func ($R) IsZero() bool { return true }",
	"func (v *$T) UnmarshalJSON(b []byte) error {\ntype plain $T\nreturn json.Unmarshal(b, (*plain)(v))\n}",
	"func (v *$T) UnmarshalText(b []byte) error {\n*v = *new($T)\nreturn specimen.FailureFor(b)\n}",
}

var extendedMethodTemplates = []string{
	"func ($R) IsDefined() bool { return len(`$T`)%2 == 0 }",
	"func ($R) MarshalWire(w *wire.Writer) { w.Text(`wire $T`) }",
	"func (v *$T) UnmarshalWire(*wire.Reader) { *v = *new($T) }",
	"func ($R) MarshalEasyJSON(w *jwriter.Writer) { w.String(`easy $T`) }",
	"func (v *$T) UnmarshalEasyJSON(l *jlexer.Lexer) {\n*v = *new($T)\nl.AddError(specimen.FailureFor(l.Raw()))\n}",
	"func ($R) MarshalJSONBuf(b fflib.EncodingBuffer) error { return b.Encode(`buffered $T`) }",
}

func (f *family) methods(name string) string {
	source := f.someMethods(name, methodTemplates)
	if f.extended {
		source += f.someMethods(name, extendedMethodTemplates)
	}
	return source
}

func (f *family) someMethods(name string, templates []string) string {
	if !f.OneIn(5) {
		return ""
	}
	var source strings.Builder
	for _, template := range templates {
		if f.OneIn(3) {
			receiver := Pick(f.Source, "", "*") + name
			source.WriteString(strings.NewReplacer("$R", receiver, "$T", name).Replace(template) + "\n\n")
		}
	}
	return source.String()
}

// extend gives some fields of a struct what only generated code heeds.
func (f *family) extend(fields []field) []field {
	for n := range fields {
		field := &fields[n]
		if field.embedded || !f.OneIn(4) {
			continue
		}
		option := Pick(f.Source, "required", "!omitempty", "!omitzero", "omitempty,omitzero")
		switch {
		case strings.HasSuffix(field.source, "]string"), field.source == "string", field.source == "*string":
			option = Pick(f.Source, "nocopy", "intern", option)
		case f.OneIn(3):
			field.source = "opt.Value[" + field.source + "]"
		}
		field.tag = `json:"` + Pick(f.Source, "", f.longName()) + "," + option + `"`
	}
	if f.OneIn(10) {
		fields = append(fields, field{expr: expr{source: "json.RawMessage"}, name: "Rest", tag: `json:"-" briskjson:"unknown"`})
	}
	return fields
}
