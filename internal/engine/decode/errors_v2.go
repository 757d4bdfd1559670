//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"bytes"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"errors"
	"io"
	"math"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// Each of these records an error and returns the offset to go on at, which is the text's end unless
// the legacy option lets decoding continue.

func (c *v2Call) isLegacy() bool { return c.options.Has(schema.LegacyErrors) }

// wantsError reports whether an error that is not fatal would be kept, and so is worth building.
func (c *v2Call) wantsError() bool { return c.err == nil }

// report records err, which is nil if it was not wanted.
func (c *v2Call) report(err error, next int) int {
	c.errs.count++
	switch {
	case c.state != running:
	case !c.isLegacy() || err != nil && (v2err.Syntactic(err) != nil || v2err.IsIO(err)):
		c.err, c.state = err, stopped
	case c.err == nil:
		c.err = err
		return next
	default:
		return next
	}
	return c.text.Len
}

// offsetOf returns the offset in the whole input at which a function that was given i has failed.
func (c *v2Call) offsetOf(i int) int64 {
	if c.misplacedAt >= 0 {
		return c.misplacedAt
	}
	return c.windowAt + int64(i)
}

// syntaxError is for bad syntax in the token or value at i.
func (c *v2Call) syntaxError(i int, how readAs) int {
	if c.state != running {
		return c.text.Len
	}
	offset := c.offsetOf(i)
	if c.hasCoder() {
		c.catchUp(c.lastWhole)
		c.catchUpTo(int(offset))
		follower := c.position.follower
		return c.report(follower.syntaxError(follower.InputOffset()-follower.shift, how), c.text.Len)
	}
	if c.position.follows {
		c.follow()
		return c.report(c.position.follower.syntaxError(c.tokenBefore(offset), how), c.text.Len)
	}
	s, std := &c.source, c.newStdDecoder(offset, math.MaxInt64)
	end := max(c.tokenBefore(offset), c.position.pathAt)
	err := std.syntaxError(end, how)
	needsMore := errors.Is(err, io.ErrUnexpectedEOF) || len(bytes.TrimLeft(s.from(offset), delimiters)) == 0
	if s.err != io.EOF && (s.err != nil || needsMore) { //nolint:errorlint // as readers are told to return it
		// This comes second, since a decoder that moves its buffer can garble the names in a pointer.
		std.Reset(&sourceReader{c.position.path.SyntheticPrefix(), s, c.position.pathAt}, c.options.Options)
		err = std.syntaxError(end, how)
	}
	return c.report(err, c.text.Len)
}

// syntaxError returns the first error in what follows the token that ends at our given offset.
func (std stdDecoder) syntaxError(end int64, how readAs) error {
	err := std.readTo(end)
	if err == nil && how == byValue {
		_, err = std.ReadValue()
	}
	for err == nil {
		_, err = std.ReadToken()
	}
	return std.locate(std.unexpected(err))
}

// unexpected returns err, but for the end of the input, which is then that of a missing value.
func (std stdDecoder) unexpected(err error) error {
	if err != io.EOF { //nolint:errorlint // only EOF itself is taken so
		return err
	}
	return &jsontext.SyntacticError{ByteOffset: std.InputOffset() + int64(len(std.UnreadBuffer())), Err: io.ErrUnexpectedEOF}
}

// duplicateKey is for the name at i, which its object has had before.
func (c *v2Call) duplicateKey(i int) int {
	return c.duplicateKeyAt(c.windowAt+int64(i), c.windowAt+int64(scan.StringEnd(c.text.Bytes.Slice(0, c.text.Len), i)))
}

// duplicateKeyAt is [v2Call.duplicateKey], given the key's offsets in the whole input.
func (c *v2Call) duplicateKeyAt(start, end int64) int {
	std, err := c.stdDecoderAt(start, end)
	if err == nil {
		err = &jsontext.SyntacticError{ByteOffset: start + std.shift, JSONPointer: std.StackPointer(), Err: jsontext.ErrDuplicateName}
	}
	return c.report(std.locate(err), c.text.Len)
}

