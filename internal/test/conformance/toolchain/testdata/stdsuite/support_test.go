package json

// This file has substitutes, built on the public API, for the internals that the standard tests mention.

import (
	"errors"
	"reflect"
)

const startDetectingCyclesAfter = 1000

var errUnexpectedEnd = errors.New("unexpected end of JSON input")

type scanner struct{}

func checkValid(in []byte, _ ...*scanner) error {
	err := Unmarshal(in, new(RawMessage))
	if Valid(in) != (err == nil) {
		return errors.New("Valid and Unmarshal disagree")
	}
	return err
}

// wantSyntaxError replaces SyntaxError literals, whose message is unexported.
type wantSyntaxError struct {
	msg    string
	Offset int64
}

func (e *wantSyntaxError) Error() string { return e.msg }

// typeError replaces unkeyed literals, which break if the type has more fields.
func typeError(value string, t reflect.Type, offset int64, name, field string) error {
	return &UnmarshalTypeError{Value: value, Type: t, Offset: offset, Struct: name, Field: field}
}

// deepEqual is reflect.DeepEqual, except that errors are compared by what a
// caller can see: type, message and exported fields.
func deepEqual(a, b any) bool {
	x, okx := a.(error)
	y, oky := b.(error)
	if !okx || !oky {
		return reflect.DeepEqual(a, b)
	}
	u, v := visible(x), visible(y)
	if u.Type() != v.Type() || x.Error() != y.Error() {
		return false
	}
	if u, v = reflect.Indirect(u), reflect.Indirect(v); u.Kind() == reflect.Struct {
		for i := range u.NumField() {
			if u.Field(i).CanInterface() && !deepEqual(u.Field(i).Interface(), v.Field(i).Interface()) {
				return false
			}
		}
	}
	return true
}

func visible(err error) reflect.Value {
	if s, ok := err.(*SyntaxError); ok {
		err = &wantSyntaxError{s.Error(), s.Offset}
	}
	return reflect.ValueOf(err)
}
