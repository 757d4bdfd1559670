package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// A text that is one short scalar is not worth a Decoder. Many an UnmarshalJSON, as that of a time, starts by decoding one.
// Each function here stores the usual form of its kind, and reports false for all other input.

// loneScalarFunc returns the function for a destination, or nil.
func loneScalarFunc(t reflect.Type, shape schema.Shape) func(data []byte, v mem.Ref) bool {
	if t == anyType.Type && shape.Form == schema.Interface && shape.Steps == 0 {
		return loneAny
	}
	if shape.Form != schema.Scalar || shape.Steps != 0 {
		return nil
	}
	switch t.Kind() {
	case reflect.String:
		return loneString
	case reflect.Bool:
		return loneBool
	case reflect.Int:
		return loneInteger[int]
	case reflect.Int32:
		return loneInteger[int32]
	case reflect.Int64:
		return loneInteger[int64]
	case reflect.Uint64:
		return loneInteger[uint64]
	case reflect.Float64:
		return loneFloat
	}
	return nil
}

// loneAny leaves numbers to a Decoder, since flags choose their type.
func loneAny(data []byte, v mem.Ref) bool {
	p := mem.As[any](v)
	switch {
	case *p != nil: // It may hold a pointer to decode through.
		return false
	case isLoneString(data):
		*p = string(data[1 : len(data)-1])
	case isLoneBool(data):
		*p = data[0] == 't'
	}
	return *p != nil
}

func isLoneString(data []byte) bool {
	const longest = 64
	n := len(data)
	return n >= len(`""`) && n <= longest && data[0] == '"' && data[n-1] == '"' && scan.IsPlain(mem.String(data[1:n-1]))
}

func isLoneBool(data []byte) bool { return string(data) == "true" || string(data) == "false" }

func loneString(data []byte, v mem.Ref) bool {
	ok := isLoneString(data)
	if ok {
		*mem.As[string](v) = string(data[1 : len(data)-1])
	}
	return ok
}

func loneBool(data []byte, v mem.Ref) bool {
	ok := isLoneBool(data)
	if ok {
		*mem.As[bool](v) = data[0] == 't'
	}
	return ok
}

// paddedNumber has room for the longest number that is usual, and for the zeros that package num reads after it.
type paddedNumber [24 + num.MaxLen]byte

func (p *paddedNumber) load(data []byte) mem.Bytes {
	copy(p[:len(p)-num.MaxLen], data)
	return mem.View(p[:])
}

func loneInteger[T integer](data []byte, v mem.Ref) bool {
	n, end := num.ParseInt(new(paddedNumber).load(data), 0)
	ok := end != 0 && end == len(data) && int64(T(n)) == n && (T(n) < 0) == (data[0] == '-')
	if ok {
		*mem.As[T](v) = T(n)
	}
	return ok
}

func loneFloat(data []byte, v mem.Ref) bool {
	f, end := num.ParseFloat(new(paddedNumber).load(data), 0)
	ok := end != 0 && end == len(data)
	if ok {
		*mem.As[float64](v) = f
	}
	return ok
}
