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
	// RejectDuplicates refuses an object that has a key twice.
	// RejectInvalidUTF8 refuses invalid UTF-8, and the escape of a lone surrogate.
	RejectDuplicates, RejectInvalidUTF8 bool
	// Refill, if set, loads what follows the text, from a token's start to a token's end. It reports whether there was any.
	Refill func() bool

	// ErrorOffset is the offset of the token that was refused. IsDuplicate says that it is a repeated key.
	ErrorOffset int
	IsDuplicate bool
}

// Skip returns the offset after the value at i, which may have space before it, or 0.
func (c *Validator) Skip(t *Text, i, maxDepth int) int {
	if !c.RejectDuplicates && (!c.RejectInvalidUTF8 || t.Encoding != NotUTF8) {
		// Loading the Text has checked its UTF-8, so the vector routine leaves only lone surrogates to find.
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

func (c *Validator) fail(i int) int {
	c.ErrorOffset, c.IsDuplicate = i, false
	return 0
}

func (c *Validator) value(t *Text, i, depthLeft int) int {
	if t.Bytes.At(i) == ' ' {
		i++
	}
	// No load here needs a bounds check, because a zero byte, which matches no token, follows the text.
	switch first := t.Bytes.At(i); {
	case first == '"':
		return c.skipString(t, i)
	case IsOpener(first) && depthLeft <= 0:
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
	return c.fail(i)
}

// skipString skips the string whose quote is at i.
func (c *Validator) skipString(t *Text, i int) int {
	for b, at := t.Bytes, t.NextSpecial(i+1); ; at = t.NextSpecial(at) {
		switch first := b.At(at); {
		case first == '"':
			return at + 1
		case first >= utf8.RuneSelf:
			_, size := utf8.DecodeRune(b.Slice(at, utf8.UTFMax))
			at += size
			if size == 1 && c.RejectInvalidUTF8 {
				return c.fail(i)
			}
		case first == '\\' && shortEscapes[b.At(at+1)] != 0:
			at += 2
		case b.U16(at) != backslashU:
			return c.fail(i)
		default:
			r := hex4(b, at+2)
			at += 6
			if c.RejectInvalidUTF8 && utf16.IsSurrogate(r) {
				if b.U16(at) != backslashU || utf16.DecodeRune(r, hex4(b, at+2)) == utf8.RuneError {
					return c.fail(i)
				}
				at += 6
			}
			if r < 0 {
				return c.fail(i)
			}
		}
	}
}

// nextToken is [Validator.SkipSpace], with no call unless the space is long or the text ends.
func (c *Validator) nextToken(t *Text, i int) int {
	if t.Bytes.At(i) > ' ' {
		return i
	}
	return c.SkipSpace(t, i)
}

func (c *Validator) array(t *Text, i, depthLeft int) int {
	if i = c.nextToken(t, i+1); t.Bytes.At(i) == ']' {
		return i + 1
	}
	for {
		if i = c.value(t, i, depthLeft); i == 0 {
			return 0
		}
		switch i = c.nextToken(t, i); t.Bytes.At(i) {
		case ',':
			i++
		case ']':
			return i + 1
		default:
			return c.fail(i)
		}
	}
}

func (c *Validator) object(t *Text, i, depthLeft int) int {
	if i = c.nextToken(t, i+1); t.Bytes.At(i) == '}' {
		return i + 1
	}
	for set := new(KeySet); ; {
		if i = c.SkipKey(t, i, set); i == 0 {
			return 0
		}
		if i = c.nextToken(t, i); t.Bytes.At(i) != ':' {
			return c.fail(i)
		}
		if i = c.value(t, i+1, depthLeft); i == 0 {
			return 0
		}
		switch i = c.nextToken(t, i); t.Bytes.At(i) {
		case ',':
			i = c.nextToken(t, i+1)
		case '}':
			c.Keys.Close(set)
			return i + 1
		default:
			return c.fail(i)
		}
	}
}

// SkipKey checks the key at exactly i against the set of its object, and returns the offset after it, or 0.
func (c *Validator) SkipKey(t *Text, i int, set *KeySet) int {
	if t.Bytes.At(i) != '"' {
		return c.fail(i)
	}
	b, start, end := t.Bytes, i+1, t.NextSpecial(i+1)+1
	n := end - start - 1
	if b.At(end-1) != '"' {
		if end = c.skipString(t, i); end == 0 {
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
	// Whatever must be refused has become U+FFFD, so only a string with that character needs a second look.
	changed := len(s) != end-i-2 || t.Encoding == NotUTF8
	if c.RejectInvalidUTF8 && changed && bytes.Contains(s, []byte("\uFFFD")) && c.skipString(t, i) == 0 {
		return nil, 0
	}
	return s, end
}
