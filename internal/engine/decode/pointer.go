package decode

import (
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

func newPointerFunc(t *mem.Type, target typeKey) Func {
	if pointsForever(t.Type) {
		return newNullOnlyFunc(t)
	}
	targetType := target.Mem()
	allocate := targetType.Allocator()
	// The commonest targets need no reflection. Package unsafe lets a named type use the memory of its underlying one.
	switch _, shape := target.Resolve(schema.Decoding); {
	case !mem.Unsafe || shape.Steps != 0:
	case shape.Form == schema.Time:
		allocate = func() any { return new(time.Time) }
	case shape.Form == schema.Scalar && target.Type().Kind() == reflect.String:
		allocate = func() any { return new(string) }
	case shape.Form == schema.Scalar:
		allocate = nil
	}
	value := new(lazyFunc)
	lazily(value, target)
	return newAllocatingFunc(targetType, allocate, value)
}

// newAllocatingFunc returns the Func for a pointer to a t. If allocate is nil the target is a number or a boolean, and comes from the
// call's chunk. A target with a pointer must not: the chunk would keep alive whatever is later stored through it, and cgo would refuse it.
//
// It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func newAllocatingFunc(t *mem.Type, allocate func() any, target *lazyFunc) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.mayBeNull(i) {
			var done bool
			if i, done = d.nullPointer(i, v); done {
				return i
			}
		}
		p := v.Deref()
		if !p.IsNil() {
			return target.Load()(d, i, p)
		}
		switch {
		case d.arena != nil:
			p = d.arena.Values(t, 1)
		case allocate != nil:
			p = mem.Target(allocate())
		default:
			word := &alloc[uint64](d, i, 1)[0]
			*word = 0 // A chunk's memory is not cleared.
			p = mem.Target(word)
		}
		v.SetPointer(p)
		return target.Load()(d, i, p)
	}
}

// nullPointer skips space. If the value then starts like null it handles all of it, by making the pointer at v nil or by failing.
func (d *Decoder) nullPointer(i int, v mem.Ref) (next int, done bool) {
	if d.at(i) != 'n' {
		i = d.skipSpace(i)
	}
	switch {
	case d.isNull(i):
		v.SetPointer(mem.Ref{})
		return i + len("null"), true
	case d.at(i) == 'n':
		return d.badSyntax(i, byToken), true
	}
	return i, false
}

// pointsForever reports whether t is a pointer that leads only to more pointers.
func pointsForever(t reflect.Type) bool { return schema.FinalTarget(t).Kind() == reflect.Pointer }

// nilIfQuotedNull makes the pointer nil afterwards, if its value is the string "null". That is what the string option does in the newer encoding/json.
func nilIfQuotedNull(pointer Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		i = d.skipSpace(i)
		isQuotedNull, before := d.text.Bytes.Has8(i, `"null"`), d.errs.count
		i = pointer(d, i, v)
		if isQuotedNull && d.errs.count == before {
			v.SetPointer(mem.Ref{})
		}
		return i
	}
}
