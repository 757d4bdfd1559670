package decode

import (
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/dialect"
	"github.com/briskjson/briskjson/internal/mem"
	"github.com/briskjson/briskjson/internal/scan"
	"github.com/briskjson/briskjson/internal/schema"
)

// Loading the input tells whether it is UTF-8. Repeated keys are noticed while decoding, by plans
// that only the flag uses: a field comes twice, or a map has fewer entries than its object. Keys
// that differ can do that too, so it only makes the input suspect, and a pass of its own decides.

// strict are the flags that refuse some valid JSON.
const strict = RejectDuplicateKeys | RejectInvalidUTF8

// watchKeys starts a call under a strict flag.
func (d *Decoder) watchKeys() {
	d.unique.Names.Reset()
	d.unique.Unique, d.suspect = d.flags&RejectDuplicateKeys != 0, false
}

func (d *Decoder) refusesEncoding() bool {
	return d.flags&RejectInvalidUTF8 != 0 && d.text.Encoding == scan.Broken
}

// checkStrictly checks all of the input: its syntax, and what the strict flags ask.
func (d *Decoder) checkStrictly() error {
	text, end := d.text.Bytes.Slice(0, d.text.Len), 0
	d.unique.Names.Reset()
	if !d.refusesEncoding() {
		end = d.unique.Skip(&d.text, 0, scan.MaxDepth)
	}
	switch {
	case end != 0 && d.text.SkipSpace(end) == d.text.Len:
		return nil
	case !scan.Valid(text):
		return dialect.SyntaxError(text)
	case d.refusesEncoding():
		return &Refusal{scan.InvalidUTF8(text), ErrInvalidUTF8, valueEnd(text)}
	}
	key, _ := d.text.Unquote(d.unique.Fault)
	return &Refusal{d.unique.Fault, fmt.Errorf("%w %q", ErrDuplicateKey, key), valueEnd(text)}
}

// maxMarked is how many fields of a struct have a bit each.
const maxMarked = 256

// object is what is known of the members of one object.
type object struct {
	seen [maxMarked / 64]uint64
	// names are those that have no bit.
	names scan.NameSet
}

// mark reports whether one of the first fields is new, and notes that it no longer is.
func (o *object) mark(field int) bool {
	word, bit := &o.seen[uint(field)/64%uint(len(o.seen))], uint64(1)<<(uint(field)%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// noticesRepeats reports whether the plan for a shape does so by itself, in an object that it takes.
func noticesRepeats(s site, shape schema.Shape) bool {
	if _, handsOver := s.Next(shape); handsOver {
		return true
	}
	switch shape.Form {
	case schema.Scalar, schema.Time, schema.Bytes, schema.Pointer, schema.Slice, schema.Array, schema.Interface, schema.Optional, schema.Union:
		return true
	case schema.Struct: // see planStruct
		return true
	case schema.Map:
		key := s.Type().Key()
		isPlain := key.Kind() == reflect.String || schema.IsInt(key.Kind()) || schema.IsUint(key.Kind())
		return isPlain && methodsOf(key) == 0 && shape.Keys != schema.LibraryKeys
	}
	return false
}

// checkingKeys checks all objects in a value before its plan runs.
func checkingKeys(value plan) plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.flags&RejectDuplicateKeys == 0 || d.at(i)|0x20 != '{' {
			return value(d, i, v)
		}
		if d.unique.Skip(&d.text, i, d.room) == 0 {
			return d.fail()
		}
		d.flags &^= RejectDuplicateKeys
		i = value(d, i, v)
		d.flags |= RejectDuplicateKeys
		return i
	}
}

// skipUnique skips the member whose key is at i, and whose value is at next. It returns 0 if
// that is not valid, or repeats a key.
func (d *Decoder) skipUnique(i, next int, names *scan.NameSet) int {
	if d.unique.Name(&d.text, d.text.SkipSpace(i), names) == 0 {
		return 0
	}
	return d.unique.Skip(&d.text, next, d.room)
}

// countEntries is for a map that had some entries before it got an object's members.
func (d *Decoder) countEntries(m reflect.Value, before, members int) {
	d.suspect = d.suspect || m.Len() != before+members
}

// uniqueLoop is [structPlan.loop] with a mark for each field.
//
//go:noinline
func (p *structPlan) uniqueLoop() plan {
	return func(d *Decoder, i int, v mem.Ref) int {
		var o object
		rule := d.caseRule()
		n, fields := End, p.fields[rule]
		i = d.pastBlank(i)
		var found opening
		if first, k := &p.first[rule], d.hop(i+1); d.at(i) == '{' && d.room > 0 && first.begins(d.text.Bytes, k) && first.ends(d.text.Bytes, k) {
			n, d.room, i = 0, d.room-1, k+len(first.text)
		} else if i, found = d.open(i, '{', p.sample); found == filled {
			n, i = d.member(i, &p.keys, &o.names)
		}
		for uint(n) < uint(len(fields)) {
			if !o.mark(n) {
				d.suspect = true
			}
			var more bool
			f := &fields[n]
			if i = f.decode(d, i, v.Field(f.place)); d.at(i) == ',' {
				if i = d.hop(i + 1); f.next.begins(d.text.Bytes, i) && f.next.ends(d.text.Bytes, i) {
					n, i = n+1, i+len(f.next.text)
					continue
				}
			} else if i, more = d.more(i, '}'); !more {
				break
			}
			n, i = d.member(i, &p.keys, &o.names)
		}
		if d.state == running { // otherwise an inner object may have been left open
			d.unique.Names.Close(&o.names)
		}
		return i
	}
}
