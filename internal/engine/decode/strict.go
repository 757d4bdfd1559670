package decode

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// Loading the input tells whether it is UTF-8. Repeated keys are noticed while decoding, by plans
// that only the flag uses. A second key for one field or entry is refused, however it is spelt. A map
// from strings only compares its size with the count of members. It may have had entries before, so a
// difference only makes the input suspect, and a pass of its own decides.

// strictFlags are the flags that refuse some valid JSON.
const strictFlags = RejectDuplicateKeys | RejectInvalidUTF8

// startStrictly starts a call under a strict flag, and reports whether it can go on.
func (d *Decoder) startStrictly() bool {
	if d.flags&RejectDuplicateKeys != 0 {
		d.strict.validator.Keys.Reset()
		d.strict.validator.RejectDuplicates, d.strict.checkedUntil = true, 0
		d.mode &^= Checked // the caller has checked only the syntax
	}
	return !d.refusesEncoding()
}

func (d *Decoder) refusesEncoding() bool {
	return d.flags&RejectInvalidUTF8 != 0 && d.text.Encoding == scan.NotUTF8
}

// checkStrictly checks all of the input: its syntax, and what the strict flags ask.
func (d *Decoder) checkStrictly() error {
	text, end := d.text.Bytes.Slice(0, d.text.Len), 0
	d.strict.validator.Keys.Reset()
	if !d.refusesEncoding() {
		end = d.strict.validator.Skip(&d.text, 0, scan.MaxDepth)
	}
	switch {
	case end != 0 && d.text.SkipSpace(end) == d.text.Len:
		return nil
	case !scan.Valid(text):
		return dialect.SyntaxError(text)
	case d.refusesEncoding():
		return &StrictError{scan.InvalidUTF8(text), ErrInvalidUTF8, valueEnd(text)}
	}
	return d.duplicateKeyError(d.strict.validator.ErrorOffset)
}

// duplicateKeyError returns the error for the key whose quote is at i.
func (d *Decoder) duplicateKeyError(i int) error {
	key, _ := d.text.Unquote(i)
	return &StrictError{i, fmt.Errorf("%w %q", ErrDuplicateKey, key), valueEnd(d.text.Bytes.Slice(0, d.text.Len))}
}

// duplicateKey ends decoding at the key whose quote is at i, because an earlier one has had the same target.
func (d *Decoder) duplicateKey(i int) int {
	if d.state == running {
		d.errs.pending, d.state = &pendingError{DecodeError: dialect.DecodeError{Cause: d.duplicateKeyError(i)}, isDuplicate: true}, stopped
	}
	return d.text.Len
}

// keyBefore returns the start of the key whose colon ends at i.
func (d *Decoder) keyBefore(i int) int {
	text := d.text.Bytes.Slice(0, i)
	at := bytes.LastIndexByte(text, '"')
	// A quote within the key has a backslash before it, and the one that opens it cannot.
	for at = bytes.LastIndexByte(text[:at], '"'); text[at-1] == '\\'; {
		at = bytes.LastIndexByte(text[:at], '"')
	}
	return at
}

// maxMarked is how many fields of a struct have a bit each.
const maxMarked = 256

// object is what is known of the members of one object.
type object struct {
	seen [maxMarked / 64]uint64
	// names are those that have no bit.
	names scan.KeySet
}

