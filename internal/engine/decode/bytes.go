package decode

import (
	"encoding/json"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// newBytesFunc is for a slice of any byte type.
func newBytesFunc(tk typeKey, shape schema.Shape) Func {
	t := tk.Mem()
	if t.Elem() == reflect.TypeFor[byte]() {
		return mem.Func[*Decoder]((*Decoder).Bytes)
	}
	array := newSliceFunc(tk, shape)
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.at(i) != '"' {
			return array(d, i, v)
		}
		slice := v.Value(t)
		b := slice.Bytes()
		i = d.base64(i, &b)
		slice.SetBytes(b)
		return i
	}
}

// Bytes decodes a byte slice, from base64 or from an array of numbers.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	if i = d.text.SkipSpace(i); d.at(i) != '"' {
		return d.byteArray(i, p)
	}
	return d.base64(i, p)
}

// PlainBytes decodes a byte slice from a string that holds the bytes themselves.
func (d *Decoder) PlainBytes(i int, p *[]byte) int {
	s, end, ok := d.unquote(i)
	if !ok {
		return d.byteArray(end, p)
	}
	*p = d.allocBytes(end, s)
	return end
}

// byteArray decodes a byte slice from anything but a string.
func (d *Decoder) byteArray(i int, p *[]byte) int {
	i, found := d.open(i, '[', p)
	switch found {
	case empty:
		*p = []byte{}
	case null:
		*p = nil
	case nonEmpty:
		if d.rules().ReusesBytes() && d.arena != nil && cap(*p) == 0 {
			*p = d.arena.Buffer(1) // See [Decoder.bytesBuffer].
			clear((*p)[:cap(*p)])
		}
		return byteSlices.decodeInPlace(d, i, mem.Target(p), 0)
	}
	return i
}

var byteSlices = newByteSliceDecoder()

func newByteSliceDecoder() *sliceDecoder {
	p := &sliceDecoder{typ: mem.TypeOf(reflect.TypeFor[[]byte]()), elem: mem.TypeOf(reflect.TypeFor[byte]())}
	p.ops = mem.SliceOpsOf(p.typ, nil)
	p.element.Store(ScalarFunc(reflect.Uint8))
	return p
}

func (d *Decoder) base64(i int, p *[]byte) int {
	s, end, ok := d.unquote(i)
	if !ok {
		return end
	}
	b, err := scan.AppendBase64Decoded(d.bytesBuffer(end, scan.Base64Len(s), *p), s)
	if err != nil {
		return d.recordError(dialect.DecodeError{Problem: dialect.BadBase64, Start: i, End: end, Type: reflect.TypeOf(*p), Cause: err})
	}
	// What lies beyond a new slice may not be zero.
	if !d.rules().ReusesBytes() {
		b = slices.Clip(b)
	} else if cap(*p) == 0 {
		clear(b[len(b):cap(b)])
	}
	*p = b
	return end
}

// bytesBuffer returns an empty slice into which to decode at most n bytes, in place of old.
func (d *Decoder) bytesBuffer(end, n int, old []byte) []byte {
	switch {
	case d.rules().ReusesBytes() && (cap(old) > 0 || n <= maxSmall && d.arena == nil):
		// The capacity shows, in what a later value that fails leaves behind, so append must choose it.
		if old == nil {
			return []byte{}
		}
		return old[:0]
	case d.rules().ReusesBytes() && d.arena != nil && n > 0:
		return d.arena.Buffer(n)
	case n > 0 && n <= maxSmall:
		return alloc[byte](d, end, n)[:0]
	}
	return d.uncleared(n)[:0]
}

// rawMessage decodes a json.RawMessage.
func (d *Decoder) rawMessage(i int, p *json.RawMessage) int {
	value, _, end := d.raw(i)
	switch {
	case value == nil:
	case d.flags&DontCopyRawMessage != 0 && d.mode&Transient == 0:
		*p = slices.Clip(value)
	default:
		*p = d.copyInto(*p, end, value)
	}
	return end
}

// copyInto returns a copy of the value that ends at end, in the memory of old if that has any.
func (d *Decoder) copyInto(old []byte, end int, value []byte) []byte {
	if cap(old) == 0 && (len(value) <= maxSmall || d.arena != nil) {
		return d.allocBytes(end, value)
	}
	return append(old[:0], value...)
}
