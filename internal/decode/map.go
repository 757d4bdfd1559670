package decode

import (
	"encoding"
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/num"
	"github.com/briskjson/briskjson/internal/scan"
)

// KeyFunc decodes the key whose quote is at an offset, and reports whether it fits.
type KeyFunc[K any] = func(d *Decoder, i int, p *K) bool

type entry[K, V any] struct {
	key   K
	value V
}

// Map decodes a map. Its keys and values must have no methods that could keep their
// address; [MapInPlace] is for those.
func Map[M ~map[K]V, K comparable, V any](d *Decoder, i int, p *M, key KeyFunc[K], value Func[V]) int {
	i, found := d.open(i, '{', p)
	if found != filled {
		resetMap(p, found)
		return i
	}
	_, textKeys := any((*K)(nil)).(*string)
	shelf := typedShelf[entry[K, V]](d)
	scratch := pile[entry[K, V]]{shelf: shelf, chunk: shelf.take()}
	for more := true; more; {
		if scratch.used == len(scratch.chunk) {
			scratch.grow(d)
		}
		var ok bool
		e := &scratch.chunk[scratch.used]
		if n := scan.Run(d.text.Stops, i+1); textKeys && d.at(i) == '"' && d.text.Bytes.U16(i+1+n) == '"'|':'<<8 {
			// Reading a plain key as text has no effects, so it does not matter when that is done.
			ok = key(d, i, &e.key)
			i = value(d, i+n+3, &e.value)
			ok = ok && (dialect.KeysFirst || d.state == running)
		} else {
			i, ok = readEntry(d, i, &e.key, &e.value, key, value)
		}
		if ok {
			scratch.used++
		} else {
			*e = entry[K, V]{}
		}
		if d.at(i) == ',' {
			i = d.hop(i + 1)
		} else {
			i, more = d.more(i, '}')
		}
	}

	if *p == nil {
		*p = make(M, min(scratch.total+scratch.used, maxPresize))
	}
	for _, chunk := range scratch.full {
		insert(*p, chunk)
	}
	insert(*p, scratch.chunk[:scratch.used])
	scratch.release()
	return i
}

// maxPresize bounds the room that is wasted when keys repeat.
const maxPresize = 1 << 16

func insert[M ~map[K]V, K comparable, V any](m M, entries []entry[K, V]) {
	for i := range entries {
		m[entries[i].key] = entries[i].value
	}
}

// MapInPlace decodes a map one entry at a time, as encoding/json does.
func MapInPlace[M ~map[K]V, K comparable, V any](d *Decoder, i int, p *M, key KeyFunc[K], value Func[V]) int {
	i, found := d.open(i, '{', p)
	if resetMap(p, found); found != filled {
		return i
	}
	var k *K
	v := new(V)
	return d.elements(i, '}', func(i int) int {
		if k == nil || !dialect.ReusesKeys {
			k = new(K)
		}
		*k, *v = *new(K), *new(V)
		i, ok := readEntry(d, i, k, v, key, value)
		if ok {
			(*p)[*k] = *v
		}
		return i
	})
}

func resetMap[M ~map[K]V, K comparable, V any](p *M, found opening) {
	if found == null {
		*p = nil
	} else if found != refused && *p == nil {
		*p = M{}
	}
}

// readEntry decodes one member, and reports whether it belongs in the map.
func readEntry[K, V any](d *Decoder, i int, k K, v V, key func(*Decoder, int, K) bool, value func(*Decoder, int, V) int) (int, bool) {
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
	end := d.text.NextStop(i+1) + 1
	if d.at(end-1) != '"' {
		end = d.skip(i)
	}
	return i, d.colon(end)
}

// StringKey decodes a map key that is a string.
func StringKey[K ~string](d *Decoder, i int, p *K) bool {
	var s string
	d.String(i, &s)
	*p = K(s)
	return true
}

// IntKey decodes a map key that is a signed integer.
func IntKey[K Signed](d *Decoder, i int, p *K) bool {
	return intKey(d, i, p, reflect.TypeFor[K]())
}

// UintKey decodes a map key that is an unsigned integer.
func UintKey[K Unsigned](d *Decoder, i int, p *K) bool {
	return uintKey(d, i, p, reflect.TypeFor[K]())
}

func intKey[K Signed](d *Decoder, i int, p *K, t reflect.Type) bool {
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

func uintKey[K Unsigned](d *Decoder, i int, p *K, t reflect.Type) bool {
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
	d.note(dialect.Fault{Problem: dialect.BadKey, Start: i, End: end, Type: t})
	return false
}

// TextKey decodes a map key by calling UnmarshalText.
func TextKey(d *Decoder, i int, u encoding.TextUnmarshaler) bool {
	if j, ok := u.(json.Unmarshaler); ok && dialect.KeysUseUnmarshalJSON {
		d.Unmarshaler(i, j)
		return d.state == running
	}
	before := d.noted
	d.TextUnmarshaler(i, u)
	return d.noted == before
}
