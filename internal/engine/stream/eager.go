package stream

import (
	"encoding/json"
	"io"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file follows the original encoding/json, whose Decoder consumes space and separators as soon as it
// sees them. Only an error inside a value is sticky. The offset of such an error does not count brackets
// and separators that were read as tokens, so valueBytes counts the bytes that were read as values.

// peekByte consumes space and returns the next byte.
func (d *Decoder) peekByte() (byte, error) {
	i, ok := d.skipSpace(0)
	if !ok {
		return 0, d.ReadErr
	}
	d.Pos, d.ReadErr = d.Pos+i, nil
	return d.Buf[d.Pos], nil
}

// misplaced returns the error for a call that finds a token where the grammar does not allow it.
func (d *Decoder) misplaced(call dialect.Call) error {
	err := d.replay(call, d.Unread()[:min(1, len(d.Unread()))], nil)
	if e, ok := err.(*json.SyntaxError); ok { //nolint:errorlint // created just now
		e.Offset = d.Offset()
	}
	return err
}

func (d *Decoder) decodeEagerly(v any) error {
	if d.grammar.WantsKey() {
		return d.misplaced(dialect.CallDecode)
	}
	if separator := d.grammar.Separator(); separator != 0 {
		c, err := d.peekByte()
		if err != nil {
			return err
		}
		if c != separator {
			return d.misplaced(dialect.CallDecode)
		}
		d.Pos++
		d.grammar.PassSeparator()
	}
	end, isDecoded, err := d.readEagerly(v)
	if err != nil || isDecoded {
		d.Pos += end
		return err
	}
	return d.unmarshal(0, end, v)
}

// readEagerly reads the next key or value, and returns its end among the unread bytes.
// It reports whether the value has also been decoded into v.
func (d *Decoder) readEagerly(v any) (end int, isDecoded bool, err error) {
	start, _ := d.skipSpace(0)
	end, status := d.scanValue(start, 0, v)
	if status == scan.Done && end == len(d.Unread()) && !scan.IsCloser(d.Unread()[end-1]) && !d.fill() && !d.AtEOF() {
		status = scan.More // only a closing bracket is known to end a value without the byte after it
	}
	switch {
	case status == scan.Done, status == decoded:
		d.valueBytes += int64(end)
		d.grammar.PassValue()
		return end, status == decoded, nil
	case status == scan.Invalid:
		d.stickyErr = dialect.Shifted(dialect.Replay(dialect.CallDecode, "", 0, d.Unread(), nil), d.valueBytes)
	case d.AtEOF() && !d.onlySpaceIsUnread():
		d.stickyErr = io.ErrUnexpectedEOF
	default:
		d.stickyErr = d.ReadErr
	}
	return 0, false, d.stickyErr
}

func (d *Decoder) onlySpaceIsUnread() bool { return scan.SkipSpace(d.Buf, d.Pos) == len(d.Buf) }

func (d *Decoder) tokenEagerly() (json.Token, error) {
	c, err := d.peekByte()
	if c != 0 && c == d.grammar.Separator() {
		d.Pos++
		d.grammar.PassSeparator()
		c, err = d.peekByte()
	}
	switch {
	case err != nil:
		return nil, err
	case !d.grammar.Expects(c):
		return nil, d.misplaced(dialect.CallToken)
	case scan.IsOpener(c), scan.IsCloser(c): // this implementation has no limit on the depth of tokens
		return d.bracket(d.Pos), nil
	case d.stickyErr != nil:
		return nil, d.stickyErr
	}
	end, _, err := d.readEagerly(nil)
	if err != nil {
		return nil, err
	}
	return d.scalar(0, end)
}
