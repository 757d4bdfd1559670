package typeinfo

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// TypeKey is a type together with all else that its JSON depends on. Equal keys get the same decode or encode
// function.
type TypeKey struct {
	typ schemaType
	Use schema.Use
	// Undoable says that the value is a struct within the call's own destination, so that what is decoded into it must
	// be undone if the syntax turns out bad. The keys of its fields do not inherit that.
	Undoable bool
}

// StandardKey returns the key of t under the rules of encoding/json.
func StandardKey(t reflect.Type, use schema.Use) TypeKey {
	return TypeKey{typ: schemaType{goType: t}, Use: use}
}

// RootKey returns the key of t at the start of a call under root, which is nil for the rules of encoding/json.
// It may run code of the user's, and so must not be called within [Build].
func RootKey(root *Config, t reflect.Type, use schema.Use) TypeKey {
	tk := TypeKey{typ: schemaType{goType: t, config: root, root: root}, Use: use}
	if root.IsCodec() {
		tk.typ.variant = root.Variants[schema.FinalTarget(t)]
	}
	if root != nil && root.MeetType != nil {
		root.MeetType(tk.typ)
	}
	return tk
}

// WithVariant returns the key for the type as a union's variant, or as a pointer to one. Nil removes the variant.
func (tk TypeKey) WithVariant(variant *schema.Variant) TypeKey {
	tk.typ.variant = variant
	return tk
}

// Variant returns what [TypeKey.WithVariant] was given.
func (tk TypeKey) Variant() *schema.Variant { return tk.typ.variant }

// WithRootOptions returns the key of t under the rules with which the call has started.
func (tk TypeKey) WithRootOptions(t reflect.Type, use schema.Use) TypeKey {
	return TypeKey{typ: schemaType{goType: t, config: tk.typ.root, root: tk.typ.root, unique: tk.typ.unique}, Use: use}
}

// WithUniqueKeys returns the key whose function, and all that it calls, detect an object with a repeated key.
func (tk TypeKey) WithUniqueKeys() TypeKey {
	tk.typ.unique = true
	return tk
}

// WantsUniqueKeys reports whether tk has come from [TypeKey.WithUniqueKeys].
func (tk TypeKey) WantsUniqueKeys() bool { return tk.typ.unique }

// KeyOf returns the key of t, which must have come from this package.
func KeyOf(t schema.Type, use schema.Use) TypeKey {
	return TypeKey{typ: t.(schemaType), Use: use}
}

// GeneratedKey returns the key of t, which has generated code, under the rules of that code.
func GeneratedKey(t reflect.Type, use schema.Use) TypeKey {
	return StandardKey(t, 0).inGeneratedCode(use)
}

func (tk TypeKey) inGeneratedCode(use schema.Use) TypeKey {
	own := Describe(tk.typ.goType)
	tk.typ.config, tk.typ.parameters, tk.Use = tk.typ.root.over(own.Config), own.Parameters, use|schema.InGeneratedCode
	return tk
}

// Type returns the Go type.
func (tk TypeKey) Type() reflect.Type { return tk.typ.goType }

// SchemaType returns the type as the rules see it here.
func (tk TypeKey) SchemaType() schema.Type { return tk.typ }

// Config returns the Config that applies, which is nil for the rules of encoding/json.
func (tk TypeKey) Config() *Config { return tk.typ.config }

// Profile returns the rules that apply.
func (tk TypeKey) Profile() *schema.Profile {
	if tk.typ.config == nil {
		return schema.Standard
	}
	return tk.typ.config.Profile
}

// WithUse returns the key with another use.
func (tk TypeKey) WithUse(use schema.Use) TypeKey { return TypeKey{tk.typ, use, tk.Undoable} }

// Elem returns the key of the elements, or of a pointer's target.
func (tk TypeKey) Elem(use schema.Use) TypeKey { return KeyOf(tk.typ.Elem(), use) }

// Field returns the key of a struct's field.
func (tk TypeKey) Field(i int, use schema.Use) TypeKey { return KeyOf(tk.typ.Field(i).Type, use) }

// Shape returns how the value is read or written. It adds to the profile's answer the rules for embedded fields and
// for variants.
func (tk TypeKey) Shape(dir schema.Direction) schema.Shape {
	p := tk.Profile()
	shape := p.WithEmbeddedRules(dir, tk.typ, tk.Use, p.Shape(dir, tk.typ, tk.Use), declaredMarshalers)
	variant := tk.typ.variant
	if variant == nil || shape.Form == schema.Struct && variant.IsInternal() || shape.Form == schema.Pointer || shape.Form == schema.Invalid {
		return shape
	}
	if _, delegates := tk.Delegate(shape); delegates {
		return shape
	}
	return schema.Shape{Form: schema.Tagged}
}

// Members returns the members of a struct. For a variant that has its tag among them, that is the first.
func (tk TypeKey) Members() schema.Members {
	if tk.typ.variant.IsInternal() {
		return tk.typ.variant.Tagged(tk.Profile().Members(tk.typ))
	}
	return tk.Profile().Members(tk.typ)
}

