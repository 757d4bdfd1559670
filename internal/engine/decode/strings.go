package decode

import (
	"hash/maphash"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// String decodes a string.
func (d *Decoder) String(i int, p *string) int {
	i = d.skipOneSpace(i)
	if d.at(i) == '"' {
		n, at := scan.RunLength(d.text.StringSpecial, i+1), d.chunk.used
		switch {
		case d.at(i+1+n) != '"':
		case at+n <= d.chunk.fastLimit:
			if d.chunk.bytes.Copy32(at, d.text.Bytes, i+1); n > 32 {
				d.chunk.bytes.Copy32(at+32, d.text.Bytes, i+33)
			}
			d.chunk.used = at + n
			*p = d.chunk.bytes.String(at, n)
			return i + n + 2
		case d.flags&DontCopyString == 0:
			*p = d.allocString(i+n, d.text.Bytes.Slice(i+1, n))
			return i + n + 2
		}
	}
	return d.slowString(i, p, d.flags)
}

// stringNoCopy decodes a string that points into the input where it can.
func (d *Decoder) stringNoCopy(i int, p *string) int {
	return d.slowString(i, p, d.flags|DontCopyString)
}

func (d *Decoder) slowString(i int, p *string, flags Flags) int {
	if d.at(i) != '"' {
		if i = d.text.SkipSpace(i); d.at(i) != '"' {
			return d.mismatch(i, p)
		}
	}
	end := d.text.NextSpecial(i + 1)
	if n := end - i - 1; d.at(end) == '"' {
		if flags&DontCopyString != 0 && d.mode&Transient == 0 && n > 0 {
			*p = mem.String(d.input.bytes[i+1 : end])
		} else {
			*p = d.allocString(end, d.text.Bytes.Slice(i+1, n))
		}
		return end + 1
	}
	s, end := d.text.Unquote(i)
	if end == 0 {
		return d.fail()
	}
	*p = d.allocString(end, s)
	return end
}

// keepText returns the n bytes at i as a string, copied unless the flag is set.
func (d *Decoder) keepText(i, n int, flag Flags) string {
	if d.flags&flag != 0 && d.mode&Transient == 0 {
		return mem.String(d.input.bytes[i : i+n])
	}
	return d.allocString(i+n, d.text.Bytes.Slice(i, n))
}

// unquote decodes the string at i into temporary memory. If another kind of value
// is there, ok is false and end is its start; if the string is malformed, the input's end.
func (d *Decoder) unquote(i int) (s []byte, end int, ok bool) {
	if i = d.text.SkipSpace(i); d.at(i) != '"' {
		return nil, i, false
	}
	if s, end = d.text.Unquote(i); end == 0 {
		return nil, d.fail(), false
	}
	return s, end, true
}

// The table of interned strings is bounded: a string replaces the one in its slot.
const internSlots, maxInterned = 4096, 128

var (
	interned   [internSlots]atomic.Pointer[string]
	internSeed = maphash.MakeSeed()
)

// internedString decodes a string, sharing the memory of an equal one that was seen lately.
func (d *Decoder) internedString(i int, p *string) int {
	s, end, ok := d.unquote(i)
	switch {
	case !ok:
		return d.mismatch(end, p)
	case len(s) > maxInterned:
		*p = string(s)
		return end
	}
	slot := &interned[maphash.Bytes(internSeed, s)%internSlots]
	known := slot.Load()
	if known == nil || *known != string(s) {
		known = new(string(s))
		slot.Store(known)
	}
	*p = *known
	return end
}

// Bytes decodes a byte slice, from base64 or from an array of numbers.
func (d *Decoder) Bytes(i int, p *[]byte) int {
	if i = d.text.SkipSpace(i); d.at(i) != '"' {
		return d.byteArray(i, p)
	}
	return d.base64(i, p)
}

// PlainBytes decodes a byte slice from a string that holds the bytes themselves.
func (d *Decoder) PlainBytes(i int, p *[]byte) int {
	s, end, ok := d.unquote(i)
	if !ok {
		return d.byteArray(end, p)
	}
	*p = append([]byte{}, s...)
	return end
}

// byteArray decodes a byte slice from anything but a string.
func (d *Decoder) byteArray(i int, p *[]byte) int {
	i, found := d.open(i, '[', p)
	switch found {
	case empty:
		*p = []byte{}
	case null:
		*p = nil
	case nonEmpty:
		slice := sliceDecoder{typ: bytesType, elem: byteType, element: mem.Func[*Decoder]((*Decoder).Uint8)}
		return slice.decodeInPlace(d, i, mem.Target(p))
	}
	return i
}

var bytesType, byteType = mem.TypeOf(reflect.TypeFor[[]byte]()), mem.TypeOf(reflect.TypeFor[byte]())

func (d *Decoder) base64(i int, p *[]byte) int {
	s, end, ok := d.unquote(i)
	if !ok {
		return end
	}
	b, err := scan.AppendBase64Decoded(d.bytesBuffer(end, scan.Base64Len(s), *p), s)
	if err != nil {
		return d.recordError(dialect.DecodeError{Problem: dialect.BadBase64, Start: i, End: end, Type: reflect.TypeOf(*p), Cause: err})
	}
	// What lies beyond a new slice may not be zero.
	if !dialect.ReusesBytes {
		b = slices.Clip(b)
	} else if cap(*p) == 0 {
		clear(b[len(b):cap(b)])
	}
	*p = b
	return end
}

// bytesBuffer returns an empty slice into which to decode at most n bytes, in place of old.
func (d *Decoder) bytesBuffer(end, n int, old []byte) []byte {
	switch {
	case dialect.ReusesBytes && (cap(old) > 0 || n <= maxSmall):
		// The capacity shows, in what a later value that fails leaves behind, so append must choose it.
		if old == nil {
			return []byte{}
		}
		return old[:0]
	case n > 0 && n <= maxSmall:
		return alloc[byte](d, end, n)[:0]
	}
	return mem.Uncleared(n)[:0]
}
