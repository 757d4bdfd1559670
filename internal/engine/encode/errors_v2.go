//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"io"
	"reflect"
	"time"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// Our errors must equal those of encoding/json/v2, so we let that package create them. On an error we
// build a short JSON prefix with the same nesting as our output, such as `{"users":[null`, and write it to
// a real jsontext.Encoder. That encoder then fails with the standard error, and we correct its offset and
// pointer. Each offset i in this file is where a name or a value was to start in the buffer.

// errorEncoder is a jsontext.Encoder that has been brought to the position of an error.
type errorEncoder struct {
	*jsontext.Encoder
	c *v2Call
	// shift turns its offsets into the true ones.
	shift int64
}

func (c *v2Call) isLegacy() bool { return c.settings.Has(schema.LegacyErrors) }

// errorEncoderAt returns the errorEncoder for offset i. It moves the path stack to the last comma,
// so the call must end unless the stack was there already.
//
// Every error starts here. A [CoderEngine] has no use for it, since the standard code will write the value again.
func (c *v2Call) errorEncoderAt(i int) errorEncoder {
	if c.settings.forCoder {
		c.unwind()
	}
	if c.depth.deep != nil && c.depth.deep.scanned < i {
		c.checkNesting(i) // that error would have come first
	}
	c.partialLen = len(bytes.TrimRight(c.storage[:i], ",:"))
	written := countingWriter{io.Discard, c.out.count}
	_ = c.writeSpaced(&written, c.storage[:c.partialLen]) // this only counts, and never fails

	rest := c.storage[c.path.Advance(c.storage[:i]):c.partialLen]
	tokens := jsontext.NewDecoder(bytes.NewBuffer(append(c.path.SyntheticPrefix(), rest...)),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	coder := jsontext.NewEncoder(io.Discard, c.settings.Options)
	for token, err := tokens.ReadToken(); err == nil; token, err = tokens.ReadToken() {
		_ = coder.WriteToken(token) // we have written the same
	}
	return errorEncoder{coder, c, written.count - coder.OutputOffset()}
}

// locate turns the position in an error of s into the true one.
func (s errorEncoder) locate(err error) error {
	return v2err.Move(err, func(offset *int64, pointer *jsontext.Pointer) {
		*offset, *pointer = *offset+s.shift, jsontext.Pointer(s.c.path.Restore(string(*pointer)))
	})
}

// semanticError returns the error for a t that cannot be written next.
func (s errorEncoder) semanticError(t reflect.Type, cause error) *jsonv2.SemanticError {
	// A channel can never be encoded, so its error has the position of the next value.
	position := v2err.Semantic(s.locate(jsonv2.MarshalEncode(s.Encoder, (chan int)(nil), json.ReportErrorsWithLegacySemantics(false))))
	e := v2err.Marshaling(t, cause)
	e.ByteOffset, e.JSONPointer = position.ByteOffset, position.JSONPointer
	return e
}

// tokenError returns the error for writing a token that is not allowed next.
func (s errorEncoder) tokenError(token jsontext.Token) error { return s.locate(s.WriteToken(token)) }

// duplicateError returns the error for writing a name that the object has already.
func (s errorEncoder) duplicateError(name string) *jsontext.SyntacticError {
	position := s.semanticError(nil, nil)
	e := &jsontext.SyntacticError{ByteOffset: position.ByteOffset, JSONPointer: position.JSONPointer.AppendToken(name), Err: jsontext.ErrDuplicateName}
	if s.c.isLegacy() {
		e.ByteOffset++
	}
	return e
}

// failAt ends the call, since a t cannot be written at i. Finding the cause may call the standard package,
// which in a whole build may call us and fail here again, so errorEncoderAt must come first.
func (c *v2Call) failAt(i int, t reflect.Type, cause v2err.Cause) int {
	s := c.errorEncoderAt(i)
	return c.fail(s.semanticError(t, cause()))
}

// newV2ErrorFunc is newErrorFunc for v2.
func newV2ErrorFunc(t reflect.Type, cause v2err.Cause) Func {
	return func(e *Encoder, i int, _ mem.Ref) int { return e.v2Call().failAt(i, t, cause) }
}

func (c *v2Call) invalidUTF8(i int) { c.fail(c.errorEncoderAt(i).tokenError(jsontext.String("\xff"))) }

func (c *v2Call) invalidFloat(i int, f reflect.Value) {
	if i > 0 && c.storage[i-1] == '"' { // the string option has written its opening quote
		i--
	}
	s := c.errorEncoderAt(i)
	if c.isLegacy() {
		c.fail(floatError(f))
	}
	c.fail(s.semanticError(f.Type(), v2err.OfMarshaling(f.Float())))
}

func (c *v2Call) invalidTime(i int, t time.Time) {
	c.fail(method{schema.TimeType, "MarshalJSON"}.wrapError(c.errorEncoderAt(i), v2err.OfMarshaling(t)))
}

func (c *v2Call) cycle(i int, t reflect.Type) { c.failAt(i, t, v2err.Cycle) }

func (c *v2Call) tooDeep(i int) {
	c.depth.deep = nil
	c.fail(c.errorEncoderAt(i).tokenError(jsontext.BeginArray))
}
