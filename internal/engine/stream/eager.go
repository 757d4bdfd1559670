package stream

import (
	"encoding/json"
	"io"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file follows the original encoding/json. It consumes space and separators as
// soon as it sees them. Only errors met inside a value last, and their offsets count
// only valueBytes, the bytes that were read as values.

// peek consumes space and returns the next byte.
func (d *Decoder) peek() (byte, error) {
	i, ok := d.solid(0)
	if !ok {
		return 0, d.readErr
	}
	d.pos, d.readErr = d.pos+i, nil
	return d.buf[d.pos], nil
}

// misplaced returns the error for a call that finds something other than what is due.
func (d *Decoder) misplaced(call dialect.Call) error {
	inner := contexts[d.due]
	next := d.unread()[:min(1, len(d.unread()))]
	var err error
	if d.due == key && call == dialect.CallDecode {
		err = dialect.Replay(call, contexts[firstKey].text, 1, next, nil) // the same words, with no comma pending
	} else {
		err = dialect.Replay(call, inner.text+" ", inner.tokens, next, nil)
	}
	if e, ok := err.(*json.SyntaxError); ok { //nolint:errorlint // made just now
		e.Offset = d.offset()
	}
	return err
}

func (d *Decoder) decodeEagerly(v any) error {
	if d.err != nil {
		return d.err
	}
	if separator, after := d.due.separator(); separator != 0 && after != key {
		c, err := d.peek()
		if err != nil {
			return err
		}
		if c != separator {
			return d.misplaced(dialect.CallDecode)
		}
		d.pos, d.due = d.pos+1, after
	}
	if !d.due.wantsValue() {
		return d.misplaced(dialect.CallDecode)
	}
	end, stored, err := d.readValue(v)
	if err != nil {
		return err
	}
	d.due = d.due.next()
	if stored {
		d.pos += end
		return nil
	}
	return d.unmarshal(0, end, v)
}

// readValue returns the index in unread after the next value, and whether that has been stored in v.
func (d *Decoder) readValue(v any) (end int, stored bool, err error) {
	if d.err != nil {
		return 0, false, d.err
	}
	start, _ := d.solid(0)
	end, status := d.scanValue(start, 0, v)
	if status == scan.Done && end == len(d.unread()) && d.unread()[end-1]|0x20 != '}' && !d.fill() && !d.atEOF() {
		status = scan.More // only a closing bracket is known to end a value without the byte after it
	}
	switch {
	case status == scan.Done, status == decoded:
		d.valueBytes += int64(end)
		return end, status == decoded, nil
	case status == scan.Invalid:
		d.err = dialect.Shifted(dialect.Replay(dialect.CallDecode, "", 0, d.unread(), nil), d.valueBytes)
	case d.atEOF() && scan.SkipSpace(d.unread(), 0) < len(d.unread()):
		d.err = io.ErrUnexpectedEOF
	default:
		d.err = d.readErr
	}
	return 0, false, d.err
}

func (d *Decoder) tokenEagerly() (json.Token, error) {
	c, err := d.peek()
	if separator, after := d.due.separator(); err == nil && c == separator && separator != 0 {
		d.pos, d.due = d.pos+1, after
		c, err = d.peek()
	}
	if err != nil {
		return nil, err
	}
	if token, ok := d.bracket(0, d.due); ok {
		return token, nil
	}
	punctuation := c == ',' || c == ':' || c|0x20 == '}'
	if punctuation || !d.due.wantsValue() && (c != '"' || !d.due.wantsKey()) {
		return nil, d.misplaced(dialect.CallToken)
	}
	end, _, err := d.readValue(nil)
	if err != nil {
		return nil, err
	}
	d.due = d.due.next()
	return d.scalar(0, end)
}

// scalar consumes the unread bytes up to end, and returns those from start as a token.
func (d *Decoder) scalar(start, end int) (json.Token, error) {
	text := d.unread()[start:end]
	isRefused := d.Flags&decode.RejectInvalidUTF8 != 0 && !utf8.Valid(text)
	if s, ok := scan.UnquoteString(text); ok && !isRefused {
		d.pos += end
		return s, nil
	}
	var token any
	if err := d.unmarshal(start, end, &token); err != nil {
		return nil, err
	}
	return token, nil
}
