//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// buildV2 is the [Builder] of the profile.
func buildV2(tk typeKey, shape schema.Shape) Func {
	switch t := tk.Mem(); shape.Form {
	case schema.Scalar:
		return namingType(t.Type, ScalarFunc(t.Kind()))
	case schema.StringOption:
		return newV2QuotedFunc(t)
	case schema.Number:
		return newV2NumberFunc(t)
	case schema.Bytes:
		return newV2BytesFunc(tk, shape)
	case schema.Raw:
		return mem.Func[*Decoder](v2RawValue)
	case schema.HookMethod:
		return newV2HookFunc(tk)
	case schema.JSONMethod:
		return newV2UnmarshalerFunc(t)
	case schema.TextMethod:
		return newV2TextFunc(t)
	case schema.Struct:
		return newV2StructFunc(tk.WithUse(0))
	case schema.Pointer:
		return newV2PointerFunc(tk, shape)
	case schema.Time, schema.Slice, schema.Array:
		return buildStandard(tk, shape)
	case schema.Map:
		return newV2MapFunc(tk)
	case schema.Interface:
		return newV2InterfaceFunc(t, shape.Use)
	case schema.InvalidStringOption:
		return newV2ErrorFunc(t, v2err.InvalidStringOption)
	case schema.DurationWithoutFormat:
		return newV2ErrorFunc(t, v2err.DurationWithoutFormat)
	default:
		return newV2UnsupportedFunc(t)
	}
}

// newV2ErrorFunc is for a type that takes no value, but for null if it is a pointer.
func newV2ErrorFunc(t *mem.Type, cause v2err.Cause) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if t.Kind() == reflect.Pointer {
			var done bool
			if i, done = d.nullPointer(i, v); done {
				return i
			}
		}
		return d.v2Call().typeErrorBefore(i, t.Type, cause)
	}
}

func newV2UnsupportedFunc(t *mem.Type) Func {
	return func(d *Decoder, i int, _ mem.Ref) int {
		c := d.v2Call()
		if !c.isLegacy() {
			return c.typeErrorBefore(i, t.Type, v2err.None)
		}
		if i = c.skipSpace(i); d.isNull(i) {
			return i + len("null")
		}
		return c.wrongKind(i, t.Type, byValue, v2err.None)
	}
}

func newV2PointerFunc(tk typeKey, shape schema.Shape) Func {
	t, target := tk.Mem(), tk.Elem(shape.Use)
	if pointsForever(t.Type) {
		return newV2ErrorFunc(t, v2err.Cycle)
	}
	pointer := newPointerFunc(t, target)
	if shape.Steps.Has(schema.NilIfQuotedNull) {
		return nilIfQuotedNull(pointer)
	}
	return pointer
}
