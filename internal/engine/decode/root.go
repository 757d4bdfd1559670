package decode

import (
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// root describes one type of pointer that calls decode into.
type root struct {
	pointer reflect.Type
	key     typeKey
	// decode is nil in a [destination], which has several functions.
	decode Func
	// id tells it from other roots, and keeps none of them alive.
	id uint32
	// errorType is where the path of an error starts, once there has been one.
	errorType atomic.Pointer[pathType]
}

// rootCount is the id of the latest root.
var rootCount atomic.Uint32

// destination is the root of the calls that follow encoding/json.
type destination struct {
	root
	guard    guard
	zeroTest mem.ZeroTest // the guard's quick test
	undoer   func() *undoer
	// funcs has one for each combination of checks. They are built when they are needed, since most programs need only one.
	funcs [(undoableFunc | uniqueFunc) + 1]atomic.Pointer[Func]
	// callsNoMethods reports whether decoding runs no code of the user's, and so may be tried and undone unseen.
	callsNoMethods func() bool
	// delegates says that decoding only calls UnmarshalJSON.
	delegates bool
	// isMap says that the value is decoded as one, with no method or other rule.
	isMap bool
	// loneScalar is set for some scalars. See lone_scalar.go.
	loneScalar func(data []byte, v mem.Ref) bool
	// recentLen is the length of a recent value that was long. See [Engine.Parse].
	recentLen atomic.Int64
}

// The checks that a destination's function can have. The last two can be combined.
const (
	plainFunc    = 0
	undoableFunc = 1
	uniqueFunc   = 2
)

var standardRoots, generatedRoots mem.TypeCache[root]

// destinationFor returns the destination for v's type, or nil if v is no pointer.
func (engine *Engine) destinationFor(v any) *destination {
	if to, ok := engine.destinations.Get(mem.TypeID(v)).(*destination); ok {
		return to
	}
	t := reflect.TypeOf(v)
	if t == nil || t.Kind() != reflect.Pointer {
		return nil
	}
	tk := typeinfo.RootKey(engine.config, t.Elem(), schema.TargetUse(typeinfo.SchemaType(t)))
	shape := tk.Shape(schema.Decoding)
	to := &destination{
		root:           root{pointer: t, key: tk, id: rootCount.Add(1)},
		guard:          newGuard(tk, mem.FieldOffset{}),
		callsNoMethods: sync.OnceValue(func() bool { return engine.callsNoMethods(t, map[reflect.Type]bool{}) }),
		delegates:      t.Name() == "" && shape.Form == schema.JSONMethod,
		loneScalar:     loneScalarFunc(t.Elem(), shape),
		isMap:          shape.Form == schema.Map && shape.Steps == 0,
	}
	to.zeroTest, to.undoer = to.guard.quickTest(), sync.OnceValue(func() *undoer { return newUndoer(to.guard) })
	engine.destinations.Put(mem.TypeID(v), to)
	return to
}

// decodeFunc returns the function with the given checks, which also finds repeated keys if the call refuses those.
func (to *destination) decodeFunc(d *Decoder, checks int) Func {
	if d.flags&RejectDuplicateKeys != 0 {
		checks |= uniqueFunc
	}
	p := to.funcs[checks&3].Load()
	if p == nil {
		p = to.build(checks, d.mode&Checked != 0)
	}
	return *p
}

func (to *destination) build(checks int, isChecked bool) *Func {
	if p := to.funcs[checks|undoableFunc].Load(); p != nil && isChecked {
		return p // a few guards cost less than a second function
	}
	tk := to.key
	if checks&uniqueFunc != 0 {
		tk = tk.WithUniqueKeys()
	}
	tk.Undoable = checks&undoableFunc != 0
	p := &newRoot(to.pointer, tk).decode
	to.funcs[checks].Store(p)
	return p
}

func newRoot(pointer reflect.Type, tk typeKey) *root {
	r := &root{pointer: pointer, key: tk, id: rootCount.Add(1)}
	typeinfo.Build(func() { r.decode = FuncFor(tk) })
	return r
}

// rootFor returns the root for what p points to. The function at gives the key for its type.
func rootFor(cache *mem.TypeCache[root], p any, at func(reflect.Type, schema.Use) typeKey) *root {
	r := cache.Get(mem.TypeID(p))
	if r == nil {
		r = newRoot(reflect.TypeOf(p), at(reflect.TypeOf(p).Elem(), 0))
		cache.Put(mem.TypeID(p), r)
	}
	return r
}

// Value decodes into what p points to, by the function for a field of that type.
func (d *Decoder) Value(i int, p any) int {
	return rootFor(&standardRoots, p, typeinfo.StandardKey).decode(d, i, mem.Target(p))
}
