package decode

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// scalarFuncs has the typed functions for one kind of scalar, and for pointers to it.
type scalarFuncs struct{ value, pointer Func }

func funcsOf[T any](value typedFunc[T], inChunk bool) scalarFuncs {
	return scalarFuncs{mem.Func[*Decoder](value), newTypedPointerFunc(value, inChunk)}
}

func scalarFuncsOf(k reflect.Kind) scalarFuncs {
	switch k {
	case reflect.Bool:
		return funcsOf((*Decoder).Bool, true)
	case reflect.Int:
		return funcsOf(newIntegerFunc[int](), true)
	case reflect.Int8:
		return funcsOf(newIntegerFunc[int8](), true)
	case reflect.Int16:
		return funcsOf(newIntegerFunc[int16](), true)
	case reflect.Int32:
		return funcsOf(newIntegerFunc[int32](), true)
	case reflect.Int64:
		return funcsOf(newIntegerFunc[int64](), true)
	case reflect.Uint:
		return funcsOf(newIntegerFunc[uint](), true)
	case reflect.Uint8:
		return funcsOf(newIntegerFunc[uint8](), true)
	case reflect.Uint16:
		return funcsOf(newIntegerFunc[uint16](), true)
	case reflect.Uint32:
		return funcsOf(newIntegerFunc[uint32](), true)
	case reflect.Uint64:
		return funcsOf(newIntegerFunc[uint64](), true)
	case reflect.Uintptr:
		return funcsOf(newIntegerFunc[uintptr](), true)
	case reflect.Float32:
		return funcsOf((*Decoder).float32, true)
	case reflect.Float64:
		return funcsOf((*Decoder).Float64, true)
	}
	return funcsOf((*Decoder).String, false)
}

// ScalarFunc returns the function for a scalar of a kind, whatever its methods.
func ScalarFunc(k reflect.Kind) Func { return scalarFuncsOf(k).value }

// Bool decodes a boolean.
func (d *Decoder) Bool(i int, p *bool) int {
	i = d.skipOneSpace(i)
	switch {
	case d.text.Bytes.Has8(i, "false"):
		*p = false
		return i + len("false")
	case d.text.Bytes.Has8(i, "true"):
		*p = true
		return i + len("true")
	case d.at(i) <= ' ':
		if i = d.skipSpace(i); d.at(i) > ' ' {
			return d.Bool(i, p)
		}
	}
	return d.mismatch(i, p)
}

// parseScalar sets v, a boolean or a number, from text. A number is whatever strconv takes. The error is one of strconv's causes.
func parseScalar(text []byte, v reflect.Value) error {
	switch s := mem.String(text); {
	case v.CanInt():
		n, err := strconv.ParseInt(s, 10, v.Type().Bits())
		return setUnless(err, v.SetInt, n)
	case v.CanUint():
		n, err := strconv.ParseUint(s, 10, v.Type().Bits())
		return setUnless(err, v.SetUint, n)
	case v.CanFloat():
		f, err := strconv.ParseFloat(s, v.Type().Bits())
		return setUnless(err, v.SetFloat, f)
	case s == "true", s == "false":
		v.SetBool(s == "true")
		return nil
	}
	return strconv.ErrSyntax
}

func setUnless[T any](err error, set func(T), value T) error {
	if err == nil {
		set(value)
	}
	return errors.Unwrap(err)
}

// storeText sets the scalar v from text, and reports whether that fits. For a string, text must be a JSON string.
func storeText(text []byte, v reflect.Value) bool {
	if v.Kind() != reflect.String {
		return parseScalar(text, v) == nil
	}
	s, ok := scan.UnquoteString(text)
	if !ok || scan.HasLoneSurrogate(text) {
		return false
	}
	v.SetString(s)
	return true
}
