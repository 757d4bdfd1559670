package decode

import (
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
)

// Bad syntax must leave the destination as it was. Checking the input first costs a quarter of the time,
// so decoding starts at once, and the input is checked only before a step that could not be taken back.
//
// Only the destination's own memory needs care, since whatever a zero pointer, slice or map comes to
// hold is new. Each field there has a guard, which is consulted when the input names that field. Other
// fields are neither read nor written: another goroutine may be using them.

// change is an entry in the log of what a call has written to the struct at v.
type change struct {
	v      mem.Ref
	guards []guard
	// wasZero marks the fields that were zero. If there are none, the first guard's field had the text or the bits.
	wasZero uint64
	text    string
	bits    uint64
}

// maxChanges bounds the log, which repeated keys could make grow with the input.
const maxChanges = 256

// prepareField is called before field n of the struct at v is written, unless its bits are zero. It takes and returns
// the marks of the fields that were zero. If the input had to be checked and is bad, ok is false.
func (d *Decoder) prepareField(guards []guard, n int, v mem.Ref, wasZero uint64) (_ uint64, ok bool) {
	g := &guards[n]
	switch field := v.Field(g.place); {
	case d.flags&Checked != 0, g.kind == undoByFields, wasZero&g.mark != 0:
	case g.kind == cannotUndo:
		return wasZero, d.checkInput()
	case g.mark != 0 && g.kind == undoIfZero && field.IsBlank(g.typ):
		wasZero |= g.mark
	case len(d.changes) >= maxChanges:
		return wasZero, d.checkInput()
	case field.IsBlank(g.typ):
		d.changes = append(d.changes, change{v: v, guards: guards[n:], wasZero: 1})
	case g.kind == undoIfZero:
		return wasZero, d.checkInput()
	case g.typ.Kind() == reflect.String:
		d.changes = append(d.changes, change{v: v, guards: guards[n:], text: *mem.As[string](field)})
	default:
		bits := mem.BitsOf(g.place, g.typ.Type)
		d.changes = append(d.changes, change{v: v, guards: guards[n:], bits: bits.Load(v)})
	}
	return wasZero, true
}

// logZeroFields records the fields that were zero, for an object that ends at i. It returns the offset to go on at.
func (d *Decoder) logZeroFields(i int, guards []guard, v mem.Ref, wasZero uint64) int {
	// Most often the object is all of the input, and nothing can go wrong any more.
	isOver := d.room == scan.MaxDepth && d.isSound() && d.text.SkipSpace(i) == d.text.Len
	if isOver || d.flags&Checked != 0 {
		return i
	}
	d.changes = append(d.changes, change{v: v, guards: guards, wasZero: wasZero})
	if len(d.changes) > maxChanges && !d.checkInput() {
		return d.text.Len
	}
	return i
}

// undo takes back all that the log has.
func (d *Decoder) undo() {
	for _, c := range slices.Backward(d.changes) {
		switch g := &c.guards[0]; {
		case c.wasZero != 0:
			for n, g := range c.guards[:min(64, len(c.guards))] {
				if c.wasZero>>n&1 != 0 {
					c.v.Field(g.place).Value(g.typ).SetZero()
				}
			}
		case g.typ.Kind() == reflect.String:
			*mem.As[string](c.v.Field(g.place)) = c.text
		default:
			bits := mem.BitsOf(g.place, g.typ.Type)
			bits.Store(c.v, c.bits)
		}
	}
}

// checkInput checks all of the input, before a step that cannot be undone. If that is bad, decoding fails.
func (d *Decoder) checkInput() (ok bool) {
	if d.state != running {
		return false
	}
	if d.flags&attempting == 0 {
		end := d.unique.Skip(&d.text, 0, scan.MaxDepth)
		ok = end != 0 && d.text.SkipSpace(end) == d.text.Len
	}
	if !ok {
		d.checkFailed = true
		d.fail()
		return false
	}
	d.flags |= Checked
	return true
}

// mayCallMethod reports whether a user's method may run, which under [CheckBeforeMethods] needs valid input.
func (d *Decoder) mayCallMethod() bool {
	return d.flags&(CheckBeforeMethods|Checked) != CheckBeforeMethods || d.checkInput()
}

// undoableLoop is [structPlan.loop] with a guard before each field. It is a loop of its own so that
// the structs in new memory, which are most, do not pay for that.
//
//go:noinline
func (p *structPlan) undoableLoop() plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		var wasZero uint64
		rule := d.caseRule()
		n, fields := 0, p.fields[rule]
		i = d.pastBlank(i)
		if first, k := &p.first[rule], d.hop(i+1); d.at(i) == '{' && d.room > 0 && first.begins(d.text.Bytes, k) && first.ends(d.text.Bytes, k) {
			d.room, i = d.room-1, k+len(first.text)
		} else {
			n, i = d.Object(i, &p.keys, p.sample)
		}
		for uint(n) < uint(len(fields)) {
			var ok bool
			if g := &p.guards[n]; g.bits.Load(v) == 0 {
				wasZero |= g.mark
			} else if wasZero, ok = d.prepareField(p.guards, n, v, wasZero); !ok {
				i = d.text.Len
				break
			}
			f := &fields[n]
			if i = f.decode(d, i, v.Field(f.place)); d.at(i) == ',' {
				if k := d.hop(i + 1); f.next.begins(d.text.Bytes, k) && f.next.ends(d.text.Bytes, k) {
					n, i = n+1, k+len(f.next.text)
					continue
				}
			} else if d.at(i) == '}' {
				d.room, i = d.room+1, i+1
				break
			}
			n, i = d.Field(i, &p.keys)
		}
		if wasZero != 0 {
			return d.logZeroFields(i, p.guards, v, wasZero)
		}
		return i
	}
}
