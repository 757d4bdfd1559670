package decode

import (
	"errors"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// ScalarFunc returns the function for a scalar of a kind, whatever its methods.
func ScalarFunc(k reflect.Kind) Func {
	switch k {
	case reflect.Bool:
		return mem.Func[*Decoder]((*Decoder).Bool)
	case reflect.Int:
		return mem.Func[*Decoder](newIntegerFunc[int]())
	case reflect.Int8:
		return mem.Func[*Decoder](newIntegerFunc[int8]())
	case reflect.Int16:
		return mem.Func[*Decoder](newIntegerFunc[int16]())
	case reflect.Int32:
		return mem.Func[*Decoder](newIntegerFunc[int32]())
	case reflect.Int64:
		return mem.Func[*Decoder](newIntegerFunc[int64]())
	case reflect.Uint:
		return mem.Func[*Decoder](newIntegerFunc[uint]())
	case reflect.Uint8:
		return mem.Func[*Decoder](newIntegerFunc[uint8]())
	case reflect.Uint16:
		return mem.Func[*Decoder](newIntegerFunc[uint16]())
	case reflect.Uint32:
		return mem.Func[*Decoder](newIntegerFunc[uint32]())
	case reflect.Uint64:
		return mem.Func[*Decoder](newIntegerFunc[uint64]())
	case reflect.Uintptr:
		return mem.Func[*Decoder](newIntegerFunc[uintptr]())
	case reflect.Float32:
		return mem.Func[*Decoder]((*Decoder).float32)
	case reflect.Float64:
		return mem.Func[*Decoder]((*Decoder).Float64)
	}
	return mem.Func[*Decoder]((*Decoder).String)
}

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
