package briskcode

import (
	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Member has the engine's functions for one member of a struct. The engine fills it in before it calls a generated
// function.
type Member struct {
	decode decode.Link
	encode encode.Link
}

// Struct is the address of a struct, as a [Member] takes it.
type Struct struct{ at mem.Ref }

// StructAt returns the struct that p points to.
func StructAt(p any) Struct { return Struct{mem.Target(p)} }

// Decode decodes the member's value.
func (m *Member) Decode(d *Decoder, i int, s Struct) int {
	return m.decode.Decode((*decode.Decoder)(d), i, s.at.Field(m.decode.Offset))
}

// Encode writes the member's value.
func (m *Member) Encode(e *Encoder, i int, s Struct) int {
	return m.encode.Value((*encode.Encoder)(e), i, s.at.Field(m.encode.Offset))
}

// EncodeTarget writes what the member points to. It must not be nil.
func (m *Member) EncodeTarget(e *Encoder, i int, s Struct) int {
	return m.encode.Target((*encode.Encoder)(e), i, s.at.Follow(m.encode.Offset))
}

// EncodeWhole writes the separator, the key and the value, unless the member is to be left out. It
// also returns the separator for what follows.
func (m *Member) EncodeWhole(e *Encoder, i int, separator byte, s Struct) (int, byte) {
	return m.encode.Member((*encode.Encoder)(e), i, separator, s.at)
}
