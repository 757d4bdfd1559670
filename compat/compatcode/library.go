package compatcode

import (
	"reflect"

	"github.com/briskjson/briskjson/compat/easyjson/jlexer"
	"github.com/briskjson/briskjson/compat/easyjson/jwriter"
	fflib "github.com/briskjson/briskjson/compat/ffjson/fflib/v1"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// A library gives the engines the decode and encode functions that need the types of easyjson or ffjson.
// Only generated code refers to it, so other programs do not link those types.
type library struct{ profile func() schema.Profile }

// The methods that types have for the two libraries.
type (
	easyMarshaler       interface{ MarshalEasyJSON(*jwriter.Writer) }
	easyUnmarshaler     interface{ UnmarshalEasyJSON(*jlexer.Lexer) }
	unknownsMarshaler   interface{ MarshalUnknowns(*jwriter.Writer, bool) }
	unknownsUnmarshaler interface{ UnmarshalUnknown(*jlexer.Lexer, string) }
	bufMarshaler        interface {
		MarshalJSONBuf(fflib.EncodingBuffer) error
	}
)

var _ interface {
	decode.Library
	encode.Library
} = library{}

// Profile returns the rules for the types of a generated file.
func (l library) Profile() schema.Profile { return l.profile() }

// MethodFinder returns the finder of the libraries' methods.
func (library) MethodFinder() *typeinfo.MethodFinder { return &finder }

var finder = typeinfo.MethodFinder{Of: methodsOf, ByKind: methodByKind}

func methodsOf(t reflect.Type) (methods schema.Methods) {
	if t.NumMethod() == 0 {
		return 0
	}
	for method, has := range map[schema.Methods]reflect.Type{
		schema.MarshalEasyJSON:   reflect.TypeFor[easyMarshaler](),
		schema.UnmarshalEasyJSON: reflect.TypeFor[easyUnmarshaler](),
		schema.MarshalJSONBuf:    reflect.TypeFor[bufMarshaler](),
		schema.MarshalUnknowns:   reflect.TypeFor[unknownsMarshaler](),
		schema.UnmarshalUnknown:  reflect.TypeFor[unknownsUnmarshaler](),
	} {
		if t.Implements(has) {
			methods |= method
		}
	}
	return methods
}

// methodByKind spells out each name. If MethodByName were given a variable, the linker would keep every exported method of the program.
func methodByKind(t reflect.Type, m schema.Methods) (reflect.Method, bool) {
	switch m {
	case schema.MarshalEasyJSON:
		return t.MethodByName("MarshalEasyJSON")
	case schema.UnmarshalEasyJSON:
		return t.MethodByName("UnmarshalEasyJSON")
	case schema.MarshalJSONBuf:
		return t.MethodByName("MarshalJSONBuf")
	case schema.MarshalUnknowns:
		return t.MethodByName("MarshalUnknowns")
	default:
		return t.MethodByName("UnmarshalUnknown")
	}
}

// contentOf returns what the interface at v holds.
func contentOf(t *mem.Type, v mem.Ref) any {
	if t.Type.NumMethod() == 0 {
		return *mem.As[any](v)
	}
	return v.Value(t).Interface()
}

// withAddress adapts a function that takes a pointer to the value, as an interface M, to the engines.
// The rules have chosen the function because *t implements M.
func withAddress[Coder, M any](t *mem.Type, call func(Coder, int, M) int) func(Coder, int, mem.Ref) int {
	return func(c Coder, i int, v mem.Ref) int { return call(c, i, v.Addr(t).(M)) }
}

func isNilPointer(v any) bool {
	p := reflect.ValueOf(v)
	return p.Kind() == reflect.Pointer && p.IsNil()
}

// pointersToMethod returns the embedded pointers through which a method is promoted to the struct t.
func pointersToMethod(t reflect.Type, method schema.Methods) []schema.EmbeddedPointer {
	declarer, index := finder.Declarer(t, method)
	pointers, offset, field := schema.FieldPath(t, index)
	if index != nil && field.Type != declarer {
		pointers = append(pointers, schema.EmbeddedPointer{Offset: offset, Target: declarer, Exported: field.IsExported()})
	}
	return pointers
}
