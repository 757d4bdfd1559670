package records

import (
	"fmt"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

const (
	// keyOverhead is about what remembering a key costs, beside its text.
	keyOverhead = 64
	// leastKeyLimit keeps a limit that was chosen for small elements from refusing an ordinary document.
	leastKeyLimit = 1 << 20
)

// envelope applies the Reject flags to the part of a document that is not decoded. It is
// given that text in order, in pieces whose syntax is sound and that split no escape or
// character. Whole values may be left out.
type envelope struct {
	rejectsInvalid, rejectsRepeats bool

	text scan.Text // scratch for isUTF8

	names    scan.KeyStack
	brackets []bracket
	// held is the cost of the keys of the open objects, which are all that is remembered.
	held, limit int

	inString, wantsKey bool
	key                []byte // as much of the current key as has come, still quoted
	keyOffset          int64
}

// bracket is an open array or object.
type bracket struct {
	isObject   bool
	keys       scan.KeySet
	heldBefore int
}

func newEnvelope(flags decode.Flags, limit int) envelope {
	return envelope{
		rejectsInvalid: flags&decode.RejectInvalidUTF8 != 0,
		rejectsRepeats: flags&decode.RejectDuplicateKeys != 0,
		limit:          max(limit, leastKeyLimit),
	}
}

// check takes the piece that starts at an offset of the stream. It returns the first refusal, and the offset of that.
func (e *envelope) check(piece []byte, offset int64) (at int64, err error) {
	valid := piece
	if e.rejectsInvalid && !e.isUTF8(piece) {
		valid = piece[:scan.InvalidUTF8(piece)]
	}
	if e.rejectsRepeats {
		if at, err := e.checkKeys(valid, offset); err != nil {
			return at, inStream(err, at)
		}
	}
	if at := offset + int64(len(valid)); len(valid) < len(piece) {
		return at, encodingError{inStream(decode.ErrInvalidUTF8, at)}
	}
	return 0, nil
}

// isUTF8 is [utf8.Valid], which is quick on ASCII alone. On other text the vector routine is several times quicker.
func (e *envelope) isUTF8(b []byte) bool {
	// Less than the first does not repay loading a Text, and the second keeps its copy in the cache.
	const least, most = 256, 16 << 10
	for scan.Vectorised && len(b) >= least {
		part := scan.WholeCharacters(b[:min(len(b), most)])
		e.text.Load(part)
		if e.text.Encoding == scan.NotUTF8 {
			return false
		}
		b = b[len(part):]
	}
	return utf8.Valid(b)
}

func inStream(err error, at int64) error {
	return fmt.Errorf("json: %w at offset %d of the stream", err, at)
}

func (e *envelope) checkKeys(piece []byte, offset int64) (at int64, err error) {
	for i := 0; i < len(piece); {
		start := i
		if !e.inString {
			if i++; piece[start] != '"' {
				e.punctuation(piece[start])
				continue
			}
			e.key, e.keyOffset = e.key[:0], offset+int64(start)
		}
		var closed bool
		i, closed = restOfString(piece, i)
		e.inString = !closed
		if e.wantsKey {
			if err := e.extendKey(piece[start:i]); err != nil {
				return e.keyOffset, err
			}
		}
	}
	return 0, nil
}

// restOfString returns the offset after the quote that closes the string in which i lies, or else the length of b.
func restOfString(b []byte, i int) (end int, closed bool) {
	for ; i < len(b); i++ {
		switch b[i] {
		case '\\':
			i++
		case '"':
			return i + 1, true
		}
	}
	return len(b), false
}

// punctuation takes a byte that is outside strings.
func (e *envelope) punctuation(c byte) {
	switch top := len(e.brackets) - 1; c {
	case '[', '{':
		e.brackets, e.wantsKey = append(e.brackets, bracket{isObject: c == '{', heldBefore: e.held}), c == '{'
	case ']', '}':
		e.names.Close(&e.brackets[top].keys)
		e.held, e.wantsKey = e.brackets[top].heldBefore, false
		e.brackets[top] = bracket{} // its table of keys may be large
		e.brackets = e.brackets[:top]
	case ',':
		e.wantsKey = e.brackets[top].isObject
	}
}

// extendKey takes the next part of a key, and remembers the key once that is whole.
func (e *envelope) extendKey(part []byte) error {
	e.held += len(part)
	if e.held+keyOverhead > e.limit {
		return fmt.Errorf("%w: the keys that RejectDuplicateKeys must remember exceed %d bytes", ErrTooLarge, e.limit)
	}
	e.key = append(e.key, part...)
	if e.inString {
		return nil
	}
	e.held, e.wantsKey = e.held+keyOverhead, false
	name, _ := scan.UnquoteString(e.key)
	if !e.names.AddString(&e.brackets[len(e.brackets)-1].keys, name) {
		return fmt.Errorf("%w %q", decode.ErrDuplicateKey, name)
	}
	return nil
}
