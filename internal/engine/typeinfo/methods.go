package typeinfo

import (
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/schema"
)

// MethodFinder finds a group of the methods that affect JSON. The methods of easyjson and ffjson have a finder of
// their own, since the linker keeps a method in every program that looks for it by name.
type MethodFinder struct {
	// Of returns the group's methods that are in a type's method set.
	Of func(reflect.Type) schema.Methods
	// ByKind returns one of them. Each name must be a constant, so that the linker can still drop other methods.
	ByKind func(reflect.Type, schema.Methods) (reflect.Method, bool)
}

// handWrittenCache serves all finders. As a field of MethodFinder, its generic code would be compiled again in every
// package with generated code.
var handWrittenCache sync.Map // from search to schema.MethodSets

type search struct {
	finder *MethodFinder
	typ    reflect.Type
}

// standardMethods finds all methods but those of easyjson and ffjson.
var standardMethods = &MethodFinder{Of: schema.AllMethodsOf, ByKind: MethodByKind}

// Methods returns t's hand-written methods, except those of easyjson and ffjson.
func Methods(t reflect.Type) schema.MethodSets {
	return standardMethodSets.get(t, func() any { return standardMethods.find(t) }).(schema.MethodSets)
}

// All returns the methods of t and of a pointer to it.
func (f *MethodFinder) All(t reflect.Type) schema.MethodSets {
	if hasNone(t) {
		return schema.MethodSets{}
	}
	onValue := f.Of(t)
	return schema.MethodSets{OnValue: onValue, OnPointer: onValue | f.Of(reflect.PointerTo(t))}
}

// hasNone reports whether t cannot have methods. Those of a pointer count as its target's.
func hasNone(t reflect.Type) bool {
	kind := t.Kind()
	return kind == reflect.Pointer || t.PkgPath() == "" && kind != reflect.Struct && kind != reflect.Interface
}

// handWritten is [MethodFinder.All] without the generated methods, even those that are promoted from an embedded
// field.
func (f *MethodFinder) handWritten(t reflect.Type) schema.MethodSets {
	if hasNone(t) {
		return schema.MethodSets{}
	}
	return cached(&handWrittenCache, search{f, t}, func() any { return f.find(t) }).(schema.MethodSets)
}

func (f *MethodFinder) find(t reflect.Type) schema.MethodSets {
	sets := f.All(t)
	for _, s := range sets.OnPointer.Signatures() {
		const generable = schema.MarshalJSON | schema.UnmarshalJSON | schema.LibraryCodecs
		switch m := s.Method; {
		case m.Has(generable) && f.isGenerated(t, m):
			sets = sets.Without(m)
		case m == schema.MarshalJSON && f.hidesFromValues(t):
			sets.OnValue |= m
		case m.Has(schema.Wire|schema.LibraryCodecs) && !f.declares(t, m):
			sets.Promoted |= m
		}
	}
	return sets
}

// isGenerated reports whether t's method m comes from a generated file.
func (f *MethodFinder) isGenerated(t reflect.Type, m schema.Methods) bool {
	declarer, _ := f.Declarer(t, m)
	return generates(declarer).Has(m)
}

// hidesFromValues reports whether t's MarshalJSON is generated, and hides one with a value receiver. It must then
// count for values too, or a value would be written field by field.
func (f *MethodFinder) hidesFromValues(t reflect.Type) bool {
	declarer, _ := f.Declarer(t, schema.MarshalJSON)
	return hiddenIn(declarer)[schema.MarshalJSON].onValue
}

// Declarer returns the type that declares t's method m, and the index of the embedded field of that type.
// The index is nil if t declares m itself.
func (f *MethodFinder) Declarer(t reflect.Type, m schema.Methods) (declarer reflect.Type, index []int) {
	seen := map[reflect.Type]bool{}
	for level := []embedded{{typ: t}}; len(level) > 0; level = nextLevel(level, seen) {
		for _, at := range level {
			if f.All(at.typ).OnPointer.Has(m) && f.declares(at.typ, m) {
				return at.typ, at.index
			}
		}
	}
	return t, nil
}

// embedded is a type that a struct embeds, at any depth.
type embedded struct {
	typ           reflect.Type // without its pointer
	index         []int
	behindPointer bool
}

// nextLevel returns what the types in level embed. Searching level by level finds the shallowest method
// first, which is the one that Go promotes. Seen collects the types of earlier levels, to end cycles.
func nextLevel(level []embedded, seen map[reflect.Type]bool) (next []embedded) {
	for _, at := range level {
		seen[at.typ] = true
	}
	for _, at := range level {
		for i := 0; at.typ.Kind() == reflect.Struct && i < at.typ.NumField(); i++ {
			field := at.typ.Field(i)
			if t := schema.Indirect(field.Type); field.Anonymous && !seen[t] {
				next = append(next, embedded{t, append(slices.Clip(at.index), i), at.behindPointer || t != field.Type})
			}
		}
	}
	return next
}

// declares reports whether t, which has method m, has it other than by embedding.
// Reflection does not say, but only the compiler's wrappers have no source file.
func (f *MethodFinder) declares(t reflect.Type, m schema.Methods) bool {
	if t.Kind() != reflect.Struct || t.Name() == "" {
		return t.Kind() != reflect.Struct
	}
	method, ok := f.ByKind(t, m)
	if !ok {
		method, _ = f.ByKind(reflect.PointerTo(t), m)
	}
	fn := runtime.FuncForPC(method.Func.Pointer())
	if fn == nil {
		return true
	}
	file, _ := fn.FileLine(fn.Entry())
	return file != "<autogenerated>"
}

// MethodByKind returns one of t's marshalers or unmarshalers.
func MethodByKind(t reflect.Type, m schema.Methods) (reflect.Method, bool) {
	switch m {
	case schema.MarshalJSON:
		return t.MethodByName("MarshalJSON")
	case schema.UnmarshalJSON:
		return t.MethodByName("UnmarshalJSON")
	case schema.MarshalText:
		return t.MethodByName("MarshalText")
	case schema.UnmarshalText:
		return t.MethodByName("UnmarshalText")
	case schema.AppendText:
		return t.MethodByName("AppendText")
	case schema.MarshalJSONTo:
		return t.MethodByName("MarshalJSONTo")
	case schema.UnmarshalJSONFrom:
		return t.MethodByName("UnmarshalJSONFrom")
	case schema.MarshalWire:
		return t.MethodByName("MarshalWire")
	default:
		return t.MethodByName("UnmarshalWire")
	}
}

// declaredMarshalers returns the hand-written marshalers and unmarshalers that a type has other than by embedding.
func declaredMarshalers(view schema.Type) (declared schema.Methods) {
	t := view.(schemaType).goType
	for _, s := range (Methods(t).OnPointer & (schema.Marshalers | schema.Unmarshalers)).Signatures() {
		if standardMethods.declares(t, s.Method) {
			declared |= s.Method
		}
	}
	return declared
}
