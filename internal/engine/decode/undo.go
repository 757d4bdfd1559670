package decode

import (
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Bad syntax must leave the destination as it was. Checking the input first costs a quarter of the time,
// so decoding starts at once, and the input is checked only before a value is overwritten that is not zero.
// If that never happens, bad syntax is undone by reading the keys again and zeroing the fields that they name.
//
// Only the destination's own memory needs care, since whatever a zero pointer, slice or map comes to
// hold is new. Each field there has a guard, which is asked when the input names that field. Other
// fields are neither read nor written: another goroutine may be using them.

// intoEmptyMap is [Decoder.lastWritten] if an object goes into a map that the caller has just made. Clearing undoes that.
const intoEmptyMap = -2

func isEmptyMap(m reflect.Value) bool { return !m.IsNil() && m.Len() == 0 }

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
		u.keys.describe(g.key, &all)
		for _, field := range guardsOf(g.key, &all) {
			u.fields = append(u.fields, newUndoer(field))
		}
	}
	return u
}

// undo takes back what has been written to a destination, unless the input was found valid on the way.
func (d *Decoder) undo(to *destination, target mem.Ref) {
	switch {
	case d.mode&Checked != 0:
	case d.lastWritten == intoEmptyMap:
		target.Value(to.guard.typ).Clear()
	case d.lastWritten >= 0:
		// The second pass must get past a repeated key, which may be why the input is refused.
		d.strict.turnOff()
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
		n, i = d.Field(u.fields[n].undo(d, i, v.Field(u.offset)), &u.keys, nil)
	}
	return i
}
