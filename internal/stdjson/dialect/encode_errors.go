package dialect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// MarshalerError returns the error for a marshaling method of t that failed.
func MarshalerError(t reflect.Type, method string, err error) error {
	// The method's name is in an unexported field, so start from a real error.
	var sample any = failingJSON{}
	switch method {
	case "MarshalText":
		sample = failingText{}
	case "AppendText":
		sample = failingAppend{}
	}
	e := new(*sampleErrors.GetOrPut(mem.TypeID(sample), func() any { return marshalerErrorOf(sample) }).(*json.MarshalerError))
	if jsonversion.V2 && t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface {
		t = reflect.PointerTo(t)
	}
	e.Type, e.Err = t, err
	return e
}

// sampleErrors has the *json.MarshalerError for each type of sample.
var sampleErrors mem.Cache

func marshalerErrorOf(v any) *json.MarshalerError {
	e := new(json.MarshalerError)
	if _, err := Marshal(v); !errors.As(err, &e) {
		e.Err = errors.New("output changed while it was being checked")
	}
	return e
}

type (
	failingJSON   struct{}
	failingText   struct{}
	failingAppend struct{}
)

var errSample = errors.New("sample")

func (failingJSON) MarshalJSON() ([]byte, error)        { return nil, errSample }
func (failingText) MarshalText() ([]byte, error)        { return nil, errSample }
func (failingAppend) AppendText([]byte) ([]byte, error) { return nil, errSample }

// BadOutput returns the syntax error in out, which a MarshalJSON method returned
// for the given offset and depth of the whole output.
func BadOutput(out []byte, offset, depth int) error {
	var v any = append(json.RawMessage{}, out...)
	if !jsonversion.V2 {
		return marshalerErrorOf(v).Err
	}
	for range depth {
		v = []any{v}
	}
	return Shifted(marshalerErrorOf(v).Err, int64(offset-depth))
}

// TooDeep returns the error for output whose bracket at offset nests beyond limit.
func TooDeep(offset, limit int) error {
	var v any
	for range limit + 1 {
		v = []any{v}
	}
	_, err := Marshal(v)
	return Shifted(err, int64(offset-limit))
}

// Shifted adds to the offset of a syntax error. It returns any other error as it is.
func Shifted(err error, by int64) error {
	if e, ok := err.(*json.SyntaxError); ok { //nolint:errorlint // a wrapped error is about other text
		moved := *e
		moved.Offset += by
		return &moved
	}
	return err
}

// HookError returns the error for a failed MarshalJSONTo method of the pointer type t. The method's output began at
// offset.
func HookError(t reflect.Type, err error, offset int) error {
	e := marshalerErrorOf(failingHook(err))
	e.Type = t
	if isSyntactic(err) {
		e.Err = Shifted(e.Err, int64(offset))
	}
	return e
}

// EmbeddedRawError returns the error for raw, in a field tagged embed, which is no JSON object.
func EmbeddedRawError(raw json.RawMessage) error {
	if jsonversion.Draft {
		return ErrRawNotObject
	}
	return EncodeError(struct {
		Members json.RawMessage `json:",embed"`
	}{raw})
}

// KeyError returns the error for a map key whose method failed. The original implementation names the map's type,
// which m points to, and the other the key's.
func KeyError(m, key reflect.Type, method string, err error) error {
	if jsonversion.V2 {
		return MarshalerError(cmp.Or(key, reflect.TypeFor[any]()), method, MethodError(err, method))
	}
	return fmt.Errorf("json: encoding error for type %q: %q", m.Elem().String(), err.Error())
}

// CycleError returns the error for a pointer, slice or map that contains itself.
func CycleError(v reflect.Value) error {
	e := &json.UnsupportedValueError{Str: "encountered a cycle via " + v.Type().String()}
	if !jsonversion.V2 {
		e.Value = v
	}
	return e
}

// EncodeError returns encoding/json's error for v, a value without user methods that it cannot encode.
func EncodeError(v any) error {
	if _, err := Marshal(v); err != nil {
		return err
	}
	return errors.New("json: value changed while it was being encoded")
}
