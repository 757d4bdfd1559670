package plan

import (
	"go/types"
	"reflect"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// view is a type of package go/types as a [schema.Type]. A run has one view for each type, so views can be compared.
type view struct {
	typ types.Type
	run *Run

	methods *schema.MethodSets
}

func (r *Run) view(t types.Type) schema.Type {
	t = types.Unalias(t)
	if v := r.views[t]; v != nil {
		return v
	}
	name := typeID(t)
	if r.viewsByID[name] == nil {
		r.viewsByID[name] = &view{typ: t, run: r}
	}
	r.views[t] = r.viewsByID[name]
	return r.views[t]
}

// typeOf is the inverse of [Run.view].
func typeOf(t schema.Type) types.Type { return t.(*view).typ }

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Bool: reflect.Bool, types.String: reflect.String, types.UnsafePointer: reflect.UnsafePointer,
	types.Int: reflect.Int, types.Int8: reflect.Int8, types.Int16: reflect.Int16, types.Int32: reflect.Int32, types.Int64: reflect.Int64,
	types.Uint: reflect.Uint, types.Uint8: reflect.Uint8, types.Uint16: reflect.Uint16, types.Uint32: reflect.Uint32,
	types.Uint64: reflect.Uint64, types.Uintptr: reflect.Uintptr, types.Float32: reflect.Float32, types.Float64: reflect.Float64,
	types.Complex64: reflect.Complex64, types.Complex128: reflect.Complex128,
}

func (v *view) Kind() reflect.Kind {
	if isTypeParam(v.typ) {
		return reflect.Invalid
	}
	switch u := v.typ.Underlying().(type) {
	case *types.Basic:
		return basicKinds[u.Kind()]
	case *types.Struct:
		return reflect.Struct
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	case *types.Array:
		return reflect.Array
	case *types.Map:
		return reflect.Map
	case *types.Interface:
		return reflect.Interface
	case *types.Chan:
		return reflect.Chan
	default:
		return reflect.Func
	}
}

func (v *view) Name() (path, name string) {
	if basic, ok := v.typ.(*types.Basic); ok {
		return "", basic.Name()
	}
	declared := nameOf(v.typ)
	if declared == nil {
		return "", ""
	}
	if declared.Pkg() != nil && !isTypeParam(v.typ) {
		path = declared.Pkg().Path()
	}
	return path, declared.Name()
}

func (v *view) Elem() schema.Type { return v.run.view(elemOf(v.typ)) }

func (v *view) Key() schema.Type { return v.run.view(v.typ.Underlying().(*types.Map).Key()) }

func (v *view) Len() int { return int(v.typ.Underlying().(*types.Array).Len()) }

// NumField hides the fields of an infinite type, which package schema would follow for ever if they were embedded.
func (v *view) NumField() int {
	if isInfinite(v.typ) {
		return 0
	}
	return structOf(v.typ).NumFields()
}

func (v *view) Field(i int) schema.StructField {
	s := structOf(v.typ)
	f := s.Field(i)
	return schema.StructField{Name: f.Name(), Tag: reflect.StructTag(s.Tag(i)), Exported: f.Exported(), Embedded: f.Embedded(), Type: v.run.view(f.Type())}
}

func (v *view) Methods() schema.MethodSets {
	if v.methods == nil {
		v.methods = new(v.run.methods(v.typ))
	}
	return *v.methods
}

// Code returns what the run has planned for the type, or else what an earlier run has written, or nil.
func (v *view) Code() *schema.Code {
	named := asNamed(v.typ)
	if named == nil {
		return nil
	}
	if c := v.run.chosen[named.Obj().Pos()]; c != nil {
		return &schema.Code{Profile: c.file.profile, Covers: c.covers, Generated: schema.MethodSets{OnPointer: c.methods}}
	}
	file := v.run.GeneratedMethod(named, load.CodeMethod)
	if file == nil || v.run.outputs[file.Path] {
		return nil
	}
	if v.run.recorded[file] == nil {
		options, _, _ := ParseRecord(file.Record) // unreadable flags count as none
		v.run.recorded[file] = v.run.newProfile(options)
	}
	return &schema.Code{Profile: v.run.recorded[file], Covers: [2]bool{true, true}, Generated: schema.MethodSets{OnPointer: v.run.generatedMethods(named)}}
}
