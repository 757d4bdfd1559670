package stream

import (
	"encoding/json"
	"io"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file follows encoding/json as built on encoding/json/v2. It consumes nothing
// until a whole token has arrived. Errors of Decode and More last, and those of
// Token do not. InputOffset makes up for the laziness after More, which sets peeked,
// and after Token met the end of the stream with a bracket left open, which sets left.

// approach returns the index in unread of the next token, past any separator, and
// what is due there. It fails if the separator is wrong or the input ends.
func (d *Decoder) approach() (i int, now due, ok bool) {
	if i, ok = d.solid(0); !ok {
		return 0, 0, false
	}
	var found byte
	if c := d.unread()[i]; c == ',' || c == ':' {
		found = c
		if i, ok = d.solid(i + 1); !ok {
			return 0, 0, false
		}
	}
	wanted, now := d.due.separator()
	if wanted == ',' && d.unread()[i]|0x20 == '}' {
		wanted, now = 0, d.due
	}
	return i, now, found == wanted
}

func (d *Decoder) failure(call dialect.Call) error {
	if d.atEOF() && d.due == topValue && scan.SkipSpace(d.unread(), 0) == len(d.unread()) {
		return io.EOF
	}
	err := d.replay(call, len(d.outer))
	if err == d.readErr { //nolint:errorlint // the reader's own error must not be amended
		return err
	}
	return dialect.Shifted(err, d.offset()-d.gaps.past(err))
}

// whole reads the value at index i of unread, and returns its end if it may come where now
// is due. It may also store it in v.
func (d *Decoder) whole(i int, now due, v any) (end int, stored, ok bool) {
	if now.wantsKey() {
		v = nil
	}
	end, status := d.scanValue(i, len(d.outer), v)
	if status != scan.Done && status != decoded || now.wantsKey() && d.unread()[i] != '"' {
		return 0, false, false
	}
	d.due, d.peeked, d.left = now.next(), false, false
	return end, status == decoded, true
}

func (d *Decoder) decodeLazily(v any) error {
	if d.err != nil {
		return d.err
	}
	if i, now, ok := d.approach(); ok {
		switch end, stored, ok := d.whole(i, now, v); {
		case stored:
			d.pos += end
			return nil
		case ok:
			return d.unmarshal(i, end, v)
		}
	}
	d.err = d.failure(dialect.CallDecode)
	return d.err
}

func (d *Decoder) tokenLazily() (json.Token, error) {
	if d.err != nil {
		return nil, d.err
	}
	i, now, ok := d.approach()
	switch {
	case !ok:
	case d.unread()[i]|0x20 == '}' || d.unread()[i]|0x20 == '{':
		if d.unread()[i]|0x20 == '{' && len(d.outer) == scan.MaxDepth {
			break
		}
		if token, ok := d.bracket(i, now); ok {
			d.peeked, d.left = false, false
			return token, nil
		}
	default:
		if end, _, ok := d.whole(i, now, nil); ok {
			token, err := d.scalar(i, end)
			if e, ok := err.(*json.UnmarshalTypeError); ok { //nolint:errorlint // made just now
				e.Offset = d.offset()
			}
			return token, err
		}
	}
	err := d.failure(dialect.CallToken)
	if err == io.EOF && (d.due != topValue || scan.SkipSpace(d.unread(), 0) < len(d.unread())) { //nolint:errorlint // only EOF itself ends a stream
		d.left = true
	}
	return nil, err
}

func (d *Decoder) moreLazily() bool {
	d.peeked = true
	if i, _, ok := d.approach(); ok {
		switch c := d.unread()[i]; {
		case c|0x20 == '}':
			return false
		case c|0x20 == '{', c == '"', c == '-', c == 't', c == 'f', c == 'n', scan.IsDigit(c):
			return true
		}
	}
	if d.err == nil {
		d.err = d.failure(dialect.CallMore)
	}
	return d.err != io.EOF //nolint:errorlint // only EOF itself ends a stream
}

// peekedBytes returns how many unread bytes InputOffset counts as consumed.
func (d *Decoder) peekedBytes() int {
	if !d.peeked && !d.left {
		return 0
	}
	unread := d.unread()
	switch i := scan.SkipSpace(unread, 0); {
	case i == len(unread):
		return 0
	case d.left && (unread[i] == ',' || unread[i] == ':'):
		return i + 1
	default:
		return i
	}
}
