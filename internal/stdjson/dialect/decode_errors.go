package dialect

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/pointer"
)

// Problem is a way in which valid JSON fails to fit its destination.
type Problem uint8

// The problems.
const (
	Verbatim     Problem = iota // Cause is the error, as it is
	FromMethod                  // Cause came from a user's method
	FromHook                    // Cause came from UnmarshalJSONFrom
	WrongKind                   // for example, a string for an int
	BadNumber                   // out of range, or not an integer
	HugeNumber                  // too large for the float64 of an interface
	NotText                     // not a string, for UnmarshalText
	NilInterface                // no concrete type to decode into
	BadBase64                   // Cause says why
	NotNumber                   // no number, even in quotes, for a json.Number
	BadKey                      // the key holds no number of the key's type
	NilEmbedded                 // behind a nil pointer to an unexported struct, which is Embedded
	BadType                     // Type itself is unfit, and Cause says why

	// Under the string option.
	Unquoted        // the value is no string
	BadQuoted       // the string holds no value of the right kind
	BadQuotedNumber // the string holds no number that fits, or no number at all
	QuotedNotNumber // the string holds a string, which holds no number for a json.Number
)

// IsAboutContent reports whether [DecodeError.Text] is to be what a string holds.
func (p Problem) IsAboutContent(rules Decoding) bool {
	return p == BadKey || p == BadQuotedNumber || p == QuotedNotNumber || p == BadQuoted && !rules.isOnV2()
}

// DecodeError records the first value that did not fit its destination. [DecodeError.ToError] builds the real error.
type DecodeError struct {
	Problem Problem
	// Start and End are the value's offsets in the input.
	Start, End int
	// HookStart is the value's offset for the jsontext.Decoder that UnmarshalJSONFrom was given.
	HookStart int
	// Text is the value as written, or the content of a string if [Problem.IsAboutContent].
	Text string
	// Type is the destination's type, and Declared that type before pointers and interfaces were followed.
	// Embedded is the struct of [NilEmbedded].
	Type, Declared, Embedded reflect.Type
	Cause                    error
	Location                 Location
}

// Location says where a value lies.
type Location struct {
	// For the implementation built on v2: the type decoded into, and the keys and indexes as the input spells them.
	Root reflect.Type
	Keys []string
	// For the original implementation: the innermost struct, and the keys as the structs declare them.
	Struct reflect.Type
	Fields []string
}

var (
	errNotText     = errors.New("JSON value must be string type")
	errNilEmbedded = errors.New("cannot set embedded pointer to unexported struct type")

	// ErrRawNotObject is the cause for a RawMessage, tagged embed, that holds anything else.
	ErrRawNotObject = errors.New("embedded raw value must be a JSON object")
)

// ToError returns the error that this toolchain's encoding/json gives for the value.
func (d *DecodeError) ToError() error {
	switch {
	case d.Problem == Verbatim:
		return d.Cause
	case jsonversion.V2:
		return d.errorOnV2()
	}
	err := d.OriginalError()
	if e, ok := err.(*json.UnmarshalTypeError); ok { //nolint:errorlint // a wrapped error is left as it is
		return d.Location.addTo(e)
	}
	return err
}

// describe returns what a type error calls the value, and the offset that it gives.
func (d *DecodeError) describe() (kind string, offset int) {
	switch kind = kindOf(d.Text); {
	case d.Problem == BadNumber, d.Problem == HugeNumber, d.Problem == BadQuotedNumber, d.Problem == BadKey:
		return "number " + d.Text, d.End
	case kind == "array", kind == "object":
		return kind, d.Start + 1
	}
	return kind, d.End
}

// OriginalError returns the error that the original encoding/json gives for the value, before it adds the location.
func (d *DecodeError) OriginalError() error {
	const badOption = "json: invalid use of ,string struct tag, trying to unmarshal "
	kind, offset := d.describe()
	switch d.Problem {
	case Verbatim, FromMethod, BadBase64:
		return d.Cause
	case Unquoted:
		return fmt.Errorf(badOption+"unquoted value into %v", d.Type)
	case BadQuoted:
		return fmt.Errorf(badOption+"%q into %v", d.Text, d.Type)
	case NilEmbedded:
		return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", d.Embedded)
	case NotNumber, QuotedNotNumber:
		if kind == "string" || d.Problem == QuotedNotNumber {
			return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", d.Text)
		}
	case NotText:
		return typeError(kind, d.Declared, offset, nil)
	case HugeNumber:
		offset++
	case BadKey:
		offset = d.Start + 1
	}
	return typeError(kind, d.Type, offset, nil)
}

