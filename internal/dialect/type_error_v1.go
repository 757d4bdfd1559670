//go:build !(go1.27 && goexperiment.jsonv2)

package dialect

import (
	"encoding/json"
	"reflect"
)

// TypeError returns an UnmarshalTypeError, which in this form has no cause.
func TypeError(value string, t reflect.Type, offset int, _ error) *json.UnmarshalTypeError {
	return &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset)}
}
