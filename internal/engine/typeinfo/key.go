package typeinfo

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// TypeKey is a type together with all that its JSON depends on. Equal sites have the same plan.
type TypeKey struct {
	typ schemaType
	Use schema.Use
	// Undoable says that the value is a struct in the memory of the call's own destination, whose
	// plan must be able to take back what it writes. The sites of its fields do not inherit that.
	Undoable bool
}

// StandardKey returns the site of a t under the standard profile.
func StandardKey(t reflect.Type, use schema.Use) TypeKey {
	return TypeKey{typ: schemaType{goType: t}, Use: use}
}

// RootKey returns the site of a t at the start of a call in a scope, which is nil for the standard profile.
func RootKey(base *Config, t reflect.Type, use schema.Use) TypeKey {
	tk := TypeKey{typ: schemaType{goType: t, config: base, root: base}, Use: use}
	if base.IsCodec() {
		tk.typ.variant = base.Variants[schema.FinalTarget(t)]
	}
	return tk
}

// WithVariant returns the site of a union's variant, or of a pointer to one. With nil it is none.
func (tk TypeKey) WithVariant(variant *schema.Variant) TypeKey {
	tk.typ.variant = variant
	return tk
}

// Variant returns what [TypeKey.WithVariant] was given.
func (tk TypeKey) Variant() *schema.Variant { return tk.typ.variant }

// WithRootOptions returns the site of a t under the rules with which the call has started.
func (tk TypeKey) WithRootOptions(t reflect.Type, use schema.Use) TypeKey {
	return TypeKey{typ: schemaType{goType: t, config: tk.typ.root, root: tk.typ.root, unique: tk.typ.unique}, Use: use}
}

// WithUniqueKeys returns the site whose plan, and all below it, notice a key that an object repeats.
func (tk TypeKey) WithUniqueKeys() TypeKey {
	tk.typ.unique = true
	return tk
}

// WantsUniqueKeys reports whether the site has come from [TypeKey.WithUniqueKeys].
func (tk TypeKey) WantsUniqueKeys() bool { return tk.typ.unique }

// KeyOf returns the site of a type that this package has given to the rules.
func KeyOf(t schema.Type, use schema.Use) TypeKey {
	v, _ := t.(schemaType)
	return TypeKey{typ: v, Use: use}
}

// GeneratedKey returns the site of a t, which has generated code, under the profile of that code.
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

// Config returns that of the generated file whose rules apply, or nil.
func (tk TypeKey) Config() *Config { return tk.typ.config }

// Profile returns the rules that apply.
func (tk TypeKey) Profile() *schema.Profile {
	if tk.typ.config == nil {
		return schema.Standard
	}
	return tk.typ.config.Profile
}

// WithUse returns the site with another use.
func (tk TypeKey) WithUse(use schema.Use) TypeKey { return TypeKey{tk.typ, use, tk.Undoable} }

// Elem returns the site of the elements or of the target.
func (tk TypeKey) Elem(use schema.Use) TypeKey { return KeyOf(tk.typ.Elem(), use) }

// Field returns the site of a struct's field.
func (tk TypeKey) Field(i int, use schema.Use) TypeKey { return KeyOf(tk.typ.Field(i).Type, use) }

// Shape returns the site's shape in one direction.
func (tk TypeKey) Shape(dir schema.Direction) schema.Shape {
	p := tk.Profile()
	shape := p.WithEmbeddedRules(dir, tk.typ, tk.Use, p.Shape(dir, tk.typ, tk.Use), declaredCodecs)
	if tk.typ.variant == nil || shape.Form == schema.Struct || shape.Form == schema.Pointer || shape.Form == schema.Invalid {
		return shape
	}
	if _, handsOver := tk.Delegate(shape); handsOver {
		return shape
	}
	return schema.Shape{Form: schema.Tagged}
}

func declaredCodecs(t schema.Type) schema.Methods { return DeclaredCodecs(KeyOf(t, 0).Type()) }

// Members returns those of a struct.
func (tk TypeKey) Members() schema.Members {
	if tk.typ.variant != nil {
		return tk.typ.variant.Tagged(tk.Profile().Members(tk.typ))
	}
	return tk.Profile().Members(tk.typ)
}

// Delegate returns the site to which a shape hands the value, if it does.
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

// Resolve follows all handovers, and returns the last site with its shape, which has the steps of them all.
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

// Description returns what generated code says of the type, if that can be used here.
func (tk TypeKey) Description() *Description {
	if own := Describe(tk.typ.goType); own != nil || tk.typ.config == nil {
		return own
	}
	return tk.typ.config.NestedStructs[tk.typ.goType]
}

// Mem returns the type for use with a [mem.Ref], with the typed operations that generated code has for it.
func (tk TypeKey) Mem() *mem.Type {
	t := mem.TypeOf(tk.typ.goType)
	if description := tk.Description(); description != nil {
		t.Allocate = description.New
	}
	return t
}

// ContainerFunc returns the typed function for a slice or map type, or nil.
func (tk TypeKey) ContainerFunc() any {
	if t := tk.typ.goType; t.Kind() == reflect.Map && commonMapFunc(t) != nil {
		return commonMapFunc(t)
	}
	if tk.typ.config == nil {
		return nil
	}
	return tk.typ.config.ContainerFuncs[ContainerOf(tk.typ.goType)]
}

// AnyInline reports whether test holds for the type, or for any that is stored in its own memory.
// Each is seen from the scope of the nearest code.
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

// FieldAccessor returns the way from a struct to a field that no embedded pointer leads to. Without package
// unsafe an unexported one takes the help of generated code, and the way is nil if there is none.
func (tk TypeKey) FieldAccessor(index []int) func(mem.Ref) mem.Ref {
	_, place, field := schema.FieldPath(tk.typ.goType, index)
	if mem.Unsafe || field.IsExported() {
		return func(v mem.Ref) mem.Ref { return v.Field(place) }
	}
	description, outer := tk.Description(), tk.Mem()
	if description == nil || description.Unexported == nil {
		return nil
	}
	find := func(v mem.Ref) (found mem.Ref) {
		for _, pointer := range description.Unexported(v.Addr(outer)) {
			p := reflect.ValueOf(pointer)
			if p.Type().Elem() == field.Type && p.Pointer() == v.Field(place).Value(nil).UnsafeAddr() {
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

// UnexportedFieldError returns the error for a field to which [TypeKey.FieldAccessor] has no way.
func (tk TypeKey) UnexportedFieldError(index []int) error {
	return fmt.Errorf("json: without package unsafe, field %s of %v must be exported", tk.typ.goType.FieldByIndex(index).Name, tk.typ.goType)
}

// Root returns the Config under which the call has started.
func (tk TypeKey) Root() *Config { return tk.typ.root }

// FastFunc returns a new copy of the generated function for a struct with the given members, for the
// caller to link to the engine. It returns nil unless there is one that fits.
func (tk TypeKey) FastFunc(dir schema.Direction, all *schema.Members) FastFunc {
	description := tk.Description()
	needsEngine := tk.typ.unique || tk.typ.variant != nil || tk.Undoable
	if description == nil || description.FastFuncs[dir] == nil || needsEngine || !fingerprint.Matches(description.Fingerprint, tk.Profile(), tk.typ, all) {
		return nil
	}
	return description.Clone().FastFuncs[dir]
}
