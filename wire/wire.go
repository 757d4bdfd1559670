// Package wire is for hand-written encoders and decoders that are as fast as generated ones. Give a
// type the methods of [Marshaler] and [Unmarshaler], or pass functions of the same kind to codec.For.
// This module prefers those methods to any other. They write to its output and read from its input
// directly, with no copy and no second validation.
//
// encoding/json does not know these methods. To give it the same JSON, add a
// MarshalJSON and an UnmarshalJSON that call this module's json package; that does
// not recurse, since the wire methods come first there. A struct does not inherit
// wire methods from a type that it embeds.
package wire

import (
	"encoding/json"
	"iter"
	"time"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Marshaler is a type that writes itself as exactly one JSON value.
type Marshaler interface{ MarshalWire(w *Writer) }

// Unmarshaler is a type that reads itself from one JSON value, which may be null.
type Unmarshaler interface{ UnmarshalWire(r *Reader) }

// A Writer writes JSON tokens, and adds the commas and colons itself. It has no exported fields, and must not be used
// after the method that received it has returned.
//
// Its methods return no errors. The encoding fails if the calls would not make valid JSON, if a value cannot be
// encoded, or if the output fails. Your method still runs to its end, and what it writes is dropped. Only
// [Writer.Fail], and opening a bracket beyond the depth of 10,000, do not return.
type Writer encode.Writer

func (w *Writer) core() *encode.Writer { return (*encode.Writer)(w) }

// Null writes null.
func (w *Writer) Null() { w.core().Value(nil) }

// Bool writes true or false.
func (w *Writer) Bool(b bool) {
	e, i := w.core().Begin()
	w.core().End(e.Bool(i, &b))
}

// Int writes a signed integer.
func (w *Writer) Int(n int64) {
	e, i := w.core().Begin()
	w.core().End(e.Int64(i, &n))
}

// Uint writes an unsigned integer.
func (w *Writer) Uint(n uint64) {
	e, i := w.core().Begin()
	w.core().End(e.Uint64(i, &n))
}

// Float writes a number. NaN and the infinities are errors.
func (w *Writer) Float(f float64) { w.core().Float(f) }

// Text writes a string.
func (w *Writer) Text(s string) { w.core().Text(s) }

// Number writes a number as it is spelt, which must be as in JSON. The empty text is 0.
func (w *Writer) Number(n json.Number) {
	e, i := w.core().Begin()
	w.core().End(e.Number(i, &n))
}

// Bytes writes a string of standard base64, or null for nil.
func (w *Writer) Bytes(b []byte) {
	e, i := w.core().Begin()
	w.core().End(e.Bytes(i, &b))
}

// Time writes a string in RFC 3339, as [time.Time.MarshalJSON] does.
func (w *Writer) Time(t time.Time) {
	e, i := w.core().Begin()
	w.core().End(e.Time(i, &t))
}

// Raw writes one value that is JSON already. It is checked and compacted.
func (w *Writer) Raw(value json.RawMessage) { w.core().Raw(value) }

// Value writes any value, as json.Marshal or the call's Codec would. If a method of v panics, nothing of v is
// written, so a caller that recovers may write another value in its place. Under
// json.Write part of v may have been sent, and then the encoding fails.
func (w *Writer) Value(v any) { w.core().Value(v) }

// BeginArray opens an array.
func (w *Writer) BeginArray() { w.core().Open('[') }

// EndArray closes an array.
func (w *Writer) EndArray() { w.core().Close('[') }

// BeginObject opens an object.
func (w *Writer) BeginObject() { w.core().Open('{') }

// Key begins a member of an object. Its value comes next.
func (w *Writer) Key(name string) { w.core().Key(name) }

// EndObject closes an object.
func (w *Writer) EndObject() { w.core().Close('{') }

// Fail ends the encoding with an error that wraps err. It does not return.
func (w *Writer) Fail(err error) { w.core().Fail(err) }

// A Reader is positioned before one JSON value, which may be read once. A value that is not read is skipped. A Reader
// has no exported fields, and must not be used after the method that received it has returned.
//
// Its methods return no errors. Reading null gives a zero result. So does a value of the wrong kind, and the decoding
// then returns a *json.UnmarshalTypeError when it ends. After an error that ends decoding, every read gives zero and
// every loop stops.
type Reader decode.Reader

func (r *Reader) core() *decode.Reader { return (*decode.Reader)(r) }

// Kind is a kind of JSON value.
type Kind uint8

// The kinds. Invalid means that the value has been read already, or that the input is not JSON.
const (
	Invalid Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// Kind returns the kind of the value, without reading it.
func (r *Reader) Kind() Kind { return Kind(scan.KindOf(r.core().Peek())) }

// Bool reads a boolean.
func (r *Reader) Bool() bool { return r.core().Bool() }

// Int reads a signed integer.
func (r *Reader) Int() int64 { return r.core().Int() }

// Uint reads an unsigned integer.
func (r *Reader) Uint() uint64 { return r.core().Uint() }

// Float reads a number.
func (r *Reader) Float() float64 { return r.core().Float() }

// Text reads a string.
func (r *Reader) Text() string { return r.core().Text() }

// Number reads a number as it is spelt, also from a string that holds one.
func (r *Reader) Number() json.Number { return r.core().Number() }

// Bytes reads a string of standard base64.
func (r *Reader) Bytes() []byte { return r.core().Bytes() }

// Time reads a string in RFC 3339.
func (r *Reader) Time() time.Time { return r.core().Time() }

// Raw reads any value, null too, as it is written. The caller may keep the result.
func (r *Reader) Raw() json.RawMessage { return r.core().Raw() }

// Skip discards the value. That is also what happens to one that is not read.
func (r *Reader) Skip() { r.core().Skip() }

// Peek decodes one member of an object into p, as [Reader.Value] would, and leaves the whole object unread. It reports
// whether the value is an object with exactly that key, and the member fits p. A member that does not fit is also an
// error of the decoding, as for any read. If the key is repeated, the last one counts.
func (r *Reader) Peek(key string, p any) bool { return r.core().Member(key, p) }

// Value decodes into what p points to, as json.Unmarshal or the call's Codec would. If a method of p panics and the
// caller recovers, the value counts as unread. The same holds for a panic in the body of a loop over [Reader.Array] or
// [Reader.Object].
func (r *Reader) Value(p any) { r.core().Into(p) }

// Array reads an array. The loop's body gets each index, and may read that element.
func (r *Reader) Array() iter.Seq[int] {
	return func(yield func(int) bool) {
		index := -1
		r.core().Each('[', func(string) bool {
			index++
			return yield(index)
		})
	}
}

// Object reads an object. The loop's body gets each key, and may read its value.
func (r *Reader) Object() iter.Seq[string] {
	return func(yield func(string) bool) { r.core().Each('{', yield) }
}

// Fail ends the decoding with err. The method should return soon after. Under a Codec, err is wrapped in a
// *codec.Error with the position of the unread value, or else of the value that was read last. If an earlier read
// within the method's value has failed, that error is wrapped too. Under codec.AllErrors, decoding goes on after the method's value.
func (r *Reader) Fail(err error) { r.core().Fail(err) }
