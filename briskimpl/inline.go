package briskimpl

import (
	"time"

	"github.com/briskjson/briskjson/internal/encode"
)

// The compiler can inline a function of another package into generated code only if
// its body is among this package's exports, and puts it there only if it was inlined
// here too. This function, which never runs, inlines each one that matters, and
// through the generic helpers all that they call.
var _ = func(d *Decoder, e *Encoder, b *Borrowed, s string, p *struct {
	Int     int
	Pointer *int
	Slice   []int
	Map     map[string]int
	Numbers map[int]int
	Float   float64
	Span    time.Duration
},
) bool {
	i := e.Put32(e.Put16(e.Byte(e.Room(d.Next(0)), 0), s), s)
	i = e.Bool(e.String(e.Any(i, nil), nil), nil)
	i = e.Int(e.Int8(e.Int16(e.Int32(e.Int64(i, nil), nil), nil), nil), nil)
	i = e.Uint(e.Uint8(e.Uint16(e.Uint32(e.Uint64(e.Uintptr(i, nil), nil), nil), nil), nil), nil)
	i = d.Int(d.Int8(d.Int16(d.Int32(d.Int64(i, nil), nil), nil), nil), nil)
	i = d.Uint(d.Uint8(d.Uint16(d.Uint32(d.Uint64(d.Uintptr(i, nil), nil), nil), nil), nil), nil)

	i = DecodePointer(d, DecodeScalarPointer(d, i, &p.Pointer, nil), &p.Pointer, nil)
	i = DecodeSlice(d, DecodeArray(d, i, p.Slice, nil, nil), &p.Slice, nil)
	i = DecodeMap(d, DecodeMap(d, i, &p.Numbers, DecodeIntKey, nil), &p.Map, DecodeStringKey, nil)
	i = EncodePointer(e, EncodeSlice(e, EncodeArray(e, i, p.Slice, nil), p.Slice, nil), p.Pointer, nil)
	i = EncodeMap(e, encode.Float(e, i, &p.Float), p.Map, EncodeStringKey, nil)
	return d.Key8(i, s) || d.Key16(i, s) || d.Key32(i, s) || d.Present(i) || b.Yields(p, nil)
}
