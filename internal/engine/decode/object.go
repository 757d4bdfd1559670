package decode

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Results of [Decoder.Object] and [Decoder.Field] that are not fields.
const (
	// End says that the object is over.
	End = -1
	// noObject says that the value was null, or was no object and has been skipped.
	noObject = -2

	noField = -3
)

// Object opens the object at i, for the struct that sample points to. It returns the
// field of the first known member and the offset of its value.
func (d *Decoder) Object(i int, keys *Keys, sample any) (field, next int) {
	if i = d.skipOneSpace(i); d.at(i) != '{' {
		if i = d.text.SkipSpace(i); d.at(i) != '{' {
			return noObject, d.mismatch(i, sample)
		}
	}
	if d.depthLeft--; d.depthLeft < 0 {
		return End, d.fail()
	}
	t := keys.table.Load()
	if t == nil {
		t = keys.prepare(nil)
	}
	i = d.skipShortSpace(i + 1)
	if first := &t.first[d.caseRule()]; first.matchesHead(d.text.Bytes, i) && first.matchesTail(d.text.Bytes, i) {
		return 0, i + len(first.text)
	}
	if i = d.text.SkipSpace(i); d.at(i) == '}' {
		d.depthLeft++
		d.objectEnd = i + 1
		return End, i + 1
	}
	return d.findField(i, keys, nil)
}

// Field goes on from the end of a member's value to the next known member.
func (d *Decoder) Field(i int, keys *Keys) (field, next int) {
	b := d.text.Bytes
	if b.At(i) != ',' {
		if i = d.skipShortSpace(i); b.At(i) == '}' {
			d.depthLeft++
			d.objectEnd = i + 1
			return End, i + 1
		}
		if !scan.IsSpace(b.At(i)) && b.At(i) != ',' {
			return End, d.fail()
		}
		return d.Field(d.text.SkipSpace(i), keys)
	}
	// Most keys are in the first slot that they hash to.
	i = d.skipShortSpace(i + 1)
	if n := scan.RunLength(d.text.StringSpecial, i+1); b.At(i) == '"' && b.U16(i+1+n) == '"'|':'<<8 {
		t := keys.table.Load()
		head, tail := scan.KeyWords(b, i+1, n)
		s := &t.slots[t.hash(head, tail, n)]
		if s.head == head && s.tail == tail && int(s.length) == n+1 && (n <= 16 || n <= 32 && b.Has32(i+1, keys.Names[s.field])) {
			return int(s.field), i + n + 3
		}
		if s.foldsTo(head, tail) && int(s.length) == n+1 && n <= 16 && d.flags&CaseSensitive == 0 {
			return int(s.field), i + n + 3
		}
	}
	return d.findField(i, keys, nil)
}

// findField reads members, from the key at i, until one is known or the object ends. If it is given
// the object's unknown names, it fails at a repeated key.
func (d *Decoder) findField(i int, keys *Keys, names *scan.KeySet) (field, next int) {
	t, b := keys.table.Load(), d.text.Bytes
	for {
		n := scan.RunLength(d.text.StringSpecial, i+1)
		if b.At(i) != '"' || b.U16(i+1+n) != '"'|':'<<8 {
			field, next = d.slowKey(i, keys)
		} else {
			head, tail := scan.KeyWords(b, i+1, n)
			at, alike := t.hash(head, tail, n), t.hasUnusualNames
			for ; t.slots[at].length != 0; at = (at + 1) & (len(t.slots) - 1) {
				s := &t.slots[at]
				if s.foldsTo(head, tail) && int(s.length) == n+1 && d.isName(i+1, keys.Names[s.field], s, head, tail) {
					return int(s.field), i + n + 3
				}
				alike = alike || (s.head^head|s.tail^tail)&^caseBits == 0
			}
			field, next = noField, i+n+3
			if alike || keys.KeepUnknown || keys.RejectUnknown || d.flags&DisallowUnknownFields != 0 || !d.isASCII(i+1, n, head|tail) {
				field, next = d.slowKey(i, keys)
			}
		}
		if field != noField {
			return field, next
		}

		if names == nil {
			i = d.text.Skip(d.text.SkipSpace(d.skipOneSpace(next)), d.depthLeft)
		} else {
			i = d.skipUnique(i, next, names)
		}
		if i == 0 || b.At(i) != ',' {
			if i == 0 {
				return End, d.fail()
			}
			if i = d.text.SkipSpace(i); b.At(i) != ',' {
				return d.Field(i, keys)
			}
		}
		i = d.skipShortSpace(i + 1)
	}
}

