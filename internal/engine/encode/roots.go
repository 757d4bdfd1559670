package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// root encodes what an interface of one dynamic type holds.
type root struct {
	// target is the plan for what a pointer points to. Any other type has a value instead.
	target plan
	value  func(e *Encoder, i int, v any) int
}

// Base has the rules with which some calls start, and the plans for what they find in interfaces.
type Base struct {
	// Scope is nil for the standard profile.
	Scope *generated.Scope
	// noShortcuts has the plans encode even the types that JSON itself suggests, since a function may take one.
	noShortcuts bool
	// planContent, if set, takes the place of the function of that name. Only programs with a Codec link another.
	planContent func(site) *root

	dynamic mem.Cache // of *root, as are those below
}

// StandardBase is that of package json.
var StandardBase = &Base{}

var entered mem.Cache

func buildRoot(cache *mem.Cache, v any, build func(reflect.Type) *root) *root {
	building.Lock()
	defer building.Unlock()
	r := build(reflect.TypeOf(v))
	cache.Put(mem.TypeID(v), r)
	return r
}

// OwnCode encodes what p points to with its generated code, whatever its methods.
func OwnCode(e *Encoder, i int, p any) int {
	r, known := entered.Get(mem.TypeID(p)).(*root)
	if !known {
		r = buildRoot(&entered, p, func(t reflect.Type) *root {
			return &root{target: PlanAt(reflected.Entered(t.Elem(), schema.Addressable))}
		})
	}
	return r.target(e, i, mem.Target(p))
}
