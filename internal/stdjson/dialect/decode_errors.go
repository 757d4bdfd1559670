package dialect

import (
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
func (p Problem) IsAboutContent() bool {
	return p == BadKey || p == BadQuotedNumber || p == QuotedNotNumber || p == BadQuoted && !jsonversion.V2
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

// NumberStops reports whether [NotNumber] ends decoding, for a value that starts with c.
func NumberStops(c byte) bool { return !jsonversion.V2 && c == '"' }

// ToError returns the error that this toolchain's encoding/json gives for the value.
func (d *DecodeError) ToError() error {
	kind, offset := kindOf(d.Text), d.End
	if kind == "array" || kind == "object" {
		offset = d.Start + 1
	}
	var cause error
	switch d.Problem {
	case Verbatim:
		return d.Cause
	case FromMethod, FromHook:
		return d.methodError()
	case BadType:
		cause = d.Cause
	case Unquoted:
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", d.Type)
	case BadQuoted:
		if !jsonversion.V2 {
			return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", d.Text, d.Type)
		}
		if d.Type.Kind() == reflect.Bool {
			kind, cause = "string "+d.Text, strconv.ErrSyntax
		} else {
			cause = badInnerString(d.Text)
		}
	case BadQuotedNumber:
		kind, offset = "number "+d.Text, d.End
	case BadNumber:
		kind += " " + d.Text
	case HugeNumber:
		kind += " " + d.Text
		if !jsonversion.V2 {
			offset++
		}
	case NotText:
		cause = errNotText
		if !jsonversion.V2 {
			d.Type = d.Declared
		}
	case NilInterface:
		if jsonversion.V2 {
			offset = d.Start
		}
	case BadBase64:
		if !jsonversion.V2 {
			return d.Cause
		}
		cause = d.Cause
	case NotNumber: // v2 gives these errors no location
		switch {
		case jsonversion.V2 && kind == "string":
			return typeError("string "+d.Text, d.Type, 0, strconv.ErrSyntax)
		case jsonversion.V2:
			return typeError(kind, d.Type, 0, nil)
		case kind == "string":
			return notNumber(d.Text)
		}
	case QuotedNotNumber:
		return notNumber(d.Text)
	case BadKey:
		kind, offset = "number "+d.Text, d.End
		if !jsonversion.V2 {
			offset = d.Start + 1
		}
	case NilEmbedded:
		if !jsonversion.V2 {
			return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", d.Embedded)
		}
		offset, cause = d.Start, errNilEmbedded
	}
	return d.Location.addTo(typeError(kind, d.Type, offset, cause))
}

func notNumber(text string) error {
	return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", text)
}

// methodError returns what encoding/json makes of the error of a user's method.
func (d *DecodeError) methodError() error {
	if isSyntactic(d.Cause) || isSemantic(d.Cause) {
		// encoding/json turns an error of version 2 into one of its own.
		err := Unmarshal([]byte("0"), &failingMethods{d.Cause})
		if e, ok := err.(*json.UnmarshalTypeError); ok && e != nil && e.Struct != "" { //nolint:errorlint // made just now
			e.Struct = d.Location.Root.Name()
		}
		return err
	}
	if e, ok := d.Cause.(*json.UnmarshalTypeError); ok && !jsonversion.V2 { //nolint:errorlint // a wrapped error is left as it is
		return d.Location.addTo(e)
	}
	return d.Cause
}

type failingMethods struct{ err error }

func (r *failingMethods) UnmarshalJSON([]byte) error { return r.err }

// StopsDecoding reports whether the error of a user's method ends decoding.
func StopsDecoding(err error) bool { return MethodErrorsStop || isSyntactic(err) }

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
	switch (text + " ")[0] {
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

// SyntaxError returns encoding/json's error for data, which is not valid JSON.
func SyntaxError(data []byte) error {
	if err := Unmarshal(data, new(discard)); err != nil {
		return err
	}
	return errors.New("json: input changed while it was being decoded")
}

type discard struct{}

func (*discard) UnmarshalJSON([]byte) error { return nil }
