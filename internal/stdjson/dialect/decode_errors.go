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

// DecodeError describes the first value that did not fit.
type DecodeError struct {
	Problem    Problem
	Start, End int
	// HookStart is what Start was to the decoder of UnmarshalJSONFrom.
	HookStart int
	// Text is the value as written, or see [Problem.IsAboutContent].
	Text string
	// Type is the destination's type, and Declared that type before pointers and
	// interfaces were followed.
	Type, Declared, Embedded reflect.Type
	Cause                    error
	Location                 Location
}

// Location says where a value lies.
type Location struct {
	// Root is the type decoded into, and Keys the keys and indexes as the input spells them.
	Root reflect.Type
	Keys []string
	// Struct is the innermost struct, and Fields the names that the structs declare.
	Struct reflect.Type
	Fields []string
}

var (
	errNotText     = errors.New("JSON value must be string type")
	errNilEmbedded = errors.New("cannot set embedded pointer to unexported struct type")

	// ErrRawNotObject is the cause for a RawMessage, tagged embed, that holds anything else.
	ErrRawNotObject = errors.New("embedded raw value must be a JSON object")
)

// FormatTagError returns the cause for a struct whose named field has the format option.
func FormatTagError(field string) error {
	return fmt.Errorf("Go struct field %s has unsupported `format` tag option", field) //nolint:staticcheck // the words of encoding/json
}

// NumberStops reports whether [NotNumber] ends decoding, for a value that starts with c.
func NumberStops(c byte) bool { return !jsonversion.V2 && c == '"' }

// ToError words the fault as encoding/json does.
func (f *DecodeError) ToError() error {
	kind, offset := kindOf(f.Text), f.End
	if kind == "array" || kind == "object" {
		offset = f.Start + 1
	}
	var cause error
	switch f.Problem {
	case Verbatim:
		return f.Cause
	case FromMethod, FromHook:
		return f.passedOn()
	case BadType:
		cause = f.Cause
	case Unquoted:
		return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal unquoted value into %v", f.Type)
	case BadQuoted:
		if !jsonversion.V2 {
			return fmt.Errorf("json: invalid use of ,string struct tag, trying to unmarshal %q into %v", f.Text, f.Type)
		}
		if f.Type.Kind() == reflect.Bool {
			kind, cause = "string "+f.Text, strconv.ErrSyntax
		} else {
			cause = badInnerString(f.Text)
		}
	case BadQuotedNumber:
		kind, offset = "number "+f.Text, f.End
	case BadNumber:
		kind += " " + f.Text
	case HugeNumber:
		if kind += " " + f.Text; !jsonversion.V2 {
			offset++
		}
	case NotText:
		if cause = errNotText; !jsonversion.V2 {
			f.Type = f.Declared
		}
	case NilInterface:
		if jsonversion.V2 {
			offset = f.Start
		}
	case BadBase64:
		if cause = f.Cause; !jsonversion.V2 {
			return cause
		}
	case NotNumber:
		switch {
		case jsonversion.V2 && kind == "string":
			return TypeError("string "+f.Text, f.Type, 0, strconv.ErrSyntax)
		case jsonversion.V2:
			return TypeError(kind, f.Type, 0, nil)
		case kind == "string":
			return notNumber(f.Text)
		}
	case QuotedNotNumber:
		return notNumber(f.Text)
	case BadKey:
		if kind, offset = "number "+f.Text, f.End; !jsonversion.V2 {
			offset = f.Start + 1
		}
	case NilEmbedded:
		if !jsonversion.V2 {
			return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", f.Embedded)
		}
		offset, cause = f.Start, errNilEmbedded
	}
	return f.Location.amend(TypeError(kind, f.Type, offset, cause))
}

func notNumber(text string) error {
	return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", text)
}

// passedOn returns what becomes of the error of a user's method.
func (f *DecodeError) passedOn() error {
	if isSyntactic(f.Cause) || isSemantic(f.Cause) {
		// encoding/json turns an error of version 2 into one of its own.
		err := Unmarshal([]byte("0"), &returning{f.Cause})
		if e, ok := err.(*json.UnmarshalTypeError); ok && e != nil && e.Struct != "" { //nolint:errorlint // made just now
			e.Struct = f.Location.Root.Name()
		}
		return err
	}
	if e, ok := f.Cause.(*json.UnmarshalTypeError); ok && !jsonversion.V2 { //nolint:errorlint // a wrapped error is not amended
		return f.Location.amend(e)
	}
	return f.Cause
}

type returning struct{ err error }

func (r *returning) UnmarshalJSON([]byte) error { return r.err }

// StopsDecoding reports whether the error of a user's method ends decoding.
func StopsDecoding(err error) bool { return MethodErrorsStop || isSyntactic(err) }

// Relocated returns e, which is about the place at the given keys within the value of the
// fault, as an error about the whole input. It returns nil if e names another place.
func (f *DecodeError) Relocated(e json.UnmarshalTypeError, keys []string) error {
	if e.Field != FieldPath(keys) {
		return nil
	}
	if len(keys) == 0 && len(f.Location.Keys) > 0 && e.Type != nil {
		e.Struct = e.Type.Name() // the hook's call was for the value itself
	}
	e.Field, e.Offset = FieldPath(slices.Concat(f.Location.Keys, keys)), e.Offset+int64(f.Start)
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

// amend puts the place in front of the path that e has already.
func (p Location) amend(e *json.UnmarshalTypeError) error {
	if !jsonversion.V2 {
		if p.Struct != nil {
			if e.Field != "" {
				p.Fields = append(p.Fields, e.Field)
			}
			e.Struct, e.Field = p.Struct.Name(), strings.Join(p.Fields, ".")
		}
		return e
	}
	if len(p.Keys) > 0 {
		e.Struct, e.Field = p.Root.Name(), FieldPath(p.Keys)
	}
	return e
}

// FieldPath returns the Field of the newer form's type error at the given keys and indexes.
func FieldPath(keys []string) string {
	return strings.ReplaceAll(strings.TrimPrefix(pointer(keys), "/"), "/", ".")
}

// pointer returns the JSON Pointer (RFC 6901) for the given keys and indexes.
func pointer(keys []string) string {
	var path strings.Builder
	for _, key := range keys {
		path.WriteString("/" + pointerEscapes.Replace(key))
	}
	return path.String()
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// FromUser returns the error that encoding/json passes on when the named method returns err.
func FromUser(err error, method string) error {
	if jsonversion.V2 && errors.Is(err, errors.ErrUnsupported) {
		return errors.New(method + " method may not return errors.ErrUnsupported")
	}
	return err
}

// AtTop returns what a whole call reports for err. The newer form takes an io.EOF from
// a user's method for the end of its input, which has the given length.
func AtTop(err error, length int) error {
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
