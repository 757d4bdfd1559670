//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"cmp"
	"encoding"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// methodError is for the error of a method of t, which was given the value from start to end.
func (c *v2Call) methodError(start, end int, t reflect.Type, err error) int {
	if !c.isLegacy() {
		err = v2err.Collapse(c.errorAfter(start, end, t, err))
	}
	return c.report(err, end)
}

func newV2UnmarshalerFunc(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		start, end := c.wholeValue(i, byValue)
		if end == 0 {
			return d.text.Len
		}
		u := v.Addr(t).(jsonv2.Unmarshaler)
		if c.hasCoder() && end-start > smallInput/2 {
			c.catchUp(c.lastWhole) // The method may change the bytes, from which the text is loaded again.
		}
		d.suspend(start, end)
		err := u.UnmarshalJSON(d.input.bytes[start:end:end])
		d.resume()
		if err != nil {
			return c.methodError(start, end, t.Type, dialect.MethodError(err, "UnmarshalJSON"))
		}
		return end
	}
}

func newV2TextFunc(t *mem.Type) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		text, start, end := c.stringValue(i, v.Value(t), v2err.NotText)
		if start < 0 {
			return end
		}
		// The method may keep its argument, so it never sees our copy of the input.
		if d.text.NextSpecial(start+1) == end-1 {
			text = d.input.bytes[start+1 : end-1 : end-1]
		} else {
			text = d.allocBytes(end, text)
		}
		u := v.Addr(t).(encoding.TextUnmarshaler)
		c.lastWhole = span{start, end}
		switch err := dialect.MethodError(u.UnmarshalText(text), "UnmarshalText"); {
		case err == nil:
			return end
		case v2err.Semantic(err) != nil, v2err.Syntactic(err) != nil, v2err.IsIO(err):
			if c.hasCoder() {
				c.catchUp(c.lastWhole)
			}
			return c.report(err, end)
		default:
			return c.methodError(start, end, t.Type, err)
		}
	}
}

// newV2HookFunc decodes by calling UnmarshalJSONFrom, and as if there were none where it declines.
func newV2HookFunc(tk typeKey) Func {
	t, use, otherwise := tk.Mem(), tk.Use, FuncFor(tk.WithUse(tk.Use|schema.NoHook))
	return func(d *Decoder, i int, v mem.Ref) int {
		c := d.v2Call()
		u := v.Addr(t).(jsonv2.UnmarshalerFrom)
		i, declined := c.callHook(c.skipSpace(i), u, use)
		if declined {
			return otherwise(d, i, v)
		}
		return i
	}
}

func (c *v2Call) callHook(i int, u jsonv2.UnmarshalerFrom, use schema.Use) (next int, declined bool) {
	c.follow()
	offset, base := c.offsetOf(i), c.source.base
	std, err := c.stdDecoderAt(offset, c.tokenBefore(offset))
	if err != nil {
		return c.report(err, c.text.Len), false
	}
	options := make([]jsonv2.Options, 0, 2)
	// That option cannot change where a name is due, and under the legacy option the follower has it already.
	if !use.Has(schema.AsKey) && !c.isLegacy() {
		options = append(options, c.options.checkingDuplicates)
	}
	if use.Has(schema.Quoted) {
		options = append(options, c.options.stringTag)
	}
	// Giving up our copy takes a pass over the value, and so does a relayed call under the legacy option.
	// Within a declined value we do without both, or a recursive type would take quadratic time.
	isOutermost := i >= c.declinedEnd
	if isOutermost && c.input.parkedText != nil && c.source.reader == nil && scan.IsOpener(c.at(i)) {
		c.suspend(i, c.text.Skip(i, c.depthLeft))
	}
	c.position.relay.Legacy = c.isLegacy()
	if c.isLegacy() && !isOutermost && len(options) == 0 {
		declined, err = c.position.relay.ReadDirectly(std.Decoder, u)
	} else {
		declined, err = c.position.relay.Read(std.Decoder, u, options...)
	}
	c.resume()

	if declined && c.source.base == base {
		if isAllInWindow := c.source.reader == nil || c.isLegacy(); isAllInWindow && isOutermost && scan.IsOpener(c.at(i)) {
			c.declinedEnd = cmp.Or(c.text.Skip(i, c.depthLeft), c.text.Len)
		}
		return i, true
	}
	next = c.rejoin()
	switch {
	case declined && c.misplacedAt < 0: // it has looked ahead, so the delimiter is before us again
		next = c.skipSpace(next)
		if c.at(next) == ',' || c.at(next) == ':' {
			next++
		}
	case err != nil:
		next = c.report(err, next)
	}
	return next, declined
}
