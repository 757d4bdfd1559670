//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"encoding"
	"encoding/json"
	"encoding/json/jsontext"
	jsonv2 "encoding/json/v2"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// newHookWalk returns the walk of f, which is for a type with MarshalJSONTo.
func newHookWalk(f *coderFunc) walkFunc {
	return func(c *coderCall, i int, v mem.Ref) int {
		c.update(i)
		declined, err := c.owner.originals.CallHook(c.coder, v.Addr(f.typ).(jsonv2.MarshalerTo), c.top.inStruct)
		i = c.resume(err)
		if declined {
			i = c.value(i, f.ifDeclined, v)
		}
		if i <= 0 {
			return i
		}
		return c.commit(i) // a member that may be taken back must not be split between the coder and the buffer
	}
}

// newNumberWalk is newV2NumberFunc for a coder.
func newNumberWalk(f *coderFunc) walkFunc {
	return func(c *coderCall, i int, v mem.Ref) int {
		text, ok := c.numberText(v)
		if !ok {
			return c.handOver(i, f, v)
		}
		if !c.top.inStruct {
			c.state.BriskEndHook()
		}
		return c.counted(c.Put(i, text))
	}
}

// MarshalJSON and the text methods are not given the coder, so we call them without updating it. If one fails, or
// returns what cannot be written, it must not be called again. The standard code then gets a stand-in that repeats its result.

// methodResult is what a method has returned.
type methodResult struct {
	out []byte
	err error
}

type (
	jsonResult     methodResult
	textResult     methodResult
	appendedResult methodResult
)

func (r *jsonResult) MarshalJSON() ([]byte, error)            { return r.out, r.err }
func (r *textResult) MarshalText() ([]byte, error)            { return r.out, r.err }
func (r *appendedResult) AppendText(b []byte) ([]byte, error) { return append(b, r.out...), r.err }

// callMethod calls the method of p that a form names. AppendText appends to spare.
func callMethod(p any, form schema.Form, spare []byte) (r methodResult) {
	switch form {
	case schema.JSONMethod:
		r.out, r.err = p.(jsonv2.Marshaler).MarshalJSON()
	case schema.AppendMethod:
		r.out, r.err = p.(encoding.TextAppender).AppendText(spare)
	default:
		r.out, r.err = p.(encoding.TextMarshaler).MarshalText()
	}
	return r
}

// repeat has the standard code write the result of the method of f, or create its error.
func (engine *CoderEngine) repeat(coder *jsontext.Encoder, f *coderFunc, r methodResult) error {
	var p any = (*textResult)(&r)
	switch f.form {
	case schema.JSONMethod:
		p = (*jsonResult)(&r)
	case schema.AppendMethod:
		p = (*appendedResult)(&r)
	}
	standIn := reflect.ValueOf(p).Elem()
	err := engine.originals.ForType(standIn.Type(), false, false, false)(coder, standIn, false)
	if e := v2err.Semantic(err); e != nil && e.GoType == standIn.Type() {
		e.GoType = f.typ.Type
	}
	if e, ok := err.(*json.MarshalerError); ok && e.Type == reflect.TypeOf(p) { //nolint:errorlint // only the outermost is about p
		e.Type = reflect.PointerTo(f.typ.Type)
	}
	return err
}

// newMethodWalk returns the walk of f, which is for a type with MarshalJSON or a text method.
func newMethodWalk(f *coderFunc) walkFunc {
	return func(c *coderCall, i int, v mem.Ref) int {
		c.panicAt = i
		r, end := callMethod(v.Addr(f.typ), f.form, c.spareScratch()), 0
		switch {
		case r.err != nil:
		case f.form == schema.JSONMethod:
			end = c.try(func() int { return c.raw(i, r.out, method{}, 0) })
		default:
			end = c.text(i, mem.String(r.out))
		}
		if end > 0 {
			return c.counted(end)
		}
		c.update(i)
		return c.resume(c.owner.repeat(c.coder, f, r))
	}
}

// originalAfterHook returns the OriginalFunc for a value whose MarshalJSONTo has declined, and must not be called again.
func (engine *CoderEngine) originalAfterHook(f *coderFunc, isCopy bool) OriginalFunc {
	if !f.form.IsStandardMethod() {
		return engine.originals.ForKind(f.typ.Type, isCopy)
	}
	return func(coder *jsontext.Encoder, v reflect.Value, _ bool) error {
		return engine.repeat(coder, f, callMethod(v.Addr().Interface(), f.form, nil))
	}
}
