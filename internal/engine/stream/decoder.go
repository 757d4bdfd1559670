// Package stream reads JSON values and tokens from an io.Reader.
package stream

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// due is what may come next within the innermost bracket.
type due uint8

const (
	topValue due = iota
	firstElement
	element
	elementComma
	firstKey
	key
	colon
	memberValue
	memberComma
)

// contexts has, for each due, the shortest text that leads to it and its count of tokens.
var contexts = [...]struct {
	text   string
	tokens int
}{
	topValue: {}, firstElement: {`[`, 1}, element: {`[[],`, 3}, elementComma: {`[[]`, 3},
	firstKey: {`{`, 1}, key: {`{"":[],`, 4}, colon: {`{""`, 2}, memberValue: {`{"":`, 2}, memberComma: {`{"":[]`, 4},
}

// separator returns the byte that must come next, if any, and what is due after it.
func (d due) separator() (byte, due) {
	switch d {
	case elementComma:
		return ',', element
	case memberComma:
		return ',', key
	case colon:
		return ':', memberValue
	}
	return 0, d
}

// next returns what is due after the value or key that was due.
func (d due) next() due {
	switch d {
	case firstElement, element:
		return elementComma
	case firstKey, key:
		return colon
	case memberValue:
		return memberComma
	}
	return d
}

func (d due) wantsKey() bool   { return d == firstKey || d == key }
func (d due) wantsValue() bool { return d <= element || d == memberValue }

func (d due) closedBy(c byte) bool {
	return c == ']' && (d == firstElement || d == elementComma) || c == '}' && (d == firstKey || d == memberComma)
}

// Decoder is the state of a json.Decoder.
type Decoder struct {
	Reader io.Reader
	Flags  decode.Flags
	// Engine is nil for the standard one.
	Engine *decode.Engine
	Mode   decode.Mode

	buffer
	readErr error // met during this call
	err     error // ends the stream for good

	due   due
	outer []due // what each enclosing bracket took the place of

	skipping bool // see skip.go
	gaps     gaps

	recent int // the length of recent values, for decode.PrefixLen
	tokens decode.Boxes

	valueBytes   int64 // see eager.go
	peeked, left bool  // see lazy.go
}

// Handle is what a json.Decoder is. It has no exported field, since that would then be public.
type Handle struct{ core Decoder }

// Core returns the state behind h.
func (h *Handle) Core() *Decoder { return &h.core }

// Decode reads the next value into v.
func (d *Decoder) Decode(v any) (err error) {
	if d.readErr = nil; dialect.SeparatorsGoWithTokens {
		err = d.decodeLazily(v)
	} else {
		err = d.decodeEagerly(v)
	}
	d.rest()
	return err
}

// Token returns the next token.
func (d *Decoder) Token() (json.Token, error) {
	if token, ok := d.usualToken(); ok {
		return token, nil
	}
	return d.anyToken()
}

func (d *Decoder) anyToken() (json.Token, error) {
	defer d.rest()
	if d.readErr = nil; dialect.SeparatorsGoWithTokens {
		return d.tokenLazily()
	}
	return d.tokenEagerly()
}

// More reports whether the current array or object has another element.
func (d *Decoder) More() bool {
	defer d.rest()
	if d.readErr = nil; dialect.SeparatorsGoWithTokens {
		return d.moreLazily()
	}
	c, err := d.peek()
	return err == nil && c != ']' && c != '}'
}

// InputOffset returns the position in the stream after the last token.
func (d *Decoder) InputOffset() int64 { return d.offset() + int64(d.peekedBytes()) }

// Buffered returns what has been read but not yet decoded.
func (d *Decoder) Buffered() io.Reader {
	d.held = true
	return bytes.NewReader(d.unread())
}

// solid returns the index in unread of the first byte from i on that is not space.
func (d *Decoder) solid(from int) (int, bool) {
	for i := from; ; {
		if i = scan.SkipSpace(d.unread(), i); i < len(d.unread()) {
			return i, true
		}
		if d.skipping && i-from > leastBorrowed {
			i -= d.drop(from, i-from-1)
		}
		if !d.fill() {
			return i, false
		}
	}
}

