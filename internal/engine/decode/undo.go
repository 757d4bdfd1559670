package decode

import (
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// Bad syntax must leave the destination as it was. Checking the input first costs a quarter of the time,
// so decoding starts at once, and the input is checked only before a value is overwritten that is not zero.
// If that never happens, bad syntax is undone by reading the keys again and zeroing the fields that they name.
//
// Only the destination's own memory needs care, since whatever a zero pointer, slice or map comes to
// hold is new. Each field there has a guard, which is asked when the input names that field. Other
// fields are neither read nor written: another goroutine may be using them.

// mayWrite reports whether the field of the struct at v that g guards may be written. If need be it checks the input.
func (d *Decoder) mayWrite(g *guard, v mem.Ref) bool {
	return g.kind >= undoByFields || g.kind == undoIfZero && v.Field(g.offset).IsAllZero(g.typ) || d.checkInput()
}

// checkInput checks all of the input, before a step that cannot be undone. If that is bad, decoding fails.
func (d *Decoder) checkInput() (ok bool) {
	switch {
	case d.state != running:
		return false
	case d.mode&prefixOnly != 0:
		d.prefix.neededCheck = true
	default:
		end := d.strict.validator.Skip(&d.text, 0, scan.MaxDepth)
		ok = end != 0 && d.text.SkipSpace(end) == d.text.Len
	}
	if !ok {
		d.fail()
		return false
	}
	d.mode |= Checked
	return true
}

// mayCallMethod reports whether a user's method may run, which under [CheckBeforeMethods] needs valid input.
func (d *Decoder) mayCallMethod() bool {
	return d.mode&(CheckBeforeMethods|Checked) != CheckBeforeMethods || d.checkInput()
}

// undoableLoop is [structDecoder.loop] with a guard before each field. That costs a dozen instructions, which
// the structs in new memory are spared by having a loop of their own.
//
//go:noinline
func (p *structDecoder) undoableLoop() Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		rule := d.caseRule()
		n, fields := 0, p.fields[rule]
		i = d.skipOneSpace(i)
		if first, k := &p.first[rule], d.skipShortSpace(i+1); d.at(i) == '{' && d.depthLeft > 0 && first.matchesHead(d.text.Bytes, k) && first.matchesTail(d.text.Bytes, k) {
			d.depthLeft, i = d.depthLeft-1, k+len(first.text)
		} else {
			n, i = d.Object(i, &p.keys, p.sample)
		}
		for uint(n) < uint(len(fields)) {
			f := &fields[n]
			if f.zeroTest.Load(v) != 0 && d.mode&Checked == 0 && !d.mayWrite(&p.guards[n], v) {
				return d.text.Len
			}
			d.lastWritten = i
			switch i = f.decode(d, i, v.Field(f.offset)); d.at(i) {
			case ',':
				if k := d.skipShortSpace(i + 1); f.next.matchesHead(d.text.Bytes, k) && f.next.matchesTail(d.text.Bytes, k) {
					n, i = n+1, k+len(f.next.text)
					continue
				}
			case '}':
				d.depthLeft++
				return i + 1
			}
			n, i = d.Field(i, &p.keys)
		}
		return i
	}
}

// undoer zeroes the value that a guard is for, or else those of its fields that an object names.
type undoer struct {
	guard
	keys   Keys
	fields []*undoer
}

func newUndoer(g guard) *undoer {
	u := &undoer{guard: g}
	if g.kind == undoByFields {
		all := g.key.Members()
		u.keys.describe(g.key, &all, all.Unknown.Has(schema.InFallback|schema.InUnknown|schema.ReadByMethod))
		for _, field := range guardsOf(g.key, &all) {
			u.fields = append(u.fields, newUndoer(field))
		}
	}
	return u
}

// undo takes back what has been written to a destination, unless the input was found valid on the way.
func (d *Decoder) undo(to *destination, target mem.Ref) {
	if d.mode&Checked == 0 && d.lastWritten >= 0 {
		// The second pass must get past a repeated key, which may be why the input is refused.
		d.flags &^= RejectDuplicateKeys
		d.state, d.depthLeft = running, scan.MaxDepth
		to.undoer().undo(d, 0, target)
	}
}

// undo takes back the value at i, in the struct at v. It returns the offset after that value,
// or the end of the input if nothing later has been written.
func (u *undoer) undo(d *Decoder, i int, v mem.Ref) int {
	if u.kind == undoIfZero {
		v.Field(u.offset).Value(u.typ).SetZero()
	}
	switch {
	case i >= d.lastWritten:
		return d.text.Len
	case u.kind != undoByFields:
		return d.skip(i)
	}
	n, i := d.Object(i, &u.keys, u.typ.NilPointer())
	for n >= 0 && i <= d.lastWritten {
		n, i = d.Field(u.fields[n].undo(d, i, v.Field(u.offset)), &u.keys)
	}
	return i
}
