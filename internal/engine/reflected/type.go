// Package reflected shows the types of a running program to package schema, and follows them
// from one profile to another. Both engines build their plans on it.
package reflected

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// view is a [schema.Type] for a type within a scope, which is nil under the standard profile.
type view struct {
	// typ is not embedded: a promoted MethodByName would make the linker keep every method.
	typ   reflect.Type
	scope *generated.Scope
	// base is the scope in which the call has started.
	base *generated.Scope
	// parameters tells where the type was declared with those of the generic type that has led here.
	parameters *fingerprint.Parameters
	// unique is for [Site.WithUniqueKeys].
	unique bool
	// variant is for [Site.As].
	variant *schema.Variant
}

// Of returns t as the standard profile sees it.
func Of(t reflect.Type) schema.Type { return view{typ: t} }

func (v view) isArgument() bool { return v.parameters != nil && v.parameters.IsParameter }

func (v view) isPlain() bool { return v.scope != nil && v.scope.Profile.Plain }

func (v view) part(t reflect.Type, name string) view {
	if v.typ.Kind() != reflect.Pointer {
		v.variant = nil
	}
	v.typ, v.parameters = t, v.parameters.In(name)
	return v
}

func (v view) Kind() reflect.Kind {
	if v.isArgument() {
		return reflect.Invalid
	}
	return v.typ.Kind()
}

func (v view) Name() (path, name string) {
	if v.isArgument() {
		return "", "parameter"
	}
	name, _, _ = strings.Cut(v.typ.Name(), "[")
	return v.typ.PkgPath(), name
}

func (v view) Elem() schema.Type { return v.part(v.typ.Elem(), fingerprint.Elem) }
func (v view) Key() schema.Type  { return v.part(v.typ.Key(), fingerprint.Key) }
func (v view) Len() int          { return v.typ.Len() }
func (v view) NumField() int     { return v.typ.NumField() }

func (v view) Field(i int) schema.Declared {
	f := v.typ.Field(i)
	return schema.Declared{Name: f.Name, Tag: f.Tag, Exported: f.IsExported(), Embedded: f.Anonymous, Type: v.part(f.Type, f.Name)}
}

func (v view) Methods() schema.MethodSets {
	if v.isArgument() {
		return schema.MethodSets{}
	}
	if v.isPlain() {
		return generated.Standard.All(v.typ).Without(schema.Wire)
	}
	sets := generated.Methods(v.typ)
	if v.scope != nil && v.scope.Library != nil {
		sets = sets.With(v.scope.Library.Finder().HandWritten(v.typ))
	}
	return sets
}

func (v view) Code() *schema.Code {
	if v.isPlain() {
		return nil
	}
	code := generated.CodeOf(v.typ, generated.Standard)
	switch {
	case code == nil, v.scope == nil:
	case v.parameters != nil && code.Profile.File != v.scope.Profile.File:
		return nil // an instance that is declared with the parameters stays with the generic type
	case v.scope.Library != nil:
		code.Generated = code.Generated.With(generated.CodeOf(v.typ, v.scope.Library.Finder()).Generated)
	}
	return code
}