// isName reports whether the key at i, which has the length of name and whose first and last
// words fold to those of its slot, stands for it.
func (d *Decoder) isName(i int, name string, s *keySlot, head, tail uint64) bool {
	anyCase := s.headCase|s.tailCase != 0 && d.flags&CaseSensitive == 0
	switch {
	case len(name) <= 16:
		return anyCase || s.head == head && s.tail == tail
	case d.text.Bytes.String(i, len(name)) == name:
		return true
	}
	return anyCase && strings.EqualFold(d.text.Bytes.String(i, len(name)), name)
}

// isASCII reports whether the n bytes at i are, given the union of their first and last eight.
func (d *Decoder) isASCII(i, n int, seen uint64) bool {
	for k := 8; k < n-8; k += 8 {
		seen |= d.text.Bytes.U64(i + k)
	}
	return seen&0x8080808080808080 == 0
}

// slowKey reads a key in any form, with its colon, and finds its field.
func (d *Decoder) slowKey(i int, keys *Keys) (field, next int) {
	i = d.text.SkipSpace(i)
	key, end, ok := d.unquote(i)
	if !ok {
		return End, d.fail()
	}
	if keys.Undecoded {
		key = d.text.Bytes.Slice(i+1, end-i-2)
	}
	if next = d.colon(end); d.state != running {
		return End, next
	}

	exact, folded := keys.table.Load().byName()
	field, ok = exact[string(key)]
	if !ok && !keys.CaseSensitive && d.flags&CaseSensitive == 0 {
		var buf [16 * utf8.UTFMax]byte
		field, ok = folded[string(schema.AppendFolded(buf[:0], key))]
	}
	switch {
	case ok:
		return field, next
	case keys.KeepUnknown && !keys.RejectUnknown:
		d.members.unknownKey = i
		return len(keys.Names), next
	case d.errs.pending == nil && (keys.RejectUnknown || d.flags&DisallowUnknownFields != 0) && !d.isTagKey(key):
		d.unknownField(i, string(key), keys)
	}
	return noField, next
}

// isTagKey reports whether a key of the open object is that of a union which has chosen a variant for it. The variant
// may have passed the object on to other types, which know nothing of the union.
func (d *Decoder) isTagKey(key []byte) bool {
	for n := len(d.errs.interfacePointers) - 1; n >= 0 && d.errs.interfacePointers[n].depthLeft <= d.depthLeft+1; n-- {
		if h := &d.errs.interfacePointers[n]; h.depthLeft == d.depthLeft+1 && h.variant != nil && h.variant.Key == string(key) {
			return true
		}
	}
	return false
}

func (d *Decoder) unknownField(i int, key string, keys *Keys) {
	var err error = &UnknownFieldError{key, int64(i), valueEnd(d.input.bytes)}
	if d.mode&StandardErrors != 0 && !keys.RejectUnknown {
		err = errors.New(err.Error())
	}
	d.recordError(dialect.DecodeError{Cause: err})
}

// colon returns the offset after the colon that follows a key.
func (d *Decoder) colon(i int) int {
	if d.at(i) != ':' {
		if i = d.text.SkipSpace(i); d.at(i) != ':' {
			return d.fail()
		}
	}
	return i + 1
}

// Next returns where the next key probably starts, after a value that ends at i.
// With no comma there it returns 0, where no key can be.
func (d *Decoder) Next(i int) int { return d.text.Bytes.SkipComma(i, d.text.NonSpace) }

// Require notes an error unless the member named key was present.
func (d *Decoder) Require(present bool, key string) {
	if !present && d.errs.pending == nil {
		d.recordError(dialect.DecodeError{End: d.objectEnd, Cause: &MissingKeyError{Key: key, end: valueEnd(d.input.bytes)}})
	}
}

// appendToUnknown adds the member whose value is at i to the object in p. The first of a
// struct's unknown members replaces what p held.
func (d *Decoder) appendToUnknown(i int, p *json.RawMessage, first bool) int {
	value, _, end := d.raw(i)
	if value == nil {
		return end
	}
	if first {
		*p = json.RawMessage{'{'}
	} else {
		(*p)[len(*p)-1] = ','
	}
	*p = d.appendUnknown(*p, value)
	return end
}

// appendUnknown appends the unknown member that has the given value, and a closing brace.
func (d *Decoder) appendUnknown(object, value []byte) []byte {
	object = append(object, d.input.bytes[d.members.unknownKey:d.text.Skip(d.members.unknownKey, 0)]...)
	return append(append(append(object, ':'), value...), '}')
}

// nilEmbedded skips a member of the struct at outer that lies behind embedded, a nil
// pointer to an unexported struct, which encoding/json cannot allocate.
func (d *Decoder) nilEmbedded(i int, outer, embedded any) int {
	i = d.text.SkipSpace(i)
	return d.recordError(dialect.DecodeError{
		Problem: dialect.NilEmbedded, Start: i, End: d.skip(i),
		Type: reflect.TypeOf(outer).Elem(), Embedded: reflect.TypeOf(embedded).Elem(),
	})
}
