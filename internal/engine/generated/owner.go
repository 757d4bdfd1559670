package generated

import (
	"reflect"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

// Owner has all that is kept for one Codec, so that it goes when the Codec does.
type Owner struct {
	// Functions has a decode.Function and an encode.Function for some types. Either may be nil.
	Functions map[reflect.Type][2]any
	// Unions are by their interface types.
	Unions map[reflect.Type]*Union
	// Variants has the types that get a tag wherever an interface holds them.
	Variants map[reflect.Type]*schema.Variant
	// Fallbacks has the unions of each type that is a fallback, and is named for that purpose.
	Fallbacks map[reflect.Type][]*Union
	// Plans are those of each engine, which guards them.
	Plans [2]any
	// Members has those of structs that have had errors.
	Members sync.Map

	scopes sync.Map // from a file's scope to the one with the Codec's options
}

// Union is an interface type whose content is chosen by a tag.
type Union struct {
	Key string
	// Choices has one for each type, and that of the fallback if there is one.
	Choices []Choice
}

// HasTag reports whether one of the variants has the tag.
func (u *Union) HasTag(tag string) bool {
	return slices.ContainsFunc(u.Choices, func(c Choice) bool { return c.Variant != nil && c.Variant.Has(tag) })
}

// Choice is a type that a union can hold.
type Choice struct {
	// Sample is an addressable interface that holds the type, or a pointer to it.
	Sample reflect.Value
	// Variant is nil for the fallback.
	Variant *schema.Variant
}

// Type returns the type, without the pointer.
func (c Choice) Type() reflect.Type { return schema.Unpointed(c.Sample.Elem().Type()) }

// Over returns the scope of a generated file for calls that start in s, which may be nil.
func (s *Scope) Over(file *Scope) *Scope {
	if s == nil || s.Owner == nil {
		return file
	}
	known, ok := s.Owner.scopes.Load(file)
	if !ok {
		own := *file
		own.Profile, own.Planners = s.Profile.Overlay.Over(*file.Profile), s.Planners
		known, _ = s.Owner.scopes.LoadOrStore(file, &own)
	}
	scope, _ := known.(*Scope)
	return scope
}
