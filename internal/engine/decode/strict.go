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

// This file has the flags that refuse some valid JSON. Loading the input has shown whether it is UTF-8.
// Repeated keys are noticed while decoding. A struct has a bit for each field, so a second key for one field is
// refused however it is spelt. A map from strings only compares its size with the number of members. It may
// have had entries before, so a difference only sets maybeDuplicate, and a pass over the input then decides.

// strictState is what a Decoder keeps to find repeated keys, under [RejectDuplicateKeys] and for v2.
type strictState struct {
	// isOn says that skipped values must go through the validator.
	isOn      bool
	validator scan.Validator
	// maybeDuplicate says that a map has come out smaller than its object.
	maybeDuplicate bool
	// checkedUntil is the end of the current value, if that is known to repeat no key.
	checkedUntil int
	// listsKeys says that unknown and repeated keys are no errors, but go to listed. See kubernetes_strict.go.
	listsKeys bool
	listed    []listedKey
}

func (s *strictState) turnOn(rejectDuplicates, rejectInvalidUTF8 bool) {
	s.isOn, s.checkedUntil = true, 0
	s.validator.RejectDuplicates, s.validator.RejectInvalidUTF8 = rejectDuplicates, rejectInvalidUTF8
	s.validator.Keys.Reset()
}

func (s *strictState) turnOff() {
	s.isOn, s.maybeDuplicate = false, false
	if s.listsKeys {
		s.listsKeys, s.listed = false, nil
	}
	s.validator.RejectDuplicates, s.validator.RejectInvalidUTF8 = false, false
}

// startStrictly starts a call under a strict flag, and reports whether it can go on.
func (d *Decoder) startStrictly() bool {
	if d.flags&RejectDuplicateKeys != 0 {
		d.strict.turnOn(true, false)
		d.mode &^= Checked // The caller has checked only the syntax.
	}
	return !d.refusesEncoding()
}

// strictFlags are the flags that refuse some valid JSON.
const strictFlags = RejectDuplicateKeys | RejectInvalidUTF8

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

// keyBefore returns the start of the key whose colon ends at i. The key has been checked, and is not at the start of the text:
// a key that starts a window of v2 is checked for repetition before it gets here. So the searches cannot fail.
func (d *Decoder) keyBefore(i int) int {
	text := d.text.Bytes.Slice(0, i)
	at := bytes.LastIndexByte(text, '"')
	// A quote within the key has a backslash before it, and the one that opens it cannot.
	for at = bytes.LastIndexByte(text[:at], '"'); text[at-1] == '\\'; {
		at = bytes.LastIndexByte(text[:at], '"')
	}
	return at
}

// findsDuplicates reports whether the function for a shape finds repeated keys by itself. Any other is wrapped in [checkingDuplicates].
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

// checkingDuplicates checks all objects in a value before its function runs.
func checkingDuplicates(value Func) Func {
	return func(d *Decoder, i int, v mem.Ref) int {
		if i = d.text.SkipSpace(i); d.strict.checkedUntil > i || !scan.IsOpener(d.at(i)) {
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

// duplicateField ends decoding at the key whose quote is at i, because an earlier one has had the same field or entry.
func (d *Decoder) duplicateField(i int) int {
	if d.isV2() {
		return d.v2.duplicateKey(i)
	}
	if d.state == running {
		d.errs.pending = &pendingError{DecodeError: dialect.DecodeError{Cause: d.duplicateKeyError(i)}, isDuplicate: true}
		d.state = stopped
	}
	return d.text.Len
}

// addKey adds the key at i to the set of its object. It reports whether the key is valid and new.
func (d *Decoder) addKey(i int, set *scan.KeySet) bool {
	if n := d.plainLen(i); d.isPlainKey(i, n) {
		return d.strict.validator.Keys.Add(set, d.text.Bytes, i+1, n)
	}
	return d.strict.validator.SkipKey(&d.text, d.text.SkipSpace(i), set) != 0
}

// seenKeys records which keys one object of a struct has had.
type seenKeys struct {
	// bits has one for each of the first 256 fields, and beyond has the numbers of later ones.
	bits   [4]uint64
	beyond map[int]bool
	// unknown has the keys that match no field.
	unknown scan.KeySet
}

// addQuickly adds one of the first 64 fields, if it is new, and reports whether it did. It is small enough to be inlined.
func (s *seenKeys) addQuickly(n int) bool {
	before := s.bits[0]
	s.bits[0] |= 1 << uint(n) // A shift by 64 or more gives 0.
	return s.bits[0] != before
}

func (s *seenKeys) has(n int) bool {
	if n/64 < len(s.bits) {
		return s.bits[n/64]>>(n%64)&1 != 0
	}
	return s.beyond[n]
}

func (s *seenKeys) add(n int) {
	switch {
	case n/64 < len(s.bits):
		s.bits[n/64] |= 1 << (n % 64)
	case s.beyond == nil:
		s.beyond = map[int]bool{n: true}
	default:
		s.beyond[n] = true
	}
}

// unknownKeys returns the set of the keys that match no field, or nil for nil.
func (s *seenKeys) unknownKeys() *scan.KeySet {
	if s == nil {
		return nil
	}
	return &s.unknown
}
