// Package generated finds a type's generated code at run time, and decides whether
// it can still be trusted.
package generated

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/schema"
)

// Codec is what a type's generated BriskJSON method returns.
type Codec struct {
	// Decode is a func(*Decoder, int, *T) int, or nil to leave decoding to the engine.
	Decode any
	// Encode is a func(*Encoder, int, *T) int, or nil to leave encoding to the engine.
	Encode any
	// EncodeCopy replaces Encode for a value that is not addressable, if that matters.
	EncodeCopy any
	// MarshalJSON and UnmarshalJSON report that those methods of T were generated too.
	MarshalJSON, UnmarshalJSON bool
	// File describes the generated file.
	File *File
}

// File records what a generated file assumes and the compiler cannot check.
type File struct {
	// Name is the file's name, for messages.
	Name string
	// Custom reports that options make the JSON differ from that of encoding/json,
	// so that the engine cannot stand in for this code.
	Custom bool
	// Types returns the named types that the code handles itself.
	Types func() []Assumption

	once  sync.Once
	stale error
}

// Assumption gives the hand-written methods that a type had at generation.
type Assumption struct {
	// Type is a nil pointer to the type.
	Type any
	// Methods names them, with a star before each that needs a pointer receiver.
	Methods string
}

// Find returns t's own generated code; its fields are nil if there is none. Stale
// code is left out, or is an error where the engine would give other JSON.
func Find(t reflect.Type) (Codec, error) {
	c := lookup(t)
	if c.File == nil {
		return c, nil
	}
	c.File.once.Do(c.File.check)
	switch {
	case c.File.stale == nil:
		return c, nil
	case c.File.Custom:
		return Codec{}, c.File.stale
	}
	return Codec{}, nil
}

func lookup(t reflect.Type) Codec {
	if t.Name() == "" || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return Codec{}
	}
	// A copy of the method promoted from an embedded field takes that field's type.
	pointer := reflect.PointerTo(t)
	m, ok := pointer.MethodByName("BriskJSON")
	if !ok || m.Type.NumIn() != 2 || m.Type.In(1) != pointer || m.Type.NumOut() != 1 {
		return Codec{}
	}
	none := reflect.Zero(pointer)
	c, _ := reflect.TypeAssert[Codec](m.Func.Call([]reflect.Value{none, none})[0])
	return c
}

func (f *File) check() {
	if f.Types == nil {
		return
	}
	for _, a := range f.Types() {
		t := reflect.TypeOf(a.Type).Elem()
		var assumed []string
		for name := range strings.FieldsSeq(a.Methods) {
			if dialect.HasHooks || !onlyInV2(name) {
				assumed = append(assumed, name)
			}
		}
		if now := schema.Describe(Methods(t)); now != strings.Join(assumed, " ") {
			f.stale = fmt.Errorf("json: %s is out of date: the JSON methods of %v are now [%s]; run briskjson again", f.Name, t, now)
			return
		}
	}
}

func onlyInV2(name string) bool {
	for _, s := range schema.Signatures {
		if s.Name == strings.TrimPrefix(name, "*") {
			return s.Method.Has(schema.V2Only)
		}
	}
	return false
}

// Methods returns the hand-written methods of t and of a pointer to it. Generated
// MarshalJSON and UnmarshalJSON are left out, also where embedding promotes them.
func Methods(t reflect.Type) (onValue, onPointer schema.Methods) {
	onValue, onPointer = schema.MethodsOf(t), schema.MethodsOf(reflect.PointerTo(t))
	for _, m := range [...]schema.Methods{schema.MarshalJSON, schema.UnmarshalJSON} {
		if onPointer.Has(m) && isGenerated(t, m) {
			onValue, onPointer = onValue&^m, onPointer&^m
		}
	}
	// A promoted wire method would hide the outer struct's own fields, which
	// encoding/json keeps, having never heard of such methods.
	for _, m := range [...]schema.Methods{schema.MarshalWire, schema.UnmarshalWire} {
		if onPointer.Has(m) && !declares(t, m) {
			onValue, onPointer = onValue&^m, onPointer&^m
		}
	}
	return onValue, onPointer
}

// isGenerated reports whether t's method m comes from a generated file.
func isGenerated(t reflect.Type, m schema.Methods) bool {
	// The method in use is the shallowest one, so search breadth first.
	seen := map[reflect.Type]bool{}
	for queue := []reflect.Type{t}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if seen[t] || !(schema.MethodsOf(t) | schema.MethodsOf(reflect.PointerTo(t))).Has(m) {
			continue
		}
		seen[t] = true
		if declares(t, m) {
			c := lookup(t)
			return m == schema.MarshalJSON && c.MarshalJSON || m == schema.UnmarshalJSON && c.UnmarshalJSON
		}
		for i := range t.NumField() {
			if f := t.Field(i); f.Anonymous {
				queue = append(queue, schema.Unpointed(f.Type))
			}
		}
	}
	return false
}

// declares reports whether t, which has method m, has it other than by embedding.
// Reflection does not say, but only the compiler's wrappers have no source file.
func declares(t reflect.Type, m schema.Methods) bool {
	if t.Kind() != reflect.Struct {
		return true
	}
	if t.Name() == "" {
		return false
	}
	method, ok := MethodByKind(t, m)
	if !ok {
		method, _ = MethodByKind(reflect.PointerTo(t), m)
	}
	fn := runtime.FuncForPC(method.Func.Pointer())
	if fn == nil {
		return true
	}
	file, _ := fn.FileLine(fn.Entry())
	return file != "<autogenerated>"
}

// MethodByKind returns one of t's JSON or wire methods. Each name is a constant so
// that the linker can still drop other methods.
func MethodByKind(t reflect.Type, m schema.Methods) (reflect.Method, bool) {
	switch m {
	case schema.MarshalJSON:
		return t.MethodByName("MarshalJSON")
	case schema.UnmarshalJSON:
		return t.MethodByName("UnmarshalJSON")
	case schema.MarshalWire:
		return t.MethodByName("MarshalWire")
	default:
		return t.MethodByName("UnmarshalWire")
	}
}
