package json

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"runtime"
	"strings"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/records"
)

// Lines returns an iterator over JSON Lines: one value on each line of r. It can be
// used once. Its memory is bounded by the longest line, and it yields each value as soon
// as the line has ended.
//
// It accepts a UTF-8 byte-order mark, CRLF, blank lines and a missing final newline.
// A line that is bad or too long yields a [*RecordError], with as much of the value as
// [Unmarshal] would have stored, and the loop may go on to the next line. An error from r,
// or input in UTF-16, ends the sequence. A line that is not UTF-8 fails with [ErrInvalidUTF8],
// unless [AllowInvalidUTF8] is given.
func Lines[T any](r io.Reader, options ...StreamOption) iter.Seq2[T, error] {
	return records.Lines[T](r, configure("line", options))
}

// Elements returns an iterator over the elements of the one array in r, for which null
// counts as empty. It can be used once. Its memory is bounded by the largest element, and
// it yields each value as soon as that has arrived. It then reads r to its end, to check
// that nothing follows the array. For an array within an object, see [At].
//
// It accepts a UTF-8 byte-order mark. An element that does not fit a T yields a
// [*RecordError], with as much of the value as [Unmarshal] would have stored, and the
// loop may go on. Bad syntax, an element that is too large or an error from r yields one
// too, and ends the sequence. Text that is not UTF-8 fails with [ErrInvalidUTF8], unless
// [AllowInvalidUTF8] is given.
func Elements[T any](r io.Reader, options ...StreamOption) iter.Seq2[T, error] {
	return records.Elements[T](r, configure("element", options))
}

// A StreamOption adjusts [Lines] or [Elements]. It is a [MaxRecordSize], a [Parallel], [ReuseRecord],
// any [ParseFlags], a Codec of package codec, or for Elements an [At] or a [Capture]. With the
// [ZeroCopy] flags, a value points into its own copy of its record, and stays valid.
type StreamOption interface{ apply(*records.Config) }

// MaxRecordSize limits the bytes of one line or element. A longer one fails with
// [ErrTooLarge], without waiting for its end. Zero or less means the default, 64 MiB.
type MaxRecordSize int

// Parallel is the number of goroutines that decode, up to 1024. Zero or less means
// [runtime.GOMAXPROCS]. The default is 1.
//
// Values are still yielded in order, and only the loop's goroutine reads and yields. The
// others have ended when the loop has. Unmarshaling methods run on any of them, perhaps for
// records that the loop never reaches, and a panic in one is raised again in the loop.
type Parallel int

// At is the JSON Pointer (RFC 6901) of the array for [Elements], such as "/data/items". The rest of the
// document is validated as it is read, and is not kept in memory. If nothing is at the pointer, the error
// wraps ErrNotFound of package query. It is also an error if a key of the pointer is repeated after the
// array, because [Unmarshal] would use the later member.
//
// The check for UTF-8 and [RejectDuplicateKeys] cover the whole document. Outside the array, that flag has to
// remember the keys of every open object. They may take up to [MaxRecordSize] or 1 MiB, whichever is more.
type At string

// Capture makes [Elements] decode a value that is outside the array, such as the token for the next page, into
// what v points to. The pointer is a JSON Pointer, and the option needs [At]. A value that precedes the array
// is stored before the first element is yielded. One that follows it is stored once the loop has run to its
// end. If the document has no such value, v is left alone. [MaxRecordSize] limits it as it does an element.
//
// If the value occurs twice, both are decoded into v, as [Unmarshal] does for a struct's field. If a key of
// the pointer is repeated and the later member lacks the value, the loop ends with an error.
func Capture(pointer string, v any) StreamOption { return capture{Pointer: pointer, Target: v} }

type capture records.Capture

func (p At) apply(c *records.Config)            { c.At = string(p) }
func (v capture) apply(c *records.Config)       { c.Captures = append(c.Captures, records.Capture(v)) }
func (n MaxRecordSize) apply(c *records.Config) { c.Limit = records.Limit(int(n)) }
func (f ParseFlags) apply(c *records.Config)    { c.Flags |= f.internal() }

func (n Parallel) apply(c *records.Config) {
	c.Workers = min(int(n), 1024)
	if n <= 0 {
		c.Workers = runtime.GOMAXPROCS(0)
	}
}

func configure(unit string, options []StreamOption) records.Config {
	c := records.Config{Engine: decode.StandardEngine, Limit: records.Limit(0), Wrap: recordErrors(unit)}
	for _, option := range options {
		if !c.UseCodec(option) {
			option.apply(&c)
		}
	}
	return c
}

func recordErrors(unit string) func(records.Record) error {
	return func(r records.Record) error {
		return &RecordError{Number: r.Number, Offset: r.Offset, Text: bytes.Clone(r.Text), Err: r.Err, unit: unit, place: r.Place, hint: r.Hint}
	}
}

// ErrTooLarge is the cause of a failure for size in [Lines], [Elements] and [Read].
// It is found with [errors.Is].
var ErrTooLarge = records.ErrTooLarge

// A RecordError is an error from [Lines] or [Elements], or a value that [WriteLines] or [WriteElements] cannot encode.
type RecordError struct {
	// Number is the line or element, counting from 1. For an error outside the
	// array, it is the number that the next element would have.
	Number int
	// Offset is where the record starts in the stream. Any offset in Err counts from there,
	// unless the message says that it is an offset of the stream.
	Offset int64
	// Text is a copy of the record, or nil if no whole record was found. In an element, any comments and trailing
	// commas that the flags allow have become spaces.
	Text []byte
	// Err is the cause, such as a [*SyntaxError], an [*UnmarshalTypeError],
	// [io.ErrUnexpectedEOF] for an array that is cut off, or the reader's error.
	Err error

	unit, place, hint string
}

// Error names the line or element, and then the cause.
func (e *RecordError) Error() string {
	place := cmp.Or(e.place, fmt.Sprint(cmp.Or(e.unit, "record"), " ", e.Number))
	message := fmt.Sprintf("json: %s: %s", place, strings.TrimPrefix(fmt.Sprint(e.Err), "json: "))
	if e.hint != "" {
		message += " (" + e.hint + ")"
	}
	return message
}

// Unwrap returns the cause.
func (e *RecordError) Unwrap() error { return e.Err }

// Read reads r to its end and decodes it as one value, as [Unmarshal] does. If r holds
// more than limit bytes, it fails with [ErrTooLarge] after reading one byte more. A limit
// of zero or less means 64 MiB. It accepts a UTF-8 byte-order mark. Text that is not UTF-8 fails
// with [ErrInvalidUTF8], unless [AllowInvalidUTF8] is set. With the [ZeroCopy] flags,
// v points into its own copy of the input.
//
// An error may be wrapped to name its likely cause, so look into it with [errors.As] and [errors.Is].
func Read(r io.Reader, v any, limit int, flags ParseFlags) error {
	return records.Read(decode.StandardEngine, r, v, limit, flags.internal())
}
