//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// newV2FallbackFunc is newFallbackFunc for v2. The fields are nil if names may repeat.
func newV2FallbackFunc(tk typeKey, all *schema.Members, fields *fieldNames) MembersFunc {
	return inFallbackField(tk, all, func(t *mem.Type) MembersFunc {
		if t.Kind() != reflect.Map {
			return fields.rawMembers
		}
		name := func(e *Encoder, i int, v mem.Ref) int {
			if c := e.v2Call(); c.refusesText(*mem.As[string](v)) {
				c.failAt(i, t.Type.Key(), v2err.InvalidUTF8)
			}
			return e.Text(i, *mem.As[string](v))
		}
		m := &v2MapEncoder{mapEncoder: newFallbackMap(tk, t, stringKey), key: name, sortedName: name, fields: fields}
		m.oneByOne, m.checksNames = m.entries, true
		return m.members
	})
}

// fieldNames finds the members of a fallback that repeat a field of the struct, or each other.
type fieldNames struct {
	exact  map[string]int
	folded *schema.NameMatcher
	words  int // the length of the struct's bit set in v2Call.writtenFields
}

func newFieldNames(tk typeKey, all *schema.Members) *fieldNames {
	f := &fieldNames{exact: map[string]int{}, folded: tk.Profile().NameMatcher(all), words: (len(all.Fields) + 63) / 64}
	for n, field := range all.Fields {
		f.exact[field.Key] = n
	}
	return f
}

// wrapStruct gives the Func of the struct an empty set of written fields.
func (f *fieldNames) wrapStruct(loop Func) Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		c := e.v2Call()
		c.writtenFields = append(c.writtenFields, make([]uint64, f.words)...)
		i = loop(e, i, v)
		c.writtenFields = c.writtenFields[:len(c.writtenFields)-f.words]
		return i
	}
}

// wrapField has the Func of a field add that to the set, unless it has taken its member back.
func (f *fieldNames) wrapField(value Func, field int) Func {
	return func(e *Encoder, i int, v mem.Ref) int {
		i = value(e, i, v)
		if i >= 0 {
			f.add(e.v2Call(), field)
		}
		return i
	}
}

// add notes that a field of the innermost struct is written, and reports whether that is new.
func (f *fieldNames) add(c *v2Call, field int) bool {
	word, bit := &c.writtenFields[len(c.writtenFields)-f.words+field/64], uint64(1)<<(field%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// checkName fails if the object already has the name that was written from start to end. A nil f allows that.
func (f *fieldNames) checkName(c *v2Call, start, end int, seen *scan.KeySet) {
	if f == nil {
		return
	}
	name, _ := scan.UnquoteString(c.storage[start:end])
	field, isField := f.exact[name]
	if !isField {
		var matches int
		field, matches = f.folded.Match(mem.ReadOnly(name))
		isField = matches > 0
	}
	if isField && f.add(c, field) || !isField && c.validator.Keys.AddString(seen, name) {
		return
	}
	// The standard package places this error before the comma, and in the object around the last name.
	s := c.errorEncoderAt(start)
	pointer := s.StackPointer().Parent().AppendToken(name)
	c.fail(s.locate(&jsontext.SyntacticError{ByteOffset: s.OutputOffset(), JSONPointer: pointer, Err: jsontext.ErrDuplicateName}))
}

// rawMembers is the MembersFunc for a jsontext.Value.
func (f *fieldNames) rawMembers(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
	c, object := e.v2Call(), *mem.As[jsontext.Value](v)
	if len(object) == 0 {
		return i, separator
	}
	var seen scan.KeySet
	// The standard package writes the members before a syntax error, so the text is read a member at a time.
	in := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	next := func(before byte) jsontext.Value {
		i = e.Byte(e.Reserve(i), before)
		value, err := in.ReadValue()
		if err != nil {
			c.failAt(i, schema.RawType, v2err.Known(err))
		}
		return value
	}
	token, err := in.ReadToken()
	if err == nil && token.Kind() != '{' {
		c.failAt(e.Byte(e.Reserve(i), separator), schema.RawType, v2err.RawNotObject)
	}
	for ; err == nil && in.PeekKind() != '}'; separator = ',' {
		name := next(separator)
		start := e.stream.flushed + i
		i = c.raw(i, name, method{}, schema.AsKey)
		f.checkName(c, start-e.stream.flushed, i, &seen)
		value := next(':')
		i = c.raw(i, value, method{}, 0)
	}
	if err == nil {
		_, _ = in.ReadToken() // it is the brace that was peeked at
		if end := scan.SkipSpace(object, int(in.InputOffset())); end < len(object) {
			err = v2err.Trailing(object[end:], int64(end))
		}
	}
	if err != nil {
		c.failAt(e.Byte(e.Reserve(i), separator), schema.RawType, v2err.Known(err))
	}
	c.validator.Keys.Close(&seen)
	return i, separator
}
