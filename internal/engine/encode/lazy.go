package encode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/typeinfo"
	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// lazyFunc holds the Func for the target of a pointer, or for the elements of a slice. That of a struct is built when
// the first value needs it. Most values reach few of the types that their root can hold, and what is built stays live.
type lazyFunc = mem.AtomicFunc[Func]

// lazily makes f encode by what build returns for tk. It must be called within [typeinfo.Build].
func lazily(f *lazyFunc, tk typeKey, build func(typeKey) Func) {
	if tk.Type().Kind() != reflect.Struct {
		f.Store(build(tk))
		return
	}
	f.Store(func(e *Encoder, i int, v mem.Ref) int {
		typeinfo.Build(func() { f.Store(build(tk)) })
		return f.Load()(e, i, v)
	})
}
