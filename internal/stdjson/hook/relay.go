//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package hook

import (
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"reflect"
)

// Relay calls a method from within encoding/json/v2, which alone can lay options over a coder,
// guard it against Reset, and give an error its place. A method that declines comes back to us.
type Relay struct {
	// Legacy is the option ReportErrorsWithLegacySemantics, under which errors are passed on as they are.
	Legacy bool

	to       jsonv2.MarshalerTo
	from     jsonv2.UnmarshalerFrom
	declined bool
	err      error
	// given is what the method's own error said of its place, if it made that error itself.
	given Given
}

// Given tells which parts of an error's place come from the method, and not from its coder.
type Given struct{ Offset, Pointer bool }

var errDeclined = errors.New("declined")

// noChange is a list of options that changes nothing. Given any list, encoding/json/v2 restores the decoder's options
// even after a panic, and with them the mark that forbids resetting the decoder during a method.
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
// standard package's check of all that value, but lays no options over d and does not guard it against Reset.
func (r *Relay) ReadDirectly(d *jsontext.Decoder, u jsonv2.UnmarshalerFrom) (declined bool, err error) {
	*r = Relay{Legacy: true, from: u}
	return r.result(u, r.read(d))
}

// Write has m write the next value of e.
func (r *Relay) Write(e *jsontext.Encoder, m jsonv2.MarshalerTo, options ...jsonv2.Options) (declined bool, err error) {
	*r = Relay{Legacy: r.Legacy, to: m}
	return r.result(m, jsonv2.MarshalEncode(e, r, options...))
}

// Given is about the error of the last call.
func (r *Relay) Given() Given { return r.given }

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
	err := r.judge(d, depth, length, r.from.UnmarshalJSONFrom(d))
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
	return r.judge(e, depth, length, r.to.MarshalJSONTo(e))
}

// judge takes the result of a method that found its coder at the given depth and length.
func (r *Relay) judge(c Coder, depth int, length int64, err error) error {
	now, count := progress(c)
	if r.declined, r.err = outcome(err, now-depth, count-length); r.declined {
		return errDeclined
	}
	if e, ok := r.err.(*jsonv2.SemanticError); ok && e != nil && (isLiteral(e) || !isAt(c, now-depth, e.JSONPointer)) { //nolint:errorlint // as above
		r.given = Given{e.ByteOffset != 0, e.JSONPointer != ""}
	}
	if r.err != nil && !errors.Is(err, errors.ErrUnsupported) && !r.Legacy {
		return err // encoding/json/v2 judges it again, and has the sentinels
	}
	return r.err
}

// isAt reports whether a pointer could be from a coder that has failed within the given number of a method's
// brackets. If not, its error is from a call with another coder.
func isAt(c Coder, opened int, pointer jsontext.Pointer) bool {
	if opened == 0 {
		return len(pointer) <= len(c.StackPointer()) || c.StackDepth() > 0
	}
	return c.StackPointer().Parent().Contains(pointer)
}

// isLiteral reports whether e was made outside encoding/json/v2, and so has only exported fields set.
func isLiteral(e *jsonv2.SemanticError) bool {
	rest := *e
	rest.ByteOffset, rest.JSONPointer, rest.JSONKind, rest.JSONValue, rest.GoType, rest.Err = 0, "", 0, nil, nil, nil
	return reflect.ValueOf(rest).IsZero()
}
