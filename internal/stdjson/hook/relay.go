//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
)

// Relay calls a method from within encoding/json/v2, which alone can add options to a coder, guard it
// against Reset, and give an error its position. We hand that package the Relay, whose own method calls
// the user's. If the user's method declines, the Relay stops the call, so that our engine can take the value.
type Relay struct {
	// Legacy is the option ReportErrorsWithLegacySemantics, under which errors are passed on as they are.
	Legacy bool

	to       jsonv2.MarshalerTo
	from     jsonv2.UnmarshalerFrom
	declined bool
	err      error
	// given is what the method's own error said of its position, if it made that error itself.
	given GivenPosition
}

// GivenPosition tells which parts of an error's position come from the method, and not from its coder.
type GivenPosition struct{ Offset, Pointer bool }

var errDeclined = errors.New("declined")

// noChange is a list of options that changes nothing. Given any list, encoding/json/v2 restores the decoder's options
// even after a panic, and with them the flag that forbids resetting the decoder during a method.
var noChange = []jsonv2.Options{jsonv2.JoinOptions()}

// Coder is what a jsontext.Decoder and a jsontext.Encoder have in common.
type Coder interface {
	StackDepth() int
	StackIndex(int) (jsontext.Kind, int64)
	StackPointer() jsontext.Pointer
}

// progress returns the number of open brackets, and of the names and values in the innermost.
func progress(c Coder) (depth int, length int64) {
	depth = c.StackDepth()
	_, length = c.StackIndex(depth)
	return depth, length
}

// Read has u read the next value of d.
func (r *Relay) Read(d *jsontext.Decoder, u jsonv2.UnmarshalerFrom, options ...jsonv2.Options) (declined bool, err error) {
	*r = Relay{Legacy: r.Legacy, from: u}
	if r.Legacy {
		defer func() {
			if r.declined {
				_ = recover() // it is that of [Relay.UnmarshalJSONFrom]
				declined, err = r.result(u, nil)
			}
		}()
		if len(options) == 0 {
			options = noChange
		}
	}
	return r.result(u, jsonv2.UnmarshalDecode(d, r, options...))
}

// ReadDirectly is [Relay.Read] under the legacy option, for a value that is known to be valid. It saves the
// standard package's check of all that value, but adds no options to d and does not guard it against Reset.
func (r *Relay) ReadDirectly(d *jsontext.Decoder, u jsonv2.UnmarshalerFrom) (declined bool, err error) {
	*r = Relay{Legacy: true, from: u}
	return r.result(u, r.read(d))
}

// Write has m write the next value of e.
func (r *Relay) Write(e *jsontext.Encoder, m jsonv2.MarshalerTo, options ...jsonv2.Options) (declined bool, err error) {
	*r = Relay{Legacy: r.Legacy, to: m}
	return r.result(m, jsonv2.MarshalEncode(e, r, options...))
}

// Given tells which parts of the position in the last call's error the method has set.
func (r *Relay) Given() GivenPosition { return r.given }

// result turns the error of encoding/json/v2 into that of the method, and lets go of the user's value.
func (r *Relay) result(method any, err error) (bool, error) {
	own := r.err
	r.to, r.from, r.err = nil, nil, nil
	switch {
	case err == nil || r.declined:
		return r.declined, nil
	case r.Legacy && own != nil:
		return false, own
	}
	if e, ok := err.(*jsonv2.SemanticError); ok && e.GoType == reflect.TypeFor[Relay]() { //nolint:errorlint // only the outermost is positioned
		e.GoType = reflect.TypeOf(method).Elem()
	}
	return false, err
}

// UnmarshalJSONFrom is for encoding/json/v2 to call.
func (r *Relay) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	err := r.read(d)
	if r.Legacy && r.declined {
		// Whatever we return, the standard package would move past the value, which has yet to be decoded.
		panic(errDeclined)
	}
	return err
}

func (r *Relay) read(d *jsontext.Decoder) error {
	depth, length := progress(d)
	err := r.record(d, depth, length, r.from.UnmarshalJSONFrom(d))
	for r.Legacy && r.err != nil { // decoding goes on after the value
		if now, read := progress(d); now < depth || now == depth && read > length {
			break
		}
		if _, err := d.ReadToken(); err != nil {
			r.err = err
			break
		}
	}
	return err
}

// MarshalJSONTo is for encoding/json/v2 to call.
func (r *Relay) MarshalJSONTo(e *jsontext.Encoder) error {
	depth, length := progress(e)
	return r.record(e, depth, length, r.to.MarshalJSONTo(e))
}

// record notes the outcome of a method that found its coder at the given depth and length. It returns the error for encoding/json/v2.
func (r *Relay) record(c Coder, depth int, length int64, err error) error {
	now, count := progress(c)
	r.declined, r.err = outcome(err, now-depth, count-length)
	if r.declined {
		return errDeclined
	}
	if e, ok := r.err.(*jsonv2.SemanticError); ok && e != nil && (isUserMade(e) || !isFromCoder(c, now-depth, e.JSONPointer)) { //nolint:errorlint // as above
		r.given = GivenPosition{e.ByteOffset != 0, e.JSONPointer != ""}
	}
	if r.err != nil && !errors.Is(err, errors.ErrUnsupported) && !r.Legacy {
		return err // encoding/json/v2 checks the outcome again, with its own error values
	}
	return r.err
}

// isFromCoder reports whether a pointer could be from a coder that has failed within the given number of a method's
// brackets. If not, its error is from a call with another coder.
func isFromCoder(c Coder, opened int, pointer jsontext.Pointer) bool {
	if opened == 0 {
		return len(pointer) <= len(c.StackPointer()) || c.StackDepth() > 0
	}
	return c.StackPointer().Parent().Contains(pointer)
}

// isUserMade reports whether e was made outside encoding/json/v2, and so has only exported fields set.
func isUserMade(e *jsonv2.SemanticError) bool {
	rest := *e
	rest.ByteOffset, rest.JSONPointer, rest.JSONKind, rest.JSONValue, rest.GoType, rest.Err = 0, "", 0, nil, nil, nil
	return reflect.ValueOf(rest).IsZero()
}

// These have the texts of errors that encoding/json does not export.
var (
	errNotOneValue  = errors.New("must read or write exactly one value")
	errDeclinedLate = errors.New("unsupported calls must not read or write any tokens")
)

// outcome checks that a method has either handled exactly one value or declined without touching the coder.
// It takes the method's error, the number of brackets that it left open, and the number of values that it began.
func outcome(err error, depth int, values int64) (declined bool, _ error) {
	switch {
	case err == nil && (depth != 0 || values != 1):
		return false, errNotOneValue
	case err == nil || !errors.Is(err, errors.ErrUnsupported):
		return false, err
	case depth != 0 || values != 0:
		return false, errDeclinedLate
	}
	return true, nil
}
