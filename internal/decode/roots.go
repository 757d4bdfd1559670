package decode

import (
	"reflect"
	"sync"

	"github.com/briskjson/briskjson/internal/generated"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/reflected"
	"github.com/briskjson/briskjson/internal/schema"
)

// root is the plan for what a type of pointer points to.
type root struct {
	pointer reflect.Type
	site    site
	decode  plan
	// unique returns the plan for [RejectDuplicateKeys].
	unique func() plan
	undoer
	// pure reports whether decoding runs no code of the user's, and so may be tried and undone unseen.
	pure func() bool
	// delegates says that decode only calls UnmarshalJSON.
	delegates bool
}

// Base has the rules with which some calls start, and the plans for their destinations.
type Base struct {
	// Scope is nil for the standard profile.
	Scope *generated.Scope

	roots mem.Cache // of *root
}

// Standard is the base of package json.
var Standard = &Base{}

// owner returns that of the Codec whose base b is, or nil.
func (b *Base) owner() *generated.Owner {
	if b.Scope == nil {
		return nil
	}
	return b.Scope.Owner
}

var places, enteredPlaces mem.TypeCache[root]

// rootFor returns the root for v's type, or nil if v is no pointer.
func (b *Base) rootFor(v any) *root {
	if r, ok := b.roots.Get(mem.TypeID(v)).(*root); ok {
		return r
	}
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer {
		return nil
	}
	r := newRoot(t, reflected.Start(b.Scope, t.Elem(), schema.TargetUse(reflected.Of(t))))
	r.undoer, r.pure = b.newUndoer(t.Elem()), sync.OnceValue(func() bool { return b.isPure(t, map[reflect.Type]bool{}) })
	r.unique = sync.OnceValue(func() plan { return newRoot(t, r.site.WithUniqueKeys()).decode })
	r.delegates = t.Name() == "" && r.site.Shape(schema.Decoding).Form == schema.JSONMethod
	b.roots.Put(mem.TypeID(v), r)
	return r
}

// planOf returns the plan of r for the flags of d.
func (d *Decoder) planOf(r *root) plan {
	if d.flags&RejectDuplicateKeys != 0 {
		return r.unique()
	}
	return r.decode
}

func newRoot(pointer reflect.Type, s site) *root {
	building.Lock()
	defer building.Unlock()
	return &root{pointer: pointer, site: s, decode: PlanAt(s)}
}

// place returns the root for what p points to, at the site that at gives for its type.
func place(cache *mem.TypeCache[root], p any, at func(reflect.Type, schema.Use) site) *root {
	r := cache.Get(mem.TypeID(p))
	if r == nil {
		r = newRoot(reflect.TypeOf(p), at(reflect.TypeOf(p).Elem(), 0))
		cache.Put(mem.TypeID(p), r)
	}
	return r
}

// Value decodes into what p points to, by the plan for a field of that type.
func (d *Decoder) Value(i int, p any) int {
	return place(&places, p, reflected.Standard).decode(d, i, mem.Target(p))
}
