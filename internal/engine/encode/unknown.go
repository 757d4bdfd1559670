package encode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file writes the members of a struct that have no field of their own. They come from a fallback,
// which is a field that is tagged embed, or from a field that is tagged briskjson:"unknown".

// MembersFunc writes any number of members after separator, and returns the separator for what follows.
type MembersFunc = func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte)

// newFallbackFunc returns the function for a struct's fallback, or nil if it has none. A fallback is
// a map or a RawMessage, or a pointer to one.
func newFallbackFunc(tk typeKey, all *schema.Members) MembersFunc {
	if all.Unknown != schema.InFallback {
		return nil
	}
	return inFallbackField(tk, all, func(t *mem.Type) MembersFunc {
		if t.Kind() == reflect.Map {
			return newFallbackMap(tk, t, newKeyFunc(t)).members
		}
		return rawMembers
	})
}

// inFallbackField has build make the function for the type that holds a fallback's members, and adapts it to take the struct.
func inFallbackField(tk typeKey, all *schema.Members, build func(*mem.Type) MembersFunc) MembersFunc {
	pointers, offset, declared := schema.FieldPath(tk.Type(), all.UnknownIndex)
	if declared.Type.Kind() == reflect.Pointer {
		pointers, offset = append(pointers, schema.EmbeddedPointer{Offset: offset}), mem.FieldOffset{}
	}
	members := build(mem.TypeOf(schema.Indirect(declared.Type)))
	return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		v = schema.FollowPointers(v, pointers)
		if v.IsNil() {
			return i, separator
		}
		return members(e, i, v.Field(offset), separator)
	}
}

func newFallbackMap(outer typeKey, t *mem.Type, name KeyFunc) *mapEncoder {
	return newMapEncoder(t, nil, name, FuncFor(outer.WithRootOptions(t.Elem(), 0)))
}

// members is the MembersFunc for a map.
func (m *mapEncoder) members(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
	n := v.Value(m.typ).Len()
	if n == 0 {
		return i, separator
	}
	e.descend(i, nil)
	i = m.entries(e, i, v, n, separator)
	e.ascend()
	return i, ','
}

// rawMembers is the MembersFunc for a RawMessage.
func rawMembers(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
	p := mem.As[json.RawMessage](v)
	if len(*p) > 0 && (!scan.Valid(*p) || (*p)[scan.SkipSpace(*p, 0)] != '{') {
		e.fail(dialect.EmbeddedRawError(*p))
	}
	return e.writeMembers(i, *p, separator)
}

// Unknown writes the members of the object in p, if it has any, after separator. It
// also returns the separator for what follows.
func (e *Encoder) Unknown(i int, p *json.RawMessage, separator byte) (int, byte) {
	b := *p
	if start := scan.SkipSpace(b, 0); start < len(b) && (b[start] != '{' || !scan.Valid(b)) {
		e.fail(&json.UnsupportedValueError{Value: reflect.ValueOf(b), Str: "unknown members must be held as a JSON object"})
	}
	return e.writeMembers(i, b, separator)
}

// writeMembers is [Encoder.Unknown] for a text that is known to be a valid object, or nothing but space.
func (e *Encoder) writeMembers(i int, object []byte, separator byte) (int, byte) {
	start, end := scan.SkipSpace(object, bytes.IndexByte(object, '{')+1), bytes.LastIndexByte(object, '}')
	if start >= end {
		return i, separator
	}
	return e.writeValid(e.Byte(e.Reserve(i), separator), object[start:end]), ','
}

// newUnknownFunc is newFallbackFunc for generated code and Codecs, which have more places to keep such members.
func newUnknownFunc(tk typeKey, all *schema.Members) MembersFunc {
	switch {
	case !all.ChecksUnknown && all.Unknown.Has(schema.WrittenByMethod):
		return EngineOf(tk.Config()).library.UnknownEncoder(tk)
	case !all.ChecksUnknown:
		return newFallbackFunc(tk, all)
	}
	checkKey := newUnknownKeyCheck(tk, all)
	if all.Unknown == schema.InFallback {
		return inFallbackField(tk, all, func(t *mem.Type) MembersFunc {
			return newFallbackMap(tk, t, func(e *Encoder, _ int, key reflect.Value) string {
				checkKey(e, key.String())
				return key.String()
			}).members
		})
	}
	field := tk.FieldAccessor(all.UnknownIndex)
	return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		if field == nil {
			return e.fail(tk.UnexportedFieldError(all.UnknownIndex)), separator
		}
		object := mem.As[json.RawMessage](field(v))
		i, separator = e.Unknown(i, object, separator) // this validates the text, which a Walker does not
		w := scan.Walker{Text: *object}
		if start := scan.SkipSpace(*object, 0); start < len(*object) {
			for at, more := w.Next(start + 1); more; {
				member := w.Member(at)
				checkKey(e, unquoted((*object)[member.Key:member.KeyEnd]))
				at, more = w.Next(member.End)
			}
		}
		return i, separator
	}
}

// newUnknownKeyCheck returns a function that fails for a key which decoding would give to one of the struct's
// fields. An unknown member with such a key would be read back in place of that field. The key of a readonly
// or writeonly field counts in any case, so that a password which a client has sent as "PW" is not written either.
func newUnknownKeyCheck(tk typeKey, all *schema.Members) func(e *Encoder, key string) {
	exact, folded := map[string]bool{}, map[string]bool{}
	for _, f := range all.Fields {
		exact[f.Key] = true
		if tk.Profile().FoldsKeys() && !f.CaseStrict || f.Access != 0 {
			folded[string(schema.AppendFolded(nil, []byte(f.Key)))] = true
		}
	}
	return func(e *Encoder, key string) {
		var buf [64]byte
		if exact[key] || len(folded) > 0 && folded[string(schema.AppendFolded(buf[:0], mem.ReadOnly(key)))] {
			e.fail(fmt.Errorf("json: the unknown members of a %v have the key %q, which belongs to a field or to its tag", tk.Type(), key))
		}
	}
}
