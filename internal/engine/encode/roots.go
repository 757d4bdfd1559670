package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// root encodes what an interface of one dynamic type holds.
type root struct {
	// target is the plan for what a pointer points to. Any other type has a value instead.
	target encodeFunc
	value  func(e *Encoder, i int, v any) int
}

var entered mem.Cache

func buildRoot(cache *mem.Cache, v any, build func(reflect.Type) *root) *root {
	var r *root
	typeinfo.Build(func() { r = build(reflect.TypeOf(v)) })
	cache.Put(mem.TypeID(v), r)
	return r
}

// Generated encodes what p points to with its generated code, whatever its methods.
func Generated(e *Encoder, i int, p any) int {
	r, known := entered.Get(mem.TypeID(p)).(*root)
	if !known {
		r = buildRoot(&entered, p, func(t reflect.Type) *root {
			return &root{target: FuncFor(typeinfo.GeneratedKey(t.Elem(), schema.Addressable))}
		})
	}
	return r.target(e, i, mem.Target(p))
}
