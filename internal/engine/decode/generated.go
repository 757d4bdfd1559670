package decode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/schema"
)

// This file has the steps that generated functions call, through package briskcode.

// FastFunc is the generated function for a struct, with the slots that the engine fills in for it.
type FastFunc struct {
	// Func is a func(*Decoder, int, *T) int.
	Func any
	Keys *Keys
	// Members is empty if the function handles them all itself.
	Members []*Link
}

// Direction implements [typeinfo.FastFunc].
func (*FastFunc) Direction() schema.Direction { return schema.Decoding }

// Link is the engine's function for one member.
type Link struct {
	Offset mem.FieldOffset
	Decode Func
}

// link fills in the slots. Guards is nil unless writes must be undoable.
func (f *FastFunc) link(tk typeKey, all *schema.Members, fields []structField, guards []guard) {
	expected := f.Keys.describe(tk, all)
	t := f.Keys.table
	t.expected, t.successors = expected, make([]successor, len(fields)+1)
	for n := range t.successors {
		t.successors[n].field.Store(int32(n))
		t.successors[n].schedule()
	}
	for n, link := range f.Members {
		*link = Link{fields[n].offset, fields[n].decode}
		if guards != nil && link.Decode != nil {
			*link = Link{Decode: guarded(&guards[n], fields[n])}
		}
	}
}

// guarded returns a function that takes the whole struct, and asks a field's guard before it decodes that.
// It must not be inlined, or the calls within its closure would not be.
//
//go:noinline
func guarded(g *guard, f structField) Func {
	zeroTest := g.quickTest()
	return func(d *Decoder, i int, v mem.Ref) int {
		if zeroTest.Load(v) != 0 && d.mode&Checked == 0 && !d.mayWrite(g, i, v) {
			return d.text.Len
		}
		d.lastWritten = i
		return f.decode(d, i, v.Field(f.offset))
	}
}

// Input returns the copy of the input.
func Input(d *Decoder) mem.Bytes { return d.text.Bytes }

// Next returns where the next key probably starts, after a value that ends at i.
// With no comma there it returns 0, where no key can be.
func (d *Decoder) Next(i int) int { return d.text.Bytes.SkipBeforeKey(i, ',', d.text.NonSpace) }

// First is [Decoder.Next] for the first key of an object whose brace is at exactly i.
func (d *Decoder) First(i int) int { return d.text.Bytes.SkipBeforeKey(i, '{', d.text.NonSpace) }

// Enter counts the brace before the key that [Decoder.First] has found, and reports false if it cannot.
func (d *Decoder) Enter(key int) bool {
	if key == 0 || d.depthLeft <= 0 {
		return false
	}
	d.depthLeft--
	return true
}

// Leave counts the closing brace at exactly i, and reports whether one is there.
func (d *Decoder) Leave(i int) bool {
	if d.text.Bytes.At(i) != '}' {
		return false
	}
	d.depthLeft++
	return true
}

// SkipOneSpace is [Decoder.skipOneSpace].
func (d *Decoder) SkipOneSpace(i int) int { return d.skipOneSpace(i) }

// Object is [Decoder.firstField] with a prediction.
func (d *Decoder) Object(i int, keys *Keys, sample any) (field, next int) {
	i = d.skipOneSpace(i)
	s, k := &keys.table.successors[0], d.skipShortSpace(i+1)
	if field = int(s.field.Load()); field >= 0 && d.at(i) == '{' && d.depthLeft > 0 {
		if key := &keys.table.expected[d.caseRule()][field]; key.matchesHead(d.text.Bytes, k) && key.matchesTail(d.text.Bytes, k) {
			d.depthLeft--
			return field, k + len(key.text)
		}
	}
	if field, next = d.firstField(i, keys, sample, nil); field >= 0 && d.isSampled(&s.election) {
		s.learn(field)
	}
	return field, next
}

// FieldAfter is [Decoder.Field] with a prediction, for the member that follows that of the given field.
func (d *Decoder) FieldAfter(previous, i int, keys *Keys) (field, next int) {
	if d.at(i) != ',' {
		if i = d.skipShortSpace(i); d.at(i) == '}' {
			d.depthLeft++
			return endOfObject, i + 1
		}
		return d.Field(i, keys, nil)
	}
	i = d.skipShortSpace(i + 1)
	s := &keys.table.successors[previous+1]
	if field = int(s.field.Load()); field >= 0 {
		if key := &keys.table.expected[d.caseRule()][field]; key.matchesHead(d.text.Bytes, i) && key.matchesTail(d.text.Bytes, i) {
			return field, i + len(key.text)
		}
	}
	if field, next = d.lookUp(i, keys); field < 0 {
		field, next = d.passUnknown(i, field, next, keys, nil)
	}
	if field >= 0 && d.isSampled(&s.election) {
		s.learn(field)
	}
	return field, next
}
