package decode

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/generated"
	"github.com/briskjson/briskjson/internal/engine/reflected"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// root is the plan for what a type of pointer points to.
type root struct {
	pointer reflect.Type
	site    site
	// decode is nil in a [destination], which has several plans.
	decode plan
	// id tells it from other roots, and keeps none of them alive.
	id uint32
}

// rootCount is the id of the latest root.
var rootCount atomic.Uint32

// destination is the root of the calls that follow encoding/json.
type destination struct {
	root
	guard    guard
	zeroTest mem.ZeroTest // the guard's quick test
	undoer   func() *undoer
	// plans has one for each variety. They are built when they are needed, since most programs need only one.
	plans [(undoablePlan | uniquePlan) + 1]atomic.Pointer[plan]
	// pure reports whether decoding runs no code of the user's, and so may be tried and undone unseen.
	pure func() bool
	// delegates says that decoding only calls UnmarshalJSON.
	delegates bool
}

// The varieties of a destination's plan. The last two can be combined.
const (
	plainPlan    = 0
	undoablePlan = 1
	uniquePlan   = 2
)

// Base has the rules with which some calls start, and the plans for their destinations.
type Base struct {
	// Scope is nil for the standard profile.
	Scope *generated.Scope

	destinations mem.Cache // of *destination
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

// destinationFor returns the destination for v's type, or nil if v is no pointer.
func (b *Base) destinationFor(v any) *destination {
	if to, ok := b.destinations.Get(mem.TypeID(v)).(*destination); ok {
		return to
	}
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer {
		return nil
	}
	s := reflected.Start(b.Scope, t.Elem(), schema.TargetUse(reflected.Of(t)))
	to := &destination{
		root:      root{pointer: t, site: s, id: rootCount.Add(1)},
		guard:     newGuard(s, mem.Place{}),
		pure:      sync.OnceValue(func() bool { return b.isPure(t, map[reflect.Type]bool{}) }),
		delegates: t.Name() == "" && s.Shape(schema.Decoding).Form == schema.JSONMethod,
	}
	to.zeroTest, to.undoer = to.guard.quickTest(), sync.OnceValue(func() *undoer { return newUndoer(to.guard) })
	b.destinations.Put(mem.TypeID(v), to)
	return to
}

// plan returns the plan of a variety, which is also a unique one if the call refuses repeated keys.
func (to *destination) plan(d *Decoder, variety int) plan {
	if d.flags&RejectDuplicateKeys != 0 {
		variety |= uniquePlan
	}
	p := to.plans[variety&3].Load()
	if p == nil {
		p = to.build(variety, d.flags&Checked != 0)
	}
	return *p
}

func (to *destination) build(variety int, isChecked bool) *plan {
	if p := to.plans[variety|undoablePlan].Load(); p != nil && isChecked {
		return p // a few guards cost less than a second plan
	}
	s := to.site
	if variety&uniquePlan != 0 {
		s = s.WithUniqueKeys()
	}
	s.Undoable = variety&undoablePlan != 0
	p := &newRoot(to.pointer, s).decode
	to.plans[variety].Store(p)
	return p
}

func newRoot(pointer reflect.Type, s site) *root {
	building.Lock()
	defer building.Unlock()
	return &root{pointer: pointer, site: s, decode: PlanAt(s), id: rootCount.Add(1)}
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
