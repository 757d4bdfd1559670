package decode

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file finds the field for each key of an object.

// memberState is what a Decoder keeps about the members of the open structs.
type memberState struct {
	// present has a mark for each field of the structs that have required or reset fields. See [markingPresence].
	present []bool
	// unknownKey is where the key of the current unknown member starts.
	unknownKey int
	// random is the state of [Decoder.isSampled].
	random uint32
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
	// unusualKey says that the key needs [Decoder.slowKey].
	unusualKey
)

// firstField opens the object at i, for the struct that sample points to. It returns the field of the first
// known member and the offset of its value. If there is none the field is negative, with the offset after the object.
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

// Field goes on from the end of a member's value to the next known member, and returns as [Decoder.firstField]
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
	if field, next = d.lookUp(i, keys); field < 0 {
		return d.passUnknown(i, field, next, keys, unknown)
	}
	return field, next
}

// passUnknown is the rest of [Decoder.findField], given what [Decoder.lookUp] has returned for the key at i.
func (d *Decoder) passUnknown(i, field, next int, keys *Keys, unknown *scan.KeySet) (int, int) {
	for ; field < 0; field, next = d.lookUp(i, keys) {
		if field == unusualKey || keys.table.unknownNeedsSlowPath || d.flags&DisallowUnknownFields != 0 {
			if field, next = d.slowKey(i, keys); field != noField {
				break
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
	return field, next
}

// lookUp returns the field for the key at i and the offset after its colon. In place of a field it may return noField, or unusualKey.
func (d *Decoder) lookUp(i int, keys *Keys) (field, next int) {
	n, t := d.plainLen(i), keys.table
	if !d.isPlainKey(i, n) {
		return unusualKey, 0
	}
	// Most keys are decided by their first slot, and this function does no more so that it needs few registers.
	head, tail := scan.KeyWords(d.text.Bytes, i+1, n)
	switch s := &t.slots[t.hash(head, tail, n)]; {
	case n > 16: // The two words do not cover all of the key.
	case s.head == head && s.tail == tail && int(s.length) == n+1:
		return int(s.field), i + 1 + n + len(`":`)
	case s.length == 0 && (head|tail)&highBits == 0:
		return noField, i + 1 + n + len(`":`)
	}
	return d.probe(i, n, keys, head, tail)
}

// probe is [Decoder.lookUp] for a key of n bytes that need no unescaping, with the given words.
func (d *Decoder) probe(i, n int, keys *Keys, head, tail uint64) (field, next int) {
	t := keys.table
	field, next = noField, i+1+n+len(`":`)
	for at := t.hash(head, tail, n); t.slots[at].length != 0; at = (at + 1) & (len(t.slots) - 1) {
		s := &t.slots[at]
		if int(s.length) != n+1 || !s.isAlike(head, tail) {
			continue
		}
		if cases := t.cases[s.field]; s.foldsTo(head, tail, cases) && d.isName(i+1, keys.Names[s.field], cases) {
			return int(s.field), next
		}
		// A name that differs only in case may still take the key, by the rules for several such names.
		field = unusualKey
	}
	// Some letters beyond ASCII fold to ASCII ones.
	if !d.isASCII(i+1, n, head|tail) {
		field = unusualKey
	}
	return field, next
}

// isName reports whether the key at i stands for name. It has that length, and its first and last words
// fold to those of the name's slot.
func (d *Decoder) isName(i int, name string, cases keyCases) bool {
	key := d.text.Bytes.String(i, len(name))
	anyCase := cases.head|cases.tail != 0 && d.flags&CaseSensitive == 0
	return anyCase && len(name) <= 16 || key == name || anyCase && strings.EqualFold(key, name)
}

// highBits has, in each byte, the bit that no ASCII character has.
const highBits = 0x8080808080808080

// isASCII reports whether the n bytes at i are, given the union of their first and last eight.
func (d *Decoder) isASCII(i, n int, seen uint64) bool {
	for k := 8; k < n-8; k += 8 {
		seen |= d.text.Bytes.U64(i + k)
	}
	return seen&highBits == 0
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
	if keys.CaseSensitive || d.flags&CaseSensitive != 0 {
		folded = keys.readOnly
	}
	if !ok && len(folded) > 0 {
		var buf [16 * utf8.UTFMax]byte
		field, ok = folded[string(schema.AppendFolded(buf[:0], key))]
	}
	switch {
	case ok:
		return field, next
	case keys.KeepUnknown && !keys.RejectUnknown:
		d.members.unknownKey = i
		return len(keys.Names), next
	case !d.keepsNextError(), !keys.RejectUnknown && d.flags&DisallowUnknownFields == 0, d.isTagKey(key):
	case d.mode&StandardErrors != 0 && !keys.RejectUnknown && d.engine.placer == nil:
		d.recordError(dialect.DecodeError{Cause: errors.New((&InputError{Kind: UnknownField, Key: string(key)}).Error())})
	default:
		d.keyError(UnknownField, string(key), i)
	}
	return noField, next
}
