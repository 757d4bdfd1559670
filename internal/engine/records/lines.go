package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// lines splits JSON Lines. It does not look inside them, so one bad line spoils no other.
type lines struct {
	*source
	done     int  // lines that have ended
	searched int  // unread bytes known to hold no newline
	refused  bool // the current line was too long, and is being discarded

	first      int // the number of the first line that is not blank
	opensArray bool
}

func (l *lines) next(r *Record, _ any) bool {
	if !l.begun {
		if err := l.begin(); err != nil {
			return l.finish(r, 1, err)
		}
	}
	for l.begun && !l.finished {
		unread := l.unread()
		length := bytes.IndexByte(unread[l.searched:], '\n')
		switch {
		case length >= 0:
			length += l.searched + 1
		case l.err == nil:
			return l.await(r)
		case !l.atEOF():
			return l.finish(r, l.done+1, l.err)
		default:
			length, l.finished = len(unread), true
		}
		if l.take(r, length) {
			return true
		}
	}
	return false
}

// await handles a line that has not ended. It refuses one that is too long already.
func (l *lines) await(r *Record) bool {
	l.searched = len(l.unread())
	refusing := !l.refused && l.searched-len(scan.ByteOrderMark+"\r") > l.limit
	if refusing {
		l.noteFirst(l.unread(), l.done+1)
		*r, l.refused = Record{Number: l.done + 1, Offset: l.offset(), Err: tooLarge(l.limit), Hint: lineEndHint(l.unread())}, true
	}
	if l.refused {
		l.pos, l.searched = len(l.buf), 0
	}
	return refusing
}

// take consumes a whole line of the given length, and reports whether it is a record.
func (l *lines) take(r *Record, length int) bool {
	end, refused := l.pos+length, l.refused
	l.skipMark() // files that were joined have one each
	text, offset := l.buf[l.pos:end], l.offset()
	l.pos, l.done, l.searched, l.refused = end, l.done+1, 0, false
	text = trimLast(trimLast(text, '\n'), '\r')
	if l.first == 0 {
		l.noteFirst(text, l.done)
	}
	switch {
	case refused:
		return false
	case len(text) > l.limit:
		*r = Record{Number: l.done, Offset: offset, Err: tooLarge(l.limit), Hint: lineEndHint(text)}
	case len(text) == 0, text[0] <= ' ' && scan.SkipSpace(text, 0) == len(text):
		return false
	default:
		*r = Record{Text: text, Number: l.done, Offset: offset}
	}
	return true
}

func (l *lines) noteFirst(text []byte, number int) {
	if i := scan.SkipSpace(text, 0); l.first == 0 && i < len(text) {
		l.first, l.opensArray = number, text[i] == '['
	}
}

// lineEndHint returns the advice for a bad line that may be several, each ended by CR alone.
// Lines cannot split there, since a CR is also space within a value.
func lineEndHint(line []byte) string {
	if bytes.IndexByte(bytes.Trim(line, " \t\r"), '\r') < 0 {
		return ""
	}
	return "a carriage return (CR) alone ends no line; convert the line ends to LF or CRLF"
}

// withHint adds one to a record that has failed as a t, if the stream may have other line ends or be one array.
func (l *lines) withHint(r Record, t reflect.Type) Record {
	if hint := lineEndHint(r.Text); hint != "" && !scan.Valid(r.Text) {
		r.Hint = hint
	}
	if r.Hint != "" || r.Number != l.first || !l.opensArray {
		return r
	}
	mismatch, _ := errors.AsType[*json.UnmarshalTypeError](r.Err)
	takesArrays := t.Kind() == reflect.Slice || t.Kind() == reflect.Array
	if !takesArrays || !scan.Valid(r.Text) || mismatch != nil && mismatch.Value == "array" {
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
