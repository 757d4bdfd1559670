package typeinfo

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/schema"
)

// Union is an interface type whose content is chosen by a tag.
type Union struct {
	schema.UnionLayout
	// Choices has an entry for each type, and one for the fallback if there is one.
	Choices []Choice
}

// HasTag reports whether one of the variants has the tag.
func (u *Union) HasTag(tag schema.UnionTag) bool {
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
func (c Choice) Type() reflect.Type { return schema.Indirect(c.Sample.Elem().Type()) }
