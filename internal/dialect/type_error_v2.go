//go:build go1.27 && goexperiment.jsonv2

package dialect

import (
	"encoding/json"
	"reflect"
)

// TypeError returns an UnmarshalTypeError with its cause.
func TypeError(value string, t reflect.Type, offset int, cause error) *json.UnmarshalTypeError {
	return &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset), Err: cause}
}
