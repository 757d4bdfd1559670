// Package stream implements json.Decoder, which reads JSON values and tokens from an io.Reader.
//
// The two implementations of encoding/json differ in when their Decoders consume input and in which
// errors are sticky, and users can observe both. The file eager.go follows the original one, and lazy.go
// follows the one that is built on encoding/json/v2. A constant chooses between them.
package stream

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Decoder is the state of a json.Decoder. It is ready once Reader is set.
type Decoder struct {
	Reader io.Reader
	Flags  decode.Flags
	// Engine is nil for the standard engine.
	Engine *decode.Engine
	Mode   decode.Mode

	buffer
	grammar   scan.Scanner // knows the open brackets, and what may come next
	stickyErr error        // is returned by every later call
	refusal   error        // is that of a value that scanValue has decoded, until Decode returns it

	recentLen int          // the length of recent values, for decode.PrefixLen
	boxes     decode.Boxes // allocates the strings and numbers that Token returns

	skipping bool // Skip is running
	gaps     gaps

	valueBytes int64 // see eager.go
	peeked     peek  // see lazy.go
}

// PublicDecoder is embedded in json.Decoder. It has no exported field or method, since those would be public too.
type PublicDecoder struct{ state Decoder }

func (p *PublicDecoder) embedded() *PublicDecoder { return p }

// State returns the fields of p.
func State(p *PublicDecoder) *Decoder { return &p.state }

// StateOf is [State] for a *json.Decoder, whose embedded field only package json can name.
func StateOf(public interface{ embedded() *PublicDecoder }) *Decoder { return State(public.embedded()) }

// Decode reads the next value into v.
func (d *Decoder) Decode(v any) (err error) {
	d.ReadErr = nil // as in encoding/json, each call tries the reader again
	switch {
	case d.stickyErr != nil:
		err = d.stickyErr
	case dialect.SeparatorsGoWithTokens:
		err = d.decodeLazily(v)
	default:
		err = d.decodeEagerly(v)
	}
	if d.refusal != nil {
		err, d.refusal = d.refusal, nil
	}
	if d.Engine != nil && d.stickyErr != nil && !d.skipping {
		err = d.placeStickyError()
	}
	d.release()
	return err
}

// placeStickyError has a Codec add the place to a syntax error in the next value.
func (d *Decoder) placeStickyError() error {
	if _, isSyntax := d.stickyErr.(*json.SyntaxError); isSyntax { //nolint:errorlint // the reader's error may wrap one
		value := d.Unread()
		if i := scan.SkipSpace(value, 0); i < len(value) && value[i] == d.grammar.Separator() {
			value = value[i+1:]
		}
		d.stickyErr = d.Engine.PlaceRefusal(d.stickyErr, value)
	}
	return d.stickyErr
}

// Token returns the next token.
func (d *Decoder) Token() (json.Token, error) {
	if token, ok := d.fastToken(); ok {
		return token, nil
	}
	return d.slowToken()
}

func (d *Decoder) slowToken() (json.Token, error) {
	defer d.release()
	d.ReadErr = nil
	if dialect.SeparatorsGoWithTokens {
		return d.tokenLazily()
	}
	return d.tokenEagerly()
}

// More reports whether the current array or object has another element.
func (d *Decoder) More() bool {
	defer d.release()
	d.ReadErr = nil
	if dialect.SeparatorsGoWithTokens {
		return d.moreLazily()
	}
	c, err := d.peekByte()
	// The original encoding/json drops an error here. An unclosed comment may hide values, so the next call must report it.
	_, isUnclosed := err.(UnclosedComment) //nolint:errorlint // it is never wrapped
	return err == nil && !scan.IsCloser(c) || isUnclosed
}

// InputOffset returns the position in the stream after the last token.
func (d *Decoder) InputOffset() int64 { return d.Offset() + int64(d.peekedBytes()) }

// Buffered returns what has been read but not yet decoded.
func (d *Decoder) Buffered() io.Reader {
	// Asking for the method, and not for a lenientReader, keeps that type out of programs that have none.
	if r, ok := d.Reader.(interface{ readAhead() []byte }); ok {
		return bytes.NewReader(slices.Concat(d.Unread(), r.readAhead()))
	}
	d.exposed = true
	return bytes.NewReader(d.Unread())
}

// skipSpace returns the index of the first unread byte from the given index on that is not space.
// It reads as much as that takes, and reports false if the input ends or fails first.
func (d *Decoder) skipSpace(from int) (int, bool) {
	for i := from; ; {
		if i = scan.SkipSpace(d.Unread(), i); i < len(d.Unread()) {
			return i, true
		}
		if d.skipping && i-from > maxStepped {
			i -= d.drop(from, i-from-1)
		}
		if !d.fill() {
			return i, false
		}
	}
}

