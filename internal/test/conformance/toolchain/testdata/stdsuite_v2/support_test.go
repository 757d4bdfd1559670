package json

// This file has substitutes, built on the public API, for the internals that the standard tests mention.

import (
	"encoding/json/jsontext"
	impl "encoding/json/v2"
	"errors"
	"go/token"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Unlike the import above, this one is never pointed at the package under test.
import std "encoding/json/v2"

// The other functions are forwarded by variables, which cannot be generic.

func GetOption[T any](o Options, f func(T) Options) (T, bool) { return impl.GetOption(o, f) }

func MarshalFunc[T any](f func(T) ([]byte, error)) *Marshalers { return impl.MarshalFunc(f) }

func UnmarshalFunc[T any](f func([]byte, T) error) *Unmarshalers { return impl.UnmarshalFunc(f) }

func MarshalToFunc[T any](f func(*jsontext.Encoder, T) error) *Marshalers {
	return impl.MarshalToFunc(f)
}

func UnmarshalFromFunc[T any](f func(*jsontext.Decoder, T) error) *Unmarshalers {
	return impl.UnmarshalFromFunc(f)
}

type isZeroer interface{ IsZero() bool }

// unavailable replaces an option that no caller can make.
type unavailable struct{ Options }

// available returns opts, or skips a test that needs what no caller can make.
func available(t *testing.T, opts []Options) []Options {
	if slices.Contains(opts, Options(unavailable{})) {
		t.SkipNow()
	}
	return opts
}

type coder interface {
	StackDepth() int
	StackIndex(int) (jsontext.Kind, int64)
}

func innermostLength(c coder) int64 {
	_, length := c.StackIndex(c.StackDepth())
	return length
}

// wantSemanticError is a type to which the tests can add their methods.
type wantSemanticError struct{ SemanticError }

// newWantSemanticError starts from a real failure, since nothing else sets the unexported action.
func newWantSemanticError(action string, cause error) *wantSemanticError {
	_, err := std.Marshal(make(chan int))
	if action == "unmarshal" {
		err = std.Unmarshal([]byte("0"), new(chan int))
	}
	want := &wantSemanticError{*err.(*SemanticError)}
	want.ByteOffset, want.JSONPointer, want.JSONKind, want.JSONValue, want.GoType = 0, "", 0, nil, nil
	want.Err = cause
	return want
}

// A copy of this error would not do, since SemanticError chooses its message by comparing with the original.
var errAmbiguousName = errors.Unwrap(std.Unmarshal([]byte(`{"id":0}`), new(struct{ ID, Id int }), std.MatchCaseInsensitiveNames(true)))

var sentinels = []error{
	std.ErrUnknownName, jsontext.ErrDuplicateName, jsontext.ErrNonStringName, io.EOF, io.ErrUnexpectedEOF,
	strconv.ErrSyntax, strconv.ErrRange, errors.ErrUnsupported, errSomeError,
}

// deepEqual is reflect.DeepEqual, except that errors are compared by what a caller
// can see: message, sentinels, and the type and fields if those are exported.
func deepEqual(got, want any) bool {
	x, okx := got.(error)
	y, oky := want.(error)
	if !okx || !oky {
		return reflect.DeepEqual(got, want)
	}
	if w, ok := y.(*wantSemanticError); ok {
		y = &w.SemanticError
	}
	differs := func(sentinel error) bool { return errors.Is(x, sentinel) != errors.Is(y, sentinel) }
	if x.Error() != y.Error() || slices.ContainsFunc(sentinels, differs) {
		return false
	}
	u, v := reflect.Indirect(reflect.ValueOf(x)), reflect.Indirect(reflect.ValueOf(y))
	if !isPublic(v.Type()) {
		return !isPublic(u.Type())
	}
	if reflect.TypeOf(x) != reflect.TypeOf(y) {
		return false
	}
	if u.Kind() == reflect.Struct {
		for i := range u.NumField() {
			if u.Field(i).CanInterface() && !deepEqual(u.Field(i).Interface(), v.Field(i).Interface()) {
				return false
			}
		}
	}
	return true
}

func isPublic(t reflect.Type) bool {
	return token.IsExported(t.Name()) && !strings.Contains(t.PkgPath(), "internal")
}

// hasCause is errors.Is for an unexported target, of which the tests have only a copy.
func hasCause(err, target error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if err.Error() == target.Error() {
			return true
		}
	}
	return false
}
