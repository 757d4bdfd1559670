package decode

import "github.com/briskjson/briskjson/internal/mem"

// This file has the steps of the loop over a struct's members, for a fast function to call. Each
// returns the number of the next member, which is negative at the end, and the offset of its value.

// Open opens the object at i.
func (m *Members) Open(d *Decoder, i int) (member, next int) {
	i = d.pastBlank(i)
	if first, k := &m.first[d.caseRule()], d.hop(i+1); d.at(i) == '{' && d.room > 0 && first.begins(d.text.Bytes, k) && first.ends(d.text.Bytes, k) {
		d.room--
		return 0, k + len(first.text)
	}
	return d.Object(i, &m.keys, m.sample)
}

// Next goes on from i, where the value of member n ends.
func (m *Members) Next(d *Decoder, i, n int) (member, next int) {
	switch d.at(i) {
	case ',':
		expected := &m.fields[d.caseRule()][n].next
		if k := d.hop(i + 1); expected.begins(d.text.Bytes, k) && expected.ends(d.text.Bytes, k) {
			return n + 1, k + len(expected.text)
		}
	case '}':
		d.room++
		return End, i + 1
	}
	return d.Field(i, &m.keys)
}

// Decode decodes member n of the struct that p points to by its plan, and goes on.
func (m *Members) Decode(d *Decoder, i, n int, p any) (member, next int) {
	f := &m.fields[d.caseRule()][n]
	switch i = f.decode(d, i, mem.Target(p).Field(f.place)); d.at(i) {
	case ',':
		if k := d.hop(i + 1); f.next.begins(d.text.Bytes, k) && f.next.ends(d.text.Bytes, k) {
			return n + 1, k + len(f.next.text)
		}
	case '}':
		d.room++
		return End, i + 1
	}
	return d.Field(i, &m.keys)
}
