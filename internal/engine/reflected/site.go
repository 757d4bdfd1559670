package reflected

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// Site is a type together with all that its JSON depends on. Equal sites have the same plan.
type Site struct {
	view view
	Use  schema.Use
	// Undoable says that the value is a struct in the memory of the call's own destination, whose
	// plan must be able to take back what it writes. The sites of its fields do not inherit that.
	Undoable bool
}

// Standard returns the site of a t under the standard profile.
func Standard(t reflect.Type, use schema.Use) Site { return Site{view: view{typ: t}, Use: use} }

// Start returns the site of a t at the start of a call in a scope, which is nil for the standard profile.
func Start(base *generated.Scope, t reflect.Type, use schema.Use) Site {
	s := Site{view: view{typ: t, scope: base, base: base}, Use: use}
	if owner := s.Owner(); owner != nil {
		s.view.variant = owner.Variants[schema.FinalTarget(t)]
	}
	return s
}

// Owner returns that of the Codec whose call has led here, or nil.
func (s Site) Owner() *generated.Owner {
	if s.view.base == nil {
		return nil
	}
	return s.view.base.Owner
}

// As returns the site of a union's variant, or of a pointer to one. With nil it is none.
func (s Site) As(variant *schema.Variant) Site {
	s.view.variant = variant
	return s
}

// Variant returns what [Site.As] was given.
func (s Site) Variant() *schema.Variant { return s.view.variant }

// Afresh returns the site of a t under the rules with which the call has started.
func (s Site) Afresh(t reflect.Type, use schema.Use) Site {
	return Site{view: view{typ: t, scope: s.view.base, base: s.view.base, unique: s.view.unique}, Use: use}
}

// WithUniqueKeys returns the site whose plan, and all below it, notice a key that an object repeats.
func (s Site) WithUniqueKeys() Site {
	s.view.unique = true
	return s
}

// WantsUniqueKeys reports whether the site has come from [Site.WithUniqueKeys].
func (s Site) WantsUniqueKeys() bool { return s.view.unique }

// At returns the site of a type that this package has given to the rules.
func At(t schema.Type, use schema.Use) Site {
	v, _ := t.(view)
	return Site{view: v, Use: use}
}

// Entered returns the site of a t, which has generated code, under the profile of that code.
func Entered(t reflect.Type, use schema.Use) Site { return Standard(t, 0).entered(use) }

func (s Site) entered(use schema.Use) Site {
	own := generated.Describe(s.view.typ)
	s.view.scope, s.view.parameters, s.Use = s.view.base.Over(own.Scope), own.Parameters, use|schema.Entered
	return s
}

// Type returns the Go type.
func (s Site) Type() reflect.Type { return s.view.typ }

// View returns the type as the rules see it here.
func (s Site) View() schema.Type { return s.view }

// Scope returns that of the generated file whose rules apply, or nil.
func (s Site) Scope() *generated.Scope { return s.view.scope }

// Profile returns the rules that apply.
func (s Site) Profile() *schema.Profile {
	if s.view.scope == nil {
		return schema.Standard
	}
	return s.view.scope.Profile
}

// With returns the site with another use.
func (s Site) With(use schema.Use) Site { return Site{s.view, use, s.Undoable} }

// Elem returns the site of the elements or of the target.
func (s Site) Elem(use schema.Use) Site { return At(s.view.Elem(), use) }

// Field returns the site of a struct's field.
func (s Site) Field(i int, use schema.Use) Site { return At(s.view.Field(i).Type, use) }

// Shape returns the site's shape in one direction.
func (s Site) Shape(dir schema.Direction) schema.Shape {
	p := s.Profile()
	shape := p.WithEmbeddedRules(dir, s.view, s.Use, p.Shape(dir, s.view, s.Use), declaredCodecs)
	if s.view.variant == nil || shape.Form == schema.Struct || shape.Form == schema.Pointer || shape.Form == schema.Mistaken {
		return shape
	}
	if _, handsOver := s.Next(shape); handsOver {
		return shape
	}
	return schema.Shape{Form: schema.Tagged}
}

