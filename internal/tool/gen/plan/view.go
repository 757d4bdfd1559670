package plan

import (
	"go/types"
	"reflect"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/tool/gen/load"
)

// view shows a type of package types to package schema. There is one for each type of a run.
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
	name := fullName(t)
	if r.viewsByName[name] == nil {
		r.viewsByName[name] = &view{typ: t, run: r}
	}
	r.views[t] = r.viewsByName[name]
	return r.views[t]
}

// TypeOf returns the type that this package has shown to the rules as t.
func TypeOf(t schema.Type) types.Type {
	v, _ := t.(*view)
	return v.typ
}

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
	switch t := v.typ.(type) {
	case *types.Basic:
		return "", t.Name()
	case *types.TypeParam:
		return "", t.Obj().Name()
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil {
			path = pkg.Path()
		}
		return path, t.Obj().Name()
	}
	return "", ""
}

func (v *view) Elem() schema.Type { return v.run.view(elemOf(v.typ)) }

func (v *view) Key() schema.Type {
	m, _ := v.typ.Underlying().(*types.Map)
	return v.run.view(m.Key())
}

func (v *view) Len() int {
	array, _ := v.typ.Underlying().(*types.Array)
	return int(array.Len())
}

func (v *view) NumField() int { return structOf(v.typ).NumFields() }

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

// Code is what the run has planned for the type, or else what an earlier one has written.
func (v *view) Code() *schema.Code {
	named := asNamed(v.typ)
	if named == nil {
		return nil
	}
	if c := v.run.chosen[named.Obj().Pos()]; c != nil {
		return &schema.Code{Profile: c.file.profile, Covers: c.covers, Generated: schema.MethodSets{OnPointer: c.methods}}
	}
	file := v.run.GeneratedMethod(named, "BriskJSON")
	if file == nil || v.run.rewrites[file.Path] {
		return nil
	}
	code := &schema.Code{Profile: v.run.recordedProfile(file), Covers: [2]bool{true, true}}
	for _, s := range promotable.Signatures() {
		if v.run.GeneratedMethod(named, s.Name) != nil {
			code.Generated.OnPointer |= s.Method
		}
	}
	return code
}

// recordedProfile returns the rules of a generated file that the run does not plan.
func (r *Run) recordedProfile(file *load.File) *schema.Profile {
	if r.recorded[file] == nil {
		options, _, _ := ParseRecord(file.Record) // unreadable flags count as none
		r.files++
		r.recorded[file] = options.profile(r.files)
	}
	return r.recorded[file]
}
