package decode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// errorState has the errors of a call. As in encoding/json, most let decoding go on, and the first one wins.
type errorState struct {
	pending *pendingError
	// gathered has the errors before pending, if the engine gathers errors.
	gathered []*pendingError
	// spare is that of an earlier call, cleared. It saves a tenth of a small document's refusal.
	spare *pendingError
	// count counts all errors, kept or not. A function compares it before and after a value, to learn whether
	// that had one. Only a call of v2 starts it at zero.
	count int
	// mismatches, if set, takes the type mismatches in place of pending.
	mismatches *[]TypeMismatch
	// interfacePointers has one for each such pointer, or union's variant, that leads to the current value.
	interfacePointers []interfacePointer
}

// interfacePointer records that the value at offset goes into a pointer found in an interface,
// which the declared types alone do not show.
type interfacePointer struct {
	offset int
	typ    reflect.Type
	// variant is set if the value is the object of one, and depthLeft is that of the Decoder outside the object.
	variant   *schema.Variant
	depthLeft int
}

// enterInterface records that the value at i goes into a t, which the declared types do not show. The variant may be nil.
func (d *Decoder) enterInterface(i int, t reflect.Type, variant *schema.Variant) {
	d.errs.interfacePointers = append(d.errs.interfacePointers, interfacePointer{i, t, variant, d.depthLeft})
}

func (d *Decoder) leaveInterface() {
	d.errs.interfacePointers = d.errs.interfacePointers[:len(d.errs.interfacePointers)-1]
}

// pendingError is the error that the call will return. Little more than its offset is recorded when it is met.
// Its path and its exact type are worked out once, at the end of the call.
type pendingError struct {
	dialect.DecodeError
	interfacePointers []interfacePointer
	// input, if set, takes the place of the DecodeError.
	input *InputError
	// earlier is an error within the same value, which the user's error has displaced.
	earlier *pendingError
	// isDuplicate says that the Cause is a [StrictError] for a second key for one field or entry.
	isDuplicate bool
	// path leads to the value, if that has been worked out already.
	path []scan.Step
	// shortPath is the memory for the fields of its location, unless they are many.
	shortPath [4]string
}

// isUsers reports whether the cause may have come from code of the user's.
func (f *pendingError) isUsers() bool {
	return f.Problem == dialect.FromMethod || f.Problem == dialect.FromHook || f.input != nil && f.input.Kind == InvalidValue
}

func (f *pendingError) isMissingKey() bool { return f.input != nil && f.input.Kind == MissingKey }

// recycle drops the errors, and keeps the memory of the pending one.
func (s *errorState) recycle() {
	*s.pending = pendingError{}
	s.pending, s.spare, s.gathered = nil, s.pending, nil
}

// errorMark is how far the errors of a call have come.
type errorMark struct {
	pending  *pendingError
	gathered int
}

func (s *errorState) mark() errorMark { return errorMark{s.pending, len(s.gathered)} }

// forgetSince drops the errors that have been kept since a mark.
func (s *errorState) forgetSince(m errorMark) {
	s.pending, s.gathered = m.pending, s.gathered[:m.gathered]
}

// keepsNextError reports whether one more error would be reported.
func (d *Decoder) keepsNextError() bool {
	return d.state == running && (d.errs.pending == nil || d.engine.gathersErrors && len(d.errs.gathered) < MaxErrors-1)
}

// countError counts an error. It reports whether that is to be kept, and if so leaves no other pending.
func (d *Decoder) countError() bool {
	d.errs.count++
	isKept := d.keepsNextError()
	if isKept && d.errs.pending != nil {
		d.errs.pending, d.errs.gathered = nil, append(d.errs.gathered, d.errs.pending)
	}
	return isKept
}

// recordError keeps f if it is the first error or errors are gathered, and returns the offset after its value.
func (d *Decoder) recordError(f dialect.DecodeError) int {
	if d.countError() && !d.collectMismatch(f) {
		if d.errs.pending, d.errs.spare = d.errs.spare, nil; d.errs.pending == nil {
			d.errs.pending = new(pendingError)
		}
		d.errs.pending.DecodeError, d.errs.pending.interfacePointers = f, slices.Clone(d.errs.interfacePointers)
	}
	return f.End
}

// keyError records an error for an unknown or a missing key.
func (d *Decoder) keyError(kind InputErrorKind, key string, offset int) {
	if d.strict.listsKeys {
		d.list(offset, unknownKey)
		return
	}
	if d.countError() {
		d.keepInputError(&InputError{Kind: kind, Key: key, Offset: offset})
	}
}

func (d *Decoder) keepInputError(e *InputError) {
	d.errs.pending = &pendingError{DecodeError: dialect.DecodeError{Start: e.Offset}, input: e}
}

// invalidValue records an error for the value at start, and returns next. The cause is worked out only if the error is kept.
func (d *Decoder) invalidValue(start, next int, cause func() error) int {
	if d.countError() {
		d.keepInputError(&InputError{Kind: InvalidValue, Offset: start, Err: cause()})
	}
	return next
}

// stop ends decoding with f, which displaces any earlier error. A call that gathers errors goes on, if f is about one value.
func (d *Decoder) stop(f dialect.DecodeError) int {
	if d.engine.gathersErrors && f.Problem != dialect.Verbatim {
		return d.recordError(f)
	}
	if d.state == running {
		d.errs.pending = nil
		d.recordError(f)
		d.state = stopped
	}
	return d.text.Len
}

// mismatch handles a value that the fast path could not store. The destination is what sample points to, or
// has the same underlying type. Null does nothing.
func (d *Decoder) mismatch(i int, sample any) int {
	if d.isV2() {
		// The handler gets only the type. A pointer given to an interface's method would move to the heap in every caller.
		next, clears := d.v2.mismatch(i, reflect.TypeOf(sample).Elem())
		if clears {
			reflect.ValueOf(sample).Elem().SetZero()
		}
		return next
	}
	i, isNull := d.Null(i)
	if isNull {
		return i
	}
	return d.reject(i, dialect.WrongKind, sample)
}

// excerpt returns the beginning of the valid value at i, for a message.
func (d *Decoder) excerpt(i int) string {
	const most = 64
	if text, _, ok := d.unquote(i); ok {
		return fmt.Sprintf("%.*q", most, text)
	}
	value, _, _ := d.raw(i)
	return fmt.Sprintf("%#.*q", most, value)
}

// reject skips the value at i, recording the problem. The destination is what sample
// points to, or has the same underlying type.
func (d *Decoder) reject(i int, problem dialect.Problem, sample any) int {
	i = d.text.SkipSpace(i)
	return d.recordError(dialect.DecodeError{Problem: problem, Start: i, End: d.skip(i), Type: reflect.TypeOf(sample).Elem()})
}

// methodFailed handles the error of a user's method for the value from start to end.
func (d *Decoder) methodFailed(start, end int, err error) int {
	return d.userError(dialect.DecodeError{Problem: dialect.FromMethod, Start: start, End: end, Cause: err})
}

func (d *Decoder) userError(f dialect.DecodeError) int {
	if d.rules().StopsAt(f.Cause) {
		return d.stop(f)
	}
	return d.recordError(f)
}
