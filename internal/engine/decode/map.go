package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/num"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

type entry[K, V any] struct {
	key   K
	value V
}

// maxPresize bounds the room that is made for nothing when keys repeat.
const maxPresize = 1 << 16

// smallMap is the number of entries for which every map has room.
const smallMap = 8

// isSparse reports whether repeated keys have left most of a map empty, which was made for n entries.
func isSparse(length, n int) bool { return n > smallMap && length < n/2 }

// compacted returns a copy of a map with no room to spare. A map never gives room back by itself.
func compacted(m reflect.Value) reflect.Value {
	result := reflect.MakeMapWithSize(m.Type(), m.Len())
	for entries := m.MapRange(); entries.Next(); {
		result.SetMapIndex(entries.Key(), entries.Value())
	}
	return result
}

func insert[M ~map[K]V, K comparable, V any](m M, entries []entry[K, V]) {
	for i := range entries {
		m[entries[i].key] = entries[i].value
	}
}

// readEntry decodes one member, and reports whether it belongs in the map.
func readEntry(d *Decoder, i int, k, v mem.Ref, key KeyFunc, value Func) (int, bool) {
	start, i := d.skipKey(i)
	switch {
	case d.state != running:
		return i, false
	case !dialect.KeysFirst:
		i = value(d, i, v)
		if ok := d.state == running && key(d, start, k); d.state == running {
			return i, ok
		}
		return d.text.Len, false
	case !key(d, start, k):
		return d.skip(i), false
	}
	return value(d, i, v), true
}

// skipKey validates the key at i, and returns its start and the offset after its colon.
func (d *Decoder) skipKey(i int) (start, next int) {
	if d.at(i) != '"' {
		if i = d.text.SkipSpace(i); d.at(i) != '"' {
			return i, d.fail()
		}
	}
	end := d.text.NextSpecial(i+1) + 1
	if d.at(end-1) != '"' {
		end = d.skip(i)
	}
	return i, d.colon(end)
}

func intKey[K signedInteger](d *Decoder, i int, p *K, t reflect.Type) bool {
	n, end := num.ParseInt(d.text.Bytes, i+1)
	var err error
	if end == 0 || d.at(end) != '"' {
		s, _ := d.text.Unquote(i)
		n, err = strconv.ParseInt(mem.String(s), 10, 64)
	}
	if err != nil || int64(K(n)) != n {
		if duration, end := d.quotedDuration(i, t); end != 0 {
			*p = K(duration)
			return true
		}
		return d.badKey(i, t)
	}
	*p = K(n)
	return true
}

func uintKey[K unsignedInteger](d *Decoder, i int, p *K, t reflect.Type) bool {
	n, end := num.ParseUint(d.text.Bytes, i+1)
	var err error
	if end == 0 || d.at(end) != '"' {
		s, _ := d.text.Unquote(i)
		n, err = strconv.ParseUint(mem.String(s), 10, 64)
	}
	if err != nil || uint64(K(n)) != n {
		return d.badKey(i, t)
	}
	*p = K(n)
	return true
}

// badKey handles a key that is no number of type t, and reports whether zero stands in for it.
func (d *Decoder) badKey(i int, t reflect.Type) bool {
	s, end := d.text.Unquote(i)
	if dialect.QuotedIsLenient && string(s) == "null" {
		return true
	}
	d.recordError(dialect.DecodeError{Problem: dialect.BadKey, Start: i, End: end, Type: t})
	return false
}

// textKey decodes a map key by calling UnmarshalText.
func textKey(d *Decoder, i int, u encoding.TextUnmarshaler) bool {
	if j, ok := u.(json.Unmarshaler); ok && dialect.KeysUseUnmarshalJSON {
		d.Unmarshaler(i, j)
		return d.state == running
	}
	before := d.errs.count
	d.TextUnmarshaler(i, u)
	return d.errs.count == before
}
