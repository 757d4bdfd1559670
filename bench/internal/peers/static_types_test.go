package peers

import (
	"go/token"
	"go/types"
	"reflect"
)

// staticTypes converts reflect types to those of go/types, which package differences examines. Methods keep only their names and receivers.
type staticTypes map[reflect.Type]types.Type

func (s staticTypes) of(t reflect.Type) types.Type {
	if known := s[t]; known != nil {
		return known
	}
	if t.PkgPath() == "" {
		s[t] = s.underlying(t)
		return s[t]
	}
	pkg := types.NewPackage(t.PkgPath(), "p")
	named := types.NewNamed(types.NewTypeName(token.NoPos, pkg, t.Name(), nil), nil, nil)
	s[t] = named
	named.SetUnderlying(s.underlying(t))
	for method := range reflect.PointerTo(t).Methods() {
		var receiver types.Type = named
		if _, onValue := t.MethodByName(method.Name); !onValue {
			receiver = types.NewPointer(named)
		}
		signature := types.NewSignatureType(types.NewParam(token.NoPos, pkg, "", receiver), nil, nil, nil, nil, false)
		named.AddMethod(types.NewFunc(token.NoPos, pkg, method.Name, signature))
	}
	return named
}

func (s staticTypes) underlying(t reflect.Type) types.Type {
	switch t.Kind() {
	case reflect.Pointer:
		return types.NewPointer(s.of(t.Elem()))
	case reflect.Slice:
		return types.NewSlice(s.of(t.Elem()))
	case reflect.Array:
		return types.NewArray(s.of(t.Elem()), int64(t.Len()))
	case reflect.Map:
		return types.NewMap(s.of(t.Key()), s.of(t.Elem()))
	case reflect.Interface:
		var methods []*types.Func
		for method := range t.Methods() {
			methods = append(methods, types.NewFunc(token.NoPos, nil, method.Name, new(types.Signature)))
		}
		return types.NewInterfaceType(methods, nil).Complete()
	case reflect.Struct:
		var fields []*types.Var
		var tags []string
		for f := range t.Fields() {
			fields, tags = append(fields, types.NewField(token.NoPos, nil, f.Name, s.of(f.Type), f.Anonymous)), append(tags, string(f.Tag))
		}
		return types.NewStruct(fields, tags)
	case reflect.Chan, reflect.Func, reflect.UnsafePointer:
		return new(types.Signature)
	}
	return types.Universe.Lookup(t.Kind().String()).Type()
}
