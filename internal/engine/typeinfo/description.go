package typeinfo

import (
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// Unpack calls a BriskJSON method and returns the description in its result, or nil if that is of another type.
// The result is a briskcode.Codec, which is known here only by its method Unpack: that package imports the
// engines, and only programs with generated code should link it.
func Unpack(briskJSON func() any) *Description {
	codec, ok := briskJSON().(interface{ Unpack() any })
	if !ok {
		return nil
	}
	description, ok := codec.Unpack().(*Description)
	if ok {
		description.Clone = func() *Description { return Unpack(briskJSON) }
	}
	return description
}

// Description is what generated code says of one type.
type Description struct {
	// Config has the rules of the type's file. It is nil for one of [Parts.NestedStructs].
	Config *Config
	// Covers tells, by direction, whether there is code. If not, the standard profile applies.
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
	// Clone calls BriskJSON again, for functions whose slots are not yet linked to an engine.
	Clone func() *Description
	// isLinked tells, by direction, whether the slots of FastFuncs are. It is guarded by [Build].
	isLinked [2]bool
}

// FastFunc is a *decode.FastFunc or an *encode.FastFunc: a generated function for a struct, with the
// slots through which it calls the engine.
type FastFunc interface {
	// Direction tells which of the two it is.
	Direction() schema.Direction
}
