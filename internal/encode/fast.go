package encode

import (
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/num"
	"github.com/briskjson/briskjson/internal/scan"
)

// This file has the steps of the loop over a struct's members, for a fast function to call.
//
// They leave the separator of the next member in the Encoder, which spares generated code a variable.
// It is a brace whenever other code has control, so that a fast function need not begin by setting it.

// key writes that of f, with its separator. There must be room.
func (e *Encoder) key(i int, f *structField) int {
	e.buf.Copy32(i, mem.View(f.key[:]), 0)
	e.buf.Put(i, e.separator)
	e.separator = ','
	return i + f.keyLen
}

// String writes member n.
func (m *Members) String(e *Encoder, i, n int, s string) int {
	if i = e.key(e.Room(i), &m.fields[n]); e.quotesAtOnce(i, s) {
		if length := scan.QuoteQuickly(e.buf, i, s, e.marks); length >= 0 {
			return i + length
		}
	}
	return e.anyText(i, s)
}

// Int64 writes member n.
func (m *Members) Int64(e *Encoder, i, n int, x int64) int {
	return num.PutInt(e.buf, e.key(e.Room(i), &m.fields[n]), x)
}

// Uint64 writes member n.
func (m *Members) Uint64(e *Encoder, i, n int, x uint64) int {
	return num.PutUint(e.buf, e.key(e.Room(i), &m.fields[n]), x)
}

// Bool writes member n.
func (m *Members) Bool(e *Encoder, i, n int, x bool) int {
	return e.Bool(e.key(e.Room(i), &m.fields[n]), &x)
}

// Encode writes member n of the struct that p points to by its plan. It must not be one to leave out.
func (m *Members) Encode(e *Encoder, i, n int, p any) int {
	f := &m.fields[n]
	i, v := e.key(e.Room(i), f), mem.Target(p).Field(f.place)
	if e.separator = '{'; f.indirect {
		v = v.Deref()
	}
	if f.kind == asTarget {
		if e.level++; e.level > shallow {
			f.pointer.enter(e, i, v)
		}
		i = f.encode(e, i, v)
		e.leave()
	} else {
		i = f.encode(e, i, v)
	}
	e.separator = ','
	return i
}

// Omits reports whether member n of the struct that p points to is to be left out.
func (m *Members) Omits(n int, p any) bool {
	f, v := &m.fields[n], mem.Target(p)
	return f.probe.IsZero(v) || f.omit != nil && f.omit(v.Field(f.place))
}

// Close ends the object of the struct that p points to.
func (m *Members) Close(e *Encoder, i int, p any) int {
	separator := e.separator
	if e.separator = '{'; m.others != nil {
		i, separator = m.others(e, i, mem.Target(p), separator)
	}
	if i = e.Room(i); separator == '{' {
		i = e.Byte(i, '{')
	}
	return e.Byte(i, '}')
}
