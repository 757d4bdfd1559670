package decode

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// String decodes a string.
func (d *Decoder) String(i int, p *string) int {
	text := d.text.Bytes
	if text.At(i) != '"' {
		if text.U16(i) != ' '|'"'<<8 {
			return d.slowString(i, p, d.flags)
		}
		i++
	}
	n, at := d.plainLen(i), d.chunk.used
	if text.At(i+1+n) != '"' || at+n > d.chunk.fastLimit || n > d.chunk.maxFastLen {
		return d.unusualString(i, n, p)
	}
	// Copying whole 32-byte pieces is safe: the text has padding, and fastLimit leaves that much of the chunk free.
	chunk := d.chunk.bytes
	chunk.Copy32(at, text, i+1)
	if n > 32 {
		chunk.Copy32(at+32, text, i+33)
	}
	d.chunk.used, *p = at+n, chunk.String(at, n)
	return i + n + 2
}

// unusualString decodes the string whose quote is at i, and which starts with n plain bytes, where those do not simply go into the chunk.
func (d *Decoder) unusualString(i, n int, p *string) int {
	switch {
	case d.at(i+1+n) != '"': // The string is long, or has an escape or a byte that is not UTF-8.
	case d.flags&DontCopyString == 0:
		*p = d.allocString(i+n, d.text.Bytes.Slice(i+1, n))
		return i + n + 2
	case d.mode&Transient == 0 && n > 0:
		*p = mem.View(d.input.bytes).String(i+1, n)
		return i + n + 2
	}
	return d.slowString(i, p, d.flags)
}

// stringNoCopy decodes a string that points into the input where it can.
func (d *Decoder) stringNoCopy(i int, p *string) int {
	return d.slowString(i, p, d.flags|DontCopyString)
}

func (d *Decoder) slowString(i int, p *string, flags Flags) int {
	if d.at(i) != '"' {
		if i = d.skipSpace(i); d.at(i) != '"' {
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
	s, end := d.strict.validator.Unquote(&d.text, i)
	if end == 0 {
		return d.badSyntax(i, byValue)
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
	// interned is nil until a type needs it, because the collector would scan a global array in every program.
	interned   *[internSlots]atomic.Pointer[string]
	internSeed = maphash.MakeSeed()
)

// newInternedStringFunc must be called within [typeinfo.Build], which guards the making of the table.
func newInternedStringFunc() Func {
	if interned == nil {
		interned = new([internSlots]atomic.Pointer[string])
	}
	return mem.Func[*Decoder]((*Decoder).internedString)
}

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
