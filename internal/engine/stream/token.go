package stream

import (
	"encoding/json"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// usualToken returns the next token if it is in its place, wholly read, and needs no
// unescaping. The two forms of encoding/json agree on those. Otherwise it changes nothing.
func (d *Decoder) usualToken() (token json.Token, ok bool) {
	if d.borrowed == nil || d.err != nil {
		return nil, false
	}
	b, i, now := mem.View(d.buf), d.pos, d.due
	if b.At(i) <= ' ' {
		i = scan.SkipSpace(d.buf, i)
	}
	if separator, after := now.separator(); separator == b.At(i) && separator != 0 {
		if i, now = i+1, after; b.At(i) <= ' ' {
			i = scan.SkipSpace(d.buf, i)
		}
	}

	end := 0
	switch c := b.At(i); {
	case c == '"' && (now.wantsValue() || now.wantsKey()):
		if stop := scan.SkipASCII(b, i+1); b.At(stop) == '"' && stop+1 < len(d.buf) {
			token, end = d.tokens.String(b, i+1, stop-i-1), stop+1
		}
	case c|0x20 == '}', c|0x20 == '{' && len(d.outer) < scan.MaxDepth:
		token, ok = d.bracket(i-d.pos, now)
		if ok {
			d.peeked, d.left = false, false
		}
		return token, ok
	case !now.wantsValue():
	case b.Has8(i, "true"):
		token, end = true, i+len("true")
	case b.Has8(i, "false"):
		token, end = false, i+len("false")
	case b.Has8(i, "null"):
		end = i + len("null")
	case d.Flags&decode.NumberFlags == 0:
		var f float64
		f, end = num.ParseFloat(b, i)
		token = d.tokens.Float(f)
	}
	if end == 0 || end >= len(d.buf) { // the next read could go on with a number
		return nil, false
	}
	if !dialect.SeparatorsGoWithTokens {
		d.valueBytes += int64(end - i)
	}
	d.pos, d.due, d.peeked, d.left = end, now.next(), false, false
	return token, true
}
