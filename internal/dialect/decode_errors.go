package dialect

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"
)

// Problem is a way in which valid JSON fails to fit its destination.
type Problem uint8

// The problems.
const (
	Verbatim     Problem = iota // Cause is the error, as it is
	FromMethod                  // Cause came from a user's method
	Nested                      // Cause is a type error whose path starts at this value
	WrongKind                   // for example, a string for an int
	BadNumber                   // out of range, or not an integer
	HugeNumber                  // too large for the float64 of an interface
	NotText                     // not a string, for UnmarshalText
	NilInterface                // no concrete type to decode into
	BadBase64                   // Cause says why
	NotNumber                   // no number, even in quotes, for a json.Number
	BadKey                      // Text is no integer of the key's type
	NilEmbedded                 // behind a nil pointer to an unexported struct, which is Embedded
)

// Fault describes the first value that did not fit.
type Fault struct {
	Problem    Problem
	Start, End int
	// Text is the value as written, or the unquoted key.
	Text string
	// Type is the destination's type, and Declared that type before pointers and
	// interfaces were followed.
	Type, Declared, Embedded reflect.Type
	Cause                    error
	Place                    Place
}

// Place says where a value lies.
type Place struct {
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
)

// NumberStops reports whether [NotNumber] ends decoding, for a value that starts with c.
func NumberStops(c byte) bool { return !V2 && c == '"' }

// Err words the fault as encoding/json does.
func (f *Fault) Err() error {
	kind, offset := kindOf(f.Text), f.End
	if kind == "array" || kind == "object" {
		offset = f.Start + 1
	}
	var cause error
	switch f.Problem {
	case Verbatim:
		return f.Cause
	case FromMethod, Nested:
		if e, ok := f.Cause.(*json.UnmarshalTypeError); ok && (!V2 || f.Problem == Nested) { //nolint:errorlint // a wrapped error is not amended
			return f.Place.amend(e)
		}
		return f.Cause
	case BadNumber:
		kind += " " + f.Text
	case HugeNumber:
		if kind += " " + f.Text; !V2 {
			offset++
		}
	case NotText:
		if cause = errNotText; !V2 {
			f.Type = f.Declared
		}
	case NilInterface:
		if V2 {
			offset = f.Start
		}
	case BadBase64:
		if cause = f.Cause; !V2 {
			return cause
		}
	case NotNumber:
		switch {
		case V2 && kind == "string":
			return TypeError("string "+f.Text, f.Type, 0, strconv.ErrSyntax)
		case V2:
			return TypeError(kind, f.Type, 0, nil)
		case kind == "string":
			return fmt.Errorf("json: invalid number literal, trying to unmarshal %q into Number", f.Text)
		}
	case BadKey:
		if kind, offset = "number "+f.Text, f.End; !V2 {
			offset = f.Start + 1
		}
	case NilEmbedded:
		if !V2 {
			return fmt.Errorf("json: cannot set embedded pointer to unexported struct: %v", f.Embedded)
		}
		offset, cause = f.Start, errNilEmbedded
	}
	return f.Place.amend(TypeError(kind, f.Type, offset, cause))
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
func (p Place) amend(e *json.UnmarshalTypeError) error {
	if !V2 {
		if p.Struct != nil {
			if e.Field != "" {
				p.Fields = append(p.Fields, e.Field)
			}
			e.Struct, e.Field = p.Struct.Name(), strings.Join(p.Fields, ".")
		}
		return e
	}
	// Here a path within the value, if any, starts with its dot.
	if path := joinPath(p.Keys, ".") + e.Field; path != "" {
		e.Struct, e.Field = p.Root.Name(), path[1:]
	}
	return e
}

// joinPath puts the separator before each key, which it escapes as in a JSON pointer.
func joinPath(keys []string, separator string) string {
	var path strings.Builder
	escape := strings.NewReplacer("~", "~0", "/", "~1")
	for _, key := range keys {
		path.WriteString(separator + escape.Replace(key))
	}
	return path.String()
}

// FromUser returns the error that encoding/json passes on when the named method returns err.
func FromUser(err error, method string) error {
	if V2 && errors.Is(err, errors.ErrUnsupported) {
		return errors.New(method + " method may not return errors.ErrUnsupported")
	}
	return err
}

// AtTop returns what a whole call reports for err. The newer form takes an io.EOF from
// a user's method for the end of its input, which has the given length.
func AtTop(err error, length int) error {
	if V2 && err == io.EOF { //nolint:errorlint // only EOF itself is taken so
		return Shifted(SyntaxError(nil), int64(length))
	}
	return err
}

// BelowTop undoes [AtTop], for a call that decoded valid JSON on behalf of another.
func BelowTop(err error, length int) error {
	if e, ok := err.(*json.SyntaxError); ok && V2 && reflect.DeepEqual(e, AtTop(io.EOF, length)) { //nolint:errorlint // as in AtTop
		return io.EOF
	}
	return err
}

// SyntaxError returns encoding/json's error for data, which is not valid JSON.
func SyntaxError(data []byte) error {
	if err := json.Unmarshal(data, new(discard)); err != nil {
		return err
	}
	return errors.New("json: input changed while it was being decoded")
}

type discard struct{}

func (*discard) UnmarshalJSON([]byte) error { return nil }
