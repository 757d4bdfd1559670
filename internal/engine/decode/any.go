package decode

import (
	"encoding/json"
	"math/big"
	"reflect"
	"strconv"
	"strings"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// This file decodes into the types that JSON itself suggests: bool, float64, string, []any and map[string]any.

// Any decodes into an empty interface.
func (d *Decoder) Any(i int, p *any) int {
	if *p != nil {
		return d.decodeInterface(i, reflect.ValueOf(p).Elem())
	}
	if i = d.skipOneSpace(i); d.isNull(i) {
		return i + len("null")
	}
	*p, i = d.value(i)
	return i
}

// value decodes whatever is at i.
func (d *Decoder) value(i int) (any, int) {
	i = d.skipOneSpace(i)
	switch d.at(i) {
	case '"':
		if d.flags&DontCopyString != 0 {
			var s string
			i = d.slowString(i, &s, d.flags)
			return box(d, stringType, s), i
		}
		if n := d.plainLen(i); d.at(i+1+n) == '"' {
			return d.boxString(d.text.Bytes.Slice(i+1, n), i+n+2)
		}
		if s, end := d.strict.validator.Unquote(&d.text, i); end != 0 {
			return d.boxString(s, end)
		}
	case '{':
		return d.object(i)
	case '[':
		return d.array(i)
	case 't':
		if d.text.Bytes.Has8(i, "true") {
			return true, i + len("true")
		}
	case 'f':
		if d.text.Bytes.Has8(i, "false") {
			return false, i + len("false")
		}
	case 'n':
		if d.isNull(i) {
			return nil, i + len("null")
		}
	case ' ', '\t', '\n', '\r', 0:
		if i = d.skipSpace(i); d.at(i) > ' ' {
			return d.value(i)
		}
	default:
		if d.flags&NumberFlags != 0 {
			break
		}
		if f, end := num.ParseFloat(d.text.Bytes, i); end != 0 {
			at := d.allocAligned(end, 8)
			return d.chunk.bytes.BoxFloat(at, f), end
		}
	}
	if d.isV2() {
		return d.v2.slowValue(i)
	}
	return d.anyNumber(i)
}

func (d *Decoder) array(i int) (any, int) {
	i, found := d.open(i, '[', nil)
	switch found {
	case empty:
		return noElements, i
	case mismatched:
		return []any(nil), i
	}
	base := len(d.scratch.values)
	for more := true; more; {
		var v any
		v, i = d.value(i)
		push(&d.scratch.values, v)
		if d.at(i) == ',' {
			i = d.skipShortSpace(i + 1)
		} else {
			i, more = d.more(i, ']')
		}
	}
	result := d.boxArray(d.scratch.values[base:])
	pop(&d.scratch.values, base)
	return result, i
}

// entry is a member of an object.
type entry struct {
	key   string
	value any
}

// object collects the members first, so that the map can be made at its size.
func (d *Decoder) object(start int) (any, int) {
	i, found := d.open(start, '{', nil)
	if found == mismatched {
		return map[string]any(nil), i
	}
	// The first members wait on the goroutine's stack, which needs no write barriers.
	var first [8]entry
	var keys scan.KeySet
	n, base, isCutShort := 0, len(d.scratch.members), false
	for more := found == nonEmpty; more; n++ {
		var m entry
		if d.at(i) == '"' && !d.isV2() {
			i = d.String(i, &m.key)
		} else if i, more = d.readMapKey(i, &keys, &m.key); !more {
			isCutShort = true
			break
		}
		if d.at(i) == ':' {
			i++
		} else {
			i = d.colon(i)
		}
		m.value, i = d.value(i)
		if n < len(first) {
			first[n] = m
		} else {
			push(&d.scratch.members, m)
		}
		if d.at(i) == ',' {
			i, more = d.skipShortSpace(i+1), true
		} else {
			i, more = d.more(i, '}')
		}
	}
	var result map[string]any
	if d.arena != nil {
		result, _ = reflect.TypeAssert[map[string]any](d.arena.Map(objectType, min(n, maxPresize)))
	} else {
		result = make(map[string]any, min(n, maxPresize))
	}
	insert(result, first[:min(n, len(first))])
	if n > len(first) {
		insert(result, d.scratch.members[base:])
		pop(&d.scratch.members, base)
	}
	switch {
	case d.isV2():
		d.strict.validator.Keys.Close(&keys)
		if isCutShort {
			// Under the legacy option a later member's error replaces that of an earlier one, but not an error from
			// before the object. Such an error has ended the loop at its first key.
			i = d.v2.restOfObject(i, result, n == 0 && d.errs.count > 0)
		}
	case isCutShort:
		i = d.fail()
	case len(result) != n:
		d.strict.maybeDuplicate = d.strict.isOn
		if d.engine.listsDuplicates {
			d.listObject(start)
		}
		if isSparse(len(result), n) {
			return compacted(reflect.ValueOf(result)).Interface(), i
		}
	}
	return result, i
}

func insert(m map[string]any, entries []entry) {
	for i := range entries {
		m[entries[i].key] = entries[i].value
	}
}

// noElements has no capacity, so every empty array can share it.
var noElements any = []any{}

// boxString returns a copy of s as an interface, and passes end on. The string and its header share one allocation.
func (d *Decoder) boxString(s []byte, end int) (any, int) {
	switch {
	case len(s) == 0 || !mem.Aliases:
		return string(s), end
	case d.arena != nil: // A header among bytes that are used again could come to point anywhere.
		return box(d, stringType, d.allocString(end, s)), end
	case len(s) > maxSmall-stringHeader:
		return mem.View(append(make([]byte, stringHeader, stringHeader+len(s)), s...)).BoxString(0, len(s)), end
	}
	at := d.allocAligned(end, stringHeader+len(s))
	d.copyToChunk(at+stringHeader, s)
	return d.chunk.bytes.BoxString(at, len(s)), end
}

// anyNumber decodes a number as the first type that the flags allow and that it fits. Anything else is bad syntax.
func (d *Decoder) anyNumber(i int) (any, int) {
	if d.flags&(UseInt64|UseUint64) == UseInt64 {
		if n, end := num.ParseInt(d.text.Bytes, i); end != 0 {
			return box(d, int64Type, n), end
		}
	}
	_, text := d.numberText(i)
	if text == "" {
		return nil, d.fail()
	}
	end := i + len(text)
	if d.flags&(UseInt64|UseUint64|UseBigInt) != 0 && !strings.ContainsAny(text, ".eE") {
		if n := d.parseInteger(text); n != nil {
			return n, end
		}
	}
	if d.flags&UseNumber != 0 {
		return box(d, numberType, json.Number(d.keepText(i, len(text), DontCopyNumber))), end
	}
	f, err := strconv.ParseFloat(text, 64)
	if err == nil {
		at := d.allocAligned(end, 8)
		return d.chunk.bytes.BoxFloat(at, f), end
	}
	d.reject(i, dialect.HugeNumber, (*float64)(nil))
	if d.rules().ClearsInterfaces() {
		return 0.0, end
	}
	return nil, end
}

// maxBigDigits bounds UseBigInt, since converting decimal digits takes more than linear time.
const maxBigDigits = 10000

func (d *Decoder) parseInteger(text string) any {
	if d.flags&UseUint64 != 0 && text[0] != '-' {
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return box(d, uint64Type, n)
		}
	}
	if d.flags&UseInt64 != 0 {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return box(d, int64Type, n)
		}
	}
	if d.flags&UseBigInt != 0 && len(text) <= maxBigDigits {
		n, _ := new(big.Int).SetString(text, 10)
		return n
	}
	return nil
}

// boxArray returns a copy of values as an interface. A short one shares an allocation with its header.
func (d *Decoder) boxArray(values []any) any {
	if d.arena != nil {
		return box(d, arrayType, append(mem.AsList[any](d.arena.Values(anyType, len(values)), len(values))[:0], values...))
	}
	switch len(values) {
	case 1:
		both := &struct {
			header   []any
			elements [1]any
		}{elements: [1]any(values)}
		both.header = both.elements[:]
		return mem.Box(&both.header)
	case 2:
		both := &struct {
			header   []any
			elements [2]any
		}{elements: [2]any(values)}
		both.header = both.elements[:]
		return mem.Box(&both.header)
	}
	result := make([]any, len(values))
	copy(result, values)
	return result
}
