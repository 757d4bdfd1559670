//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

func planV2Struct(tk typeKey) encodeFunc {
	structs := structsFor(tk)
	if p := structs[tk]; p != nil {
		return p
	}
	all, semantics := tk.Members(), tk.Profile().V2Options
	if declarer, cause := v2err.OfStruct(tk.Type(), &all, semantics.Has(schema.LegacyErrors)); cause != nil {
		return planV2Refusal(declarer, v2err.Known(cause))
	}
	p := new(structPlan)
	structs[tk] = p.loop()
	// A member of the fallback must not repeat a field, but may stand in for one that is left out.
	marksFields := all.Unknown == schema.InFallback && !semantics.Has(schema.AllowDuplicateNames)
	words := (len(all.Fields) + 63) / 64
	if marksFields {
		structs[tk] = withFieldMarks(structs[tk], words)
	}
	if all.Unknown == schema.InFallback {
		p.others = planV2Fallback(tk, &all, words)
	}
	p.link(len(all.Fields), func(n int) structField {
		isRetractable := all.Fields[n].Omit.Has(schema.IfWrittenEmpty)
		if !isRetractable && !marksFields {
			return planField(tk, all.Fields[n])
		}
		f, _ := newField(tk, all.Fields[n])
		if isRetractable {
			f.kind, f.encode = retractable, retractIfEmpty(f.encode, f.keyLen)
		}
		if marksFields {
			f.encode = markField(f.encode, n, words)
		}
		return f
	})
	return structs[tk]
}

// retractIfEmpty returns the plan of a retractable field. The struct's loop has written keyLen bytes of its member.
func retractIfEmpty(value encodeFunc, keyLen int) encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		start := e.flushed + i - keyLen
		i = value(e, i, v)
		if !endsEmpty(e.storage[:i]) {
			return i
		}
		// An empty value has no comma, so its member is still in the buffer.
		if start -= e.flushed; e.deep != nil {
			e.track(i)
			if e.deep.scanned = start; e.storage[start] == '{' {
				e.deep.nesting--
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

func withFieldMarks(loop encodeFunc, words int) encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		c := e.call()
		c.written = append(c.written, make([]uint64, words)...)
		i = loop(e, i, v)
		c.written = c.written[:len(c.written)-words]
		return i
	}
}

// mark notes that a field of the innermost struct, which has the given words, is written. It reports whether that is new.
func (c *v2Call) mark(field, words int) bool {
	word, bit := &c.written[len(c.written)-words+field/64], uint64(1)<<(field%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func markField(value encodeFunc, field, words int) encodeFunc {
	return func(e *Encoder, i int, v mem.Ref) int {
		if i = value(e, i, v); i >= 0 {
			e.call().mark(field, words)
		}
		return i
	}
}
