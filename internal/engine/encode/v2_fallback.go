//go:build (go1.27 && goexperiment.jsonv2) || go1.28

package encode

import (
	"bytes"
	"encoding/json/jsontext"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/v2err"
)

// v2Fallback writes the members in a struct's field that is tagged embed. That is a map or a
// jsontext.Value, or a pointer to one.
type v2Fallback struct {
	typ *mem.Type
	// value is the plan for the values of a map.
	value     encodeFunc
	valueType *mem.Type
	// fields and matcher find the field that a name stands for, and words is as for [v2Call.mark].
	fields  map[string]int
	matcher *schema.NameMatcher
	words   int
}

func planV2Fallback(outer typeKey, all *schema.Members, words int) MembersFunc {
	t, reach := reachFallback(outer, all.UnknownIndex)
	p := &v2Fallback{typ: t, fields: map[string]int{}, matcher: outer.Profile().NameMatcher(all), words: words}
	for n, f := range all.Fields {
		p.fields[f.Key] = n
	}
	members := p.rawMembers
	if t.Kind() == reflect.Map {
		members, p.value, p.valueType = p.mapMembers, FuncFor(outer.WithRootOptions(t.Elem(), 0)), mem.TypeOf(t.Elem())
	}
	return reach(members)
}

// checkName fails if the name that has been written from start to end is one that the object has.
func (p *v2Fallback) checkName(c *v2Call, start, end int, names *scan.KeySet) {
	if !c.check.RejectDuplicates {
		return
	}
	name, _ := scan.UnquoteString(c.storage[start:end])
	field, isField := p.fields[name]
	if !isField {
		var matches int
		field, matches = p.matcher.Match(mem.ReadOnly(name))
		isField = matches > 0
	}
	if isField && c.mark(field, p.words) || !isField && c.check.Keys.AddString(names, name) {
		return
	}
	// The standard package places this error before the comma, and in the object around the last name.
	s := c.standInAt(start)
	pointer := s.StackPointer().Parent().AppendToken(name)
	c.fail(s.locate(&jsontext.SyntacticError{ByteOffset: s.OutputOffset(), JSONPointer: pointer, Err: jsontext.ErrDuplicateName}))
}

func (p *v2Fallback) mapMembers(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
	c, m := e.call(), v.Value(p.typ)
	if m.Len() == 0 {
		return i, separator
	}
	var names scan.KeySet
	value := p.valueType.New()
	member := func(key, content reflect.Value) {
		i, separator = e.Byte(e.Reserve(i), separator), ','
		if c.check.RejectInvalidUTF8 && !utf8.ValidString(key.String()) {
			c.refuse(i, key.Type(), v2err.InvalidUTF8())
		}
		start := e.flushed + i
		i = e.text(i, key.String())
		p.checkName(c, start-e.flushed, i, &names)
		value.Value(p.valueType).Set(content)
		i = p.value(e, e.Byte(i, ':'), value)
	}
	e.Descend(i, nil)
	if e.flags&SortMapKeys == 0 {
		for key, content := range m.Seq2() {
			member(key, content)
		}
	} else {
		for _, key := range slices.SortedFunc(m.Seq(), func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) }) {
			member(key, m.MapIndex(key))
		}
	}
	e.Ascend()
	c.check.Keys.Close(&names)
	return i, separator
}

func (p *v2Fallback) rawMembers(e *Encoder, i int, v mem.Ref, separator byte) (int, byte) {
	c, object := e.call(), *mem.As[jsontext.Value](v)
	if len(object) == 0 {
		return i, separator
	}
	var names scan.KeySet
	// The members before a fault are written, so even text that is not valid is taken apart.
	in := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	next := func(before byte) jsontext.Value {
		i = e.Byte(e.Reserve(i), before)
		value, err := in.ReadValue()
		if err != nil {
			c.refuse(i, schema.RawType, err)
		}
		return value
	}
	token, err := in.ReadToken()
	if err == nil && token.Kind() != '{' {
		err = v2err.RawNotObject()
	}
	for ; err == nil && in.PeekKind() != '}'; separator = ',' {
		name := next(separator)
		start := e.flushed + i
		i = c.raw(i, name, method{}, schema.AsKey)
		p.checkName(c, start-e.flushed, i, &names)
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
		c.refuse(e.Byte(e.Reserve(i), separator), schema.RawType, err)
	}
	c.check.Keys.Close(&names)
	return i, separator
}
