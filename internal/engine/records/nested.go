package records

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/pointer"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

// nested splits an array within a document. It steps through the arrays and objects on the routes a token
// at a time. Any other value is checked as it goes by, and is not held unless it is captured.
type nested struct {
	elements
	pointer  string
	keyLimit int // no longer key, as it is written, is on a route

	// grammar is given the tokens of the levels, and a stand-in for each key or value.
	grammar  scan.Scanner
	levels   []level
	root     *route
	due      *route // of the next value
	wantsKey bool
	ended    bool // the document has

	envelope envelope

	state nestedState
	// before is the grammar at the start of the current key or value.
	before scan.Scanner
}

type level struct {
	*route
	isObject bool
	index    int // of the current element
}

type nestedState uint8

const (
	betweenTokens nestedState = iota
	inKey
	inLongKey
	inValue
	inArray
)

var (
	errRepeated = errors.New("a key on the way to the array is repeated, and encoding/json would take the later one")
	errOutdated = errors.New("a key on the way to the value is repeated, and the later one does not hold it")
)

func (n *nested) next(r *Record, v any) bool {
	if !n.begun {
		if err := n.begin(); err != nil {
			return n.finish(r, 1, err)
		}
	}
	for n.begun && !n.finished {
		var found, waits bool
		switch n.state {
		case inArray:
			if found = n.elements.next(r, v); found || n.place != afterArray {
				if found && n.place == beforeArray {
					r.Place = n.side()
				}
				return found
			}
			n.state = betweenTokens
		case betweenTokens:
			found, waits = n.token(r)
		default:
			found, waits = n.scanValue(r)
		}
		if waits {
			if n.err == nil {
				return false
			}
			found = n.end(r)
		}
		if found {
			r.Place = cmp.Or(r.Place, n.side())
			return true
		}
	}
	return false
}

func (n *nested) side() string {
	if n.place == afterArray {
		return fmt.Sprintf("after the array at %q", n.pointer)
	}
	return fmt.Sprintf("looking for an array at %q", n.pointer)
}

// end handles the end of the stream, and reports whether that is an error.
func (n *nested) end(r *Record) bool {
	switch {
	case !n.atEOF():
		return n.finish(r, n.done+1, n.err)
	case !n.ended || n.state != betweenTokens:
		return n.finish(r, n.done+1, io.ErrUnexpectedEOF)
	case n.place != afterArray:
		return n.finish(r, 1, pointer.ErrNotFound)
	}
	if capture := n.root.outdatedCapture(); capture != nil {
		n.finish(r, n.done+1, errOutdated)
		r.Place = capture.place()
		return true
	}
	n.finished = true
	return false
}

// refuses gives the envelope the unread bytes from one index to another, and ends the stream if it refuses them.
func (n *nested) refuses(r *Record, from, to int) bool {
	at, err := n.envelope.check(n.unread()[from:to], n.offset()+int64(from))
	if err == nil {
		return false
	}
	n.finish(r, n.done+1, err)
	r.Offset = at
	return true
}

// token takes a bracket, comma or colon of the levels, or begins a key or value.
func (n *nested) token(r *Record) (failed, waits bool) {
	if n.pos = scan.SkipSpace(n.buf, n.pos); n.pos == len(n.buf) {
		return false, true
	}
	c, token := n.buf[n.pos], n.buf[n.pos:n.pos+1]
	enters := scan.IsOpener(c) && n.due != nil && n.due.branches != nil
	begins := !enters && scan.KindOf(c) != scan.NoKind
	if n.before = n.grammar; begins {
		token = standIn(c)
	}
	_, status := n.grammar.Scan(token, 0, false)
	if n.ended || status == scan.Invalid {
		return n.malformed(r, n.before.SyntheticPrefix(), n.ended), false
	}
	if n.ended = status == scan.Done; begins {
		n.beginValue()
		return false, false
	}

	n.pos++
	if n.envelope.rejectsRepeats {
		n.envelope.punctuation(c)
	}
	switch top := len(n.levels) - 1; {
	case enters:
		n.levels = append(n.levels, level{route: n.due, isObject: c == '{'})
		n.beginChild()
	case c == ',':
		n.levels[top].index++
		n.beginChild()
	case c != ':':
		n.levels = n.levels[:top]
	}
	return false, false
}

var stringStandIn, otherStandIn = []byte(`""`), []byte("null")

func standIn(first byte) []byte {
	if first == '"' {
		return stringStandIn
	}
	return otherStandIn
}

func (n *nested) beginChild() {
	top := n.levels[len(n.levels)-1]
	if n.due, n.wantsKey = nil, top.isObject; !n.wantsKey {
		var digits [20]byte
		n.due = top.branches[string(strconv.AppendInt(digits[:0], int64(top.index), 10))]
	}
}

func (n *nested) beginValue() {
	n.scanner, n.scanned = scan.Scanner{MaxDepth: scan.MaxDepth - len(n.levels)}, 0
	switch {
	case n.wantsKey:
		n.state, n.wantsKey = inKey, false
	case n.due != nil && n.due.toArray && n.due.branches == nil:
		n.state, n.depth, n.context = inArray, len(n.levels), n.before.SyntheticPrefix()
	default:
		n.state = inValue
	}
}

// scanValue goes on with a key, or with a value that is not entered.
func (n *nested) scanValue(r *Record) (failed, waits bool) {
	// Only at the top can the end of the stream be that of a number.
	end, status := n.scanner.Scan(n.unread(), n.scanned, n.ended && n.atEOF())
	if n.state == inKey && end > n.keyLimit {
		n.state = inLongKey
	}
	var capture *Capture
	if n.state == inValue && n.due != nil {
		capture = n.due.capture
	}
	if capture == nil { // decoding checks what is captured
		if status == scan.More {
			// A character can be cut only within a string, where the scan may go on from any byte.
			end = n.scanned + len(scan.WholeCharacters(n.unread()[n.scanned:end]))
		}
		if n.refuses(r, n.scanned, end) {
			return true, false
		}
	}
	switch {
	case capture != nil && end > n.limit:
		n.finish(r, n.done+1, tooLarge(n.limit))
		r.Place = capture.place()
		return true, false
	case status == scan.Invalid:
		return n.malformed(r, n.before.SyntheticPrefix(), false), false
	case status == scan.More:
		if n.scanned = end; capture == nil && n.state != inKey {
			dropped := n.scanner.Condense(n.unread()[:end])
			n.pos, n.scanned = n.pos+dropped, end-dropped
		}
		return false, true
	}

	text := n.unread()[:end]
	if n.state == inKey {
		var room [64]byte
		n.due = n.levels[len(n.levels)-1].branches[string(scan.AppendUnquoted(room[:0], text))]
		if n.due != nil && n.due.toArray && n.place == afterArray {
			return n.finish(r, n.done+1, errRepeated), false
		}
		n.due.outdate()
	} else if capture != nil {
		err := unmarshalBorrowed(n.base, text, capture.Target, n.flags, decode.Checked)
		n.due.isStored, n.due.isOutdated = true, false
		*r, failed = Record{Text: text, Number: n.done + 1, Offset: n.offset(), Err: err, Place: capture.place()}, err != nil
	}
	n.pos, n.state = n.pos+end, betweenTokens
	return failed, false
}

func (c *Capture) place() string { return fmt.Sprintf("capturing %q", c.Pointer) }
