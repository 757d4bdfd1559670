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
func (c *v2Call) space(i int) int { return c.strict.validator.SkipSpace(&c.text, i) }

// misplaced notes that the token at i is out of place, and returns an offset at which every plan fails.
// The standard package finds that only once it has made room for a value, so the plan must still run.
func (c *v2Call) misplaced(i int) int {
	if c.misplacedAt < 0 {
		c.misplacedAt = c.windowAt + int64(i)
	}
	return c.text.Len
}

// enter steps over the opening bracket at exactly i. It never finds null.
func (c *v2Call) enter(i int) (int, opening) {
	if c.depthLeft <= 0 {
		return c.syntaxError(i, byToken), mismatched
	}
	closer := c.at(i) + 2 // each closing bracket is two past its partner
	if i = c.skipShortSpace(i + 1); c.at(i) <= ' ' {
		i = c.space(i)
	}
	if c.at(i) == closer {
		return i + 1, empty
	}
	c.depthLeft--
	return i, nonEmpty
}

// open is [Decoder.open] for a t.
func (c *v2Call) open(i int, bracket byte, t *mem.Type) (int, opening) {
	if i = c.skipOneSpace(i); c.at(i) != bracket {
		if i = c.space(i); c.isNull(i) {
			return i + len("null"), null
		}
		if c.at(i) != bracket {
			return c.wrongKind(i, t.Type, byToken, v2err.None), mismatched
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
		return c.skipShortSpace(i + 1), true
	case closer:
		c.depthLeft++
		return i + 1, false
	}
	return c.misplaced(i), true
}

// next is [Decoder.more] with no call for a comma.
func (c *v2Call) next(i int, closer byte) (next int, found bool) {
	if c.at(i) == ',' {
		return c.skipShortSpace(i + 1), true
	}
	return c.Decoder.more(i, closer)
}

// colon returns the offset after the colon that follows a name.
func (c *v2Call) colon(i int) int {
	if c.at(i) != ':' {
		if i = c.space(i); c.at(i) != ':' {
			return c.misplaced(i)
		}
	}
	return i + 1
}

// name unquotes the name at exactly i into temporary memory. The end is 0 if there is no valid one.
func (c *v2Call) name(i int) (name []byte, end int) {
	if c.at(i) != '"' {
		return nil, 0
	}
	return c.strict.validator.Unquote(&c.text, i)
}

// newName stores the name at exactly i and adds it to the set, if it is valid and not there yet. Otherwise it returns 0.
func (c *v2Call) newName(i int, set *scan.KeySet, p *string) (end int) {
	d := c.Decoder
	if n := scan.RunLength(d.text.StringSpecial, i+1); d.at(i) == '"' && d.at(i+1+n) == '"' {
		if !c.strict.validator.Keys.Add(set, d.text.Bytes, i+1, n) {
			return 0
		}
		return d.String(i, p)
	}
	name, end := c.name(i)
	if end == 0 || !c.strict.validator.Keys.Add(set, mem.View(name), 0, len(name)) {
		return 0
	}
	*p = d.allocString(end, name)
	return end
}

// skip checks one value and discards it. It may be longer than the window.
func (c *v2Call) skip(i int) int {
	i = c.space(i)
	isComposite := opensBracket(c.at(i))
	switch end := c.strict.validator.Skip(&c.text, i, c.depthLeft); {
	case end != 0:
		return end
	case c.strict.validator.IsDuplicate:
		return c.duplicateKey(c.strict.validator.ErrorOffset)
	case isComposite:
		return c.syntaxError(c.strict.validator.ErrorOffset, byToken)
	}
	return c.syntaxError(i, byValue)
}

// wholeValue checks one value, and has all of it in the window. If it is not valid, the call has failed and end is 0.
func (c *v2Call) wholeValue(i int, how readAs) (start, end int) {
	start = c.space(i)
	if c.source.reader != nil && opensBracket(c.at(start)) {
		if c.text.Skip(start, c.depthLeft) == 0 {
			start = c.extend(start)
		}
		refill := c.strict.validator.Refill
		c.strict.validator.Refill = nil
		defer func() { c.strict.validator.Refill = refill }()
	}
	switch end = c.strict.validator.Skip(&c.text, start, c.depthLeft); {
	case end != 0:
	case c.strict.validator.IsDuplicate:
		c.duplicateKey(c.strict.validator.ErrorOffset)
	default:
		c.syntaxError(start, how)
	}
	return start, end
}

// clearForNull does to a value what null does to any that cannot be nil.
func (c *v2Call) clearForNull(v mem.Ref, t *mem.Type) {
	if !c.options.Has(schema.LegacyMerge) && !v.IsAllZero(t) {
		v.Value(t).SetZero()
	}
}
