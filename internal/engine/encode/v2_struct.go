//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

func planV2Struct(s site) plan {
	structs := structsFor(s)
	if p := structs[s]; p != nil {
		return p
	}
	all, semantics := s.Members(), s.Profile().Semantics
	if declarer, cause := v2err.OfStruct(s.Type(), &all, semantics.Has(schema.LegacyErrors)); cause != nil {
		return planV2Refusal(declarer, v2err.Known(cause))
	}
	p := new(structPlan)
	structs[s] = p.loop()
	// A member of the fallback must not repeat a field, but may stand in for one that is left out.
	marksFields := all.Others == schema.InFallback && !semantics.Has(schema.AllowDuplicateNames)
	words := (len(all.Fields) + 63) / 64
	if marksFields {
		structs[s] = withFieldMarks(structs[s], words)
	}
	if all.Others == schema.InFallback {
		p.others = planV2Fallback(s, &all, words)
	}
	p.link(len(all.Fields), func(n int) structField {
		isRetractable := all.Fields[n].Omit.Has(schema.IfWrittenEmpty)
		if !isRetractable && !marksFields {
			return planField(s, all.Fields[n])
		}
		f, _ := newField(s, all.Fields[n])
		if isRetractable {
			f.kind, f.encode = retractable, retractIfEmpty(f.encode, f.keyLen)
		}
		if marksFields {
			f.encode = markField(f.encode, n, words)
		}
		return f
	})
	return structs[s]
}

// retractIfEmpty returns the plan of a retractable field. The struct's loop has written keyLen bytes of its member.
func retractIfEmpty(value plan, keyLen int) plan {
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

func withFieldMarks(loop plan, words int) plan {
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

func markField(value plan, field, words int) plan {
	return func(e *Encoder, i int, v mem.Ref) int {
		if i = value(e, i, v); i >= 0 {
			e.call().mark(field, words)
		}
		return i
	}
}
