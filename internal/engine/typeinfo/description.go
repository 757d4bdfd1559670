package typeinfo

import (
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// Packed is what a BriskJSON method returns. Its method gives a *[Description].
// The package that implements it is linked only into programs that have such code.
type Packed interface{ Unpack() any }

// Unpack returns the description in p. Each call of again must give a new one.
func Unpack(p Packed, again func() Packed) *Description {
	description, _ := p.Unpack().(*Description)
	if description != nil {
		description.Clone = func() *Description { return Unpack(again(), again) }
	}
	return description
}

// Description is what generated code says of one type.
type Description struct {
	// Config is that of its file. It is nil for a struct that is only held by the file's chosen types.
	Config *Config
	// Covers tells the directions that are not left to the standard profile.
	Covers [2]bool
	// Generated are the methods that came with the code.
	Generated schema.Methods
	// Parameters is set for a generic type.
	Parameters *fingerprint.Parameters
	// New returns a pointer to a new value.
	New func() any
	// Unexported returns pointers to those unexported fields of a value that JSON uses. It may be nil.
	Unexported func(pointer any) []any

	// Fingerprint is what the functions assume; see package fingerprint.
	Fingerprint string
	// FastFuncs has the generated function of each direction, or nil.
	FastFuncs [2]FastFunc
	// Clone returns the description with other functions and links, for another use of the type.
	Clone func() *Description
}

// FastFunc is a *decode.FastFunc or an *encode.FastFunc: a generated function for a struct, with the
// slots through which it calls the engine.
type FastFunc interface {
	// Direction tells which of the two it is.
	Direction() schema.Direction
}
