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
		const changes = schema.StringifyNumbers | schema.CanonicalizeRawInts | schema.CanonicalizeRawFloats
		if n := string(cmp.Or(*mem.As[json.Number](v), "0")); scan.IsNumber(mem.ReadOnly(n)) && !e.v2Call().settings.Has(changes) {
			return e.Put(i, n)
		}
		return method(e, i, v)
	}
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
	if c.depth.deep != nil || len(value) > scan.MaxDepth/2 { // otherwise it is surely within the limit
		depthLeft -= c.checkNesting(i)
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

	escapes, ok := c.escapesFor(value)
	if isRewritten || !ok {
		// These rewrites are rare, so jsontext does them. The text is valid, so that cannot fail.
		value, _ = jsontext.AppendFormat(nil, value, c.settings.Options, jsontext.Multiline(false))
		escapes = noEscapes
	}
	return c.compact(i, value, escapes)
}

// escapesFor returns what [Encoder.compact] must escape in the loaded text. It returns false if the strings need more than that.
func (c *v2Call) escapesFor(value []byte) (escapes escaping, ok bool) {
	html, js := c.settings.Has(schema.EscapeForHTML), c.settings.Has(schema.EscapeForJS)
	if js {
		escapes = separatorEscapes
	}
	if html {
		escapes = htmlEscapes
	}
	// The standard package rewrites escapes in their shortest form, which only these two may lack.
	isShortest := c.rawText.Encoding != scan.NotUTF8 && !bytes.Contains(value, []byte(`\u`)) && !bytes.Contains(value, []byte(`\/`))
	return escapes, (js || !html) && (isShortest || c.settings.Has(schema.PreserveRawStrings))
}
