package scan

import (
	"unicode/utf8"

	"github.com/briskjson/briskjson/internal/kernel/jsonversion"
	"github.com/briskjson/briskjson/internal/kernel/mem"
)

// MaxEscapedLen returns how many bytes [Escape] may write for a string of n bytes. The longest escape has
// six, and the rest is for the quotes and for a vector store that runs past the end.
func MaxEscapedLen(n int) int { return 6*n + 34 }

// EscapeSet says which characters to escape besides controls and the backslash.
// The assembly depends on the order of its fields.
type EscapeSet struct {
	// ascii is indexed by a character's low nibble, as a vector shuffle needs.
	ascii [16]byte
	// separator repeats the first byte of U+2028 and U+2029 if those are escaped, and else one that UTF-8 never has.
	separator [32]byte
	// strict refuses invalid UTF-8, which is otherwise replaced.
	strict bool
}

// The escape sets of encoding/json: without and with the characters that HTML treats specially.
var (
	PlainEscapes = NewEscapeSet(false, true, false)
	HTMLEscapes  = NewEscapeSet(true, true, false)
)

// NewEscapeSet returns a set with the quote and, as asked, with '<', '>' and '&' and U+2028 and U+2029.
func NewEscapeSet(html, separators, strict bool) *EscapeSet {
	set, first := &EscapeSet{ascii: [16]byte{0: 0xFF, '"' & 15: '"'}, strict: strict}, byte(0xFF)
	if html {
		set.ascii['&'&15], set.ascii['<'&15], set.ascii['>'&15] = '&', '<', '>'
	}
	if separators {
		first = separatorStart
	}
	for i := range set.separator {
		set.separator[i] = first
	}
	return set
}

// separatorStart is the first byte of U+2028 and U+2029.
const separatorStart = 0xE2

// Escape writes s at i as the inside of a JSON string, and returns the offset after it.
// That is -1 if the set is strict and s is not UTF-8.
// The output must have [MaxEscapedLen] bytes from i on.
func Escape(out mem.Bytes, i int, s string, set *EscapeSet) int {
	if Vectorised && i > 0 {
		// The vector routine writes an opening quote, so put back the byte that it covers.
		before := out.At(i - 1)
		n := QuoteVector(out, i-1, s, set)
		out.Put(i-1, before)
		if n >= 0 {
			return i + n - 2
		}
	}
	return escapeWords(out, i, s, set)
}

func escapeWords(out mem.Bytes, i int, s string, set *EscapeSet) int {
	for len(s) > 0 {
		if len(s) >= 8 {
			w := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
				uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
			// Copy all eight bytes, and keep those before the first that any set might escape.
			// '<' and '>' differ in one bit.
			out.Put64(i, w)
			n := firstSetByte(stringSpecials(w) | w&highBits | bytesEqual(w, '&') | bytesEqual(w|2*ones, '>'))
			i, s = i+n, s[n:]
			if n == 8 {
				continue
			}
		}
		size := 1
		switch c := s[0]; {
		case c >= utf8.RuneSelf:
			if i, size = escapeRune(out, i, s, set); i < 0 {
				return -1
			}
		case c < ' ' || c == '\\' || set.ascii[c&15] == c:
			i = PutEscape(out, i, rune(c))
		default:
			out.Put(i, c)
			i++
		}
		s = s[size:]
	}
	return i
}

func escapeRune(out mem.Bytes, i int, s string, set *EscapeSet) (end, size int) {
	r, size := utf8.DecodeRuneInString(s)
	switch {
	case size == 1 && set.strict:
		return -1, 1
	case size == 1:
		out.Put16Max(i, jsonversion.InvalidUTF8)
		return i + len(jsonversion.InvalidUTF8), 1
	case (r == '\u2028' || r == '\u2029') && set.separator[0] == separatorStart:
		return PutEscape(out, i, r), size
	}
	for k := range size {
		out.Put(i+k, s[k])
	}
	return i + size, size
}

var escapeLetters = [128]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

// PutEscape writes the escape for r, of at most six bytes, and returns the offset after it.
func PutEscape(out mem.Bytes, i int, r rune) int {
	return i + len(appendEscape(out.Slice(i, 6)[:0], r))
}

func appendEscape(dst []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	if r < utf8.RuneSelf && escapeLetters[r] != 0 {
		return append(dst, '\\', escapeLetters[r])
	}
	return append(dst, '\\', 'u', hex[r>>12&15], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}

var plainBytes = func() (table [256]bool) {
	for c := byte(' '); c < utf8.RuneSelf; c++ {
		table[c] = c != '\\' && HTMLEscapes.ascii[c&15] != c
	}
	return table
}()

// IsPlain reports whether s is ASCII that no setting would escape.
func IsPlain(s string) bool {
	for i := range len(s) {
		if !plainBytes[s[i]] {
			return false
		}
	}
	return true
}

// EscapePiece returns a prefix of s of at most limit bytes that splits no character,
// so that a long string can be escaped in pieces.
func EscapePiece(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for n := limit; n > limit-utf8.UTFMax; n-- {
		if utf8.RuneStart(s[n]) {
			return s[:n]
		}
	}
	return s[:limit]
}

// AppendQuoted appends s to dst as a JSON string, allocating only if dst must grow. The set must not be strict.
func AppendQuoted(dst []byte, s string, set *EscapeSet) []byte {
	const limit = 256
	var buf [6*limit + 34]byte
	dst = append(dst, '"')
	for s != "" {
		piece := EscapePiece(s, limit)
		dst = append(dst, buf[1:Escape(mem.View(buf[:]), 1, piece, set)]...)
		s = s[len(piece):]
	}
	return append(dst, '"')
}
