package typeinfo

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// schemaType is a [schema.Type] for a type within a scope, which is nil under the standard profile.
type schemaType struct {
	// goType is not embedded: a promoted MethodByName would make the linker keep every method.
	goType reflect.Type
	config *Config
	// root is the scope in which the call has started.
	root *Config
	// parameters tells where the type was declared with those of the generic type that has led here.
	parameters *fingerprint.Parameters
	// unique is for [TypeKey.WithUniqueKeys].
	unique bool
	// variant is for [TypeKey.WithVariant].
	variant *schema.Variant
}

// SchemaType returns t as the standard profile sees it.
func SchemaType(t reflect.Type) schema.Type { return schemaType{goType: t} }

func (v schemaType) isArgument() bool { return v.parameters != nil && v.parameters.IsParameter }

func (v schemaType) isPlain() bool { return v.config != nil && v.config.Profile.Plain }

func (v schemaType) part(t reflect.Type, name string) schemaType {
	if v.goType.Kind() != reflect.Pointer {
		v.variant = nil
	}
	v.goType, v.parameters = t, v.parameters.In(name)
	return v
}

func (v schemaType) Kind() reflect.Kind {
	if v.isArgument() {
		return reflect.Invalid
	}
	return v.goType.Kind()
}

func (v schemaType) Name() (path, name string) {
	if v.isArgument() {
		return "", "parameter"
	}
	name, _, _ = strings.Cut(v.goType.Name(), "[")
	return v.goType.PkgPath(), name
}

func (v schemaType) Elem() schema.Type { return v.part(v.goType.Elem(), fingerprint.Elem) }
func (v schemaType) Key() schema.Type  { return v.part(v.goType.Key(), fingerprint.Key) }
func (v schemaType) Len() int          { return v.goType.Len() }
func (v schemaType) NumField() int     { return v.goType.NumField() }

func (v schemaType) Field(i int) schema.StructField {
	f := v.goType.Field(i)
	return schema.StructField{Name: f.Name, Tag: f.Tag, Exported: f.IsExported(), Embedded: f.Anonymous, Type: v.part(f.Type, f.Name)}
}

func (v schemaType) Methods() schema.MethodSets {
	if v.isArgument() {
		return schema.MethodSets{}
	}
	if v.isPlain() {
		return StandardMethods.All(v.goType).Without(schema.Wire)
	}
	sets := Methods(v.goType)
	if v.config != nil && v.config.LibraryMethods != nil {
		sets = sets.With(v.config.LibraryMethods.HandWritten(v.goType))
	}
	return sets
}

func (v schemaType) Code() *schema.Code {
	if v.isPlain() {
		return nil
	}
	code := CodeOf(v.goType, StandardMethods)
	switch {
	case code == nil, v.config == nil:
	case v.parameters != nil && code.Profile.File != v.config.Profile.File:
		return nil // an instance that is declared with the parameters stays with the generic type
	case v.config.LibraryMethods != nil:
		code.Generated = code.Generated.With(CodeOf(v.goType, v.config.LibraryMethods).Generated)
	}
	return code
}
