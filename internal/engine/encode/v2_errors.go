//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding/json"
	"encoding/json/jsontext"
	"io"
	"reflect"

	jsonv2 "encoding/json/v2"

	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// Errors are worded with a stand-in: a real jsontext.Encoder that has been brought to the same place
// by a skeleton of the output. Each offset here is where a name or a value was to start in the buffer.

// standIn is such an encoder.
type standIn struct {
	*jsontext.Encoder
	c *v2Call
	// shift turns its offsets into the true ones.
	shift int64
}

func (c *v2Call) isLegacy() bool { return c.rules.Has(schema.LegacyErrors) }

// standInAt moves the trail to the last comma, so the call must end unless it was there already.
func (c *v2Call) standInAt(i int) standIn {
	if c.deep != nil && c.deep.scanned < i {
		c.track(i) // that error would have come first
	}
	c.kept = len(bytes.TrimRight(c.storage[:i], ",:"))
	written := countingWriter{io.Discard, c.out.count}
	_ = c.send(c.storage[:c.kept], &written) // that writer never fails

	rest := c.storage[c.trail.Advance(c.storage[:i]):c.kept]
	tokens := jsontext.NewDecoder(bytes.NewBuffer(append(c.trail.SyntheticPrefix(), rest...)),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	coder := jsontext.NewEncoder(io.Discard, c.rules.Options)
	for token, err := tokens.ReadToken(); err == nil; token, err = tokens.ReadToken() {
		_ = coder.WriteToken(token) // we have written the same
	}
	return standIn{coder, c, written.count - coder.OutputOffset()}
}

// locate turns the place of an error of the stand-in into the true one.
func (s standIn) locate(err error) error {
	return v2err.Move(err, func(offset *int64, pointer *jsontext.Pointer) {
		*offset, *pointer = *offset+s.shift, jsontext.Pointer(s.c.trail.Restore(string(*pointer)))
	})
}

// before returns the error for a t that cannot be written next.
func (s standIn) before(t reflect.Type, cause error) *jsonv2.SemanticError {
	place := v2err.Semantic(s.locate(jsonv2.MarshalEncode(s.Encoder, (chan int)(nil), json.ReportErrorsWithLegacySemantics(false))))
	e := v2err.Marshaling(t, cause)
	e.ByteOffset, e.JSONPointer = place.ByteOffset, place.JSONPointer
	return e
}

// refusal returns the error for writing a token that does not fit.
func (s standIn) refusal(token jsontext.Token) error { return s.locate(s.WriteToken(token)) }

// repeated returns the error for writing a name that the object has already.
func (s standIn) repeated(name string) *jsontext.SyntacticError {
	place := s.before(nil, nil)
	e := &jsontext.SyntacticError{ByteOffset: place.ByteOffset, JSONPointer: place.JSONPointer.AppendToken(name), Err: jsontext.ErrDuplicateName}
	if s.c.isLegacy() {
		e.ByteOffset++
	}
	return e
}

// refuse ends the call, since a t cannot be written at i.
func (c *v2Call) refuse(i int, t reflect.Type, cause error) int {
	return c.fail(c.standInAt(i).before(t, cause))
}

func (c *v2Call) badText(i int) { c.fail(c.standInAt(i).refusal(jsontext.String("\xff"))) }

func (c *v2Call) cycle(i int, t reflect.Type) { c.refuse(i, t, v2err.Cycle()) }

func (c *v2Call) tooDeep(i int) {
	c.deep = nil
	c.fail(c.standInAt(i).refusal(jsontext.BeginArray))
}

// method is one of a type's marshalers.
type method struct {
	of   reflect.Type
	name string
}

// blame returns the error for a method that has failed, or has given what cannot be written.
func (m method) blame(s standIn, cause error) error {
	if !s.c.isLegacy() {
		return s.before(m.of, cause)
	}
	if cause = v2err.LegacySyntax(cause); m.name == "MarshalJSONTo" {
		return dialect.HookError(reflect.PointerTo(m.of), cause, 0)
	}
	return dialect.MarshalerError(m.of, m.name, cause)
}
