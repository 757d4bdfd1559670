package records

import (
	"encoding/json"
	"io"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// place is a position in a stream that holds one array.
type place uint8

const (
	beforeArray place = iota
	atFirstElement
	atElement
	inElement
	afterElement
	afterArray
)

// contexts has, for each place, a short text that leads to it.
var contexts = [...]string{atFirstElement: `[`, atElement: `[0,`, inElement: `[0,`, afterElement: `[""`, afterArray: `[]`}

// elements splits an array, and validates it on the way.
type elements struct {
	*source
	element reflect.Type

	place place
	done  int // elements that have ended
	// depth counts the brackets around the array. If there are any, context leads to it, and splitting stops after it.
	depth   int
	context []byte

	scanner scan.Scanner
	scanned int // how much of the current element
	recent  int // the length of recent elements, for decode.PrefixLen
	base    *decode.Engine
	flags   decode.Flags
}

func (e *elements) next(r *Record, v any) bool {
	if !e.begun {
		if err := e.begin(); err != nil {
			return e.finish(r, 1, err)
		}
	}
	for e.begun && !e.finished {
		if e.place == inElement {
			return e.scanElement(r, v)
		}
		if e.place == afterArray && e.depth > 0 {
			break
		}
		if e.pos < len(e.buf) && e.buf[e.pos] <= ' ' {
			e.pos = scan.SkipSpace(e.buf, e.pos)
		}
		if e.pos == len(e.buf) {
			return e.await(r)
		}
		switch c := e.buf[e.pos]; {
		case e.place == afterElement && c == ',':
			e.pos, e.place = e.pos+1, atElement
		case (e.place == afterElement || e.place == atFirstElement) && c == ']':
			e.pos, e.place = e.pos+1, afterArray
		case e.place == atElement || e.place == atFirstElement:
			e.place, e.scanner, e.scanned = inElement, scan.Scanner{MaxDepth: scan.MaxDepth - 1 - e.depth}, 0
		case e.place != beforeArray:
			return e.invalid(r)
		case c == '[':
			e.pos, e.place = e.pos+1, atFirstElement
		case c != 'n':
			return e.notArray(r, c)
		case len(e.unread()) < len("null"):
			return e.await(r)
		case string(e.unread()[:len("null")]) == "null": // what a nil slice is written as
			e.pos, e.place = e.pos+len("null"), afterArray
		default:
			return e.invalid(r)
		}
	}
	return false
}

func (e *elements) scanElement(r *Record, v any) bool {
	unread, end, status := e.unread(), 0, scan.Done
	if window := min(decode.PrefixLen(e.recent), e.limit); v != nil && e.scanned == 0 && e.recent > 0 && len(unread) >= window {
		end = e.base.TryPrefix(scan.WholeCharacters(unread[:window]), v, e.flags, decode.Transient, 1+e.depth)
	}
	stored := end != 0
	if !stored {
		// The scan is never final: a number at the end of the stream may have been cut short.
		end, status = e.scanner.Scan(unread, e.scanned, false)
	}
	switch {
	case end > e.limit:
		return e.finish(r, e.done+1, tooLarge(e.limit))
	case status == scan.Invalid:
		return e.invalid(r)
	case status == scan.More:
		e.scanned = end
		return e.await(r)
	}
	e.done, e.recent = e.done+1, decode.UpdateRecentLen(e.recent, end)
	*r = Record{Text: unread[:end], Number: e.done, Offset: e.offset(), stored: stored}
	e.pos, e.place = e.pos+end, afterElement
	return true
}

// await handles running out of bytes.
func (e *elements) await(r *Record) bool {
	switch {
	case e.err == nil:
		return false
	case !e.atEOF():
		return e.finish(r, e.done+1, e.err)
	case e.place != afterArray:
		return e.finish(r, e.done+1, io.ErrUnexpectedEOF)
	}
	e.finished = true
	return false
}

func (e *elements) invalid(r *Record) bool {
	context := contexts[e.place]
	if e.place == inElement && e.done == 0 {
		context = contexts[atFirstElement]
	}
	return e.malformed(r, slices.Concat(e.context, []byte(context)), e.place == afterArray)
}

const hintOfLines = "if the input has a value on each line, use Lines"

// malformed ends the stream with the syntax error in what is unread, which follows the context.
func (e *elements) malformed(r *Record, context []byte, isAfterAll bool) bool {
	err := dialect.SyntaxError(append(context, e.unread()...))
	err = dialect.Shifted(err, -int64(len(context)))
	e.finish(r, e.done+1, blameEncoding(err, context, e.unread(), e.flags))
	r.Hint = hintFor(r.Err, context, e.unread())
	if r.Hint == "" && isAfterAll && scan.KindOf(e.unread()[0]) != scan.NoKind {
		r.Hint = hintOfLines
	}
	return true
}

// notArray refuses a value that starts with c, without reading it.
func (e *elements) notArray(r *Record, c byte) bool {
	s := scan.Scanner{MaxDepth: scan.MaxDepth}
	if _, status := s.Scan(e.unread(), 0, false); status == scan.Invalid && c != '{' {
		return e.invalid(r)
	}
	e.finish(r, 1, &json.UnmarshalTypeError{Value: scan.KindName(c), Type: reflect.SliceOf(e.element), Offset: 1})
	switch {
	case e.depth == 0 && c == '{':
		r.Hint = hintOfLines + ", and for an array within this object, the option At"
	case e.depth == 0:
		r.Hint = hintOfLines
	}
	return true
}
