//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// These are the slow paths between values. The text may be a window on a stream that ends between two
// tokens. Every fast path fails at the zero there, and so comes to [v2Call.space], which moves the window.

// readAs is how encoding/json/v2 would take a value, which decides between some errors.
type readAs bool

const byToken, byValue readAs = false, true

func opensBracket(c byte) bool { return c|0x20 == '{' }

// space returns the offset of the next token, or the length of the text if there is none.
func (c *v2Call) space(i int) int { return c.check.SkipSpace(&c.text, i) }

// stick notes that the token at i is out of place, and returns an offset at which every plan fails.
// The standard package finds that only once it has made room for a value, so the plan must still run.
func (c *v2Call) stick(i int) int {
	if c.stuckAt < 0 {
		c.stuckAt = c.windowAt + int64(i)
	}
	return c.text.Len
}

// enter steps over the opening bracket at exactly i. It never finds null.
func (c *v2Call) enter(i int) (int, opening) {
	if c.room <= 0 {
		return c.malformed(i, byToken), refused
	}
	closer := c.at(i) + 2 // each closing bracket is two past its partner
	if i = c.hop(i + 1); c.at(i) <= ' ' {
		i = c.space(i)
	}
	if c.at(i) == closer {
		return i + 1, empty
	}
	c.room--
	return i, filled
}

// open is [Decoder.open] for a t.
func (c *v2Call) open(i int, bracket byte, t *mem.Type) (int, opening) {
	if i = c.pastBlank(i); c.at(i) != bracket {
		if i = c.space(i); c.isNull(i) {
			return i + len("null"), null
		}
		if c.at(i) != bracket {
			return c.mismatch(i, t.Type, byToken, v2err.None), refused
		}
	}
	return c.enter(i)
}

func (c *v2Call) more(i int, closer byte) (next int, found bool) {
	if c.state != running {
		return c.text.Len, false
	}
	switch i = c.space(i); c.at(i) {
	case ',':
		return c.hop(i + 1), true
	case closer:
		c.room++
		return i + 1, false
	}
	return c.stick(i), true
}

// next is [Decoder.more] with no call for a comma.
func (c *v2Call) next(i int, closer byte) (next int, found bool) {
	if c.at(i) == ',' {
		return c.hop(i + 1), true
	}
	return c.Decoder.more(i, closer)
}

// colon returns the offset after the colon that follows a name.
func (c *v2Call) colon(i int) int {
	if c.at(i) != ':' {
		if i = c.space(i); c.at(i) != ':' {
			return c.stick(i)
		}
	}
	return i + 1
}

// name unquotes the name at exactly i into temporary memory. The end is 0 if there is no valid one.
func (c *v2Call) name(i int) (name []byte, end int) {
	if c.at(i) != '"' {
		return nil, 0
	}
	return c.check.Unquote(&c.text, i)
}

// newName stores the name at exactly i and adds it to the set, if it is valid and not there yet. Otherwise it returns 0.
func (c *v2Call) newName(i int, set *scan.KeySet, p *string) (end int) {
	d := c.Decoder
	if n := scan.RunLength(d.text.StringSpecial, i+1); d.at(i) == '"' && d.at(i+1+n) == '"' {
		if !c.check.Keys.Add(set, d.text.Bytes, i+1, n) {
			return 0
		}
		return d.String(i, p)
	}
	name, end := c.name(i)
	if end == 0 || !c.check.Keys.Add(set, mem.View(name), 0, len(name)) {
		return 0
	}
	*p = d.own(end, name)
	return end
}

// skip checks one value and discards it. It may be longer than the window.
func (c *v2Call) skip(i int) int {
	i = c.space(i)
	isComposite := opensBracket(c.at(i))
	switch end := c.check.Skip(&c.text, i, c.room); {
	case end != 0:
		return end
	case c.check.IsDuplicate:
		return c.repeated(c.check.ErrorOffset)
	case isComposite:
		return c.malformed(c.check.ErrorOffset, byToken)
	}
	return c.malformed(i, byValue)
}

// whole checks one value, and has all of it in the window. If it is not valid, the call has failed and end is 0.
func (c *v2Call) whole(i int, how readAs) (start, end int) {
	start = c.space(i)
	if c.source.reader != nil && opensBracket(c.at(start)) {
		if c.text.Skip(start, c.room) == 0 {
			start = c.extend(start)
		}
		refill := c.check.Refill
		c.check.Refill = nil
		defer func() { c.check.Refill = refill }()
	}
	switch end = c.check.Skip(&c.text, start, c.room); {
	case end != 0:
	case c.check.IsDuplicate:
		c.repeated(c.check.ErrorOffset)
	default:
		c.malformed(start, how)
	}
	return start, end
}

// clearForNull does to a value what null does to any that cannot be nil.
func (c *v2Call) clearForNull(v mem.Ref, t *mem.Type) {
	if !c.rules.Has(schema.LegacyMerge) && !v.IsAllZero(t) {
		v.Value(t).SetZero()
	}
}
