//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// misplaced records that the token at i is out of place, and returns an offset at which every function fails.
// The standard package notices such a token only after it has allocated the next value, so the function
// for that value must still run. It then reports the error.
func (c *v2Call) misplaced(i int) int {
	if c.misplacedAt < 0 && c.state == running {
		c.misplacedAt = c.windowAt + int64(i)
	}
	return c.text.Len
}

// key unquotes the name at exactly i into temporary memory. The end is 0 if there is no valid one.
func (c *v2Call) key(i int) (key []byte, end int) {
	if c.at(i) != '"' {
		return nil, 0
	}
	return c.strict.validator.Unquote(&c.text, i)
}

// skipValue checks one value and discards it. It may be longer than the window.
func (c *v2Call) skipValue(i int) int {
	i = c.skipSpace(i)
	isComposite := scan.IsOpener(c.at(i))
	switch end := c.strict.validator.Skip(&c.text, i, c.depthLeft); {
	case end != 0:
		return end
	case c.hasCoder(): // It must remember the keys of the value, so it reads all of that by itself.
		return c.syntaxError(i, readAs(!isComposite))
	case c.strict.validator.IsDuplicate:
		return c.duplicateKey(c.strict.validator.ErrorOffset)
	case isComposite:
		return c.syntaxError(c.strict.validator.ErrorOffset, byToken)
	}
	return c.syntaxError(i, byValue)
}

// wholeValue checks one value, and has all of it in the window. If it is not valid, the call has failed and end is 0.
func (c *v2Call) wholeValue(i int, how readAs) (start, end int) {
	start = c.skipSpace(i)
	if c.source.reader != nil && scan.IsOpener(c.at(start)) {
		if c.text.Skip(start, c.depthLeft) == 0 {
			start = c.extend(start)
		}
		refill := c.strict.validator.Refill
		c.strict.validator.Refill = nil
		defer func() { c.strict.validator.Refill = refill }()
	}
	switch end = c.strict.validator.Skip(&c.text, start, c.depthLeft); {
	case end != 0 && how == byToken:
	case end != 0:
		c.lastWhole = span{start, end}
	case c.strict.validator.IsDuplicate && !c.hasCoder():
		c.duplicateKey(c.strict.validator.ErrorOffset)
	default:
		c.syntaxError(start, how)
	}
	return start, end
}

func (c *v2Call) clearForNull(v mem.Ref, t *mem.Type) {
	if !v.IsAllZero(t) {
		c.clearValueForNull(v.Value(t))
	}
}

func (c *v2Call) clearValueForNull(v reflect.Value) {
	if !c.options.Has(schema.LegacyMerge) {
		v.SetZero()
	}
}
