//go:build !goexperiment.jsonv2

package dialect

import (
	"encoding/json"
	"reflect"
)

// V2 reports whether encoding/json is built on encoding/json/v2.
const V2 = false

// InvalidUTF8 is what is written for each byte of a string that is not UTF-8.
const InvalidUTF8 = `\ufffd`

// TypeError returns an UnmarshalTypeError, which in this form has no cause.
func TypeError(value string, t reflect.Type, offset int, _ error) *json.UnmarshalTypeError {
	return &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset)}
}
