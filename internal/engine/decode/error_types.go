package decode

import (
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// pathType is a type on the path to an error. Asking the rules afresh would be most of an error's cost. That matters
// because servers refuse input all day, and many UnmarshalJSON methods try one type and then another.
type pathType struct {
	declared reflect.Type
	// key is for the type that decodes the value: behind pointers and wrappers, and within generated code.
	key typeKey
	// members and foldOrder are set for a struct.
	members   schema.Members
	foldOrder []int
	// These are filled in as errors lead to them.
	fields       []atomic.Pointer[pathType]
	elem, mapKey atomic.Pointer[pathType]
}

// pathTypeOf returns the one pathType for a key, so that the paths through a recursive type take no more memory.
func pathTypeOf(tk typeKey) *pathType {
	cache := &EngineOf(tk.Root()).pathTypes
	known, ok := cache.Load(tk)
	if !ok {
		t := &pathType{declared: tk.Type(), key: decodingKey(tk)}
		if t.key.Type().Kind() == reflect.Struct {
			t.members = t.key.Members()
			t.foldOrder, t.fields = t.members.FoldOrder(), make([]atomic.Pointer[pathType], len(t.members.Fields))
		}
		known, _ = cache.LoadOrStore(tk, t)
	}
	return known.(*pathType)
}

// linkedType returns what link holds, and first fills it in for the key if it is empty.
func linkedType(link *atomic.Pointer[pathType], key func() typeKey) *pathType {
	if link.Load() == nil {
		link.Store(pathTypeOf(key()))
	}
	return link.Load()
}

// decodingKey goes from a declared type to the one that decodes its value. That is a pointer only if they never end.
func decodingKey(tk typeKey) typeKey {
	for steps := 0; steps < scan.MaxDepth && !pointsForever(tk.Type()); steps++ {
		var shape schema.Shape
		switch tk, shape = tk.Resolve(schema.Decoding); {
		case tk.Type().Kind() == reflect.Pointer:
			tk = tk.Elem(0)
		case schema.IsOptional(tk.Type()), shape.Form == schema.Wrapper:
			tk = tk.Field(0, 0)
		default:
			return tk
		}
	}
	return tk
}

// fieldFor returns the number of the field that takes key, or -1.
func (t *pathType) fieldFor(key string) int {
	for n := range t.members.Fields {
		if t.members.Fields[n].Key == key {
			return n
		}
	}
	if n := slices.IndexFunc(t.foldOrder, func(n int) bool { return strings.EqualFold(t.members.Fields[n].Key, key) }); n >= 0 {
		return t.foldOrder[n]
	}
	return -1
}
