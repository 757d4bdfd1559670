//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

func newV2StructFunc(tk typeKey) Func {
	funcs := structFuncs(tk)
	if f := funcs[tk]; f != nil {
		return f
	}
	all := tk.Members()
	if f := newV2InvalidStructFunc(tk, &all); f != nil {
		return f
	}
	s := new(structEncoder)
	funcs[tk] = s.newFunc()
	// An unknown member must not repeat a field that was written, but may have the name of one that was left out.
	var fields *fieldNames
	if all.Unknown == schema.InFallback {
		if !tk.Profile().V2Options.Has(schema.AllowDuplicateNames) {
			fields = newFieldNames(tk, &all)
			funcs[tk] = fields.wrapStruct(funcs[tk])
		}
		s.unknown = newV2FallbackFunc(tk, &all, fields)
	}
	s.setFields(len(all.Fields), func(n int) structField {
		mayRetract := all.Fields[n].Omit.Has(schema.IfWrittenEmpty)
		f := newStructField(tk, all.Fields[n], !mayRetract && fields == nil)
		if mayRetract {
			f.kind, f.encode = kindRetractable, omitIfWrittenEmpty(f.encode, f.keyLen)
		}
		if fields != nil {
			f.encode = fields.wrapField(f.encode, n)
		}
		return f
	})
	return funcs[tk]
}

// newV2InvalidStructFunc returns a Func that fails if v2 refuses the declaration of a struct, and otherwise nil.
func newV2InvalidStructFunc(tk typeKey, all *schema.Members) Func {
	declarer, cause := v2err.OfStruct(tk.Type(), all, tk.Profile().V2Options.Has(schema.LegacyErrors))
	if cause == nil {
		return nil
	}
	return newV2ErrorFunc(declarer, v2err.Known(cause))
}

// omitIfWrittenEmpty implements the omitempty of v2, which depends on the value's JSON. It returns the
// Func of a retractable field, of whose member the struct's loop has written keyLen bytes.
func omitIfWrittenEmpty(value Func, keyLen int) Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		start := e.stream.flushed + i - keyLen
		i = value(e, i, v)
		if !endsEmpty(e.storage[:i]) {
			return i
		}
		// A flush stops before the last comma and an empty value has none, so the member is still in the buffer.
		start -= e.stream.flushed
		if deep := e.depth.deep; deep != nil {
			e.checkNesting(i)
			deep.scanned = start
			if e.storage[start] == '{' { // the first member takes the object's brace back too
				deep.nesting--
			}
		}
		return ^start
	}
}

// endsEmpty reports whether a member's value is null, "", {} or []. Nothing else ends so after a colon.
func endsEmpty(member []byte) bool {
	switch string(member[len(member)-3:]) {
	case `:""`, ":{}", ":[]":
		return true
	}
	return bytes.HasSuffix(member, []byte(":null"))
}
