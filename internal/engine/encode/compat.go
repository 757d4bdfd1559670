package encode

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file serves the packages that keep the behaviour of easyjson and ffjson.

// RunFunc is [Run] for a function that writes one value at offset 0.
func RunFunc(e *Encoder, flags Flags, value func(*Encoder) int) (out []byte, err error) {
	e.configure(flags)
	defer e.catch(&err)
	return e.output(value(e)), nil
}

// FlagsOf returns the flags of the call.
func FlagsOf(e *Encoder) Flags { return e.flags }

// Fail ends the call with err.
func Fail(e *Encoder, err error) int { return e.fail(err) }

// Checked writes the JSON that a method of v gave, and fails if it is not valid.
func Checked(e *Encoder, i int, out []byte, v any, method string) int {
	if !scan.Valid(out) {
		return e.fail(fmt.Errorf("json: error calling %s for type %v: %w", method, reflect.TypeOf(v), dialect.SyntaxError(out)))
	}
	return e.trusted(i, out)
}
