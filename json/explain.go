package json

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/explain"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// An Explanation says where in its input a decoding error lies. If that is not known,
// only Err is set.
type Explanation struct {
	// Err is the error that was explained.
	Err error
	// Line and Column count from 1, the column in characters. Offset counts bytes from 0.
	Line, Column, Offset int
	// Path is the JSONPath of the place within its top-level value, such as $.items[2].id.
	Path string
	// Excerpt is a little of the line around the place, with nothing unprintable.
	Excerpt string
	// Hint names the likely cause, if it is a common mistake.
	Hint string

	caret int // characters of Excerpt before the place
}

// Explain finds the place in input that a decoding error is about. The error may be from
// this package or from encoding/json, and may be wrapped. For a [Decoder], [Lines] or
// [Elements], input is the stream from its start. If you no longer have the stream, pass
// the Err and the Text of the [RecordError] instead.
//
// The error of an unmarshaling method is placed at the method's value, if this package called the
// method and the error is a pointer, as those of [errors.New] and [fmt.Errorf] are. Any other error is
// placed by the value or key that it names. It gets no position if that fits no place in the input, or several.
func Explain(err error, input []byte) Explanation {
	if err == nil {
		return Explanation{}
	}
	var root, offset int
	var hint string
	var text []byte // the input from root on, as it was decoded
	if e, ok := errors.AsType[*RecordError](err); ok {
		text, root, offset, hint = e.locate(input)
	} else {
		text = explain.AsDecoded(err, input, 0)
		offset, hint = explain.Locate(err, text)
	}
	if offset == explain.Nowhere {
		return Explanation{Err: err}
	}
	line, column := explain.Position(input, offset)
	before, after := explain.Excerpt(input, offset)
	return Explanation{
		Err: err, Line: line, Column: column, Offset: offset, Path: explain.Path(text, offset-root),
		Excerpt: before + after, Hint: hint, caret: utf8.RuneCountInString(before),
	}
}

// locate finds e in the stream. It also returns its top-level value as that was decoded, and where that starts.
func (e *RecordError) locate(stream []byte) (value []byte, root, offset int, hint string) {
	if e.Err == nil || !e.isIn(stream) {
		return nil, 0, explain.Nowhere, ""
	}
	start, text := int(e.Offset), e.Text
	switch {
	case e.unit == "line" && text == nil:
		value, root = stream[start:], start
	case e.unit == "line":
		text = explain.AsDecoded(e.Err, text, 0)
		value, root = text, start
	case text == nil && explain.IsSyntax(e.Err): // the array itself is bad
		value = explain.AsDecoded(e.Err, stream, e.Offset)
		start, text = 0, value
	case text == nil:
		value = explain.AsDecoded(nil, stream, 0)
	default:
		value = slices.Concat(explain.AsDecoded(nil, stream[:start], 0), text)
	}
	if text != nil {
		if offset, hint = explain.Locate(e.Err, text); offset != explain.Nowhere {
			return value, root, start + offset, hint
		}
	}
	return value, root, scan.SkipSpace(stream, int(e.Offset)), ""
}

// isIn reports whether the stream has the record at its offset. An element has spaces in place of any comments and trailing commas.
func (e *RecordError) isIn(stream []byte) bool {
	if e.Offset < 0 || e.Offset > int64(len(stream)-len(e.Text)) {
		return false
	}
	return slices.EqualFunc(e.Text, stream[e.Offset:][:len(e.Text)], func(decoded, given byte) bool { return decoded == given || decoded == ' ' })
}

// String returns the place and the error, and on further lines the excerpt with a caret
// and any hint.
func (x Explanation) String() string {
	if x.Line == 0 {
		return fmt.Sprint(x.Err)
	}
	s := fmt.Sprintf("line %d, column %d, at %s: %v\n  %s\n  %s^", x.Line, x.Column, x.Path, x.Err, x.Excerpt, strings.Repeat(" ", x.caret))
	if x.Hint != "" {
		s += "\nhint: " + x.Hint
	}
	return s
}