// mark reports whether one of the first fields is new, and notes that it no longer is.
func (o *object) mark(field int) bool {
	word, bit := &o.seen[uint(field)/64%uint(len(o.seen))], uint64(1)<<(uint(field)%64)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

// isRepeat decides for a member n that is not among the first 64 fields, or has been seen. Beyond has
// the marks of the fields that have no bit in o either.
func (p *structDecoder) isRepeat(n int, o *object, beyond *map[int]bool) bool {
	switch {
	case n >= len(p.keys.Names): // all unknown members have this number
		return false
	case n < 64, (*beyond)[n]:
		return true
	case n < maxMarked:
		return !o.mark(n)
	case *beyond == nil:
		*beyond = map[int]bool{}
	}
	(*beyond)[n] = true
	return false
}

// findsDuplicates reports whether the plan for a shape does so by itself, in an object that it takes.
func findsDuplicates(tk typeKey, shape schema.Shape) bool {
	if _, handsOver := tk.Delegate(shape); handsOver {
		return true
	}
	switch shape.Form {
	case schema.Scalar, schema.Time, schema.Bytes, schema.Pointer, schema.Slice, schema.Array, schema.Interface, schema.Optional, schema.Union:
		return true
	case schema.Struct: // see newStructFunc
		return true
	case schema.Map:
		key := tk.Type().Key()
		return hasPlainKeys(tk, shape) && (key.Kind() == reflect.String || schema.IsInt(key.Kind()) || schema.IsUint(key.Kind()))
	}
	return false
}

// hasPlainKeys reports whether a map's keys are decoded by their kind alone.
func hasPlainKeys(tk typeKey, shape schema.Shape) bool {
	return methodsOf(tk.Type().Key()) == 0 && (shape.Keys == schema.StandardKeys || shape.Keys == schema.KeysByKind)
}

// checkingDuplicates checks all objects in a value before its plan runs.
func checkingDuplicates(value Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.strict.checkedUntil > i || d.at(i)|0x20 != '{' {
			return value(d, i, v)
		}
		end := d.strict.validator.Skip(&d.text, i, d.depthLeft)
		if end == 0 {
			return d.fail()
		}
		// The values within need no check of their own, which would make nesting quadratic.
		outer := d.strict.checkedUntil
		d.strict.checkedUntil = end
		i = value(d, i, v)
		d.strict.checkedUntil = outer
		return i
	}
}

// skipUnique skips the member whose key is at i, and whose value is at next. It returns 0 if
// that is not valid, or repeats a key.
func (d *Decoder) skipUnique(i, next int, names *scan.KeySet) int {
	if d.strict.validator.SkipKey(&d.text, d.text.SkipSpace(i), names) == 0 {
		return 0
	}
	return d.strict.validator.Skip(&d.text, next, d.depthLeft)
}

// countEntries is for a map that had some entries before it got an object's members.
func (d *Decoder) countEntries(m reflect.Value, before, members int) {
	d.strict.maybeDuplicate = d.strict.maybeDuplicate || m.Len() != before+members
}

// uniqueLoop is [structDecoder.loop] with a mark for each field, and with its guards if it has any.
//
//go:noinline
func (p *structDecoder) uniqueLoop() Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		var o object
		var beyond map[int]bool
		rule := d.caseRule()
		n, fields := End, p.fields[rule]
		i = d.skipOneSpace(i)
		var found opening
		if first, k := &p.first[rule], d.skipShortSpace(i+1); d.at(i) == '{' && d.depthLeft > 0 && first.matchesHead(d.text.Bytes, k) && first.matchesTail(d.text.Bytes, k) {
			n, d.depthLeft, i = 0, d.depthLeft-1, k+len(first.text)
		} else if i, found = d.open(i, '{', p.sample); found == nonEmpty {
			n, i = d.findField(i, &p.keys, &o.names)
		}
		// The marks of the first fields, which are usually all, are quicker in a word of their own.
		for seen := uint64(0); uint(n) < uint(len(fields)); {
			if bit := uint64(1) << (n & 63); n < 64 && seen&bit == 0 {
				seen |= bit
			} else if p.isRepeat(n, &o, &beyond) {
				return d.duplicateKey(d.keyBefore(i))
			}
			f := &fields[n]
			if p.guards != nil {
				if f.zeroTest.Load(v) != 0 && d.mode&Checked == 0 && !d.mayWrite(&p.guards[n], v) {
					return d.text.Len
				}
				d.lastWritten = i
			}
			var more bool
			if i = f.decode(d, i, v.Field(f.offset)); d.at(i) == ',' {
				if i = d.skipShortSpace(i + 1); f.next.matchesHead(d.text.Bytes, i) && f.next.matchesTail(d.text.Bytes, i) {
					n, i = n+1, i+len(f.next.text)
					continue
				}
			} else if d.at(i) == '}' {
				d.depthLeft, i = d.depthLeft+1, i+1
				break
			} else if i, more = d.more(i, '}'); !more {
				break
			}
			n, i = d.findField(i, &p.keys, &o.names)
		}
		if d.state == running { // otherwise an inner object may have been left open
			d.strict.validator.Keys.Close(&o.names)
		}
		return i
	}
}