// decoded is the status of a value that scanValue has decoded on the way to finding its end.
const decoded = scan.Invalid + 1

// scanValue reads until the value at index start of the unread bytes is whole or proves invalid. The value
// lies within depth brackets. If v is not nil, scanValue may try to decode into it at once, which saves a pass.
func (d *Decoder) scanValue(start, depth int, v any) (end int, status scan.Status) {
	s := scan.Scanner{MaxDepth: scan.MaxDepth - depth}
	mayDecode := v != nil && d.Flags&decode.ZeroCopy == 0
	for end = start; ; {
		if text := d.probablyWhole(start, mayDecode); text != nil {
			if n := d.tryPrefix(text, start, depth, v); n != 0 {
				d.recentLen = decode.UpdateRecentLen(d.recentLen, n)
				return start + n, decoded
			}
			mayDecode = false
		}
		if end == start && d.outgrewRead(start, s.MaxDepth) && d.fill() {
			continue
		}
		if end, status = s.Scan(d.Unread(), end, false); status != scan.More {
			return end, status
		}
		if d.skipping {
			end -= d.drop(start, s.Condense(d.Unread()[start:end]))
		}
		if !d.fill() {
			return s.Scan(d.Unread(), end, d.AtEOF())
		}
	}
}

// tryPrefix calls [decode.Engine.TryPrefix] for the text at index start of the unread bytes.
func (d *Decoder) tryPrefix(text []byte, start, depth int, v any) (end int) {
	var refusal *error
	if start == 0 || dialect.SeparatorsGoWithTokens { // Otherwise an error's offset would count the space before the value.
		refusal = &d.refusal
	}
	return cmp.Or(d.Engine, decode.StandardEngine).TryPrefix(text, v, d.Flags, d.Mode|decode.Transient, depth, nil, refusal)
}

// outgrewRead reports whether the value at start surely goes on past a short read that filled the buffer.
// The buffer then doubles, so it costs less to check the value again from its start than to resume.
func (d *Decoder) outgrewRead(start, depthLeft int) bool {
	const short = 2048
	return d.stdLen == d.stdCap && d.stdLen <= short && scan.Unfinished(d.Unread()[start:], depthLeft)
}

// probablyWhole returns unread bytes from start on that are likely to hold a whole array or object, or nil.
func (d *Decoder) probablyWhole(start int, wanted bool) []byte {
	text := d.Unread()[start:]
	switch n := decode.PrefixLen(d.recentLen); {
	case !wanted || len(text) == 0:
	case d.recentLen > 0 && len(text) >= n:
		return scan.WholeCharacters(text[:n])
	case d.stdLen < d.stdCap && lastBeforeLineEnd(text) == text[0]+2: // a closing bracket is two past its partner
		// The last read took all that there was, and that ends with the right bracket.
		return text
	}
	return nil
}

// lastBeforeLineEnd returns the last byte of text, which is not empty, or the one before a final line end.
func lastBeforeLineEnd(text []byte) byte {
	i := len(text) - 1
	if i > 0 && text[i] == '\n' {
		i--
	}
	if i > 0 && text[i] == '\r' {
		i--
	}
	return text[i]
}

// unmarshal consumes the unread bytes up to end, and decodes the valid value that they have from start on.
func (d *Decoder) unmarshal(start, end int, v any) error {
	value := d.Unread()[start:end]
	d.Pos += end
	d.recentLen = decode.UpdateRecentLen(d.recentLen, len(value))
	if d.skipping {
		return nil
	}
	d.activeDecodes++
	engine := cmp.Or(d.Engine, decode.StandardEngine)
	err := UnmarshalBuffered(engine, value, v, d.Flags, d.Mode|decode.Checked, nil)
	d.activeDecodes--
	return engine.PlaceRefusal(err, value)
}

// replay has encoding/json create the error of a call that has failed. A standard Decoder is brought to
// the same state by a synthetic prefix, and is then given text and after that readErr.
func (d *Decoder) replay(call dialect.Call, text []byte, readErr error) error {
	prefix, tokens := d.grammar.SyntheticPrefix(), 0
	for _, token := range []string{`[`, `{`, `""`, `0`} {
		tokens += bytes.Count(prefix, []byte(token))
	}
	return dialect.Replay(call, string(prefix), tokens, text, readErr)
}
