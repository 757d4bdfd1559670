package briskcode

import (
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/kernel/num"
)

// Encoder is the state of one encoding call. It has no exported fields. Each method takes an offset in the output, and
// returns the offset after what it has written. An error unwinds by a panic, which the engine recovers.
type Encoder encode.Encoder

// Room reserves space for 16 members, so that the methods which write keys, booleans and integers need no check. It
// returns the offset at which to go on.
func (e *Encoder) Room(i int) int { return (*encode.Encoder)(e).Reserve(i) }

// Byte writes c.
func (e *Encoder) Byte(i int, c byte) int { return (*encode.Encoder)(e).Byte(i, c) }

// Key8 writes a separator, and a key of 4 to 8 bytes with its quotes and colon.
func (e *Encoder) Key8(i int, separator byte, key string) int {
	encode.Buffer((*encode.Encoder)(e)).PutKey8(i, separator, key)
	return i + 1 + len(key)
}

// Key16 is like Key8 for a key of 8 to 16 bytes.
func (e *Encoder) Key16(i int, separator byte, key string) int {
	encode.Buffer((*encode.Encoder)(e)).PutKey16(i, separator, key)
	return i + 1 + len(key)
}

// Key32 is like Key8 for a key of 16 to 32 bytes.
func (e *Encoder) Key32(i int, separator byte, key string) int {
	encode.Buffer((*encode.Encoder)(e)).PutKey32(i, separator, key)
	return i + 1 + len(key)
}

// Bool writes a boolean.
func (e *Encoder) Bool(i int, x bool) int { return (*encode.Encoder)(e).Bool(i, &x) }

// Int64 writes a signed integer.
func (e *Encoder) Int64(i int, x int64) int {
	return num.PutInteger(encode.Buffer((*encode.Encoder)(e)), i, uint64(x), true)
}

// Uint64 writes an unsigned integer.
func (e *Encoder) Uint64(i int, x uint64) int {
	return num.PutInteger(encode.Buffer((*encode.Encoder)(e)), i, x, false)
}

// String writes a string.
func (e *Encoder) String(i int, s string) int { return (*encode.Encoder)(e).Text(i, s) }
