package gen

import (
	"go/types"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/gen/load"
	"github.com/briskjson/briskjson/internal/schema"
)

// inspector answers questions about types that do not depend on any option.
type inspector struct {
	*load.Program
	methodSets map[types.Type]methodSets
	// planned has the types that any file of the run has chosen.
	planned map[*types.TypeName]*choice
}

func newInspector(p *load.Program) *inspector {
	return &inspector{p, map[types.Type]methodSets{}, map[*types.TypeName]*choice{}}
}

// methodSets are the hand-written methods of a type, and of a pointer to it.
type methodSets struct{ onValue, onPointer schema.Methods }

// special is a named type that has code of its own.
type special uint8

const (
	ordinary special = iota
	timeType
	durationType
	numberType
	rawType
	optionalType
)

var specials = map[string]special{
	"time.Time": timeType, "time.Duration": durationType, "encoding/json.Number": numberType,
	"encoding/json.RawMessage": rawType, "encoding/json/jsontext.Value": rawType,
	schema.Module + "/opt.Value": optionalType,
}

func asNamed(t types.Type) *types.Named {
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func specialOf(t types.Type) special {
	if named := asNamed(t); named != nil && named.Obj().Pkg() != nil {
		return specials[named.Obj().Pkg().Path()+"."+named.Obj().Name()]
	}
	return ordinary
}

func isTypeParam(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}

func structOf(t types.Type) *types.Struct {
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// pointerTarget returns what t points to if it is an unnamed pointer, and otherwise nil.
func pointerTarget(t types.Type) types.Type {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		return p.Elem()
	}
	return nil
}

func unpointed(t types.Type) types.Type {
	if target := pointerTarget(t); target != nil {
		return target
	}
	return t
}

// is reports whether t's underlying type is a basic one with any of the properties.
func is(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

const scalar = types.IsBoolean | types.IsInteger | types.IsFloat | types.IsString

func isByte(t types.Type) bool { return types.Identical(t, types.Typ[types.Byte]) }

// fullName identifies a type within a program.
func fullName(t types.Type) string {
	name := types.TypeString(types.Unalias(t), nil)
	// Different declarations may give their type parameters the same names.
	mentions(t, func(t types.Type) bool {
		if p, ok := t.(*types.TypeParam); ok {
			name += "@" + strconv.Itoa(int(p.Obj().Pos()))
		}
		return false
	}, nil)
	return name
}

// handWritten reports whether a method is the user's own, and part of the ordinary build.
func (in *inspector) handWritten(method types.Object) bool {
	file := in.FileAt(method.Pos())
	return file == nil || !file.Generated && (!file.IsTest() || in.receiverIsInTest(method))
}

func (in *inspector) receiverIsInTest(method types.Object) bool {
	signature, _ := method.Type().(*types.Signature)
	named := asNamed(unpointed(signature.Recv().Type()))
	return named == nil || in.FileAt(named.Obj().Pos()).IsTest()
}

// member finds the method or field that a selector would reach if nothing had been
// generated. It reports whether a method needs the address of t, and how deep it is embedded.
func (in *inspector) member(t types.Type, name string) (found types.Object, needsAddress bool, depth int) {
	type place struct {
		typ     types.Type
		pointed bool
	}
	seen := map[string]bool{}
	for level := []place{{typ: t}}; len(level) > 0; depth++ {
		var next []place
		count := 0
		for _, at := range level {
			if seen[fullName(at.typ)] {
				continue
			}
			if object, pointerReceiver := in.ownMember(at.typ, name); object != nil {
				found, needsAddress, count = object, pointerReceiver && !at.pointed, count+1
			}
			for _, f := range embeddedIn(at.typ) {
				next = append(next, place{unpointed(f.Type()), at.pointed || pointerTarget(f.Type()) != nil})
			}
		}
		switch {
		case count == 1:
			return found, needsAddress, depth
		case count > 1:
			return nil, false, depth
		}
		for _, at := range level {
			seen[fullName(at.typ)] = true
		}
		level = next
	}
	return nil, false, depth
}

func embeddedIn(t types.Type) (fields []*types.Var) {
	if s := structOf(t); s != nil {
		for f := range s.Fields() {
			if f.Embedded() {
				fields = append(fields, f)
			}
		}
	}
	return fields
}

func (in *inspector) ownMember(t types.Type, name string) (found types.Object, pointerReceiver bool) {
	if named := asNamed(t); named != nil {
		for i := range named.NumMethods() {
			if m := named.Origin().Method(i); m.Name() == name && in.handWritten(m) {
				return named.Method(i), pointerTarget(m.Signature().Recv().Type()) != nil
			}
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Struct:
		for f := range u.Fields() {
			if f.Name() == name {
				return f, false
			}
		}
	case *types.Interface:
		for m := range u.Methods() {
			if m.Name() == name {
				return m, false
			}
		}
	}
	return nil, false
}

// method reports whether t has the hand-written method, and whether only through a pointer.
func (in *inspector) method(t types.Type, want schema.Signature) (ok, needsAddress bool) {
	if asNamed(t) == nil && len(embeddedIn(t)) == 0 {
		return false, false
	}
	found, needsAddress, depth := in.member(t, want.Name)
	fn, ok := found.(*types.Func)
	if !ok || depth > 0 && want.Method.Has(schema.Wire) {
		return false, false
	}
	s := fn.Signature()
	params := describe(s.Params())
	// Only the newer toolchain can resolve the parameter of its hooks, and one file must serve both.
	hook := want.Method.Has(schema.MarshalJSONTo|schema.UnmarshalJSONFrom) && strings.Contains(params, "invalid type")
	return (params == want.Params || hook) && describe(s.Results()) == want.Results && !s.Variadic(), needsAddress
}

func describe(tuple *types.Tuple) string {
	var parts []string
	for v := range tuple.Variables() {
		name := fullName(v.Type())
		if target := pointerTarget(v.Type()); target != nil {
			name = "*" + fullName(target)
		}
		if slice, ok := types.Unalias(v.Type()).(*types.Slice); ok && isByte(slice.Elem()) {
			name = "[]byte"
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, " ")
}

// methods returns the JSON methods of t. Pointers and interfaces have none of their own.
func (in *inspector) methods(t types.Type) methodSets {
	t = types.Unalias(t)
	sets, ok := in.methodSets[t]
	if ok || types.IsInterface(t) {
		return sets
	}
	for _, want := range schema.Signatures {
		if ok, needsAddress := in.method(t, want); ok {
			if sets.onPointer |= want.Method; !needsAddress {
				sets.onValue |= want.Method
			}
		}
	}
	in.methodSets[t] = sets
	return sets
}

// marshalers returns the methods that could encode a t.
func (in *inspector) marshalers(t types.Type, addressable bool) schema.Methods {
	sets := in.methods(t)
	if addressable {
		return sets.onPointer & schema.Marshalers
	}
	return (sets.onValue | sets.onPointer&schema.MarshalWire) & schema.Marshalers
}

func (in *inspector) unmarshalers(t types.Type) schema.Methods {
	return in.methods(t).onPointer & schema.Unmarshalers
}

var isDefined = schema.Signature{Name: "IsDefined", Results: "bool"}

// within reports whether test holds for t or for a type stored in a t's own memory.
func within(t types.Type, test func(types.Type) bool) bool {
	if test(t) {
		return true
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		return within(u.Elem(), test)
	case *types.Struct:
		for f := range u.Fields() {
			if within(f.Type(), test) {
				return true
			}
		}
	}
	return false
}

// keepsAddress reports whether decoding a t may hand part of it to a user's method.
func (g *generator) keepsAddress(t types.Type) bool {
	return within(t, func(t types.Type) bool {
		readsUnknown, _ := g.method(t, unmarshalUnknown)
		return isTypeParam(t) || readsUnknown || specialOf(t) == ordinary && g.unmarshalers(t) != 0
	})
}

// holdsLock reports whether vet objects to copying a t.
func (in *inspector) holdsLock(t types.Type) bool {
	return within(t, func(t types.Type) bool {
		_, needsAddress := in.method(t, schema.Signature{Name: "Lock"})
		return needsAddress
	})
}
