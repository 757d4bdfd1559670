package records

import (
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/engine/explain"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// envelope is the state of [elements] for the part of a document that is outside the array. Only captured
// values there are decoded. The rest is checked as it goes by, also by the Reject flags, and is not held.
type envelope struct {
	levels    []level
	route     route // of the next value
	captures  []*Capture
	maxKeyLen int // a longer key, as it is written, is on no route, and is not held

	text scan.Text // scratch for isUTF8
	keyChecker
}

// level is an open array or object of the envelope.
type level struct {
	children  map[string]route
	isObject  bool
	next      int // the index of the next element
	keys      scan.KeySet
	outerCost int // the cost of the keys of the levels around this one
}

var (
	errRepeatedKey  = errors.New("a key on the way to the array is repeated, and encoding/json would take the later one")
	errStaleCapture = errors.New("a key on the way to the value is repeated, and the later one does not hold it")
)

// follow updates the levels for a byte of the envelope that is outside strings.
func (e *envelope) follow(c byte) {
	switch c {
	case '[', '{':
		e.levels = append(e.levels, level{children: e.route.children, isObject: c == '{', outerCost: e.cost})
		e.beginChild()
	case ',':
		e.beginChild()
	case ']', '}':
		top := &e.levels[len(e.levels)-1]
		e.keys.Close(&top.keys)
		e.cost, e.wantsKey, e.levels = top.outerCost, false, e.levels[:len(e.levels)-1]
		*top = level{} // its table of keys may be large
	}
}

// beginChild finds the route of the next element. That of a member is found once its key has been read.
func (e *envelope) beginChild() {
	top := &e.levels[len(e.levels)-1]
	e.route, e.wantsKey = route{}, top.isObject
	if !top.isObject && top.children != nil {
		var digits [20]byte
		e.route = top.children[string(strconv.AppendInt(digits[:0], int64(top.next), 10))]
		top.next++
	}
}

// scanEnvelope goes on with a key, or with a value that holds nothing that is wanted, or with a capture.
func (e *elements) scanEnvelope(r *Record) progress {
	unread, isCapture := e.Unread(), e.route.isCapture()
	// Only at the top can the end of the stream be the end of a number.
	end, status := e.scanner.Scan(unread, e.scanned, e.grammar.Depth() == 0 && e.AtEOF())
	if status == scan.More && !isCapture {
		// A character can be cut only within a string, where the scan may resume at any byte.
		end = e.scanned + len(scan.WholeCharacters(unread[e.scanned:end]))
	}
	switch {
	case !isCapture && e.isRejected(r, unread[e.scanned:end]): // decoding a capture applies the flags to it
		return foundRecord
	case isCapture && end > e.config.Limit:
		return e.failCapture(r, e.route.captures[0], tooLarge(e.config.Limit))
	case status == scan.Invalid:
		return e.failSyntax(r)
	case e.scanning == aKey && end > e.maxKeyLen:
		e.scanning = anotherValue
	}
	if status == scan.More {
		e.scanned = end
		if e.scanning == anotherValue && !isCapture {
			dropped := e.scanner.Condense(unread[:end])
			e.Pos, e.scanned = e.Pos+dropped, end-dropped
		}
		return needsInput
	}

	step := advanced
	if e.scanning == aKey {
		step = e.followKey(r, unread[:end])
	} else if isCapture {
		step = e.capture(r, e.route.captures[0], unread[:end])
	}
	e.Pos, e.scanning = e.Pos+end, nothing
	e.grammar.PassValue()
	return step
}

// isRejected applies the Reject flags to the piece that has just been scanned, and fails if they refuse it.
func (e *elements) isRejected(r *Record, piece []byte) bool {
	valid, offset := piece, e.Offset()+int64(e.scanned)
	if e.config.Flags&decode.RejectInvalidUTF8 != 0 && !e.isUTF8(piece) {
		valid = piece[:scan.InvalidUTF8(piece)]
	}
	reject := func(err error, at int64, hint string) bool {
		e.fail(r, fmt.Errorf("json: %w at offset %d of the stream", err, at))
		r.Offset, r.Hint = at, hint
		return true
	}
	if e.config.Flags&decode.RejectDuplicateKeys != 0 {
		if err := e.checkKeys(valid, offset); err != nil {
			return reject(err, e.keyOffset, "")
		}
	}
	return len(valid) < len(piece) && reject(decode.ErrInvalidUTF8, offset+int64(len(valid)), explain.EncodingHint)
}

// isUTF8 is [utf8.Valid], which is fast only on ASCII. On other text the vector routine is several times faster.
func (e *envelope) isUTF8(b []byte) bool {
	// A short text does not repay loading a Text, and a piece of bounded size stays in the cache.
	const minLen, maxLen = 256, 16 << 10
	for scan.Vectorised && len(b) >= minLen {
		piece := scan.WholeCharacters(b[:min(len(b), maxLen)])
		e.text.Load(piece)
		if e.text.Encoding == scan.NotUTF8 {
			return false
		}
		b = b[len(piece):]
	}
	return utf8.Valid(b)
}

// followKey finds the route of the value that comes after a key.
func (e *elements) followKey(r *Record, quoted []byte) progress {
	var buf [64]byte
	e.route = e.levels[len(e.levels)-1].children[string(scan.AppendUnquoted(buf[:0], quoted))]
	if e.route.toArray && e.phase == afterArray {
		return e.fail(r, errRepeatedKey)
	}
	for _, c := range e.route.captures { // this member replaces any earlier one with its key
		c.isStale = c.isDecoded
	}
	return advanced
}

// capture decodes the text of c. A failure yields a record, but does not end the stream.
func (e *elements) capture(r *Record, c *Capture, text []byte) progress {
	*r = Record{Text: text, Number: e.count + 1, Offset: e.Offset(), Place: c.place()}
	e.config.decode(r, c.Target, new(reused)) // A capture outlives the records.
	c.isDecoded, c.isStale = true, false
	if r.Err != nil {
		return foundRecord
	}
	return advanced
}

// checkCaptures fails if the document has ended with a capture that is stale.
func (e *elements) checkCaptures(r *Record) progress {
	for _, c := range e.captures {
		if c.isStale {
			return e.failCapture(r, c, errStaleCapture)
		}
	}
	return advanced
}

func (e *elements) failCapture(r *Record, c *Capture, err error) progress {
	e.fail(r, err)
	r.Place = c.place()
	return foundRecord
}
