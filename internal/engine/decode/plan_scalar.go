package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
)

// scalarFuncs has the typed code for one kind of scalar, and for pointers to it.
type scalarFuncs struct {
	value, pointer Func
	// key is for integers and strings. It takes the type to name in errors.
	key func(d *Decoder, i int, v mem.Ref, t reflect.Type) bool
}

// ScalarFunc returns the plan for a scalar of a kind, whatever its methods.
func ScalarFunc(k reflect.Kind) Func { return scalarFuncsOf(k).value }

// flatPlans must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func flatPlans[T boolOrNumber](value typedFunc[T]) scalarFuncs {
	p := scalarFuncs{value: mem.Func[*Decoder](value)}
	p.pointer = func(d *Decoder, i int, v mem.Ref) int { // the target is too small to deserve an allocation of its own
		pointer := mem.As[*T](v)
		if i = d.skipOneSpace(i); *pointer != nil || d.mayBeNull(i) {
			return Pointer(d, i, pointer, value)
		}
		var zero T
		target := &alloc[T](d, i, 1)[0]
		*pointer, *target = target, zero
		return value(d, i, target)
	}
	return p
}

//go:noinline
func signedPlans[T signedInteger]() scalarFuncs {
	// A generic function is called through a wrapper, which the usual numbers are spared here.
	p := flatPlans(func(d *Decoder, i int, p *T) int {
		i = d.skipOneSpace(i)
		w := d.text.Bytes.U64(i)
		if length := num.ShortLength(w); length != 0 && mem.SizeOf[T]() >= 4 {
			*p = T(num.ShortValue(w, length))
			return i + length
		}
		if n, end := num.ParseUint(d.text.Bytes, i); end != 0 && T(n) >= 0 && uint64(T(n)) == n {
			*p = T(n)
			return end
		}
		return signed(d, i, p)
	})
	p.key = func(d *Decoder, i int, v mem.Ref, t reflect.Type) bool { return intKey(d, i, mem.As[T](v), t) }
	return p
}

func unsignedPlans[T unsignedInteger](value typedFunc[T]) scalarFuncs {
	p := flatPlans(value)
	p.key = func(d *Decoder, i int, v mem.Ref, t reflect.Type) bool { return uintKey(d, i, mem.As[T](v), t) }
	return p
}

func scalarFuncsOf(k reflect.Kind) scalarFuncs {
	switch k {
	case reflect.Bool:
		return flatPlans((*Decoder).Bool)
	case reflect.Int:
		return signedPlans[int]()
	case reflect.Int8:
		return signedPlans[int8]()
	case reflect.Int16:
		return signedPlans[int16]()
	case reflect.Int32:
		return signedPlans[int32]()
	case reflect.Int64:
		return signedPlans[int64]()
	case reflect.Uint:
		return unsignedPlans((*Decoder).Uint)
	case reflect.Uint8:
		return unsignedPlans((*Decoder).Uint8)
	case reflect.Uint16:
		return unsignedPlans((*Decoder).Uint16)
	case reflect.Uint32:
		return unsignedPlans((*Decoder).Uint32)
	case reflect.Uint64:
		return unsignedPlans((*Decoder).Uint64)
	case reflect.Uintptr:
		return unsignedPlans((*Decoder).Uintptr)
	case reflect.Float32:
		return flatPlans((*Decoder).float32)
	case reflect.Float64:
		return flatPlans((*Decoder).Float64)
	}
	return scalarFuncs{
		value: mem.Func[*Decoder]((*Decoder).String), pointer: mem.Func[*Decoder]((*Decoder).StringPointer),
		key: func(d *Decoder, i int, v mem.Ref, _ reflect.Type) bool { return d.String(i, mem.As[string](v)) != 0 },
	}
}
