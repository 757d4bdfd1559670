package decode

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file finds the field for each key of an object. Generated functions call it too.

// memberState is what a Decoder keeps about the members of the open structs.
type memberState struct {
	// present has a mark for each field of the structs that have required or reset fields. See [markingPresence].
	present []bool
	// unknownKey is where the key of the current unknown member starts.
	unknownKey int
}

// These take the place of a field's number.
const (
	// endOfObject says that the object is over, or that the value was no object.
	endOfObject = -1 - iota
	// nullObject says that the value was null.
	nullObject
	// noField says that the key matches no field.
	noField
	// v2Key says that the key, which has not been read, needs the rules of encoding/json/v2.
	v2Key
)

// Object opens the object at i, for the struct that sample points to. It returns the field of the first
// known member and the offset of its value. If there is none the field is negative, with the offset after the object.
func (d *Decoder) Object(i int, keys *Keys, sample any) (field, next int) {
	i = d.skipOneSpace(i)
	first, k := &keys.table.first[d.caseRule()], d.skipShortSpace(i+1)
	if d.at(i) == '{' && d.depthLeft > 0 && first.matchesHead(d.text.Bytes, k) && first.matchesTail(d.text.Bytes, k) {
		d.depthLeft--
		return 0, k + len(first.text)
	}
	return d.firstField(i, keys, sample, nil)
}

// firstField is [Decoder.Object] for an object that does not start with the first field.
func (d *Decoder) firstField(i int, keys *Keys, sample any, unknown *scan.KeySet) (field, next int) {
	i, found := d.open(i, '{', sample)
	switch found {
	case nonEmpty:
		return d.findField(i, keys, unknown)
	case null:
		return nullObject, i
	}
	return endOfObject, i
}

// Next returns where the next key probably starts, after a value that ends at i.
// With no comma there it returns 0, where no key can be.
func (d *Decoder) Next(i int) int { return d.text.Bytes.SkipComma(i, d.text.NonSpace) }

// Field goes on from the end of a member's value to the next known member, and returns as [Decoder.Object]
// does. Unknown is for the object's unknown keys, if a second one of those is an error. It may be nil.
func (d *Decoder) Field(i int, keys *Keys, unknown *scan.KeySet) (field, next int) {
	if d.at(i) == ',' {
		return d.findField(d.skipShortSpace(i+1), keys, unknown)
	}
	if i = d.skipShortSpace(i); d.at(i) == '}' {
		d.depthLeft++
		return endOfObject, i + 1
	}
	i, more := d.more(i, '}')
	if !more {
		return endOfObject, i
	}
	return d.findField(i, keys, unknown)
}

// findField reads members, from the key at i, until one is known or the object ends.
func (d *Decoder) findField(i int, keys *Keys, unknown *scan.KeySet) (field, next int) {
	t := keys.table
	for {
		needsSlowPath := true
		if n := d.plainLen(i); d.isPlainKey(i, n) {
			head, tail := scan.KeyWords(d.text.Bytes, i+1, n)
			needsSlowPath, next = t.unknownNeedsSlowPath, i+1+n+len(`":`)
			for at := t.hash(head, tail, n); t.slots[at].length != 0; at = (at + 1) & (len(t.slots) - 1) {
				s := &t.slots[at]
				if s.head == head && s.tail == tail && int(s.length) == n+1 && n <= 16 {
					return int(s.field), next // The two words cover all of the key.
				}
				if !s.isAlike(head, tail) || int(s.length) != n+1 {
					continue
				}
				if cases := t.cases[s.field]; s.foldsTo(head, tail, cases) && d.isName(i+1, keys.Names[s.field], cases) {
					return int(s.field), next
				}
				// A name that differs only in case may still take the key, by the rules for several such names.
				needsSlowPath = true
			}
			// Some letters beyond ASCII fold to ASCII ones.
			needsSlowPath = needsSlowPath || d.flags&DisallowUnknownFields != 0 || !d.isASCII(i+1, n, head|tail)
		}
		if needsSlowPath {
			if field, next = d.slowKey(i, keys); field != noField {
				return field, next
			}
		}
		if d.strict.isOn {
			if unknown != nil && d.strict.validator.RejectDuplicates && !d.addKey(i, unknown) {
				if d.isV2() {
					return v2Key, i
				}
				return endOfObject, d.fail()
			}
			i = d.skip(next)
		} else if i = d.text.Skip(d.text.SkipSpace(d.skipOneSpace(next)), d.depthLeft); i == 0 {
			return endOfObject, d.fail()
		}
		var more bool
		if d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else if i, more = d.more(i, '}'); !more {
			return endOfObject, i
		}
	}
}

// isName reports whether the key at i stands for name. It has that length, and its first and last words
// fold to those of the name's slot.
func (d *Decoder) isName(i int, name string, cases keyCases) bool {
	key := d.text.Bytes.String(i, len(name))
	anyCase := cases.head|cases.tail != 0 && d.flags&CaseSensitive == 0
	return anyCase && len(name) <= 16 || key == name || anyCase && strings.EqualFold(key, name)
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
	if d.isV2() {
		return v2Key, i
	}
	i = d.text.SkipSpace(i)
	key, end, ok := d.unquote(i)
	if !ok {
		return endOfObject, d.fail()
	}
	if keys.Undecoded {
		key = d.text.Bytes.Slice(i+1, end-i-2)
	}
	next = d.colon(end)
	if d.state != running {
		return endOfObject, next
	}
	exact, folded := keys.table.byName()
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
	case d.errs.pending != nil, !keys.RejectUnknown && d.flags&DisallowUnknownFields == 0, d.isTagKey(key):
	case d.mode&StandardErrors != 0 && !keys.RejectUnknown:
		d.recordError(dialect.DecodeError{Cause: errors.New((&InputError{Kind: UnknownField, Key: string(key)}).Error())})
	default:
		d.keyError(UnknownField, string(key), i)
	}
	return noField, next
}
