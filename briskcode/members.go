package briskcode

import (
	"github.com/briskjson/briskjson/internal/decode"
	"github.com/briskjson/briskjson/internal/encode"
)

// Members are the members of a struct, numbered in the order in which they are written. The engine
// fills them in before it calls a fast function.
type Members struct {
	decode decode.Members
	encode encode.Members
}

// Decoder is the state of one decoding call. Each step takes an offset in the input and returns
// the one after it. Errors are noted, and need no test.
type Decoder decode.Decoder

// Open opens the object at i. Like Next and Decode it returns the number of the next member, which
// is negative at the end, and the offset of its value.
func (m *Members) Open(d *Decoder, i int) (member, next int) {
	return m.decode.Open((*decode.Decoder)(d), i)
}

// Next goes on from i, where the value of member n ends.
func (m *Members) Next(d *Decoder, i, n int) (member, next int) {
	return m.decode.Next((*decode.Decoder)(d), i, n)
}

// Decode has the engine decode member n of the struct that p points to, and goes on.
func (m *Members) Decode(d *Decoder, i, n int, p any) (member, next int) {
	return m.decode.Decode((*decode.Decoder)(d), i, n, p)
}

// Bool decodes a bool.
func (d *Decoder) Bool(i int, p *bool) int { return (*decode.Decoder)(d).Bool(i, p) }

// Int decodes an int.
func (d *Decoder) Int(i int, p *int) int { return (*decode.Decoder)(d).Int(i, p) }

// Int32 decodes an int32.
func (d *Decoder) Int32(i int, p *int32) int { return (*decode.Decoder)(d).Int32(i, p) }

// Int64 decodes an int64.
func (d *Decoder) Int64(i int, p *int64) int { return (*decode.Decoder)(d).Int64(i, p) }

// Float64 decodes a float64.
func (d *Decoder) Float64(i int, p *float64) int { return (*decode.Decoder)(d).Float64(i, p) }

// String decodes a string.
func (d *Decoder) String(i int, p *string) int { return (*decode.Decoder)(d).String(i, p) }

// Encoder is the state of one encoding call. Each step takes an offset in the output and returns
// the one after it. A step that fails does not return.
type Encoder encode.Encoder

// Bool writes member n.
func (m *Members) Bool(e *Encoder, i, n int, x bool) int {
	return m.encode.Bool((*encode.Encoder)(e), i, n, x)
}

// Int64 writes member n.
func (m *Members) Int64(e *Encoder, i, n int, x int64) int {
	return m.encode.Int64((*encode.Encoder)(e), i, n, x)
}

// Uint64 writes member n.
func (m *Members) Uint64(e *Encoder, i, n int, x uint64) int {
	return m.encode.Uint64((*encode.Encoder)(e), i, n, x)
}

// String writes member n.
func (m *Members) String(e *Encoder, i, n int, x string) int {
	return m.encode.String((*encode.Encoder)(e), i, n, x)
}

// Encode has the engine write member n of the struct that p points to. It must not be one to leave out.
func (m *Members) Encode(e *Encoder, i, n int, p any) int {
	return m.encode.Encode((*encode.Encoder)(e), i, n, p)
}

// Omits reports whether member n of the struct that p points to is to be left out.
func (m *Members) Omits(n int, p any) bool { return m.encode.Omits(n, p) }

// Close ends the object of the struct that p points to.
func (m *Members) Close(e *Encoder, i int, p any) int {
	return m.encode.Close((*encode.Encoder)(e), i, p)
}
