package stream

import (
	"encoding/json"
	"io"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file follows the encoding/json that is built on encoding/json/v2. Its Decoder consumes nothing until
// a whole token has arrived. The errors of Decode and More are sticky, and those of Token are not.

// peek says which unread bytes InputOffset counts as consumed, as the original Decoder would have consumed them.
type peek uint8

const (
	peekedSpace     peek = 1 << iota // More has been called
	peekedSeparator                  // Token has met the end of the stream too early
)

// peekedBytes returns how many unread bytes InputOffset counts as consumed.
func (d *Decoder) peekedBytes() int {
	if d.peeked == 0 || d.onlySpaceIsUnread() {
		return 0
	}
	i := scan.SkipSpace(d.Unread(), 0)
	if c := d.Unread()[i]; d.peeked&peekedSeparator != 0 && (c == ',' || c == ':') {
		return i + 1
	}
	return i
}

// findToken returns the index and the first byte of the next unread token, past any separator.
// It reports false if the separator is wrong or the input ends.
func (d *Decoder) findToken() (i int, c byte, ok bool) {
	var found byte
	i, ok = d.skipSpace(0)
	if ok && (d.Buf[d.Pos+i] == ',' || d.Buf[d.Pos+i] == ':') {
		found = d.Buf[d.Pos+i]
		i, ok = d.skipSpace(i + 1)
	}
	if !ok {
		return 0, 0, false
	}
	c, wanted := d.Buf[d.Pos+i], d.grammar.Separator()
	if wanted == ',' && scan.IsCloser(c) {
		wanted = 0
	}
	return i, c, found == wanted
}

// atCleanEnd reports whether the stream has ended between two top-level values.
func (d *Decoder) atCleanEnd() bool {
	return d.AtEOF() && d.grammar.Depth() == 0 && d.onlySpaceIsUnread()
}

// lazyError returns the error of a call that could not read a token or value.
func (d *Decoder) lazyError(call dialect.Call) error {
	if d.atCleanEnd() {
		return io.EOF
	}
	err := d.replay(call, d.Unread(), d.ReadErr)
	if err == d.ReadErr { //nolint:errorlint // the reader's own error must not be amended
		return err
	}
	return dialect.Shifted(err, d.Offset()-d.gaps.after(err))
}

// readLazily reads the key or value at index start of the unread bytes, and returns its end, or 0 if it is
// not allowed there or cannot be read. It reports whether the value has also been decoded into v.
func (d *Decoder) readLazily(start int, v any) (end int, isDecoded bool) {
	isKey := d.grammar.WantsKey()
	if isKey {
		v = nil
	}
	end, status := d.scanValue(start, d.grammar.Depth(), v)
	if status != scan.Done && status != decoded || isKey && d.Unread()[start] != '"' {
		return 0, false
	}
	d.grammar.PassValue()
	d.peeked = 0
	return end, status == decoded
}

func (d *Decoder) decodeLazily(v any) error {
	if start, _, ok := d.findToken(); ok {
		switch end, isDecoded := d.readLazily(start, v); {
		case isDecoded:
			d.Pos += end
			return nil
		case end != 0:
			return d.unmarshal(start, end, v)
		}
	}
	d.stickyErr = d.lazyError(dialect.CallDecode)
	return d.stickyErr
}

func (d *Decoder) tokenLazily() (json.Token, error) {
	if d.stickyErr != nil {
		return nil, d.stickyErr
	}
	switch start, c, ok := d.findToken(); {
	case !ok:
	case scan.IsCloser(c) && d.grammar.Expects(c), scan.IsOpener(c) && d.mayOpen():
		return d.bracket(d.Pos + start), nil
	case !scan.IsCloser(c) && !scan.IsOpener(c):
		if end, _ := d.readLazily(start, nil); end != 0 {
			token, err := d.scalar(start, end)
			if e, ok := err.(*json.UnmarshalTypeError); ok { //nolint:errorlint // created just now
				e.Offset = d.Offset()
			}
			return token, err
		}
	}
	err := d.lazyError(dialect.CallToken)
	if err == io.EOF && !d.atCleanEnd() { //nolint:errorlint // only EOF itself ends a stream
		d.peeked |= peekedSeparator
	}
	return nil, err
}

func (d *Decoder) moreLazily() bool {
	d.peeked |= peekedSpace
	if _, c, ok := d.findToken(); ok && (scan.IsCloser(c) || scan.KindOf(c) != scan.NoKind) {
		return !scan.IsCloser(c)
	}
	if d.stickyErr == nil {
		d.stickyErr = d.lazyError(dialect.CallMore)
	}
	return d.stickyErr != io.EOF //nolint:errorlint // only EOF itself ends a stream
}
