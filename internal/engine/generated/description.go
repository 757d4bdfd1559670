package generated

import (
	"reflect"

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
		description.Again = func() *Description { return Unpack(again(), again) }
	}
	return description
}

// Description is what generated code says of one type.
type Description struct {
	// Scope is that of its file. It is nil for a struct that is only held by the file's chosen types.
	Scope *Scope
	// Covers tells the directions that are not left to the standard profile.
	Covers [2]bool
	// Generated are the methods that came with the code.
	Generated schema.Methods
	// Parameters is set for a generic type.
	Parameters *fingerprint.Parameters
	// New returns a pointer to a new value.
	New func() any
	// Hidden returns pointers to those unexported fields of a value that JSON uses. It may be nil.
	Hidden func(pointer any) []any

	// Outline is what the functions assume; see package fingerprint.
	Outline string
	// Functions are a func(*Decoder, int, *T) int and its like for the Encoder. Either may be nil.
	Functions [2]any
	// Links are what the functions call, as a *decode.Links and a []*encode.Link, for the engines to fill in.
	Links [2]any
	// Again returns the description with other functions and links, for another use of the type.
	Again func() *Description
}

// Scope is the reach of one generated file's rules: its chosen types, and all that they hold
// as far as a type with other code or a value that is left to the standard profile.
type Scope struct {
	Profile *schema.Profile
	// Err, if set, is the reason that the code cannot run.
	Err error
	// Planners are a decode.Planner and an encode.Planner for the forms of generated code.
	Planners [2]any
	// Library is set if the libraries' methods count. It is also a decode.Library and an encode.Library.
	Library Library

	// Owner is set for the scope in which the calls of a Codec start.
	Owner *Owner

	// Held has the descriptions of the structs that have no method to give them.
	Held map[reflect.Type]*Description
	// Operations has the typed functions for slices and maps.
	Operations map[Container]any
}

// Library is the support for easyjson's and ffjson's methods and forms.
type Library interface {
	// Profile is that of the library, or that of all generated code if only its methods are needed.
	Profile() schema.Profile
	Finder() *Finder
}

// Container identifies the slices of one element type, or the maps of one key and element type.
type Container struct{ Key, Elem reflect.Type }

// ContainerOf returns the Container of a slice or map type.
func ContainerOf(t reflect.Type) Container {
	if t.Kind() == reflect.Map {
		return Container{t.Key(), t.Elem()}
	}
	return Container{Elem: t.Elem()}
}
