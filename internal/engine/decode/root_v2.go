//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"
	"slices"
	"sync"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// v2Roots has the roots for all lists of options that build the same functions.
type v2Roots struct {
	config *typeinfo.Config
	// byType has a cache of *v2Root for the top of a call, and one each for what an interface holds as a name and under the string option.
	byType [3]mem.Cache
	// isOriginal is [coderBuilder.isOriginal] in a whole build, and otherwise nil.
	isOriginal func(typeKey) bool
}

var v2RootsByOptions sync.Map

func v2RootsFor(s schema.V2Options) *v2Roots {
	fresh := &v2Roots{config: &typeinfo.Config{Profile: schema.V2Profile(s)}}
	newEngine(fresh.config, buildV2)
	known, _ := v2RootsByOptions.LoadOrStore(s, fresh)
	return known.(*v2Roots)
}

// v2Root is a [root] for package json/v2.
type v2Root struct {
	*root
	typ *mem.Type
	// reachable tells what the type can lead to.
	reachable func() reachable
	// isOriginal says that a whole build leaves the type to the original code.
	isOriginal bool
}

type reachable struct {
	hook, hookAsName, method, anInterface bool
	// failsByContent says that what a destination holds can decide whether decoding fails. That goes for
	// an embedded pointer that decoding cannot allocate, and for a raw fallback, which must hold an object.
	failsByContent bool
}

// rootFor returns the root for v's type, or nil if v is no pointer.
func (p *v2Roots) rootFor(v any, use schema.Use) *v2Root {
	cache := &p.byType[0]
	if use.Has(schema.AsKey) {
		cache = &p.byType[1]
	} else if use.Has(schema.Quoted) {
		cache = &p.byType[2]
	}
	if r, ok := cache.Get(mem.TypeID(v)).(*v2Root); ok {
		return r
	}
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer {
		return nil
	}
	tk := typeinfo.RootKey(p.config, t.Elem(), use)
	r := &v2Root{root: newRoot(t, tk), typ: tk.Mem(), isOriginal: p.isOriginal != nil && p.isOriginal(tk)}
	r.reachable = sync.OnceValue(func() (found reachable) {
		found.explore(tk, map[typeKey]bool{})
		return found
	})
	cache.Put(mem.TypeID(v), r)
	return r
}

// isRepeatable reports whether decoding into a zero value in place of target would run no code of the user's,
// and fail in the same way.
func (r *v2Root) isRepeatable(target mem.Ref) bool {
	reach := r.reachable()
	if !reach.anInterface && !reach.failsByContent {
		return !reach.method
	}
	// A struct may have fields that the input does not name, and those must not be read.
	return !reach.method && isOneValue(r.typ.Type) && target.IsAllZero(r.typ)
}

func (r *reachable) explore(tk typeKey, seen map[typeKey]bool) {
	if seen[tk] {
		return
	}
	seen[tk] = true
	shape := tk.Shape(schema.Decoding)
	r.method = r.method || shape.Form.IsStandardMethod()
	switch shape.Form {
	case schema.HookMethod:
		r.hook, r.hookAsName = true, r.hookAsName || tk.Use.Has(schema.AsKey)
		r.explore(tk.WithUse(tk.Use|schema.NoHook), seen)
	case schema.Interface:
		r.anInterface = true
	case schema.Map:
		r.explore(mapKeyOf(tk), seen)
		r.explore(tk.Elem(0), seen)
	case schema.Pointer, schema.Slice, schema.Array, schema.Bytes:
		r.explore(tk.Elem(shape.Use), seen)
	case schema.Struct:
		all := tk.Members()
		if all.UnknownIndex != nil {
			_, _, declared := schema.FieldPath(tk.Type(), all.UnknownIndex)
			r.failsByContent = r.failsByContent || schema.Indirect(declared.Type).Kind() != reflect.Map
			all.Fields = append(all.Fields, schema.Field{Index: all.UnknownIndex, Type: schema.DeclaredPath(tk.SchemaType(), all.UnknownIndex)[len(all.UnknownIndex)-1].Type})
		}
		for _, f := range all.Fields {
			r.explore(typeinfo.KeyOf(f.Type, f.Use), seen)
			r.failsByContent = r.failsByContent || slices.ContainsFunc(schema.DeclaredPath(tk.SchemaType(), f.Index), func(d schema.StructField) bool {
				return !d.Exported && d.Type.Kind() == reflect.Pointer
			})
		}
	}
}
