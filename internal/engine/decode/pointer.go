package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

func newPointerFunc(t *mem.Type, target typeKey) Func {
	if pointsForever(t.Type) {
		return newNullOnlyFunc(t)
	}
	switch _, shape := target.Resolve(schema.Decoding); {
	case shape.Steps != 0:
	case shape.Form == schema.Time && t.Type.Name() == "":
		return newTypedPointerFunc((*Decoder).time, false)
	case isPlainScalar(target, shape):
		return scalarFuncsOf(target.Type().Kind()).pointer
	}
	return newAllocatingFunc(target.Mem(), FuncFor(target))
}

// isPlainScalar reports whether the typed function for pointers to its kind can serve a target. Without
// package unsafe that function takes only the predeclared type.
func isPlainScalar(target typeKey, shape schema.Shape) bool {
	return shape.Form == schema.Scalar && shape.Steps == 0 && (mem.Unsafe || target.Type().PkgPath() == "")
}

// newAllocatingFunc returns the Func for a pointer to any type. It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func newAllocatingFunc(elem *mem.Type, target Func) Func {
	allocate := elem.Allocator()
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.mayBeNull(i) {
			var done bool
			if i, done = d.nullPointer(i, v); done {
				return i
			}
		}
		p := v.Deref()
		if p.IsNil() {
			p = mem.Target(allocate())
			v.SetPointer(p)
		}
		return target(d, i, p)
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

// newTypedPointerFunc is [newAllocatingFunc] with no reflection. If inChunk is set, T has no pointers
// and is too small to deserve an allocation of its own. A T with a pointer must not go there: the chunk would keep
// alive whatever is later stored through it, and cgo would refuse it.
//
//go:noinline
func newTypedPointerFunc[T any](target typedFunc[T], inChunk bool) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.skipOneSpace(i); d.mayBeNull(i) {
			var done bool
			if i, done = d.nullPointer(i, v); done {
				return i
			}
		}
		p := mem.As[*T](v)
		switch {
		case *p != nil:
		case inChunk:
			*p = &alloc[T](d, i, 1)[0]
			**p = *new(T) // A chunk's memory is not cleared.
		default:
			*p = new(T)
		}
		return target(d, i, *p)
	}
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
