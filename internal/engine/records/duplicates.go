package records

import (
	"fmt"

	"github.com/briskjson/briskjson/internal/engine/decode"
	"github.com/briskjson/briskjson/internal/kernel/mem"
	"github.com/briskjson/briskjson/internal/kernel/scan"
)

const (
	// keyOverhead is about what it costs to remember a key, beside its text.
	keyOverhead = 64
	// minKeyBudget keeps a limit that was chosen for small elements from refusing an ordinary document.
	minKeyBudget = 1 << 20
)

// keyChecker is the state of RejectDuplicateKeys in the envelope. It remembers only the keys of the open objects.
type keyChecker struct {
	keys         scan.KeyStack
	cost, budget int // in bytes

	inString, wantsKey bool
	key                []byte // as much of the current key as has come, still quoted
	keyOffset          int64
}

// checkKeys takes the next piece of a key or value, at the given offset of the stream. The piece has
// valid syntax, and splits no escape. An error is about the key at e.keyOffset.
//
// A loop over the bytes costs half as much as taking these values apart one token at a time.
func (e *envelope) checkKeys(piece []byte, offset int64) error {
	for i := 0; i < len(piece); {
		start := i
		if !e.inString {
			i++
			if piece[start] != '"' {
				e.follow(piece[start])
				continue
			}
			e.key, e.keyOffset = e.key[:0], offset+int64(start)
		}
		for i < len(piece) && piece[i] != '"' {
			if piece[i] == '\\' {
				i++
			}
			i++
		}
		e.inString = i >= len(piece)
		i = min(i+1, len(piece))
		if e.wantsKey {
			if err := e.extendKey(piece[start:i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// extendKey takes the next part of a key, and remembers the key once that is whole.
func (e *envelope) extendKey(part []byte) error {
	e.cost += len(part)
	if e.cost+keyOverhead > e.budget {
		return fmt.Errorf("%w: the keys that RejectDuplicateKeys must remember exceed %d bytes", ErrTooLarge, e.budget)
	}
	e.key = append(e.key, part...)
	if e.inString {
		return nil
	}
	e.cost, e.wantsKey = e.cost+keyOverhead, false
	var buf [64]byte
	if key := scan.AppendUnquoted(buf[:0], e.key); !e.keys.AddString(&e.levels[len(e.levels)-1].keys, mem.String(key)) {
		return fmt.Errorf("%w %q", decode.ErrDuplicateKey, string(key))
	}
	return nil
}
