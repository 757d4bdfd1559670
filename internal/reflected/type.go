// Package reflected shows the types of a running program to package schema, and follows them
// from one profile to another. Both engines build their plans on it.
package reflected

import (
	"reflect"
	"slices"
	"strings"

	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/schema"
)

// view is a [schema.Type] for a type within a scope, which is nil under the standard profile.
type view struct {
	// typ is not embedded: a promoted MethodByName would make the linker keep every method.
	typ   reflect.Type
	scope *generated.Scope
	// open says that the type was declared with the parameters of the scope's generic type.
	open bool
}

// Of returns t as the standard profile sees it.
func Of(t reflect.Type) schema.Type { return view{typ: t} }

func (v view) isArgument() bool { return v.open && slices.Contains(v.scope.Arguments, v.typ) }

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

func (v view) Elem() schema.Type { return view{v.typ.Elem(), v.scope, v.open} }
func (v view) Key() schema.Type  { return view{v.typ.Key(), v.scope, v.open} }
func (v view) Len() int          { return v.typ.Len() }
func (v view) NumField() int     { return v.typ.NumField() }

func (v view) Field(i int) schema.Declared {
	f := v.typ.Field(i)
	open := v.open && slices.Contains(v.scope.Open, f.Name)
	return schema.Declared{Name: f.Name, Tag: f.Tag, Exported: f.IsExported(), Embedded: f.Anonymous, Type: view{f.Type, v.scope, open}}
}

func (v view) Methods() schema.MethodSets {
	if v.isArgument() {
		return schema.MethodSets{}
	}
	sets := generated.Methods(v.typ)
	if v.scope != nil && v.scope.Library != nil {
		sets = sets.With(v.scope.Library.Finder().HandWritten(v.typ))
	}
	return sets
}

func (v view) Code() *schema.Code {
	code := generated.CodeOf(v.typ, generated.Standard)
	switch {
	case code == nil, v.scope == nil:
	case v.open && strings.HasSuffix(v.typ.Name(), "]") && (code.Profile == nil || code.Profile.File != v.scope.Profile.File):
		return nil // an instance that is declared with the parameters stays with the generic type
	case v.scope.Library != nil:
		code.Generated = code.Generated.With(generated.CodeOf(v.typ, v.scope.Library.Finder()).Generated)
	}
	return code
}
