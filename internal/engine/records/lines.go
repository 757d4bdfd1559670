package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// lines splits JSON Lines. It looks inside them only for comments, so one bad line spoils no other.
type lines struct {
	*source
	limit      int
	count      int  // how many lines have ended
	searched   int  // how many unread bytes are known to hold no newline
	discarding bool // the current line was reported as too long, and the rest of it is being dropped

	first      int  // the number of the first line that is not blank
	opensArray bool // that line starts with a bracket

	flags decode.Flags
	// comment is the error for a comment that is open, in case the stream ends within it. It is nil outside comments.
	comment *Record
}

func (l *lines) next(r *Record, _ any) bool {
	for !l.finished {
		unread := l.Unread()
		length := bytes.IndexByte(unread[l.searched:], '\n')
		switch {
		case length >= 0:
			length += l.searched + 1
		case l.ReadErr == nil:
			return l.checkPartial(r)
		case !l.AtEOF():
			l.finish(r, l.count+1, l.ReadErr)
			return true
		default:
			length, l.finished = len(unread), true
		}
		if l.take(r, length) {
			return true
		}
	}
	if l.comment == nil || !l.AtEOF() {
		return false
	}
	*r, l.comment = *l.comment, nil
	return true
}

// checkPartial looks at a line that has not ended yet, and reports it in r if it is too long already.
func (l *lines) checkPartial(r *Record) bool {
	exceedsLimit := func() bool { return !l.discarding && len(l.Unread())-len(scan.ByteOrderMark+"\r") > l.limit }
	if l.allowsComments() && exceedsLimit() {
		l.skipByteOrderMark()
		l.Pos += l.skipComments(l.Unread(), l.count+1, l.Offset())
	}
	l.searched = len(l.Unread())
	isTooLong := exceedsLimit()
	if isTooLong {
		l.noteFirst(l.Unread(), l.count+1)
		*r = Record{Number: l.count + 1, Offset: l.Offset(), Err: tooLarge(l.limit), Hint: lineEndHint(l.Unread())}
		l.discarding = true
	}
	if l.discarding {
		l.Pos, l.searched = len(l.Buf), 0
	}
	return isTooLong
}

// take consumes a whole line of the given length, and reports whether it is a record.
func (l *lines) take(r *Record, length int) bool {
	end, isDiscarded := l.Pos+length, l.discarding
	l.skipByteOrderMark() // files that were joined have one each
	text, offset := trimLast(trimLast(l.Buf[l.Pos:end], '\n'), '\r'), l.Offset()
	l.Pos, l.count, l.searched, l.discarding = end, l.count+1, 0, false
	if l.allowsComments() && !isDiscarded {
		text, offset = l.trimComments(text, offset)
	}
	if l.first == 0 {
		l.noteFirst(text, l.count)
	}
	switch {
	case isDiscarded:
		return false
	case len(text) > l.limit:
		*r = Record{Number: l.count, Offset: offset, Err: tooLarge(l.limit), Hint: lineEndHint(text)}
	case len(text) == 0, text[0] <= ' ' && scan.SkipSpace(text, 0) == len(text):
		return false
	default:
		*r = Record{Text: text, Number: l.count, Offset: offset}
	}
	return true
}

func (l *lines) noteFirst(text []byte, number int) {
	if i := scan.SkipSpace(text, 0); l.first == 0 && i < len(text) {
		l.first, l.opensArray = number, text[i] == '['
	}
}

// lineEndHint returns the advice for a bad line that may really be several, each ended by CR alone.
// Lines cannot split there, since a CR is also space within a value.
func lineEndHint(line []byte) string {
	if bytes.IndexByte(bytes.Trim(line, " \t\r"), '\r') < 0 {
		return ""
	}
	return "a carriage return (CR) alone ends no line; convert the line ends to LF or CRLF"
}

// withHint adds a hint to a record that has failed to decode as a t, if the stream seems to
// have other line ends or to be one array.
func (l *lines) withHint(r Record, t reflect.Type) Record {
	text, _ := decode.Standardize(r.Text, l.flags)
	if hint := lineEndHint(text); hint != "" && !scan.Valid(text) {
		r.Hint = hint
	}
	if r.Hint != "" || r.Number != l.first || !l.opensArray {
		return r
	}
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](r.Err)
	takesArrays := t.Kind() == reflect.Slice || t.Kind() == reflect.Array
	if !takesArrays || !scan.Valid(text) || mismatch != nil && mismatch.Value == "array" {
		r.Hint = "if the input is one array, use Elements"
	}
	return r
}

func trimLast(b []byte, c byte) []byte {
	if len(b) > 0 && b[len(b)-1] == c {
		return b[:len(b)-1]
	}
	return b
}
