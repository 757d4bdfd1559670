package decode

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
)

// planForeign leaves a type to encoding/json, for a hook, tag or kind of map key
// that only it can handle.
func planForeign(t *mem.Type) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		pointer := v.Value(t).Addr()
		value, start, end := d.raw(i)
		switch {
		case value == nil:
			return end
		case d.room == scan.MaxDepth && len(d.held) == 0:
			// The value is the whole input, so errors need no amending.
			if scan.SkipSpace(d.input, end) != len(d.input) {
				return d.fail()
			}
			value = d.input
		case !d.isNull(start):
			return d.delegate(start, pointer, "")
		}
		if err := d.unmarshalByStandard(value, pointer.Interface()); err != nil {
			d.note(dialect.Fault{Cause: err})
		}
		return end
	}
}

// delegatedKey shows, at the start of an error's path, that encoding/json made the
// error and not a user's method.
const delegatedKey = "briskjson-value"

// delegate has encoding/json decode the value at i into v, as a field with the
// given tag options, and moves any error to its place in our input.
func (d *Decoder) delegate(i int, v reflect.Value, options string) int {
	value, start, end := d.raw(i)
	if value == nil {
		return end
	}
	holder := reflect.New(reflect.StructOf([]reflect.StructField{
		{Name: "Value", Type: v.Type(), Tag: reflect.StructTag(`json:"` + delegatedKey + options + `"`)},
		{Name: "Reached", Type: reflect.TypeFor[bool]()},
	}))
	holder.Elem().Field(0).Set(v)
	const prefix = `{"` + delegatedKey + `":`
	err := d.unmarshalByStandard(slices.Concat([]byte(prefix), value, []byte(`,"Reached":true}`)), holder.Interface())
	if v.CanSet() {
		v.Set(holder.Elem().Field(0))
	}
	if err == nil {
		return end
	}

	f := dialect.Fault{Start: start, End: end, Cause: err}
	stops := dialect.MethodErrorsStop && !holder.Elem().Field(1).Bool()
	if e, ok := err.(*json.UnmarshalTypeError); ok && strings.HasPrefix(e.Field, delegatedKey) { //nolint:errorlint // a wrapped error is not amended
		f.Problem, e.Struct, e.Field = dialect.Nested, "", e.Field[len(delegatedKey):]
		if !dialect.V2 {
			e.Field = strings.TrimPrefix(e.Field, ".")
		}
		if !stops { // only a user's error stops, and its offset is its own
			e.Offset += int64(start - len(prefix))
		}
	}
	if stops {
		return d.stop(f)
	}
	return d.note(f)
}

func (d *Decoder) unmarshalByStandard(data []byte, v any) error {
	if d.flags&(UseNumber|DisallowUnknownFields) == 0 {
		return dialect.BelowTop(json.Unmarshal(data, v), len(data))
	}
	standard := json.NewDecoder(bytes.NewReader(data))
	if d.flags&UseNumber != 0 {
		standard.UseNumber()
	}
	if d.flags&DisallowUnknownFields != 0 {
		standard.DisallowUnknownFields()
	}
	return dialect.BelowTop(standard.Decode(v), len(data))
}
