//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package dialect

import (
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// typeError returns an UnmarshalTypeError with its cause.
func typeError(value string, t reflect.Type, offset int, cause error) *json.UnmarshalTypeError {
	return &json.UnmarshalTypeError{Value: value, Type: t, Offset: int64(offset), Err: cause}
}

// NonStringKey returns the error for a map key that is not written as a string. It would
// have been at offset, in the map at path.
func NonStringKey(path []string, offset int) error {
	cause := &jsontext.SyntacticError{
		ByteOffset: int64(offset), JSONPointer: jsontext.Pointer(pointer.Join(path)), Err: jsontext.ErrNonStringName,
	}
	return &json.UnsupportedValueError{Str: cause.Error()}
}

func isSyntactic(err error) bool {
	_, ok := err.(*jsontext.SyntacticError) //nolint:errorlint // encoding/json does not unwrap either
	return ok
}

func isSemantic(err error) bool {
	_, ok := err.(*jsonv2.SemanticError) //nolint:errorlint // likewise
	return ok
}

// failingHook returns a value whose MarshalJSONTo returns err.
func failingHook(err error) any { return &failingMethods{err} }

func (r *failingMethods) MarshalJSONTo(*jsontext.Encoder) error { return r.err }
