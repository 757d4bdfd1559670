package json

import (
	"io"
	"iter"

	"github.com/briskjson/briskjson/internal/engine/encode"
	"github.com/briskjson/briskjson/internal/engine/records"
)

// Write writes to w what [Append] would append, a piece at a time, so that a large value
// takes little memory. Unlike an [Encoder], it adds no newline, and may have written part
// of the value when it fails. As in Append, the flags are the whole set: for the bytes of
// [Marshal], give EscapeHTML|SortMapKeys.
func Write(w io.Writer, v any, flags AppendFlags) error {
	return encode.Stream(w, v, flags.internal())
}

// WriteLines writes the values as JSON Lines. It encodes each as [Marshal] would encode an element of a []T, and
// calls w with about 64 KiB at a time. To send each value at once, use an [Encoder].
//
// A value that cannot be encoded ends the call with a [*RecordError], after those before it are
// written. An error from w is returned as it is.
func WriteLines[T any](w io.Writer, values iter.Seq[T], options ...WriteOption) error {
	return records.Write(w, values, output(options), false, recordErrors("line"))
}

// WriteElements is like [WriteLines], but writes one array, with no newline after it. If it fails, the array is left open.
func WriteElements[T any](w io.Writer, values iter.Seq[T], options ...WriteOption) error {
	return records.Write(w, values, output(options), true, recordErrors("element"))
}

// A WriteOption adjusts [WriteLines] or [WriteElements]. It is any [AppendFlags], or a Codec of package codec,
// whose flags then apply. Flags are added to those of [Marshal], so HTML is always escaped and map keys are always sorted.
type WriteOption interface{ applyToOutput(*records.Output) }

func (f AppendFlags) applyToOutput(o *records.Output) { o.Flags |= f.internal() }

func output(options []WriteOption) records.Output {
	o := records.Output{Engine: encode.StandardEngine, Flags: encode.Standard}
	for _, option := range options {
		if !o.UseCodec(option) {
			option.applyToOutput(&o)
		}
	}
	return o
}
