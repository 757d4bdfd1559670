package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// Bad syntax must leave the destination as it was. Checking the input first costs a quarter of the time,
// so decoding starts at once, and the input is checked only before a value is overwritten that is neither zero nor
// a scalar, which is saved. If that never happens, bad syntax is undone by reading the keys again and resetting the fields that they name.
//
// Only the destination's own memory needs care, since whatever a zero pointer, slice or map comes to
// hold is new. Each field there has a guard, which is asked when the input names that field. Other
// fields are neither read nor written: another goroutine may be using them.

// undoState is what a Decoder keeps to undo its writes, beside [Decoder.lastWritten].
type undoState struct {
	// intoEmptyMap says that an object goes into a map that the caller has just made. Clearing undoes that.
	intoEmptyMap bool
	// saved has the scalars that have been overwritten, in the order of the input.
	saved []savedValue
	// writes is scratch for [Decoder.undo].
	writes []write
}

// savedValue is what a scalar held before the value at an offset went into it.
type savedValue struct {
	at   int
	text string
	bits uint64
}

// maxSaved is the number of scalars from which on checking the input costs less than saving them.
const maxSaved = 32

// maxKeptWrites bounds the scratch that stays with a Decoder. Repeated keys can make the list as long as the input.
const maxKeptWrites = 64

func (s *undoState) reset() {
	clear(s.saved)
	s.intoEmptyMap, s.saved = false, s.saved[:0]
}

func isEmptyMap(m reflect.Value) bool { return !m.IsNil() && m.Len() == 0 }

// isUndoable reports whether the call may still have to undo its writes to the fields of its destination.
func (d *Decoder) isUndoable() bool { return d.mode&(guardsFields|Checked) == guardsFields }

// mayWrite reports whether the value at i may go into the field of the struct at v that g guards. If need be it saves
// the field, or checks the input.
func (d *Decoder) mayWrite(g *guard, i int, v mem.Ref) bool {
	switch v = v.Field(g.offset); {
	case g.kind >= undoByFields:
		return true
	case g.kind == undoScalar:
		return d.save(scalarAt(i, v, g.typ))
	}
	return g.kind == undoIfZero && v.IsAllZero(g.typ) || d.checkInput()
}

// save keeps a scalar that is about to be overwritten, or else checks the input. It reports whether decoding can go on.
func (d *Decoder) save(old savedValue) bool {
	if len(d.undone.saved) == maxSaved {
		return d.checkInput()
	}
	d.undone.saved = append(d.undone.saved, old)
	return true
}

func scalarAt(i int, v mem.Ref, t *mem.Type) savedValue {
	switch {
	case t.Kind() == reflect.String:
		return savedValue{at: i, text: *mem.As[string](v)}
	case t.Size == 8:
		return savedValue{at: i, bits: *mem.As[uint64](v)}
	case t.Size == 4:
		return savedValue{at: i, bits: uint64(*mem.As[uint32](v))}
	case t.Size == 2:
		return savedValue{at: i, bits: uint64(*mem.As[uint16](v))}
	}
	return savedValue{at: i, bits: uint64(*mem.As[uint8](v))}
}

func (s savedValue) restore(v mem.Ref, t *mem.Type) {
	switch {
	case t.Kind() == reflect.String:
		*mem.As[string](v) = s.text
	case t.Size == 8:
		*mem.As[uint64](v) = s.bits
	case t.Size == 4:
		*mem.As[uint32](v) = uint32(s.bits)
	case t.Size == 2:
		*mem.As[uint16](v) = uint16(s.bits)
	default:
		*mem.As[uint8](v) = uint8(s.bits)
	}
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
		ok = end != 0 && (d.mode&firstValue != 0 || d.text.SkipSpace(end) == d.text.Len)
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

// undoer finds the value that a guard is for, or else those of its fields that an object names.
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
	case d.undone.intoEmptyMap:
		target.Value(to.guard.typ).Clear()
	case d.lastWritten >= 0:
		// The second pass must get past a repeated key, which may be why the input is refused.
		d.strict.turnOff()
		d.state, d.depthLeft = running, scan.MaxDepth
		if to.guard.kind != undoByFields {
			d.lastWritten = 0 // generated functions also record the fields within new values
		}
		to.undoer().findWrites(d, 0, target)
		// Going backwards leaves a field whose key is repeated with what it held first.
		for _, w := range slices.Backward(d.undone.writes) {
			if n := slices.IndexFunc(d.undone.saved, func(s savedValue) bool { return s.at == w.at }); n >= 0 {
				d.undone.saved[n].restore(w.field, w.typ)
			} else {
				w.field.Value(w.typ).SetZero()
			}
		}
		clear(d.undone.writes)
		if d.undone.writes = d.undone.writes[:0]; cap(d.undone.writes) > maxKeptWrites {
			d.undone.writes = nil
		}
	}
}

// write says that the value at an offset has gone into a field.
type write struct {
	at    int
	field mem.Ref
	typ   *mem.Type
}

// findWrites lists what the value at i has written in the struct at v. It returns the offset after that value,
// or the end of the input if nothing later has been written.
func (u *undoer) findWrites(d *Decoder, i int, v mem.Ref) int {
	if u.kind == undoIfZero || u.kind == undoScalar {
		d.undone.writes = append(d.undone.writes, write{i, v.Field(u.offset), u.typ})
	}
	switch {
	case i >= d.lastWritten:
		return d.text.Len
	case u.kind != undoByFields:
		return d.skip(i)
	}
	n, i := d.firstField(i, &u.keys, u.typ.NilPointer(), nil)
	for n >= 0 && i <= d.lastWritten {
		n, i = d.Field(u.fields[n].findWrites(d, i, v.Field(u.offset)), &u.keys, nil)
	}
	return i
}