func declaredCodecs(t schema.Type) schema.Methods { return generated.DeclaredCodecs(At(t, 0).Type()) }

// Members returns those of a struct.
func (s Site) Members() schema.Members {
	if s.view.variant != nil {
		return s.view.variant.Tagged(s.Profile().Members(s.view))
	}
	return s.Profile().Members(s.view)
}

// Next returns the site to which a shape hands the value, if it does.
func (s Site) Next(shape schema.Shape) (Site, bool) {
	switch shape.Form {
	case schema.AsStandard:
		next := s.Afresh(s.view.typ, shape.Use).As(s.view.variant)
		next.Undoable = s.Undoable
		return next, true
	case schema.OwnCode:
		return s.entered(shape.Use), true
	}
	return s, false
}

// Settled follows all handovers, and returns the last site with its shape, which has the steps of them all.
func (s Site) Settled(dir schema.Direction) (Site, schema.Shape) {
	for steps := schema.Steps(0); ; {
		shape := s.Shape(dir)
		steps |= shape.Steps
		next, ok := s.Next(shape)
		if !ok {
			shape.Steps = steps
			return s, shape
		}
		s = next
	}
}

// Description returns what generated code says of the type, if that can be used here.
func (s Site) Description() *generated.Description {
	if own := generated.Describe(s.view.typ); own != nil || s.view.scope == nil {
		return own
	}
	return s.view.scope.Held[s.view.typ]
}

// Mem returns the type for use with a [mem.Ref], with the typed operations that generated code has for it.
func (s Site) Mem() *mem.Type {
	t := mem.TypeOf(s.view.typ)
	if description := s.Description(); description != nil {
		t.Allocate = description.New
	}
	return t
}

// Operation returns the typed function for a slice or map type, or nil.
func (s Site) Operation() any {
	if t := s.view.typ; t.Kind() == reflect.Map && commonMapFunc(t) != nil {
		return commonMapFunc(t)
	}
	if s.view.scope == nil {
		return nil
	}
	return s.view.scope.Operations[generated.ContainerOf(s.view.typ)]
}

// Holds reports whether test holds for the type, or for any that is stored in its own memory.
// Each is seen from the scope of the nearest code.
func (s Site) Holds(test func(Site) bool) bool {
	if generated.Describe(s.view.typ) != nil && !s.view.isPlain() {
		s = s.entered(0)
	}
	switch t := s.view.typ; {
	case test(s):
		return true
	case t.Kind() == reflect.Array:
		return s.Elem(0).Holds(test)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if s.Field(i, 0).Holds(test) {
				return true
			}
		}
	}
	return false
}

// Reach returns the way from a struct to a field that no embedded pointer leads to. Without package
// unsafe an unexported one takes the help of generated code, and the way is nil if there is none.
func (s Site) Reach(index []int) func(mem.Ref) mem.Ref {
	_, place, field := schema.Route(s.view.typ, index)
	if mem.Unsafe || field.IsExported() {
		return func(v mem.Ref) mem.Ref { return v.Field(place) }
	}
	description, outer := s.Description(), s.Mem()
	if description == nil || description.Hidden == nil {
		return nil
	}
	find := func(v mem.Ref) (found mem.Ref) {
		for _, pointer := range description.Hidden(v.Addr(outer)) {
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

// Function returns the fast function for a struct with the given members, and the links that it
// calls, which are for the caller to fill in. Both are nil unless there is one that fits.
func (s Site) Function(dir schema.Direction, all *schema.Members) (function, links any) {
	description := s.Description()
	needsEngine := s.view.unique || s.view.variant != nil || s.Undoable
	if description == nil || description.Functions[dir] == nil || needsEngine || !fingerprint.Matches(description.Outline, s.Profile(), s.view, all) {
		return nil, nil
	}
	description = description.Again()
	return description.Functions[dir], description.Links[dir]
}

// OutOfReach returns the error for a field to which [Site.Reach] has no way.
func (s Site) OutOfReach(index []int) error {
	return fmt.Errorf("json: without package unsafe, field %s of %v must be exported", s.view.typ.FieldByIndex(index).Name, s.view.typ)
}
