//go:build !((go1.27 && goexperiment.jsonv2) || go1.28)

package dialect

import (
	"encoding/json"
	"reflect"
)

// typeError returns an UnmarshalTypeError, which has no cause before Go 1.27.
func typeError(value string, t reflect.Type, offset int, _ error) *json.UnmarshalTypeError {
	return &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset)}
}

// NonStringKey returns the error for a map key that is not written as a string.
func NonStringKey([]string, int) error { return DraftError("a map key that is no string") }

func isSyntactic(error) bool { return false }
func isSemantic(error) bool  { return false }
func failingHook(error) any  { return failingJSON{} }