// Delegate returns the key under which to ask again, if the shape passes the value to other rules.
func (tk TypeKey) Delegate(shape schema.Shape) (TypeKey, bool) {
	switch shape.Form {
	case schema.AsStandard:
		next := tk.WithRootOptions(tk.typ.goType, shape.Use).WithVariant(tk.typ.variant)
		next.Undoable = tk.Undoable
		return next, true
	case schema.GeneratedCode:
		return tk.inGeneratedCode(shape.Use), true
	}
	return tk, false
}

// Resolve follows [TypeKey.Delegate] to its end, and returns the last key and its shape. That has the steps of all
// shapes on the way.
func (tk TypeKey) Resolve(dir schema.Direction) (TypeKey, schema.Shape) {
	for steps := schema.Steps(0); ; {
		shape := tk.Shape(dir)
		steps |= shape.Steps
		next, ok := tk.Delegate(shape)
		if !ok {
			shape.Steps = steps
			return tk, shape
		}
		tk = next
	}
}

// Description returns what generated code says of the type: its own code, or else the current file. It may be nil.
func (tk TypeKey) Description() *Description {
	if own := Describe(tk.typ.goType); own != nil || tk.typ.goType.Kind() != reflect.Struct || !tk.hasParts() {
		return own
	}
	return tk.typ.config.Parts().NestedStructs[tk.typ.goType]
}

func (tk TypeKey) hasParts() bool { return tk.typ.config != nil && tk.typ.config.Parts != nil }

// Mem returns the type for use with a [mem.Ref], with the typed operations that generated code has for it.
func (tk TypeKey) Mem() *mem.Type {
	t := mem.TypeOf(tk.typ.goType)
	if description := tk.Description(); description != nil {
		t.Allocate = description.New
	}
	return t
}

// ContainerFunc returns the instance of mem.Refill or mem.MapOps for a slice or map type, or nil.
func (tk TypeKey) ContainerFunc() any {
	if f := mem.CommonMapOps(tk.typ.goType); f != nil || !tk.hasParts() {
		return f
	}
	return tk.typ.config.Parts().ContainerFuncs[ContainerOf(tk.typ.goType)]
}

// AnyInline reports whether test holds for the type, or for any field or array element within it that is not behind a
// pointer. Each is tested under the rules that apply to it.
func (tk TypeKey) AnyInline(test func(TypeKey) bool) bool {
	if Describe(tk.typ.goType) != nil && !tk.typ.isPlain() {
		tk = tk.inGeneratedCode(0)
	}
	switch t := tk.typ.goType; {
	case test(tk):
		return true
	case t.Kind() == reflect.Array:
		return tk.Elem(0).AnyInline(test)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if tk.Field(i, 0).AnyInline(test) {
				return true
			}
		}
	}
	return false
}

// FieldAccessor returns a function from a struct to its field at index, which is behind no embedded pointer. Without
// package unsafe, only generated code can reach an unexported field. If there is none, the result is nil.
func (tk TypeKey) FieldAccessor(index []int) func(mem.Ref) mem.Ref {
	_, offset, field := schema.FieldPath(tk.typ.goType, index)
	if mem.Unsafe || field.IsExported() {
		return func(v mem.Ref) mem.Ref { return v.Field(offset) }
	}
	description, outer := tk.Description(), tk.Mem()
	if description == nil || description.Unexported == nil {
		return nil
	}
	find := func(v mem.Ref) (found mem.Ref) {
		for _, pointer := range description.Unexported(v.Addr(outer)) {
			p := reflect.ValueOf(pointer)
			if p.Type().Elem() == field.Type && p.Pointer() == v.Field(offset).Value(nil).UnsafeAddr() {
				return mem.Target(pointer)
			}
		}
		return found
	}
	if find(outer.New()).IsNil() {
		return nil
	}
	return find
}

// UnexportedFieldError returns the error for a field that [TypeKey.FieldAccessor] cannot reach.
func (tk TypeKey) UnexportedFieldError(index []int) error {
	return fmt.Errorf("json: without package unsafe, field %s of %v must be exported", tk.typ.goType.FieldByIndex(index).Name, tk.typ.goType)
}

// Root returns the Config under which the call has started.
func (tk TypeKey) Root() *Config { return tk.typ.root }

// FastFunc returns a copy of the generated function for a struct with the given members, for the caller to link to the engine,
// and what the function does by itself for each member. It returns nil unless there is one that fits. It must be called within [Build].
func (tk TypeKey) FastFunc(dir schema.Direction, all *schema.Members) (FastFunc, []fingerprint.Member) {
	description := tk.Description()
	if description == nil || description.FastFuncs[dir] == nil || tk.typ.unique || tk.typ.variant != nil {
		return nil, nil
	}
	members := fingerprint.Check(description.Fingerprint, dir, tk.Profile(), tk.typ, all)
	if members == nil {
		return nil, nil
	}
	if description.isLinked[dir] {
		description = description.Clone()
	}
	description.isLinked[dir] = true
	return description.FastFuncs[dir], members
}
