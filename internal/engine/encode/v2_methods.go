//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

//go:noinline
func planV2TextMarshaler(t *mem.Type, form schema.Form, use schema.Use) encodeFunc {
	m := method{t.Type, "MarshalText"}
	if form == schema.AppendMethod {
		m.name = "AppendText"
	}
	return func(e *Encoder, i int, v mem.Ref) int {
		var out []byte
		var err error
		if form == schema.AppendMethod {
			appender, _ := v.Addr(t).(encoding.TextAppender)
			out, err = e.appendText(appender)
		} else {
			marshaler, _ := v.Addr(t).(encoding.TextMarshaler)
			out, err = marshaler.MarshalText()
		}
		if text := mem.String(out); err == nil && !use.Has(schema.AsKey) && e.quotesAtOnce(i, text) {
			if n := scan.QuoteVector(e.buf, i, text, e.marks); n >= 0 {
				return i + n
			}
		}
		c := e.call()
		if err == nil && (!c.check.RejectInvalidUTF8 || utf8.Valid(out)) {
			c.namer = m
			return e.text(i, mem.String(out))
		}
		s := c.standInAt(i)
		if err = dialect.FromUser(err, m.name); err == nil {
			err = s.refusal(jsontext.String(string(out)))
		}
		if c.isLegacy() || v2err.Semantic(err) == nil && !v2err.IsIO(err) {
			err = m.blame(s, err)
		}
		return c.fail(err)
	}
}

func planV2Marshaler(t *mem.Type, use schema.Use) encodeFunc {
	m := method{t.Type, "MarshalJSON"}
	return func(e *Encoder, i int, v mem.Ref) int {
		c := e.call()
		marshaler, _ := v.Addr(t).(jsonv2.Marshaler)
		out, err := marshaler.MarshalJSON()
		if err == nil {
			return c.raw(i, out, m, use)
		}
		err = m.blame(c.standInAt(i), dialect.FromUser(err, m.name))
		if e := v2err.Semantic(err); e != nil {
			err = v2err.Collapse(e)
		}
		return c.fail(err)
	}
}

func v2Raw(e *Encoder, i int, v mem.Ref) int {
	value := *mem.As[jsontext.Value](v)
	if value == nil {
		return e.null(i)
	}
	return e.call().raw(i, value, method{schema.RawType, "MarshalJSON"}, 0)
}

// raw checks the JSON that a value supplied for itself, by a method if one is given, and writes it as the options ask.
func (c *v2Call) raw(i int, value []byte, by method, use schema.Use) int {
	const rewriting = schema.CanonicalizeRawInts | schema.CanonicalizeRawFloats | schema.ReorderRawObjects
	isName, isRewritten := use.Has(schema.AsKey), c.rules.Has(rewriting)
	if isName {
		c.namer = by
	} else if !isRewritten {
		if end := c.rawScalar(i, value); end != 0 {
			return end
		}
	}
	room := scan.MaxDepth
	if c.deep != nil || len(value) > scan.MaxDepth/2 { // otherwise it is surely within the limit
		room -= c.track(i)
	}
	c.text.Load(value)
	start := c.text.SkipSpace(0)
	if end := c.check.Skip(&c.text, start, room); end == 0 || c.text.SkipSpace(end) != len(value) || isName && value[start] != '"' {
		s := c.standInAt(i)
		err := s.locate(s.WriteValue(value))
		if by.of != nil {
			err = by.blame(s, err)
		}
		return c.fail(err)
	}

	escapes, ok := c.escapesFor(value)
	if isRewritten || !ok {
		// This is a rule of jsontext, which has it for any text. The text is valid, so it cannot fail.
		value, _ = jsontext.AppendFormat(nil, value, c.rules.Options, jsontext.Multiline(false))
		escapes = noEscapes
	}
	return c.compact(i, value, escapes)
}

// escapesFor returns what [Encoder.compact] must escape in the loaded text, unless more must be done to its strings.
func (c *v2Call) escapesFor(value []byte) (escapes escaping, ok bool) {
	html, js := c.rules.Has(schema.EscapeForHTML), c.rules.Has(schema.EscapeForJS)
	if js {
		escapes = lineSeparators
	}
	if html {
		escapes = scriptUnsafe
	}
	// All other escapes are already the shortest.
	isShortest := c.text.Encoding != scan.NotUTF8 && !bytes.Contains(value, []byte(`\u`)) && !bytes.Contains(value, []byte(`\/`))
	return escapes, (js || !html) && (isShortest || c.rules.Has(schema.PreserveRawStrings))
}
