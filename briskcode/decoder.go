package briskcode

import "github.com/briskjson/briskjson/internal/engine/decode"

// Decoder is the state of one decoding call. It has no exported fields. Each method takes an offset in the input, and
// returns the offset after what it has read. Errors are recorded in the Decoder, so the caller checks none.
type Decoder decode.Decoder

// Keys is the table of a struct's keys. The engine fills it in before it calls a generated function.
type Keys struct{ keys decode.Keys }

// Open opens the object at i, for the struct that p points to. It returns the number of the first
// known member, which is negative if there is none, and the offset of its value.
func (d *Decoder) Open(i int, k *Keys, p any) (member, next int) {
	return (*decode.Decoder)(d).Object(i, &k.keys, p)
}

// Member goes on from the end of a value to the next known member, and returns the same as [Decoder.Open].
func (d *Decoder) Member(i int, k *Keys) (member, next int) {
	return (*decode.Decoder)(d).Field(i, &k.keys, nil)
}

// After is [Decoder.Member] for a value that was the given member's. It learns which member usually comes next.
func (d *Decoder) After(previous, i int, k *Keys) (member, next int) {
	return (*decode.Decoder)(d).FieldAfter(previous, i, &k.keys)
}

// Space skips the one space that may follow a colon.
func (d *Decoder) Space(i int) int { return (*decode.Decoder)(d).SkipOneSpace(i) }

// First returns where the first key probably starts, in an object at i.
func (d *Decoder) First(i int) int { return (*decode.Decoder)(d).First(i) }

// Enter opens the object once its first key has been found at key. If it reports false, [Decoder.Open] must do that.
func (d *Decoder) Enter(key int) bool { return (*decode.Decoder)(d).Enter(key) }

// Leave closes the object if its brace is at i, and reports whether it is.
func (d *Decoder) Leave(i int) bool { return (*decode.Decoder)(d).Leave(i) }

// Next returns where the next key probably starts, after a value that ends at i.
func (d *Decoder) Next(i int) int { return (*decode.Decoder)(d).Next(i) }

// Key8 reports whether key, of 4 to 8 bytes with its quotes and colon, is at i.
func (d *Decoder) Key8(i int, key string) bool {
	return decode.Input((*decode.Decoder)(d)).Has8(i, key)
}

// Key16 is like Key8 for a key of 8 to 16 bytes.
func (d *Decoder) Key16(i int, key string) bool {
	return decode.Input((*decode.Decoder)(d)).Has16(i, key)
}

// Key32 is like Key8 for a key of 16 to 32 bytes.
func (d *Decoder) Key32(i int, key string) bool {
	return decode.Input((*decode.Decoder)(d)).Has32(i, key)
}

// Bool decodes a bool.
func (d *Decoder) Bool(i int, p *bool) int { return (*decode.Decoder)(d).BoolField(i, p) }

// Int decodes an int.
func (d *Decoder) Int(i int, p *int) int { return (*decode.Decoder)(d).IntField(i, p) }

// Int32 decodes an int32.
func (d *Decoder) Int32(i int, p *int32) int { return (*decode.Decoder)(d).Int32Field(i, p) }

// Int64 decodes an int64.
func (d *Decoder) Int64(i int, p *int64) int { return (*decode.Decoder)(d).Int64Field(i, p) }

// Float64 decodes a float64.
func (d *Decoder) Float64(i int, p *float64) int { return (*decode.Decoder)(d).Float64Field(i, p) }

// String decodes a string.
func (d *Decoder) String(i int, p *string) int { return (*decode.Decoder)(d).StringField(i, p) }