// errorOnV2 returns the error that the implementation built on v2 gives for the value.
func (d *DecodeError) errorOnV2() error {
	kind, offset := d.describe()
	var cause error
	switch d.Problem {
	case FromMethod, FromHook:
		return d.methodError()
	case BadType, BadBase64:
		cause = d.Cause
	case BadQuoted:
		if d.Type.Kind() == reflect.Bool {
			kind, cause = "string "+d.Text, strconv.ErrSyntax
		} else {
			cause = badInnerString(d.Text)
		}
	case NotText:
		cause = errNotText
	case NilInterface:
		offset = d.Start
	case NotNumber: // These errors have no location.
		if kind == "string" {
			return typeError("string "+d.Text, d.Type, 0, strconv.ErrSyntax)
		}
		return typeError(kind, d.Type, 0, nil)
	case NilEmbedded:
		offset, cause = d.Start, errNilEmbedded
	}
	return d.Location.addTo(typeError(kind, d.Type, offset, cause))
}

// methodError returns what the implementation built on v2 makes of the error of a user's method.
func (d *DecodeError) methodError() error {
	if isSyntactic(d.Cause) || isSemantic(d.Cause) {
		// encoding/json turns an error of version 2 into one of its own.
		err := Unmarshal([]byte("0"), &failingMethods{d.Cause})
		if e, ok := err.(*json.UnmarshalTypeError); ok && e != nil && e.Struct != "" { //nolint:errorlint // made just now
			e.Struct = d.Location.Root.Name()
		}
		return err
	}
	return d.Cause
}

type failingMethods struct{ err error }

func (r *failingMethods) UnmarshalJSON([]byte) error { return r.err }

// Relocated turns e, an error at the given keys within d's value, into one about the whole input. It returns nil if e
// is about another place.
func (d *DecodeError) Relocated(e json.UnmarshalTypeError, keys []string) error {
	if e.Field != FieldPath(keys) {
		return nil
	}
	if len(keys) == 0 && len(d.Location.Keys) > 0 && e.Type != nil {
		e.Struct = e.Type.Name() // the hook's call was for the value itself
	}
	e.Field, e.Offset = FieldPath(slices.Concat(d.Location.Keys, keys)), e.Offset+int64(d.Start)
	return &e
}

// badInnerString returns the syntax error in the string that the JSON string quoted holds.
func badInnerString(quoted string) error {
	var holder struct {
		S string `json:",string"`
	}
	return errors.Unwrap(Unmarshal([]byte(`{"S":`+quoted+`}`), &holder))
}

func kindOf(text string) string {
	switch cmp.Or(text, " ")[0] {
	case '"':
		return "string"
	case '[':
		return "array"
	case '{':
		return "object"
	case 't', 'f':
		return "bool"
	case 'n':
		return "null"
	}
	return "number"
}

// addTo puts the location in front of the path that e has already.
func (l Location) addTo(e *json.UnmarshalTypeError) error {
	if !jsonversion.V2 {
		if l.Struct != nil {
			if e.Field != "" {
				l.Fields = append(l.Fields, e.Field)
			}
			e.Struct, e.Field = l.Struct.Name(), strings.Join(l.Fields, ".")
		}
		return e
	}
	if len(l.Keys) > 0 {
		e.Struct, e.Field = l.Root.Name(), FieldPath(l.Keys)
	}
	return e
}

// FieldPath returns UnmarshalTypeError.Field as the implementation built on v2 spells it, for the given keys and
// indexes.
func FieldPath(keys []string) string {
	return strings.ReplaceAll(strings.TrimPrefix(pointer.Join(keys), "/"), "/", ".")
}

// MethodError returns the error that encoding/json passes on when the named method returns err.
func MethodError(err error, method string) error {
	if jsonversion.V2 && errors.Is(err, errors.ErrUnsupported) {
		return errors.New(method + " method may not return errors.ErrUnsupported")
	}
	return err
}

// CallError returns the error that a whole call reports for err. The implementation built on v2 mistakes an io.EOF from a
// user's method for the end of its input, which has the given length.
func CallError(err error, length int) error {
	if jsonversion.V2 && err == io.EOF { //nolint:errorlint // only EOF itself is taken so
		return Shifted(SyntaxError(nil), int64(length))
	}
	return err
}

// NeedsLocation reports whether [DecodeError.ToError] may look at more than the problem and its cause.
func (d *DecodeError) NeedsLocation() bool {
	_, isTypeError := d.Cause.(*json.UnmarshalTypeError) //nolint:errorlint // a wrapped error is left as it is
	return d.Problem != FromMethod || isTypeError || isSyntactic(d.Cause) || isSemantic(d.Cause)
}
