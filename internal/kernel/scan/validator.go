package scan

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// Validator skips values as [Text.Skip] does, and can also refuse what RFC 7493 does.
type Validator struct {
	Keys KeyStack
	// RejectDuplicates refuses an object that has a name twice. Unicode refuses invalid UTF-8, and an escape for half a character.
	RejectDuplicates, RejectInvalidUTF8 bool
	// Refill, if set, loads what follows the text, from a token's start to a token's end. It reports whether there was any.
	Refill func() bool

	// ErrorOffset is the offset of the token that was refused. Repeated says that it is a name that the object had already.
	ErrorOffset int
	IsDuplicate bool
}

// Skip returns the offset after the value at i, which may have space before it, or 0.
func (c *Validator) Skip(t *Text, i, maxDepth int) int {
	if !c.RejectDuplicates && (!c.RejectInvalidUTF8 || t.Encoding != NotUTF8) {
		// The vectors can do all but the search for half characters.
		start := t.SkipSpace(i)
		if end := t.Skip(start, maxDepth); end != 0 && (!c.RejectInvalidUTF8 || !HasLoneSurrogate(t.Bytes.Slice(start, end-start))) {
			return end
		}
	}
	return c.value(t, i, maxDepth)
}

// SkipSpace returns the offset of the next token, or the text's length if there is none.
func (c *Validator) SkipSpace(t *Text, i int) int {
	if i = t.SkipSpace(i); i == t.Len && c.Refill != nil && c.Refill() {
		return 0
	}
	return i
}

func (c *Validator) refuse(i int) int {
	c.ErrorOffset, c.IsDuplicate = i, false
	return 0
}

func (c *Validator) value(t *Text, i, depthLeft int) int {
	if t.Bytes.At(i) == ' ' {
		i++
	}
	switch first := t.Bytes.At(i); {
	case first == '"':
		return c.text(t, i)
	case first|0x20 == '{' && depthLeft <= 0:
	case first == '{':
		return c.object(t, i, depthLeft-1)
	case first == '[':
		return c.array(t, i, depthLeft-1)
	case first > ' ':
		if end := t.Skip(i, 0); end != 0 {
			return end
		}
	default:
		if i = c.SkipSpace(t, i); t.Bytes.At(i) > ' ' {
			return c.value(t, i, depthLeft)
		}
	}
	return c.refuse(i)
}

// text skips the string whose quote is at i.
func (c *Validator) text(t *Text, i int) int {
	for b, at := t.Bytes, t.NextSpecial(i+1); ; at = t.NextSpecial(at) {
		switch first := b.At(at); {
		case first == '"':
			return at + 1
		case first >= utf8.RuneSelf:
			_, size := utf8.DecodeRune(b.Slice(at, utf8.UTFMax))
			if at += size; size == 1 && c.RejectInvalidUTF8 {
				return c.refuse(i)
			}
		case first == '\\' && shortEscapes[b.At(at+1)] != 0:
			at += 2
		case b.U16(at) != backslashU:
			return c.refuse(i)
		default:
			r := hex4(b, at+2)
			if at += 6; c.RejectInvalidUTF8 && utf16.IsSurrogate(r) {
				if b.U16(at) != backslashU || utf16.DecodeRune(r, hex4(b, at+2)) == utf8.RuneError {
					return c.refuse(i)
				}
				at += 6
			}
			if r < 0 {
				return c.refuse(i)
			}
		}
	}
}

// token is [Validator.SkipSpace], with no call unless the space is long or the text ends.
func (c *Validator) token(t *Text, i int) int {
	if t.Bytes.At(i) > ' ' {
		return i
	}
	return c.SkipSpace(t, i)
}

func (c *Validator) array(t *Text, i, depthLeft int) int {
	if i = c.token(t, i+1); t.Bytes.At(i) == ']' {
		return i + 1
	}
	for {
		if i = c.value(t, i, depthLeft); i == 0 {
			return 0
		}
		switch i = c.token(t, i); t.Bytes.At(i) {
		case ',':
			i++
		case ']':
			return i + 1
		default:
			return c.refuse(i)
		}
	}
}

func (c *Validator) object(t *Text, i, depthLeft int) int {
	if i = c.token(t, i+1); t.Bytes.At(i) == '}' {
		return i + 1
	}
	for set := new(KeySet); ; {
		if i = c.SkipKey(t, i, set); i == 0 {
			return 0
		}
		if i = c.token(t, i); t.Bytes.At(i) != ':' {
			return c.refuse(i)
		}
		if i = c.value(t, i+1, depthLeft); i == 0 {
			return 0
		}
		switch i = c.token(t, i); t.Bytes.At(i) {
		case ',':
			i = c.token(t, i+1)
		case '}':
			c.Keys.Close(set)
			return i + 1
		default:
			return c.refuse(i)
		}
	}
}

// SkipKey checks the name at exactly i against the set of its object, and returns the offset after it, or 0.
func (c *Validator) SkipKey(t *Text, i int, set *KeySet) int {
	if t.Bytes.At(i) != '"' {
		return c.refuse(i)
	}
	b, start, end := t.Bytes, i+1, t.NextSpecial(i+1)+1
	n := end - start - 1
	if b.At(end-1) != '"' {
		if end = c.text(t, i); end == 0 {
			return 0
		}
		unquoted, _ := t.Unquote(i)
		b, start, n = mem.View(unquoted), 0, len(unquoted)
	}
	if c.RejectDuplicates && !c.Keys.Add(set, b, start, n) {
		c.ErrorOffset, c.IsDuplicate = i, true
		return 0
	}
	return end
}

// Unquote is [Text.Unquote] for a string that c does not refuse.
func (c *Validator) Unquote(t *Text, i int) (s []byte, end int) {
	s, end = t.Unquote(i)
	// What is refused has become U+FFFD, which text seldom has by itself.
	changed := len(s) != end-i-2 || t.Encoding == NotUTF8
	if c.RejectInvalidUTF8 && changed && bytes.Contains(s, []byte("\uFFFD")) && c.text(t, i) == 0 {
		return nil, 0
	}
	return s, end
}
