//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// method is one of a type's marshaling methods.
type method struct {
	typ  reflect.Type
	name string
}

// wrapError returns the error for a method that has failed, or has returned what cannot be written.
func (m method) wrapError(s errorEncoder, cause error) error {
	if !s.c.isLegacy() {
		return s.semanticError(m.typ, cause)
	}
	cause = v2err.LegacySyntax(cause)
	if m.name == "MarshalJSONTo" {
		return dialect.HookError(reflect.PointerTo(m.typ), cause, 0)
	}
	return dialect.MarshalerError(m.typ, m.name, cause)
}

//go:noinline
func newV2TextFunc(t *mem.Type, appends bool, use schema.Use) Func {
	m := method{t.Type, textMethodName(appends)}
	return func(e *Encoder, i int, v mem.Ref) int {
		out, err := e.callTextMethod(v.Addr(t), appends)
		text := mem.String(out)
		// The vector routine checks the UTF-8 as it writes, which saves a pass.
		if err == nil && !use.Has(schema.AsKey) && e.canQuoteAtOnce(i, text) {
			if n := scan.QuoteVector(e.buf, i, text, e.escapes); n >= 0 {
				return i + n
			}
		}
		c := e.v2Call()
		if err == nil && !c.refusesText(text) {
			c.nameMethod = m
			return e.Text(i, text)
		}
		s := c.errorEncoderAt(i)
		err = dialect.MethodError(err, m.name)
		if err == nil {
			err = s.tokenError(jsontext.String(text))
		}
		if c.isLegacy() || v2err.Semantic(err) == nil && !v2err.IsIO(err) {
			err = m.wrapError(s, err)
		}
		return c.fail(err)
	}
}

func newV2MarshalerFunc(t *mem.Type, use schema.Use) Func {
	m := method{t.Type, "MarshalJSON"}
	return func(e *Encoder, i int, v mem.Ref) int {
		c := e.v2Call()
		out, err := v.Addr(t).(jsonv2.Marshaler).MarshalJSON()
		if err == nil {
			return c.raw(i, out, m, use)
		}
		err = m.wrapError(c.errorEncoderAt(i), dialect.MethodError(err, m.name))
		if e := v2err.Semantic(err); e != nil {
			err = v2err.Collapse(e)
		}
		return c.fail(err)
	}
}

// newV2NumberFunc returns the Func for json.Number. It calls that type's MarshalJSONTo only where the text may change.
func newV2NumberFunc(tk typeKey) Func {
	method := newV2HookFunc(tk)
	return func(e *Encoder, i int, v mem.Ref) int {
		if text, ok := e.v2Call().numberText(v); ok {
			return e.Put(i, text)
		}
		return method(e, i, v)
	}
}

// numberText returns the text of the json.Number at v, and whether that is to be written as it is.
func (c *v2Call) numberText(v mem.Ref) (text string, ok bool) {
	const changes = schema.StringifyNumbers | schema.CanonicalizeRawInts | schema.CanonicalizeRawFloats
	text = string(cmp.Or(*mem.As[json.Number](v), "0"))
	return text, scan.IsNumber(mem.ReadOnly(text)) && !c.settings.Has(changes)
}

func encodeV2Raw(e *Encoder, i int, v mem.Ref) int {
	value := *mem.As[jsontext.Value](v)
	if value == nil {
		return e.null(i)
	}
	return e.v2Call().raw(i, value, method{schema.RawType, "MarshalJSON"}, 0)
}

// raw checks the JSON that a value has supplied for itself, and writes it as the options ask. The method is zero if none gave the JSON.
func (c *v2Call) raw(i int, value []byte, by method, use schema.Use) int {
	const rewriting = schema.CanonicalizeRawInts | schema.CanonicalizeRawFloats | schema.ReorderRawObjects
	isName, isRewritten := use.Has(schema.AsKey), c.settings.Has(rewriting)
	if isName {
		c.nameMethod = by
	} else if !isRewritten {
		if end := c.rawScalar(i, value); end != 0 {
			return end
		}
	}
	depthLeft := scan.MaxDepth
	if c.settings.forCoder { // the buffer lacks the enclosing brackets, and the standard code takes a value that is too deep
		depthLeft -= cycleLevel
	} else if c.depth.deep != nil || len(value) > scan.MaxDepth/2 { // otherwise it is surely within the limit
		depthLeft -= c.checkNesting(i)
	}
	// These rewrites are rare, so jsontext does them. It checks the text as well, but does not know how deep that is.
	isRewritten = isRewritten || c.mayShortenEscapes(value)
	if isRewritten && !isName && len(value) <= depthLeft {
		if end := c.rewrite(i, value); end != 0 {
			return end
		}
	}
	c.rawText.Load(value)
	start := c.rawText.SkipSpace(0)
	if end := c.validator.Skip(&c.rawText, start, depthLeft); end == 0 || c.rawText.SkipSpace(end) != len(value) || isName && value[start] != '"' {
		s := c.errorEncoderAt(i)
		err := s.locate(s.WriteValue(value))
		if by.typ != nil {
			err = by.wrapError(s, err)
		}
		return c.fail(err)
	}

	if escapes, ok := c.escapesFor(); ok && !isRewritten {
		return c.compact(i, value, escapes)
	}
	return c.rewrite(i, value)
}

// rewrite has jsontext format a raw value, and writes the result. It returns 0 if the value is not valid.
func (c *v2Call) rewrite(i int, value []byte) int {
	text, err := jsontext.AppendFormat(c.spareScratch(), value, c.settings.Options, jsontext.Multiline(false))
	if err != nil {
		return 0
	}
	return c.copyFormatted(i, text)
}

// mayShortenEscapes reports whether a text has one of the two escapes that the standard package may write in a shorter form.
func (c *v2Call) mayShortenEscapes(value []byte) bool {
	return !c.settings.Has(schema.PreserveRawStrings) && bytes.IndexByte(value, '\\') >= 0 &&
		(bytes.Contains(value, []byte(`\u`)) || bytes.Contains(value, []byte(`\/`)))
}

// escapesFor returns what [Encoder.compact] must escape in the loaded text. It returns false if the strings need more than that.
func (c *v2Call) escapesFor() (escapes escaping, ok bool) {
	html, js := c.settings.Has(schema.EscapeForHTML), c.settings.Has(schema.EscapeForJS)
	if js {
		escapes = separatorEscapes
	}
	if html {
		escapes = htmlEscapes
	}
	return escapes, (js || !html) && (c.rawText.Encoding != scan.NotUTF8 || c.settings.Has(schema.PreserveRawStrings))
}
