package records

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
	"github.com/briskjson/briskjson/internal/stdjson/dialect"
)

// elements splits the array at a JSON Pointer, and validates the whole document on the way. It takes that
// array, and the arrays and objects around it, one token at a time. Every other value is scanned as a whole.
// This file has the array itself. The rest of the document is in envelope.go and duplicates.go.
type elements struct {
	*source
	config   *Config
	elemType reflect.Type

	// grammar has passed all that has been consumed, but not the key or value that is being scanned.
	grammar scan.Scanner
	phase   phase

	// While a key or value is being scanned, it starts at the first unread byte.
	scanning scanning
	scanner  scan.Scanner
	scanned  int // how much of it the scanner has seen

	count     int // how many elements have ended
	recentLen int // the length of recent elements, for decode.PrefixLen
	envelope
}

type phase uint8

const (
	beforeArray phase = iota
	inArray
	afterArray
)

type scanning uint8

const (
	nothing scanning = iota
	anElement
	aKey
	anotherValue // a value in the envelope, or a key that is too long to matter
)

// progress is the result of one step of the splitter.
type progress uint8

const (
	advanced progress = iota
	needsInput
	foundRecord // which may be an error
)

func newElements(r io.Reader, c *Config, elemType reflect.Type) (*elements, error) {
	root, longest, err := c.routes()
	e := &elements{config: c, elemType: elemType}
	e.route, e.captures = root, root.captures
	e.maxKeyLen, e.budget = len(`\u0000`)*longest+len(`""`), max(c.Limit, minKeyBudget)
	e.source = c.newSource(r, max(c.Limit, e.maxKeyLen))
	return e, err
}

func (e *elements) next(r *Record, v any) bool {
	for !e.finished {
		var step progress
		switch e.scanning {
		case anElement:
			step = e.scanElement(r, v)
		case nothing:
			step = e.token(r)
		default:
			step = e.scanEnvelope(r)
		}
		if step != advanced {
			return step == foundRecord || e.ReadErr != nil && e.end(r) == foundRecord
		}
	}
	return false
}

// token consumes a bracket, comma or colon, or begins to scan a key or value.
func (e *elements) token(r *Record) progress {
	if e.Pos = scan.SkipSpace(e.Buf, e.Pos); e.Pos == len(e.Buf) {
		return needsInput
	}
	c := e.Buf[e.Pos]
	switch {
	case e.grammar.IsDone() || !e.grammar.Expects(c):
		return e.failSyntax(r)
	case c == ',' || c == ':':
		e.grammar.PassSeparator()
	case scan.IsCloser(c):
		e.grammar.PassBracket(c)
	case e.phase == inArray:
		return e.beginScan(anElement)
	case e.grammar.WantsKey():
		return e.beginScan(aKey)
	case e.route.isArray():
		return e.beginArray(r, c)
	case scan.IsOpener(c) && e.route.children != nil: // the limit on a pointer's steps bounds this depth
		e.grammar.PassBracket(c)
	default:
		return e.beginScan(anotherValue)
	}
	if e.phase != inArray {
		e.follow(c)
	} else if c == ']' {
		e.phase = afterArray
	}
	e.Pos++
	return advanced
}

func (e *elements) beginScan(what scanning) progress {
	e.scanning, e.scanner, e.scanned = what, scan.Scanner{MaxDepth: scan.MaxDepth - e.grammar.Depth()}, 0
	return advanced
}

const hintUseLines = "if the input has a value on each line, use Lines"

