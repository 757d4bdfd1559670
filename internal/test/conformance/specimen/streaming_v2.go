//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package specimen

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"fmt"
	"reflect"
)

// V2 reports whether encoding/json is built on encoding/json/v2.
const V2 = true

var streaming = []reflect.Type{
	reflect.TypeFor[ValueStream](), reflect.TypeFor[PointerStream](), reflect.TypeFor[FailingStream](),
	reflect.TypeFor[NestingStream](), reflect.TypeFor[DecliningStream](), reflect.TypeFor[OptionsStream](),
	reflect.TypeFor[MisbehavingStream](),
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
	return record(&v.S, "From", b)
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
func (p *PointerStream) UnmarshalJSON(b []byte) error { return record(&p.S, "JSON", b) }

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
	return FailureFor(b)
}

// NestingStream hands its coder back to encoding/json/v2, for a type without methods.
type NestingStream struct {
	Point
	List [2]int8
	Any  any
}

type plainStream NestingStream

// MarshalJSONTo implements json.MarshalerTo.
func (n NestingStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	n.Any = nil // errors from below a hook count their offsets from it
	return jsonv2.MarshalEncode(enc, plainStream(n))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (n *NestingStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	n.Any = nil
	return jsonv2.UnmarshalDecode(dec, (*plainStream)(n))
}

// DecliningStream always declines, and has no other methods.
type DecliningStream int16

// MarshalJSONTo implements json.MarshalerTo.
func (DecliningStream) MarshalJSONTo(*jsontext.Encoder) error { return errors.ErrUnsupported }

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (*DecliningStream) UnmarshalJSONFrom(*jsontext.Decoder) error { return errors.ErrUnsupported }

// OptionsStream shows the options of its coder.
type OptionsStream string

func describe(options jsonv2.Options) (text string) {
	for _, option := range []func(bool) jsonv2.Options{
		jsonv2.StringifyNumbers, jsonv2.RejectUnknownMembers, jsonv2.MatchCaseInsensitiveNames, jsonv2.Deterministic,
		jsonv2.FormatNilMapAsNull, jsonv2.FormatNilSliceAsNull, jsontext.EscapeForHTML, jsontext.AllowDuplicateNames,
	} {
		on, _ := jsonv2.GetOption(options, option)
		text += fmt.Sprint(on)[:1]
	}
	return text
}

// MarshalJSONTo implements json.MarshalerTo.
func (OptionsStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	return enc.WriteToken(jsontext.String(describe(enc.Options())))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (c *OptionsStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*c = OptionsStream(describe(dec.Options()))
	return dec.SkipValue()
}

// MisbehavingStream breaks the rules for such methods, or fails with an error of version 2.
type MisbehavingStream uint8

// MarshalJSONTo implements json.MarshalerTo.
func (s MisbehavingStream) MarshalJSONTo(enc *jsontext.Encoder) error {
	switch s % 16 {
	case 1:
		return enc.WriteToken(jsontext.BeginArray)
	case 2:
		return enc.WriteValue(jsontext.Value(`[1,x]`))
	case 3:
		return &jsonv2.SemanticError{Err: errors.New("misbehaving")}
	}
	return enc.WriteToken(jsontext.True)
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (s *MisbehavingStream) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	switch dec.PeekKind() {
	case 'f':
		return nil
	case '[':
		_, err := dec.ReadToken()
		return err
	case 't':
		return &jsontext.SyntacticError{ByteOffset: 1, Err: errors.New("misbehaving")}
	case '"':
		return &jsonv2.SemanticError{JSONKind: '"', JSONPointer: "/no/where", GoType: reflect.TypeOf(s)}
	}
	return dec.SkipValue()
}
