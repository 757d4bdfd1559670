package typeinfo

import (
	"reflect"
	"strings"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/schema/fingerprint"
)

// schemaType implements [schema.Type] for a reflect.Type under a Config, which is nil for the rules of encoding/json.
type schemaType struct {
	// goType is not embedded: a promoted MethodByName would make the linker keep every method.
	goType reflect.Type
	config *Config
	// root is the Config under which the call has started.
	root *Config
	// parameters tells which parts of the type are type arguments of the generic type that has led here.
	parameters *fingerprint.Parameters
	// unique is for [TypeKey.WithUniqueKeys].
	unique bool
	// variant is for [TypeKey.WithVariant].
	variant *schema.Variant
}

// SchemaType returns t as the standard profile sees it.
func SchemaType(t reflect.Type) schema.Type { return schemaType{goType: t} }

func (t schemaType) isArgument() bool { return t.parameters != nil && t.parameters.IsParameter }

func (t schemaType) isPlain() bool { return t.config != nil && t.config.Profile.Plain }

func (t schemaType) part(goType reflect.Type, name string) schemaType {
	if t.goType.Kind() != reflect.Pointer {
		t.variant = nil
	}
	t.goType, t.parameters = goType, t.parameters.In(name)
	return t
}

func (t schemaType) Kind() reflect.Kind {
	if t.isArgument() {
		return reflect.Invalid
	}
	return t.goType.Kind()
}

func (t schemaType) Name() (path, name string) {
	if t.isArgument() {
		return "", "parameter"
	}
	name, _, _ = strings.Cut(t.goType.Name(), "[")
	return t.goType.PkgPath(), name
}

func (t schemaType) Elem() schema.Type { return t.part(t.goType.Elem(), fingerprint.Elem) }
func (t schemaType) Key() schema.Type  { return t.part(t.goType.Key(), fingerprint.Key) }
func (t schemaType) Len() int          { return t.goType.Len() }
func (t schemaType) NumField() int     { return t.goType.NumField() }

func (t schemaType) Field(i int) schema.StructField {
	f := t.goType.Field(i)
	return schema.StructField{Name: f.Name, Tag: f.Tag, Exported: f.IsExported(), Embedded: f.Anonymous, Type: t.part(f.Type, f.Name)}
}

func (t schemaType) Methods() schema.MethodSets {
	if t.isArgument() {
		return schema.MethodSets{}
	}
	if t.isPlain() {
		return standardMethods.All(t.goType).Without(schema.Wire)
	}
	sets := Methods(t.goType)
	if t.config != nil && t.config.LibraryMethods != nil {
		sets = sets.With(t.config.LibraryMethods.handWritten(t.goType))
	}
	return sets
}

func (t schemaType) Code() *schema.Code {
	if t.isPlain() {
		return nil
	}
	code := codeOf(t.goType)
	switch {
	case code == nil, t.config == nil:
	case t.parameters != nil && code.Profile.File != t.config.Profile.File:
		return nil // an instance such as Other[T] follows the file of the generic type that holds it
	case t.config.LibraryMethods != nil:
		code = new(*code)
		code.Generated = code.Generated.With(t.config.LibraryMethods.generated(t.goType))
	}
	return code
}
