package stream

import (
	"encoding/json"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// fastToken returns the next token if the grammar allows it, it has been read whole, and it needs no
// unescaping. The two implementations of encoding/json agree on such tokens. For any other it changes nothing.
func (d *Decoder) fastToken() (token json.Token, ok bool) {
	if d.borrowed == nil || d.stickyErr != nil {
		return nil, false
	}
	// The loads need no bounds checks: a zero byte, which ends every token, and padding follow a borrowed buffer.
	b, i := mem.View(d.Buf), d.Pos
	if b.At(i) <= ' ' {
		i = scan.SkipSpace(d.Buf, i)
	}
	switch c, separator := b.At(i), d.grammar.Separator(); {
	case c == separator && separator != 0:
		i++
		if b.At(i) <= ' ' {
			i = scan.SkipSpace(d.Buf, i)
		}
	case scan.IsCloser(c) && d.grammar.Expects(c):
		return d.bracket(i), true
	case separator != 0:
		return nil, false
	}

	end := 0
	switch c := b.At(i); {
	case c == '"':
		if stop := scan.SkipASCII(b, i+1); b.At(stop) == '"' && stop+1 < len(d.Buf) {
			token, end = d.boxes.String(b, i+1, stop-i-1), stop+1
		}
	case scan.IsOpener(c) && d.mayOpen():
		return d.bracket(i), true
	case d.grammar.WantsKey():
	case b.Has8(i, "true"):
		token, end = true, i+len("true")
	case b.Has8(i, "false"):
		token, end = false, i+len("false")
	case b.Has8(i, "null"):
		end = i + len("null")
	case d.Flags&decode.NumberFlags == 0:
		var f float64
		f, end = num.ParseFloat(b, i)
		token = d.boxes.Float(f)
	}
	if end == 0 || end >= len(d.Buf) { // the next read could continue a number
		return nil, false
	}
	if !dialect.SeparatorsGoWithTokens {
		d.valueBytes += int64(end - i)
	}
	d.Pos, d.peeked = end, 0
	d.grammar.PassValue()
	return token, true
}

// mayOpen reports whether an opening bracket may come after any separator that is due.
func (d *Decoder) mayOpen() bool { return !d.grammar.WantsKey() && d.grammar.Depth() < scan.MaxDepth }

// bracket consumes all up to and including the bracket at d.Buf[i], which the grammar must allow.
func (d *Decoder) bracket(i int) json.Token {
	d.Pos, d.peeked = i+1, 0
	d.grammar.PassBracket(d.Buf[i])
	return json.Delim(d.Buf[i])
}

// scalar consumes the unread bytes up to end, and returns those from start on as a token.
func (d *Decoder) scalar(start, end int) (json.Token, error) {
	text := d.Unread()[start:end]
	isRefused := d.Flags&decode.RejectInvalidUTF8 != 0 && !utf8.Valid(text)
	if s, ok := scan.UnquoteString(text); ok && !isRefused {
		d.Pos += end
		return s, nil
	}
	var token any
	if err := d.unmarshal(start, end, &token); err != nil {
		return nil, err
	}
	return token, nil
}