// decoded is the status of a value that was stored on the way to finding its end.
const decoded = scan.Invalid + 1

// scanValue reads until the value that starts at index i of unread is whole, within the
// given number of brackets. If v is not nil, it may be decoded there at once.
func (d *Decoder) scanValue(i, depth int, v any) (end int, status scan.Status) {
	s := scan.Scanner{MaxDepth: scan.MaxDepth - depth}
	for start, mayTry := i, v != nil && d.Flags&decode.ZeroCopy == 0; ; {
		if text := d.probablyWhole(start, mayTry); text != nil {
			if n := cmp.Or(d.Engine, decode.StandardEngine).TryPrefix(text, v, d.Flags, d.Mode|decode.Transient, depth); n != 0 {
				d.recent = decode.UpdateRecentLen(d.recent, n)
				return start + n, decoded
			}
			mayTry = false
		}
		if i == start && d.outgrewRead(start, s.MaxDepth) && d.fill() {
			continue
		}
		if i, status = s.Scan(d.unread(), i, false); status != scan.More {
			return i, status
		}
		if d.skipping {
			i -= d.drop(start, s.Condense(d.unread()[start:i]))
		}
		if !d.fill() {
			return s.Scan(d.unread(), i, d.atEOF())
		}
	}
}

// outgrewRead reports whether a short value from start surely goes on past a read that filled the
// buffer. The buffer then doubles, so it costs less to check again from the start than to resume.
func (d *Decoder) outgrewRead(start, room int) bool {
	const short = 2048
	return d.length == d.capacity && d.length <= short && scan.Unfinished(d.unread()[start:], room)
}

// probablyWhole returns the part of unread, from start, that is likely to hold a whole array or object.
func (d *Decoder) probablyWhole(start int, wanted bool) []byte {
	text := d.unread()[start:]
	switch window := decode.PrefixLen(d.recent); {
	case !wanted || len(text) == 0:
	case d.recent > 0 && len(text) >= window:
		return scan.WholeCharacters(text[:window])
	case d.length < d.capacity && lastBeforeLineEnd(text) == text[0]+2:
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

func (d *Decoder) atEOF() bool { return d.readErr == io.EOF } //nolint:errorlint // only EOF itself ends a stream

// unmarshal consumes the unread bytes up to end, and decodes those from start.
func (d *Decoder) unmarshal(start, end int, v any) error {
	value, mode := d.unread()[start:end], d.Mode|decode.Checked|decode.Transient|decode.Pooled
	d.pos, d.recent = d.pos+end, decode.UpdateRecentLen(d.recent, end-start)
	if d.skipping {
		return nil
	}
	if d.Flags&decode.ZeroCopy != 0 {
		// The values share one copy, since the buffer will be reused.
		value, mode = bytes.Clone(value), mode&^(decode.Transient|decode.Pooled)
	}
	d.decoding++
	err := cmp.Or(d.Engine, decode.StandardEngine).Unmarshal(value, v, d.Flags, mode)
	d.decoding--
	return err
}

// bracket consumes c at index i of unread if it may come where now is due.
func (d *Decoder) bracket(i int, now due) (json.Token, bool) {
	switch c := d.unread()[i]; {
	case now.closedBy(c):
		last := len(d.outer) - 1
		d.due, d.outer = d.outer[last].next(), d.outer[:last]
	case c == '[' && now.wantsValue():
		d.due, d.outer = firstElement, append(d.outer, now)
	case c == '{' && now.wantsValue():
		d.due, d.outer = firstKey, append(d.outer, now)
	default:
		return nil, false
	}
	d.pos += i + 1
	return json.Delim(d.buf[d.pos-1]), true
}

// replay has encoding/json word the error of a call that failed in the current state,
// within the given number of brackets.
func (d *Decoder) replay(call dialect.Call, depth int) error {
	inner := contexts[d.due]
	context := strings.Repeat("[", max(depth-1, 0))
	return dialect.Replay(call, context+inner.text, len(context)+inner.tokens, d.unread(), d.readErr)
}