// beginArray consumes the start of the array, whose first byte is c. It refuses another value without reading it.
func (e *elements) beginArray(r *Record, c byte) progress {
	s := scan.Scanner{MaxDepth: scan.MaxDepth}
	switch unread := e.Unread(); {
	case c == '[':
		e.grammar.PassBracket(c)
		e.Pos, e.phase = e.Pos+1, inArray
		return advanced
	case c == 'n' && len(unread) < len("null"):
		return needsInput
	case c == 'n' && string(unread[:len("null")]) == "null": // what a nil slice is written as
		e.grammar.PassValue()
		e.Pos, e.phase = e.Pos+len("null"), afterArray
		return advanced
	}
	if _, status := s.Scan(e.Unread(), 0, false); status == scan.Invalid && c != '{' {
		return e.failSyntax(r)
	}
	e.fail(r, &json.UnmarshalTypeError{Value: scan.KindName(c), Type: reflect.SliceOf(e.elemType), Offset: 1})
	if e.config.At == "" {
		r.Hint = hintUseLines
		if c == '{' {
			r.Hint += ", and for an array within this object, the option At"
		}
	}
	return foundRecord
}

func (e *elements) scanElement(r *Record, v any) progress {
	c, unread, end, status := e.config, e.Unread(), 0, scan.Done
	if n := min(decode.PrefixLen(e.recentLen), c.Limit); v != nil && e.scanned == 0 && e.recentLen > 0 && len(unread) >= n {
		end = c.Engine.TryPrefix(scan.WholeCharacters(unread[:n]), v, c.Flags, decode.Transient, e.grammar.Depth(), c.serial.next(), nil)
	}
	isDecoded := end != 0
	if !isDecoded {
		// The scan is never final: a number at the end of the stream may have been cut short.
		end, status = e.scanner.Scan(unread, e.scanned, false)
	}
	switch {
	case end > c.Limit:
		return e.fail(r, tooLarge(c.Limit))
	case status == scan.Invalid:
		return e.failSyntax(r)
	case status == scan.More:
		e.scanned = end
		return needsInput
	}
	e.count, e.recentLen = e.count+1, decode.UpdateRecentLen(e.recentLen, end)
	*r = Record{Text: unread[:end], Number: e.count, Offset: e.Offset(), isDecoded: isDecoded}
	e.Pos += end
	e.grammar.PassValue()
	e.scanning = nothing
	// Usually a comma and the next element follow. Going straight there saves two calls of token.
	if end < len(unread) && unread[end] == ',' {
		if next := scan.SkipSpace(unread, end+1); next < len(unread) {
			e.Pos += next - end
			e.grammar.PassSeparator()
			e.beginScan(anElement)
		}
	}
	return foundRecord
}

// end finishes a stream that has no more input.
func (e *elements) end(r *Record) progress {
	switch {
	case !e.AtEOF():
		return e.fail(r, e.ReadErr)
	case !e.grammar.IsDone():
		return e.fail(r, io.ErrUnexpectedEOF)
	case e.phase != afterArray:
		return e.fail(r, pointer.ErrNotFound)
	}
	e.finished = true
	return e.checkCaptures(r)
}

// fail makes r the last record, with an error at the first unread byte.
func (e *elements) fail(r *Record, err error) progress {
	e.finish(r, e.count+1, err)
	switch at := e.config.At; {
	case at != "" && e.phase == beforeArray:
		r.Place = fmt.Sprintf("looking for an array at %q", at)
	case at != "" && e.phase == afterArray:
		r.Place = fmt.Sprintf("after the array at %q", at)
	}
	return foundRecord
}

// failSyntax fails with the syntax error in the unread bytes. To have encoding/json create that
// error, it puts a synthetic prefix in place of what has been consumed.
func (e *elements) failSyntax(r *Record) progress {
	prefix, unread := e.grammar.SyntheticPrefix(), e.Unread()
	e.fail(r, dialect.Shifted(dialect.SyntaxError(slices.Concat(prefix, unread)), -int64(len(prefix))))
	r.diagnose(prefix, unread, e.config.Flags)
	if r.Hint == "" && e.grammar.IsDone() && scan.KindOf(unread[0]) != scan.NoKind {
		r.Hint = hintUseLines
	}
	if e.scanning == anElement {
		r.Err = e.config.Engine.PlaceRefusal(r.Err, unread)
	}
	return foundRecord
}
