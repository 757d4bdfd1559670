package encode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// planUnknown returns the plan for the field that is tagged briskjson:"unknown". A kept member
// must not have a key that a field takes, or readers would take it in place of that field.
func planUnknown(tk typeKey, all *schema.Members) MembersFunc {
	taken := newFieldKeys(tk, all)
	if all.Unknown == schema.InFallback {
		t, reach := reachFallback(tk, all.UnknownIndex)
		name := func(e *Encoder, _ int, key reflect.Value) string {
			taken.refuse(e, key.String())
			return key.String()
		}
		return reach(planMapMembers(t, name, FuncFor(tk.WithRootOptions(t.Elem(), 0))))
	}
	holder := tk.FieldAccessor(all.UnknownIndex)
	return func(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
		if holder == nil {
			return e.fail(tk.UnexportedFieldError(all.UnknownIndex)), separator
		}
		object := mem.As[json.RawMessage](holder(v))
		i, separator = e.Unknown(i, object, separator) // which fails unless that is an object, or nothing
		w := scan.Walker{Text: *object}
		if start := scan.SkipSpace(*object, 0); start < len(*object) {
			for at, more := w.Next(start + 1); more; {
				member := w.Member(at)
				taken.refuse(e, unquoted((*object)[member.Key:member.KeyEnd]))
				at, more = w.Next(member.End)
			}
		}
		return i, separator
	}
}

// unquoted returns the text of a valid string, which may point into that.
func unquoted(s []byte) string {
	if bytes.IndexByte(s, '\\') < 0 {
		return mem.String(s[1 : len(s)-1])
	}
	text, _ := scan.UnquoteString(s)
	return text
}

// fieldKeys are the keys that the fields of a struct take in decoding.
type fieldKeys struct {
	in            reflect.Type
	exact, folded map[string]bool
}

func newFieldKeys(tk typeKey, all *schema.Members) *fieldKeys {
	k := &fieldKeys{tk.Type(), map[string]bool{}, map[string]bool{}}
	for _, f := range all.Fields {
		k.exact[f.Key] = true
		if tk.Profile().FoldsKeys() && !f.CaseStrict {
			k.folded[string(schema.AppendFolded(nil, []byte(f.Key)))] = true
		}
	}
	return k
}

// refuse fails if a field takes the key.
func (k *fieldKeys) refuse(e *Encoder, key string) {
	var buffer [64]byte
	if k.exact[key] || len(k.folded) > 0 && k.folded[string(schema.AppendFolded(buffer[:0], mem.ReadOnly(key)))] {
		e.fail(fmt.Errorf("json: the unknown members of a %v have the key %q, which belongs to a field or to its tag", k.in, key))
	}
}
