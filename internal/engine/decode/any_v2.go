//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package decode

import (
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// slowValue is for a number that takes more care, and for bad syntax.
func (c *v2Call) slowValue(i int) (any, int) {
	_, text := c.numberText(i)
	switch {
	case text != "" && c.isTyped() && c.options.Has(schema.StringifyNumbers):
		return 0.0, c.typeError(i, i+len(text), reflect.TypeFor[float64](), v2err.None)
	case text != "":
		f, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return 0.0, c.typeErrorWithValue(i, i+len(text), reflect.TypeFor[float64](), strconv.ErrRange)
		}
		return f, i + len(text)
	}
	var content any
	if c.isTyped() {
		content = zeroFor(c.at(i))
	}
	if c.misplacedAt >= 0 && len(c.source.from(c.misplacedAt)) > 0 && scan.IsOpener(c.source.from(c.misplacedAt)[0]) {
		return content, c.syntaxError(i, byToken)
	}
	return content, c.syntaxError(i, byValue)
}

func (c *v2Call) restOfObject(i int, m map[string]any, hadError bool) int {
	for more := true; more; i, more = c.more(i, '}') {
		i = c.skipSpace(i)
		text, end := c.key(i)
		if end == 0 {
			return c.syntaxError(i, readAs(c.isTyped()))
		}
		key := string(text)
		value, isDuplicate := m[key]
		if isDuplicate && c.strict.validator.RejectDuplicates {
			return c.duplicateKey(i)
		}
		// Under the legacy option decoding goes on after an error, and in an untyped object the last member's error wins.
		earlier, count := c.err, c.errs.count
		displaces := !hadError && !c.isTyped()
		if displaces {
			c.err, c.errs.count = nil, 0
		}
		i = c.decodeInterface(c.colon(end), reflect.ValueOf(&value).Elem(), 0)
		m[key] = value
		if displaces {
			c.errs.count += count
			if c.err == nil {
				c.err = earlier
			}
		}
	}
	return i
}
