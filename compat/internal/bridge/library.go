package bridge

import (
	"encoding"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// Library gives the engines their plans for the forms of easyjson and ffjson.
type Library struct {
	// Base returns the profile of the files that use it.
	Base func() schema.Profile
}

var _ interface {
	decode.Library
	encode.Library
} = Library{}

// Profile returns that of the library, or that of all generated code if only its methods are needed.
func (l Library) Profile() schema.Profile { return l.Base() }

// MethodFinder returns the finder of the libraries' methods.
func (Library) MethodFinder() *typeinfo.MethodFinder { return &finder }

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

// Decoder implements decode.Library.
func (Library) Decoder(tk typeinfo.TypeKey, form schema.Form) decode.Func {
	t, plain := tk.Mem(), tk.Profile().PlainBytes
	quoted := func(d *decode.Decoder, i int, v mem.Ref) int { return decode.QuotedScalar(d, i, v.Addr(t)) }
	switch form {
	case schema.EasyMethod:
		return func(d *decode.Decoder, i int, v mem.Ref) int {
			u, _ := v.Addr(t).(easyUnmarshaler)
			return DecodeEasyJSON(d, i, u)
		}
	case schema.LibraryInterface:
		return func(d *decode.Decoder, i int, v mem.Ref) int {
			return DecodeInterface(d, i, v.Addr(t), contentOf(t, v))
		}
	case schema.NumberAsText:
		return mem.Func[*decode.Decoder](DecodeNumber)
	case schema.ByteArray:
		return func(d *decode.Decoder, i int, v mem.Ref) int { return DecodeByteArray(d, i, v.Value(t).Bytes(), plain) }
	case schema.MaybeInQuotes:
		return ifString(quoted, decode.FuncFor(tk.WithUse(0)))
	case schema.TextOrScalar:
		return ifString(func(d *decode.Decoder, i int, v mem.Ref) int {
			u, _ := v.Addr(t).(encoding.TextUnmarshaler)
			return d.TextUnmarshaler(i, u)
		}, decode.ScalarFunc(t.Kind()))
	default:
		return quoted
	}
}

func ifString(fromString, otherwise decode.Func) decode.Func {
	return func(d *decode.Decoder, i int, v mem.Ref) int {
		if IsString(d, i) {
			return fromString(d, i, v)
		}
		return otherwise(d, i, v)
	}
}

// contentOf returns what the interface at v holds.
func contentOf(t *mem.Type, v mem.Ref) any {
	if t.Type.NumMethod() == 0 {
		return *mem.As[any](v)
	}
	return v.Value(t).Interface()
}

// Encoder implements encode.Library.
func (Library) Encoder(tk typeinfo.TypeKey, form schema.Form) encode.Func {
	switch t, plain := tk.Mem(), tk.Profile().PlainBytes; {
	case form == schema.EasyMethod:
		return byMethod(t, EncodeEasyJSON)
	case form == schema.BufferMethod:
		return byMethod(t, EncodeJSONBuf)
	case form == schema.LenientJSONMethod && t.Type == schema.RawType:
		return mem.Func[*encode.Encoder](EncodeRaw)
	case form == schema.LenientJSONMethod:
		return byMethod(t, EncodeMarshaler)
	case form == schema.LibraryInterface:
		return func(e *encode.Encoder, i int, v mem.Ref) int { return EncodeInterface(e, i, contentOf(t, v)) }
	case form == schema.NumberAsText:
		return encode.ScalarFunc(reflect.String)
	case form == schema.ByteArray:
		return func(e *encode.Encoder, i int, v mem.Ref) int { return EncodeByteArray(e, i, v.Value(t).Bytes(), plain) }
	default:
		scalar := encode.ScalarFunc(t.Kind())
		return func(e *encode.Encoder, i int, v mem.Ref) int { return e.Byte(scalar(e, e.Byte(i, '"'), v), '"') }
	}
}

func byMethod[M any](t *mem.Type, call func(*encode.Encoder, int, M) int) encode.Func {
	return func(e *encode.Encoder, i int, v mem.Ref) int {
		m, _ := v.Addr(t).(M)
		return call(e, i, m)
	}
}

// KeyDecoder implements decode.Library.
func (Library) KeyDecoder(key *mem.Type) decode.KeyFunc {
	return func(d *decode.Decoder, i int, v mem.Ref) bool { return DecodeKey(d, i, v.Addr(key)) }
}

// KeyEncoder implements encode.Library.
func (Library) KeyEncoder() encode.KeyFunc {
	return func(e *encode.Encoder, _ int, key reflect.Value) string { return EncodeKey(e, key.Addr().Interface()) }
}

// UnknownDecoder implements decode.Library.
func (Library) UnknownDecoder(tk typeinfo.TypeKey) decode.Func {
	t, hops := tk.Mem(), hopsToMethod(tk.Type(), schema.UnmarshalUnknown)
	targets := make([]*mem.Type, len(hops))
	for n, hop := range hops {
		targets[n] = mem.TypeOf(hop.Target)
	}
	return func(d *decode.Decoder, i int, v mem.Ref) int {
		at := v
		for n, hop := range hops {
			pointer := at.Field(hop.Offset)
			if pointer.Deref().IsNil() {
				if !hop.Exported && !mem.Unsafe {
					return d.NilEmbedded(i, t.NilPointer(), targets[n].NilPointer())
				}
				pointer.SetPointer(targets[n].New())
			}
			at = pointer.Deref()
		}
		u, _ := v.Addr(t).(unknownsUnmarshaler)
		return DecodeUnknown(d, i, u)
	}
}

// UnknownEncoder implements encode.Library.
func (Library) UnknownEncoder(tk typeinfo.TypeKey) encode.MembersFunc {
	t, hops := tk.Mem(), hopsToMethod(tk.Type(), schema.MarshalUnknowns)
	return func(e *encode.Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		if schema.FollowPointers(v, hops).IsNil() {
			return i, separator
		}
		m, _ := v.Addr(t).(unknownsMarshaler)
		return EncodeUnknowns(e, i, m, separator)
	}
}

// hopsToMethod returns the embedded pointers through which the struct t has a method.
func hopsToMethod(t reflect.Type, method schema.Methods) []schema.EmbeddedPointer {
	declarer, index := finder.Declarer(t, method)
	hops, place, field := schema.FieldPath(t, index)
	if index != nil && field.Type != declarer {
		hops = append(hops, schema.EmbeddedPointer{Offset: place, Target: declarer, Exported: field.IsExported()})
	}
	return hops
}
