//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding/json/jsontext"
	"reflect"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// refusesText reports whether s is not UTF-8, and that is an error.
func (c *v2Call) refusesText(s string) bool {
	return c.validator.RejectInvalidUTF8 && !utf8.ValidString(s)
}

// newV2QuotedFunc is newQuotedFunc with the check of a string's UTF-8, which the first quoting would otherwise hide.
func newV2QuotedFunc(t *mem.Type) Func {
	if t.Kind() != reflect.String {
		return newQuotedFunc(t)
	}
	quoted := newQuotedFunc(mem.TypeOf(reflect.TypeFor[string]()))
	return func(e *Encoder, i int, v mem.Ref) int {
		if c := e.v2Call(); c.refusesText(*mem.As[string](v)) {
			return c.failAt(i, t.Type, func() error { return &jsontext.SyntacticError{Err: v2err.InvalidUTF8()} })
		}
		return quoted(e, i, v)
	}
}
