package typeinfo

import (
	"reflect"
	"sync"
)

// building guards every [Funcs]. Functions are built under one lock and published whole, so that no
// goroutine meets a recursive one half-made. Building runs no user code.
var building sync.Mutex

// Build runs build, which may use any [Funcs].
func Build(build func()) {
	building.Lock()
	defer building.Unlock()
	build()
}

// TryBuild is [Build], but does nothing while another call has the lock.
func TryBuild(build func()) {
	if building.TryLock() {
		defer building.Unlock()
		build()
	}
}

// Funcs holds the functions that one engine has built, or has begun to build.
type Funcs[F any] struct {
	all map[TypeKey]*entry[F]
	// Structs has the function of each struct before those of its fields are built, so that a field can refer to it.
	Structs map[TypeKey]F
}

type entry[F any] struct {
	f      F
	isDone bool
}

// Get returns the function for tk, and has build make it the first time. Where a type contains
// itself, indirect must return a function that calls *f, which is filled in later.
func (c *Funcs[F]) Get(tk TypeKey, build func(TypeKey) F, indirect func(f *F) F) F {
	if c.all == nil {
		c.all, c.Structs = map[TypeKey]*entry[F]{}, map[TypeKey]F{}
	}
	switch e := c.all[tk]; {
	case e == nil:
	case e.isDone:
		return e.f
	case tk.Type().Name() != "" && tk.Type().Kind() != reflect.Struct:
		// Every other cycle passes through a struct. Building again ends there, and saves the indirect call.
		return indirect(&e.f)
	}
	e := new(entry[F])
	c.all[tk] = e
	e.f, e.isDone = build(tk), true
	return e.f
}
