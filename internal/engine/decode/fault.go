package decode

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/schema"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// interfacePointer records that the value at offset goes into a pointer found in an interface,
// which the declared types alone do not show.
type interfacePointer struct {
	offset int
	typ    reflect.Type
	// variant is set if the value is the object of one, and room is that of the Decoder outside the object.
	variant *schema.Variant
	depthLeft    int
}

// pendingError is a value that did not fit. Only its offset is noted when it is met; its
// path and exact type are worked out once, at the end of the call.
type pendingError struct {
	dialect.DecodeError
	interfacePointers []interfacePointer
	// isPlaced says that the Cause is to be given as a [ValueError].
	isPlaced bool
	// earlier is a fault within the same value, which the user's Cause has displaced.
	earlier *pendingError
	// isDuplicate says that the Cause is a [StrictError] of a second key for one field or entry.
	isDuplicate bool
}

// recordError keeps f if it is the first fault, and returns the offset after its value.
func (d *Decoder) recordError(f dialect.DecodeError) int {
	d.errs.count++
	if d.errs.pending == nil && d.state == running && !d.collectMismatch(f) {
		d.errs.pending = &pendingError{DecodeError: f, interfacePointers: slices.Clone(d.errs.interfacePointers)}
	}
	return f.End
}

// invalidValue notes a [ValueError] for the value at start, and returns next.
func (d *Decoder) invalidValue(start, next int, cause func() error) int {
	if d.errs.count++; d.errs.pending == nil && d.state == running {
		d.errs.pending = &pendingError{DecodeError: dialect.DecodeError{Start: start, Cause: cause()}, isPlaced: true}
	}
	return next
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

// stop ends decoding with f, which displaces any earlier fault.
func (d *Decoder) stop(f dialect.DecodeError) int {
	if d.state == running {
		d.errs.pending = nil
		d.recordError(f)
		d.state = stopped
	}
	return d.text.Len
}

// reject skips the value at i, noting the problem. The destination is what sample
// points to, or has the same underlying type.
func (d *Decoder) reject(i int, problem dialect.Problem, sample any) int {
	i = d.text.SkipSpace(i)
	return d.recordError(dialect.DecodeError{Problem: problem, Start: i, End: d.skip(i), Type: reflect.TypeOf(sample).Elem()})
}

// mismatch handles a value of a kind that the destination does not take. Null does nothing.
func (d *Decoder) mismatch(i int, sample any) int {
	i, null := d.Null(i)
	if null {
		return i
	}
	return d.reject(i, dialect.WrongKind, sample)
}

// methodFailed handles the error of a user's method for the value from start to end.
func (d *Decoder) methodFailed(start, end int, err error) int {
	return d.userError(dialect.DecodeError{Problem: dialect.FromMethod, Start: start, End: end, Cause: err})
}

func (d *Decoder) userError(f dialect.DecodeError) int {
	if dialect.StopsDecoding(f.Cause) {
		return d.stop(f)
	}
	return d.recordError(f)
}

// toError returns the error for a call that decoded into a pointer of type root, whose target is at s.
func (f *pendingError) toError(d *Decoder, root reflect.Type, tk typeKey) error {
	text := d.text.Bytes.Slice(0, d.text.Len)
	if f.isPlaced {
		if f.earlier != nil {
			f.Cause = fmt.Errorf("%w, after: %w", f.Cause, f.earlier.toError(d, root, tk))
		}
		return &ValueError{int64(f.Start), scan.PointerTo(text, f.Start), f.Cause, valueEnd(text)}
	}
	if f.Problem == dialect.Verbatim {
		if e, ok := f.Cause.(*MissingKeyError); ok && f.End > 0 { //nolint:errorlint // only our own is unfinished
			e.Offset = int64(objectStart(text, f.End))
		}
		return f.Cause
	}
	value := text[f.Start:f.End]
	if f.Problem.IsAboutContent() {
		f.Text, _ = scan.UnquoteString(value)
	} else {
		f.Text = string(value)
	}
	f.Location.Root, f.Declared = root.Elem(), root
	start, w := d.text.SkipSpace(0), typeWalk{pendingError: f, at: tk, known: true}
	for _, step := range scan.PathTo(text, f.Start) {
		if step.Start != 0 || f.Problem != dialect.NilInterface { // such a key is refused unread
			f.Location.Keys = append(f.Location.Keys, step.String())
		}
		w.resolve(start)
		w.enter(step)
		start = step.Start
	}
	w.resolve(start)
	switch found := w.at.Type(); {
	case !w.known || f.Type == nil:
		f.Declared = f.Type
	case found.Kind() == f.Type.Kind() && f.Problem != dialect.BadType && f.Problem != dialect.NilEmbedded:
		f.Type = found
	}
	err := f.ToError()
	if f.Problem == dialect.FromHook {
		err = f.relocate(err, value)
	}
	if f.Problem == dialect.FromHook || f.Problem == dialect.FromMethod {
		noteSpan(err, Span{f.Start, f.End, valueEnd(text)})
		noteOrigin(err, text, f.Start, f.End)
	}
	return err
}
