//go:build goexperiment.jsonv2 && go1.27

package specimen

import (
	"encoding/json/jsontext"
	"errors"
	"reflect"
)

// V2 reports whether encoding/json is built on encoding/json/v2.
const V2 = true

var streaming = []reflect.Type{
	reflect.TypeFor[ValueStream](), reflect.TypeFor[PointerStream](), reflect.TypeFor[FailingStream](),
}

// ValueStream has only the streaming methods.
type ValueStream struct{ S string }

// MarshalJSONTo implements json.MarshalerTo.
func (v ValueStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String("<stream>" + v.S))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (v *ValueStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	b, err := dec.ReadValue()
	if err != nil {
		return err
	}
	return note(&v.S, "From", b)
}

// PointerStream declines to stream when S has an odd length, which leaves the older methods.
type PointerStream struct{ S string }

// MarshalJSONTo implements json.MarshalerTo.
func (p *PointerStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	if len(p.S)%2 == 1 {
		return errors.ErrUnsupported
	}
	return enc.WriteValue(jsontext.Value(`{ "by": ["<stream>"] }`))
}

// MarshalJSON implements json.Marshaler.
func (p PointerStream) MarshalJSON() ([]byte, error) { return []byte(`"by JSON"`), nil }

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (p *PointerStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if len(p.S)%2 == 1 {
		return errors.ErrUnsupported
	}
	return (*ValueStream)(p).UnmarshalJSONFrom(dec)
}

// UnmarshalJSON implements json.Unmarshaler.
func (p *PointerStream) UnmarshalJSON(b []byte) error { return note(&p.S, "JSON", b) }

// FailingStream has streaming methods that sometimes fail, or write nothing.
type FailingStream uint8

// MarshalJSONTo implements json.MarshalerTo.
func (f FailingStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	if err := Failure(uint(f) % 20); err != nil || f == 2 {
		return err
	}
	return enc.WriteToken(jsontext.Uint(uint64(f)))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (f *FailingStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	b, err := dec.ReadValue()
	if err != nil {
		return err
	}
	*f++
	return Judge(b)
}