// errorAfter returns the error for a token or value, from start to end, that does not fit a t.
func (c *v2Call) errorAfter(start, end int, t reflect.Type, cause error) *jsonv2.SemanticError {
	std, _ := c.stdDecoderAt(c.windowAt+int64(start), c.windowAt+int64(end)) // we have checked that far
	e := v2err.Unmarshaling(t, cause)
	e.JSONKind, e.JSONPointer = jsontext.Value{c.at(start)}.Kind(), std.StackPointer()
	switch {
	case !c.isLegacy():
	case scan.IsOpener(c.at(start)):
		start++
	default:
		start = end
	}
	e.ByteOffset = c.windowAt + int64(start) + std.shift
	return v2err.Semantic(std.locate(e))
}

// typeError is for a token or value, from start to end, that does not fit a t.
func (c *v2Call) typeError(start, end int, t reflect.Type, cause v2err.Cause) int {
	if !c.wantsError() {
		return c.report(nil, end)
	}
	return c.report(c.errorAfter(start, end, t, cause()), end)
}

// typeErrorWithValue is [v2Call.typeError] for an error that quotes the value.
func (c *v2Call) typeErrorWithValue(start, end int, t reflect.Type, cause error) int {
	if !c.wantsError() {
		return c.report(nil, end)
	}
	e := c.errorAfter(start, end, t, cause)
	e.JSONValue = bytes.Clone(c.text.Bytes.Slice(start, end-start))
	return c.report(e, end)
}

// wrongKind is for a value, at exactly i, of a kind that a t does not take.
func (c *v2Call) wrongKind(i int, t reflect.Type, how readAs, cause v2err.Cause) int {
	if how == byToken && scan.IsOpener(c.at(i)) && c.depthLeft > 0 {
		c.typeError(i, i+1, t, cause)
		return c.skipIfGoingOn(i)
	}
	start, end := c.wholeValue(i, how)
	if end == 0 {
		return c.text.Len
	}
	return c.typeError(start, end, t, cause)
}

// typeErrorBefore is for a t that takes no value at all, and so is refused before the one at i is read.
func (c *v2Call) typeErrorBefore(i int, t reflect.Type, cause v2err.Cause) int {
	if !c.wantsError() {
		c.report(nil, i)
		return c.skipIfGoingOn(i)
	}
	i = c.skipSpace(i)
	offset := c.offsetOf(i)
	std, _ := c.stdDecoderAt(offset, c.tokenBefore(offset)) // we have checked that far
	if c.hasCoder() {
		std.PeekKind() // The original does, and that decides where the error of an enclosing method is placed.
	}
	e := v2err.Unmarshaling(t, cause())
	if c.isLegacy() {
		e.JSONKind = jsontext.Value{c.at(i)}.Kind()
	}
	rest := c.source.from(offset)
	for ; len(bytes.TrimLeft(rest, delimiters)) == 0 && c.source.err == nil && len(rest) < windowSize; rest = c.source.from(offset) {
		c.source.read()
	}
	e.ByteOffset = offset + int64(len(rest)-len(bytes.TrimLeft(rest, delimiters))) + std.shift
	e.JSONPointer = v2err.NextPointer(std)
	c.report(std.locate(e), i)
	return c.skipIfGoingOn(i)
}

func (c *v2Call) skipIfGoingOn(i int) int {
	if c.state != running {
		return c.text.Len
	}
	return c.skip(i)
}

// wrongLength displaces any error of the array's elements, as the standard package does.
func (c *v2Call) wrongLength(i, n int, t reflect.Type, hadError bool) int {
	if c.options.Has(schema.ArrayFromAnyLength) {
		return i
	}
	if !hadError {
		c.err = nil
	}
	if n < t.Len() {
		return c.typeError(i-1, i, t, v2err.TooFewElements)
	}
	return c.typeError(i-1, i, t, v2err.TooManyElements)
}
